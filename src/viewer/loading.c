// How maps come into the window: at launch, by a drop, or because their files have changed.
//
// A worker opens and prepares a project, the renderer fetches it over a few frames, and only then
// does it take the place of the one on show. Large maps make that trip twice: as a coarse preview,
// and then whole. There is one worker, so a load waits until the one before has heard its cancel.
#include "scene/misfits.h"
#include "viewer/state.h"

static bool shows_whole_maps(const Viewer *viewer) {
    return viewer->visit.project && !viewer->visit.project->terrain.is_preview;
}

bool loading_is_busy(const Viewer *viewer) {
    const Loading *loading = &viewer->loading;
    if (!shows_whole_maps(viewer) || loading->dropped.count > 0 || loading->incoming)
        return true;
    return loading->opening.is_started && !loading->log.progress.is_cancelled;
}

bool loading_can_stop(const Viewer *viewer) {
    if (!loading_is_busy(viewer))
        return false;
    return shows_whole_maps(viewer) || viewer->loading.before.project;
}

// Starting

static bool start(Loading *loading, Request request, LoadKind kind, Error *error) {
    request.load.wants_preview = kind == LOAD_LAUNCH || kind == LOAD_DROPPED;
    loading->kind = kind;
    loading->watch = watch_request(&request);
    notices_free(&loading->log.notices);
    loading->log = (Log){0};
    return opening_start(&loading->opening, &request, &loading->log, error);
}

bool loading_launch(Viewer *viewer, Error *error) {
    return start(&viewer->loading, *viewer->launch, LOAD_LAUNCH, error);
}

// Most reading options describe particular files, and would misread others.
static LoadOptions options_for_dropped(const Request *launch) {
    if (launch->maps.count == 0) {
        LoadOptions options = launch->load;
        options.names = options.dates = NULL;
        return options;
    }
    LoadOptions options = {.max_size = launch->load.max_size};
    if (launch->load.height_m.count == 1)
        options.height_m = launch->load.height_m;
    return options;
}

static bool start_next(Viewer *viewer, Error *error) {
    Loading *loading = &viewer->loading;
    Visit *visit = &viewer->visit;
    if (loading->dropped.count > 0) {
        // Layers and a ramp suit any ground, but a draped picture is of the maps that it came with.
        const MaterialFiles *given = &viewer->launch->materials;
        Request request = {.maps = loading->dropped,
                           .materials = {.layers = given->layers, .ramp = given->ramp},
                           .load = options_for_dropped(viewer->launch)};
        if (viewer->launch->maps.count == 0)
            request.since = viewer->launch->since;
        bool ok = start(loading, request, LOAD_DROPPED, error);
        paths_free(&loading->dropped);
        return ok;
    }
    if (visit->project->terrain.is_preview)
        return start(loading, visit->project->request, LOAD_WHOLE, error);
    if (watch_sees_change(&visit->watch, visit->project, glfwGetTime()))
        return start(loading, visit->project->request, LOAD_AGAIN, error);
    return true;
}

static void on_drop(GLFWwindow *window, int count, const char **paths) {
    Viewer *viewer = glfwGetWindowUserPointer(window);
    Loading *loading = &viewer->loading;
    if (count == 0)
        return;
    Paths dropped = {0};
    Error error;
    for (int i = 0; i < count; i++) {
        if (!paths_add(&dropped, paths[i], &error)) {
            paths_free(&dropped);
            viewer_tell_error(viewer, &error, false);
            return;
        }
    }
    paths_free(&loading->dropped);
    loading->dropped = dropped;
    if (loading->opening.is_started)
        loading->log.progress.is_cancelled = true;
}

void loading_attach(Viewer *viewer) {
    glfwSetDropCallback(viewer->window, on_drop);
}

// Arriving

static void place_by_options(Visit *visit, const ViewOptions *options) {
    ViewOptions resized = *options;
    resized.view.size = visit->view.size;
    View asked = view_resolve(&resized, &visit->project->terrain, false);
    visit->view.camera = asked.camera;
    visit->view.samples = asked.samples;
}

// Those that were chosen for other maps.
static void forget_choices(View *view) {
    view->title = NULL;
    view->since = SINCE_PREVIOUS;
    view->water_m = view->span_m[0] = view->span_m[1] = NAN;
    if (isfinite(view->snow_m))
        view->snow_m = NAN;
}

