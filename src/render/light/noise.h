// Made-up variation. It is made on the CPU, so it is the same on every GPU.
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "terrain/grid.h"

// From -1 to 1, for a point of a lattice that repeats after `period` points. x and y are not
// negative.
float noise_random(uint32_t seed, int x, int y, int period);

typedef struct {
    uint32_t seed;
    int side;           // a power of two
    int fewest;         // waves across it, of the coarsest octave; a power of two
    float weight, gain; // of that octave, and from each to the next finer
} NoiseKind;

// `side` squared values around 0, which tile and have detail down to one value. For free().
float *noise_tile(NoiseKind kind, Error *error);

// The noise of the light map, which breaks the borders between covers. Zero is none.
typedef struct {
    float *tile; // for free()
    double per_m, repeats;
} Mottle;

bool mottle_make(Mottle *mottle, const Grid *grid, Error *error);

// At so many metres from the grid's north-west corner. It is in 255ths, and fits a signed byte.
float mottle_at(const Mottle *mottle, double east_m, double south_m);
