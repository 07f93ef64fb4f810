// What the user chose to see, as plain data. How hard the renderer tries is render/quality.h's.
#pragma once

#include "scene/camera.h"
#include "scene/change_scale.h"
#include "scene/mode.h"
#include "scene/timeline.h"
#include "terrain/materials.h"
#include "terrain/surface.h"

typedef enum { SHADOWS_BY_MODE, SHADOWS_ON, SHADOWS_OFF } Shadows;

typedef enum { BACKGROUND_SKY, BACKGROUND_WHITE, BACKGROUND_TRANSPARENT } Background;

// The map that a change is counted from.
typedef enum { SINCE_PREVIOUS, SINCE_FIRST } Since;

// What the second map of a step is compared with. `step` is its first.
static inline int since_map(Since since, int step) {
    return since == SINCE_FIRST ? 0 : step;
}

// Two maps that are compared, counted from 0.
typedef struct {
    int before, after;
} MapPair;

static inline bool map_pair_same(MapPair a, MapPair b) {
    return a.before == b.before && a.after == b.after;
}

static inline bool map_pair_is_empty(MapPair pair) {
    return pair.before == pair.after;
}

typedef struct {
    int count; // 1 for all the layers, or one for each
    double sizes_m[MAX_LAYERS];
} LayerSizes;

typedef struct {
    double position; // on the timeline
    Camera camera;
    Size size;
    double sun_deg[2]; // azimuth and elevation
    double exaggeration;
    double detail_px; // the most that the drawn surface may err
    Mode mode;
    Shadows shadows;
    Background background;
    int style;        // a row of scene/style.h's table
    double span_m[2]; // the heights that its bands refer to; NaN for the maps' lowest and highest
    double snow_m;    // NaN for the style's snow line, and INFINITY for none
    double water_m;   // NaN for none
    LayerSizes layers;
    double range_m[2];   // the loss and the gain that take the strongest colours; 0 to fit them
    ChangeScale fitted;  // what then stands in for them, from the measured change
    double contour_m;    // 0 for none
    double walkable_deg; // steeper ground is marked; 0 for none
    double steep_shares[MAX_MAPS]; // how much of each map that is; NaN until it is measured
    bool wireframe;
    bool change_grows; // the change is that of the pose, and not of the step's whole pair
    Since since;
    int pair[2];       // the maps to compare, counted from 1; 0 to follow the timeline
    double wipe;       // the share of the width at which the pair's later map starts; NaN for none
    double time_s;     // for shaders that move by themselves
    const char *title; // borrowed; NULL for none
    int samples;       // a pixel; 0 leaves it to the renderer
} View;

// What the user asked for, before there is a terrain to fit it to. NaN is "not given".
typedef struct {
    View view;
    double eye[3], target[3];
    double speed;
    bool top, no_flat;
    MaterialFiles materials;
    const char *shaders; // a folder, borrowed; NULL for those that are built in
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
Timeline view_timeline(const ViewOptions *options, const Terrain *terrain);

// Whether both give the same picture, but for shaders that read the time. If in doubt, false.
bool view_same(const View *a, const View *b);

// The unit vector toward the sun.
Vec3 view_sun(const View *view);

static inline ChangeScale view_change_scale(const View *view) {
    return change_scale_chosen(view->range_m, view->fitted);
}

// Whether its colours depend on a measurement of the change.
static inline bool view_wants_fit(const View *view) {
    return modes[view->mode].compares && view->range_m[0] == 0;
}

// Whether its legend depends on a measurement of the slopes.
static inline bool view_tells_steep_share(const View *view) {
    return view->walkable_deg > 0 && !modes[view->mode].is_data;
}

static inline bool view_has_water(const View *view) {
    return !isnan(view->water_m) && modes[view->mode].is_landscape;
}

static inline double view_layer_m(const View *view, int layer) {
    return view->layers.sizes_m[layer < view->layers.count ? layer : 0];
}

bool view_has_shadows(const View *view);

// The first map of the step being blended, else of the nearest step; at a whole position, of the
// step that ends there.
int view_step(const View *view, int map_count);

// The maps that are compared: those that the user chose, else those of the step. It takes two.
MapPair view_pair(const View *view, int map_count);

// Whether the colours show the change so far. A pair that the user chose, or a wipe, shows it all.
static inline bool view_grows_change(const View *view) {
    return view->change_grows && modes[view->mode].compares && view->pair[0] == 0 &&
           isnan(view->wipe);
}

// The colours are a blend of the pair's change, and of that which came before the step.
typedef struct {
    double share;    // of the pair's
    MapPair earlier; // a map and itself if none came before, or it has no weight
} Growth;

Growth view_growth(const View *view, int map_count);

// Every pair that is compared at some position, in the order of playback. Returns how many.
int view_pairs(const View *view, int map_count, MapPair pairs[MAX_MAPS]);

// The map, counted from 0, that the position is nearest to.
static inline int view_nearest_map(const View *view, int map_count) {
    return clamp_int((int)lround(view->position), 1, map_count) - 1;
}

static inline bool view_is_wiped(const View *view) {
    return !isnan(view->wipe);
}

typedef enum { WIPE_LEFT, WIPE_RIGHT, WIPE_SIDES } WipeSide;

// The first column of pixels on the right of the wipe.
static inline int view_wipe_col(const View *view) {
    return (int)lround(view->wipe * view->size.width);
}

// What one side of the wipe shows, as a view that has none. With no wipe, the view itself.
View view_of_side(const View *view, int map_count, WipeSide side);

// The same for the side that a pixel is on.
View view_at_pixel(const View *view, int map_count, double x);

// Where the ground at a place shows in the picture; where it has none, the floor does. False if
// that is behind the eye.
bool view_project_ground(const View *view, const Terrain *terrain, Vec3 place, Xy *pixel);

// In the change mode, the pose names both maps of the step even if one has no weight, unless that
// one is not compared either.
Surface view_surface(const View *view, const Terrain *terrain);

// A box around the ground in all poses, and around the base that its side walls stand on.
Box view_bounds(const View *view, const Terrain *terrain);

// From 0, where the terrain is seen from afar as a model, to 1, where the eye is in its landscape.
double view_openness(const View *view, const Terrain *terrain);
