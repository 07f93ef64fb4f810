// Sums of doubles wait in their block's slot, to be merged in a fixed order. A zone's shape is kept
// in whole numbers, which add up to the same in any order.
#include "measure/zone_sums.h"

#include "base/memory.h"
#include "platform/threads.h"
#include "terrain/regions.h"

// A zone's bounds are cut into so many squares along their longer side; a small one's into half
// that.
enum { SQUARES = 8, SMALL_SIDE = 64 };

static const double STEPS_IN_STEEPNESS = 0x1p16;

typedef struct {
    int64_t samples, cols, rows, steepness;
} Square;

typedef struct {
    Sums sums;
    Xy rise_m;
} Totals;

typedef struct {
    Totals totals;
    Region reach;
    int side;   // of a square, in samples
    int across; // squares
    int count;
    Square *squares;
} Zone;

// What one block has of one zone.
typedef struct {
    int zone;
    Totals totals;
} Share;

typedef struct {
    Share *items;
    size_t count, capacity;
} Shares;

struct ZoneSums {
    const Pair *pair;
    const Outlines *outlines;
    double threshold_m;
    Zone *zones;
    Lock lock; // of the squares
    Shares slots[DIFFERENCE_SLOTS];
};

static bool lay_out(Zone *zone, Region reach, Error *error) {
    *zone = (Zone){.totals.sums = NO_SUMS, .reach = reach};
    if (reach.cols == 0)
        return true;
    int longer = max_int(reach.cols, reach.rows);
    zone->side = divide_up(longer, longer > SMALL_SIDE ? SQUARES : SQUARES / 2);
    zone->across = divide_up(reach.cols, zone->side);
    zone->count = zone->across * divide_up(reach.rows, zone->side);
    zone->squares = allocate((size_t)zone->count, sizeof(Square), error);
    return zone->squares != NULL;
}

ZoneSums *zone_sums_create(const Pair *pair, const Outlines *zones, double threshold_m,
                           Error *error) {
    ZoneSums *sums = allocate(1, sizeof *sums, error);
    if (!sums)
        return NULL;
    *sums = (ZoneSums){.pair = pair,
                       .outlines = zones,
                       .threshold_m = threshold_m,
                       .zones = allocate((size_t)zones->count, sizeof(Zone), error),
                       .lock = LOCK_INITIALISER};
    bool ok = sums->zones != NULL;
    Region grid = grid_region(&pair->terrain->grid);
    for (int i = 0; ok && i < zones->count; i++)
        ok = lay_out(&sums->zones[i], zone_reach(&zones->items[i], grid), error);
    if (ok)
        return sums;
    zone_sums_free(sums);
    return NULL;
}

void zone_sums_free(ZoneSums *sums) {
    if (!sums)
        return;
    for (int i = 0; sums->zones && i < sums->outlines->count; i++)
        free(sums->zones[i].squares);
    for (int slot = 0; slot < DIFFERENCE_SLOTS; slot++)
        free(sums->slots[slot].items);
    free(sums->zones);
    free(sums);
}

// What a zone's bounds cover of a block.
typedef struct {
    const DifferenceBlock *block;
    const Slopes *slopes;
    Region region;
    int *inside;
    float *d; // NaN outside the zone
} Cut;

// A zone that has a toe is measured from its own, whatever other zone it overlaps.
static void cut_out(const ZoneSums *sums, int zone, const Cut *cut) {
    const Base *base = sums->pair->base;
    const Toe *toe = base && base->toes ? &base->toes[zone] : NULL;
    Region region = cut->region;
    zone_mask(&sums->outlines->items[zone], region, cut->inside);
    for (int row = region.row; row < region.row + region.rows; row++) {
        size_t from = region_index(cut->block->region, region.col, row);
        size_t to = region_index(region, region.col, row);
        for (int col = region.col; col < region.col + region.cols; col++, from++, to++) {
            float d = cut->block->d[from];
            if (toe)
                d = toe->is_fitted
                        ? cut->block->after[from] - (float)plane_at(&toe->plane, col, row)
                        : NAN;
            cut->d[to] = cut->inside[to] ? d : NAN;
        }
    }
}

