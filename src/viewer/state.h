// What the files of viewer/ share.
#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "jobs/opening.h"
#include "render/renderer.h"
#include "scene/pilot.h"
#include "ui/messages.h"
#include "viewer/viewer.h"
#include "viewer/volumes.h"
#include "viewer/watch.h"

typedef enum { DRAG_NONE, DRAG_LOOK, DRAG_ORBIT, DRAG_PAN, DRAG_TIMELINE } Drag;

typedef struct {
    double x, y;   // in the window's coordinates
    bool is_known; // false until the first report after the cursor appears or changes mode
    bool is_outside;
    bool is_captured;
    Drag drag;
    int drag_button;
} Mouse;

// What last put the camera where it is. Unless that was the user, it is placed again when a
// preview gives way to the whole terrain, whose bounds differ a little.
typedef enum { PLACED_BY_OPTIONS, PLACED_BY_FRAMING, PLACED_BY_USER } Placement;

// Maps, and where the user is among them.
typedef struct {
    Project *project; // NULL until the first has loaded
    Watch watch;
    View view;
    Placement placement;
    Timeline timeline;
    bool walking;
} Visit;

typedef enum {
    LOAD_LAUNCH,  // the maps of the command line; they may come as a preview
    LOAD_DROPPED, // and so may these
    LOAD_WHOLE,   // the maps whose preview is on show
    LOAD_AGAIN,   // the maps on show, whose files have changed
} LoadKind;

typedef struct {
    Paths dropped; // they wait for the worker
    LoadKind kind; // of what the worker or the renderer has
    Opening opening;
    Log log;
    Watch watch;
    Project *incoming; // has left the worker, and is on its way to the GPU
    Visit before;      // to go back to, while a preview of dropped maps is on show
    bool wants_to_stop;
} Loading;

struct Viewer {
    const Request *launch;
    const ViewOptions *options;
    const Voice *voice;

    GLFWwindow *window;
    Region windowed;    // where it was before it went full screen
    Renderer *renderer; // NULL until there is a project
    Quality quality;
    Canvas canvas;

    Visit visit;
    Loading loading;
    Volumes volumes;
    Messages messages;
    bool has_told_fault; // of the project on show

    Mouse mouse;
    bool held[GLFW_KEY_LAST + 1];
    bool tapped[GLFW_KEY_LAST + 1]; // since the last frame, so that a slow frame loses no press

    bool is_shown, has_drawn, shows_help;
    bool needs_frame, wants_screenshot, wants_view_printed;
    int failed_frames; // in a row
    bool was_idle;
    double last_update_s, next_progress_s;
    double frame_seconds; // smoothed
};

// state.c
Pilot visit_pilot(Visit *visit);
// The pilot, for a move that the user makes. Most of them end the flat view from the top.
Pilot visit_steer(Visit *visit, bool keeps_top_view);
// Places the camera to hold the whole terrain.
void visit_frame(Visit *visit, bool top);
int visit_pair(const Visit *visit);
// These say something on stderr and in the window. An error stays there until a load ends.
void viewer_tell_notice(Viewer *viewer, const Notice *notice);
void viewer_tell_error(Viewer *viewer, const Error *error, bool stays);

// loading.c
void loading_attach(Viewer *viewer);
bool loading_launch(Viewer *viewer, Error *error);
// Moves any load on. It fails only if that leaves nothing to show.
bool loading_update(Viewer *viewer, Error *error);
// Whether the user is waiting for maps.
bool loading_is_busy(const Viewer *viewer);
// Whether a load could be stopped with whole maps left to show.
bool loading_can_stop(const Viewer *viewer);
// Waits for the worker.
void loading_free(Loading *loading);

// mouse.c
void mouse_attach(Viewer *viewer);
void mouse_capture(Viewer *viewer, bool captured);
// In the picture's pixels.
Point mouse_pixel(const Viewer *viewer);

// keys.c
void keys_attach(Viewer *viewer);
// Acts on the keys that are down, for a time. False if there are none.
bool keys_apply_held(Viewer *viewer, double seconds);

// hud.c
// Fills the canvas with the overlay.
void hud_draw(Viewer *viewer);
// Whether the pair on show is still to be measured, so that the overlay shows progress instead.
bool hud_awaits_volumes(const Viewer *viewer);
// Shows, in place of a frame, the progress of the first load or why no frame can be drawn.
bool hud_show_card(Viewer *viewer, Error *error);

// snapshot.c
void snapshot_print_view(const Viewer *viewer);
void snapshot_save_picture(Viewer *viewer);
