// A patch may lie across blocks, which come in any order, so its sums are in fixed point: whole
// numbers add up to the same in every order.
#include "ui/figures/patches.h"

#include "base/memory.h"
#include "terrain/regions.h"

// Patches along a side. A larger figure repeats them, which bounds its memory.
enum { MOST_PATCHES = 4096 };

// Fixed-point steps in the colour range and in the span of the heights, and the most steps that a
// sample may count for. A patch has under 2^30 samples, so its sums fit.
static const double STEPS_IN_RANGE = 0x1p20, STEPS_IN_SPAN = 0x1p31, MOST_STEPS = 0x1p32;

// Sums over the samples that are valid in both maps.
struct Patch {
    int32_t samples, stable;
    int64_t change, height;
};

// The inverse of change_scale_along, by bisection.
static double change_along(ChangeScale scale, double along) {
    double low_m = -scale.loss_m, high_m = scale.gain_m;
    for (int i = 0; i < 50; i++) {
        double middle_m = (low_m + high_m) / 2;
        if (change_scale_along(scale, middle_m) < along)
            low_m = middle_m;
        else
            high_m = middle_m;
    }
    return low_m;
}

bool patches_create(Patches *patches, const Comparison *comparison, ChangeScale scale,
                    double threshold_m, Region pixels, Error *error) {
    const Terrain *terrain = comparison->pair.terrain;
    Grid grid = {.cols = min_int(min_int(pixels.cols, MOST_PATCHES), terrain->grid.cols),
                 .rows = min_int(min_int(pixels.rows, MOST_PATCHES), terrain->grid.rows)};
    grid.cell_x = terrain->grid.cell_x * terrain->grid.cols / grid.cols;
    grid.cell_z = terrain->grid.cell_z * terrain->grid.rows / grid.rows;
    double span_m = terrain->top_m - terrain->lowest_m;
    *patches = (Patches){.comparison = comparison,
                         .scale = scale,
                         .threshold_m = threshold_m,
                         .change_step_m = fmax(scale.loss_m, scale.gain_m) / STEPS_IN_RANGE,
                         .height_step_m = (span_m > 0 ? span_m : 1) / STEPS_IN_SPAN,
                         .grid = grid,
                         .items = allocate(grid_samples(&grid), sizeof(Patch), error),
                         .lock = LOCK_INITIALISER};
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        patches->edges_m[bin] = (float)change_along(scale, (bin + 1.0) / HISTOGRAM_BINS);
    patches->edges_m[HISTOGRAM_BINS - 1] = INFINITY;
    return patches->items != NULL;
}

void patches_free(Patches *patches) {
    free(patches->items);
    patches->items = NULL;
}

// When `count` things are cut into `parts`: where a part starts, and the part that a thing is in.
static int start_of(int part, int parts, int count) {
    return (int)((int64_t)part * count / parts);
}
static int part_of(int index, int parts, int count) {
    return (int)((((int64_t)index + 1) * parts - 1) / count);
}

// The samples or patches that one of fewer things covers. Where those are more, it is one.
static Region region_under(int col, int row, Region coarse, const Grid *fine) {
    Region region = {.col = start_of(col, coarse.cols, fine->cols),
                     .row = start_of(row, coarse.rows, fine->rows)};
    region.cols = max_int(start_of(col + 1, coarse.cols, fine->cols) - region.col, 1);
    region.rows = max_int(start_of(row + 1, coarse.rows, fine->rows) - region.row, 1);
    return region;
}

static int64_t to_fixed(double steps, int64_t samples) {
    return llround(clamp(steps, -MOST_STEPS * (double)samples, MOST_STEPS * (double)samples));
}

// The sums of what a block has of one patch.
static Patch sum_patch(const Patches *patches, const DifferenceBlock *block, const uint8_t *marks,
                       Region part) {
    const Terrain *terrain = patches->comparison->pair.terrain;
    double lowest = terrain->lowest_m - terrain->base_m;
    double change_m = 0, height_m = 0;
    Patch patch = {0};
    for (int row = part.row; row < part.row + part.rows; row++) {
        size_t start = region_index(block->region, part.col, row);
        for (size_t i = start; i < start + (size_t)part.cols; i++) {
            if (isnan(block->d[i]))
                continue;
            patch.samples++;
            patch.stable += marks[i];
            change_m += fabsf(block->d[i]) > patches->threshold_m ? block->d[i] : 0;
            height_m += block->after[i] - lowest;
        }
    }
    patch.change = to_fixed(change_m / patches->change_step_m, patch.samples);
    patch.height = to_fixed(height_m / patches->height_step_m, patch.samples);
    return patch;
}

static void add_to_patches(Patches *patches, const DifferenceBlock *block, const uint8_t *marks) {
    const Grid *grid = &patches->comparison->pair.terrain->grid;
    Region region = block->region, all = grid_region(&patches->grid);
    int west = part_of(region.col, all.cols, grid->cols);
    int east = part_of(region.col + region.cols - 1, all.cols, grid->cols);
    int north = part_of(region.row, all.rows, grid->rows);
    int south = part_of(region.row + region.rows - 1, all.rows, grid->rows);
    for (int row = north; row <= south; row++) {
        Patch sums[MOST_PATCHES];
        for (int col = west; col <= east; col++)
            sums[col] = sum_patch(patches, block, marks,
                                  region_overlap(region_under(col, row, all, grid), region));
        lock_take(&patches->lock);
        for (int col = west; col <= east; col++) {
            Patch *patch = &patches->items[index_of(col, row, all.cols)];
            patch->samples += sums[col].samples;
            patch->stable += sums[col].stable;
            patch->change += sums[col].change;
            patch->height += sums[col].height;
        }
        lock_release(&patches->lock);
    }
}

