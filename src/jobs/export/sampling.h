// Reads a pose for export, in bounded memory whatever its size.
#pragma once

#include "terrain/surface.h"

typedef struct {
    double low_m, high_m;
} HeightRange;

#define NO_HEIGHTS ((HeightRange){.low_m = INFINITY, .high_m = -INFINITY})

// Of the heights that are not NaN.
HeightRange heights_range(const double *heights_m, size_t count);

static inline HeightRange heights_range_join(HeightRange a, HeightRange b) {
    return (HeightRange){.low_m = fmin(a.low_m, b.low_m), .high_m = fmax(a.high_m, b.high_m)};
}

// The lowest and highest of a pose's samples, or NO_HEIGHTS. It reads them all.
bool pose_range(const Surface *surface, HeightRange *range, Progress *progress, Error *error);

// Points at which a surface is read: the terrain's own samples, or another grid over them.
typedef struct {
    Surface surface;
    Grid grid;
    Xy first, step; // in the terrain's columns and rows
} PoseGrid;

// So many samples between the terrain's corners.
PoseGrid pose_grid_between_corners(Surface surface, int cols, int rows);

// The centres of so many texels, which together just cover a region of the terrain's samples.
PoseGrid pose_grid_of_texels(Surface surface, Region region, int cols, int rows);

// Where one of the points lies, in the terrain's columns and rows.
static inline Xy pose_grid_point(const PoseGrid *pose, int col, int row) {
    return (Xy){pose->first.x + col * pose->step.x, pose->first.y + row * pose->step.y};
}

// The heights of a region, for free(), with NaN in a hole and off the terrain. Where the points are
// closer together than the samples they lie on a cubic through those, and else on the surface's
// triangles. The progress is only asked whether the work is cancelled.
double *pose_grid_read(const PoseGrid *pose, Region region, Progress *progress, Error *error);
