#include "ui/figures/map_zones.h"

#include "base/memory.h"
#include "ui/figures/lettering.h"
#include "ui/figures/lines.h"

// Only the largest zones are tried for a name. If the map has no more than that, a name that does
// not fit in its zone may stand beside it.
enum { MOST_NAMES = 48, MOST_CROSSINGS = 256 };

// The outlines grow thinner and then fainter so as to cover no more of the map than this.
static const double MOST_INK = 0.06, LINE_WIDTH = 1, THINNEST = 0.4;

static const double NAME_SIZE = 10, NAME_HEIGHT = 12, LONGEST_NAME = 140;

typedef struct {
    const Outline *outline;
    Area bounds; // of what is on the map
} VisibleZone;

typedef struct {
    Page *page;
    Area area;
    const Grid *grid;
    VisibleZone largest[MOST_NAMES]; // largest first
    int seen; // how many zones are on the map, which may be more than are kept
    Area names[MOST_NAMES];
    int named;
} ZoneMap;

static Xy place_of(const ZoneMap *map, Xy sample) {
    return (Xy){lerp(map->area.left, map->area.right, (sample.x + 0.5) / map->grid->cols),
                lerp(map->area.top, map->area.bottom, (sample.y + 0.5) / map->grid->rows)};
}

// Traces a zone if the width is not 0, and returns the length of it that is on the map.
static double follow(const ZoneMap *map, const Outline *zone, double width) {
    Pen pen = {.page = map->page, .width = width};
    double length = 0;
    for (int k = 0; k < zone->count; k++) {
        const Stroke *stroke = &zone->strokes[k];
        for (int i = 0; i < stroke->count; i++) {
            Xy to = place_of(map, stroke->points[i]);
            if (width > 0)
                pen_move(&pen, to);
            Xy from = place_of(map, stroke->points[max_int(i - 1, 0)]);
            if (segment_clip(&from, &to, map->area))
                length += xy_distance(to, from);
        }
        pen_lift(&pen);
    }
    return length;
}

static void draw_outlines(const ZoneMap *map, const Outlines *zones) {
    double length = 0;
    for (int i = 0; i < zones->count; i++)
        length += follow(map, &zones->items[i], 0);
    if (length == 0)
        return;
    double allowed = fmin(MOST_INK * area_width(map->area) * area_height(map->area) / length, 1);
    double width = fmax(allowed * LINE_WIDTH, THINNEST);
    if (allowed == 1) { // there is room for a pale edge, which shows them on the darkest colours
        for (int i = 0; i < zones->count; i++)
            follow(map, &zones->items[i], 2.4 * LINE_WIDTH);
        page_ink(map->page, (Colour){255, 255, 255, 150});
    }
    for (int i = 0; i < zones->count; i++)
        follow(map, &zones->items[i], width);
    Colour ink = DARK_INK;
    ink.a = (uint8_t)(255 * clamp(allowed * LINE_WIDTH / width, 0.2, 1));
    page_ink(map->page, ink);
}

static double size_of(const VisibleZone *seen) {
    return area_width(seen->bounds) * area_height(seen->bounds);
}

static void see(ZoneMap *map, const Outline *zone) {
    Xy low = place_of(map, zone->low), high = place_of(map, zone->high);
    VisibleZone seen = {.outline = zone,
                        .bounds = {.left = fmax(low.x, map->area.left),
                                   .top = fmax(low.y, map->area.top),
                                   .right = fmin(high.x, map->area.right),
                                   .bottom = fmin(high.y, map->area.bottom)}};
    if (zone->count == 0 || area_width(seen.bounds) <= 0 || area_height(seen.bounds) <= 0)
        return;
    int place = min_int(map->seen++, MOST_NAMES);
    for (; place > 0 && size_of(&map->largest[place - 1]) < size_of(&seen); place--)
        if (place < MOST_NAMES)
            map->largest[place] = map->largest[place - 1];
    if (place < MOST_NAMES)
        map->largest[place] = seen;
}

// Where a zone's rings cross a level line, from the left. None if they are too many to sort.
static int find_crossings(const ZoneMap *map, const Outline *zone, double y, double *crossings) {
    int count = 0;
    for (int k = 0; k < zone->count; k++) {
        const Stroke *stroke = &zone->strokes[k];
        for (int i = 1; i < stroke->count; i++) {
            Xy from = place_of(map, stroke->points[i - 1]), to = place_of(map, stroke->points[i]);
            if ((from.y <= y) == (to.y <= y))
                continue;
            if (count == MOST_CROSSINGS)
                return 0;
            double x = lerp(from.x, to.x, (y - from.y) / (to.y - from.y));
            crossings[count++] = clamp(x, map->area.left, map->area.right);
        }
    }
    qsort(crossings, (size_t)count, sizeof *crossings, compare_doubles);
    return count;
}

