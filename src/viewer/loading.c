// How maps come into the window: at launch, by a drop, because their files have changed, or because
// the panel has them read in another way.
//
// A worker opens and prepares a project, the renderer fetches it over a few frames, and only then
// does it take the place of the one on show. Large maps make that trip twice: as a coarse preview,
// and then whole. There is one worker, so a load waits until the one before has heard its cancel.
#include "options/scene_file.h"
#include "scene/misfits.h"
#include "viewer/state.h"

// While a slider is dragged, a load that has run for less than this is left to end, so that the
// picture follows. A longer one gives way to the newer value.
static const double QUICK_LOAD_S = 1.5;

static bool shows_whole_maps(const Viewer *viewer) {
    return viewer->visit.project && !viewer->visit.project->terrain.is_preview;
}

static bool brings_other_maps(LoadKind kind) {
    return kind == LOAD_FIRST || kind == LOAD_DROPPED;
}

bool loading_is_busy(const Viewer *viewer) {
    const Loading *loading = &viewer->loading;
    if (loading->is_stranded)
        return false;
    if (!shows_whole_maps(viewer) || loading->waiting.source ||
        loading->adjustment != ADJUSTMENT_NONE || loading->incoming)
        return true;
    return loading->opening.is_started && !loading->log.progress.is_cancelled;
}

bool loading_can_stop(const Viewer *viewer) {
    bool is_realigning =
        viewer->ruler.is_misaligned && viewer->loading.adjustment != ADJUSTMENT_NONE;
    if (!loading_is_busy(viewer) || is_realigning) // without which there would be no figures
        return false;
    return shows_whole_maps(viewer) || viewer->loading.before.project;
}

// Starting

void loading_order(Viewer *viewer, LoadKind kind, const Options *source) {
    Loading *loading = &viewer->loading;
    loading->waiting = (Order){.kind = kind,
                               .source = source,
                               .scene = own_file(source->scene),
                               .drawing = own_file(source->load.survey.drawing_path)};
    loading->is_stranded = viewer->wants_scene_saved = false;
    loading->adjustment = ADJUSTMENT_NONE;
    if (loading->opening.is_started)
        loading->log.progress.is_cancelled = true;
}

void loading_adjust(Viewer *viewer, const LoadOptions *options) {
    Loading *loading = &viewer->loading;
    loading->adjusted = *options;
    loading->adjustment = ADJUSTMENT_WAITING;
    bool is_slow = glfwGetTime() - loading->started_s > QUICK_LOAD_S;
    if (loading->opening.is_started && loading->order.kind == LOAD_ADJUSTED && is_slow)
        loading->log.progress.is_cancelled = true;
}

static bool start(Loading *loading, Request request, LoadKind kind, Urgency urgency, Error *error) {
    request.load.wants_preview = brings_other_maps(kind);
    loading->order.kind = kind;
    loading->started_s = glfwGetTime();
    loading->watch = watch_request(&request);
    notices_free(&loading->log.notices);
    loading->log = (Log){0};
    return opening_start(&loading->opening, &request, urgency, &loading->log, error);
}

static bool start_order(Loading *loading, Error *error) {
    loading->order = loading->waiting;
    loading->waiting = (Order){0};
    return start(loading, options_request(loading->order.source), loading->order.kind, OPEN_AT_ONCE,
                 error);
}

bool loading_launch(Viewer *viewer, Error *error) {
    const Paths *maps = &viewer->launch->maps;
    if (viewer->launch->is_from_desktop && maps->count == 1 && scene_file_matches(maps->items[0]))
        files_open(viewer, maps);
    else
        loading_order(viewer, LOAD_FIRST, viewer->launch);
    return !viewer->loading.waiting.source || start_order(&viewer->loading, error);
}

// With the drawing as it is now, and not as its file has it.
static bool start_again(Viewer *viewer, const LoadOptions *options, LoadKind kind, Error *error) {
    const Project *project = viewer->visit.project;
    Request request = project->request;
    request.load = *options;
    request.load.survey.drawing_path = NULL;
    request.drawing = project->drawing;
    bool is_behind = kind == LOAD_AGAIN && !viewer->was_idle;
    return start(&viewer->loading, request, kind, is_behind ? OPEN_BEHIND : OPEN_AT_ONCE, error);
}

