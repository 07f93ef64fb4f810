#include "ui/figures/map_frame.h"

#include "base/units.h"
#include "formats/names.h"
#include "terrain/coordinates.h"
#include "ui/figures/lines.h"

// In points. However thin a map is, it is drawn so thick, and has room for the titles of its axes.
static const double THINNEST = 2, TITLE_ROOM = 84;

// What a label at the end of an axis may overhang.
static const double OVERHANG = 6;

// Of the ground that the grid's cells cover: its width over its height.
static double map_aspect(const Terrain *terrain) {
    const Grid *grid = &terrain->grid;
    return grid->cols * grid->cell_x / (grid->rows * grid->cell_z);
}

Area map_area_within(const Terrain *terrain, Area room) {
    double aspect = map_aspect(terrain);
    double width = fmin(area_width(room), area_height(room) * aspect);
    return area_around(area_centre(room), fmax(width, THINNEST), fmax(width / aspect, THINNEST));
}

// Its size is in the coordinates' own units.
static Unit unit_of_coordinates(const Terrain *terrain) {
    const Crs *crs = &terrain->georef.crs;
    bool is_placed = terrain->georef.is_placed;
    if (is_placed && crs->kind == CRS_GEOGRAPHIC)
        return (Unit){.size = radians(1) / crs->unit, .name = "°"};
    double unit_m = is_placed && crs->kind == CRS_PROJECTED ? crs->unit : 1;
    if (fabs(unit_m - FOOT_M) < 1e-9)
        return (Unit){.size = 1, .name = "ft"};
    if (fabs(unit_m - US_FOOT_M) < 1e-9)
        return (Unit){.size = 1, .name = "US ft"};
    if (unit_m != 1 && unit_m != 1000)
        return (Unit){.size = 1, .name = "map units"};
    Affine to_coordinates = coordinates_of_map(terrain);
    double span = fmax(to_coordinates.per_col.x * terrain->grid.cols,
                       -to_coordinates.per_row.y * terrain->grid.rows);
    if (span * unit_m >= 5000)
        return (Unit){.size = 1000 / unit_m, .name = "km"};
    return (Unit){.size = 1 / unit_m, .name = "m"};
}

static void set_axes(Plot *frame, const Terrain *terrain) {
    const Grid *grid = &terrain->grid;
    Affine to_coordinates = coordinates_of_map(terrain);
    Xy north_west = affine_apply(&to_coordinates, (Xy){-0.5, -0.5});
    Xy south_east = affine_apply(&to_coordinates, (Xy){grid->cols - 0.5, grid->rows - 0.5});
    Unit unit = unit_of_coordinates(terrain);
    frame->x = (PlotAxis){.low = north_west.x / unit.size, .high = south_east.x / unit.size};
    frame->y = (PlotAxis){.low = south_east.y / unit.size, .high = north_west.y / unit.size};
    const char *x_name = "East", *y_name = "North";
    if (terrain->georef.is_placed) {
        bool is_degrees = terrain->georef.crs.kind == CRS_GEOGRAPHIC;
        x_name = is_degrees ? "Longitude" : "Easting";
        y_name = is_degrees ? "Latitude" : "Northing";
    }
    frame->x.title = label_of("%s (%s)", x_name, unit.name);
    frame->y.title = label_of("%s (%s)", y_name, unit.name);
}

Area map_frame_fit(Page *page, Plot *frame, const Terrain *terrain, Area room) {
    *frame = (Plot){0};
    set_axes(frame, terrain);
    double below = plot_room_below(page, frame);
    Area inner = {.left = room.left,
                  .top = room.top + OVERHANG,
                  .right = room.right - OVERHANG,
                  .bottom = room.bottom - below};
    // The labels take room from the map, whose size then decides the labels.
    for (int round = 0; round < 3; round++) {
        frame->area = map_area_within(terrain, inner);
        axis_tick_upward(&frame->y, area_height(frame->area));
        frame->room_left = fmax(frame->room_left, plot_room_left(page, frame));
        inner.left = room.left + frame->room_left;
    }
    frame->area = map_area_within(terrain, inner);
    axis_tick_across(page, &frame->x, area_width(frame->area));
    frame->least_title_room = fmin(TITLE_ROOM, area_height(inner) + 2 * OVERHANG);
    Area titled = area_around(area_centre(inner), fmin(TITLE_ROOM, area_width(inner)),
                              fmin(TITLE_ROOM, area_height(inner)));
    return (Area){.left = fmin(frame->area.left - frame->room_left, titled.left),
                  .top = fmin(frame->area.top, titled.top) - OVERHANG,
                  .right = fmax(frame->area.right, titled.right) + OVERHANG,
                  .bottom = fmax(frame->area.bottom + below, titled.bottom)};
}

// It is the grid's north.
static void draw_north_arrow(Page *page, double x, double top) {
    Xy tip = {x, top + 13}, notch = {x, top + 26};
    Xy west = {x - 5.5, top + 30}, east = {x + 5.5, top + 30};
    trace_convex(page, (Xy[]){tip, notch, west}, 3);
    trace_segment(page, tip, east, 0.8);
    trace_segment(page, east, notch, 0.8);
    trace_segment(page, notch, west, 0.8);
    trace_segment(page, west, tip, 0.8);
    page_ink(page, DARK_INK);
    letter(page, (Xy){x, top + 6}, (Lettering){.align = ALIGN_CENTRE}, "N");
}

void map_draw_bearings(Page *page, const Plot *frame, const Terrain *terrain, Area area) {
    const double arrow_room = 22, longest = 130;
    const Grid *grid = &terrain->grid;
    // By the longer side, since the other may have been thickened.
    double metres_per_point = map_aspect(terrain) >= 1
                                  ? grid->cols * grid->cell_x / area_width(frame->area)
                                  : grid->rows * grid->cell_z / area_height(frame->area);
    double room = fmin(area_width(area) - arrow_room, longest);
    double length_m = round_step_below(room * metres_per_point);
    char text[32];
    if (length_m < 1000)
        snprintf(text, sizeof text, "%g m", length_m);
    else
        snprintf(text, sizeof text, "%g km", length_m / 1000);
    double length = length_m / metres_per_point;
    double width = fmax(length, letter_width(page, (Lettering){0}, text));
    Area bar = area_around((Xy){area.left + width / 2 + 1, area.top + 25}, length, 4);
    Area half = bar;
    half.right = area_centre(bar).x;
    page_fill(page, half, DARK_INK);
    page_frame(page, bar, DARK_INK);
    letter(page, (Xy){half.right, area.top + 13}, (Lettering){.align = ALIGN_CENTRE}, text);
    draw_north_arrow(page, fmin(area.left + width + 28, area.right - 6), area.top);
}
