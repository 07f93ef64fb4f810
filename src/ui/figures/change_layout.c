#include "ui/figures/change_layout.h"

#include "ui/figures/change_legend.h"

// In points.
static const double GAP = 14, SIDE_WIDTH = 250, STRIP_HEIGHT = 140, KEY_WIDTH = 150;
static const double LEAST_CHART_HEIGHT = 120, CHART_HEIGHT = 180, CHART_WIDTH = 380;
static const double LEAST_INSET = 60, INSET_HEIGHT = 190, LEAST_MAP = 170;

typedef struct {
    Page *page;
    Area body;
    const Terrain *terrain;
    double key_height;
    bool has_inset;
} Needs;

static Area moved(Area area, double right, double down) {
    return (Area){area.left + right, area.top + down, area.right + right, area.bottom + down};
}

static Area take_top(Area *area, double height) {
    Area taken = *area;
    taken.bottom = taken.top + height;
    area->top += height + GAP;
    return taken;
}

// The histogram, the inset, the key and the bearings, from the top of a column.
static void fill_column(const Needs *needs, Area side, ChangeLayout *layout) {
    double room = area_height(side) - BEARINGS_HEIGHT - needs->key_height - 2 * GAP;
    bool has_inset = needs->has_inset && room >= LEAST_CHART_HEIGHT + GAP + LEAST_INSET;
    double legend_height = has_inset ? fmax(room / 2, LEAST_CHART_HEIGHT) : room;
    layout->legend = take_top(&side, fmin(legend_height, CHART_HEIGHT));
    side.left += 2 * GAP + 6; // under the histogram's frame, roughly
    if (has_inset) {
        Area most = side;
        most.right -= GAP;
        most.bottom = side.top + fmin(room - area_height(layout->legend) - GAP, INSET_HEIGHT);
        Area inset = map_area_within(needs->terrain, most);
        layout->inset = moved(inset, side.left - inset.left, side.top - inset.top);
        take_top(&side, area_height(inset) - GAP / 2);
    }
    layout->key = take_top(&side, needs->key_height);
    layout->bearings = take_top(&side, BEARINGS_HEIGHT);
}

// The same from left to right, in a strip.
static void fill_strip(const Needs *needs, Area strip, ChangeLayout *layout) {
    double rest = area_width(strip) - KEY_WIDTH - GAP;
    bool has_inset = needs->has_inset && rest >= SIDE_WIDTH + GAP + LEAST_INSET;
    Area inset = {0};
    if (has_inset) {
        Area most = {.right = clamp(0.4 * rest, LEAST_INSET, rest - GAP - SIDE_WIDTH),
                     .bottom = area_height(strip) - 12};
        inset = map_area_within(needs->terrain, most);
        rest -= area_width(inset) + GAP;
    }
    double legend_width = fmin(rest, CHART_WIDTH);
    strip.left += (rest - legend_width) / 2;
    layout->legend = strip;
    layout->legend.right = strip.left + legend_width;
    strip.left += legend_width + GAP;
    strip.top += 6;
    if (has_inset) {
        layout->inset = moved(inset, strip.left - inset.left, strip.top - inset.top);
        strip.left += area_width(inset) + GAP;
    }
    strip.right = strip.left + KEY_WIDTH;
    layout->key = take_top(&strip, needs->key_height);
    layout->bearings = take_top(&strip, BEARINGS_HEIGHT);
}

// Puts the map at the top of the body, and returns a column so wide to its right.
static Area fit_beside(const Needs *needs, double width, ChangeLayout *layout) {
    Area body = needs->body, room = body;
    room.right -= width + GAP;
    Area used = map_frame_fit(needs->page, &layout->frame, needs->terrain, room);
    layout->spare =
        (Xy){area_width(room) - area_width(used), area_height(room) - area_height(used)};
    double shift = body.left + layout->spare.x / 2 - used.left;
    layout->frame.area = moved(layout->frame.area, shift, body.top - used.top);
    body.left = used.right + shift + GAP;
    body.right = body.left + width;
    return body;
}

