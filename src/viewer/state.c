#include "viewer/state.h"

static const double MESSAGE_S = 12;

Pilot visit_pilot(Visit *visit) {
    const Terrain *terrain = &visit->project->terrain;
    return (Pilot){.camera = &visit->view.camera,
                   .scenery = &visit->project->scenery,
                   .surface = view_surface(&visit->view, terrain),
                   .bounds = terrain_bounds(terrain, visit->view.exaggeration),
                   .walking = visit->walking};
}

Pilot visit_steer(Visit *visit, bool keeps_top_view) {
    visit->placement = PLACED_BY_USER;
    if (!keeps_top_view)
        visit->view.camera.ortho_height_m = 0;
    return visit_pilot(visit);
}

void visit_frame(Visit *visit, bool top) {
    visit->view.camera = view_framing(&visit->view, &visit->project->terrain, top, false);
    visit->placement = PLACED_BY_FRAMING;
    visit->walking = false;
}

int visit_pair(const Visit *visit) {
    return view_pair(&visit->view, visit->project->terrain.map_count);
}

void viewer_tell_notice(Viewer *viewer, const Notice *notice) {
    char words[MESSAGE_SIZE];
    viewer->voice->tell_notice(notice, words);
    messages_add(&viewer->messages, words, glfwGetTime() + MESSAGE_S);
    viewer->needs_frame = true;
}

void viewer_tell_error(Viewer *viewer, const Error *error, bool stays) {
    char words[MESSAGE_SIZE];
    viewer->voice->tell_error(error, words);
    messages_add(&viewer->messages, words, stays ? INFINITY : glfwGetTime() + MESSAGE_S);
    viewer->needs_frame = true;
}