// The widest stretch of a level line that is in a zone, as an area with no height.
static Area widest_stretch(const ZoneMap *map, const Outline *zone, double y) {
    double crossings[MOST_CROSSINGS];
    int count = find_crossings(map, zone, y, crossings);
    Area widest = {.top = y, .bottom = y};
    for (int i = 0; i + 1 < count; i += 2) {
        if (crossings[i + 1] - crossings[i] > area_width(widest)) {
            widest.left = crossings[i];
            widest.right = crossings[i + 1];
        }
    }
    return widest;
}

static bool is_free(const ZoneMap *map, Area name) {
    if (name.left < map->area.left || name.right > map->area.right)
        return false;
    if (name.top < map->area.top || name.bottom > map->area.bottom)
        return false;
    for (int i = 0; i < map->named; i++)
        if (areas_meet(name, map->names[i]))
            return false;
    return true;
}

// Whether a name there could be taken for another zone's. A zone all round this one is no rival.
static bool is_by_another(const ZoneMap *map, const VisibleZone *seen, Area name) {
    const double clearance = 3;
    name = area_around(area_centre(name), area_width(name), area_height(name) + 2 * clearance);
    for (int i = 0; i < min_int(map->seen, MOST_NAMES); i++) {
        Area other = map->largest[i].bounds;
        bool surrounds = other.left <= seen->bounds.left && other.right >= seen->bounds.right &&
                         other.top <= seen->bounds.top && other.bottom >= seen->bounds.bottom;
        if (!surrounds && areas_meet(name, other))
            return true;
    }
    return false;
}

// The levels to try, as shares of the way down a zone.
static const double LEVELS[] = {0.5, 0.4, 0.6, 0.3, 0.7, 0.15, 0.85};

// Across the height of a name: what is in a zone throughout, and what is anywhere.
typedef struct {
    Area inner, outer;
} Swath;

static Swath swath_at(const ZoneMap *map, const VisibleZone *seen, int level) {
    double y = lerp(seen->bounds.top, seen->bounds.bottom, LEVELS[level]);
    Swath swath = {.inner = widest_stretch(map, seen->outline, y)};
    swath.outer = swath.inner;
    for (int side = -1; side <= 1 && area_width(swath.outer) > 0; side += 2) {
        Area edge = widest_stretch(map, seen->outline, y + side * NAME_HEIGHT / 2);
        swath.inner.left = fmax(swath.inner.left, edge.left);
        swath.inner.right = fmin(swath.inner.right, edge.right);
        if (area_width(edge) > 0) {
            swath.outer.left = fmin(swath.outer.left, edge.left);
            swath.outer.right = fmax(swath.outer.right, edge.right);
        }
    }
    return swath;
}

static bool place_within(const ZoneMap *map, const VisibleZone *seen, double width, Area *name) {
    for (int level = 0; level < COUNT_OF(LEVELS); level++) {
        Area inner = swath_at(map, seen, level).inner;
        *name = area_around(area_centre(inner), width, NAME_HEIGHT);
        if (area_width(inner) >= width && is_free(map, *name))
            return true;
    }
    return false;
}

static bool place_beside(const ZoneMap *map, const VisibleZone *seen, double width, Area *name) {
    for (int level = 0; level < COUNT_OF(LEVELS); level++) {
        Area outer = swath_at(map, seen, level).outer;
        if (area_width(outer) <= 0)
            continue;
        const double middles[] = {outer.right + width / 2 + 1, outer.left - width / 2 - 1};
        for (int side = 0; side < COUNT_OF(middles); side++) {
            *name = area_around((Xy){middles[side], outer.top}, width, NAME_HEIGHT);
            if (is_free(map, *name) && !is_by_another(map, seen, *name))
                return true;
        }
    }
    return false;
}

static void name_zone(ZoneMap *map, const VisibleZone *seen) {
    Lettering style = {
        .size = NAME_SIZE, .align = ALIGN_CENTRE, .max_width = LONGEST_NAME, .has_halo = true};
    double width = letter_width(map->page, style, seen->outline->name) + 4;
    Area name;
    bool is_placed = place_within(map, seen, width, &name);
    if (!is_placed && map->seen <= MOST_NAMES)
        is_placed = place_beside(map, seen, width, &name);
    if (!is_placed)
        return;
    letter(map->page, area_centre(name), style, seen->outline->name);
    map->names[map->named++] = name;
}

void map_draw_zones(Page *page, Area area, const Grid *grid, const Outlines *zones) {
    ZoneMap map = {.page = page, .area = area, .grid = grid};
    page_clip(page, area);
    draw_outlines(&map, zones);
    for (int i = 0; i < zones->count; i++)
        see(&map, &zones->items[i]);
    for (int i = 0; i < min_int(map.seen, MOST_NAMES); i++)
        name_zone(&map, &map.largest[i]);
    page_unclip(page);
}
