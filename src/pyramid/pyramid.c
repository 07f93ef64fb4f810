#include "pyramid/pyramid.h"

#include "base/memory.h"
#include "platform/threads.h"

enum { KEPT_BYTES = 96 << 20, CACHE_BYTES = 64 << 20 };

// The pass goes over squares of this many cells. It takes each up to the level where it is one
// node.
enum { SQUARE_LEVEL = 7, SQUARE_CELLS = PATCH_CELLS << SQUARE_LEVEL };

// A level is measured against the one this far below it, or level 0. It takes on that one's errors,
// which by then are small beside its own.
enum { MEASURED_BELOW = 5 };
_Static_assert(SQUARE_LEVEL + 1 - MEASURED_BELOW >= ALWAYS_KEPT_LEVEL, "that level must be kept");

// The same ground as some samples of a level, in those of a finer level.
static Region finer_region(const Grid *grid, Region region, int level, int finer_level) {
    int shift = level - finer_level;
    Region finer = {.col = region.col << shift,
                    .row = region.row << shift,
                    .cols = ((region.cols - 1) << shift) + 1,
                    .rows = ((region.rows - 1) << shift) + 1};
    return region_overlap(finer, level_region(grid, finer_level));
}

// Fills in blocks 0 to `top` from a region of the map. Whether or not it succeeds, free them.
static bool climb(Block *blocks, int top, const Terrain *terrain, int map, Region region,
                  Error *error) {
    if (!block_read(&blocks[0], terrain, map, region, error))
        return false;
    for (int level = 1; level <= top; level++) {
        if (!block_halve(&blocks[level], &blocks[level - 1], error))
            return false;
        if (!block_measure(&blocks[level], &blocks[max_int(level - MEASURED_BELOW, 0)],
                           &terrain->grid, error))
            return false;
    }
    return true;
}

static void free_blocks(Block *blocks, int count) {
    for (int i = 0; i < count; i++)
        block_free(&blocks[i]);
}

// One level of every map, cut into squares that threads take in turn.
typedef struct {
    const Pyramid *pyramid;
    int level;
    int square_cells;
    int across, down;
    Progress *progress;
} Squares;

static Squares squares_of(const Pyramid *pyramid, int level, int square_cells, Progress *progress) {
    Region whole = level_region(&pyramid->terrain->grid, level);
    return (Squares){.pyramid = pyramid,
                     .level = level,
                     .square_cells = square_cells,
                     .across = divide_up(whole.cols - 1, square_cells),
                     .down = divide_up(whole.rows - 1, square_cells),
                     .progress = progress};
}

static int count_squares(const Squares *squares) {
    return squares->across * squares->down * squares->pyramid->terrain->map_count;
}

// Map by map and row by row, which is how files like to be read.
static Region square_at(const Squares *squares, int index, int *map) {
    int side = squares->square_cells;
    div_t place = div(index % (squares->across * squares->down), squares->across);
    *map = index / (squares->across * squares->down);
    Region square = {place.rem * side, place.quot * side, side + 1, side + 1};
    return region_overlap(square, level_region(&squares->pyramid->terrain->grid, squares->level));
}

static bool keep_blocks(const KeptLevels *kept, int map, const Block *blocks, int top,
                        Error *error) {
    for (int level = kept->first_level; level <= top; level++)
        if (!kept_write(kept, map, &blocks[level], error))
            return false;
    return true;
}

static bool summarise_square(void *context, int index, Error *error) {
    const Squares *squares = context;
    const KeptLevels *kept = &squares->pyramid->kept;
    int map;
    Region region = square_at(squares, index, &map);
    int top = min_int(SQUARE_LEVEL, kept->level_count - 1);
    Block blocks[SQUARE_LEVEL + 1] = {0};
    bool ok = climb(blocks, top, squares->pyramid->terrain, map, region, error);
    if (ok)
        ok = keep_blocks(kept, map, blocks, top, error);
    free_blocks(blocks, COUNT_OF(blocks));
    if (!ok)
        return false;
    return progress_advance(squares->progress, 1.0 / count_squares(squares), error);
}

enum { MADE, HALVED_FROM, MEASURED_ON, RAISING_BLOCKS };

static bool raise_block(Block blocks[RAISING_BLOCKS], const KeptLevels *kept, int map, int level,
                        Region region, Error *error) {
    const Grid *grid = &kept->grid;
    int base = level - MEASURED_BELOW;
    if (!kept_read(kept, map, level - 1, finer_region(grid, region, level, level - 1),
                   &blocks[HALVED_FROM], error))
        return false;
    if (!kept_read(kept, map, base, finer_region(grid, region, level, base), &blocks[MEASURED_ON],
                   error))
        return false;
    if (!block_halve(&blocks[MADE], &blocks[HALVED_FROM], error))
        return false;
    if (!block_measure(&blocks[MADE], &blocks[MEASURED_ON], grid, error))
        return false;
    return kept_write(kept, map, &blocks[MADE], error);
}

static bool raise_square(void *context, int index, Error *error) {
    const Squares *squares = context;
    int map;
    Region region = square_at(squares, index, &map);
    Block blocks[RAISING_BLOCKS] = {0};
    bool ok = raise_block(blocks, &squares->pyramid->kept, map, squares->level, region, error);
    free_blocks(blocks, COUNT_OF(blocks));
    if (!ok)
        return false;
    return progress_advance(squares->progress, 0, error);
}

