#include "ui/figures/series_chart.h"

#include "base/memory.h"
#include "base/units.h"
#include "ui/figures/key.h"
#include "ui/figures/notes.h"
#include "ui/figures/plot.h"
#include "ui/figures/time_axis.h"

enum { MOST_LINES = 6, MOST_CRAMPED_LINES = 3, KEY_ROWS = 2 };

// Okabe and Ito's, which stay apart in the common kinds of colour blindness.
static const Colour LINE_COLOURS[MOST_LINES] = {{0, 114, 178, 255}, {213, 94, 0, 255},
                                                {0, 158, 115, 255}, {204, 121, 167, 255},
                                                {230, 159, 0, 255}, {86, 180, 233, 255}};

// In points.
static const double WIDEST_BAR = 26, CAP_WIDTH = 6, DODGE = 3;

typedef struct {
    const Series *series;
    int count;             // of the comparisons in a list
    int lines;             // that are drawn
    int zones[MOST_LINES]; // of each, largest first
    int measured_zones;    // that have samples
    Unit unit;
    bool has_known, has_unknown, has_gaps; // intervals; and maps with no samples
    Plot totals, steps;
} Chart;

typedef struct {
    double net_m3; // NaN if there are no samples
    double ci95_m3;
} Volume;

static Volume volume_of(const Comparison *comparison, int zone) {
    ZoneChange part = comparison_part(comparison, zone);
    if (part.change.samples == 0)
        return (Volume){.net_m3 = NAN, .ci95_m3 = NAN};
    return (Volume){.net_m3 = change_net_m3(&part.change), .ci95_m3 = part.net_ci95_m3};
}

// NaN if it never has samples.
static double largest_net_m3(const Chart *chart, int zone) {
    double largest_m3 = NAN;
    for (int i = 0; i < chart->count; i++) {
        largest_m3 = fmax(largest_m3, fabs(volume_of(&chart->series->from_first[i], zone).net_m3));
        if (chart->series->steps)
            largest_m3 = fmax(largest_m3, fabs(volume_of(&chart->series->steps[i], zone).net_m3));
    }
    return largest_m3;
}

// Of any line's point, the area measured over that of its fullest.
static double least_share_seen(const Chart *chart) {
    double share = 1;
    for (int line = 0; line < chart->lines; line++) {
        double least_m2 = INFINITY, most_m2 = 0;
        for (int i = 0; i < chart->count; i++) {
            const Comparison *point = &chart->series->from_first[i];
            double area_m2 = comparison_part(point, chart->zones[line]).change.area_m2;
            least_m2 = area_m2 > 0 ? fmin(least_m2, area_m2) : least_m2;
            most_m2 = fmax(most_m2, area_m2);
        }
        share = fmin(share, least_m2 / most_m2);
    }
    return share;
}

static void choose_lines(Chart *chart, int most) {
    double sizes_m3[MOST_LINES + 1] = {0};
    int zones[MOST_LINES + 1] = {0};
    for (int zone = 0; zone < chart->series->from_first->outlines->count; zone++) {
        double size_m3 = largest_net_m3(chart, zone);
        if (isnan(size_m3))
            continue;
        int place = min_int(chart->measured_zones++, most);
        for (; place > 0 && sizes_m3[place - 1] < size_m3; place--) {
            sizes_m3[place] = sizes_m3[place - 1];
            zones[place] = zones[place - 1];
        }
        sizes_m3[place] = size_m3;
        zones[place] = zone;
    }
    if (chart->measured_zones == 0)
        zones[0] = WHOLE_GRID;
    chart->lines = clamp_int(chart->measured_zones, 1, most);
    memcpy(chart->zones, zones, sizeof chart->zones);
}

static void set_up_plot(Chart *chart, Plot *plot, const Comparison *list, const char *name) {
    plot->y = (PlotAxis){0};
    plot->y.title = label_of("%s (%s)", name, chart->unit.name);
    for (int line = 0; line < chart->lines; line++) {
        for (int i = 0; i < chart->count; i++) {
            Volume volume = volume_of(&list[i], chart->zones[line]);
            double reach_m3 = isnan(volume.ci95_m3) ? 0 : volume.ci95_m3;
            axis_include(&plot->y, (volume.net_m3 - reach_m3) / chart->unit.size);
            axis_include(&plot->y, (volume.net_m3 + reach_m3) / chart->unit.size);
            chart->has_gaps |= isnan(volume.net_m3) != 0;
            chart->has_known |= !isnan(volume.ci95_m3);
            chart->has_unknown |= isnan(volume.ci95_m3) && !isnan(volume.net_m3);
        }
    }
    axis_pad(&plot->y);
}

