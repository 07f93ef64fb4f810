#include "options/options.h"

#include "options/table.h"
#include "terrain/labels.h"

Options options_defaults(void) {
    return (Options){.view = view_defaults(),
                     .bench.frames = 100,
                     .base_m = NAN,
                     .film.fps = 30,
                     .export = {.max_error_m = NAN, .print_width_mm = 100, .print_base_mm = 3}};
}

void options_free(Options *options) {
    paths_free(&options->maps);
    paths_free(&options->outputs);
    paths_free(&options->words);
    paths_free(&options->scene_extras);
    material_files_free(&options->view.materials);
    course_free(&options->film.course);
    notices_free(&options->notices);
}

Request options_request(const Options *options) {
    return (Request){.maps = options->maps,
                     .materials = options->view.materials,
                     .load = options->load,
                     .parcel = options->parcel};
}

// Checks of what no single value can tell

static bool check_lists(const Options *options, int maps, Error *error) {
    for (const Option *option = option_table; option->name; option++) {
        if (!option->kind->count)
            continue;
        int count = option->kind->count(option_field(option, options));
        if (count > 1 && count != maps)
            return fail_usage(error, "%s: %d values for %d maps; give one for all, or one for each",
                              option->name, count, maps);
    }
    return true;
}

// Loading would find the same, but the window would have opened by then.
static bool check_dates(const Options *options, int maps, Error *error) {
    if (!options->load.dates || maps > MAX_MAPS)
        return true;
    const char *const *paths =
        options->maps.count > 0 ? (const char *const *)options->maps.items : demo_names;
    Date dates[MAX_MAPS];
    if (!labels_find_dates(options->load.dates, paths, maps, dates, error))
        return fail_in(error, "--dates");
    return true;
}

static bool check_materials(const ViewOptions *options, int maps, Error *error) {
    const MaterialFiles *files = &options->materials;
    int layers = files->layers.count, sizes = options->view.layers.count;
    if (files->textures.count > 1 && files->textures.count != maps)
        return fail_usage(error,
                          "--texture: %d pictures for %d maps; give one for all, or one for each",
                          files->textures.count, maps);
    if (layers > MAX_LAYERS)
        return fail_usage(error, "--layer: is given %d times, and the most is %d", layers,
                          MAX_LAYERS);
    if (sizes > 1 && sizes != layers)
        return fail_usage(error,
                          "--layer-size: %d sizes for %d layers; give one for all, or one for each",
                          sizes, layers);
    if (files->splat.count > 0 && layers == 0)
        return fail_usage(error,
                          "--splat: weighs layers, so give a --layer for each of its channels");
    if (files->ramp.count > 0 && layers > 0)
        return fail_usage(error,
                          "--ramp: and --layer each colour all the ground; give one of them");
    return true;
}

static bool check_view(const ViewOptions *options, int maps, Error *error) {
    const View *view = &options->view;
    if (view->position > maps + 1)
        return fail_usage(error,
                          "--at: %g is past the end of the timeline, which runs from 0 to %d",
                          view->position, maps + 1);
    if (view->sun_deg[1] < 0 || view->sun_deg[1] > 90)
        return fail_usage(error, "--sun: the elevation must be from 0 to 90 degrees");
    if (!mode_suits(view->mode, maps))
        return fail_usage(error, "--mode: %s needs two maps or more", modes[view->mode].name);
    if (max_int(view->pair[0], view->pair[1]) > maps)
        return fail_usage(error, "--pair: there is no map %d, as %d %s given",
                          max_int(view->pair[0], view->pair[1]), maps, maps == 1 ? "is" : "are");
    if (view_is_wiped(view) && maps < 2)
        return fail_usage(error, "--wipe: needs two maps or more");
    const double *eye = options->eye;
    const double *target = options->target;
    if (eye[0] == target[0] && eye[1] == target[1] && eye[2] == target[2])
        return fail_usage(error, "--target: is the same point as --eye; move one of them");
    return true;
}

bool options_check(const Options *options, Error *error) {
    int maps = options->maps.count > 0 ? options->maps.count : DEMO_MAPS;
    if (!check_lists(options, maps, error) || !check_materials(&options->view, maps, error))
        return false;
    if (!check_dates(options, maps, error))
        return false;
    return check_view(&options->view, maps, error);
}