static bool start_next(Viewer *viewer, Error *error) {
    Loading *loading = &viewer->loading;
    Visit *visit = &viewer->visit;
    if (loading->waiting.source)
        return start_order(loading, error);
    if (!visit->project)
        return true;
    if (visit->project->terrain.is_preview)
        return start(loading, visit->project->request, LOAD_WHOLE, OPEN_AT_ONCE, error);
    if (loading->adjustment == ADJUSTMENT_WAITING) {
        loading->adjustment = ADJUSTMENT_LOADING;
        return start_again(viewer, &loading->adjusted, LOAD_ADJUSTED, error);
    }
    if (!visit->project->is_sealed &&
        watch_sees_change(&visit->watch, visit->project, glfwGetTime()))
        return start_again(viewer, &visit->project->request.load, LOAD_AGAIN, error);
    return true;
}

// Arriving

static bool is_among(const Notices *notices, const char *text) {
    for (int i = 0; i < notices->count; i++)
        if (strcmp(notices->items[i].text, text) == 0)
            return true;
    return false;
}

// A slider loads the maps many times, so then only what is new is told.
static void tell_notices(Viewer *viewer) {
    Loading *loading = &viewer->loading;
    Notices *notices = &loading->log.notices;
    for (int i = 0; i < notices->count; i++)
        if (loading->order.kind != LOAD_ADJUSTED ||
            !is_among(&loading->told, notices->items[i].text))
            viewer_tell_notice(viewer, &notices->items[i]);
    notices_free(&loading->told);
    loading->told = *notices;
    *notices = (Notices){0};
}

static void begin_visit(Viewer *viewer, const Visit *visit) {
    viewer->visit = *visit;
    measurer_free(&viewer->measurer);
    measurer_adopt(&viewer->measurer, &visit->project->measured);
    viewer->pin = (Pin){0};
    viewer->has_told_fault = false;
    viewer->needs_frame = true;
    viewer->picture.is_current = false;
    messages_clear(&viewer->messages);
    screen_name_maps(viewer);
}

// Whatever the user had hold of belonged to the maps that are gone.
static void let_go(Viewer *viewer) {
    viewer->field = (Field){0};
    viewer->dock.listed = (Setting){0};
    viewer->hotspots.shown.count = 0;
    viewer->mouse.drag = DRAG_NONE;
    viewer->loading.adjustment = ADJUSTMENT_NONE;
    viewer->wants_scene_saved = false;
}

// Unless a newer one waits.
static void end_adjustment(Loading *loading) {
    if (loading->adjustment == ADJUSTMENT_LOADING)
        loading->adjustment = ADJUSTMENT_NONE;
}

// So that the colours of the change stay put while a slider is dragged.
static ChangeScale stretched_scale(const Visit *old, const Visit *next) {
    double times =
        terrain_relief_m(&next->project->terrain) / terrain_relief_m(&old->project->terrain);
    ChangeScale scale = old->view.fitted;
    return isfinite(times) ? change_scale_fitted(times * scale.knee_m / 2, times * scale.gain_m)
                           : (ChangeScale){0};
}

static void arrive(Viewer *viewer, const Visit *next) {
    Loading *loading = &viewer->loading;
    LoadKind kind = loading->order.kind;
    Visit old = viewer->visit;
    bool is_preview = next->project->terrain.is_preview;
    bool keeps_old = is_preview && shows_whole_maps(viewer);
    loading->incoming = NULL;
    begin_visit(viewer, next);
    if (brings_other_maps(kind))
        let_go(viewer);
    if (keeps_old) {
        ruler_free(&loading->ruler_before);
        loading->ruler_before = viewer->ruler;
        viewer->ruler = (Ruler){0};
    }
    if (brings_other_maps(kind) || kind == LOAD_WHOLE)
        ruler_reset(viewer);
    else
        ruler_carry(viewer, &old.project->drawing);
    if (kind == LOAD_FIRST)
        screen_take_size(viewer, next->source);
    if (kind == LOAD_ADJUSTED) {
        end_adjustment(loading);
        viewer->measurer.stand_in = stretched_scale(&old, next);
    }

    if (keeps_old)
        loading->before = old;
    else
        project_close(old.project);
    if (!is_preview) {
        project_close(loading->before.project);
        loading->before = (Visit){0};
        ruler_free(&loading->ruler_before);
    }
    bool is_first_sight = !is_preview && (brings_other_maps(kind) || kind == LOAD_WHOLE);
    if (is_first_sight && !next->project->is_sealed) // whose maker has been told
        misfits_tell(&next->project->scenery, &next->view, &loading->log.notices);
    tell_notices(viewer);
}

static bool create_renderer(Viewer *viewer, const Visit *visit, Error *error) {
    viewer->renderer = renderer_create(&visit->project->scenery, error);
    if (viewer->renderer && shaders_attach(viewer, visit->source, error))
        return true;
    renderer_free(viewer->renderer);
    viewer->renderer = NULL;
    return false;
}

