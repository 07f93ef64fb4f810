// Radix selection. A float's bits, read as a "key", sort as the floats do. The first pass is a
// histogram of the keys' upper bits. It shows which bins hold the median, and so bounds the
// distance of every bin from that, and so shows which bins could hold the median of those
// distances. The next pass splits just those bins into single values, and then both are exact.
//
//          |  |##|  |  |  |##|  |  |  |##|  |          ## is split
//               ^-- MAD ---^--- MAD ---^
//                       median
//
// Floats crowd near 0, so if one end of the MAD falls there, too many bins may be in doubt for one
// pass. The widest are then split first, which narrows the doubt.
#include "measure/ranking.h"

#include <stdint.h>

#include "base/maths.h"
#include "base/memory.h"
#include "measure/pool.h"

enum {
    LOWER_BITS = 14,
    KEYS_IN_BIN = 1 << LOWER_BITS,
    BIN_COUNT = 1 << (32 - LOWER_BITS),
    MOST_SPLITS = 48, // in one pass
    KEY_BATCH = 1024
};

typedef struct {
    float low, high; // the same once it is split
    uint64_t count;
} Bin;

typedef struct {
    float low, high;
} Interval;

struct Ranking {
    int passes;
    uint64_t total;
    Bin *bins; // those that are not empty, in order
    size_t bin_count;
    int split_count;
    uint8_t splits[BIN_COUNT]; // by upper bits: which of this pass's splits, from 1; or 0
    Pool tallies;              // this pass's counts, an array for each thread
};

static uint32_t key_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits ^ (bits >> 31 ? UINT32_MAX : 1U << 31);
}

