#include "ui/readout.h"

#include <stdio.h>

#include "base/text.h"
#include "measure/difference.h"

enum { MOST_MAPS_LISTED = 6, NAME_LETTERS = 24 };

// Enough decimals to tell apart a hundredth of `size`.
static int decimals_for(double size) {
    return (int)clamp(ceil(2 - log10(size)), 0, 7);
}

static void add_position(Table *table, const Terrain *terrain, Vec3 at) {
    if (!terrain->georef.is_placed) {
        int decimals = decimals_for(10 * terrain->grid.cell_x);
        table_add(table, "X, Z", "%.*f, %.*f m", decimals, at.x, decimals, at.z);
        return;
    }
    Xy place = terrain_coordinates(terrain, at.x, at.z);
    int decimals = decimals_for(10 * affine_steps(&terrain->georef.to_map).x);
    bool is_in_degrees = terrain->georef.crs.kind == CRS_GEOGRAPHIC;
    table_add(table, is_in_degrees ? "Longitude, latitude" : "East, north", "%.*f, %.*f", decimals,
              place.x, decimals, place.y);
}

// Its height is NaN in a hole.
static Ground ground_at(const Terrain *terrain, double position, Vec3 at) {
    Surface surface = surface_at(terrain, position, 1);
    Ground ground = {.height_m = NAN};
    surface_ground(&surface, at.x, at.z, &ground);
    return ground;
}

// A map that has a hole there has no figure.
static void add_metres(Table *table, const char *label, double metres, int decimals,
                       bool is_signed) {
    if (isnan(metres))
        table_add(table, label, "void");
    else
        table_add(table, label, is_signed ? "%+.*f m" : "%.*f m", decimals, metres);
}

static void shorten_name(const char *name, char label[CELL_SIZE]) {
    const char *end = name;
    for (int letters = 0; *end && letters < NAME_LETTERS; letters++)
        text_next_character(&end);
    snprintf(label, CELL_SIZE, "%.*s%s", (int)(end - name), name, *end ? "…" : "");
}

// Of a long series, only the maps around the pair are listed, and the first if it is compared.
static void add_heights(Table *table, const Terrain *terrain, const View *view, Vec3 at) {
    int pair = view_pair(view, terrain->map_count);
    int decimals = decimals_for(fmax(terrain_relief_m(terrain), 1e-3) / 100);
    int listed = min_int(terrain->map_count, MOST_MAPS_LISTED);
    int first = clamp_int(pair - 2, 0, terrain->map_count - listed);
    for (int row = 0; row < listed; row++) {
        int map = row == 0 ? since_map(view->since, first) : first + row;
        char label[CELL_SIZE];
        shorten_name(terrain->facts[map].name, label);
        add_metres(table, label, ground_at(terrain, map + 1, at).height_m, decimals, false);
    }
    if (terrain->map_count < 2)
        return;
    Pair compared = {.terrain = terrain, .before = since_map(view->since, pair), .after = pair + 1};
    add_metres(table, compared.before == pair ? "Change" : "Change since the first",
               difference_at(&compared, at.x, at.z), decimals, true);
}

Table readout_at(const Scenery *scenery, const View *view, Point pixel) {
    const Terrain *terrain = scenery->terrain;
    Table table = {0};
    if (terrain->is_preview)
        return table;
    Surface surface = view_surface(view, terrain);
    Vec3 origin, direction, hit;
    camera_ray(&view->camera, view->size, pixel.x, pixel.y, &origin, &direction);
    if (!scenery_pick(scenery, &surface, origin, direction, &hit))
        return table;
    add_position(&table, terrain, hit);
    add_heights(&table, terrain, view, hit);
    Slope slope = ground_at(terrain, view->position, hit).slope;
    table_add(&table, "Slope", "%.1f°", degrees(atan(hypot(slope.x, slope.z))));
    return table;
}
