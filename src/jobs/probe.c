#include "jobs/probe.h"

#include "terrain/coordinates.h"

static bool fits_map_coordinates(const Terrain *terrain, Xy point) {
    if (!terrain->georef.is_placed)
        return false;
    Affine from_map = affine_invert(&terrain->georef.to_map);
    Xy at = affine_apply(&from_map, point);
    return at.x >= 0 && at.y >= 0 && at.x < terrain->grid.cols && at.y < terrain->grid.rows;
}

bool probe_point(const Surface *surface, double x, double z, ProbeAnswer *answer, Error *error) {
    Ground ground;
    *answer = (ProbeAnswer){.is_ground = surface_ground(surface, x, z, &ground)};
    if (!terrain_check(surface->terrain, error))
        return false;
    if (answer->is_ground) {
        answer->height_m = ground.height_m;
        answer->normal = slope_normal(ground.slope);
    } else {
        answer->fits_map_coordinates = fits_map_coordinates(surface->terrain, (Xy){x, z});
    }
    return true;
}

bool probe_map_point(const Surface *surface, Xy point, ProbeAnswer *answer, Error *error) {
    const Grid *grid = &surface->terrain->grid;
    Affine to_coordinates = coordinates_of_map(surface->terrain);
    Vec3 at = coordinates_to_world(surface->terrain, &to_coordinates, point);
    if (!probe_point(surface, at.x, at.z, answer, error))
        return false;
    answer->fits_map_coordinates = false;
    answer->is_far_off = fmax(fabs(at.x), fabs(at.z)) > 1.5 * grid_longer_side_m(grid);
    return true;
}

void probe_notice_reduction(const Terrain *terrain, Notices *notices) {
    if (terrain->is_reduced)
        notices_advise(notices, advice(REMEDY_REDUCED),
                       "the heights are averages, on a grid reduced to %d x %d", terrain->grid.cols,
                       terrain->grid.rows);
}
