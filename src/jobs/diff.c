// It goes over the maps twice. The first pass gives the sums and narrows down the medians; the
// second makes those exact, and the output, if there is one, is made from the same reads.
#include "jobs/diff.h"

#include "base/units.h"
#include "formats/geotiff.h"
#include "formats/neighbours.h"
#include "terrain/regions.h"
#include "ui/change_map.h"

// Past this share of the area, voids are worth a notice.
static const double MANY_VOIDS = 0.1;

typedef struct {
    Pair pair;
    const DiffOptions *options;
    Log *log;
    Ranking *ranking;
    Outputs outputs;
    FILE *file; // the output, if there is one
    ChangeMap *figure;
} Diff;

bool diff_can_write(const char *path) {
    return path_is_tiff(path) || path_has_extension(path, ".png");
}

// Before the long work, so that a bad name fails at once.
static bool open_output(Diff *diff, Error *error) {
    const char *path = diff->options->path;
    diff->file = outputs_open(&diff->outputs, path, error);
    if (!diff->file)
        return false;
    if (!path_is_tiff(path))
        return true;
    return neighbours_check(&diff->outputs, path, diff->pair.terrain->georef.is_placed,
                            &diff->log->notices, error);
}

static bool fill_tiff(void *context, Region region, float *values, Error *error) {
    Diff *diff = context;
    if (!difference_read(&diff->pair, region, values, error))
        return false;
    return ranking_add(diff->ranking, values, region_samples(region), error);
}

static bool write_tiff(Diff *diff, Error *error) {
    const Terrain *terrain = diff->pair.terrain;
    Samples samples = {.cols = terrain->grid.cols,
                       .rows = terrain->grid.rows,
                       .fill = fill_tiff,
                       .context = diff,
                       .progress = &diff->log->progress};
    return geotiff_write(&diff->outputs, diff->options->path, &samples, &terrain->georef, error);
}

static bool add_to_figure(void *context, const DifferenceBlock *block, Error *error) {
    Diff *diff = context;
    change_map_add(diff->figure, block);
    return ranking_add(diff->ranking, block->d, region_samples(block->region), error);
}

static bool write_figure(Diff *diff, Change change, Error *error) {
    const DiffOptions *options = diff->options;
    ChangeScale fitted = change_scale_fitted(change.typical_m, change.extreme_m);
    diff->figure =
        change_map_create(&diff->pair, &change, change_scale_chosen(options->range_m, fitted),
                          options->threshold_m, error);
    if (!diff->figure)
        return false;
    DifferenceVisitor visitor = {.visit = add_to_figure, .context = diff};
    if (!difference_visit(&diff->pair, &visitor, &diff->log->progress, error))
        return false;
    Picture picture;
    bool ok = change_map_draw(diff->figure, &picture, error);
    if (ok)
        ok = png_write(diff->file, &picture, error);
    picture_free(&picture);
    if (!ok)
        return fail_in(error, options->path);
    return true;
}

// This is also a pass of the ranking.
static bool write_output(Diff *diff, const Change *change, Error *error) {
    progress_begin(&diff->log->progress, "Writing");
    bool ok = path_is_tiff(diff->options->path) ? write_tiff(diff, error)
                                                : write_figure(diff, *change, error);
    progress_end(&diff->log->progress);
    if (!ok)
        return false;
    return ranking_end_pass(diff->ranking, error);
}

// Each map is averaged over its own ground, so beside a void the two means are of different places.
static void notice_reduction(const Terrain *terrain, const Change *change, Notices *notices) {
    bool has_voids =
        change->void_area_m2 > 0 || terrain->facts[0].voids > 0 || terrain->facts[1].voids > 0;
    notices_advise(notices, advice(REMEDY_REDUCED),
                   "the figures are from a grid reduced to %d x %d by averaging, which %s",
                   terrain->grid.cols, terrain->grid.rows,
                   has_voids ? "both hides and invents change beside these maps' voids, so even "
                               "the net volume may be far off"
                             : "keeps the net volume, but lets loss and gain within a cell cancel, "
                               "and softens the extremes");
}

static void notice_doubts(const Terrain *terrain, const DiffResult *result, Notices *notices) {
    const Change *change = &result->change;
    if (terrain->is_reduced)
        notice_reduction(terrain, change, notices);

    double void_share = change->void_area_m2 / (change->void_area_m2 + change->area_m2);
    if (void_share > MANY_VOIDS)
        notices_add(notices, "voids hide %.0f%% of the area, and any change there is not counted",
                    100 * void_share);

    // Most ground is stable in most surveys, so a shift of half the scatter is suspect.
    double median_m = result->medians.median_m;
    if (fabs(median_m) > fmax(result->medians.nmad_m / 2, 1e-5 * terrain_relief_m(terrain))) {
        Advice offsets = advice_about(REMEDY_DATUM_SHIFT, "%.7g,%.7g", terrain->facts[0].offset_m,
                                      terrain->facts[1].offset_m - median_m);
        notices_advise(notices, offsets, "the median change is %s", length_text(median_m).text);
    }
}

static bool run(Diff *diff, DiffResult *result, Error *error) {
    const Terrain *terrain = diff->pair.terrain;
    Progress *progress = &diff->log->progress;
    if (diff->options->path && !open_output(diff, error))
        return false;
    if (!change_measure(&result->change, &diff->pair, diff->options->threshold_m, diff->ranking,
                        progress, error))
        return false;
    if (result->change.samples == 0)
        return fail(error, "%s: the maps' valid samples do not overlap", terrain->facts[1].path);
    if (diff->file && !write_output(diff, &result->change, error))
        return false;
    if (!change_medians(&result->medians, &diff->pair, diff->ranking, progress, error))
        return false;
    if (diff->file && !outputs_commit(&diff->outputs, error))
        return false;
    notice_doubts(terrain, result, &diff->log->notices);
    return true;
}

bool diff_project(const Project *project, const DiffOptions *options, DiffResult *result, Log *log,
                  Error *error) {
    Diff diff = {.pair = pair_from(&project->terrain, 0),
                 .options = options,
                 .log = log,
                 .ranking = ranking_create(error),
                 .outputs = {.inputs = &project->files}};
    if (!diff.ranking)
        return false;
    bool ok = run(&diff, result, error);
    outputs_discard(&diff.outputs);
    change_map_free(diff.figure);
    ranking_free(diff.ranking);
    return ok;
}
