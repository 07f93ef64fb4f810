#include "terrain/resample.h"

#include "terrain/interpolate.h"
#include "terrain/reduce.h"

enum {
    BLOCK_SOURCE_SAMPLES = 1 << 23,
    LEAST_BLOCK_SIDE = 16 // as a reduction reads a ring of cells round each block
};

// A reprojection is never quite to scale. Up to this step, averaging would only blur.
static const double NEARLY_ONE = 1.05;

static bool is_near(Xy a, double x, double y) {
    return fabs(a.x - x) <= SNAP && fabs(a.y - y) <= SNAP;
}

static bool is_aligned(const Resampler *resampler) {
    const Affine *to_source = &resampler->mapping.to_source;
    Xy corner = {round(to_source->origin.x), round(to_source->origin.y)};
    Xy last = {resampler->cols - 1, resampler->rows - 1};
    if (fmax(fabs(corner.x), fabs(corner.y)) > 1e9)
        return false;
    return is_near(to_source->origin, corner.x, corner.y) &&
           is_near(affine_apply(to_source, last), corner.x + last.x, corner.y + last.y);
}

static ResampleMethod choose_method(const Resampler *resampler) {
    const Mapping *mapping = &resampler->mapping;
    double step = fmax(resampler->steps.x, resampler->steps.y);
    if (!mapping_is_upright(mapping) || mapping->period > 0)
        return step > NEARLY_ONE ? RESAMPLE_SUPERSAMPLE : RESAMPLE_INTERPOLATE;
    if (is_aligned(resampler))
        return RESAMPLE_COPY;
    return step > 1 + SNAP ? RESAMPLE_AVERAGE : RESAMPLE_INTERPOLATE;
}

// A region of an aligned lattice in the source's columns and rows, which it may overhang.
static Region in_source(const Resampler *resampler, Region region) {
    region.col += (int)lround(resampler->mapping.to_source.origin.x);
    region.row += (int)lround(resampler->mapping.to_source.origin.y);
    return region;
}

bool resampler_open(Resampler *resampler, const Source *source, const Lattice *lattice,
                    Error *error) {
    *resampler = (Resampler){.cols = lattice->cols, .rows = lattice->rows};
    Mapping *mapping = &resampler->mapping;
    if (!mapping_open(mapping, source, lattice, error))
        return false;
    Extent whole = {.high = {lattice->cols - 1, lattice->rows - 1}};
    if (!mapping_steps(mapping, whole, &resampler->steps, error))
        return false;
    resampler->method = choose_method(resampler);
    if (resampler->method == RESAMPLE_COPY) {
        Region all = {.cols = lattice->cols, .rows = lattice->rows};
        resampler->part = region_overlap(in_source(resampler, all), source_region(source));
        return true;
    }
    double margin = 3 + fmax(resampler->steps.x, resampler->steps.y);
    return mapping_part(mapping, lattice, margin, &resampler->part, error);
}

void resampler_close(Resampler *resampler) {
    mapping_close(&resampler->mapping);
}

void resampler_prefer_speed(Resampler *resampler) {
    if (resampler->method != RESAMPLE_COPY && fmax(resampler->steps.x, resampler->steps.y) <= 2)
        resampler->method = RESAMPLE_INTERPOLATE;
}

static bool copy(const Resampler *resampler, const Stored *stored, Region region, float *out,
                 Error *error) {
    Region wanted = in_source(resampler, region);
    Region present = region_overlap(wanted, resampler->part);
    if (region_samples(present) > 0 && !stored_read(stored, present, out, error))
        return false;
    region_pad(present, wanted, out);
    return true;
}

static bool read_stored(const void *stored, Region region, float *out, Error *error) {
    return stored_read(stored, region, out, error);
}

static bool average(const Resampler *resampler, const Stored *stored, Region region, float *out,
                    Progress *progress, Error *error) {
    const Mapping *mapping = &resampler->mapping;
    Reduction reduction = {.x = {.origin = mapping->to_source.origin.x,
                                 .step = mapping->to_source.per_col.x,
                                 .cells = resampler->cols,
                                 .fine_samples = mapping->cols},
                           .y = {.origin = mapping->to_source.origin.y,
                                 .step = mapping->to_source.per_row.y,
                                 .cells = resampler->rows,
                                 .fine_samples = mapping->rows},
                           .read_fine = read_stored,
                           .context = stored,
                           .progress = progress};
    return reduce(&reduction, region, out, error);
}

