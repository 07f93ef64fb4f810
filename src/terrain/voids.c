#include "terrain/voids.h"

enum { LANES = 32 };

// Separate running results for each lane let the compiler use vector instructions.
Range range_of(const float *values, size_t count) {
    float low[LANES], high[LANES];
    uint32_t voids[LANES] = {0};
    for (int lane = 0; lane < LANES; lane++) {
        low[lane] = INFINITY;
        high[lane] = -INFINITY;
    }
    for (size_t start = 0; start < count; start += LANES) {
        size_t lanes = count - start < LANES ? count - start : LANES;
        for (size_t lane = 0; lane < lanes; lane++) {
            low[lane] = min_float(values[start + lane], low[lane]);
            high[lane] = max_float(values[start + lane], high[lane]);
            voids[lane] += isnan(values[start + lane]) != 0;
        }
    }
    Range range = {INFINITY, -INFINITY, 0};
    for (int lane = 0; lane < LANES; lane++)
        range = (Range){min_float(low[lane], range.low), max_float(high[lane], range.high),
                        range.voids + voids[lane]};
    return range;
}
