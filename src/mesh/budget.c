// The parts meet only if all are meshed to one error, so that is what is sought, by bisection.
#include "mesh/budget.h"

#include "mesh/triangulate.h"
#include "terrain/regions.h"

// The search ends when its bounds are within this ratio.
static const double NEAR_ENOUGH = 1.03;

// Of the span of the heights: an error under this is as good as none.
static const double LEAST_ERROR = 1e-7;

typedef struct {
    MeshOptions options;
    int across, down;
    size_t cost; // at the last error that was tried, as far as it was counted
} Trial;

// It stops counting once it is past the limit.
static bool try_error(Trial *trial, double max_error_m, Error *error) {
    MeshOptions *options = &trial->options;
    Region whole = grid_region(&options->terrain->grid);
    options->max_error_m = max_error_m;
    trial->cost = 0;
    for (int part = 0; part < trial->across * trial->down; part++) {
        Triangulation mesh;
        progress_begin(options->progress, "Sharing out the triangles");
        bool ok = region_triangulate(options, region_part(whole, trial->across, trial->down, part),
                                     &mesh, error);
        trial->cost += triangulation_cost(&mesh, options);
        triangulation_free(&mesh);
        if (!ok)
            return false;
        if (options->max_triangles > 0 && trial->cost > options->max_triangles)
            break;
    }
    return true;
}

bool budget_fit_error(MeshOptions *options, int across, int down, Error *error) {
    size_t limit = options->max_triangles;
    Trial trial = {.options = *options, .across = across, .down = down};
    if (!try_error(&trial, options->max_error_m, error))
        return false;
    if (trial.cost <= limit)
        return true;

    // No triangle misses by this, even of a change.
    double enough_m = 4 * (options->terrain->top_m - options->terrain->lowest_m) + 1e-9;
    trial.options.max_triangles = 0;
    if (!try_error(&trial, enough_m, error))
        return false;
    if (trial.cost > limit)
        return fail_advising(error, advice(REMEDY_FEWER_TILES),
                             "the outlines of the tiles and of any holes alone take %zu triangles",
                             trial.cost);

    trial.options.max_triangles = limit;
    double too_fine_m = fmax(options->max_error_m, LEAST_ERROR * enough_m);
    while (enough_m > NEAR_ENOUGH * too_fine_m) {
        double middle_m = sqrt(too_fine_m * enough_m);
        if (!try_error(&trial, middle_m, error))
            return false;
        if (trial.cost <= limit)
            enough_m = middle_m;
        else
            too_fine_m = middle_m;
    }
    options->max_error_m = enough_m;
    return true;
}
