// The light map: a picture of the terrain from above that says how much sun and sky a place sees.
//
// Two shadow maps do not blend, so it is worked out again whenever the pose or the sun moves: here,
// or by render/look/gpu_sweep.h.
#pragma once

#include "render/light/layers.h"
#include "render/light/shadow.h"
#include "scene/view.h"

// All that a light map depends on.
typedef struct {
    Pose pose;
    double sun_deg[2];
    float water_m;      // above the floor, as it is drawn; shadows fall on it. Very low for none
    float void_depth_m; // how far a void is lowered, so that it casts no shadow
} Lighting;

Lighting lighting_of(const View *view, const Terrain *terrain);
bool lighting_same(const Lighting *a, const Lighting *b);

// The pose's layers must be kept, and they and the texels are the way round that the course has it.
// A texel has, from the lowest byte up: sun, occlusion around LIGHT_MAP_ZERO, and the noise. It
// uses all the cores, and gives the same with any number.
bool light_paint(const Layers *layers, const Lighting *lighting, const SweepCourse *course,
                 uint32_t *texels, Error *error);