static float value_of(uint32_t key) {
    uint32_t bits = key ^ (key >> 31 ? 1U << 31 : UINT32_MAX);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

Ranking *ranking_create(Error *error) {
    Ranking *ranking = allocate(1, sizeof *ranking, error);
    if (ranking)
        ranking->tallies = pool_of(BIN_COUNT * sizeof(uint64_t));
    return ranking;
}

void ranking_free(Ranking *ranking) {
    if (!ranking)
        return;
    pool_free(&ranking->tallies);
    free(ranking->bins);
    free(ranking);
}

// NaN is counted like any other key, and its bins are dropped at the end of the pass.
VECTORISED static void make_keys(const float *restrict values, int count, uint32_t *restrict keys) {
    for (int i = 0; i < count; i++)
        keys[i] = key_of(values[i]);
}

static void count_bins(const uint32_t *keys, int count, uint64_t *tally) {
    for (int i = 0; i < count; i++)
        tally[keys[i] >> LOWER_BITS]++;
}

static void count_splits(const uint8_t *splits, const uint32_t *keys, int count, uint64_t *tally) {
    for (int i = 0; i < count; i++) {
        size_t split = splits[keys[i] >> LOWER_BITS];
        if (split)
            tally[(split - 1) * KEYS_IN_BIN + keys[i] % KEYS_IN_BIN]++;
    }
}

bool ranking_add(Ranking *ranking, const float *values, size_t count, Error *error) {
    if (!ranking_needs_pass(ranking))
        return true;
    uint64_t *tally = pool_borrow(&ranking->tallies, error);
    if (!tally)
        return false;
    for (size_t first = 0; first < count; first += KEY_BATCH) {
        uint32_t keys[KEY_BATCH];
        int size = count - first < KEY_BATCH ? (int)(count - first) : KEY_BATCH;
        make_keys(values + first, size, keys);
        if (ranking->passes == 0)
            count_bins(keys, size, tally);
        else
            count_splits(ranking->splits, keys, size, tally);
    }
    pool_return(&ranking->tallies, tally);
    return true;
}

// A list of bins that is being made.
typedef struct {
    Bin *items;
    size_t count, capacity;
    uint64_t total;
} Bins;

static bool append(Bins *bins, Bin bin, Error *error) {
    if (!reserve(&bins->items, &bins->capacity, bins->count + 1, sizeof bin, error))
        return false;
    bins->items[bins->count++] = bin;
    bins->total += bin.count;
    return true;
}

static uint64_t tallied(const Ranking *ranking, size_t index) {
    uint64_t count = 0;
    for (int i = 0; i < POOL_SIZE && ranking->tallies.buffers[i]; i++)
        count += ((const uint64_t *)ranking->tallies.buffers[i])[index];
    return count;
}

static bool list_first_bins(const Ranking *ranking, Bins *bins, Error *error) {
    for (uint32_t upper = 0; upper < BIN_COUNT; upper++) {
        Bin bin = {.low = value_of(upper * KEYS_IN_BIN),
                   .high = value_of(upper * KEYS_IN_BIN + KEYS_IN_BIN - 1),
                   .count = tallied(ranking, upper)};
        if (bin.count > 0 && !isnan(bin.low + bin.high) && !append(bins, bin, error))
            return false;
    }
    return true;
}

static bool list_split(const Ranking *ranking, uint32_t first_key, Bins *bins, Error *error) {
    size_t start = (size_t)(ranking->splits[first_key >> LOWER_BITS] - 1) * KEYS_IN_BIN;
    for (uint32_t lower = 0; lower < KEYS_IN_BIN; lower++) {
        float value = value_of(first_key + lower);
        Bin bin = {.low = value, .high = value, .count = tallied(ranking, start + lower)};
        if (bin.count > 0 && !append(bins, bin, error))
            return false;
    }
    return true;
}

static bool list_split_bins(const Ranking *ranking, Bins *bins, Error *error) {
    for (size_t i = 0; i < ranking->bin_count; i++) {
        Bin bin = ranking->bins[i];
        uint32_t key = key_of(bin.low);
        bool ok = ranking->splits[key >> LOWER_BITS] ? list_split(ranking, key, bins, error)
                                                     : append(bins, bin, error);
        if (!ok)
            return false;
    }
    if (bins->total != ranking->total)
        return fail(error, "a map changed while it was being measured");
    return true;
}

// The bin that holds the value of this rank, from 0.
static const Bin *bin_of_rank(const Ranking *ranking, uint64_t rank) {
    const Bin *bin = ranking->bins;
    for (; rank >= bin->count; bin++)
        rank -= bin->count;
    return bin;
}

// The median is the mean of the values of these two ranks, which are one if the total is odd.
static uint64_t lower_middle(const Ranking *ranking) {
    return (ranking->total - 1) / 2;
}
static uint64_t upper_middle(const Ranking *ranking) {
    return ranking->total / 2;
}

static Interval median_bounds(const Ranking *ranking) {
    const Bin *lower = bin_of_rank(ranking, lower_middle(ranking));
    const Bin *upper = bin_of_rank(ranking, upper_middle(ranking));
    return (Interval){.low = (float)(((double)lower->low + upper->low) / 2),
                      .high = (float)(((double)lower->high + upper->high) / 2)};
}

// How far a bin's values may be from a centre that lies somewhere in an interval.
static Interval distance_bounds(const Bin *bin, Interval centre) {
    return (Interval){.low =
                          max_float(max_float(bin->low - centre.high, centre.low - bin->high), 0),
                      .high = max_float(bin->high - centre.low, centre.high - bin->low)};
}

typedef enum { AT_LEAST, AT_MOST } Bound;

static uint64_t count_within(const Ranking *ranking, Interval centre, Bound bound, float distance) {
    uint64_t count = 0;
    for (size_t i = 0; i < ranking->bin_count; i++) {
        Interval bounds = distance_bounds(&ranking->bins[i], centre);
        if ((bound == AT_LEAST ? bounds.low : bounds.high) <= distance)
            count += ranking->bins[i].count;
    }
    return count;
}

// A bound on the distance of this rank, by bisection among the keys.
static float distance_of_rank(const Ranking *ranking, Interval centre, Bound bound, uint64_t rank) {
    uint32_t low = key_of(0), high = key_of(INFINITY);
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (count_within(ranking, centre, bound, value_of(middle)) > rank)
            high = middle;
        else
            low = middle + 1;
    }
    return value_of(low);
}

