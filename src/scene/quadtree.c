#include "scene/quadtree.h"

#include <string.h>

#include "base/memory.h"
#include "platform/threads.h"
#include "terrain/whole.h"

typedef struct {
    Quadtree *tree;
    const Terrain *terrain;
} Job;

// One row of coarse cells, spread out to a value for each column so that the loop over the samples
// vectorises. At (u, v) in a cell the patch's height is north + drop * v + twist * min(u, v).
typedef struct {
    float *u, *north, *drop, *twist, *error;
} Band;

VECTORISED static void spread_cells(Band band, const float *upper, const float *lower, int cols,
                                    int stride) {
    for (int west = 0; west < cols - 1; west += stride) {
        int east = min_int(west + stride, cols - 1);
        float rise = upper[east] - upper[west], drop = lower[west] - upper[west],
              twist = lower[east] - lower[west] - rise;
        for (int col = west; col < east + (east == cols - 1); col++) {
            band.north[col] = upper[west] + rise * band.u[col];
            band.drop[col] = drop;
            band.twist[col] = twist;
        }
    }
}

VECTORISED static void compare_row(Band band, float *restrict error, const float *heights, int cols,
                                   float v) {
    for (int col = 0; col < cols; col++) {
        float above_north = band.drop[col] * v + band.twist[col] * min_float(band.u[col], v);
        error[col] = max_float(fabsf(heights[col] - band.north[col] - above_north), error[col]);
    }
}

static void raise_error(const Job *job, int map, NodeId id, float error_m) {
    if (!quadtree_has(job->tree, id))
        return;
    Node *node = &job->tree->nodes[map][quadtree_index(job->tree, id)];
    node->error_m = max_float(node->error_m, error_m);
}

static float largest(const float *values, int first, int last) {
    float most = 0;
    for (int i = first; i <= last; i++)
        most = max_float(values[i], most);
    return most;
}

// Hands the errors of the band'th row of coarse cells to the nodes that it lies in or beside. A
// node answers for the ring of cells around it too, since closing its seams coarsens them.
static void record_band(const Job *job, int map, int level, int band, const float *errors) {
    int stride = 1 << level, last = job->terrain->grid.cols - 1, row = band / PATCH_CELLS;
    bool is_first = band % PATCH_CELLS == 0, is_last = band % PATCH_CELLS == PATCH_CELLS - 1;
    int row_beside = is_first ? row - 1 : (is_last ? row + 1 : row);
    for (int col = 0; col < job->tree->levels[level].cols; col++) {
        int west = col * PATCH_CELLS * stride, east = min_int(west + PATCH_CELLS * stride, last);
        float own = largest(errors, west, east);
        float ring = max_float(largest(errors, max_int(west - stride, 0), west),
                               largest(errors, east, min_int(east + stride, last)));
        raise_error(job, map, (NodeId){level, col, row}, max_float(own, ring));
        raise_error(job, map, (NodeId){level, col, row_beside}, own);
    }
}

static void measure_errors(const Job *job, int map, int level, float *scratch) {
    int cols = job->terrain->grid.cols, rows = job->terrain->grid.rows, stride = 1 << level;
    const float *heights = job->terrain->heights[map];
    size_t n = (size_t)cols;
    Band band = {scratch, scratch + n, scratch + 2 * n, scratch + 3 * n, scratch + 4 * n};
    for (int col = 0; col < cols; col++) {
        int west = min_int(col, cols - 2) >> level << level;
        band.u[col] = (float)(col - west) / (float)min_int(stride, cols - 1 - west);
    }
    for (int north = 0; north < rows - 1; north += stride) {
        int south = min_int(north + stride, rows - 1);
        spread_cells(band, heights + index_of(0, north, cols), heights + index_of(0, south, cols),
                     cols, stride);
        memset(band.error, 0, n * sizeof(float));
        for (int row = north; row <= south; row++)
            compare_row(band, band.error, heights + index_of(0, row, cols), cols,
                        (float)(row - north) / (float)(south - north));
        record_band(job, map, level, north >> level, band.error);
    }
}

