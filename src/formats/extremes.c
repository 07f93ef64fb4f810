// Every sample of every map passes through here, so no loop over samples has a branch. Each keeps a
// running result for each of several lanes, which lets the compiler use vector instructions.
#include "formats/extremes.h"

#include <stdint.h>

#include "base/maths.h"

enum {
    LANES = 32,
    CHUNK = 4096 // samples, which stay in the fastest cache while they are looked at again
};

VECTORISED static Range range_of_chunk(const float *values, int count) {
    float low[LANES], high[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        low[lane] = INFINITY;
        high[lane] = -INFINITY;
    }
    int i = 0;
    for (; i + LANES <= count; i += LANES)
#pragma GCC unroll 1
        for (int lane = 0; lane < LANES; lane++) {
            low[lane] = min_float(values[i + lane], low[lane]);
            high[lane] = max_float(values[i + lane], high[lane]);
        }
    for (; i < count; i++) {
        low[0] = min_float(values[i], low[0]);
        high[0] = max_float(values[i], high[0]);
    }
    uint32_t voids = 0;
    for (i = 0; i < count; i++)
        voids += isnan(values[i]) != 0;

    Range range = {.low = INFINITY, .high = -INFINITY, .voids = voids};
    for (int lane = 0; lane < LANES; lane++) {
        range.low = min_float(low[lane], range.low);
        range.high = max_float(high[lane], range.high);
    }
    return range;
}

static int chunk_size(size_t start, size_t count) {
    return count - start < CHUNK ? (int)(count - start) : CHUNK;
}

Range range_of(const float *values, size_t count) {
    Range range = EMPTY_RANGE;
    for (size_t start = 0; start < count; start += CHUNK)
        range = range_join(range, range_of_chunk(values + start, chunk_size(start, count)));
    return range;
}

// Adding zero turns -0 into 0, so that it does not matter which was met first.
Range range_join(Range a, Range b) {
    return (Range){.low = min_float(a.low, b.low) + 0.0F,
                   .high = max_float(a.high, b.high) + 0.0F,
                   .voids = a.voids + b.voids};
}

static bool would_keep(const RangeEnd *end, float value) {
    if (end->count < EXTREMES_KEPT)
        return value < INFINITY;
    return value <= end->values[EXTREMES_KEPT - 1];
}

static void keep(RangeEnd *end, float value, size_t times) {
    if (!would_keep(end, value))
        return;
    int at = 0;
    while (at < end->count && end->values[at] < value)
        at++;
    if (at == end->count || end->values[at] != value) {
        end->count = min_int(end->count + 1, EXTREMES_KEPT);
        for (int i = end->count - 1; i > at; i--) {
            end->values[i] = end->values[i - 1];
            end->counts[i] = end->counts[i - 1];
        }
        end->values[at] = value + 0.0F;
        end->counts[at] = 0;
    }
    end->counts[at] += times;
}

// This and the next take each value times `sign`.
VECTORISED static uint32_t count_equal(const float *values, int count, float sign, float wanted) {
    uint32_t found = 0;
    for (int i = 0; i < count; i++)
        found += sign * values[i] == wanted;
    return found;
}

VECTORISED static float least_above(const float *values, int count, float sign, float bound) {
    float above[CHUNK];
    for (int i = 0; i < count; i++)
        above[i] = sign * values[i] > bound ? sign * values[i] : INFINITY;
    return range_of_chunk(above, count).low;
}

// Peels distinct values off one end of a chunk. Most chunks have none that is worth keeping.
static void add_to_end(RangeEnd *end, const float *values, int count, float sign, float least) {
    while (would_keep(end, least)) {
        keep(end, least, count_equal(values, count, sign, least));
        least = least_above(values, count, sign, least);
    }
}

void extremes_add(Extremes *extremes, const float *values, size_t count) {
    for (size_t start = 0; start < count; start += CHUNK) {
        int size = chunk_size(start, count);
        Range range = range_of_chunk(values + start, size);
        extremes->voids += range.voids;
        if (range.low == range.high) {
            keep(&extremes->low, range.low, (size_t)size - range.voids);
            keep(&extremes->negated_high, -range.high, (size_t)size - range.voids);
        } else {
            add_to_end(&extremes->low, values + start, size, 1, range.low);
            add_to_end(&extremes->negated_high, values + start, size, -1, -range.high);
        }
    }
    extremes->samples += count;
}

static void merge_end(RangeEnd *end, const RangeEnd *more) {
    for (int i = 0; i < more->count; i++)
        keep(end, more->values[i], more->counts[i]);
}

void extremes_merge(Extremes *extremes, const Extremes *more) {
    merge_end(&extremes->low, &more->low);
    merge_end(&extremes->negated_high, &more->negated_high);
    extremes->samples += more->samples;
    extremes->voids += more->voids;
}

Extremes extremes_without_counts(const Extremes *extremes) {
    Extremes start = {.low = extremes->low, .negated_high = extremes->negated_high};
    memset(start.low.counts, 0, sizeof start.low.counts);
    memset(start.negated_high.counts, 0, sizeof start.negated_high.counts);
    return start;
}

// Returns how often the value occurred, or 0 if it was not kept.
static size_t drop(RangeEnd *end, float value) {
    RangeEnd rest = {0};
    size_t times = 0;
    for (int i = 0; i < end->count; i++) {
        if (end->values[i] == value)
            times = end->counts[i];
        else
            keep(&rest, end->values[i], end->counts[i]);
    }
    *end = rest;
    return times;
}

void extremes_make_void(Extremes *extremes, float value) {
    size_t at_low_end = drop(&extremes->low, value);
    size_t at_high_end = drop(&extremes->negated_high, -value);
    extremes->voids += at_low_end > 0 ? at_low_end : at_high_end;
}

Range extremes_range(const Extremes *extremes) {
    Range range = {.low = INFINITY, .high = -INFINITY, .voids = extremes->voids};
    if (extremes->low.count > 0 && extremes->negated_high.count > 0) {
        range.low = extremes->low.values[0];
        range.high = 0 - extremes->negated_high.values[0];
    }
    return range;
}