// What the window will show once the incoming project has arrived.
static Visit next_visit(const Viewer *viewer) {
    const Loading *loading = &viewer->loading;
    const ViewOptions *options = viewer->options;
    const Terrain *terrain = &loading->incoming->terrain;
    Visit next = viewer->visit;
    next.project = loading->incoming;
    next.watch = loading->watch;
    if (!viewer->visit.project) {
        next.view = view_resolve(options, terrain, false);
        next.timeline = view_timeline(options, terrain);
    }
    if (loading->kind == LOAD_DROPPED) {
        next.timeline = (Timeline){.map_count = terrain->map_count,
                                   .no_flat = next.timeline.no_flat,
                                   .playing = true,
                                   .speed = next.timeline.speed,
                                   .position = 1};
        if (!mode_suits(next.view.mode, terrain->map_count))
            next.view.mode = MODE_SHADED;
        if (viewer->launch->maps.count > 0)
            forget_choices(&next.view);
        visit_frame(&next, options->top);
    } else if (loading->kind == LOAD_WHOLE && next.placement == PLACED_BY_OPTIONS) {
        place_by_options(&next, options);
    } else if (loading->kind == LOAD_WHOLE && next.placement == PLACED_BY_FRAMING) {
        visit_frame(&next, options->top);
    }
    next.view.position = next.timeline.position;
    return next;
}

static void tell_notices(Viewer *viewer) {
    Notices *notices = &viewer->loading.log.notices;
    for (int i = 0; i < notices->count; i++)
        viewer_tell_notice(viewer, &notices->items[i]);
    notices_free(notices);
}

static void begin_visit(Viewer *viewer, const Visit *visit) {
    viewer->visit = *visit;
    viewer->volumes = (Volumes){0};
    viewer->has_told_fault = false;
    viewer->needs_frame = true;
    messages_clear(&viewer->messages);
}

static void arrive(Viewer *viewer, Visit *next) {
    Loading *loading = &viewer->loading;
    bool is_preview = next->project->terrain.is_preview;
    if (is_preview && shows_whole_maps(viewer))
        loading->before = viewer->visit;
    else
        project_close(viewer->visit.project);
    if (!is_preview) {
        project_close(loading->before.project);
        loading->before = (Visit){0};
    }
    loading->incoming = NULL;
    begin_visit(viewer, next);
    if (!is_preview && loading->kind != LOAD_AGAIN)
        misfits_tell(&next->project->scenery, &next->view, &loading->log.notices);
    tell_notices(viewer);
}

static bool fetch_incoming(Viewer *viewer, Error *error) {
    if (viewer->volumes.is_busy)
        return true; // that worker is still reading the project that is about to be closed
    Visit next = next_visit(viewer);
    const Scenery *scenery = &next.project->scenery;
    bool is_done = true;
    if (!viewer->renderer) {
        viewer->renderer = renderer_create(scenery, error);
        if (!viewer->renderer)
            return false;
    } else if (!renderer_change(viewer->renderer, scenery, &next.view, &viewer->quality, &is_done,
                                error)) {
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

// Leaves the preview of a drop. The old maps need no gentle change, so a new renderer will do.
static bool go_back(Viewer *viewer, Error *error) {
    Loading *loading = &viewer->loading;
    renderer_free(viewer->renderer);
    project_close(viewer->visit.project);
    begin_visit(viewer, &loading->before);
    loading->before = (Visit){0};
    viewer->renderer = renderer_create(&viewer->visit.project->scenery, error);
    return viewer->renderer != NULL;
}

static bool stop(Viewer *viewer, Error *error) {
    Loading *loading = &viewer->loading;
    loading->wants_to_stop = false;
    loading->log.progress.is_cancelled = true;
    paths_free(&loading->dropped);
    renderer_cancel_change(viewer->renderer);
    project_close(loading->incoming);
    loading->incoming = NULL;
    if (loading->before.project && !go_back(viewer, error))
        return false;
    viewer_tell_notice(viewer, &(Notice){.text = "stopped loading"});
    return true;
}

// The old maps stay, if there are any. A preview cannot stay without its whole.
static bool recover(Viewer *viewer, const Error *cause, Error *error) {
    bool is_stranded = !viewer->visit.project || viewer->loading.kind == LOAD_WHOLE;
    if (is_stranded && !viewer->loading.before.project) {
        tell_notices(viewer);
        *error = *cause;
        return false;
    }
    if (is_stranded && !go_back(viewer, error))
        return false;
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
    paths_free(&loading->dropped);
}
