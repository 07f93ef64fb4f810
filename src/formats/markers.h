// Values that stand for voids though no header says so, such as -9999.
#pragma once

#include "formats/extremes.h"

// Whether programs are known to write this value for a void.
bool marker_is_customary(float value);

// Zero is none.
typedef struct {
    float values[2 * EXTREMES_KEPT]; // those below the ground, then those above; outermost first
    int count;
    int count_below;
} Markers;

// The customary values that lie farther from the others than those span.
Markers markers_find(const Extremes *extremes);

// Turns the markers into NaN, and with them any value that is farther out.
void markers_apply(const Markers *markers, float *values, size_t count);

// Finds a lowest or highest value that stands apart, but not so surely as to be taken for a marker.
bool markers_find_suspect(const Extremes *extremes, float *suspect);
