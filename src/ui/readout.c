#include "ui/readout.h"

#include "base/units.h"
#include "measure/difference.h"
#include "ui/map_names.h"

enum { MOST_MAPS_LISTED = 6 };

// Enough decimals to tell apart a hundredth of `size`.
static int decimals_for(double size) {
    return (int)clamp(ceil(2 - log10(size)), 0, 7);
}

int readout_decimals(const Terrain *terrain) {
    return decimals_for(fmax(terrain_relief_m(terrain), 1e-3) / 100);
}

static void add_position(Table *table, const Terrain *terrain, Vec3 at) {
    if (!terrain->georef.is_placed) {
        int decimals = decimals_for(10 * terrain->grid.cell_x);
        table_add(table, "X, Z", "%s, %s m", fixed_text(at.x, decimals, false).text,
                  fixed_text(at.z, decimals, false).text);
        return;
    }
    Xy place = terrain_coordinates(terrain, at.x, at.z);
    int decimals = decimals_for(10 * affine_steps(&terrain->georef.to_map).x);
    bool is_in_degrees = terrain->georef.crs.kind == CRS_GEOGRAPHIC;
    table_add(table, is_in_degrees ? "Longitude, latitude" : "East, north", "%s, %s",
              fixed_text(place.x, decimals, false).text, fixed_text(place.y, decimals, false).text);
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
        table_add(table, label, "%s m", fixed_text(metres, decimals, is_signed).text);
}

// Of a long series, only the pair and the maps around the position are listed.
static bool is_listed(const Terrain *terrain, const View *view, int map) {
    MapPair pair = view_pair(view, terrain->map_count);
    int around = MOST_MAPS_LISTED - 2;
    int first =
        min_int(max_int(view_step(view, terrain->map_count) - 1, 0), terrain->map_count - around);
    return terrain->map_count <= MOST_MAPS_LISTED || map == pair.before || map == pair.after ||
           (map >= first && map < first + around);
}

static void add_heights(Table *table, const Terrain *terrain, const View *view, Vec3 at,
                        int name_letters) {
    int decimals = readout_decimals(terrain);
    for (int map = 0; map < terrain->map_count; map++)
        if (is_listed(terrain, view, map))
            add_metres(table, map_name_cut(terrain, map, name_letters).text,
                       ground_at(terrain, map + 1, at).height_m, decimals, false);
    if (terrain->map_count < 2)
        return;
    MapPair maps = view_pair(view, terrain->map_count);
    MapName label = {"Change"};
    if (terrain->map_count > 2 || maps.before > maps.after)
        label = pair_name_cut(terrain, maps, name_letters / 2);
    Pair pair = {.terrain = terrain, .before = maps.before, .after = maps.after};
    add_metres(table, label.text, difference_at(&pair, at.x, at.z), decimals, true);
}

Table readout_at(const Scenery *scenery, const View *view, Point pixel, int name_letters) {
    const Terrain *terrain = scenery->terrain;
    Table table = {0};
    Vec3 hit;
    if (terrain->is_preview || !scenery_pick_pixel(scenery, view, (Xy){pixel.x, pixel.y}, &hit))
        return table;
    add_position(&table, terrain, hit);
    add_heights(&table, terrain, view, hit, name_letters);
    double position = view_at_pixel(view, terrain->map_count, pixel.x).position;
    Slope slope = ground_at(terrain, position, hit).slope;
    table_add(&table, "Slope", "%.1f°", slope_degrees(slope, 1));
    return table;
}
