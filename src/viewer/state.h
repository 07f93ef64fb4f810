// What the files of viewer/ share.
#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "render/renderer.h"
#include "scene/pilot.h"
#include "ui/messages.h"
#include "ui/panels.h"
#include "viewer/app.h"
#include "viewer/loader.h"

typedef enum { DRAG_NONE, DRAG_LOOK, DRAG_ORBIT, DRAG_PAN, DRAG_TIMELINE } Drag;

typedef struct {
    double x, y;   // in the window's coordinates
    bool is_known; // false until the first report after the cursor appears or changes mode
    bool is_outside;
    bool is_captured;
    Drag drag;
    int drag_button;
} Mouse;

typedef struct {
    Loader loader;
    World *dropped;   // waits for the loader
    World *uploading; // has left it
    bool is_dropped;  // what is on its way is not a reload
    double next_poll_s;
} Reload;

typedef struct {
    GLFWwindow *window;
    Region windowed; // where it was before it went full screen
    Renderer *renderer;
    Canvas canvas;

    Tell *tell;
    const ViewOptions *options;
    const Request *launch; // from the command line
    World *world;
    Reload reload;
    Messages messages;
    View view;
    Quality quality;
    Timeline timeline;
    bool walking;

    Mouse mouse;
    bool held[GLFW_KEY_LAST + 1];
    bool tapped[GLFW_KEY_LAST + 1]; // since the last frame, so that a slow frame loses no press

    bool shows_help;
    bool needs_frame, wants_screenshot, wants_view_printed;
    double frame_seconds; // smoothed
} App;

static inline Pilot app_pilot(App *app) {
    const Terrain *terrain = &app->world->project->terrain;
    return (Pilot){&app->view.camera, &app->world->project->scenery,
                   view_surface(&app->view, terrain),
                   terrain_bounds(terrain, app->view.exaggeration), app->walking};
}

// The camera, about to be moved by the user, which ends the flat view of --top.
static inline Camera *app_take_camera(App *app) {
    app->view.camera.ortho_height_m = 0;
    return &app->view.camera;
}

// keys.c
void keys_attach(App *app);
// Acts on the keys that are down, for a time. False if there are none.
bool keys_apply_held(App *app, double seconds);
// What each key and button does.
void keys_describe(Table *table);

// mouse.c
void mouse_attach(App *app);
void mouse_capture(App *app, bool captured);
// In the picture's pixels.
Point mouse_pixel(const App *app);

// reload.c
void reload_attach(App *app);
// Moves any loading on. Returns how many seconds may pass before the next call.
double reload_update(App *app);
void reload_free(Reload *reload);
// Says something on stderr and in the window.
void app_tell(App *app, const char *text);
void app_tell_all(App *app, const Notices *notices);

// hud.c
void hud_draw(App *app);

// snapshot.c
void snapshot_print_view(const App *app);
void snapshot_save_picture(App *app);
