// The window's state as options, and back. The panel, the keys, P and a saved scene all go this
// way.
#include "options/printer.h"
#include "viewer/state.h"

static Options options_of(const Viewer *viewer) {
    const Visit *visit = &viewer->visit;
    const Request *request = &visit->project->request;
    Vec3 eye = visit->view.camera.eye;
    Vec3 target = camera_target(&visit->view.camera);
    Options options = options_defaults();
    options.maps = request->maps;
    options.load = request->load;
    options.load.survey.drawing_path = ruler_is_saved(viewer) ? visit->drawing.path : NULL;
    options.view = (ViewOptions){.view = visit->view,
                                 .eye = {eye.x, eye.y, eye.z},
                                 .target = {target.x, target.y, target.z},
                                 .speed = visit->timeline.speed,
                                 .top = visit_is_from_top(visit),
                                 .no_flat = visit->timeline.no_flat,
                                 .materials = request->materials,
                                 .shaders = visit->source->view.shaders};
    options.view.view.position = visit->timeline.position;
    return options;
}

Settings settings_now(const Viewer *viewer) {
    Settings settings = {.options = options_of(viewer), .terrain = &viewer->visit.project->terrain};
    if (viewer->loading.adjustment != ADJUSTMENT_NONE)
        settings.options.load = viewer->loading.adjusted;
    return settings;
}

static bool reads_otherwise(const Options *a, const Options *b) {
    for (const Option *option = option_table; option->name; option++)
        if (option_is_of_loading(option) && !option_same(option, a, b))
            return true;
    return false;
}

static void apply_view(Visit *visit, const ViewOptions *wanted) {
    bool was_from_top = visit_is_from_top(visit);
    bool is_stretched = wanted->view.exaggeration != visit->view.exaggeration;
    Timeline *timeline = &visit->timeline;
    if (view_is_wiped(&wanted->view) && !view_is_wiped(&visit->view))
        timeline->playing = false; // or the pair would change under the wipe
    visit->view = wanted->view;
    timeline->speed = wanted->speed;
    if (wanted->no_flat != timeline->no_flat) {
        timeline->no_flat = wanted->no_flat;
        timeline->returning = false;
        timeline->position =
            clamp(timeline->position, timeline_first(timeline), timeline_last(timeline));
    }
    if (wanted->top != was_from_top)
        visit_look_from_top(visit, wanted->top);
    else if (is_stretched)
        visit_refit(visit);
}

bool settings_apply(Viewer *viewer, const Settings *settings) {
    Error error;
    if (!options_check(&settings->options, &error)) {
        viewer_tell_error(viewer, &error, false);
        return false;
    }
    Settings before = settings_now(viewer);
    if (reads_otherwise(&before.options, &settings->options))
        loading_adjust(viewer, &settings->options.load);
    apply_view(&viewer->visit, &settings->options.view);
    viewer->needs_frame = true;
    return true;
}

static void apply_and_flash(Viewer *viewer, Setting setting, const Settings *settings) {
    if (settings_apply(viewer, settings))
        viewer_flash(viewer, "%s %s", setting_control(setting)->label,
                     setting_phrase(setting, settings).text);
}

void settings_type(Viewer *viewer, const char *option, const char *text) {
    Settings settings = settings_now(viewer);
    Error error;
    if (setting_type(setting_named(option), &settings, text, &error))
        apply_and_flash(viewer, setting_named(option), &settings);
    else
        viewer_tell_error(viewer, &error, false);
}

void settings_toggle(Viewer *viewer, const char *option) {
    Settings settings = settings_now(viewer);
    setting_toggle(setting_named(option), &settings);
    apply_and_flash(viewer, setting_named(option), &settings);
}

// What the mouse and the clock have set has digits that nobody needs.
static void round_to_ten_digits(double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        char text[32];
        snprintf(text, sizeof text, "%.10g", numbers[i]);
        numbers[i] = strtod(text, NULL) + 0.0; // and not -0
    }
}

Options settings_on_show(const Viewer *viewer) {
    Options options = options_of(viewer);
    ViewOptions *view = &options.view;
    round_to_ten_digits(&view->view.position, 1);
    round_to_ten_digits(&view->speed, 1);
    for (int i = 0; i < 3; i++) // nor what the sine of a right angle leaves of 0
        if (fabs(view->target[i]) < 1e-12 * view->view.camera.distance_m)
            view->target[i] = 0;
    round_to_ten_digits(view->eye, 3);
    round_to_ten_digits(view->target, 3);
    round_to_ten_digits(view->view.sun_deg, 2);
    return options;
}
