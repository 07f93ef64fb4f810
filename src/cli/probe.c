// terramorph probe
#include <errno.h>
#include <string.h>

#include "cli/commands.h"
#include "formats/text/pairs.h"

// False if there is no ground there.
static bool answer(const Surface *surface, double x, double z, FILE *out) {
    Ground ground;
    if (!surface_ground(surface, x, z, &ground)) {
        fputs("nan nan nan nan\n", out);
        return false;
    }
    Vec3 normal = slope_normal(ground.slope);
    // Adding zero turns -0 into 0.
    fprintf(out, "%.9g %.8g %.8g %.8g\n", ground.height_m + 0.0, normal.x + 0.0, normal.y,
            normal.z + 0.0);
    return true;
}

// Whether a point would be on the map if it were an easting and a northing.
static bool fits_map_coordinates(const Terrain *terrain, double x, double y) {
    Affine from_map = affine_invert(&terrain->georef.to_map);
    Xy at = affine_apply(&from_map, (Xy){x, y});
    return terrain->georef.is_placed && at.x >= 0 && at.y >= 0 && at.x < terrain->grid.cols &&
           at.y < terrain->grid.rows;
}

static bool answer_all(const Surface *surface, Pairs *pairs, FILE *out, Error *error) {
    bool has_hinted = false;
    for (;;) {
        if (!pairs_next(pairs, error))
            return fail_in(error, "standard input");
        if (pairs->is_done)
            return true;
        if (!answer(surface, pairs->x, pairs->z, out) && !has_hinted &&
            fits_map_coordinates(surface->terrain, pairs->x, pairs->z)) {
            report("points are metres east and south of the centre that `info` gives, not map "
                   "coordinates");
            has_hinted = true;
        }
        if (ferror(out))
            return fail(error, "standard output: %s", strerror(errno));
    }
}

bool probe_lines(const Surface *surface, FILE *in, FILE *out, Error *error) {
    Pairs pairs = {.rows.stream = in};
    bool ok = answer_all(surface, &pairs, out, error);
    pairs_free(&pairs);
    return ok;
}

bool command_probe(const Options *options, Error *error) {
    Project *project = command_open(options, error);
    if (!project)
        return false;
    const Terrain *terrain = &project->terrain;
    if (terrain->is_reduced)
        report("--max-size: the heights are from a sample of the maps; leave it out for true ones");
    Surface surface = surface_at(terrain, view_still_position(&options->view), 1);
    setvbuf(stdout, NULL, _IOLBF, 0); // so that another program can ask and wait, point by point
    bool ok = probe_lines(&surface, stdin, stdout, error);
    project_close(project);
    return ok;
}
