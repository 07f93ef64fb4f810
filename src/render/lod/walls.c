#include "render/lod/walls.h"

#include "base/memory.h"

// With more than this in view the voids are a speckle, whose walls would cost more than the ground.
enum { MOST_RAGGED_NODES = 12000 };

// Walls stand this far above the ground, which closes any hairline between the two.
static const double LIP_PX = 0.3;

typedef struct {
    Walls *walls;
    const Grid *grid;
    Surface surface;
    Vec3 eye;
    Box bounds;
    double lip_m; // for each metre from the eye
    bool outlines_voids;
    size_t ragged_nodes; // so far: those with both ground and void
    // The patch at hand, and the tiles under it. Holes are cut from the cells of their level.
    const Patch *patch;
    TileId tile_id;
    const Tile *tiles[2];
    bool has_failed; // to grow the list; checked after each patch, which adds many walls
    Error *error;
} WallBuilder;

// Of the tiles' level.
typedef struct {
    int col, row;
} Corner;

static double sample_height(const WallBuilder *b, int col, int row) {
    size_t at = tile_texel(b->tiles[0], b->tile_id.level, col, row);
    return surface_blend(&b->surface, b->tiles[0]->heights[at], b->tiles[1]->heights[at]);
}

// Over a sample of the patch, the height of a grid that takes every so many.
static double strided_height(const WallBuilder *b, int stride, int col, int row) {
    int west = col / stride * stride;
    int north = row / stride * stride;
    int east = col > west ? min_int(west + stride, b->grid->cols - 1) : west;
    int south = row > north ? min_int(north + stride, b->grid->rows - 1) : north;
    CellCorners heights = {.nw = sample_height(b, west, north),
                           .ne = sample_height(b, east, north),
                           .sw = sample_height(b, west, south),
                           .se = sample_height(b, east, south)};
    return cell_interpolate(heights, (double)(col - west) / max_int(east - west, 1),
                            (double)(row - north) / max_int(south - north, 1));
}

// Where the patch is drawn, seams aside.
static Vec3 top_at(const WallBuilder *b, Corner corner) {
    int col = min_int(corner.col << b->tile_id.level, b->grid->cols - 1);
    int row = min_int(corner.row << b->tile_id.level, b->grid->rows - 1);
    double parent_m = strided_height(b, 2 * b->patch->stride, col, row);
    double own_m = strided_height(b, b->patch->stride, col, row);
    double height_m =
        clamp(lerp(parent_m, own_m, b->patch->morph), b->bounds.low.y, b->bounds.high.y);
    return (Vec3){grid_x(b->grid, col), height_m, grid_z(b->grid, row)};
}

static WallVertex wall_vertex(const WallBuilder *b, Vec3 at, bool is_top, Vec3 outward) {
    if (!is_top)
        at.y = b->bounds.low.y;
    Vec3 from_eye = vec3_sub(at, b->eye);
    if (is_top)
        from_eye.y += b->lip_m * vec3_length(from_eye);
    double altitude = (at.y - b->bounds.low.y) / (b->bounds.high.y - b->bounds.low.y);
    WallVertex vertex = {.outward = {(float)outward.x, (float)outward.z},
                         .altitude = (float)altitude};
    vec3_store(from_eye, vertex.position);
    return vertex;
}

// Going from `from` to `to` on a map with north up, the ground is on the right.
static void add_wall(WallBuilder *b, Corner from, Corner to) {
    Vec3 start = top_at(b, from);
    Vec3 end = top_at(b, to);
    Vec3 outward = vec3_unit((Vec3){end.z - start.z, 0, start.x - end.x});
    if (vec3_dot(outward, vec3_sub(b->eye, start)) <= 0)
        return;
    const WallVertex corners[4] = {
        wall_vertex(b, start, false, outward), wall_vertex(b, end, false, outward),
        wall_vertex(b, start, true, outward), wall_vertex(b, end, true, outward)};
    static const int triangles[6] = {0, 1, 2, 1, 2, 3};
    Walls *walls = b->walls;
    if (!reserve(&walls->vertices, &walls->capacity, walls->count + 6, sizeof(WallVertex),
                 b->error)) {
        b->has_failed = true;
        return;
    }
    for (int i = 0; i < COUNT_OF(triangles); i++)
        walls->vertices[walls->count++] = corners[triangles[i]];
}