// Those that have been split, or are to be, have no width.
static double width_to_split(const Ranking *ranking, const Bin *bin) {
    return ranking->splits[key_of(bin->low) >> LOWER_BITS] ? 0 : (double)bin->high - bin->low;
}

static void choose_split(Ranking *ranking, const Bin *bin) {
    if (width_to_split(ranking, bin) > 0)
        ranking->splits[key_of(bin->low) >> LOWER_BITS] = (uint8_t)++ranking->split_count;
}

// The widest bin yet to be split whose distance from the centre may be the MAD, or NULL.
static const Bin *widest_in_doubt(const Ranking *ranking, Interval centre, Interval deviation) {
    const Bin *widest = NULL;
    double most = 0;
    for (size_t i = 0; i < ranking->bin_count; i++) {
        const Bin *bin = &ranking->bins[i];
        Interval distance = distance_bounds(bin, centre);
        bool is_in_doubt = distance.low <= deviation.high && distance.high >= deviation.low;
        if (is_in_doubt && width_to_split(ranking, bin) > most) {
            widest = bin;
            most = width_to_split(ranking, bin);
        }
    }
    return widest;
}

static void choose_splits(Ranking *ranking) {
    memset(ranking->splits, 0, sizeof ranking->splits);
    ranking->split_count = 0;
    if (ranking->total == 0)
        return;
    choose_split(ranking, bin_of_rank(ranking, lower_middle(ranking)));
    choose_split(ranking, bin_of_rank(ranking, upper_middle(ranking)));
    Interval centre = median_bounds(ranking);
    Interval deviation = {.low = distance_of_rank(ranking, centre, AT_LEAST, lower_middle(ranking)),
                          .high =
                              distance_of_rank(ranking, centre, AT_MOST, upper_middle(ranking))};
    while (ranking->split_count < MOST_SPLITS) {
        const Bin *bin = widest_in_doubt(ranking, centre, deviation);
        if (!bin)
            break;
        choose_split(ranking, bin);
    }
}

bool ranking_end_pass(Ranking *ranking, Error *error) {
    Bins bins = {0};
    bool ok = ranking->passes == 0 ? list_first_bins(ranking, &bins, error)
                                   : list_split_bins(ranking, &bins, error);
    if (!ok) {
        free(bins.items);
        return false;
    }
    free(ranking->bins);
    ranking->bins = bins.items;
    ranking->bin_count = bins.count;
    ranking->total = bins.total;
    ranking->passes++;
    choose_splits(ranking);
    pool_free(&ranking->tallies);
    ranking->tallies = pool_of((size_t)ranking->split_count * KEYS_IN_BIN * sizeof(uint64_t));
    return true;
}

bool ranking_needs_pass(const Ranking *ranking) {
    return ranking->passes == 0 || ranking->split_count > 0;
}

double ranking_magnitude(const Ranking *ranking, double share) {
    Interval zero = {0};
    uint64_t zeros = count_within(ranking, zero, AT_LEAST, 0);
    if (zeros == ranking->total)
        return 0;
    uint64_t rank = zeros + (uint64_t)(share * (double)(ranking->total - zeros - 1));
    return distance_of_rank(ranking, zero, AT_LEAST, rank);
}

double ranking_median(const Ranking *ranking) {
    if (ranking->total == 0)
        return NAN;
    double lower = bin_of_rank(ranking, lower_middle(ranking))->low;
    double upper = bin_of_rank(ranking, upper_middle(ranking))->low;
    return (lower + upper) / 2;
}

double ranking_median_deviation(const Ranking *ranking) {
    if (ranking->total == 0)
        return NAN;
    Interval centre = median_bounds(ranking);
    double lower = distance_of_rank(ranking, centre, AT_LEAST, lower_middle(ranking));
    double upper = distance_of_rank(ranking, centre, AT_LEAST, upper_middle(ranking));
    return (lower + upper) / 2;
}
