// The maps that are on the GPU: the two being blended, and the one that playback needs next.
#pragma once

#include "render/gl.h"
#include "scene/slopes.h"
#include "terrain/surface.h"

typedef struct {
    GLuint heights, slopes;
    int map;
    int strips_done;
} MapSlot;

// Start with `{.terrain = terrain}`.
typedef struct {
    const Terrain *terrain;
    MapSlot slots[3];
    int posed[2]; // slots, as of the last maps_pose
    GLuint voids;
    SlopeTexel *strip;
} GpuMaps;

// Uploads what the pose still lacks, for about so long.
bool maps_pose(GpuMaps *maps, const Pose *pose, double seconds, Error *error);
bool maps_are_posed(const GpuMaps *maps);

// The same for a map that will soon be needed. It does not disturb the posed ones.
bool maps_prefetch(GpuMaps *maps, int map, double seconds, Error *error);

// Sets what shaders/surface.glsl declares, with texture units 0 to 4.
void maps_bind(const GpuMaps *maps, GLuint program, const Pose *pose, GLint slope_filter);

void maps_free(GpuMaps *maps);