static int void_bits(const WallBuilder *b, int col, int row) {
    Region texels = b->tiles[0]->texels;
    size_t at = index_of(col - texels.col, row - texels.row, texels.cols);
    int bits = 0;
    for (int i = 0; i < 2; i++)
        if (b->tiles[i]->voids)
            bits |= b->tiles[i]->voids[at];
    return bits;
}

typedef enum { SOUTH_WEST = VOID_SOUTH, NORTH_EAST = VOID_EAST } Triangle;

static bool has_triangle(const WallBuilder *b, int col, int row, Triangle triangle) {
    Region whole = level_region(b->grid, b->tile_id.level);
    if (col < 0 || row < 0 || col >= whole.cols - 1 || row >= whole.rows - 1)
        return false;
    return !(void_bits(b, col, row) & (VOID_HERE | VOID_SOUTH_EAST | (int)triangle));
}

static void add_around_holes(WallBuilder *b, int col, int row) {
    Corner nw = {col, row}, ne = {col + 1, row}, sw = {col, row + 1}, se = {col + 1, row + 1};
    bool has_north_east = has_triangle(b, col, row, NORTH_EAST);
    bool has_south_west = has_triangle(b, col, row, SOUTH_WEST);
    if (has_north_east && !has_south_west)
        add_wall(b, se, nw);
    if (has_south_west && !has_north_east)
        add_wall(b, nw, se);
    if (!has_north_east && has_triangle(b, col, row - 1, SOUTH_WEST))
        add_wall(b, ne, nw);
    if (!has_north_east && has_triangle(b, col + 1, row, SOUTH_WEST))
        add_wall(b, se, ne);
    if (!has_south_west && has_triangle(b, col, row + 1, NORTH_EAST))
        add_wall(b, sw, se);
    if (!has_south_west && has_triangle(b, col - 1, row, NORTH_EAST))
        add_wall(b, nw, sw);
}

// For the sides of some cells that lie on the map's border.
static void add_along_border(WallBuilder *b, Region cells) {
    Region whole = level_region(b->grid, b->tile_id.level);
    int east = cells.col + cells.cols;
    int south = cells.row + cells.rows;
    for (int col = cells.col; col < east; col++) {
        int next = col + 1;
        if (cells.row == 0 && has_triangle(b, col, 0, NORTH_EAST))
            add_wall(b, (Corner){col, 0}, (Corner){next, 0});
        if (south == whole.rows - 1 && has_triangle(b, col, south - 1, SOUTH_WEST))
            add_wall(b, (Corner){next, south}, (Corner){col, south});
    }
    for (int row = cells.row; row < south; row++) {
        int next = row + 1;
        if (cells.col == 0 && has_triangle(b, 0, row, SOUTH_WEST))
            add_wall(b, (Corner){0, next}, (Corner){0, row});
        if (east == whole.cols - 1 && has_triangle(b, east - 1, row, NORTH_EAST))
            add_wall(b, (Corner){east, row}, (Corner){east, next});
    }
}

static bool is_near_void(const WallBuilder *b, int col, int row) {
    for (int y = row - 1; y <= row + 2; y++)
        for (int x = col - 1; x <= col + 2; x++)
            if (void_bits(b, x, y) & VOID_HERE)
                return true;
    return false;
}

// The next patch may cut its holes from a coarser level, so that their outline steps at the seam. A
// wall closes the step; where there is none, it is buried.
static void add_at_seams(WallBuilder *b, Region cells, int col, int row) {
    Corner nw = {col, row}, ne = {col + 1, row}, sw = {col, row + 1}, se = {col + 1, row + 1};
    bool is_north = row == cells.row, is_south = row == cells.row + cells.rows - 1;
    bool is_west = col == cells.col, is_east = col == cells.col + cells.cols - 1;
    if (!(is_north || is_south || is_west || is_east) || !is_near_void(b, col, row))
        return;
    if (is_north && has_triangle(b, col, row, NORTH_EAST))
        add_wall(b, nw, ne);
    if (is_east && has_triangle(b, col, row, NORTH_EAST))
        add_wall(b, ne, se);
    if (is_south && has_triangle(b, col, row, SOUTH_WEST))
        add_wall(b, se, sw);
    if (is_west && has_triangle(b, col, row, SOUTH_WEST))
        add_wall(b, sw, nw);
}

