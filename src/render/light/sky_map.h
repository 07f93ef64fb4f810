// The sky map: how much of the sky each place of one pose sees, from its true skyline.
//
// Skylines do not blend, and cost too much to find for every frame of the window. There the map is
// made over a few frames once the morph rests, and then faded in over shaders/light.glsl's
// estimate; as the pose moves away, it fades out again.
#pragma once

#include "render/light/light.h"

// Zero is ready. It serves one terrain.
typedef struct {
    uint8_t *texels;    // 255 for the whole sky
    LightLayout layout; // upright, with a texel for each sample of a level
    double trust;       // from 0, where it says nothing of the present pose, to 1

    int azimuths;
    bool is_made;
    Pose pose;      // that the texels show
    Pose next;      // that the last frame had
    int swept;      // azimuths of that one, so far
    float *heights; // of that one
    float *sums;
    double last_s;
} SkyMap;

typedef struct {
    int most_cells; // a side; no more than the light map was given
    int azimuths;   // an even number
    bool may_lag;   // behind the pose, so that the frame is not held up
} SkyEffort;

// Brings it up to date, or nearer, with the pose of the light map.
bool sky_map_update(SkyMap *sky, const Light *light, const Grid *grid, SkyEffort effort,
                    bool *has_changed, Error *error);
void sky_map_free(SkyMap *sky);
