#include "ui/profile_chart.h"

#include "base/memory.h"
#include "base/units.h"
#include "ui/map_names.h"
#include "ui/panels.h"
#include "ui/readout.h"
#include "ui/widgets.h"

enum { MOST_IN_KEY = 4 };

static const Colour LOSS_TINT = {232, 90, 70, 95}, GAIN_TINT = {80, 150, 230, 95};

double profile_height_at(const Profile *profile, double position, int station) {
    Pose pose = pose_at(profile->terrain->map_count, position);
    double floor_m = profile->terrain->floor_m, height_m = floor_m;
    for (int i = 0; i < 2; i++)
        height_m += pose.weights[i] * (profile_heights(profile, pose.maps[i])[station] - floor_m);
    return height_m;
}

// With one more figure than length_text, since a line is often compared with another.
static Quantity distance_text(double metres) {
    Quantity text = fixed_text(metres, (int)clamp(3 - floor(log10(fmax(metres, 1))), 0, 3), false);
    text_add(&text, " m");
    return text;
}

ProfileSummary profile_summary(const Profile *profile, double position, bool has_room) {
    double length_m = track_length_m(&profile->track);
    double rise_m = profile_height_at(profile, position, profile->count - 1) -
                    profile_height_at(profile, position, 0);
    const char *dot = has_room ? DOT : ", ";
    ProfileSummary summary = {""};
    text_add(&summary, "%s%s%s", distance_text(length_m).text, has_room ? " long" : "", dot);
    if (isnan(rise_m)) {
        text_add(&summary, "an end is in a void");
        return summary;
    }
    text_add(&summary, "rise %s m%s%s%s%%",
             fixed_text(rise_m, readout_decimals(profile->terrain), true).text, dot,
             has_room ? "grade " : "", fixed_text(100 * rise_m / length_m, 1, true).text);
    return summary;
}

typedef struct {
    Canvas *canvas;
    const Profile *profile;
    MapPair pair; // of one map, that map twice
    Rect plot;
    double low_m, high_m;
} Chart;

static Colour colour_of_map(const Chart *chart, int map) {
    static const Colour others[] = {
        {196, 150, 240, 200}, {240, 140, 180, 200}, {170, 190, 120, 200}};
    if (map == chart->pair.after)
        return ACCENT;
    if (map == chart->pair.before)
        return (Colour){110, 214, 200, 255};
    if (chart->profile->terrain->map_count > MOST_IN_KEY)
        return (Colour){190, 198, 208, 110};
    return others[map - (map > chart->pair.before) - (map > chart->pair.after)];
}

// False if there are no heights.
static bool fit_heights(Chart *chart) {
    const Profile *profile = chart->profile;
    chart->low_m = INFINITY;
    chart->high_m = -INFINITY;
    for (size_t i = 0; i < area_of(profile->count, profile->terrain->map_count); i++) {
        chart->low_m = fmin(chart->low_m, profile->heights_m[i]);
        chart->high_m = fmax(chart->high_m, profile->heights_m[i]);
    }
    return chart->low_m <= chart->high_m;
}

// Its y is NaN in a void, and where the height is off the plot.
static Point point_of(const Chart *chart, int station, double height_m) {
    const Profile *profile = chart->profile;
    double across = profile->stations[station].distance_m / track_length_m(&profile->track);
    double span_m = fmax(chart->high_m - chart->low_m, 1e-9);
    double down = 0.5 + 0.92 * ((chart->low_m + chart->high_m) / 2 - height_m) / span_m;
    return (Point){chart->plot.x + chart->plot.width * (float)across,
                   down >= 0 && down <= 1 ? chart->plot.y + chart->plot.height * (float)down : NAN};
}

// A whole position is a map.
static void draw_curve(const Chart *chart, double position, float width, Colour colour) {
    Point last = {0, NAN};
    for (int i = 0; i < chart->profile->count; i++) {
        Point next = point_of(chart, i, profile_height_at(chart->profile, position, i));
        if (!isnan(last.y) && !isnan(next.y))
            canvas_line(chart->canvas, last, next, width, colour);
        last = next;
    }
}

static void tint_change(const Chart *chart) {
    const double *before = profile_heights(chart->profile, chart->pair.before);
    const double *after = profile_heights(chart->profile, chart->pair.after);
    for (int i = 1; i < chart->profile->count; i++) {
        double change_m = after[i - 1] + after[i] - before[i - 1] - before[i];
        if (isnan(change_m))
            continue;
        Colour tint = change_m < 0 ? LOSS_TINT : GAIN_TINT;
        Point first = point_of(chart, i - 1, before[i - 1]), last = point_of(chart, i, after[i]);
        canvas_triangle(chart->canvas, first, point_of(chart, i, before[i]), last, tint);
        canvas_triangle(chart->canvas, first, point_of(chart, i - 1, after[i - 1]), last, tint);
    }
}

static void draw_water(const Chart *chart, double water_m) {
    float y = point_of(chart, 0, water_m).y;
    if (!isnan(y))
        canvas_rect(chart->canvas, (Rect){chart->plot.x, y, chart->plot.width, 1},
                    (Colour){90, 160, 240, 200});
}

