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

// A pose on the terrain's own grid, or on another between the same corners.
typedef struct {
    Surface surface;
    Grid grid;
} PoseGrid;

static inline bool pose_grid_is_resampled(const PoseGrid *pose) {
    const Grid *own = &pose->surface.terrain->grid;
    return pose->grid.cols != own->cols || pose->grid.rows != own->rows;
}

// The heights of a region, for free(): those of the surface's triangles at each point, with NaN in
// a hole. The progress is only asked whether the work is cancelled.
double *pose_grid_read(const PoseGrid *pose, Region region, Progress *progress, Error *error);
