// The one place where maps are subtracted. d is the later height minus the earlier, in metres, and
// NaN where either map is void.
#pragma once

#include "measure/base.h"

// Two maps of a terrain, or one and a base.
typedef struct {
    const Terrain *terrain;
    int before, after;
    const Base *base; // borrowed. It stands in for the earlier map, whose number is then -1
    Xy shift;         // to try on the later map, in columns and rows, before it is moved for good
} Pair;

// A map and the one after it.
static inline Pair pair_from(const Terrain *terrain, int map) {
    return (Pair){.terrain = terrain, .before = map, .after = map + 1};
}

// Fills `d` with a region. Any thread may call it.
bool difference_read(const Pair *pair, Region region, float *d, Error *error);

// At a point of the world, between two maps as they are drawn. NaN off the map or in a hole.
double difference_at(const Pair *pair, double x, double z);

enum { DIFFERENCE_SLOTS = 256 };

typedef struct {
    Region region;
    Region whole; // that the blocks of this slot make up, until it is merged
    const float *d;
    const float *after; // as terrain_read gives it
    int slot;           // below DIFFERENCE_SLOTS
} DifferenceBlock;

// What to do with each block. Counts can be added up in any order, but sums of doubles cannot, so
// `visit` adds those to the block's slot, and `merge` empties the slot into the total.
typedef struct {
    const char *stage; // what the progress calls the pass
    // Called on several threads at once, but a slot's blocks come one by one, in a fixed order.
    bool (*visit)(void *context, const DifferenceBlock *block, Error *error);
    // May be NULL. Called now and then for each slot in turn, while no block is being visited.
    void (*merge)(void *context, int slot);
    void *context;
} DifferenceVisitor;

// One pass over every sample, on all cores, as one stage of the progress.
bool difference_visit(const Pair *pair, const DifferenceVisitor *visitor, Progress *progress,
                      Error *error);
