// The ground that may be stable: that which the user says is, or else all that is in no zone.
#pragma once

#include "terrain/zones.h"

// Both are borrowed, and may be NULL or empty.
typedef struct {
    const Outlines *zones, *stable;
} Candidates;

static inline bool candidates_are_given(const Candidates *candidates) {
    return candidates->stable && candidates->stable->count > 0;
}

static inline bool candidates_have_zones(const Candidates *candidates) {
    return candidates->zones && candidates->zones->count > 0;
}

// Sets `marks` to 1 at each sample of a region that is one, and to 0 elsewhere.
bool candidates_mark(const Candidates *candidates, Region region, uint8_t *marks, Error *error);

// Makes voids of a region's values that are not at one.
bool candidates_keep(const Candidates *candidates, Region region, float *values, Error *error);
