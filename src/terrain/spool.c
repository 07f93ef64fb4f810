// The copy is filled a band of rows at a time by whichever thread needs it.
#include "terrain/spool.h"

#include "base/memory.h"
#include "platform/threads.h"
#include "terrain/scratch_grid.h"

enum {
    BAND_SAMPLES = 1 << 19,
    NARROW = 4 // a region is narrow if more than so many would fit across the part
};

typedef enum { BAND_MISSING, BAND_COPYING, BAND_COPIED } BandState;

struct Spool {
    Source *source;
    ReadOptions reading;
    int band_rows;
    Lock lock;
    BandState *bands; // from the source's first row
    ScratchGrid copy;
    atomic_bool has_no_room;
};

Spool *spool_create(Source *source, Region part, ReadOptions reading, Error *error) {
    int band_rows = max_int(BAND_SAMPLES / part.cols, 1);
    BandState *bands = allocate((size_t)divide_up(source->rows, band_rows), sizeof *bands, error);
    Spool *spool = allocate(1, sizeof *spool, error);
    if (!bands || !spool) {
        free(bands);
        free(spool);
        return NULL;
    }
    *spool = (Spool){.source = source,
                     .reading = reading,
                     .copy.region = part,
                     .band_rows = band_rows,
                     .lock = LOCK_INITIALISER,
                     .bands = bands};
    return spool;
}

void spool_free(Spool *spool) {
    if (!spool)
        return;
    scratch_close(&spool->copy.file);
    free(spool->bands);
    free(spool);
}

static bool copy_band(Spool *spool, int band) {
    Region rows = spool->copy.region;
    rows.row = band * spool->band_rows;
    rows.rows = spool->band_rows;
    rows = region_overlap(rows, spool->copy.region);
    Error ignored; // if the source is at fault, the read that falls back on it will say so
    float *values = allocate(region_samples(rows), sizeof *values, &ignored);
    if (!values)
        return false;
    bool ok = source_read(spool->source, rows, &spool->reading, values, &ignored);
    if (ok)
        ok = scratch_grid_write(&spool->copy, rows, values, &ignored);
    free(values);
    return ok;
}

// Copies the bands that nobody has started on, then waits for the rest.
static bool copy_bands(Spool *spool, int first, int last) {
    lock_take(&spool->lock);
    if (!spool->copy.file.is_open && !scratch_grid_open(&spool->copy))
        spool->has_no_room = true;
    for (int band = first; band <= last; band++) {
        if (spool->bands[band] != BAND_MISSING || spool->has_no_room)
            continue;
        spool->bands[band] = BAND_COPYING;
        lock_release(&spool->lock);
        bool is_copied = copy_band(spool, band);
        lock_take(&spool->lock);
        spool->bands[band] = is_copied ? BAND_COPIED : BAND_MISSING;
        if (!is_copied)
            spool->has_no_room = true;
        lock_wake(&spool->lock);
    }
    for (int band = first; band <= last; band++)
        while (spool->bands[band] == BAND_COPYING)
            lock_wait(&spool->lock);
    lock_release(&spool->lock);
    return !spool->has_no_room;
}

static bool is_worth_copying(const Spool *spool, Region region) {
    bool is_narrow = region.cols < spool->copy.region.cols / NARROW;
    return is_narrow && region_holds(spool->copy.region, region) && !spool->has_no_room;
}

bool spool_read(Spool *spool, Region region, float *out, Error *error) {
    int first = region.row / spool->band_rows;
    int last = (region.row + region.rows - 1) / spool->band_rows;
    if (!is_worth_copying(spool, region) || !copy_bands(spool, first, last))
        return source_read(spool->source, region, &spool->reading, out, error);
    return scratch_grid_read(&spool->copy, region, out, error);
}