_Static_assert((HISTOGRAM_BINS & (HISTOGRAM_BINS + 1)) == 0, "bin_of halves the bins evenly");

// A binary search with no branch.
static int bin_of(const Patches *patches, float change_m) {
    int bin = 0;
    for (int step = (HISTOGRAM_BINS + 1) / 2; step > 0; step /= 2)
        bin += step * (change_m > patches->edges_m[bin + step - 1]);
    return bin;
}

static void add_to_histogram(Patches *patches, const DifferenceBlock *block, const uint8_t *marks) {
    Histogram counts = {0};
    for (size_t i = 0; i < region_samples(block->region); i++) {
        if (isnan(block->d[i]))
            continue;
        int bin = bin_of(patches, block->d[i]);
        counts.samples[bin]++;
        counts.stable[bin] += marks[i];
    }
    lock_take(&patches->lock);
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++) {
        patches->histogram.samples[bin] += counts.samples[bin];
        patches->histogram.stable[bin] += counts.stable[bin];
    }
    lock_release(&patches->lock);
}

bool patches_add(Patches *patches, const DifferenceBlock *block, Error *error) {
    const Stable *stable = &patches->comparison->stable;
    uint8_t *marks = allocate(region_samples(block->region), 1, error);
    if (!marks)
        return false;
    bool ok = true;
    if (stable->is_found)
        ok = stable_mark(stable, block->region, marks, error);
    if (ok) {
        add_to_patches(patches, block, marks);
        add_to_histogram(patches, block, marks);
    }
    free(marks);
    return ok;
}

// NaN in a void and off the map.
static double height_of_patch(const Patches *patches, int col, int row) {
    if (col < 0 || row < 0 || col >= patches->grid.cols || row >= patches->grid.rows)
        return NAN;
    const Patch *patch = &patches->items[index_of(col, row, patches->grid.cols)];
    if (patch->samples == 0)
        return NAN;
    return (double)patch->height / patch->samples * patches->height_step_m;
}

// A faint hillshade of the later map, lit from the north-west. Level ground has the legend's
// colour.
static double shade_of_patch(const Patches *patches, int col, int row) {
    double heights_m[9];
    for (int i = 0; i < 9; i++)
        heights_m[i] = height_of_patch(patches, col + i % 3 - 1, row + i / 3 - 1);
    Vec3 normal = slope_normal(slope_among(&heights_m[4], 3, &patches->grid));
    Vec3 sun = vec3_from_angles(radians(315), radians(45));
    return fmin(0.72 + 0.4 * vec3_dot(normal, sun), 1.04);
}

static Colour colour_of_change(const Patches *patches, Region under) {
    const Patch *patch = &patches->items[index_of(under.col, under.row, patches->grid.cols)];
    if (patch->samples == 0)
        return VOID_GREY;
    double change_m = (double)patch->change / patch->samples * patches->change_step_m;
    Colour colour = scale_colour(MODE_CHANGE, change_scale_along(patches->scale, change_m));
    double shade = shade_of_patch(patches, under.col, under.row);
    return (Colour){(uint8_t)(colour.r * shade), (uint8_t)(colour.g * shade),
                    (uint8_t)(colour.b * shade), 255};
}

static Colour colour_of_stability(const Patches *patches, Region under) {
    double samples = 0, stable = 0;
    for (int row = under.row; row < under.row + under.rows; row++) {
        for (int col = under.col; col < under.col + under.cols; col++) {
            samples += patches->items[index_of(col, row, patches->grid.cols)].samples;
            stable += patches->items[index_of(col, row, patches->grid.cols)].stable;
        }
    }
    if (samples == 0)
        return VOID_GREY;
    return colour_lerp(OTHER_GROUND, STABLE_GREEN, stable / samples);
}

// Pixels that show the same patch are filled together.
static void paint(const Patches *patches, Page *page, Area area,
                  Colour (*colour_of)(const Patches *, Region under)) {
    Region pixels = page_pixels(page, area);
    Grid screen = {.cols = pixels.cols, .rows = pixels.rows};
    Region cells = {.cols = min_int(pixels.cols, patches->grid.cols),
                    .rows = min_int(pixels.rows, patches->grid.rows)};
    for (int row = 0; row < cells.rows; row++) {
        for (int col = 0; col < cells.cols; col++) {
            Region block = region_under(col, row, cells, &screen);
            block.col += pixels.col;
            block.row += pixels.row;
            page_fill_pixels(page, block,
                             colour_of(patches, region_under(col, row, cells, &patches->grid)));
        }
    }
}

void patches_paint_change(const Patches *patches, Page *page, Area area) {
    paint(patches, page, area, colour_of_change);
}

void patches_paint_stable(const Patches *patches, Page *page, Area area) {
    paint(patches, page, area, colour_of_stability);
}
