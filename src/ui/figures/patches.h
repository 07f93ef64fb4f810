// What a figure keeps of the difference of two maps: its means over "patches", of which there is
// one for each pixel, or for each sample if those are fewer; and a histogram.
#pragma once

#include "measure/comparison.h"
#include "platform/threads.h"
#include "scene/change_scale.h"
#include "ui/figures/page.h"

#define VOID_GREY ((Colour){172, 174, 178, 255})
#define STABLE_GREEN ((Colour){0, 112, 92, 255})
#define OTHER_GROUND ((Colour){222, 212, 186, 255})

// The bins are equal lengths of the colour scale, with no change in the middle of one. Those at the
// ends also hold what is beyond it.
enum { HISTOGRAM_BINS = 63 };

typedef struct {
    int64_t samples[HISTOGRAM_BINS];
    int64_t stable[HISTOGRAM_BINS]; // of those
} Histogram;

typedef struct Patch Patch;

// Zero is empty. It must stay where it is.
typedef struct {
    const Comparison *comparison;
    ChangeScale scale;
    double threshold_m;
    double change_step_m, height_step_m; // of the fixed-point sums
    float edges_m[HISTOGRAM_BINS];       // where each bin ends
    Grid grid;
    Patch *items;
    Histogram histogram;
    Lock lock;
} Patches;

// For a map of so many pixels. Changes within the threshold count as none, but for the histogram.
bool patches_create(Patches *patches, const Comparison *comparison, ChangeScale scale,
                    double threshold_m, Region pixels, Error *error);
void patches_free(Patches *patches);

// Any thread may call it, in any order.
bool patches_add(Patches *patches, const DifferenceBlock *block, Error *error);

// These fill an area: with the change over a faint hillshade, or with the stable ground.
void patches_paint_change(const Patches *patches, Page *page, Area area);
void patches_paint_stable(const Patches *patches, Page *page, Area area);
