// The exact surface at one instant of the morph: what shaders/surface.glsl draws, on the CPU.
//
// Each cell is two triangles:    (col, row) +---+
//                                           | \ |
//                                           +---+ (col+1, row+1)
#pragma once

#include "terrain/terrain.h"

// A pose is floor + weights[0] * (maps[0] - floor) + weights[1] * (maps[1] - floor). Between two
// maps the weights sum to 1; toward the flat plane they fade to 0.
typedef struct {
    int maps[2];
    double weights[2];
} Pose;

// The pose at a timeline position from 0 to map_count + 1.
Pose pose_at(int map_count, double position);

typedef struct {
    const Terrain *terrain;
    Pose pose; // with the exaggeration multiplied into its weights
} Surface;

Surface surface_at(const Terrain *terrain, double position, double exaggeration);

// How much the ground rises per metre east and south.
typedef struct {
    double x, z;
} Slope;

static inline Vec3 slope_normal(Slope slope) {
    return vec3_unit((Vec3){-slope.x, 1, -slope.z});
}

static inline double surface_sample_height(const Surface *surface, int col, int row) {
    const Terrain *terrain = surface->terrain;
    const Pose *pose = &surface->pose;
    size_t at = index_of(col, row, terrain->grid.cols);
    return terrain->floor_m +
           pose->weights[0] * (terrain->heights[pose->maps[0]][at] - terrain->floor_m) +
           pose->weights[1] * (terrain->heights[pose->maps[1]][at] - terrain->floor_m);
}

// By central differences; one-sided at an edge or beside a void.
Slope surface_sample_slope(const Surface *surface, int col, int row);

typedef struct {
    double height_m;
    Slope slope;
} Ground;

// False off the map or in a hole. Their borders count as ground.
bool surface_ground(const Surface *surface, double x, double z, Ground *ground);

// A box around the ground in all poses.
Box terrain_bounds(const Terrain *terrain, double exaggeration);

// The lowest and the highest valid sample of a pose.
void surface_range(const Surface *surface, double *low_m, double *high_m);
