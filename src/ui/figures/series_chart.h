// A chart of net volume against time, with its 95% intervals: a line for each zone that has
// samples, or for the largest few; or one for the whole grid if there are none.
#pragma once

#include "measure/comparison.h"
#include "ui/figures/page.h"

// Each list has one comparison for each map but the first, and they all have the same zones.
typedef struct {
    const Terrain *terrain;
    const Comparison *from_first; // map i + 1 against the first
    const Comparison *steps;      // map i + 1 against map i, for a plot below; or NULL
    double threshold_m;           // that they were measured with
} Series;

// Whether or not it succeeds, call picture_free.
bool series_chart_draw(const Series *series, const FigureOptions *options, Picture *picture,
                       Error *error);
