// A row of tracts is first summed down its columns of samples, which vectorises, and then across.
#include "measure/tracts.h"

#include "base/memory.h"
#include "terrain/regions.h"

enum { MOST_TRACTS = 70000, MOST_ALONG = 4100, MOST_SINGLE_SAMPLES = 1024 };

// Far beyond any real change, and low enough that sums of squares stay finite.
static const float LARGEST_M = 1e12F;

bool tracts_create(Tracts *tracts, const Terrain *terrain, Candidates candidates,
                   double threshold_m, Error *error) {
    const Grid *grid = &terrain->grid;
    *tracts = (Tracts){.terrain = terrain, .candidates = candidates, .threshold_m = threshold_m};
    int doublings = grid_samples(grid) > MOST_SINGLE_SAMPLES;
    for (;; doublings++) {
        tracts->side = 1 << doublings;
        tracts->cols = divide_up(grid->cols, tracts->side);
        tracts->rows = divide_up(grid->rows, tracts->side);
        if (area_of(tracts->cols, tracts->rows) <= MOST_TRACTS &&
            max_int(tracts->cols, tracts->rows) <= MOST_ALONG)
            break;
    }
    tracts->count = tracts->cols * tracts->rows;
    tracts->fine_lags = min_int(doublings, MAX_FINE_LAGS);
    tracts->items = allocate((size_t)tracts->count, sizeof(Tract), error);
    return tracts->items != NULL;
}

bool tracts_widen(Tracts *wide, const Tracts *tracts, const uint8_t *kept, int times,
                  Error *error) {
    *wide = (Tracts){.terrain = tracts->terrain,
                     .candidates = tracts->candidates,
                     .side = tracts->side * times,
                     .cols = divide_up(tracts->cols, times),
                     .rows = divide_up(tracts->rows, times)};
    wide->count = wide->cols * wide->rows;
    wide->items = allocate((size_t)wide->count, sizeof(Tract), error);
    if (!wide->items)
        return false;
    for (int i = 0; i < tracts->count; i++) {
        if (!kept[i])
            continue;
        Tract *over =
            &wide->items[index_of(i % tracts->cols / times, i / tracts->cols / times, wide->cols)];
        for (int sum = 0; sum < TRACT_SUMS; sum++)
            over->of[sum] += tracts->items[i].of[sum];
    }
    return true;
}

void tracts_free(Tracts *tracts) {
    for (int slot = 0; slot < DIFFERENCE_SLOTS; slot++)
        free(tracts->slots[slot].items);
    free(tracts->items);
    *tracts = (Tracts){0};
}

Xy tract_centre(const Tracts *tracts, int index) {
    int side = tracts->side;
    Region whole = {index % tracts->cols * side, index / tracts->cols * side, side, side};
    Region region = region_overlap(whole, grid_region(&tracts->terrain->grid));
    return (Xy){region.col + (region.cols - 1) / 2.0, region.row + (region.rows - 1) / 2.0};
}

// One block on its way into the tracts.
typedef struct {
    const Tracts *tracts;
    const DifferenceBlock *block;
    const Slopes *slopes;
    float *kept;    // d, and NaN but at the candidates
    float *columns; // for each sum in turn, a value for each of the block's columns
} Adding;

static float *columns_of(const Adding *adding, int sum) {
    return adding->columns + index_of(0, sum, adding->block->region.cols);
}

VECTORISED static void add_values(const float *restrict values, int count, float *restrict sums) {
    for (int i = 0; i < count; i++)
        sums[i] += values[i];
}

VECTORISED static void count_valid(const float *restrict d, int count, float *restrict counts) {
    for (int i = 0; i < count; i++)
        counts[i] += isnan(d[i]) ? 0.0F : 1.0F;
}

VECTORISED static void add_candidates(const float *restrict d, const float *restrict shared,
                                      int count, float threshold_m, float *restrict sums,
                                      float *restrict losses, float *restrict gains,
                                      float *restrict steepness) {
    for (int i = 0; i < count; i++) {
        float known = isnan(d[i]) ? 0 : clamp_float(d[i], -LARGEST_M, LARGEST_M);
        float steep = shared[i];
        sums[i] += known;
        losses[i] -= known < -threshold_m ? known : 0;
        gains[i] += known > threshold_m ? known : 0;
        steepness[i] += isnan(d[i]) ? 0 : steep;
    }
}

// A pair counts if its first sample is one of the first `within` columns of its tract.
VECTORISED static void add_pairs(const float *first, const float *second, int count, int col,
                                 int side, int within, float *restrict pairs,
                                 float *restrict squares) {
    for (int i = 0; i < count; i++) {
        float apart = fabsf(second[i] - first[i]);
        bool counts = (apart < LARGEST_M) & (((col + i) & (side - 1)) < within);
        pairs[i] += counts ? 1.0F : 0.0F;
        squares[i] += counts ? apart * apart : 0;
    }
}

