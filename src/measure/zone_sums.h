// The sums of each zone, and the shape of its ground, gathered block by block.
#pragma once

#include "measure/interval.h"
#include "measure/sums.h"

typedef struct ZoneSums ZoneSums;

// It borrows the pair and the zones.
ZoneSums *zone_sums_create(const Pair *pair, const Outlines *zones, double threshold_m,
                           Error *error);

// Takes NULL.
void zone_sums_free(ZoneSums *sums);

// The two halves of a DifferenceVisitor.
bool zone_sums_add(ZoneSums *sums, const DifferenceBlock *block, const Slopes *slopes,
                   Error *error);
void zone_sums_merge(ZoneSums *sums, int slot);

const Sums *zone_sums_of(const ZoneSums *sums, int zone);

enum { MAX_ZONE_BLOBS = 64 };

// The footprint is of the samples that both maps have, and borrows `blobs`.
Footprint zone_footprint(const ZoneSums *sums, int zone, Blob blobs[MAX_ZONE_BLOBS]);
