#include "viewer/visit.h"

OwnFile own_file(const char *path) {
    return path ? (OwnFile){.path = path, .stamp = file_stamp(path)} : (OwnFile){0};
}

// A wipe shows two grounds, and the eye must be above both.
static Surface surface_underfoot(const View *view, const Terrain *terrain) {
    if (!view_is_wiped(view))
        return view_surface(view, terrain);
    Surface surfaces[WIPE_SIDES];
    Ground grounds[WIPE_SIDES];
    for (WipeSide side = 0; side < WIPE_SIDES; side++) {
        View own = view_of_side(view, terrain->map_count, side);
        surfaces[side] = view_surface(&own, terrain);
        if (!surface_ground(&surfaces[side], view->camera.eye.x, view->camera.eye.z,
                            &grounds[side]))
            grounds[side].height_m = -INFINITY;
    }
    return surfaces[grounds[WIPE_RIGHT].height_m > grounds[WIPE_LEFT].height_m];
}

Pilot visit_pilot(Visit *visit) {
    const Terrain *terrain = &visit->project->terrain;
    const View *view = &visit->view;
    return (Pilot){.camera = &visit->view.camera,
                   .scenery = &visit->project->scenery,
                   .surface = surface_underfoot(view, terrain),
                   .bounds = terrain_bounds(terrain, view->exaggeration),
                   .walking = visit->walking,
                   .steepest = tan(radians(view->walkable_deg)) * view->exaggeration,
                   .pace = visit->pace};
}

Pilot visit_steer(Visit *visit, bool keeps_top_view) {
    visit->placement = PLACED_BY_USER;
    visit->glide = (Glide){0};
    if (!keeps_top_view)
        visit->view.camera.ortho_height_m = 0;
    return visit_pilot(visit);
}

void visit_frame(Visit *visit, bool top) {
    visit->view.camera = view_framing(&visit->view, &visit->project->terrain, top, false);
    visit->placement = PLACED_BY_FRAMING;
    visit->glide = (Glide){0};
    visit->walking = false;
}

void visit_place_by_options(Visit *visit) {
    ViewOptions asked = visit->source->view;
    asked.view = visit->view;
    asked.view.samples = visit->source->view.view.samples;
    View placed = view_resolve(&asked, &visit->project->terrain, false);
    visit->view.camera = placed.camera;
    visit->view.samples = placed.samples;
    visit->placement = PLACED_BY_OPTIONS;
}

void visit_refit(Visit *visit) {
    const ViewOptions *asked = &visit->source->view;
    bool asked_for_framing = isnan(asked->eye[0]) && isnan(asked->target[0]);
    if (visit->placement == PLACED_BY_FRAMING)
        visit_frame(visit, visit_is_from_top(visit));
    else if (visit->placement == PLACED_BY_OPTIONS && asked_for_framing)
        visit_place_by_options(visit);
}

void visit_look_from_top(Visit *visit, bool top) {
    Camera was = visit->view.camera, back = visit->before_top;
    visit->before_top = top && visit->placement == PLACED_BY_USER ? was : (Camera){0};
    visit_frame(visit, top);
    if (top || back.distance_m == 0)
        return;
    back.fov_deg = was.fov_deg;
    visit->view.camera = back;
    visit->placement = PLACED_BY_USER;
}

void visit_fly_to(Visit *visit, Vec3 point, double distance_m) {
    Pilot pilot = visit_steer(visit, true);
    visit->glide = glide_between(visit->view.camera, pilot_destination(&pilot, point, distance_m));
}
