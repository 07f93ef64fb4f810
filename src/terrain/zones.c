// Scan conversion by winding numbers. Each edge adds its winding to the first sample east of where
// it crosses a row, and a running sum along the row then counts the polygons round each sample.
// Holes count against them, so the parts of a multipolygon may overlap.
#include "terrain/zones.h"

#include "base/memory.h"
#include "terrain/coordinates.h"
#include "terrain/extent.h"
#include "terrain/regions.h"

// In samples. A point this near to a row or column is on it, whatever a reprojection did to its
// last digits.
static const double ON_THE_LINE = 1e-6;

// Loading

static double snapped(double at) {
    return fabs(at - round(at)) < ON_THE_LINE ? round(at) : at;
}

// Whether it is a map of less than half the globe, at or near the 180th meridian.
static bool lies_at_the_seam(const Terrain *terrain) {
    const Georef *georef = &terrain->georef;
    double period = georef->crs.period, width = georef->to_map.per_col.x * terrain->grid.cols;
    if (!georef->is_placed || !(width < period / 2))
        return false;
    double middle = georef_centre(georef, terrain->grid.cols, terrain->grid.rows).x;
    return fabs(remainder(middle - period / 2, period)) < width / 2 + period / 36;
}

// An edge runs as its longitudes say, as in a GIS. But at the seam, one from 179 to -179 degrees
// goes the short way.
static void move_to_grid(Stroke *stroke, const Terrain *terrain, const Affine *to_coordinates) {
    double period = terrain->georef.is_placed ? lattice_period(&terrain->georef) : 0;
    double longest = lies_at_the_seam(terrain) ? period / 2 : INFINITY;
    double last_x = 0;
    for (int i = 0; i < stroke->count; i++) {
        Xy at = coordinates_to_grid(terrain, to_coordinates, stroke->points[i]);
        if (i > 0 && period > 0) {
            double step = (stroke->points[i].x - last_x) / to_coordinates->per_col.x;
            bool crosses_seam = fabs(step) > longest && fabs(step) < period - ON_THE_LINE;
            double expected = stroke->points[i - 1].x + (crosses_seam ? 0 : step);
            at.x += turns_toward(at.x, expected, period);
        }
        last_x = stroke->points[i].x;
        stroke->points[i] = (Xy){snapped(at.x), snapped(at.y)};
    }
}

// A ring that runs off one side of a world map comes back on the other.
static bool repeat_round_globe(Outline *zone, const Terrain *terrain, Error *error) {
    double period = terrain->georef.is_placed ? lattice_period(&terrain->georef) : 0;
    int rings = zone->count;
    for (int i = 0; period > 0 && i < 2 * rings; i++) {
        Stroke ring = zone->strokes[i % rings];
        double turn = i < rings ? -period : period;
        if (ring.high.x + turn < 0 || ring.low.x + turn > terrain->grid.cols - 1)
            continue;
        Stroke *copy = outline_add_stroke(zone, ring.count, error);
        if (!copy)
            return false;
        copy->is_hole = ring.is_hole;
        for (int k = 0; k < ring.count; k++)
            copy->points[k] = (Xy){ring.points[k].x + turn, ring.points[k].y};
    }
    double area = zone->area;
    outline_settle(zone);
    zone->area = area;
    return true;
}

static void notice_off_the_map(const Outlines *zones, const Terrain *terrain, const char *path,
                               Notices *notices) {
    const Grid *grid = &terrain->grid;
    for (int i = 0; i < zones->count; i++)
        if (zone_reach(&zones->items[i], grid_region(grid)).cols > 0)
            return;
    Affine to_map = coordinates_of_map(terrain);
    Xy south_east = affine_apply(&to_map, (Xy){grid->cols - 1, grid->rows - 1});
    bool has_crs = terrain->georef.crs.kind != CRS_NONE;
    notices_add(notices,
                "%s: none of its polygons lies on the map, which spans %.10g,%.10g,%.10g,%.10g%s",
                path, to_map.origin.x, south_east.y, south_east.x, to_map.origin.y,
                has_crs ? "; check the CRS of both" : " and has no CRS to bring them into");
}

