// The light map: a picture of the terrain from above that says how much sun and sky a place sees.
//
// Two shadow maps do not blend, so it is worked out again whenever the pose or the sun moves.
#pragma once

#include "scene/view.h"

// One map on the light map's grid.
typedef struct {
    int map;
    float *heights; // above the floor
    float *hollows;
} LightLayer;

// Zero is ready. It serves one terrain.
typedef struct {
    // From the lowest byte up: sun, hollowness with level ground at 128, and a fixed noise. Its
    // corner texels lie on the corner samples.
    uint32_t *texels;
    Grid grid;          // of the texels
    bool is_transposed; // its rows run north to south, since a sweep must cross the rows
    int most_cells;     // the view's light_cells
    LightLayer layers[2];
    uint8_t *planes; // the channels one after another, and then the voids
    Pose pose;       // what the texels show
    double sun_deg[2];
} Light;

bool light_update(Light *light, const Terrain *terrain, const View *view, int most_cells,
                  bool *changed, Error *error);
void light_free(Light *light);
