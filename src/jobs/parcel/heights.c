// A map is rounded to whole steps. Each sample is predicted by the plane through its neighbours to
// the west, north and north-west, and what that misses by is deflated, a plane for each byte. Real
// ground takes 4 to 8 bits a sample that way.
#include "base/memory.h"
#include "jobs/parcel/transfer.h"

// A miss is at most twice the range either way, so these steps fit its three bytes.
enum { MISS_BYTES = 3, MOST_STEPS = 1 << 21 };

// The voids come after the misses.
enum { PLANES = MISS_BYTES + 1 };

// Heights are origin + level * step, in metres above the terrain's base.
typedef struct {
    double origin_m, step_m;
} Ladder;

static int32_t predict(const int32_t *level, int col, int row, int cols) {
    if (row == 0)
        return col == 0 ? 0 : level[-1];
    if (col == 0)
        return level[-cols];
    return clamp_int(level[-1] + level[-cols] - level[-cols - 1], 0, MOST_STEPS);
}

// 0, -1, 1, -2 and so on are counted from 0, so that a small miss has only a low byte.
static uint32_t zigzag(int32_t miss) {
    return miss < 0 ? 2 * (uint32_t)-miss - 1 : 2 * (uint32_t)miss;
}

static int32_t unzigzag(uint32_t code) {
    return code & 1 ? -(int32_t)(code / 2) - 1 : (int32_t)(code / 2);
}

// Writing

// Returns the most that a height is rounded by. A void stands at its prediction, and costs nothing.
static double encode(const Grid *grid, const float *heights, Ladder ladder, int32_t *levels,
                     uint8_t *planes) {
    size_t count = grid_samples(grid), i = 0;
    double rounding_m = 0;
    for (int row = 0; row < grid->rows; row++)
        for (int col = 0; col < grid->cols; col++, i++) {
            int32_t predicted = predict(levels + i, col, row, grid->cols);
            double above_m = heights[i] - ladder.origin_m;
            bool is_void = isnan(above_m);
            levels[i] = is_void ? predicted : (int32_t)floor(above_m / ladder.step_m + 0.5);
            rounding_m = fmax(rounding_m, fabs(levels[i] * ladder.step_m - above_m));
            uint32_t code = zigzag(levels[i] - predicted);
            for (size_t byte = 0; byte < MISS_BYTES; byte++)
                planes[byte * count + i] = (uint8_t)(code >> 8 * byte);
            planes[MISS_BYTES * count + i] = is_void;
        }
    return rounding_m;
}

typedef struct {
    const Terrain *terrain;
    int map;
    double low_m, high_m; // of its samples
    int32_t *levels;
    uint8_t *planes;
    double rounding_m;
} Encoding;

static void find_range(Encoding *encoding) {
    const float *heights = encoding->terrain->held[encoding->map];
    float low = NAN, high = NAN;
    for (size_t i = 0; i < grid_samples(&encoding->terrain->grid); i++) {
        low = fminf(low, heights[i]);
        high = fmaxf(high, heights[i]);
    }
    encoding->low_m = isnan(low) ? 0 : low;
    encoding->high_m = isnan(high) ? 0 : high;
}

static void encode_on(Encoding *encoding, Ladder ladder) {
    const Terrain *terrain = encoding->terrain;
    encoding->rounding_m = encode(&terrain->grid, terrain->held[encoding->map], ladder,
                                  encoding->levels, encoding->planes);
}

// A map of whole numbers is on a ladder of its own, unless it was resampled. On any other, round
// heights stay as they are.
static Ladder encode_in_steps(Encoding *encoding, double step_m) {
    double own_step_m = encoding->terrain->facts[encoding->map].step_m;
    if (own_step_m > step_m) {
        Ladder own = {.origin_m = encoding->low_m, .step_m = own_step_m};
        encode_on(encoding, own);
        if (encoding->rounding_m <= step_m / 2)
            return own;
    }
    double base_m = encoding->terrain->base_m;
    Ladder ladder = {.origin_m = encoding->low_m - fmod(base_m + encoding->low_m, step_m),
                     .step_m = step_m};
    if (ladder.origin_m > encoding->low_m)
        ladder.origin_m -= step_m;
    encode_on(encoding, ladder);
    return ladder;
}