static bool fetch_incoming(Viewer *viewer, Error *error) {
    if (measurer_is_busy(&viewer->measurer) || viewer->screenshot.context)
        return true; // those workers are still reading the project that is about to be closed
    Visit next = arrival_visit(viewer);
    bool is_done = true;
    bool ok = viewer->renderer ? renderer_change(viewer->renderer, &next.project->scenery,
                                                 &next.view, &viewer->quality, &is_done, error)
                               : create_renderer(viewer, &next, error);
    if (!ok) {
        project_close(viewer->loading.incoming);
        viewer->loading.incoming = NULL;
        return false;
    }
    if (is_done)
        arrive(viewer, &next);
    return true;
}

static bool collect(Loading *loading, Error *error) {
    Project *project = opening_finish(&loading->opening, error);
    if (loading->log.progress.is_cancelled) {
        project_close(project);
        notices_free(&loading->log.notices);
        return true;
    }
    if (!project)
        return false;
    watch_found_files(&loading->watch, project);
    loading->incoming = project;
    return true;
}

static bool advance(Viewer *viewer, Error *error) {
    Loading *loading = &viewer->loading;
    if (opening_is_done(&loading->opening) && !collect(loading, error))
        return false;
    if (loading->opening.is_started)
        return true;
    if (loading->incoming)
        return fetch_incoming(viewer, error);
    return start_next(viewer, error);
}

// Giving up

static void leave_preview(Viewer *viewer) {
    renderer_free(viewer->renderer);
    viewer->renderer = NULL;
    project_close(viewer->visit.project);
    viewer->visit = (Visit){0};
    ruler_free(&viewer->ruler);
    let_go(viewer);
}

// Leaves the preview of a drop. The old maps need no gentle change, so a new renderer will do.
static bool go_back(Viewer *viewer, Error *error) {
    Loading *loading = &viewer->loading;
    leave_preview(viewer);
    begin_visit(viewer, &loading->before);
    viewer->ruler = loading->ruler_before;
    loading->ruler_before = (Ruler){0};
    loading->before = (Visit){0};
    return create_renderer(viewer, &viewer->visit, error);
}

static bool stop(Viewer *viewer, Error *error) {
    Loading *loading = &viewer->loading;
    loading->wants_to_stop = false;
    loading->adjustment = ADJUSTMENT_NONE;
    loading->log.progress.is_cancelled = true;
    loading->waiting = (Order){0};
    renderer_cancel_change(viewer->renderer);
    project_close(loading->incoming);
    loading->incoming = NULL;
    if (loading->before.project && !go_back(viewer, error))
        return false;
    viewer->ruler.owes_alignment = viewer->ruler.is_misaligned;
    viewer_tell(viewer, "stopped loading");
    return true;
}

// With no terminal to say it in, the window stays open to say why it has no maps.
static bool strand(Viewer *viewer, const Error *cause, Error *error) {
    messages_clear(&viewer->messages);
    tell_notices(viewer);
    *error = *cause;
    if (!viewer->launch->is_from_desktop)
        return false;
    leave_preview(viewer);
    viewer->loading.is_stranded = true;
    viewer->loading.failure = *cause;
    viewer_tell_error(viewer, cause, true);
    return true;
}

// The old maps stay, if there are any. A preview cannot stay without its whole.
static bool recover(Viewer *viewer, const Error *cause, Error *error) {
    Loading *loading = &viewer->loading;
    bool has_nothing = !viewer->visit.project || loading->order.kind == LOAD_WHOLE;
    if (has_nothing && !loading->before.project)
        return strand(viewer, cause, error);
    if (has_nothing && !go_back(viewer, error))
        return false;
    end_adjustment(loading);
    if (loading->order.kind != LOAD_ADJUSTED) // it may have taken the place of an alignment
        viewer->ruler.owes_alignment = viewer->ruler.is_misaligned;
    messages_clear(&viewer->messages);
    tell_notices(viewer); // a guess may have been the cause
    viewer_tell_error(viewer, cause, true);
    return true;
}

bool loading_update(Viewer *viewer, Error *error) {
    if (viewer->loading.wants_to_stop && !stop(viewer, error))
        return false;
    Error cause;
    if (!advance(viewer, &cause))
        return recover(viewer, &cause, error);
    return true;
}

void loading_free(Loading *loading) {
    Error ignored;
    project_close(opening_finish(&loading->opening, &ignored));
    project_close(loading->incoming);
    project_close(loading->before.project);
    notices_free(&loading->log.notices);
    notices_free(&loading->told);
    ruler_free(&loading->ruler_before);
}