static void add_around_voids(WallBuilder *b, Region cells) {
    Region nodes = nodes_of((Region){cells.col, cells.row, cells.cols + 1, cells.rows + 1});
    for (int row = nodes.row; row < nodes.row + nodes.rows; row++)
        for (int col = nodes.col; col < nodes.col + nodes.cols; col++) {
            size_t at = node_index((NodeId){b->tile_id.level, col, row});
            int first = b->tiles[0]->nodes[at].bounds.covers;
            int second = b->tiles[1]->nodes[at].bounds.covers;
            if (!(first & second & COVERS_GROUND) || !((first | second) & COVERS_VOID))
                continue;
            b->ragged_nodes++;
            Region square = {col * PATCH_CELLS, row * PATCH_CELLS, PATCH_CELLS, PATCH_CELLS};
            Region own = region_overlap(square, cells);
            for (int y = own.row; y < own.row + own.rows; y++)
                for (int x = own.col; x < own.col + own.cols; x++) {
                    add_around_holes(b, x, y);
                    add_at_seams(b, cells, x, y);
                }
        }
}

// The tiles that the patch's holes are cut from; or, until they come, those of its own level.
static bool find_tiles(WallBuilder *b, Lod *lod, Fetcher *fetcher) {
    const Patch *patch = b->patch;
    TileId id = patch_tile(patch, patch->has_voids ? patch->texture_level : patch->level);
    NodePage *page = pages_open(&lod->pages, id, b->error);
    if (!page)
        return false;
    if (!page->tiles[0] &&
        !pages_ask_for(&lod->pages, page, fetcher, b->surface.pose.maps, false, b->error))
        return false;
    if (!page->tiles[0])
        page = pages_find(&lod->pages, patch_tile(patch, patch->level));
    b->tile_id = page->id;
    memcpy(b->tiles, page->tiles, sizeof b->tiles);
    return true;
}

static bool add_patch(WallBuilder *b, const Patch *patch, Lod *lod, Fetcher *fetcher) {
    Region samples = node_samples(b->grid, node_over(patch->level, patch->col, patch->row));
    bool is_ragged = patch->has_voids && b->outlines_voids;
    if (!is_ragged && !grid_has_on_border(b->grid, samples))
        return true;
    b->patch = patch;
    if (!find_tiles(b, lod, fetcher))
        return false;
    int level = b->tile_id.level;
    Region cells = {.col = samples.col >> level,
                    .row = samples.row >> level,
                    .cols = level_samples(samples.cols, level) - 1,
                    .rows = level_samples(samples.rows, level) - 1};
    add_along_border(b, cells);
    if (is_ragged)
        add_around_voids(b, cells);
    return !b->has_failed;
}

static bool add_patches(WallBuilder *b, Lod *lod, Fetcher *fetcher) {
    b->walls->count = 0;
    b->ragged_nodes = 0;
    for (size_t i = 0; i < lod->count; i++) {
        if (!add_patch(b, &lod->patches[i], lod, fetcher))
            return false;
        if (b->ragged_nodes > MOST_RAGGED_NODES)
            break; // a speckle
    }
    return true;
}

bool walls_build(Walls *walls, Lod *lod, Fetcher *fetcher, const View *view, Error *error) {
    walls->count = 0;
    if (modes[view->mode].is_data || view->camera.ortho_height_m > 0)
        return true; // from straight above they are all edge on
    const Terrain *terrain = fetcher->pyramid->terrain;
    WallBuilder b = {.walls = walls,
                     .grid = &terrain->grid,
                     .surface = view_surface(view, terrain),
                     .eye = view->camera.eye,
                     .bounds = view_bounds(view, terrain),
                     .lip_m = LIP_PX * camera_pixel_m(&view->camera, view->size, 1),
                     .outlines_voids = true,
                     .error = error};
    if (!add_patches(&b, lod, fetcher))
        return false;
    if (b.ragged_nodes <= MOST_RAGGED_NODES)
        return true;
    b.outlines_voids = false;
    return add_patches(&b, lod, fetcher);
}

void walls_free(Walls *walls) {
    free(walls->vertices);
    *walls = (Walls){0};
}
