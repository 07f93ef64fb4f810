#include "terrain/coordinates.h"

static Affine coordinates_of_world(const Terrain *terrain) {
    const Grid *grid = &terrain->grid;
    const Affine *to_whole = &terrain->to_whole;
    Xy centre = {(grid->cols - 1) / 2.0, (grid->rows - 1) / 2.0};
    if (to_whole->per_col.x > 0)
        centre = (Xy){(0.5 - to_whole->origin.x) / to_whole->per_col.x,
                      (0.5 - to_whole->origin.y) / to_whole->per_row.y};
    return (Affine){.origin = {-centre.x * grid->cell_x, centre.y * grid->cell_z},
                    .per_col.x = grid->cell_x,
                    .per_row.y = -grid->cell_z};
}

Affine coordinates_of_map(const Terrain *terrain) {
    return terrain->georef.is_placed ? terrain->georef.to_map : coordinates_of_world(terrain);
}

Xy coordinates_to_grid(const Terrain *terrain, const Affine *to_coordinates, Xy point) {
    const Grid *grid = &terrain->grid;
    const Georef *georef = &terrain->georef;
    if (georef->is_placed && to_coordinates->per_col.x == georef->to_map.per_col.x)
        point.x += turns_toward(point.x, georef_centre(georef, grid->cols, grid->rows).x,
                                georef->crs.period);
    // Both readings are north up. A division keeps round coordinates exactly on their samples.
    return (Xy){(point.x - to_coordinates->origin.x) / to_coordinates->per_col.x,
                (point.y - to_coordinates->origin.y) / to_coordinates->per_row.y};
}

Vec3 coordinates_to_world(const Terrain *terrain, const Affine *to_coordinates, Xy point) {
    Xy sample = coordinates_to_grid(terrain, to_coordinates, point);
    return (Vec3){.x = grid_x(&terrain->grid, sample.x), .z = grid_z(&terrain->grid, sample.y)};
}

// Of the maps before any crop, so that every box of them is read alike.
static size_t count_on_maps(const Terrain *terrain, const Outlines *outlines,
                            const Affine *reading) {
    const double margin = 0.05;
    size_t count = 0;
    for (int i = 0; i < outlines->count; i++)
        for (int k = 0; k < outlines->items[i].count; k++) {
            const Stroke *stroke = &outlines->items[i].strokes[k];
            for (int at = 0; at < stroke->count; at++) {
                Xy sample = coordinates_to_grid(terrain, reading, stroke->points[at]);
                Xy share = affine_apply(&terrain->to_whole, sample);
                count += fmax(fabs(share.x - 0.5), fabs(share.y - 0.5)) <= 0.5 + margin;
            }
        }
    return count;
}

Affine coordinates_of_outlines(const Terrain *terrain, const Outlines *outlines, const char *name,
                               Notices *notices) {
    Affine own = coordinates_of_map(terrain);
    if (!terrain->georef.is_placed || terrain->georef.crs.kind != CRS_NONE)
        return own;
    Affine world = coordinates_of_world(terrain);
    size_t on_own = count_on_maps(terrain, outlines, &own);
    size_t on_world = count_on_maps(terrain, outlines, &world);
    bool takes_world = on_world > 0 && on_world >= on_own;
    if (on_own > 0 && on_world > 0)
        notices_advise(notices, advice(REMEDY_MAP_CRS),
                       "%s: the map has no CRS, and these coordinates are taken as %s", name,
                       takes_world ? "metres east and north of its centre, and not as its own"
                                   : "its own, and not as metres from its centre");
    return takes_world ? world : own;
}
