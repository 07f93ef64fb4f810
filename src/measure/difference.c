#include "measure/difference.h"

#include <stdlib.h>

#include "measure/pool.h"
#include "terrain/regions.h"
#include "terrain/surface.h"

typedef struct {
    const Pair *pair;
    const DifferenceVisitor *visitor;
    Progress *progress;
    int block_count;
    int first_block; // that slot 0 stands for
    Pool buffers;
} Pass;

// The maps share a base, which cancels.
VECTORISED static void subtract(const float *restrict after, float *restrict before_then_d,
                                size_t count) {
    for (size_t i = 0; i < count; i++)
        before_then_d[i] = after[i] - before_then_d[i];
}

static bool read_both(const Pair *pair, Region region, float *after, float *d, Error *error) {
    if (!terrain_read(pair->terrain, pair->before, region, d, error))
        return false;
    if (!terrain_read(pair->terrain, pair->after, region, after, error))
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

static bool visit_block(void *context, int slot, Error *error) {
    Pass *pass = context;
    Region region = terrain_block(pass->pair->terrain, pass->first_block + slot);
    float *after = pool_borrow(&pass->buffers, error);
    if (!after)
        return false;
    float *d = after + region_samples(region);
    DifferenceBlock block = {.region = region, .d = d, .after = after, .slot = slot};
    bool ok = read_both(pass->pair, region, after, d, error);
    if (ok)
        ok = pass->visitor->visit(pass->visitor->context, &block, error);
    pool_return(&pass->buffers, after);
    if (!ok)
        return false;
    return progress_advance(pass->progress, 1.0 / pass->block_count, error);
}

static bool run_pass(Pass *pass, Error *error) {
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
    size_t samples = grid_samples(&pair->terrain->grid);
    size_t most_in_block = samples < BLOCK_SAMPLES ? samples : BLOCK_SAMPLES;
    Pass pass = {.pair = pair,
                 .visitor = visitor,
                 .progress = progress,
                 .block_count = terrain_block_count(pair->terrain),
                 .buffers = pool_of(2 * most_in_block * sizeof(float))};
    bool ok = run_pass(&pass, error);
    pool_free(&pass.buffers);
    return ok;
}