// Adds some of a row to a square.
static void add_run(const Cut *cut, Region run, Square *square, Xy *rise_m) {
    size_t from = region_index(cut->block->region, run.col, run.row);
    const float *d = cut->d + region_index(cut->region, run.col, run.row);
    double steepness = 0;
    for (int i = 0; i < run.cols; i++, from++) {
        if (isnan(d[i]))
            continue;
        square->samples++;
        square->cols += run.col + i;
        square->rows += run.row;
        steepness += cut->slopes->steepness[from];
        rise_m->x += cut->slopes->east[from];
        rise_m->y += cut->slopes->south[from];
    }
    square->steepness += llround(steepness * STEPS_IN_STEEPNESS);
}

// Returns the sum of its rises.
static Xy add_shape(ZoneSums *sums, Zone *zone, const Cut *cut) {
    Square squares[MAX_ZONE_BLOBS] = {0};
    Xy rise_m = {0};
    Region region = cut->region, reach = zone->reach;
    for (int row = region.row; row < region.row + region.rows; row++)
        for (int i = 0; i < zone->across; i++) {
            Region run =
                region_overlap(region, (Region){reach.col + i * zone->side, row, zone->side, 1});
            if (run.cols > 0)
                add_run(cut, run,
                        &squares[index_of(i, (row - reach.row) / zone->side, zone->across)],
                        &rise_m);
        }
    lock_take(&sums->lock);
    for (int i = 0; i < zone->count; i++) {
        zone->squares[i].samples += squares[i].samples;
        zone->squares[i].cols += squares[i].cols;
        zone->squares[i].rows += squares[i].rows;
        zone->squares[i].steepness += squares[i].steepness;
    }
    lock_release(&sums->lock);
    return rise_m;
}

static bool add_cut(ZoneSums *sums, int zone, const Cut *cut, Error *error) {
    Shares *shares = &sums->slots[cut->block->slot];
    if (!reserve(&shares->items, &shares->capacity, shares->count + 1, sizeof(Share), error))
        return false;
    cut_out(sums, zone, cut);
    Totals totals = {
        .sums = sums_of(sums->pair->terrain, cut->region, cut->d, cut->inside, sums->threshold_m),
        .rise_m = add_shape(sums, &sums->zones[zone], cut)};
    shares->items[shares->count++] = (Share){.zone = zone, .totals = totals};
    return true;
}

bool zone_sums_add(ZoneSums *sums, const DifferenceBlock *block, const Slopes *slopes,
                   Error *error) {
    if (sums->outlines->count == 0)
        return true;
    size_t count = region_samples(block->region);
    Cut cut = {.block = block,
               .slopes = slopes,
               .inside = allocate(count, sizeof(int), error),
               .d = allocate(count, sizeof(float), error)};
    bool ok = cut.inside && cut.d;
    for (int i = 0; ok && i < sums->outlines->count; i++) {
        cut.region = region_overlap(sums->zones[i].reach, block->region);
        if (cut.region.cols > 0)
            ok = add_cut(sums, i, &cut, error);
    }
    free(cut.inside);
    free(cut.d);
    return ok;
}

void zone_sums_merge(ZoneSums *sums, int slot) {
    Shares *shares = &sums->slots[slot];
    for (size_t i = 0; i < shares->count; i++) {
        const Totals *more = &shares->items[i].totals;
        Totals *totals = &sums->zones[shares->items[i].zone].totals;
        sums_merge(&totals->sums, &more->sums);
        totals->rise_m = xy_add(totals->rise_m, more->rise_m);
    }
    shares->count = 0;
}

const Sums *zone_sums_of(const ZoneSums *sums, int zone) {
    return &sums->zones[zone].totals.sums;
}

Footprint zone_footprint(const ZoneSums *sums, int zone, Blob blobs[MAX_ZONE_BLOBS]) {
    const Zone *measured = &sums->zones[zone];
    double samples = fmax((double)measured->totals.sums.samples, 1);
    Xy rise_m = measured->totals.rise_m;
    Footprint footprint = {.blobs = blobs, .rise_m = {rise_m.x / samples, rise_m.y / samples}};
    for (int i = 0; i < measured->count; i++) {
        const Square *square = &measured->squares[i];
        if (square->samples > 0)
            blobs[footprint.count++] =
                (Blob){.samples = (double)square->samples,
                       .place = {(double)square->cols, (double)square->rows},
                       .steepness = (double)square->steepness / STEPS_IN_STEEPNESS};
    }
    return footprint;
}
