// What has been measured of a project for showing beside it: in the window, or in a page.
#pragma once

#include "measure/comparison.h"
#include "measure/peaks.h"
#include "scene/view.h"

// What stands for the pair of a single map, whose zones are measured from their toes.
#define TOES_PAIR ((MapPair){.before = -1, .after = 0})

// What is known of a pair.
typedef struct {
    MapPair maps;
    bool is_settled; // it is measured with the present zones, or could not be
    bool has_figures;
    Comparison comparison; // for its figures alone: what it borrowed is gone
    ChangeScale scale;     // which outlasts a change of the zones
    bool has_scale, has_peaks;
    Peak peaks[PEAK_KINDS];
} Findings;

// Zero is nothing.
typedef struct {
    Findings *pairs;
    size_t count, capacity;
    double steep_deg[MAX_MAPS], steep_shares[MAX_MAPS]; // the limit is 0 if none is measured
} Measurements;

// NULL if nothing is known of the pair.
Findings *measurements_find(const Measurements *measurements, MapPair maps);

// The same, but it is added if it is new. It moves when the next is.
Findings *measurements_add(Measurements *measurements, MapPair maps, Error *error);

void measurements_free(Measurements *measurements);
