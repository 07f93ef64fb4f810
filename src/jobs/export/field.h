// What a baked map needs to know of the whole pose at once. It is soft, so for a large map it is
// worked out on a coarser grid, by the code that makes the renderer's light map and sky map.
#pragma once

#include "jobs/export/sampling.h"

// The most cells a side.
enum { SKY_FIELD_CELLS = 4096, HOLLOWNESS_FIELD_CELLS = 2048 };

// Zero is none.
typedef struct {
    PoseGrid pose; // between the terrain's corners
    float *values; // for free(), whether or not making it succeeds
} Field;

// As the sky mode shows it, on the grid of `pose` if that is small enough.
bool field_of_sky(Field *field, const PoseGrid *pose, Progress *progress, Error *error);

// As in a Place.
bool field_of_hollowness(Field *field, const Surface *surface, Progress *progress, Error *error);

// At a point in the terrain's columns and rows.
static inline double field_at(const Field *field, Xy point) {
    const PoseGrid *pose = &field->pose;
    return bilinear(field->values, pose->grid.cols, pose->grid.rows, point.x / pose->step.x,
                    point.y / pose->step.y);
}
