#include "pyramid/tile.h"

#include "base/memory.h"
#include "pyramid/mipmaps.h"

// Along one side. It is never a power of two: a software renderer has a path of its own for those,
// and would compile every shader again.
static int count_texels(int samples_left) {
    int cells = min_int(samples_left - 1, TILE_CELLS);
    int count = (divide_up(cells, TILE_APRON) + 2) * TILE_APRON;
    bool is_power_of_two = (count & (count - 1)) == 0;
    return is_power_of_two ? count + TILE_APRON : count;
}

static Region texels_of(const Grid *grid, TileId id) {
    Region whole = level_region(grid, id.level);
    return (Region){.col = id.col * TILE_CELLS - TILE_APRON,
                    .row = id.row * TILE_CELLS - TILE_APRON,
                    .cols = count_texels(whole.cols - id.col * TILE_CELLS),
                    .rows = count_texels(whole.rows - id.row * TILE_CELLS)};
}

// One more than the texels, since the last of those holds the mean slope of a whole cell.
Region tile_samples(const Grid *grid, TileId id) {
    Region texels = texels_of(grid, id);
    texels.cols++;
    texels.rows++;
    return region_overlap(texels, level_region(grid, id.level));
}

double tile_slope_scale(const Terrain *terrain) {
    double span_m = fmax(terrain->top_m - terrain->lowest_m, 1e-9);
    return 32768 * fmin(terrain->grid.cell_x, terrain->grid.cell_z) / span_m;
}

// Copies one plane of a block to the texels, and repeats its edges where they go beyond it.
static void pad_plane(const float *plane, Region from, Region to, float *out) {
    Region shared = region_overlap(from, to);
    int first = shared.col - to.col;
    for (int row = 0; row < to.rows; row++, out += to.cols) {
        int from_row = clamp_int(to.row + row - from.row, 0, from.rows - 1);
        memcpy(out + first, plane + index_of(0, from_row, from.cols),
               (size_t)shared.cols * sizeof *out);
        for (int col = 0; col < first; col++)
            out[col] = out[first];
        for (int col = first + shared.cols; col < to.cols; col++)
            out[col] = out[first + shared.cols - 1];
    }
}

static void mark_void(const Tile *tile, int col, int row) {
    static const struct {
        int east, south, bit;
    } told[] = {{0, 0, VOID_HERE},         {-1, 0, VOID_EAST}, {0, -1, VOID_SOUTH},
                {-1, -1, VOID_SOUTH_EAST}, {1, 0, VOID_WEST},  {0, 1, VOID_NORTH}};
    Region texels = tile->texels;
    for (int i = 0; i < COUNT_OF(told); i++) {
        int x = col + told[i].east - texels.col;
        int y = row + told[i].south - texels.row;
        if (x >= 0 && y >= 0 && x < texels.cols && y < texels.rows)
            tile->voids[index_of(x, y, texels.cols)] |= (uint8_t)told[i].bit;
    }
}

static void mark_voids(const Tile *tile, const Block *block) {
    Region region = block->region;
    for (int row = 0; row < region.rows; row++)
        for (int col = 0; col < region.cols; col++)
            if (block->voids[index_of(col, row, region.cols)])
                mark_void(tile, region.col + col, region.row + row);
}

// Values too small for a normal half float become 0.
static inline uint16_t to_half(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    int32_t size = ((int32_t)(bits & 0x7FFFFFFF) - (112 << 23) + 0x1000) / 0x2000;
    return (uint16_t)((bits >> 16 & 0x8000) | (uint32_t)(size < 0x400 ? 0 : size));
}

// One mipmap of the slopes.
typedef struct {
    float *east, *south;
    int cols, rows;
} SlopePlanes;

VECTORISED static void store_slopes(const SlopePlanes *planes, float scale,
                                    SlopeTexel *restrict out) {
    int cols = planes->cols, rows = planes->rows;
    size_t count = area_of(cols, rows);
    int voids = 0;
    for (size_t i = 0; i < count; i++) {
        out[i].east = to_half(planes->east[i] * scale);
        out[i].south = to_half(planes->south[i] * scale);
        voids += isnan(planes->east[i]) != 0;
    }
    if (voids == 0)
        return;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            size_t at = index_of(col, row, cols);
            if (!isnan(planes->east[at]))
                continue;
            out[at].east = to_half(mipmap_dilated(planes->east, cols, rows, col, row) * scale);
            out[at].south = to_half(mipmap_dilated(planes->south, cols, rows, col, row) * scale);
        }
}

