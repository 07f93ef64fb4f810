// Values that stand for voids though no header says so, such as -9999.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { EXTREMES_KEPT = 6 };

// The distinct values nearest one end of a map's range, from the end inward.
typedef struct {
    float values[EXTREMES_KEPT];
    size_t counts[EXTREMES_KEPT];
    int count;
} RangeEnd;

// Zero is no values. The high end is kept negated, so that one piece of code serves both.
typedef struct {
    RangeEnd low, negated_high;
    size_t samples; // voids among them
} Extremes;

// Passes over NaN.
void extremes_add(Extremes *extremes, const float *values, size_t count);

// Whether programs are known to write this value for a void.
bool marker_is_customary(float value);

// Zero is none.
typedef struct {
    float values[2 * EXTREMES_KEPT];
    int count;
} Markers;

// The customary values that lie farther from the others than those span.
Markers markers_find(const Extremes *extremes);

// Finds a lowest or highest value that stands apart, but not so surely as to be taken for a marker.
bool markers_find_suspect(const Extremes *extremes, float *suspect);
