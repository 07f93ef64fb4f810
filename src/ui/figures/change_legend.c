#include "ui/figures/change_legend.h"

#include "base/memory.h"
#include "ui/figures/plot.h"

// In points.
static const double BAR_HEIGHT = 9, LEAST_HISTOGRAM = 40, LABEL_SPACE = 7;

// A bin that has so many times more than the next would flatten the rest, so it is cut short.
static const double TOWERING = 3;

double change_bar_height(const Page *page) {
    return BAR_HEIGHT + (page_is_cramped(page) ? 31 : 37);
}

// The bar's x runs from 0 to 1, along the colour scale.
typedef struct {
    Page *page;
    Plot plot;
    ChangeScale scale;
    Area labels[MAX_TICKS];
} Bar;

// Adds a tick with a label, unless that would touch another. `sign` may show that it is a bound.
static void offer_tick(Bar *bar, double change_m, const char *sign) {
    char text[48];
    if (change_m == 0)
        snprintf(text, sizeof text, "0");
    else
        snprintf(text, sizeof text, "%s%+g", sign, change_m);
    double along = change_scale_along(bar->scale, change_m);
    double width = letter_width(bar->page, (Lettering){0}, label_of_quantity(text).text);
    Area label = area_around((Xy){plot_x(&bar->plot, along), 0}, width + LABEL_SPACE, 1);
    PlotAxis *axis = &bar->plot.x;
    for (int i = 0; i < axis->count; i++)
        if (areas_meet(label, bar->labels[i]))
            return;
    if (axis->count < MAX_TICKS)
        bar->labels[axis->count] = label;
    axis_add_tick(axis, along, text);
}

// Between no change and one end, the roundest first.
static void offer_ticks_toward(Bar *bar, double end_m) {
    static const double digits[] = {1, 5, 2};
    double size_m = fabs(end_m);
    if (bar->scale.knee_m == 0 || bar->scale.knee_m > size_m / 4) { // it is linear, or nearly
        double step_m = round_step_below(size_m / 2);
        for (int i = 1; i * step_m < size_m; i++)
            offer_tick(bar, copysign(i * step_m, end_m), "");
        return;
    }
    for (int i = 0; i < COUNT_OF(digits); i++) {
        for (int decade = 0; decade < 5; decade++) {
            double tick_m = digits[i] * pow(10, floor(log10(size_m)) - decade);
            if (tick_m < size_m)
                offer_tick(bar, copysign(tick_m, end_m), "");
        }
    }
}

static const char *loss_sign(const Patches *patches) {
    return patches->comparison->change.min_m < -patches->scale.loss_m ? "≤" : "";
}

static const char *gain_sign(const Patches *patches) {
    return patches->comparison->change.max_m > patches->scale.gain_m ? "≥" : "";
}

static void draw_bar(Page *page, Area area, const Patches *patches) {
    Bar bar = {.page = page, .plot = {.area = area, .x.high = 1}, .scale = patches->scale};
    bool has_base = patches->comparison->pair.before < 0;
    bar.plot.x.title =
        has_base ? (Label){"Height above base (m)"} : (Label){"Change in height (m)"};
    offer_tick(&bar, -bar.scale.loss_m, loss_sign(patches));
    offer_tick(&bar, bar.scale.gain_m, gain_sign(patches));
    offer_tick(&bar, 0, "");
    offer_ticks_toward(&bar, -bar.scale.loss_m);
    offer_ticks_toward(&bar, bar.scale.gain_m);
    // What the threshold leaves out has no colour here either.
    double least = change_scale_along(bar.scale, -patches->threshold_m);
    double most = change_scale_along(bar.scale, patches->threshold_m);
    Region pixels = page_pixels(page, area);
    for (int i = 0; i < pixels.cols; i++) {
        double along = (i + 0.5) / pixels.cols;
        page_fill_pixels(page, (Region){pixels.col + i, pixels.row, 1, pixels.rows},
                         scale_colour(MODE_CHANGE, along > least && along < most ? 0.5 : along));
    }
    plot_draw_axes(page, &bar.plot);
}

typedef struct {
    double total;
    int tallest;        // bin
    double top, second; // its percentage, and the next greatest
} Peaks;

