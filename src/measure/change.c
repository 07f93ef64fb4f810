#include "measure/change.h"

#include <string.h>

#include "base/memory.h"
#include "platform/threads.h"
#include "terrain/whole.h"

// The rows are cut into a fixed number of parts, whose results are joined in order.
enum { PARTS = 8, BINS = 1 << 16 };

// The share of the changed samples that the colour range holds.
static const double RANGE_SHARE = 0.95;

// Floats are ranked by counting: first by the upper half of their bits, then by the lower.
typedef struct {
    const Terrain *terrain;
    int first;
    bool from_centre; // rank |d - centre| instead of d
    float centre;
    int upper_half; // of the keys whose lower halves are counted; -1 to count upper halves
    uint32_t (*counts)[BINS];
    double threshold_m;
    Change parts[PARTS];
} Job;

static int first_row(const Job *job, int part) {
    return job->terrain->grid.rows * part / PARTS;
}

// Whole numbers in the same order as the floats.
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

static void count_part(void *context, int part) {
    const Job *job = context;
    const Terrain *terrain = job->terrain;
    const float *before = terrain->heights[job->first], *after = terrain->heights[job->first + 1];
    const uint8_t *voids = terrain->voids;
    uint32_t *counts = memset(job->counts[part], 0, sizeof job->counts[part]);
    const int upper_half = job->upper_half, cols = terrain->grid.cols;
    for (size_t i = index_of(0, first_row(job, part), cols),
                end = index_of(0, first_row(job, part + 1), cols);
         i < end; i++) {
        float d = after[i] - before[i];
        uint32_t key = key_of(job->from_centre ? fabsf(d - job->centre) : d);
        if ((upper_half < 0 || (int)(key >> 16) == upper_half) &&
            !(voids && (voids[i] & VOID_HERE)))
            counts[upper_half < 0 ? key >> 16 : key & 0xFFFF]++;
    }
}

// Leaves the counts of all parts in the first.
static void count(Job *job, int upper_half) {
    job->upper_half = upper_half;
    parallel_for(PARTS, count_part, job);
    for (int part = 1; part < PARTS; part++)
        for (int bin = 0; bin < BINS; bin++)
            job->counts[0][bin] += job->counts[part][bin];
}

// The bin that holds the value of a rank, which becomes its rank within that bin.
static uint32_t find_bin(const Job *job, size_t *rank) {
    uint32_t bin = 0;
    for (; bin < BINS - 1 && *rank >= job->counts[0][bin]; bin++)
        *rank -= job->counts[0][bin];
    return bin;
}

static double median(Job *job) {
    size_t samples = grid_samples(&job->terrain->grid) - job->terrain->void_count;
    size_t ranks[2] = {(samples - 1) / 2, samples / 2};
    count(job, -1);
    uint32_t uppers[2] = {find_bin(job, &ranks[0]), find_bin(job, &ranks[1])};
    double sum = 0;
    for (int i = 0; i < 2; i++) {
        if (job->upper_half != (int)uppers[i])
            count(job, (int)uppers[i]);
        sum += value_of(uppers[i] << 16 | find_bin(job, &ranks[i]));
    }
    return sum / 2;
}

bool change_medians(const Terrain *terrain, int first, double *median_m, double *nmad_m,
                    Error *error) {
    if (!terrain_make_whole(terrain, error))
        return false;
    Job job = {
        .terrain = terrain, .first = first, .counts = allocate(PARTS, sizeof *job.counts, error)};
    if (!job.counts)
        return false;
    *median_m = median(&job);
    job.from_centre = true;
    job.centre = (float)*median_m;
    *nmad_m = 1.4826 * median(&job);
    free(job.counts);
    return true;
}

// Until the parts are joined, mean_m and rmse_m hold sums.
static void add_change(Change *total, const Change *part, double area_m2) {
    total->samples += part->samples;
    total->loss_m3 += part->loss_m3 * area_m2;
    total->gain_m3 += part->gain_m3 * area_m2;
    total->loss_area_m2 += part->loss_area_m2 * area_m2;
    total->gain_area_m2 += part->gain_area_m2 * area_m2;
    total->void_area_m2 += part->void_area_m2 * area_m2;
    total->area_m2 += part->area_m2 * area_m2;
    total->min_m = min_double(total->min_m, part->min_m);
    total->max_m = max_double(total->max_m, part->max_m);
    total->mean_m += part->mean_m;
    total->rmse_m += part->rmse_m;
}

static const Change NO_CHANGE = {.min_m = INFINITY, .max_m = -INFINITY};

// If the terrain's cells are all alike, the sums are as if each had an area of 1.
static Change sum_row(const Job *job, int row) {
    const Terrain *terrain = job->terrain;
    const CellAreas *areas = &terrain->areas;
    size_t start = index_of(0, row, terrain->grid.cols);
    const float *before = terrain->heights[job->first] + start,
                *after = terrain->heights[job->first + 1] + start;
    double nodes[MAX_AREA_NODES], nodes_per_col = (areas->cols - 1.0) / (terrain->grid.cols - 1);
    if (areas->m2)
        cell_areas_along(areas, row / (terrain->grid.rows - 1.0), nodes);
    Change sum = NO_CHANGE;
    for (int col = 0; col < terrain->grid.cols; col++) {
        double area = areas->m2 ? cell_area_between(areas, nodes, col * nodes_per_col) : 1;
        if (terrain_is_void(terrain, col, row)) {
            sum.void_area_m2 += area;
            continue;
        }
        double d = (double)after[col] - before[col];
        double is_loss = -d > job->threshold_m, is_gain = d > job->threshold_m;
        Change one = {.samples = 1,
                      .loss_m3 = -d * is_loss,
                      .gain_m3 = d * is_gain,
                      .loss_area_m2 = is_loss,
                      .gain_area_m2 = is_gain,
                      .area_m2 = 1,
                      .min_m = d,
                      .max_m = d,
                      .mean_m = d,
                      .rmse_m = d * d};
        add_change(&sum, &one, area);
    }
    return sum;
}

static void sum_part(void *context, int part) {
    Job *job = context;
    const Terrain *terrain = job->terrain;
    double area_m2 = terrain->areas.m2 ? 1 : terrain->grid.cell_x * terrain->grid.cell_z;
    job->parts[part] = NO_CHANGE;
    for (int row = first_row(job, part); row < first_row(job, part + 1); row++) {
        Change sum = sum_row(job, row);
        add_change(&job->parts[part], &sum, area_m2);
    }
}

static double robust_range(Job *job, size_t samples) {
    job->from_centre = true;
    count(job, -1);
    size_t unchanged = job->counts[0][key_of(0) >> 16];
    if (unchanged == samples)
        return 0;
    size_t rank = unchanged + (size_t)(RANGE_SHARE * (double)(samples - unchanged - 1));
    return round_figure(value_of(find_bin(job, &rank) << 16));
}

bool change_measure(Change *change, const Terrain *terrain, int first, double threshold_m,
                    Error *error) {
    if (!terrain_make_whole(terrain, error))
        return false;
    Job job = {.terrain = terrain,
               .first = first,
               .threshold_m = threshold_m,
               .counts = allocate(PARTS, sizeof *job.counts, error)};
    if (!job.counts)
        return false;
    parallel_for(PARTS, sum_part, &job);
    *change = NO_CHANGE;
    for (int part = 0; part < PARTS; part++)
        add_change(change, &job.parts[part], 1);
    change->mean_m /= (double)change->samples;
    change->rmse_m = sqrt(change->rmse_m / (double)change->samples);
    change->range_m = robust_range(&job, change->samples);
    free(job.counts);
    return true;
}
