// terramorph probe
#include <errno.h>
#include <string.h>

#include "cli/commands.h"
#include "formats/text/pairs.h"
#include "jobs/probe.h"

static void print_answer(FILE *out, const ProbeAnswer *answer) {
    if (!answer->is_ground) {
        fputs("nan nan nan nan\n", out);
        return;
    }
    // Adding zero turns -0 into 0.
    fprintf(out, "%.9g %.8g %.8g %.8g\n", answer->height_m + 0.0, answer->normal.x + 0.0,
            answer->normal.y, answer->normal.z + 0.0);
}

static bool answer_all(const Surface *surface, Pairs *pairs, FILE *out, Error *error) {
    bool has_hinted = false;
    for (;;) {
        if (!pairs_next(pairs, error))
            return fail_in(error, "standard input");
        if (pairs->is_done)
            return true;
        ProbeAnswer answer;
        if (!probe_point(surface, pairs->x, pairs->z, &answer, error))
            return false;
        print_answer(out, &answer);
        if (ferror(out))
            return fail(error, "standard output: %s", strerror(errno));
        if (answer.fits_map_coordinates && !has_hinted) {
            report("points are metres east and south of the centre that `info` gives, not map "
                   "coordinates");
            has_hinted = true;
        }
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
    if (terrain->is_reduced) {
        notices_advise(&terminal_log()->notices, advice(REMEDY_REDUCED),
                       "the heights are averages, on a grid reduced to %d x %d", terrain->grid.cols,
                       terrain->grid.rows);
        notices_report(&terminal_log()->notices);
    }
    Surface surface = surface_at(terrain, view_still_position(&options->view), 1);
    setvbuf(stdout, NULL, _IOLBF, 0); // so that another program can ask and wait, point by point
    bool ok = probe_lines(&surface, stdin, stdout, error);
    project_close(project);
    return ok;
}
