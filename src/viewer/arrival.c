// What becomes of the view, the camera and the timeline when each kind of load arrives.
#include "viewer/state.h"

static const double CLEAR_OF_SUMMIT = 1.5; // times its height

static Visit visit_of_order(const Loading *loading) {
    return (Visit){.project = loading->incoming,
                   .source = loading->order.source,
                   .scene = loading->order.scene,
                   .drawing = loading->order.drawing};
}

static Visit first_visit(const Viewer *viewer) {
    Visit next = visit_of_order(&viewer->loading);
    const ViewOptions *asked = &next.source->view;
    next.view = asked->view;
    if (viewer->visit.project || next.source != viewer->launch || viewer_is_page(viewer))
        glfwGetFramebufferSize(viewer->window, &next.view.size.width, &next.view.size.height);
    next.timeline = view_timeline(asked, &next.project->terrain);
    visit_place_by_options(&next);
    return next;
}

// The look stays, but for what was chosen for other maps: that is as the source has it.
static Visit dropped_visit(const Viewer *viewer) {
    if (!viewer->visit.project)
        return first_visit(viewer);
    const Visit *old = &viewer->visit;
    Visit next = visit_of_order(&viewer->loading);
    const Terrain *terrain = &next.project->terrain;
    const View *asked = &next.source->view.view;
    View *view = &next.view;
    *view = old->view;
    view->title = asked->title;
    view->since = asked->since;
    view->water_m = asked->water_m;
    memcpy(view->span_m, asked->span_m, sizeof view->span_m);
    if (isfinite(view->snow_m))
        view->snow_m = asked->snow_m;
    view->pair[0] = view->pair[1] = 0;
    view->wipe = NAN;
    if (!mode_suits(view->mode, terrain->map_count))
        view->mode = MODE_SHADED;
    next.timeline = (Timeline){.map_count = terrain->map_count,
                               .no_flat = old->timeline.no_flat,
                               .playing = true,
                               .speed = old->timeline.speed,
                               .position = 1};
    visit_frame(&next, visit_is_from_top(old));
    return next;
}

// Another cell stretches the world and an offset lifts it, so the camera goes along. If the
// summits have grown toward an eye that was above them, it also draws back, or it would face a
// wall.
static void carry_camera(Camera *camera, const Terrain *from, const Terrain *to,
                         double exaggeration) {
    double times = grid_longer_side_m(&to->grid) / grid_longer_side_m(&from->grid);
    if (from->grid.cols != to->grid.cols || from->grid.rows != to->grid.rows)
        times = 1;
    camera->eye.y -= from->floor_m;
    double was_m = terrain_relief_m(from) * exaggeration,
           now_m = terrain_relief_m(to) * exaggeration;
    if (camera->ortho_height_m == 0 && camera->eye.y > was_m && was_m > 0)
        times = fmax(times, fmin(now_m / was_m, CLEAR_OF_SUMMIT * now_m / camera->eye.y));
    camera->eye = vec3_scale(camera->eye, times);
    camera->eye.y += to->floor_m;
    camera->distance_m *= times;
    camera->ortho_height_m *= times;
}

static Visit same_visit(const Viewer *viewer) {
    Visit next = viewer->visit;
    next.project = viewer->loading.incoming;
    LoadKind kind = viewer->loading.order.kind;
    if (kind == LOAD_ADJUSTED) {
        const Terrain *from = &viewer->visit.project->terrain, *to = &next.project->terrain;
        carry_camera(&next.view.camera, from, to, next.walking ? 0 : next.view.exaggeration);
        carry_camera(&next.before_top, from, to, next.view.exaggeration);
        next.glide = (Glide){0};
    }
    if (kind == LOAD_WHOLE && next.placement == PLACED_BY_OPTIONS)
        visit_place_by_options(&next);
    else if (kind != LOAD_AGAIN)
        visit_refit(&next);
    return next;
}

Visit arrival_visit(const Viewer *viewer) {
    LoadKind kind = viewer->loading.order.kind;
    Visit next;
    if (kind == LOAD_FIRST)
        next = first_visit(viewer);
    else if (kind == LOAD_DROPPED)
        next = dropped_visit(viewer);
    else
        next = same_visit(viewer);
    next.watch = viewer->loading.watch;
    timeline_set_dates(&next.timeline, &next.project->terrain);
    next.view.position = next.timeline.position;
    return next;
}