static bool make_slopes(Tile *tile, SlopeTexel *out, const Block *block, double scale,
                        Error *error) {
    SlopePlanes planes = {.cols = tile->texels.cols, .rows = tile->texels.rows};
    planes.east = allocate(area_of(planes.cols, planes.rows), 2 * sizeof(float), error);
    if (!planes.east)
        return false;
    planes.south = planes.east + area_of(planes.cols, planes.rows);
    pad_plane(block->east, block->region, tile->texels, planes.east);
    pad_plane(block->south, block->region, tile->texels, planes.south);
    for (int mipmap = 0; mipmap < SLOPE_MIPMAPS; mipmap++) {
        tile->slopes[mipmap] = out;
        store_slopes(&planes, (float)scale, out);
        out += area_of(planes.cols, planes.rows);
        mipmap_halve(planes.east, planes.cols, planes.rows);
        mipmap_halve(planes.south, planes.cols, planes.rows);
        planes.cols /= 2;
        planes.rows /= 2;
    }
    free(planes.east);
    return true;
}

// Of some cells, counted from the block's first.
static float largest_error(const Block *block, Region cells) {
    Region all = {.cols = block->region.cols - 1, .rows = block->region.rows - 1};
    cells = region_overlap(cells, all);
    float most = 0;
    for (int row = cells.row; row < cells.row + cells.rows; row++)
        for (int col = cells.col; col < cells.col + cells.cols; col++)
            most = max_float(block->errors[index_of(col, row, block->region.cols)], most);
    return most;
}

// A node answers for the cells beside it too, since closing its seams coarsens them.
static float node_error(const Block *block, int col, int row) {
    if (block->level == 0)
        return 0;
    int west = col * PATCH_CELLS, north = row * PATCH_CELLS;
    Region wide = {west - 1, north, PATCH_CELLS + 2, PATCH_CELLS};
    Region tall = {west, north - 1, PATCH_CELLS, PATCH_CELLS + 2};
    return max_float(largest_error(block, wide), largest_error(block, tall));
}

static void make_nodes(Tile *tile, TileId id, const Block *block) {
    Region given = nodes_of(block->region);
    Region square = {id.col * TILE_NODES, id.row * TILE_NODES, TILE_NODES, TILE_NODES};
    Region own = region_overlap(square, given);
    for (int row = own.row; row < own.row + own.rows; row++)
        for (int col = own.col; col < own.col + own.cols; col++) {
            Node *node = &tile->nodes[node_index((NodeId){id.level, col, row})];
            node->bounds = block->bounds[region_index(given, col, row)];
            node->error_m = node_error(block, col - given.col, row - given.row);
        }
}

// One allocation holds it and its planes. The mipmaps add less than a third to the slopes.
Tile *tile_create(const Terrain *terrain, TileId id, const Block *block, Error *error) {
    Region texels = texels_of(&terrain->grid, id);
    size_t count = region_samples(texels);
    size_t slope_count = count + count / 3;
    bool has_voids = block_has_voids(block);
    size_t float_count = id.level > 0 ? 2 * count : count;
    size_t bytes = sizeof(Tile) + float_count * sizeof(float) + slope_count * sizeof(SlopeTexel) +
                   (has_voids ? count : 0);
    Tile *tile = allocate(bytes, 1, error);
    if (!tile)
        return NULL;
    tile->texels = texels;
    tile->bytes = bytes;
    tile->heights = (float *)(tile + 1);
    SlopeTexel *slopes = (SlopeTexel *)(tile->heights + float_count);
    if (!make_slopes(tile, slopes, block, tile_slope_scale(terrain), error)) {
        free(tile);
        return NULL;
    }
    pad_plane(block->heights, block->region, texels, tile->heights);
    if (id.level > 0) {
        tile->means = tile->heights + count;
        pad_plane(block->means, block->region, texels, tile->means);
    }
    make_nodes(tile, id, block);
    if (has_voids) {
        tile->voids = (uint8_t *)(slopes + slope_count);
        mark_voids(tile, block);
    }
    return tile;
}

void tile_free(Tile *tile) {
    free(tile);
}
