// Everything that decides a picture of a terrain, as plain data.
#pragma once

#include "scene/camera.h"
#include "scene/timeline.h"
#include "terrain/surface.h"

typedef enum { MODE_SHADED, MODE_HILLSHADE, MODE_NORMALS, MODE_COUNT } Mode;

// Ends in NULL.
extern const char *const mode_names[MODE_COUNT + 1];

// Data modes draw the surface alone on black, with values that can be read back.
static inline bool mode_is_data(Mode mode) {
    return mode == MODE_HILLSHADE || mode == MODE_NORMALS;
}

typedef struct {
    double position; // on the timeline
    Camera camera;
    Size size;
    double sun_deg[2]; // azimuth and elevation
    double exaggeration;
    Mode mode;
    bool wireframe;
    int samples; // a pixel
} View;

// What the user asked for, before there is a terrain to fit it to. NaN is "not given".
typedef struct {
    View view;
    double eye[3], target[3];
    double speed;
    bool top, no_flat;
} ViewOptions;

ViewOptions view_defaults(void);

// The camera that holds the whole terrain; if `all_round`, from every side of an orbit.
Camera view_framing(const View *view, const Terrain *terrain, bool top, bool all_round);

// Where a single picture or query stands on the timeline.
static inline double view_still_position(const ViewOptions *options) {
    return isnan(options->view.position) ? 1 : options->view.position;
}

// The view that the options ask for.
View view_resolve(const ViewOptions *options, const Terrain *terrain, bool all_round);

// Playing from the start, or paused where the options say.
Timeline view_timeline(const ViewOptions *options, int map_count);

// The unit vector toward the sun.
Vec3 view_sun(const View *view);

static inline Surface view_surface(const View *view, const Terrain *terrain) {
    return surface_at(terrain, view->position, view->exaggeration);
}
