#include "scene/zone_marks.h"

#include "base/memory.h"

// The rows on which a name may stand, as shares of the way down a zone.
static const double name_rows[NAME_PLACES] = {0.5, 0.35, 0.65, 0.2, 0.8};

// The columns at which a zone's rings cross a row.
typedef struct {
    double *cols;
    size_t count, capacity;
} Crossings;

static bool find_crossings(const Outline *zone, double row, Crossings *crossings, Error *error) {
    crossings->count = 0;
    for (const Stroke *ring = zone->strokes; ring < zone->strokes + zone->count; ring++)
        for (int i = 1; i < ring->count; i++) {
            Xy from = ring->points[i - 1], to = ring->points[i];
            if ((from.y > row) == (to.y > row))
                continue;
            if (!reserve(&crossings->cols, &crossings->capacity, crossings->count + 1,
                         sizeof(double), error))
                return false;
            crossings->cols[crossings->count++] =
                lerp(from.x, to.x, (row - from.y) / (to.y - from.y));
        }
    if (crossings->count > 0)
        qsort(crossings->cols, crossings->count, sizeof(double), compare_doubles);
    return true;
}

// Of the widest stretch that is inside the zone and on the grid; NaN if there is none.
static double widest_middle(const Crossings *crossings, const Grid *grid) {
    double middle = NAN, widest = 0;
    for (size_t i = 0; i + 1 < crossings->count; i += 2) {
        double west = fmax(crossings->cols[i], 0);
        double east = fmin(crossings->cols[i + 1], grid->cols - 1);
        if (east - west <= widest)
            continue;
        widest = east - west;
        middle = (west + east) / 2;
    }
    return middle;
}

// In the middle of some of its legs, or for one leg at some shares of the way along it.
static void place_along(ZoneName *name, const Stroke *line) {
    for (int i = 0; i < NAME_PLACES; i++) {
        double along = name_rows[i] * (line->count - 1);
        const Xy *from = &line->points[(int)along], *to = from + 1;
        double share = line->count == 2 ? along : 0.5;
        name->places[name->place_count++] =
            (Xy){lerp(from->x, to->x, share), lerp(from->y, to->y, share)};
    }
}

static bool place_name(ZoneName *name, const Outline *zone, const Grid *grid, Crossings *crossings,
                       Error *error) {
    if (zone->is_line) {
        place_along(name, &zone->strokes[0]);
        name->span_m = hypot((zone->high.x - zone->low.x) * grid->cell_x,
                             (zone->high.y - zone->low.y) * grid->cell_z);
        return true;
    }
    Xy low = {fmax(zone->low.x, 0), fmax(zone->low.y, 0)};
    Xy high = {fmin(zone->high.x, grid->cols - 1), fmin(zone->high.y, grid->rows - 1)};
    if (low.x >= high.x || low.y >= high.y)
        return true;
    name->span_m = hypot((high.x - low.x) * grid->cell_x, (high.y - low.y) * grid->cell_z);
    for (int i = 0; i < NAME_PLACES; i++) {
        double row = lerp(low.y, high.y, name_rows[i]);
        if (!find_crossings(zone, row, crossings, error))
            return false;
        double col = widest_middle(crossings, grid);
        if (!isnan(col))
            name->places[name->place_count++] = (Xy){col, row};
    }
    return true;
}

static int compare_names(const void *a, const void *b) {
    const ZoneName *first = a, *second = b;
    int order = compare_doubles(&second->span_m, &first->span_m);
    return order != 0 ? order : first->zone - second->zone;
}

static bool place_names(ZoneMarks *marks, const Outlines *zones, const Grid *grid,
                        Crossings *crossings, Error *error) {
    for (int zone = 0; zone < zones->count; zone++) {
        ZoneName name = {.text = zones->items[zone].name, .zone = zone};
        if (!place_name(&name, &zones->items[zone], grid, crossings, error))
            return false;
        if (name.place_count > 0 && *name.text)
            marks->names[marks->name_count++] = name;
    }
    qsort(marks->names, (size_t)marks->name_count, sizeof *marks->names, compare_names);
    return true;
}

bool zone_marks_build(ZoneMarks *marks, const Outlines *zones, const Grid *grid, Error *error) {
    *marks = (ZoneMarks){0};
    if (zones->count == 0)
        return true;
    if (!strip_tree_build(&marks->borders, zones, error))
        return false;
    marks->names = allocate((size_t)zones->count, sizeof *marks->names, error);
    if (!marks->names)
        return false;
    Crossings crossings = {0};
    bool ok = place_names(marks, zones, grid, &crossings, error);
    free(crossings.cols);
    return ok;
}

void zone_marks_free(ZoneMarks *marks) {
    strip_tree_free(&marks->borders);
    free(marks->names);
    *marks = (ZoneMarks){0};
}