static Notes notes_of(const Chart *chart) {
    const Terrain *terrain = chart->series->terrain;
    Notes notes = {0};
    notes_add_caveats(&notes, terrain, chart->series->threshold_m);
    if (chart->measured_zones > chart->lines)
        notes_add(&notes, "The %d of %d zones that changed most", chart->lines,
                  chart->measured_zones);
    if (chart->measured_zones == 0 && chart->series->from_first->outlines->count > 0)
        notes_add(&notes, "No zone has samples, so this is the whole grid");
    if (chart->has_known)
        notes_add(&notes, "Whiskers are 95%% intervals");
    if (chart->has_unknown)
        notes_add(&notes,
                  chart->has_known ? "Open marks have an unknown error" : "The errors are unknown");
    if (least_share_seen(chart) < 0.9)
        notes_add(&notes, "Voids leave some dates only %.0f%% of the ground that others have",
                  100 * least_share_seen(chart));
    notes.kept = strlen(notes.text);
    if (chart->has_gaps)
        notes_add(&notes, "Gaps have no data");
    if (chart->series->steps)
        notes_add(&notes, "Each pair of maps is compared on the ground that both have");
    return notes;
}

// A bare number would say nothing.
static Label zone_label(const Outline *zone) {
    bool is_number = zone->name[strspn(zone->name, "0123456789")] == '\0';
    return label_of("%s%s", is_number ? "Zone " : "", zone->name);
}

static void draw_key(Page *page, const Chart *chart, Area *body) {
    Key key = {0};
    const Outlines *outlines = chart->series->from_first->outlines;
    for (int line = 0; line < min_int(chart->lines, chart->measured_zones); line++)
        key_add(&key, (KeyEntry){.name = zone_label(&outlines->items[chart->zones[line]]),
                                 .colour = LINE_COLOURS[line],
                                 .marker = (Marker)(MARKER_DISC + line)});
    key_draw(page, &key, body, KEY_ROWS);
}

// Letters all that is around the plots, and fits them into the rest.
static void lay_out(Page *page, Chart *chart, const char *given_title) {
    const Terrain *terrain = chart->series->terrain;
    const MapFacts *first = &terrain->facts[0];
    char title[MESSAGE_SIZE];
    snprintf(title, sizeof title, "Net volume since %s", *first->date ? first->date : first->name);
    Area body = page_body(page);
    letter_heading(page, &body, given_title ? given_title : title, "");
    draw_key(page, chart, &body);
    Notes notes = notes_of(chart);
    letter_notes(page, &body, notes.text, notes.kept);
    body.top += 4;
    const double about_room_left = 80;
    time_axis_set_up(page, &chart->totals.x, terrain, area_width(body) - about_room_left);
    chart->steps.x = chart->totals.x;
    plots_stack(page, body, &chart->totals, chart->series->steps ? &chart->steps : NULL);
    time_axis_tick(page, &chart->totals.x, terrain, area_width(chart->totals.area));
    chart->steps.x = chart->totals.x;
}

static double x_of_map(const Chart *chart, int map) {
    return plot_x(&chart->totals, time_of_map(chart->series->terrain, map));
}

static double y_of_volume(const Chart *chart, const Plot *plot, double volume_m3) {
    return plot_y(plot, volume_m3 / chart->unit.size);
}

static void trace_whisker(Page *page, const Chart *chart, const Plot *plot, double x, Volume volume,
                          double cap_width) {
    double top = y_of_volume(chart, plot, volume.net_m3 + volume.ci95_m3);
    double bottom = y_of_volume(chart, plot, volume.net_m3 - volume.ci95_m3);
    trace_segment(page, (Xy){x, top}, (Xy){x, bottom}, 1);
    trace_segment(page, (Xy){x - cap_width / 2, top}, (Xy){x + cap_width / 2, top}, 1);
    trace_segment(page, (Xy){x - cap_width / 2, bottom}, (Xy){x + cap_width / 2, bottom}, 1);
}

// The least distance between one map and the next, in points.
static double closest_maps(const Chart *chart) {
    double closest = INFINITY;
    for (int i = 0; i < chart->count; i++)
        closest = fmin(closest, fabs(x_of_map(chart, i + 1) - x_of_map(chart, i)));
    return closest;
}