static Peaks peaks_of(const Histogram *histogram) {
    Peaks peaks = {0};
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++) {
        peaks.total += (double)histogram->samples[bin];
        if (histogram->samples[bin] > histogram->samples[peaks.tallest])
            peaks.tallest = bin;
    }
    peaks.total = fmax(peaks.total, 1);
    peaks.top = 100 * (double)histogram->samples[peaks.tallest] / peaks.total;
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        if (bin != peaks.tallest)
            peaks.second = fmax(peaks.second, 100 * (double)histogram->samples[bin] / peaks.total);
    return peaks;
}

static bool is_towering(Peaks peaks) {
    return peaks.second > 0 && peaks.top > TOWERING * peaks.second;
}

// Shortened as a whole if it is too tall, so that the stable part keeps its share.
static void draw_bin(Page *page, const Plot *plot, int bin, const Histogram *histogram,
                     double total) {
    double samples = (double)histogram->samples[bin];
    if (samples == 0)
        return;
    double percent = fmin(100 * samples / total, plot->y.high);
    Area column = {.left = plot_x(plot, (double)bin / HISTOGRAM_BINS),
                   .top = fmin(plot_y(plot, percent), plot->area.bottom - 1 / page->scale),
                   .right = plot_x(plot, (bin + 1.0) / HISTOGRAM_BINS),
                   .bottom = plot->area.bottom};
    page_fill(page, column, OTHER_GROUND);
    column.top = plot_y(plot, percent * (double)histogram->stable[bin] / samples);
    if (area_height(column) * page->scale >= 0.5)
        page_fill(page, column, STABLE_GREEN);
}

// Breaks the bin that was cut short, and gives its true figure.
static void mark_tower(Page *page, const Plot *plot, Peaks peaks) {
    double x = plot_x(plot, (peaks.tallest + 0.5) / HISTOGRAM_BINS), y = plot->area.top + 8;
    double width = area_width(plot->area) / HISTOGRAM_BINS;
    page_fill(page, area_around((Xy){x, y}, width + 1, 2), PAPER);
    char text[32];
    snprintf(text, sizeof text, "%.*f%%", peaks.top < 10 || peaks.top > 99 ? 1 : 0, peaks.top);
    bool is_left = peaks.tallest > HISTOGRAM_BINS / 2;
    Lettering style = {.size = LETTER_SIZE - 2, .align = is_left ? ALIGN_RIGHT : ALIGN_LEFT};
    letter(page, (Xy){x + (is_left ? -1 : 1) * (width / 2 + 3), y}, style, text);
}

// `plot` has its area but for the room on its left, which this takes.
static void draw_histogram(Page *page, Plot *plot, const Histogram *histogram) {
    Peaks peaks = peaks_of(histogram);
    plot->y.high = is_towering(peaks) ? 1.4 * peaks.second : fmax(1.06 * peaks.top, 1);
    plot->y.title = (Label){"Samples (%)"};
    axis_tick_upward(&plot->y, area_height(plot->area));
    plot->room_left = plot_room_left(page, plot);
    plot->area.left += plot->room_left;
    plot_draw_grid(page, plot);
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        draw_bin(page, plot, bin, histogram, peaks.total);
    if (is_towering(peaks))
        mark_tower(page, plot, peaks);
    plot_draw_axes(page, plot);
}

// Half of the label at an end, which lies beyond the bar.
static double overhang(Page *page, const char *sign, double end_m) {
    char text[48];
    snprintf(text, sizeof text, "%s%+g", sign, end_m);
    return letter_width(page, (Lettering){0}, label_of_quantity(text).text) / 2;
}

void change_legend_draw(Page *page, Area area, const Patches *patches) {
    Area bar = {.left = area.left + overhang(page, loss_sign(patches), -patches->scale.loss_m),
                .top = area.bottom - change_bar_height(page),
                .right = area.right - overhang(page, gain_sign(patches), patches->scale.gain_m)};
    bar.bottom = bar.top + BAR_HEIGHT;
    Plot plot = {
        .area = {.left = area.left, .top = area.top + 6, .right = bar.right, .bottom = bar.top - 5},
        .x.high = 1,
        .shares_x = true};
    if (area_height(plot.area) >= LEAST_HISTOGRAM) {
        draw_histogram(page, &plot, &patches->histogram);
        bar.left = plot.area.left;
    }
    draw_bar(page, bar, patches);
}
