// A map's values as the file has them: on its own lattice and in its own unit, with NaN for voids.
#pragma once

#include "formats/markers.h"
#include "formats/source_read.h"
#include "terrain/spool.h"

// What the user asked to have mended as it is read. Zero is nothing.
typedef struct {
    int widest_hole; // to fill, in samples
    float step;      // of the terraces to remove
    Range range;     // which smoothing must not leave
} Mending;

typedef struct {
    Source *source; // borrowed
    ReadOptions reading;
    Markers markers;
    bool is_change;  // so its voids read as `no_change`
    float no_change; // the stored value that is 0 m
    int margin;      // of voids round the source; regions count from its outer corner
    float *copy;     // of `copied`, as source_read gave it; may be NULL
    Region copied;
    Spool *spool;    // may be NULL
    Mending mending; // only if it has no margin
} Stored;

// If so, it is best read in regions that are about square, and the copy is not what it reads.
static inline bool stored_is_mended(const Stored *stored) {
    return stored->mending.widest_hole > 0 || stored->mending.step > 0;
}

// The region lies within the source and its margin. From any thread.
bool stored_read(const Stored *stored, Region region, float *out, Error *error);

// Hands over the copy, for free(), as stored_read would give it.
float *stored_take_copy(Stored *stored);

// Frees the copy and the spool.
void stored_free(Stored *stored);
