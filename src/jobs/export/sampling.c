#include "jobs/export/sampling.h"

#include "base/memory.h"
#include "platform/threads.h"
#include "terrain/cubic.h"
#include "terrain/regions.h"

// The samples that ground_among and cubic_among need on each side of a point, and one for rounding.
enum { REACH = 3 };

// Points with more rows than this between them are read a row at a time, to skip the rest.
enum { WIDEST_GAP = 16 };

HeightRange heights_range(const double *heights_m, size_t count) {
    HeightRange range = NO_HEIGHTS;
    for (size_t i = 0; i < count; i++) {
        range.low_m = min_double(heights_m[i], range.low_m);
        range.high_m = max_double(heights_m[i], range.high_m);
    }
    return range;
}

typedef struct {
    PoseGrid pose;
    Progress *progress;
    Lock lock;
    HeightRange range;
} RangeSearch;

static bool search_block(void *context, int index, Error *error) {
    RangeSearch *search = context;
    const Terrain *terrain = search->pose.surface.terrain;
    Region block = terrain_block(terrain, index);
    double *heights_m = pose_grid_read(&search->pose, block, search->progress, error);
    if (!heights_m)
        return false;
    HeightRange range = heights_range(heights_m, region_samples(block));
    free(heights_m);
    lock_take(&search->lock);
    search->range = heights_range_join(search->range, range);
    lock_release(&search->lock);
    return progress_advance(search->progress, 1.0 / terrain_block_count(terrain), error);
}

bool pose_range(const Surface *surface, HeightRange *range, Progress *progress, Error *error) {
    const Grid *own = &surface->terrain->grid;
    RangeSearch search = {.pose = pose_grid_between_corners(*surface, own->cols, own->rows),
                          .progress = progress,
                          .lock = LOCK_INITIALISER,
                          .range = NO_HEIGHTS};
    progress_begin(progress, "Finding the range");
    bool ok = parallel_try(terrain_block_count(surface->terrain), search_block, &search, error);
    progress_end(progress);
    *range = search.range;
    return ok;
}

PoseGrid pose_grid_between_corners(Surface surface, int cols, int rows) {
    const Grid *own = &surface.terrain->grid;
    bool is_own = cols == own->cols && rows == own->rows;
    return (PoseGrid){.surface = surface,
                      .grid = is_own ? *own : grid_resized(own, cols, rows),
                      .step = {(own->cols - 1.0) / (cols - 1), (own->rows - 1.0) / (rows - 1)}};
}

PoseGrid pose_grid_of_texels(Surface surface, Region region, int cols, int rows) {
    const Grid *own = &surface.terrain->grid;
    Xy step = {(region.cols - 1.0) / cols, (region.rows - 1.0) / rows};
    return (PoseGrid){.surface = surface,
                      .grid = {cols, rows, own->cell_x * step.x, own->cell_z * step.y},
                      .first = {region.col + step.x / 2, region.row + step.y / 2},
                      .step = step};
}

static bool is_resampled(const PoseGrid *pose) {
    return pose->step.x != 1 || pose->step.y != 1 || pose->first.x != 0 || pose->first.y != 0;
}

// Triangles would show as facets. A step of 1 counts if the points lie between the samples.
static bool is_enlarged(const PoseGrid *pose) {
    double step = fmin(pose->step.x, pose->step.y);
    return step < 1 || (step == 1 && pose->first.x > 0);
}

static Region samples_under(const PoseGrid *pose, Region part) {
    Xy first = pose_grid_point(pose, part.col, part.row);
    Xy last = pose_grid_point(pose, part.col + part.cols - 1, part.row + part.rows - 1);
    Region source = {.col = (int)floor(first.x) - REACH, .row = (int)floor(first.y) - REACH};
    source.cols = (int)ceil(last.x) + REACH + 1 - source.col;
    source.rows = (int)ceil(last.y) + REACH + 1 - source.row;
    return source;
}

static double height_at(const PoseGrid *pose, const double *source_m, Region source, Xy point) {
    double height_m = is_enlarged(pose) ? cubic_among(source_m, source, point) : NAN;
    Ground ground;
    if (isnan(height_m) &&
        ground_among(source_m, source, &pose->surface.terrain->grid, point, &ground))
        return ground.height_m;
    return height_m;
}

typedef struct {
    const PoseGrid *pose;
    Region region;
    double *heights_m; // of that region
    Progress *progress;
} Resampling;

static void interpolate(const Resampling *resampling, Region part, Region source,
                        const double *source_m) {
    const PoseGrid *pose = resampling->pose;
    for (int row = part.row; row < part.row + part.rows; row++)
        for (int col = part.col; col < part.col + part.cols; col++)
            resampling->heights_m[region_index(resampling->region, col, row)] =
                height_at(pose, source_m, source, pose_grid_point(pose, col, row));
}

static bool resample_at_once(const Resampling *resampling, Region part, Region source,
                             Error *error) {
    if (!progress_advance(resampling->progress, 0, error))
        return false;
    double *source_m = allocate(region_samples(source), sizeof *source_m, error);
    if (!source_m)
        return false;
    bool ok = surface_read(&resampling->pose->surface, source, source_m, error);
    if (ok)
        interpolate(resampling, part, source, source_m);
    free(source_m);
    return ok;
}

// Halves the part until the samples under it are few enough to hold, and most are of use.
static bool resample(const Resampling *resampling, Region part, Error *error) {
    Region source = samples_under(resampling->pose, part);
    bool has_gaps = source.rows > WIDEST_GAP * part.rows;
    if (!has_gaps && region_samples(source) <= BLOCK_SAMPLES)
        return resample_at_once(resampling, part, source, error);
    bool cuts_rows = has_gaps || source.rows > source.cols;
    Halves halves = region_halve(part, cuts_rows);
    if (!resample(resampling, halves.first, error))
        return false;
    return resample(resampling, halves.second, error);
}

double *pose_grid_read(const PoseGrid *pose, Region region, Progress *progress, Error *error) {
    double *heights_m = allocate(region_samples(region), sizeof *heights_m, error);
    if (!heights_m)
        return NULL;
    Resampling resampling = {
        .pose = pose, .region = region, .heights_m = heights_m, .progress = progress};
    bool ok = is_resampled(pose) ? resample(&resampling, region, error)
                                 : surface_read(&pose->surface, region, heights_m, error);
    if (ok)
        return heights_m;
    free(heights_m);
    return NULL;
}
