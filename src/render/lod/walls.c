#include "render/lod/walls.h"

#include "base/memory.h"
#include "terrain/whole.h"

// With more than this the voids are a speckle, whose walls would cost more than the ground.
enum { MOST_RAGGED_LEAVES = 12000 };

// Walls stand this far above the ground, which closes any hairline between the two.
static const double LIP_PX = 0.3;

typedef struct {
    Walls *walls;
    const Quadtree *tree;
    const View *view;
    Surface surface;
    Box bounds;
    double lip_m; // for each metre from the eye
    const Patch *patch;
    bool ok;
    Error *error;
} Builder;

typedef struct {
    int col, row;
} Sample;

static Vec3 from_eye(const Builder *b, Sample at, double height_m) {
    const Grid *grid = &b->surface.terrain->grid;
    return vec3_sub((Vec3){grid_x(grid, at.col), height_m, grid_z(grid, at.row)},
                    b->view->camera.eye);
}

static WallVertex vertex_at(const Builder *b, Sample at, bool is_top, Vec3 outward) {
    double height_m =
        is_top ? patch_height(b->patch, &b->surface, at.col, at.row) : b->bounds.low.y;
    Vec3 p = from_eye(b, at, height_m);
    p.y += is_top ? b->lip_m * vec3_length(p) : 0;
    return (WallVertex){
        {(float)p.x, (float)p.y, (float)p.z},
        {(float)outward.x, (float)outward.z},
        (float)((height_m - b->bounds.low.y) / (b->bounds.high.y - b->bounds.low.y))};
}

// Going from `from` to `to` on a map with north up, the ground is on the right.
static void add_wall(Builder *b, Sample from, Sample to) {
    Vec3 start = from_eye(b, from, 0), along = vec3_sub(from_eye(b, to, 0), start);
    Vec3 outward = vec3_unit((Vec3){along.z, 0, -along.x});
    if (!b->ok || vec3_dot(outward, start) >= 0)
        return;
    Walls *walls = b->walls;
    b->ok =
        reserve(&walls->vertices, &walls->capacity, walls->count + 6, sizeof(WallVertex), b->error);
    const WallVertex corners[4] = {
        vertex_at(b, from, false, outward), vertex_at(b, to, false, outward),
        vertex_at(b, from, true, outward), vertex_at(b, to, true, outward)};
    for (int i = 0; b->ok && i < 6; i++)
        walls->vertices[walls->count++] = corners[i < 3 ? i : i - 2];
}

static bool has_triangle(const Terrain *terrain, int col, int row, bool north_east) {
    return col >= 0 && row >= 0 && col < terrain->grid.cols - 1 && row < terrain->grid.rows - 1 &&
           !terrain_is_hole(terrain, col, row, north_east);
}

static void add_around_holes(Builder *b, int col, int row) {
    const Terrain *terrain = b->surface.terrain;
    Sample nw = {col, row}, ne = {col + 1, row}, sw = {col, row + 1}, se = {col + 1, row + 1};
    bool has_north_east = has_triangle(terrain, col, row, true),
         has_south_west = has_triangle(terrain, col, row, false);
    if (has_north_east != has_south_west)
        add_wall(b, has_north_east ? se : nw, has_north_east ? nw : se);
    if (!has_north_east && has_triangle(terrain, col, row - 1, false))
        add_wall(b, ne, nw);
    if (!has_north_east && has_triangle(terrain, col + 1, row, false))
        add_wall(b, se, ne);
    if (!has_south_west && has_triangle(terrain, col, row + 1, true))
        add_wall(b, sw, se);
    if (!has_south_west && has_triangle(terrain, col - 1, row, true))
        add_wall(b, nw, sw);
}

static void add_along_border(Builder *b, Sample low, Sample high, int step) {
    const Terrain *terrain = b->surface.terrain;
    for (int col = low.col; col < high.col; col += step) {
        int next = min_int(col + step, high.col);
        if (low.row == 0 && has_triangle(terrain, col, 0, true))
            add_wall(b, (Sample){col, 0}, (Sample){next, 0});
        if (high.row == terrain->grid.rows - 1 && has_triangle(terrain, col, high.row - 1, false))
            add_wall(b, (Sample){next, high.row}, (Sample){col, high.row});
    }
    for (int row = low.row; row < high.row; row += step) {
        int next = min_int(row + step, high.row);
        if (low.col == 0 && has_triangle(terrain, 0, row, false))
            add_wall(b, (Sample){0, next}, (Sample){0, row});
        if (high.col == terrain->grid.cols - 1 && has_triangle(terrain, high.col - 1, row, true))
            add_wall(b, (Sample){high.col, row}, (Sample){high.col, next});
    }
}

static void add_node(Builder *b, NodeId id) {
    if (!quadtree_has(b->tree, id) || !quadtree_is_on_rim(b->tree, id))
        return;
    const Grid *grid = &b->surface.terrain->grid;
    int covers = b->tree->covers[quadtree_index(b->tree, id)], span = PATCH_CELLS << id.level;
    Sample low = {id.col * span, id.row * span};
    Sample high = {min_int(low.col + span, grid->cols - 1),
                   min_int(low.row + span, grid->rows - 1)};
    bool outlines_voids = b->tree->ragged_leaves <= MOST_RAGGED_LEAVES;
    bool is_on_border =
        low.col == 0 || low.row == 0 || high.col == grid->cols - 1 || high.row == grid->rows - 1;
    if (!(covers & COVERS_GROUND) || !(outlines_voids || is_on_border))
        return;
    if (!(covers & COVERS_VOID)) {
        add_along_border(b, low, high, b->patch->stride);
    } else if (id.level > 0) {
        for (int child = 0; child < 4; child++)
            add_node(b, node_child(id, child));
    } else {
        add_along_border(b, low, high, 1);
        for (int row = low.row; outlines_voids && row < high.row; row++)
            for (int col = low.col; col < high.col; col++)
                add_around_holes(b, col, row);
    }
}

bool walls_build(Walls *walls, const Scenery *scenery, const Lod *lod, const View *view,
                 Error *error) {
    Builder b = {.walls = walls,
                 .tree = &scenery->tree,
                 .view = view,
                 .surface = view_surface(view, scenery->drawn),
                 .bounds = view_bounds(view, scenery->drawn),
                 .lip_m = LIP_PX * camera_pixel_m(&view->camera, view->size, 1),
                 .ok = true,
                 .error = error};
    walls->count = 0;
    // From straight above they are all edge on.
    for (size_t i = 0; i < lod->count && view->camera.ortho_height_m == 0; i++) {
        b.patch = &lod->patches[i];
        add_node(&b, patch_node(b.patch));
    }
    return b.ok;
}

void walls_free(Walls *walls) {
    free(walls->vertices);
    *walls = (Walls){0};
}
