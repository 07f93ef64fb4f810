// A framed area with two axes.
#pragma once

#include "ui/figures/axis.h"

// Of loss and gain: two stops of the change map's scale.
#define LOSS_TINT ((Colour){246, 178, 148, 255})
#define GAIN_TINT ((Colour){150, 196, 226, 255})

typedef struct {
    Area area;
    PlotAxis x, y;
    double room_left;        // see plot_room_left; plots that are stacked have the same
    double least_title_room; // along y, if there is space for a title that is longer than the axis
    bool shares_x;           // with a plot below, which has the labels
} Plot;

static inline double plot_x(const Plot *plot, double value) {
    double share = (value - plot->x.low) / (plot->x.high - plot->x.low);
    return lerp(plot->area.left, plot->area.right, share);
}

static inline double plot_y(const Plot *plot, double value) {
    double share = (value - plot->y.low) / (plot->y.high - plot->y.low);
    return lerp(plot->area.bottom, plot->area.top, share);
}

// What the ticks, labels and titles take, left of the area and under it.
double plot_room_left(Page *page, const Plot *plot);
double plot_room_below(const Page *page, const Plot *plot);

// Fits a plot into `body`, above another with the same x unless that is NULL, and ticks their y.
// The x axis of the lowest must already have its title and its upright room.
void plots_stack(Page *page, Area body, Plot *upper, Plot *lower);

// Faint lines at the ticks, for under the data; and a darker one at a y of 0.
void plot_draw_grid(Page *page, const Plot *plot);
void plot_draw_zero(Page *page, const Plot *plot);

// The frame, ticks, labels and titles.
void plot_draw_axes(Page *page, const Plot *plot);
