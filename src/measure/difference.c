#include "measure/difference.h"

#include <float.h>
#include <stdlib.h>

#include "platform/threads.h"
#include "terrain/regions.h"
#include "terrain/surface.h"

// The terrain's blocks are read in pieces, which stay in the processor's cache from the file to the
// visitor, and are the usual tiles of a file.
enum { PIECE_SIDE = 256, PIECE_SAMPLES = PIECE_SIDE * PIECE_SIDE };

typedef struct {
    const Pair *pair;
    const DifferenceVisitor *visitor;
    Progress *progress;
    int block_count;
    int first_block; // that slot 0 stands for
} Pass;

// The maps share a base, which cancels. NaN passes through the limits, which keep d finite.
VECTORISED static void subtract(const float *restrict after, float *restrict before_then_d,
                                size_t count) {
    for (size_t i = 0; i < count; i++)
        before_then_d[i] = min_float(FLT_MAX, max_float(-FLT_MAX, after[i] - before_then_d[i]));
}

// A neighbour with no weight is the sample itself, so that a void there does not spread.
VECTORISED static void blend_line(const float *upper, const float *lower, int count, float east,
                                  float south, float *restrict out) {
    int next = east > 0;
    for (int i = 0; i < count; i++) {
        float above = upper[i] + east * (upper[i + next] - upper[i]);
        float below = lower[i] + east * (lower[i + next] - lower[i]);
        out[i] = above + south * (below - above);
    }
}

static bool read_after(const Pair *pair, Region region, float *out, Error *error) {
    if (pair->shift.x == 0 && pair->shift.y == 0)
        return terrain_read(pair->terrain, pair->after, region, out, error);
    Xy corner = {region.col - pair->shift.x, region.row - pair->shift.y};
    Region wider = {(int)floor(corner.x), (int)floor(corner.y), region.cols + 1, region.rows + 1};
    float *values = malloc(region_samples(wider) * sizeof *values);
    if (!values)
        return fail_memory(error);
    bool ok = terrain_read(pair->terrain, pair->after, wider, values, error);
    float east = (float)(corner.x - wider.col), south = (float)(corner.y - wider.row);
    for (int row = 0; ok && row < region.rows; row++)
        blend_line(values + index_of(0, row, wider.cols),
                   values + index_of(0, row + (south > 0), wider.cols), region.cols, east, south,
                   out + index_of(0, row, region.cols));
    free(values);
    return ok;
}

static bool read_before(const Pair *pair, Region region, float *out, Error *error) {
    if (pair->base)
        return base_read(pair->base, pair->terrain, region, out, error);
    return terrain_read(pair->terrain, pair->before, region, out, error);
}

static bool read_both(const Pair *pair, Region region, float *after, float *d, Error *error) {
    if (!read_before(pair, region, d, error) || !read_after(pair, region, after, error))
        return false;
    subtract(after, d, region_samples(region));
    return true;
}

bool difference_read(const Pair *pair, Region region, float *d, Error *error) {
    float *after = malloc(region_samples(region) * sizeof *after);
    if (!after)
        return fail_memory(error);
    bool ok = read_both(pair, region, after, d, error);
    free(after);
    return ok;
}

static double height_at(const Terrain *terrain, int map, double x, double z) {
    Surface surface = surface_at(terrain, map + 1, 1);
    Ground ground;
    return surface_ground(&surface, x, z, &ground) ? ground.height_m : NAN;
}

double difference_at(const Pair *pair, double x, double z) {
    return height_at(pair->terrain, pair->after, x, z) -
           height_at(pair->terrain, pair->before, x, z);
}

static bool visit_pieces(const Pass *pass, int slot, float *after, float *d, Error *error) {
    Blocks pieces = {.region = terrain_block(pass->pair->terrain, pass->first_block + slot)};
    pieces.rows = min_int(pieces.region.rows, PIECE_SIDE);
    pieces.cols = PIECE_SIDE * (PIECE_SIDE / pieces.rows);
    for (int i = 0; i < blocks_count(&pieces); i++) {
        DifferenceBlock block = {.region = blocks_at(&pieces, i),
                                 .whole = pieces.region,
                                 .d = d,
                                 .after = after,
                                 .slot = slot};
        if (!read_both(pass->pair, block.region, after, d, error))
            return false;
        if (!pass->visitor->visit(pass->visitor->context, &block, error))
            return false;
    }
    return true;
}

static bool visit_block(void *context, int slot, Error *error) {
    const Pass *pass = context;
    float *buffers = malloc(sizeof *buffers * 2 * PIECE_SAMPLES);
    if (!buffers)
        return fail_memory(error);
    bool ok = visit_pieces(pass, slot, buffers, buffers + PIECE_SAMPLES, error);
    free(buffers);
    if (!ok)
        return false;
    return progress_advance(pass->progress, 1.0 / pass->block_count, error);
}

static bool visit_all_blocks(Pass *pass, Error *error) {
    const DifferenceVisitor *visitor = pass->visitor;
    for (; pass->first_block < pass->block_count; pass->first_block += DIFFERENCE_SLOTS) {
        int count = min_int(DIFFERENCE_SLOTS, pass->block_count - pass->first_block);
        if (!parallel_try(count, visit_block, pass, error))
            return false;
        if (visitor->merge)
            for (int slot = 0; slot < count; slot++)
                visitor->merge(visitor->context, slot);
    }
    return true;
}

bool difference_visit(const Pair *pair, const DifferenceVisitor *visitor, Progress *progress,
                      Error *error) {
    Pass pass = {.pair = pair,
                 .visitor = visitor,
                 .progress = progress,
                 .block_count = terrain_block_count(pair->terrain)};
    progress_begin(progress, visitor->stage);
    bool ok = visit_all_blocks(&pass, error);
    progress_end(progress);
    return ok;
}
