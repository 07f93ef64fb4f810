// Cast shadows, by a line sweep away from the sun: the one-direction case of Timonen and Westerholm
// 2010.
//
// Along a line that leads away from the sun, the top of the shadow is the ground itself or else
// its last value, lowered by the sun's slope: top = max(height, top - drop). The lines are parallel
// and cross every row, so one row is done at a time, for many lines at once. shaders/sweep.frag
// finds the same on a GPU.
#pragma once

#include "base/error.h"
#include "terrain/grid.h"

// The way that a sweep goes over a grid.
typedef struct {
    bool is_transposed; // it takes the grid's columns for rows, since its lines must cross those
    int cols, rows;     // as it takes them
    bool is_southward;  // from the first row to the last
    double shear;   // columns that a line moves with each row, from -1 to 1, as a GPU can hold it
    float drops[2]; // for each row, of light from the sun's lower and upper edge
} SweepCourse;

// From the sun's azimuth and elevation.
SweepCourse course_of(const Grid *grid, const double sun_deg[2]);

// There are no more than this.
static inline int course_lines(const SweepCourse *course) {
    return course->cols + course->rows + 4;
}

// Where the lines cross a row: line `first + i` lies `share` of the way from column i - 1 to i.
typedef struct {
    int first;
    float share;
} Crossing;

Crossing course_crossing(const SweepCourse *course, int row);

typedef struct {
    const SweepCourse *course;
    float *tops[2]; // of each line's shadow, for both edges
    float *line_light;
} Sweep;

// Whether or not it succeeds, call sweep_free.
bool sweep_begin(Sweep *sweep, const SweepCourse *course, Error *error);

// Gives how much of the sun some samples of a row see, from 0 to 1. Rows must come in order, from
// the sun's side. `casting` are the heights with voids lowered. Both have one more value before the
// `count` and one after, and `at` counts columns from the first of the `count`.
void sweep_row(Sweep *sweep, Crossing at, int count, const float *heights, const float *casting,
               float *light);

void sweep_free(Sweep *sweep);
