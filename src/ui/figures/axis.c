#include "ui/figures/axis.h"

#include <stdio.h>

// In points: the least distance between ticks, and the least space between labels side by side.
static const double UPWARD_GAP = 26, ACROSS_GAP = 48, LABEL_SPACE = 16;

void axis_include(PlotAxis *axis, double value) {
    if (!isfinite(value))
        return;
    axis->low = fmin(axis->low, value);
    axis->high = fmax(axis->high, value);
}

void axis_pad(PlotAxis *axis) {
    if (axis->low > axis->high)
        axis->low = axis->high = 0;
    double size = fmax(fabs(axis->low), fabs(axis->high));
    double space = 0.06 * (axis->high - axis->low);
    if (space <= 1e-9 * size)
        space = fmax(1, 1e-6 * size);
    axis->low -= space;
    axis->high += space;
}

void axis_add_tick(PlotAxis *axis, double value, const char *label) {
    if (axis->count < MAX_TICKS)
        axis->ticks[axis->count++] = (Tick){.value = value, .label = label_of_quantity(label)};
}

double axis_widest_label(Page *page, const PlotAxis *axis) {
    double widest = 0;
    for (int i = 0; i < axis->count; i++)
        widest = fmax(widest, letter_width(page, (Lettering){0}, axis->ticks[i].label.text));
    return widest;
}

double round_step_below(double value) {
    double decade = pow(10, floor(log10(value) + 1e-9));
    double digit = value / decade + 1e-9;
    if (digit >= 5)
        return 5 * decade;
    return digit >= 2 ? 2 * decade : decade;
}

static double round_step_above(double value) {
    double step = round_step_below(value);
    return step >= value * (1 - 1e-9) ? step : round_step_below(2.5 * step);
}

static void tick_every(PlotAxis *axis, double step) {
    int decimals = (int)clamp(ceil(-log10(step) - 1e-9), 0, 20);
    bool is_plain = decimals <= 9 && fmax(fabs(axis->low), fabs(axis->high)) < 1e10;
    double first = ceil(axis->low / step - 1e-9);
    axis->count = 0;
    for (int i = 0; i < MAX_TICKS && first + i <= axis->high / step + 1e-9; i++) {
        double value = (first + i) * step + 0.0; // adding zero turns -0 into 0
        char label[64];
        if (is_plain)
            snprintf(label, sizeof label, "%.*f", decimals, value);
        else
            snprintf(label, sizeof label, "%.10g", value);
        axis_add_tick(axis, value, label);
    }
}

// An axis that is too short for two ticks may miss every multiple of the step. It gets the
// roundest value that it has.
static void tick_once(PlotAxis *axis, double step) {
    for (int tries = 0; axis->count == 0 && tries < 40; tries++) {
        step = round_step_below(0.9 * step);
        tick_every(axis, step);
    }
    axis->count = min_int(axis->count, 1);
}

// The step that puts ticks so many points apart or more, and makes no more than so many.
static double step_for(const PlotAxis *axis, double length, double gap, int most) {
    return round_step_above((axis->high - axis->low) / fmin(fmax(length, 1) / gap, most));
}

void axis_tick_upward(PlotAxis *axis, double length) {
    double step = step_for(axis, length, UPWARD_GAP, 9);
    tick_every(axis, step);
    if (axis->count < 3) { // too few to read a scale from, so they may come closer
        step = step_for(axis, length, LINE_HEIGHT - 2, 5);
        tick_every(axis, step);
    }
    if (axis->count < 2) { // then any whole number times a power of ten will do
        double least = (axis->high - axis->low) * (LINE_HEIGHT - 4) / fmax(length, 1);
        double decade = pow(10, floor(log10(least)));
        step = decade * ceil(least / decade);
        tick_every(axis, step);
    }
    if (axis->count == 0)
        tick_once(axis, step);
}

bool axis_labels_fit(Page *page, const PlotAxis *axis, double length) {
    double least = axis_widest_label(page, axis) + LABEL_SPACE;
    double per_unit = length / (axis->high - axis->low);
    for (int i = 1; i < axis->count; i++)
        if ((axis->ticks[i].value - axis->ticks[i - 1].value) * per_unit < least)
            return false;
    return true;
}

void axis_tick_across(Page *page, PlotAxis *axis, double length) {
    double gap = page_is_cramped(page) ? ACROSS_GAP / 2 : ACROSS_GAP;
    double step = step_for(axis, length, gap, MAX_TICKS / 2);
    tick_every(axis, step);
    for (int tries = 0; tries < 10 && !axis_labels_fit(page, axis, length); tries++) {
        step = round_step_above(1.1 * step);
        tick_every(axis, step);
    }
    if (axis->count == 0)
        tick_once(axis, step);
}
