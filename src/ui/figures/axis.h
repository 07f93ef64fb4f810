// An axis of a plot, and its ticks.
#pragma once

#include "ui/figures/lettering.h"

enum { MAX_TICKS = 64 };

typedef struct {
    double value;
    Label label; // may be empty
} Tick;

typedef struct {
    double low, high;
    Label title;
    int count;
    Tick ticks[MAX_TICKS];
    double upright_room; // if the labels under a plot stand upright, their greatest length; else 0
} PlotAxis;

// A range that has nothing in it yet.
#define EMPTY_AXIS ((PlotAxis){.low = INFINITY, .high = -INFINITY})

// Widens the range to hold a value, unless that is NaN.
void axis_include(PlotAxis *axis, double value);

// Leaves some space at both ends, and gives a range that is empty or a single value some width.
void axis_pad(PlotAxis *axis);

// Does nothing if there is no room for more.
void axis_add_tick(PlotAxis *axis, double value, const char *label);

double axis_widest_label(Page *page, const PlotAxis *axis);

// Whether they stay apart, side by side on an axis so many points long.
bool axis_labels_fit(Page *page, const PlotAxis *axis, double length);

// These put ticks at the multiples of 1, 2 or 5 times a power of ten, as closely as their labels
// allow on an axis so many points long. There is always at least one.
void axis_tick_upward(PlotAxis *axis, double length);
void axis_tick_across(Page *page, PlotAxis *axis, double length);

// The greatest of 1, 2 and 5 times a power of ten that is no more than a positive value.
double round_step_below(double value);
