#include "terrain/stored.h"

#include <stdlib.h>

#include "terrain/regions.h"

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

bool stored_read(const Stored *stored, Region region, float *out, Error *error) {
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
