#include "jobs/probe.h"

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