// Lines are set a little apart, so that their whiskers do not hide one another.
static void draw_line(Page *page, const Chart *chart, int line) {
    const Plot *plot = &chart->totals;
    double dodge = fmin(DODGE, closest_maps(chart) / (2 * chart->lines));
    double aside = (line - (chart->lines - 1) / 2.0) * dodge;
    Xy points[MAX_MAPS] = {{x_of_map(chart, 0), plot_y(plot, 0)}};
    bool is_unknown[MAX_MAPS] = {false};
    Pen pen = {.page = page, .width = 1.6};
    pen_move(&pen, points[0]);
    for (int map = 1; map <= chart->count; map++) {
        Volume volume = volume_of(&chart->series->from_first[map - 1], chart->zones[line]);
        points[map] = (Xy){x_of_map(chart, map) + aside, y_of_volume(chart, plot, volume.net_m3)};
        is_unknown[map] = isnan(volume.ci95_m3);
        pen_move(&pen, points[map]);
        trace_whisker(page, chart, plot, points[map].x, volume, CAP_WIDTH);
    }
    pen_lift(&pen);
    page_ink(page, LINE_COLOURS[line]);
    for (int map = 0; map <= chart->count; map++)
        draw_marker(page, points[map], (Marker)(MARKER_DISC + line), LINE_COLOURS[line],
                    is_unknown[map] && chart->has_known);
}

// Midway between its two maps. All are equally wide, so that a long step does not look larger.
static void draw_step(Page *page, const Chart *chart, int step, int line) {
    const Plot *plot = &chart->steps;
    Volume volume = volume_of(&chart->series->steps[step], chart->zones[line]);
    if (isnan(volume.net_m3))
        return;
    double usual = area_width(plot->area) / chart->count;
    double width = clamp(0.8 * closest_maps(chart), fmin(usual / 4, 8), WIDEST_BAR * chart->lines);
    width /= chart->lines;
    double x = (x_of_map(chart, step) + x_of_map(chart, step + 1)) / 2 +
               (line - (chart->lines - 1) / 2.0) * width;
    Area bar = {.left = x - width / 2,
                .top = y_of_volume(chart, plot, fmax(volume.net_m3, 0)),
                .right = x + width / 2,
                .bottom = y_of_volume(chart, plot, fmin(volume.net_m3, 0))};
    Colour colour = LINE_COLOURS[line];
    if (chart->lines == 1)
        colour = volume.net_m3 < 0 ? LOSS_TINT : GAIN_TINT;
    page_fill(page, bar, colour);
    if (isnan(volume.ci95_m3) && chart->has_known)
        draw_marker(page, (Xy){x, y_of_volume(chart, plot, volume.net_m3)},
                    (Marker)(MARKER_DISC + line), DARK_INK, true);
    trace_whisker(page, chart, plot, x, volume, fmin(CAP_WIDTH, width / 2));
    page_ink(page, DARK_INK);
}

static void draw_plots(Page *page, const Chart *chart) {
    plot_draw_grid(page, &chart->totals);
    plot_draw_zero(page, &chart->totals);
    plot_draw_axes(page, &chart->totals);
    for (int line = chart->lines - 1; line >= 0; line--)
        draw_line(page, chart, line);
    if (!chart->series->steps)
        return;
    plot_draw_grid(page, &chart->steps);
    for (int step = 0; step < chart->count; step++)
        for (int line = 0; line < chart->lines; line++)
            draw_step(page, chart, step, line);
    plot_draw_zero(page, &chart->steps);
    plot_draw_axes(page, &chart->steps);
}

static bool draw(Page *page, const Series *series, const FigureOptions *options, Error *error) {
    page_set_size(page, options->size, 800, series->steps ? 600 : 480);
    if (!page_begin(page, error))
        return false;
    Chart chart = {.series = series, .count = series->terrain->map_count - 1};
    choose_lines(&chart, page_is_cramped(page) ? MOST_CRAMPED_LINES : MOST_LINES);
    chart.unit = volume_unit(fmax(largest_net_m3(&chart, chart.zones[0]), 0));
    set_up_plot(&chart, &chart.totals, series->from_first, "Net volume");
    if (series->steps)
        set_up_plot(&chart, &chart.steps, series->steps, "Each step");
    lay_out(page, &chart, options->title);
    draw_plots(page, &chart);
    return true;
}

bool series_chart_draw(const Series *series, const FigureOptions *options, Picture *picture,
                       Error *error) {
    Page page;
    bool ok = page_open(&page, error);
    if (ok)
        ok = draw(&page, series, options, error);
    *picture = page_take_picture(&page);
    page_close(&page);
    return ok;
}