// Puts the map in the middle of the body, and returns a strip so high under it.
static Area fit_over(const Needs *needs, double height, ChangeLayout *layout) {
    Area body = needs->body, room = body;
    room.bottom -= height + GAP / 2;
    Area used = map_frame_fit(needs->page, &layout->frame, needs->terrain, room);
    layout->spare =
        (Xy){area_width(room) - area_width(used), area_height(room) - area_height(used)};
    layout->frame.area = moved(layout->frame.area, 0, body.top + layout->spare.y / 2 - used.top);
    body.bottom -= layout->spare.y / 2;
    body.top = body.bottom - height;
    return body;
}

static double least_column_height(const Needs *needs) {
    return LEAST_CHART_HEIGHT + needs->key_height + BEARINGS_HEIGHT + 2 * GAP;
}

// Each of these four is false if the body has no room for it.
static bool put_column_beside(const Needs *needs, ChangeLayout *layout) {
    if (area_width(needs->body) < LEAST_MAP + GAP + SIDE_WIDTH)
        return false;
    if (area_height(needs->body) < least_column_height(needs))
        return false;
    fill_column(needs, fit_beside(needs, SIDE_WIDTH, layout), layout);
    layout->spare.y = fmin(layout->spare.y, needs->body.bottom - layout->bearings.bottom);
    return true;
}

static bool put_strip_under(const Needs *needs, ChangeLayout *layout) {
    if (area_width(needs->body) < SIDE_WIDTH + GAP + KEY_WIDTH)
        return false;
    if (area_height(needs->body) < STRIP_HEIGHT + LEAST_MAP * 0.7)
        return false;
    fill_strip(needs, fit_over(needs, STRIP_HEIGHT, layout), layout);
    return true;
}

static bool put_strip_beside(const Needs *needs, ChangeLayout *layout) {
    double least_width = SIDE_WIDTH + GAP + KEY_WIDTH;
    if (area_width(needs->body) < LEAST_MAP + GAP + least_width)
        return false;
    if (area_height(needs->body) < needs->key_height + BEARINGS_HEIGHT + 2 * GAP)
        return false;
    double width = clamp(0.6 * area_width(needs->body), least_width, 2 * least_width);
    fill_strip(needs, fit_beside(needs, width, layout), layout);
    return true;
}

static bool put_column_under(const Needs *needs, ChangeLayout *layout) {
    double height = area_height(needs->body) - fmin(area_width(needs->body), 2 * LEAST_MAP);
    if (height < least_column_height(needs))
        return false;
    height = fmin(height, least_column_height(needs) + INSET_HEIGHT);
    fill_column(needs, fit_over(needs, height, layout), layout);
    return true;
}

static void put_bar_under(const Needs *needs, ChangeLayout *layout) {
    const double bearings_width = 66, widest = 340;
    Area foot = fit_over(needs, change_bar_height(needs->page), layout);
    foot = area_around(area_centre(foot), fmin(area_width(foot), widest), area_height(foot));
    layout->legend = layout->bearings = foot;
    layout->bearings.left = foot.right - bearings_width;
    layout->legend.right = layout->bearings.left - 6;
}

// By both sides, since a thin map is drawn thicker than it is.
static double map_size(const ChangeLayout *layout) {
    return area_width(layout->frame.area) + area_height(layout->frame.area);
}

void change_lay_out(Page *page, Area body, const Terrain *terrain, int key_rows, bool has_inset,
                    ChangeLayout *layout) {
    Needs needs = {.page = page,
                   .body = body,
                   .terrain = terrain,
                   .key_height = key_rows * LINE_HEIGHT,
                   .has_inset = has_inset};
    *layout = (ChangeLayout){0};
    ChangeLayout under = {0};
    bool fits_beside = put_column_beside(&needs, layout);
    if (put_strip_under(&needs, &under) && map_size(&under) > map_size(layout)) {
        *layout = under;
        return;
    }
    if (fits_beside || put_strip_beside(&needs, layout) || put_column_under(&needs, layout))
        return;
    put_bar_under(&needs, layout);
}