// Cuts their room off the left of the plot.
static void draw_height_labels(Chart *chart) {
    Canvas *canvas = chart->canvas;
    int decimals = (int)clamp(ceil(1.3 - log10(fmax(chart->high_m - chart->low_m, 1e-3))), 0, 4);
    Quantity high = fixed_text(chart->high_m, decimals, false);
    Quantity low = fixed_text(chart->low_m, decimals, false);
    text_add(&high, " m");
    text_add(&low, " m");
    float size = panel_text_size(canvas);
    float width = max_float(canvas_text_width(canvas, size, high.text),
                            canvas_text_width(canvas, size, low.text));
    Rect side = rect_cut_left(&chart->plot, size * ceilf(width / size) + 4);
    side.width -= 4;
    widget_text(canvas, rect_cut_top(&side, size), ALIGN_RIGHT, FAINT_INK, high.text);
    widget_text(canvas, rect_cut_bottom(&side, size), ALIGN_RIGHT, FAINT_INK, low.text);
}

static int key_rows(const Terrain *terrain) {
    return terrain->map_count > MOST_IN_KEY ? 2 : terrain->map_count;
}

float profile_chart_key_height(const Canvas *canvas, const Terrain *terrain) {
    return 1.35F * panel_text_size(canvas) * (float)key_rows(terrain) + 4;
}

static void draw_key(const Chart *chart, Rect area, int station) {
    Canvas *canvas = chart->canvas;
    const Terrain *terrain = chart->profile->terrain;
    float size = panel_text_size(canvas), height = area.height / (float)key_rows(terrain);
    for (int map = 0; map < terrain->map_count; map++) {
        bool is_of_pair = map == chart->pair.before || map == chart->pair.after;
        if (terrain->map_count > MOST_IN_KEY && !is_of_pair)
            continue;
        Rect row = rect_cut_top(&area, height);
        Rect sample = rect_cut_left(&row, 18);
        canvas_rect(canvas, (Rect){sample.x, rect_centre(sample).y - 1, 12, 2},
                    colour_of_map(chart, map));
        Rect figure = rect_cut_right(&row, 6 * size);
        TextStyle style = {.size = size, .max_width = row.width};
        widget_text(canvas, row, ALIGN_LEFT, FAINT_INK,
                    map_name_fitted(canvas, terrain, map, style).text);
        if (station < 0)
            continue;
        double height_m = profile_heights(chart->profile, map)[station];
        Quantity text = fixed_text(height_m, readout_decimals(terrain), false);
        text_add(&text, " m");
        widget_text(canvas, figure, ALIGN_RIGHT, INK, isnan(height_m) ? "void" : text.text);
    }
}

// Where the first map's height goes when there is one.
static void draw_key_of_morph(Canvas *canvas, Rect area) {
    float size = panel_text_size(canvas);
    Rect row = rect_cut_top(&area, 1.35F * size);
    Rect label = rect_cut_right(&row, canvas_text_width(canvas, size, "morph"));
    widget_text(canvas, label, ALIGN_LEFT, FAINT_INK, "morph");
    canvas_rect(canvas, (Rect){label.x - 18, rect_centre(label).y - 1.5F, 12, 3}, INK);
}

// Marks the station under the pointer, and returns it; or -1.
static int draw_cursor(const Chart *chart, Point pointer) {
    const Profile *profile = chart->profile;
    Rect plot = chart->plot;
    if (!rect_contains(plot, pointer))
        return -1;
    int station = 0;
    for (int i = 1; i < profile->count; i++)
        if (fabsf(point_of(chart, i, 0).x - pointer.x) <
            fabsf(point_of(chart, station, 0).x - pointer.x))
            station = i;
    float x = point_of(chart, station, 0).x;
    canvas_rect(chart->canvas, (Rect){x, plot.y, 1, plot.height}, FAINT_INK);
    Rect corner = rect_inset(rect_cut_top(&plot, 1.4F * panel_text_size(chart->canvas)), 3, 0);
    Quantity along = distance_text(profile->stations[station].distance_m);
    text_add(&along, " along");
    widget_text(chart->canvas, corner, x < rect_centre(plot).x ? ALIGN_RIGHT : ALIGN_LEFT, INK,
                along.text);
    return station;
}

int profile_chart_draw(Canvas *canvas, Rect area, const Profile *profile, const View *view,
                       Point pointer) {
    const Terrain *terrain = profile->terrain;
    Rect key = rect_cut_bottom(&area, profile_chart_key_height(canvas, terrain));
    rect_cut_top(&key, 4);
    Chart chart = {.canvas = canvas, .profile = profile, .plot = area};
    if (terrain->map_count > 1)
        chart.pair = view_pair(view, terrain->map_count);
    if (!fit_heights(&chart)) {
        widget_text(canvas, area, ALIGN_CENTRE, FAINT_INK, "All of it lies in a void");
        return -1;
    }
    draw_height_labels(&chart);
    canvas_rect(canvas, chart.plot, (Colour){255, 255, 255, 14});
    tint_change(&chart);
    draw_water(&chart, view->water_m);
    draw_curve(&chart, view->position, 3, INK);
    for (int map = 0; map < terrain->map_count; map++)
        draw_curve(&chart, map + 1, 1.3F, colour_of_map(&chart, map));
    int station = draw_cursor(&chart, pointer);
    draw_key(&chart, key, station);
    if (station < 0)
        draw_key_of_morph(canvas, key);
    return station;
}
