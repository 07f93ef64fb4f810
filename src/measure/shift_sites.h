// The places at which a level's two maps are compared.
//
// A site is two points four samples apart, and its residual is the difference of the changes there.
// An offset cancels in that, and nearly so does smooth real change; a tilt leaves a constant, which
// is taken out.
#pragma once

#include "measure/shift_levels.h"

enum { LEAST_SITES = 40 };

// The sites of one district may be correlated; those of two are taken not to be.
enum { DISTRICTS_ACROSS = 14, DISTRICTS = DISTRICTS_ACROSS * DISTRICTS_ACROSS };

typedef struct {
    const Window *window;
    int col, row;
    int way; // to its second point: 0 for east, 1 for south
    int district;
    float rise_m; // of the earlier map, from the first point to the second
    Xy before;    // how much more its slope is at the second, in metres a sample

    // At the shift that was last tried. The residual is NaN if the later map has a void there.
    Xy after;
    float residual_m;
    double weight;
} Site;

typedef struct {
    const Level *level;
    Site *items;
    int count;
    float *scratch;
    double rounding_m; // of the heights
    double longest;    // that a slope counts as in a match, so that a few cliffs do not decide it
    double median_steepness; // the median square of `before`; the sites past it tell the most
} Sites;

// It borrows the level.
Sites *sites_create(const Level *level, Error *error);

// Takes NULL.
void sites_free(Sites *sites);

// How alike the shapes of the ground are after a shift, in the grid's samples: a correlation, from
// -1 to 1, and 0 if there is too little ground.
double sites_match(Sites *sites, Xy shift);

// Samples the later map at a shift, in the grid's samples. Returns how many sites have a residual.
int sites_try(Sites *sites, Xy shift);