static bool summarise(const Pyramid *pyramid, Progress *progress, Error *error) {
    Squares squares = squares_of(pyramid, 0, SQUARE_CELLS, progress);
    if (!parallel_try(count_squares(&squares), summarise_square, &squares, error))
        return false;
    for (int level = SQUARE_LEVEL + 1; level < pyramid->kept.level_count; level++) {
        squares = squares_of(pyramid, level, SQUARE_CELLS >> MEASURED_BELOW, progress);
        if (!parallel_try(count_squares(&squares), raise_square, &squares, error))
            return false;
    }
    return true;
}

bool pyramid_build(Pyramid *pyramid, const Terrain *terrain, const PyramidOptions *options,
                   Error *error) {
    *pyramid = (Pyramid){.terrain = terrain};
    pyramid->cache =
        tile_cache_create(options->cache_bytes ? options->cache_bytes : CACHE_BYTES, error);
    if (!pyramid->cache)
        return false;
    if (!kept_open(&pyramid->kept, terrain, options->kept_bytes ? options->kept_bytes : KEPT_BYTES,
                   error))
        return false;
    progress_begin(options->progress, "Preparing");
    bool ok = summarise(pyramid, options->progress, error);
    progress_end(options->progress);
    return ok;
}

void pyramid_free(Pyramid *pyramid) {
    tile_cache_free(pyramid->cache);
    kept_close(&pyramid->kept);
    *pyramid = (Pyramid){0};
}

static bool read_block(const Pyramid *pyramid, int map, int level, Region region, Block *block,
                       Error *error) {
    if (level >= pyramid->kept.first_level)
        return kept_read(&pyramid->kept, map, level, region, block, error);
    Block blocks[ALWAYS_KEPT_LEVEL] = {0};
    Region finest = finer_region(&pyramid->terrain->grid, region, level, 0);
    bool ok = climb(blocks, level, pyramid->terrain, map, finest, error);
    *block = blocks[level];
    free_blocks(blocks, level);
    return ok;
}

static Tile *make_tile(const Pyramid *pyramid, TileKey key, Error *error) {
    Block block = {0};
    Region region = tile_samples(&pyramid->terrain->grid, key.id);
    Tile *tile = NULL;
    if (read_block(pyramid, key.map, key.id.level, region, &block, error))
        tile = tile_create(pyramid->terrain, key.id, &block, error);
    block_free(&block);
    return tile;
}

const Tile *pyramid_acquire(const Pyramid *pyramid, TileKey key, Error *error) {
    const Tile *known = tile_cache_hold(pyramid->cache, key);
    if (known)
        return known;
    Tile *made = make_tile(pyramid, key, error);
    if (!made)
        return NULL;
    return tile_cache_add(pyramid->cache, key, made, error);
}

const Tile *pyramid_find(const Pyramid *pyramid, TileKey key) {
    return tile_cache_hold(pyramid->cache, key);
}

void pyramid_release(const Pyramid *pyramid, const Tile *tile) {
    tile_cache_release(pyramid->cache, tile);
}

void pyramid_discard(const Pyramid *pyramid, const Tile *tile) {
    tile_cache_discard(pyramid->cache, tile);
}

// A level that is being read whole.
typedef struct {
    Squares squares;
    int map;
    float *out;
} LevelRead;

static bool read_kept_square(const LevelRead *read, Region region, Region own, Error *error) {
    const KeptLevels *kept = &read->squares.pyramid->kept;
    int cols = level_region(&kept->grid, read->squares.level).cols;
    Block block;
    if (!kept_read(kept, read->map, read->squares.level, region, &block, error)) {
        block_free(&block);
        return false;
    }
    for (int row = 0; row < own.rows; row++) {
        const float *heights = block.heights + index_of(0, row, region.cols);
        const uint8_t *voids = block.voids + index_of(0, row, region.cols);
        float *out = read->out + index_of(own.col, own.row + row, cols);
        for (int col = 0; col < own.cols; col++)
            out[col] = voids[col] ? NAN : heights[col];
    }
    block_free(&block);
    return true;
}

static bool pick_square(const LevelRead *read, Region region, Region own, Error *error) {
    const Terrain *terrain = read->squares.pyramid->terrain;
    int level = read->squares.level;
    Region finest = finer_region(&terrain->grid, region, level, 0);
    float *samples = allocate(region_samples(finest), sizeof *samples, error);
    if (!samples)
        return false;
    if (!terrain_read(terrain, read->map, finest, samples, error)) {
        free(samples);
        return false;
    }
    for (int row = 0; row < own.rows; row++) {
        const float *heights =
            samples + index_of(0, min_int(row << level, finest.rows - 1), finest.cols);
        float *out =
            read->out + index_of(own.col, own.row + row, level_samples(terrain->grid.cols, level));
        for (int col = 0; col < own.cols; col++)
            out[col] = heights[min_int(col << level, finest.cols - 1)];
    }
    free(samples);
    return true;
}

static bool read_square(void *context, int index, Error *error) {
    const LevelRead *read = context;
    const KeptLevels *kept = &read->squares.pyramid->kept;
    int level = read->squares.level;
    int first_map;
    Region region = square_at(&read->squares, index, &first_map);
    Region own = level_own_part(&kept->grid, level, region);
    if (level >= kept->first_level)
        return read_kept_square(read, region, own, error);
    return pick_square(read, region, own, error);
}

bool pyramid_read_level(const Pyramid *pyramid, int map, int level, float *out, Error *error) {
    LevelRead read = {
        .squares = squares_of(pyramid, level, TILE_CELLS, NULL), .map = map, .out = out};
    return parallel_try(read.squares.across * read.squares.down, read_square, &read, error);
}
