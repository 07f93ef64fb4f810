// terramorph probe
#include <string.h>

#include "base/text.h"
#include "cli/commands.h"

enum { LINE_SIZE = 512 };

static const char *const BLANKS = " \t\r\n";

static const char *skip(const char *text, const char *letters) {
    return text + strspn(text, letters);
}

// Two numbers, with blanks or a comma between them.
static bool read_point(const char *line, double *x, double *z) {
    char *end;
    *x = strtod(line, &end);
    const char *second = skip(end, BLANKS);
    second += *second == ',';
    if (end == line || second == end)
        return false;
    *z = strtod(second, &end);
    return end != second && !*skip(end, BLANKS);
}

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

bool probe_lines(const Surface *surface, FILE *in, FILE *out, Error *error) {
    char line[LINE_SIZE];
    bool has_hinted = false;
    for (long number = 1; fgets(line, sizeof line, in); number++) {
        const char *text = skip(line + text_byte_order_mark(line), BLANKS);
        bool is_whole = strchr(line, '\n') || feof(in);
        double x, z;
        if (is_whole && !*text)
            continue;
        if (!is_whole || !read_point(text, &x, &z))
            return fail(error, "standard input: line %ld is not two numbers, 'X Z' or 'X,Z': %.*s",
                        number, min_int((int)strcspn(text, "\r\n"), 60), text);
        if (!answer(surface, x, z, out) && !has_hinted &&
            fits_map_coordinates(surface->terrain, x, z)) {
            report("points are metres east and south of the centre that `info` gives, not map "
                   "coordinates");
            has_hinted = true;
        }
    }
    return !ferror(in) || fail(error, "standard input: cannot be read");
}

bool command_probe(const Options *options, Error *error) {
    Terrain terrain;
    if (!command_load(options, &terrain, error))
        return false;
    Surface surface = surface_at(&terrain, view_still_position(&options->view), 1);
    setvbuf(stdout, NULL, _IOLBF, 0); // so that another program can ask and wait, point by point
    bool ok = probe_lines(&surface, stdin, stdout, error);
    terrain_free(&terrain);
    return ok;
}