bool zone_place(Outline *zone, const Terrain *terrain, const Affine *to_coordinates, Error *error) {
    for (int i = 0; i < zone->count; i++)
        move_to_grid(&zone->strokes[i], terrain, to_coordinates);
    outline_settle(zone);
    return repeat_round_globe(zone, terrain, error);
}

bool zones_load(Outlines *zones, const Terrain *terrain, const char *path, const char *name_field,
                Notices *notices, Error *error) {
    OutlineOptions options = {
        .kind = OUTLINE_POLYGONS, .name_field = name_field, .crs = &terrain->georef.crs};
    if (!outlines_read(zones, path, &options, notices, error))
        return false;
    Affine to_coordinates = coordinates_of_outlines(terrain, zones, path, notices);
    for (int i = 0; i < zones->count; i++)
        if (!zone_place(&zones->items[i], terrain, &to_coordinates, error))
            return false;
    notice_off_the_map(zones, terrain, path, notices);
    return true;
}

// Scanning

// The first sample at or after a place, kept within so many from `first`, or just past them.
static int sample_from(double at, int first, int count) {
    return (int)clamp(ceil(at), first, (double)first + count);
}

static Region reach_of(Xy low, Xy high, Region region) {
    Region reach = {.col = sample_from(low.x, region.col, region.cols),
                    .row = sample_from(low.y, region.row, region.rows)};
    reach.cols = sample_from(high.x, region.col, region.cols) - reach.col;
    reach.rows = sample_from(high.y, region.row, region.rows) - reach.row;
    return reach.cols > 0 && reach.rows > 0 ? reach : (Region){0};
}

Region zone_reach(const Outline *zone, Region region) {
    return reach_of(zone->low, zone->high, region);
}

// It is taken from the north either way, so that two zones that share it cross it at one place.
static void add_edge(Xy from, Xy to, int winding, Region region, int *steps) {
    Xy north = from.y < to.y ? from : to;
    Xy south = from.y < to.y ? to : from;
    if (south.y <= region.row || north.y > region.row + region.rows - 1)
        return;
    int end = sample_from(south.y, region.row, region.rows);
    for (int row = sample_from(north.y, region.row, region.rows); row < end; row++) {
        double x = north.x + (south.x - north.x) * (row - north.y) / (south.y - north.y);
        int col = sample_from(x, region.col, region.cols);
        if (col < region.col + region.cols)
            steps[region_index(region, col, row)] += from.y < to.y ? winding : -winding;
    }
}

void zone_mask(const Outline *zone, Region region, int *inside) {
    memset(inside, 0, region_samples(region) * sizeof *inside);
    for (const Stroke *ring = zone->strokes; ring < zone->strokes + zone->count; ring++) {
        if (reach_of(ring->low, ring->high, region).cols == 0)
            continue;
        for (int i = 1; i < ring->count; i++)
            add_edge(ring->points[i - 1], ring->points[i], ring->winding, region, inside);
    }
    for (int row = 0; row < region.rows; row++) {
        int *line = inside + index_of(0, row, region.cols);
        for (int col = 1; col < region.cols; col++)
            line[col] += line[col - 1];
    }
}

void zones_mark(const Outlines *zones, Region region, uint8_t mark, uint8_t *marks, int *scratch) {
    for (int i = 0; i < zones->count; i++) {
        Region reach = zone_reach(&zones->items[i], region);
        if (reach.cols == 0)
            continue;
        zone_mask(&zones->items[i], reach, scratch);
        for (int row = 0; row < reach.rows; row++) {
            const int *inside = scratch + index_of(0, row, reach.cols);
            uint8_t *line = marks + region_index(region, reach.col, reach.row + row);
            for (int col = 0; col < reach.cols; col++)
                line[col] = inside[col] ? mark : line[col];
        }
    }
}

int zones_find(const Outlines *zones, Xy point) {
    int found = -1;
    for (int i = 0; i < zones->count; i++)
        if (outline_holds(&zones->items[i], point) &&
            (found < 0 || zones->items[i].area < zones->items[found].area))
            found = i;
    return found;
}