// The lattice with each cell cut into so many parts that they are no coarser than the source.
typedef struct {
    const Stored *stored;
    const Mapping *mapping;
    int parts_x, parts_y;
} CutLattice;

static bool read_cut(const void *context, Region region, float *out, Error *error) {
    const CutLattice *cut = context;
    return interpolate(cut->stored, cut->mapping, cut->parts_x, cut->parts_y, region, out, error);
}

static ReducedAxis cut_axis(double step, int cells) {
    double parts = clamp(ceil(step - (NEARLY_ONE - 1)), 1, floor(2.0 * MAX_SIDE / cells));
    return (ReducedAxis){.origin = (parts - 1) / 2,
                         .step = parts,
                         .cells = cells,
                         .fine_samples = cells * (int)parts};
}

static bool supersample(const Resampler *resampler, const Stored *stored, Region region, float *out,
                        Progress *progress, Error *error) {
    ReducedAxis x = cut_axis(resampler->steps.x, resampler->cols);
    ReducedAxis y = cut_axis(resampler->steps.y, resampler->rows);
    CutLattice cut = {.stored = stored,
                      .mapping = &resampler->mapping,
                      .parts_x = (int)x.step,
                      .parts_y = (int)y.step};
    Reduction reduction = {
        .x = x, .y = y, .read_fine = read_cut, .context = &cut, .progress = progress};
    return reduce(&reduction, region, out, error);
}

static bool resample(const Resampler *resampler, const Stored *stored, Region region, float *out,
                     Progress *progress, Error *error) {
    if (resampler->method == RESAMPLE_AVERAGE)
        return average(resampler, stored, region, out, progress, error);
    if (resampler->method == RESAMPLE_SUPERSAMPLE)
        return supersample(resampler, stored, region, out, progress, error);
    return interpolate(stored, &resampler->mapping, 1, 1, region, out, error);
}

// Heights end at their outermost samples. A change goes on as no change, for as far as any cell
// that touches it reaches: otherwise the volume along its edge would be lost or overcounted.
static bool resample_change(const Resampler *resampler, const Stored *stored, Region region,
                            float *out, Progress *progress, Error *error) {
    const Mapping *mapping = &resampler->mapping;
    double margin = 2 * (resampler->steps.x + resampler->steps.y + 1);
    if (mapping->period > 0) // the two sides must not meet round the globe
        margin = fmin(margin, (mapping->period - mapping->cols - 1) / 2);
    Stored framed = *stored;
    framed.margin = (int)clamp(margin, 0, 4.0 * MAX_SIDE);
    Resampler wider = *resampler;
    wider.mapping = mapping_with_margin(mapping, framed.margin);
    return resample(&wider, &framed, region, out, progress, error);
}

bool resampler_read(const Resampler *resampler, const Stored *stored, Region region, float *out,
                    Progress *progress, Error *error) {
    if (resampler->method == RESAMPLE_COPY)
        return copy(resampler, stored, region, out, error);
    if (stored->is_change)
        return resample_change(resampler, stored, region, out, progress, error);
    return resample(resampler, stored, region, out, progress, error);
}

// Powers of two, which suit files in tiles.
static int power_of_two_within(double most) {
    return 1 << (int)log2(most);
}

Blocks resampler_blocks(const Resampler *resampler, bool are_wide, int most_samples) {
    int samples =
        power_of_two_within(clamp(BLOCK_SOURCE_SAMPLES / resampler_samples_per_cell(resampler),
                                  4 * LEAST_BLOCK_SIDE * LEAST_BLOCK_SIDE, most_samples));
    Blocks blocks = {.region = {.cols = resampler->cols, .rows = resampler->rows}};
    if (are_wide) {
        int least_rows = resampler->method == RESAMPLE_COPY ? 1 : LEAST_BLOCK_SIDE;
        blocks.cols = min_int(resampler->cols, most_samples / least_rows);
        blocks.rows = power_of_two_within(max_int(samples / blocks.cols, least_rows));
        return blocks;
    }
    blocks.cols = min_int(power_of_two_within(2 * sqrt(samples)), resampler->cols);
    blocks.rows = power_of_two_within((double)samples / blocks.cols);
    return blocks;
}
