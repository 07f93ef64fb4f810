#include "scene/slopes.h"

#include <string.h>

#include "base/memory.h"
#include "platform/threads.h"
#include "terrain/surface.h"
#include "terrain/whole.h"

// One level of one tile. The weight is the share of samples that have a slope of their own.
typedef struct {
    float *east, *south, *weight;
    int side;
} Plane;

typedef struct {
    Surface surface;
    SlopeLayout layout;
    int strip;
    SlopeTexel *out;
} Job;

SlopeLayout slope_layout(const Terrain *terrain) {
    const Grid *grid = &terrain->grid;
    SlopeLayout layout = {.level_count = 1, .tile = 1};
    while (layout.level_count < MAX_SLOPE_LEVELS &&
           layout.tile * 48 < max_int(grid->cols, grid->rows)) {
        layout.level_count++;
        layout.tile *= 2;
    }
    layout.cols = divide_up(grid->cols, layout.tile) * layout.tile;
    layout.rows = divide_up(grid->rows, layout.tile) * layout.tile;
    // The steepest possible slope is stored as 32768.
    layout.scale =
        32768 * fmin(grid->cell_x, grid->cell_z) / fmax(terrain->top_m - terrain->lowest_m, 1e-9);
    return layout;
}

size_t slope_level_offset(const SlopeLayout *layout, int level) {
    size_t offset = 0;
    for (int finer = 0; finer < level; finer++)
        offset += area_of(layout->cols >> finer, layout->tile >> finer);
    return offset;
}

// Values too small for a normal half float become 0.
static inline uint16_t to_half(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    int32_t size = ((int32_t)(bits & 0x7FFFFFFF) - (112 << 23) + 0x1000) / 0x2000;
    return (uint16_t)((bits >> 16 & 0x8000) | (uint32_t)(size < 0x400 ? 0 : size));
}

// A void beside the ground takes the slope of that ground, so that filtering leaves no rim.
static bool careful_slope(const Surface *surface, int col, int row, Slope *slope) {
    const Terrain *terrain = surface->terrain;
    static const int steps[9][2] = {{0, 0},   {-1, 0}, {1, 0},  {0, -1}, {0, 1},
                                    {-1, -1}, {1, 1},  {1, -1}, {-1, 1}};
    for (int i = 0; i < COUNT_OF(steps); i++) {
        int c = clamp_int(col + steps[i][0], 0, terrain->grid.cols - 1),
            r = clamp_int(row + steps[i][1], 0, terrain->grid.rows - 1);
        if (!terrain_is_void(terrain, c, r)) {
            *slope = surface_sample_slope(surface, c, r);
            return true;
        }
    }
    return false;
}

// Replaces what plain central differences could not give: at an edge, or at or beside a void.
static void mend_sample(const Job *job, Plane plane, size_t at, int col, int row) {
    Slope slope = {0};
    plane.weight[at] = careful_slope(&job->surface, col, row, &slope);
    plane.east[at] = (float)(slope.x * job->layout.scale);
    plane.south[at] = (float)(slope.z * job->layout.scale);
}

VECTORISED static void fill_row(const Job *job, Plane plane, int west, int y) {
    const Terrain *terrain = job->surface.terrain;
    int cols = terrain->grid.cols, rows = terrain->grid.rows;
    int row = min_int(job->strip * plane.side + y, rows - 1), north = max_int(row - 1, 0),
        south = min_int(row + 1, rows - 1);
    const float *heights = terrain->heights[job->surface.pose.maps[0]] + west;
    const float *here = heights + index_of(0, row, cols),
                *above = heights + index_of(0, north, cols),
                *below = heights + index_of(0, south, cols);
    float per_x = (float)(job->layout.scale / (2 * terrain->grid.cell_x)),
          per_z = (float)(job->layout.scale / ((south - north) * terrain->grid.cell_z));
    size_t at = index_of(0, y, plane.side);
    float *restrict easts = plane.east + at, *restrict souths = plane.south + at;
    int first = west == 0, end = min_int(plane.side, cols - 1 - west);
    for (int x = first; x < end; x++) {
        easts[x] = (here[x + 1] - here[x - 1]) * per_x;
        souths[x] = (below[x] - above[x]) * per_z;
    }
    for (int x = 0; x < plane.side; x++)
        plane.weight[at + (size_t)x] = 1;
    const uint8_t *voids = terrain->voids ? terrain->voids + index_of(west, row, cols) : NULL;
    for (int x = 0; x < plane.side && (voids || first > 0 || end < plane.side); x++)
        if (x < first || x >= end || (voids && voids[x]))
            mend_sample(job, plane, at + (size_t)x, min_int(west + x, cols - 1), row);
}

