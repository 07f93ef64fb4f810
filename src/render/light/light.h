// The light map: a picture of the terrain from above that says how much sun and sky a place sees.
//
// Two shadow maps do not blend, so it is worked out again whenever the pose or the sun moves.
#pragma once

#include "render/light/layer.h"
#include "scene/view.h"

// Zero is ready. It serves one terrain.
typedef struct {
    // From the lowest byte up: sun, occlusion with level ground at 128, and a fixed noise.
    uint32_t *texels;
    LightLayout layout;
    LightLayer layers[2];
    uint8_t *planes; // the channels, one after another
    Pose pose;       // what the texels show
    double sun_deg[2];
    float water_m; // above the floor, as it is drawn; shadows fall on it. -INFINITY for none
} Light;

// Brings it up to date, on a grid of at most so many cells a side.
bool light_update(Light *light, const Pyramid *pyramid, const View *view, int most_cells,
                  bool *has_changed, Error *error);

// The pose's height above the floor at a texel, counted upright. NaN in a void. Beyond the east and
// south edges, they go on.
float light_height(const Light *light, int col, int row);

void light_free(Light *light);
