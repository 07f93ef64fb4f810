// The exact median, and median absolute deviation, of more floats than memory holds. It is shown
// all the values in each of a few passes: two, unless they are spread very unevenly.
#pragma once

#include <stddef.h>

#include "base/error.h"

typedef struct Ranking Ranking;

Ranking *ranking_create(Error *error);

// Takes NULL.
void ranking_free(Ranking *ranking);

// Counts some of this pass's values, but not NaN. Any thread may call it, in any order.
bool ranking_add(Ranking *ranking, const float *values, size_t count, Error *error);

// Fails if the values were not those of the passes before.
bool ranking_end_pass(Ranking *ranking, Error *error);

bool ranking_needs_pass(const Ranking *ranking);

// After any pass: the magnitude that this share of the values other than 0 do not pass, or up to
// 0.2% less. 0 if there are none.
double ranking_magnitude(const Ranking *ranking, double share);

// Exact once it needs no more passes, and until then to 0.2% of the values' size. NaN if there are
// no values.
double ranking_median(const Ranking *ranking);
double ranking_median_deviation(const Ranking *ranking);
