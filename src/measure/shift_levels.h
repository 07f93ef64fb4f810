// The two maps as the search for a shift sees them: reduced as a whole, or in windows.
#pragma once

#include "measure/candidates.h"
#include "measure/difference.h"

// Two rasters of one size, with NaN for voids. `before` has only ground that may be stable.
typedef struct {
    int cols, rows;
    float *before, *after;
    Xy corner; // of `before`, in the level's samples
} Window;

enum { MAX_WINDOWS = 100 };

// Zero is empty.
typedef struct {
    int scale;  // the grid's samples along one of its own
    Xy shifted; // how far `after` is moved already, in the grid's samples
    int count;
    Window windows[MAX_WINDOWS];
    bool *has_ground; // of the whole only: whether both maps have any under each sample
} Level;

// One window of block means, of about a million samples at most. It reads all of both maps.
// Whether or not these succeed, call level_free.
bool level_read_whole(Level *level, const Pair *pair, const Candidates *candidates,
                      Progress *progress, Error *error);

// Windows of the grid's own samples, spread over the ground that the whole has.
bool level_read_windows(Level *level, const Level *whole, const Pair *pair,
                        const Candidates *candidates, Xy shift, Error *error);

bool level_halve(Level *half, const Level *level, Error *error);
void level_free(Level *level);