// The rows take turns at the lags, and at looking east and south.
static void add_fine_lag(const Adding *adding, int row) {
    Region region = adding->block->region;
    int side = adding->tracts->side;
    int index = row / 2 % adding->tracts->fine_lags;
    int lag = 1 << index;
    const float *first = adding->kept + region_index(region, region.col, row);
    float *pairs = columns_of(adding, TRACT_PAIRS + index);
    float *squares = columns_of(adding, TRACT_SQUARES + index);
    bool has_room_south = row % side + lag < side && row + lag < region.row + region.rows;
    if (row % 2 == 0 && has_room_south)
        add_pairs(first, first + index_of(0, lag, region.cols), region.cols, region.col, side, side,
                  pairs, squares);
    else if (region.cols > lag)
        add_pairs(first, first + lag, region.cols - lag, region.col, side, side - lag, pairs,
                  squares);
}

static void add_row(const Adding *adding, int row) {
    Region region = adding->block->region;
    const Slopes *slopes = adding->slopes;
    size_t at = region_index(region, region.col, row);
    count_valid(adding->block->d + at, region.cols, columns_of(adding, TRACT_SAMPLES));
    add_values(slopes->east + at, region.cols, columns_of(adding, TRACT_EAST));
    add_values(slopes->south + at, region.cols, columns_of(adding, TRACT_SOUTH));
    add_values(slopes->steepness + at, region.cols, columns_of(adding, TRACT_STEEPNESS));
    count_valid(adding->kept + at, region.cols, columns_of(adding, TRACT_CANDIDATES));
    add_candidates(adding->kept + at, slopes->shared + at, region.cols,
                   (float)adding->tracts->threshold_m, columns_of(adding, TRACT_D),
                   columns_of(adding, TRACT_LOSS), columns_of(adding, TRACT_GAIN),
                   columns_of(adding, TRACT_SHARED_STEEPNESS));
    if (adding->tracts->fine_lags > 0)
        add_fine_lag(adding, row);
}

static void empty_columns(const Adding *adding, const TractPart *part, int tract_row) {
    Region region = adding->block->region;
    int side = adding->tracts->side;
    for (int col = region.col; col < region.col + region.cols;) {
        Tract *tract = &part->items[region_index(part->region, col / side, tract_row)];
        int end = min_int((col / side + 1) * side, region.col + region.cols);
        for (int sum = 0; sum < TRACT_SUMS; sum++) {
            const float *columns = columns_of(adding, sum);
            double total = 0;
            for (int i = col; i < end; i++)
                total += columns[i - region.col];
            tract->of[sum] += (float)total;
        }
        col = end;
    }
    memset(adding->columns, 0, area_of(region.cols, TRACT_SUMS) * sizeof(float));
}

static bool open_part(TractPart *part, Region whole, int side, Error *error) {
    if (part->items)
        return true;
    Region *region = &part->region;
    *region = (Region){.col = whole.col / side, .row = whole.row / side};
    region->cols = divide_up(whole.col + whole.cols, side) - region->col;
    region->rows = divide_up(whole.row + whole.rows, side) - region->row;
    part->items = allocate(region_samples(*region), sizeof(Tract), error);
    return part->items != NULL;
}

bool tracts_add(Tracts *tracts, const DifferenceBlock *block, const Slopes *slopes, Error *error) {
    TractPart *part = &tracts->slots[block->slot];
    if (!open_part(part, block->whole, tracts->side, error))
        return false;
    Region region = block->region;
    size_t count = region_samples(region), sums = area_of(region.cols, TRACT_SUMS);
    float *values = malloc((count + sums) * sizeof *values);
    if (!values)
        return fail_memory(error);
    Adding adding = {.tracts = tracts,
                     .block = block,
                     .slopes = slopes,
                     .kept = memcpy(values, block->d, count * sizeof *values),
                     .columns = memset(values + count, 0, sums * sizeof *values)};
    bool ok = candidates_keep(&tracts->candidates, region, adding.kept, error);
    int end = region.row + region.rows;
    for (int row = region.row; ok && row < end; row++) {
        add_row(&adding, row);
        if (row + 1 == end || (row + 1) % tracts->side == 0)
            empty_columns(&adding, part, row / tracts->side);
    }
    free(values);
    return ok;
}

void tracts_merge(Tracts *tracts, int slot) {
    TractPart *part = &tracts->slots[slot];
    Region region = part->region;
    for (int row = region.row; row < region.row + region.rows; row++)
        for (int col = region.col; col < region.col + region.cols; col++) {
            const Tract *more = &part->items[region_index(region, col, row)];
            Tract *tract = &tracts->items[index_of(col, row, tracts->cols)];
            for (int sum = 0; sum < TRACT_SUMS; sum++)
                tract->of[sum] += more->of[sum];
        }
    free(part->items);
    *part = (TractPart){0};
}
