// terramorph probe
#include <errno.h>
#include <string.h>

#include "cli/commands.h"
#include "formats/text/pairs.h"
#include "jobs/probe.h"
#include "measure/track.h"
#include "terrain/coordinates.h"

static void print_answer(FILE *out, const ProbeAnswer *answer) {
    if (!answer->is_ground) {
        fputs("nan nan nan nan\n", out);
        return;
    }
    // Adding zero turns -0 into 0.
    fprintf(out, "%.9g %.8g %.8g %.8g\n", answer->height_m + 0.0, answer->normal.x + 0.0,
            answer->normal.y, answer->normal.z + 0.0);
}

// Says why a point has missed the map, if it may have been given in the wrong coordinates.
static bool hint(const Terrain *terrain, const Pairs *pairs, const ProbeAnswer *answer) {
    if (answer->fits_map_coordinates) {
        report("points are metres east and south of the centre that `info` gives; for map "
               "coordinates, give --coords map");
        return true;
    }
    if (!answer->is_far_off)
        return false;
    char text[MESSAGE_SIZE];
    Affine to_coordinates = coordinates_of_map(terrain);
    snprintf(text, sizeof text, "line %ld is far off the map, which spans %s", pairs->rows.line,
             span_text(terrain, &to_coordinates).text);
    report(text);
    return true;
}

static bool answer_all(const Surface *surface, Pairs *pairs, FILE *out, Error *error) {
    bool has_hinted = false;
    for (;;) {
        if (!pairs_next(pairs, error))
            return fail_in(error, "standard input");
        if (pairs->is_done)
            return true;
        ProbeAnswer answer;
        Xy point = {pairs->x, pairs->z};
        bool ok = pairs->is_on_map ? probe_map_point(surface, point, &answer, error)
                                   : probe_point(surface, point.x, point.y, &answer, error);
        if (!ok)
            return false;
        print_answer(out, &answer);
        if (ferror(out))
            return fail(error, "standard output: %s", strerror(errno));
        if (!has_hinted)
            has_hinted = hint(surface->terrain, pairs, &answer);
    }
}

bool probe_lines(const Surface *surface, Coords coords, FILE *in, FILE *out, Error *error) {
    Pairs pairs = {.is_on_map = coords == COORDS_MAP, .rows.stream = in};
    bool ok = answer_all(surface, &pairs, out, error);
    pairs_free(&pairs);
    return ok;
}

bool command_probe(const Options *options, Error *error) {
    Project *project = command_open(options, error);
    if (!project)
        return false;
    const Terrain *terrain = &project->terrain;
    probe_notice_reduction(terrain, &terminal_log()->notices);
    notices_report(&terminal_log()->notices);
    Surface surface = surface_at(terrain, view_still_position(&options->view), 1);
    setvbuf(stdout, NULL, _IOLBF, 0); // so that another program can ask and wait, point by point
    bool ok = probe_lines(&surface, (Coords)options->coords, stdin, stdout, error);
    project_close(project);
    return ok;
}
