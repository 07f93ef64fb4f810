// What changed between two maps: the statistics of d, at each sample that is valid in both. None of
// them depends on the number of threads. measure/sums.h says where a new one goes.
#pragma once

#include "measure/difference.h"
#include "measure/ranking.h"
#include "measure/sums.h"

// With no samples, all but the void area are 0.
typedef struct {
    uint64_t samples;
    double loss_m3, gain_m3; // both positive; these and their areas leave out |d| <= the threshold
    double loss_area_m2, gain_area_m2, void_area_m2, area_m2;
    double min_m, max_m, mean_m, rmse_m;
    // Of |d| where it is not 0: the median, and the largest short of a blunder. 0 if there is none.
    double typical_m, extreme_m;
} Change;

// Takes one pass over the maps, which is also the first of a new ranking, and which `also` is shown
// too unless it is NULL.
bool change_measure(Change *change, const Pair *pair, double threshold_m, Ranking *ranking,
                    const DifferenceVisitor *also, Progress *progress, Error *error);

// All but the typical and extreme changes.
Change change_of_sums(const Sums *sums);

typedef struct {
    double median_m;
    double nmad_m; // the median distance from that, scaled to match a normal standard deviation
} Medians;

// Past this share of the area, voids are worth a notice.
static const double MANY_VOIDS = 0.1;

static inline double unmeasured_share(double area_m2, double missing_m2) {
    return missing_m2 > 0 ? missing_m2 / (area_m2 + missing_m2) : 0;
}