static inline float weighted_sum(const float *values, const float *weights, int side) {
    return values[0] * weights[0] + values[1] * weights[1] + values[side] * weights[side] +
           values[side + 1] * weights[side + 1];
}

VECTORISED static void halve(Plane fine, Plane coarse) {
    for (int y = 0; y < coarse.side; y++)
        for (int x = 0; x < coarse.side; x++) {
            size_t from = index_of(2 * x, 2 * y, fine.side), to = index_of(x, y, coarse.side);
            const float *w = fine.weight + from;
            float total = w[0] + w[1] + w[fine.side] + w[fine.side + 1],
                  share = 1 / (total + 1e-30F);
            coarse.east[to] = weighted_sum(fine.east + from, w, fine.side) * share;
            coarse.south[to] = weighted_sum(fine.south + from, w, fine.side) * share;
            coarse.weight[to] = total / 4;
        }
}

static void fill_voids_from(Plane coarse, Plane fine) {
    for (int y = 0; y < fine.side; y++)
        for (int x = 0; x < fine.side; x++) {
            size_t to = index_of(x, y, fine.side), from = index_of(x / 2, y / 2, coarse.side);
            if (fine.weight[to] == 0) {
                fine.east[to] = coarse.east[from];
                fine.south[to] = coarse.south[from];
            }
        }
}

VECTORISED static void store(const Job *job, Plane plane, int level, int tile) {
    SlopeTexel *first = job->out + slope_level_offset(&job->layout, level);
    for (int y = 0; y < plane.side; y++) {
        SlopeTexel *out = first + index_of(tile * plane.side, y, job->layout.cols >> level);
        size_t at = index_of(0, y, plane.side);
        for (size_t x = 0; x < (size_t)plane.side; x++) {
            out[x].east = to_half(plane.east[at + x]);
            out[x].south = to_half(plane.south[at + x]);
        }
    }
}

static bool make_tile(void *context, int tile, Error *error) {
    const Job *job = context;
    int side = job->layout.tile, last = job->layout.level_count - 1;
    float *memory = allocate(4 * area_of(side, side), sizeof *memory, error), *next = memory;
    if (!memory)
        return false;
    Plane planes[MAX_SLOPE_LEVELS] = {0};
    for (int level = 0; level <= last; level++) {
        size_t area = area_of(side >> level, side >> level);
        planes[level] = (Plane){next, next + area, next + 2 * area, side >> level};
        next += 3 * area;
    }
    for (int y = 0; y < planes[0].side; y++)
        fill_row(job, planes[0], tile * side, y);
    for (int level = 0; level < last; level++)
        halve(planes[level], planes[level + 1]);
    for (int level = last; level >= 0; level--) {
        if (level < last && job->surface.terrain->voids)
            fill_voids_from(planes[level + 1], planes[level]);
        store(job, planes[level], level, tile);
    }
    free(memory);
    return true;
}

bool slope_strip(const Terrain *terrain, int map, int strip, SlopeTexel *out, Error *error) {
    Job job = {{terrain, {{map, map}, {1, 0}}}, slope_layout(terrain), strip, out};
    return parallel_try(job.layout.cols / job.layout.tile, make_tile, &job, error);
}
