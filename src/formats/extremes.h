// The ends of the range of some values. NaN is a void.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    float low, high;
    size_t voids;
} Range;

#define EMPTY_RANGE ((Range){.low = INFINITY, .high = -INFINITY})

Range range_of(const float *values, size_t count);
Range range_join(Range a, Range b);

static inline bool range_is_empty(Range range) {
    return range.low > range.high;
}

enum { EXTREMES_KEPT = 8 };

// The distinct values nearest one end of a range, from the end inward, and how often each occurs.
typedef struct {
    float values[EXTREMES_KEPT];
    size_t counts[EXTREMES_KEPT];
    int count;
} RangeEnd;

// Zero is no values. The result does not depend on the order in which they are added or merged.
typedef struct {
    RangeEnd low;
    RangeEnd negated_high; // so that one piece of code serves both ends
    size_t samples;        // the voids among them
    size_t voids;
} Extremes;

void extremes_add(Extremes *extremes, const float *values, size_t count);
void extremes_merge(Extremes *extremes, const Extremes *more);

// The same values, each met no times: a head start for more that will be merged back.
Extremes extremes_without_counts(const Extremes *extremes);

// Counts one of the kept values as a void after all.
void extremes_make_void(Extremes *extremes, float value);

Range extremes_range(const Extremes *extremes);
