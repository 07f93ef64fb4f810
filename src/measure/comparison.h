// All that is measured of a pair of maps: the change, whole and by zone, the ground that stayed
// put, and the error bars that follow from that. docs/measuring.md gives the methods.
#pragma once

#include "measure/alignment.h"
#include "measure/change.h"
#include "measure/stable.h"

// Zero is the default throughout. All is borrowed, for as long as the comparison lasts.
typedef struct {
    double threshold_m;
    Candidates ground;           // the zones, and the stable ground if the user gave it
    const Alignment *alignments; // one for each map, if the terrain is aligned
} ComparisonOptions;

typedef struct {
    Change change;          // but for its typical and extreme changes
    double net_ci95_m3;     // half the width of the 95% interval of the net volume; NaN if unknown
    double off_map_area_m2; // roughly; it is no part of the void area
} ZoneChange;

// Zero is empty.
typedef struct {
    Pair pair;
    const Alignment *alignment; // of the later map, borrowed; NULL unless the maps are aligned
    Change change;
    Medians medians;
    double net_ci95_m3; // as in a zone
    Stable stable;
    const Outlines *outlines; // of the zones, borrowed; never NULL once it is measured
    ZoneChange *zones;        // one for each of those

    // Signs that the maps are out of line.
    double shift_cells; // roughly, if the change follows slope and aspect; else 0
    bool shows_offset;  // stable ground lies higher or lower by more than its noise explains

    Ranking *ranking, *stable_ranking; // until the medians are known
} Comparison;

// One pass over the maps, which gives all but the medians, its own and the stable ground's. Whether
// or not it succeeds, call comparison_free.
bool comparison_measure(Comparison *comparison, const Pair *pair, const ComparisonOptions *options,
                        Progress *progress, Error *error);

// Takes what passes the medians still need, if any.
bool comparison_find_medians(Comparison *comparison, Progress *progress, Error *error);

// Whoever reads all of d anyway can spare that a pass: show it each region once, from any thread,
// and then end the pass.
bool comparison_rank(Comparison *comparison, Region region, const float *d, Error *error);
bool comparison_end_pass(Comparison *comparison, Error *error);

// Frees what only the medians need, for a caller that does without them.
void comparison_skip_medians(Comparison *comparison);

void comparison_free(Comparison *comparison);

enum { WHOLE_GRID = -1 };

// The figures of a zone, or of WHOLE_GRID.
static inline ZoneChange comparison_part(const Comparison *comparison, int zone) {
    if (zone != WHOLE_GRID)
        return comparison->zones[zone];
    return (ZoneChange){.change = comparison->change, .net_ci95_m3 = comparison->net_ci95_m3};
}

static inline double change_net_m3(const Change *change) {
    return change->gain_m3 - change->loss_m3;
}