// Each doubling of the step saves a bit of each sample.
static void write_map(Transfer *transfer, Encoding *encoding, double step_m, double most_bits) {
    size_t count = grid_samples(&encoding->terrain->grid);
    find_range(encoding);
    step_m = fmax(step_m, (encoding->high_m - encoding->low_m) / (MOST_STEPS - 2));
    for (;;) {
        Ladder ladder = encode_in_steps(encoding, step_m);
        Bytes run = {0};
        uint8_t *deflated = transfer->deflate(
            (Bytes){.data = encoding->planes, .size = PLANES * count}, &run.size, transfer->error);
        if (!transfer_follow(transfer, deflated != NULL))
            return;
        double excess_bits = 8.0 * (double)run.size / (double)count - most_bits;
        if (excess_bits <= 0) {
            run.data = deflated;
            transfer_doubles(transfer, ladder);
            transfer_run(transfer, &run);
            free(deflated);
            return;
        }
        free(deflated);
        step_m = ladder.step_m * exp2(ceil(excess_bits));
    }
}

double heights_write(Transfer *transfer, const Terrain *terrain, double step_m, double most_bits) {
    size_t count = grid_samples(&terrain->grid);
    Encoding encoding = {.terrain = terrain,
                         .levels = allocate(count, sizeof(int32_t), transfer->error),
                         .planes = allocate(count, PLANES, transfer->error)};
    transfer_follow(transfer, encoding.levels && encoding.planes);
    double rounding_m = 0;
    for (; encoding.map < terrain->map_count && !transfer->has_failed; encoding.map++) {
        write_map(transfer, &encoding, step_m, most_bits);
        rounding_m = fmax(rounding_m, encoding.rounding_m);
    }
    free(encoding.levels);
    free(encoding.planes);
    return rounding_m;
}

// Reading

// Returns how many voids there are.
static size_t decode(const Grid *grid, const uint8_t *planes, Ladder ladder, int32_t *levels,
                     float *heights) {
    size_t count = grid_samples(grid), voids = 0, i = 0;
    for (int row = 0; row < grid->rows; row++)
        for (int col = 0; col < grid->cols; col++, i++) {
            uint32_t code = 0;
            for (size_t byte = 0; byte < MISS_BYTES; byte++)
                code |= (uint32_t)planes[byte * count + i] << 8 * byte;
            int32_t level = predict(levels + i, col, row, grid->cols) + unzigzag(code);
            levels[i] = clamp_int(level, 0, MOST_STEPS);
            bool is_void = planes[MISS_BYTES * count + i];
            heights[i] = is_void ? NAN : (float)(ladder.origin_m + levels[i] * ladder.step_m);
            voids += is_void;
        }
    return voids;
}

static void read_map(Transfer *transfer, Terrain *terrain, int map) {
    size_t count = grid_samples(&terrain->grid);
    Ladder ladder;
    uint8_t *planes = NULL;
    transfer_doubles(transfer, ladder);
    transfer_deflated(transfer, &planes, PLANES * count);
    if (!planes)
        return;
    int32_t *levels = allocate(count, sizeof *levels, transfer->error);
    terrain->held[map] = allocate(count, sizeof(float), transfer->error);
    if (transfer_follow(transfer, levels && terrain->held[map]))
        terrain->facts[map].voids =
            decode(&terrain->grid, planes, ladder, levels, terrain->held[map]);
    free(levels);
    free(planes);
}

void heights_read(Transfer *transfer, Terrain *terrain) {
    for (int map = 0; map < terrain->map_count; map++)
        read_map(transfer, terrain, map);
}
