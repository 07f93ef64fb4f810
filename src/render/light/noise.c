// Value noise, summed over octaves.
#include "render/light/noise.h"

#include "base/maths.h"
#include "base/memory.h"

float noise_random(uint32_t seed, int x, int y, int period) {
    uint32_t bits = (seed * 977 + (uint32_t)period) * 0x9E3779B1U +
                    (uint32_t)(x % period) * 0x85EBCA77U + (uint32_t)(y % period) * 0xC2B2AE3DU;
    for (int round = 0; round < 2; round++)
        bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return (float)(bits >> 8) / (1 << 23) - 1;
}

static float ease(float t) {
    return t * t * (3 - 2 * t);
}

// Each octave is shifted, so that their lattices do not line up into a visible grid.
static void add_cell(float *values, const NoiseKind *kind, int period, int col, int row,
                     float weight) {
    uint32_t seed = kind->seed;
    int span = kind->side / period, wrap = kind->side - 1;
    int shift = 37 * period + 11;
    float nw = noise_random(seed, col, row, period);
    float ne = noise_random(seed, col + 1, row, period);
    float sw = noise_random(seed, col, row + 1, period);
    float se = noise_random(seed, col + 1, row + 1, period);
    for (int y = 0; y < span; y++)
        for (int x = 0; x < span; x++) {
            float u = ease((float)x / (float)span), v = ease((float)y / (float)span);
            float north = nw + (ne - nw) * u;
            float south = sw + (se - sw) * u;
            int to_col = (col * span + x + shift) & wrap;
            int to_row = (row * span + y + 3 * shift / 2) & wrap;
            values[index_of(to_col, to_row, kind->side)] += weight * (north + (south - north) * v);
        }
}

float *noise_tile(NoiseKind kind, Error *error) {
    float *values = allocate(area_of(kind.side, kind.side), sizeof *values, error);
    if (!values)
        return NULL;
    float weight = kind.weight;
    for (int period = kind.fewest; period <= kind.side; period *= 2) {
        for (int row = 0; row < period; row++)
            for (int col = 0; col < period; col++)
                add_cell(values, &kind, period, col, row, weight);
        weight *= kind.gain;
    }
    return values;
}

enum { MOTTLE_SIDE = 256 };

// One copy of the tile over the whole map, and a finer one that stops short of the cells' size.
bool mottle_make(Mottle *mottle, const Grid *grid, Error *error) {
    const double span = MOTTLE_SIDE - 1, finest = 900;
    NoiseKind kind = {.seed = 3, .side = MOTTLE_SIDE, .fewest = 8, .weight = 0.22F, .gain = 0.88F};
    *mottle = (Mottle){.tile = noise_tile(kind, error),
                       .per_m = span / grid_longer_side_m(grid),
                       .repeats = min_double(max_int(grid->cols, grid->rows), finest) / span};
    return mottle->tile != NULL;
}

static double wrap(double at) {
    return at - ((int)at - (int)at % MOTTLE_SIDE);
}

float mottle_at(const Mottle *mottle, double east_m, double south_m) {
    Xy at = {east_m * mottle->per_m, south_m * mottle->per_m};
    float coarse = bilinear(mottle->tile, MOTTLE_SIDE, MOTTLE_SIDE, at.x, at.y);
    float fine = bilinear(mottle->tile, MOTTLE_SIDE, MOTTLE_SIDE, wrap(at.y * mottle->repeats),
                          wrap(at.x * mottle->repeats));
    return clamp_float(100 * (coarse + fine), INT8_MIN, INT8_MAX);
}
