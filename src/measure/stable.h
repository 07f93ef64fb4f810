// The ground that did not change, which shows the error of the surveys.
#pragma once

#include "measure/change.h"
#include "measure/statistics.h"
#include "measure/tracts.h"

// Zero is none found.
typedef struct {
    bool is_found;    // else there is too little to tell, and the rest means nothing
    bool is_given;    // by the user, and not inferred from the maps
    bool is_doubtful; // it is the lesser part of the ground, or its scatter may be real change
    double area_m2;
    double loss_m3, gain_m3; // on it, and so noise
    double mean_size_m;      // of the mean changes of its tracts
    double middle_m;         // the median of those, which is near that of its samples
    double rim_bias_m;       // how much its mean would change without the tracts beside a change
    Medians medians;         // for whoever ranks its samples to fill in
    Moments moments;         // of its samples' columns and rows, and of d

    // It is the candidates in some of the tracts.
    Candidates candidates;
    int tract_side, tract_cols;
    uint8_t *has_tract;
} Stable;

// `shift` is one that the maps are known to have, whose change is then not taken for real. Whether
// or not it succeeds, call stable_free.
bool stable_find(Stable *stable, const Tracts *tracts, Xy shift, Error *error);

// The same, but it takes the ground that was found for other heights on this grid.
bool stable_adopt(Stable *stable, const Tracts *tracts, const Stable *known, Error *error);

// Leaves out of ground that was given the few tracts that are far off the rest, such as a new
// building, and says what share of it they were.
bool stable_trim(Stable *stable, const Tracts *tracts, double *share, Error *error);

void stable_free(Stable *stable);

// Sets `marks` to 1 at each sample of a region that is stable ground if both maps have it, and to 0
// elsewhere. Any thread may call it.
bool stable_mark(const Stable *stable, Region region, uint8_t *marks, Error *error);

// Counts the values of a region that are on stable ground, less `centre_m`. One pass of a ranking
// is good to 0.2% of the values' size, so with a centre near their median it needs no more.
bool stable_rank(const Stable *stable, Region region, const float *values, double centre_m,
                 Ranking *ranking, Error *error);

// Ends that pass.
bool stable_medians(Medians *medians, double centre_m, Ranking *ranking, Error *error);