VECTORISED static void measure_leaves(const Job *job, int map, float *scratch) {
    int cols = job->terrain->grid.cols, rows = job->terrain->grid.rows;
    float *restrict low = scratch, *restrict high = scratch + cols;
    Node *leaf = job->tree->nodes[map];
    for (int north = 0; north < rows - 1; north += PATCH_CELLS) {
        for (int row = north; row <= min_int(north + PATCH_CELLS, rows - 1); row++) {
            const float *heights = job->terrain->heights[map] + index_of(0, row, cols);
            for (int col = 0; col < cols; col++) {
                low[col] = row == north ? heights[col] : min_float(heights[col], low[col]);
                high[col] = row == north ? heights[col] : max_float(heights[col], high[col]);
            }
        }
        for (int west = 0; west < cols - 1; west += PATCH_CELLS, leaf++) {
            *leaf = (Node){INFINITY, -INFINITY, 0};
            for (int col = west; col <= min_int(west + PATCH_CELLS, cols - 1); col++)
                *leaf =
                    (Node){min_float(low[col], leaf->low_m), max_float(high[col], leaf->high_m), 0};
        }
    }
}

static bool measure_level(void *context, int index, Error *error) {
    const Job *job = context;
    int map = index % job->terrain->map_count, level = index / job->terrain->map_count;
    float *scratch = allocate(5 * (size_t)job->terrain->grid.cols, sizeof *scratch, error);
    if (!scratch)
        return false;
    if (level == 0)
        measure_leaves(job, map, scratch);
    else
        measure_errors(job, map, level, scratch);
    free(scratch);
    return true;
}

static uint8_t leaf_cover(const Terrain *terrain, int west, int north) {
    if (!terrain->voids)
        return COVERS_GROUND;
    uint8_t covers = 0;
    for (int row = north; row <= min_int(north + PATCH_CELLS, terrain->grid.rows - 1); row++)
        for (int col = west; col <= min_int(west + PATCH_CELLS, terrain->grid.cols - 1); col++)
            covers |= terrain_is_void(terrain, col, row) ? COVERS_VOID : COVERS_GROUND;
    return covers;
}

static void gather_children(Quadtree *tree, int map_count, NodeId id) {
    size_t at = quadtree_index(tree, id);
    for (int child = 0; child < 4; child++) {
        if (!quadtree_has(tree, node_child(id, child)))
            continue;
        size_t below = quadtree_index(tree, node_child(id, child));
        tree->covers[at] |= tree->covers[below];
        for (int map = 0; map < map_count; map++) {
            Node *node = &tree->nodes[map][at], part = tree->nodes[map][below];
            node->low_m = child ? min_float(part.low_m, node->low_m) : part.low_m;
            node->high_m = child ? max_float(part.high_m, node->high_m) : part.high_m;
            node->error_m = max_float(node->error_m, ERROR_GROWTH * part.error_m);
        }
    }
}

static void lay_out_levels(Quadtree *tree, const Grid *grid) {
    for (int span = PATCH_CELLS;; span *= 2) {
        int level = tree->level_count++;
        int cols = tree->levels[level].cols = divide_up(grid->cols - 1, span);
        int rows = tree->levels[level].rows = divide_up(grid->rows - 1, span);
        tree->levels[level].first = tree->node_count;
        tree->node_count += area_of(cols, rows);
        if (cols == 1 && rows == 1)
            return;
    }
}

bool quadtree_build(Quadtree *tree, const Terrain *terrain, Error *error) {
    *tree = (Quadtree){0};
    lay_out_levels(tree, &terrain->grid);
    for (int map = 0; map < terrain->map_count; map++) {
        tree->nodes[map] = allocate(tree->node_count, sizeof(Node), error);
        if (!tree->nodes[map])
            return false;
    }
    tree->covers = allocate(tree->node_count, 1, error);
    if (!tree->covers || !parallel_try(tree->level_count * terrain->map_count, measure_level,
                                       &(Job){tree, terrain}, error))
        return false;
    for (NodeId id = {0}; id.level < tree->level_count; id.level++)
        for (id.row = 0; id.row < tree->levels[id.level].rows; id.row++)
            for (id.col = 0; id.col < tree->levels[id.level].cols; id.col++)
                if (id.level == 0)
                    tree->covers[quadtree_index(tree, id)] =
                        leaf_cover(terrain, id.col * PATCH_CELLS, id.row * PATCH_CELLS);
                else
                    gather_children(tree, terrain->map_count, id);
    for (size_t leaf = 0; leaf < area_of(tree->levels[0].cols, tree->levels[0].rows); leaf++)
        tree->ragged_leaves += tree->covers[leaf] == (COVERS_GROUND | COVERS_VOID);
    return true;
}

void quadtree_free(Quadtree *tree) {
    for (int map = 0; map < MAX_MAPS; map++)
        free(tree->nodes[map]);
    free(tree->covers);
    *tree = (Quadtree){0};
}
