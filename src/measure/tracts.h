// A summary of the difference whose size does not grow with the grid. The grid is cut into square
// *tracts*, about 256 x 256 of them at most, and each keeps a few sums over its samples. Stable
// ground, the model of the error and the signs of a shift are all worked out from those.
#pragma once

#include "measure/candidates.h"
#include "measure/slopes.h"

// Within a tract, samples are compared 1, 2, 4 and so on apart.
enum { MAX_FINE_LAGS = 6 };

typedef enum {
    // Over the samples that both maps have.
    TRACT_SAMPLES,
    TRACT_EAST, // these three are of Slopes
    TRACT_SOUTH,
    TRACT_STEEPNESS,
    // Over those of them that may be stable.
    TRACT_CANDIDATES,
    TRACT_D,
    TRACT_LOSS, // in metres, beyond the threshold
    TRACT_GAIN,
    TRACT_SHARED_STEEPNESS,
    // Over some pairs of those, at each lag: how many, and the squares of their differences in d.
    TRACT_PAIRS,
    TRACT_SQUARES = TRACT_PAIRS + MAX_FINE_LAGS,
    TRACT_SUMS = TRACT_SQUARES + MAX_FINE_LAGS
} TractSum;

typedef struct {
    float of[TRACT_SUMS];
} Tract;

// Those that one block has a part in.
typedef struct {
    Region region;
    Tract *items;
} TractPart;

// Zero is empty.
typedef struct {
    const Terrain *terrain;
    Candidates candidates;
    double threshold_m;
    int side; // in samples; a power of two
    int cols, rows, count;
    int fine_lags;
    Tract *items;
    TractPart slots[DIFFERENCE_SLOTS];
} Tracts;

// Whether or not it succeeds, call tracts_free.
bool tracts_create(Tracts *tracts, const Terrain *terrain, Candidates candidates,
                   double threshold_m, Error *error);
void tracts_free(Tracts *tracts);

// Merges those that are not 0 in `kept`, so many each way. Whether or not it succeeds, call
// tracts_free.
bool tracts_widen(Tracts *wide, const Tracts *tracts, const uint8_t *kept, int times, Error *error);

// The two halves of a DifferenceVisitor.
bool tracts_add(Tracts *tracts, const DifferenceBlock *block, const Slopes *slopes, Error *error);
void tracts_merge(Tracts *tracts, int slot);

// In the grid's columns and rows.
Xy tract_centre(const Tracts *tracts, int index);

// The tracts that are at most `reach` from one, across and down.
static inline Region tracts_around(const Tracts *tracts, int index, int reach) {
    Region one = {.col = index % tracts->cols, .row = index / tracts->cols, .cols = 1, .rows = 1};
    Region all = {.cols = tracts->cols, .rows = tracts->rows};
    return region_overlap(region_grown(one, reach), all);
}

// The mean of a sum that is over the candidates. The tract has some.
static inline double tract_mean(const Tract *tract, TractSum sum) {
    return (double)tract->of[sum] / tract->of[TRACT_CANDIDATES];
}

// Its mean rise for a column and a row. The tract has samples.
static inline Xy tract_rise_m(const Tract *tract) {
    return (Xy){tract->of[TRACT_EAST] / tract->of[TRACT_SAMPLES],
                tract->of[TRACT_SOUTH] / tract->of[TRACT_SAMPLES]};
}
