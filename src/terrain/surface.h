// The exact surface at one instant of the morph: what shaders/surface.glsl draws, on the CPU.
#pragma once

#include "terrain/terrain.h"

// A pose is floor + weights[0] * (maps[0] - floor) + weights[1] * (maps[1] - floor). Between two
// maps the weights sum to 1; toward the flat plane they fade to 0. It has the voids of both maps,
// so a pose of one map names that map twice.
typedef struct {
    int maps[2];
    double weights[2];
} Pose;

static inline bool pose_same(const Pose *a, const Pose *b) {
    return a->maps[0] == b->maps[0] && a->maps[1] == b->maps[1] && a->weights[0] == b->weights[0] &&
           a->weights[1] == b->weights[1];
}

// The pose at a timeline position from 0 to map_count + 1.
Pose pose_at(int map_count, double position);

typedef struct {
    const Terrain *terrain;
    Pose pose; // with the exaggeration multiplied into its weights
} Surface;

Surface surface_at(const Terrain *terrain, double position, double exaggeration);

// The height in metres where the pose's two maps have these samples. NaN if either is.
static inline double surface_blend(const Surface *surface, float first, float second) {
    const double *weights = surface->pose.weights;
    double floor_m = surface->terrain->floor_m;
    double floor_sample = floor_m - surface->terrain->base_m;
    return floor_m + weights[0] * (first - floor_sample) + weights[1] * (second - floor_sample);
}

// Fills `heights_m` with a region of the pose. NaN in a void and off the grid.
bool surface_read(const Surface *surface, Region region, double *heights_m, Error *error);

// The same through terrain_peek, for a region of up to PEEK_SIDE each way.
enum { PEEK_SIDE = 5 };
void surface_peek(const Surface *surface, Region region, double *heights_m);

// How much the ground rises per metre east and south.
typedef struct {
    double x, z;
} Slope;

static inline Vec3 slope_normal(Slope slope) {
    return vec3_unit((Vec3){-slope.x, 1, -slope.z});
}

// The true angle of ground that is exaggerated so.
static inline double slope_degrees(Slope slope, double exaggeration) {
    return degrees(atan(sqrt(slope.x * slope.x + slope.z * slope.z) / exaggeration));
}

// The slope at a valid sample, by central differences; one-sided beside a NaN. `at` points into
// rows of `cols` heights, and not at their border.
Slope slope_among(const double *at, int cols, const Grid *grid);

typedef struct {
    double height_m;
    Slope slope;
} Ground;

// The ground at a point, given in columns and rows of the grid, from the heights of a region that
// reaches two samples beyond it on every side. False in a hole, whose border counts as ground.
bool ground_among(const double *heights_m, Region region, const Grid *grid, Xy point,
                  Ground *ground);

// The same at a point of the world. False off the map too, or where it cannot be read; see
// terrain_check.
bool surface_ground(const Surface *surface, double x, double z, Ground *ground);

// A box around the ground in all poses.
Box terrain_bounds(const Terrain *terrain, double exaggeration);
