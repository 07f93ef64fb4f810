#include "terrain/stored.h"

#include "base/memory.h"
#include "terrain/holes.h"
#include "terrain/regions.h"
#include "terrain/terraces.h"

// A region is mended in pieces of at most this side, each with an apron round it.
enum { MENDED_SIDE = 1024 };

static void settle_voids(const Stored *stored, float *values, size_t count) {
    markers_apply(&stored->markers, values, count);
    if (!stored->is_change)
        return;
    for (size_t i = 0; i < count; i++)
        values[i] = isnan(values[i]) ? stored->no_change : values[i];
}

static bool fetch(const Stored *stored, Region region, float *out, Error *error) {
    if (stored->copy && region_holds(stored->copied, region)) {
        region_paste(stored->copied, stored->copy, region, out);
        return true;
    }
    if (stored->spool)
        return spool_read(stored->spool, region, out, error);
    return source_read(stored->source, region, &stored->reading, out, error);
}

static bool read_and_mend(const Stored *stored, Region region, float *out, Error *error) {
    Mending mending = stored->mending;
    if (!fetch(stored, region, out, error))
        return false;
    settle_voids(stored, out, region_samples(region));
    if (mending.widest_hole > 0 &&
        !holes_fill(out, region.cols, region.rows, mending.widest_hole, error))
        return false;
    if (mending.step == 0)
        return true;
    return terraces_remove(out, region.cols, region.rows, mending.step, mending.range, error);
}

// Fills a piece of the region that `out` holds. The apron is all that its samples depend on, so
// they come out the same in any piece.
static bool read_mended(const Stored *stored, Region piece, Region region, float *out,
                        Error *error) {
    if (max_int(piece.cols, piece.rows) > MENDED_SIDE) {
        Halves halves = region_halve(piece, piece.rows > piece.cols);
        if (!read_mended(stored, halves.first, region, out, error))
            return false;
        return read_mended(stored, halves.second, region, out, error);
    }
    int reach = stored->mending.widest_hole + (stored->mending.step > 0 ? TERRACES_REACH : 0);
    Region around = region_overlap(region_grown(piece, reach), source_region(stored->source));
    float *values = allocate(region_samples(around), sizeof *values, error);
    if (!values)
        return false;
    bool ok = read_and_mend(stored, around, values, error);
    for (int row = piece.row; row < piece.row + piece.rows; row++)
        memcpy(out + region_index(region, piece.col, row),
               values + region_index(around, piece.col, row), (size_t)piece.cols * sizeof *out);
    free(values);
    return ok;
}

bool stored_read(const Stored *stored, Region region, float *out, Error *error) {
    if (stored_is_mended(stored) && region_samples(region) > 0)
        return read_mended(stored, region, region, out, error);
    region.col -= stored->margin;
    region.row -= stored->margin;
    Region present = region_overlap(region, source_region(stored->source));
    if (region_samples(present) > 0 && !fetch(stored, present, out, error))
        return false;
    region_pad(present, region, out);
    settle_voids(stored, out, region_samples(region));
    return true;
}

float *stored_take_copy(Stored *stored) {
    float *values = stored->copy;
    stored->copy = NULL;
    settle_voids(stored, values, region_samples(stored->copied));
    return values;
}

void stored_free(Stored *stored) {
    free(stored->copy);
    spool_free(stored->spool);
    stored->copy = NULL;
    stored->spool = NULL;
}
