// The numbers that a diff reports, by the names that JSON keys and CSV columns share.
#pragma once

#include "measure/comparison.h"

enum { MAX_FIGURES = 24 };

typedef struct {
    int count;
    struct {
        const char *key;
        double value; // NaN if it is unknown
    } items[MAX_FIGURES];
} Figures;

// Of a zone, or of WHOLE_GRID. All zones have the same keys.
Figures diff_figures(const Comparison *comparison, int zone);

// Of its stable ground.
Figures stable_figures(const Stable *stable);

Figures alignment_figures(const Alignment *alignment, const Grid *grid);

// From the earlier map to the later; NaN if they have no dates.
double diff_days(const Comparison *comparison);

// Of a volume in that time; NaN if it is none.
double diff_per_year(const Comparison *comparison, double volume_m3);
