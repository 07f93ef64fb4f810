// What the user chose to see, as plain data. How hard the renderer tries is render/quality.h's.
#pragma once

#include "scene/camera.h"
#include "scene/mode.h"
#include "scene/timeline.h"
#include "terrain/surface.h"

typedef enum { SHADOWS_BY_MODE, SHADOWS_ON, SHADOWS_OFF } Shadows;

typedef struct {
    double position; // on the timeline
    Camera camera;
    Size size;
    double sun_deg[2]; // azimuth and elevation
    double exaggeration;
    Mode mode;
    double detail_px; // the most that the drawn surface may err
    Shadows shadows;
    double range_m;        // the change that takes the strongest colour; 0 to fit it
    double fitted_range_m; // what then stands in for it: that of the measured change, or 0
    double contour_m;      // 0 for none
    bool wireframe;
    int samples; // a pixel; 0 leaves it to the renderer
} View;

// What the user asked for, before there is a terrain to fit it to. NaN is "not given".
typedef struct {
    View view;
    double eye[3], target[3];
    double speed;
    bool top, no_flat;
    Paths textures;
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

// The change that takes the strongest colour.
double view_range_m(const View *view);

bool view_has_shadows(const View *view);

// The first map of the pair being blended, else of the nearest pair; at a whole position, of the
// pair that ends there.
int view_pair(const View *view, int map_count);

// In the change mode, the pose names both maps of the pair even if one has no weight.
Surface view_surface(const View *view, const Terrain *terrain);

// A box around the ground in all poses, and around the base that its side walls stand on.
Box view_bounds(const View *view, const Terrain *terrain);
