#include "render/lod/borders.h"

#include "base/memory.h"
#include "scene/frustum.h"

enum {
    FEW_SEGMENTS = 6,    // a square with more is split, unless it is small
    MANY_SEGMENTS = 16,  // a small one with more is crowded
    MOST_SEGMENTS = 128, // so many in a crowded one leave no ground to see
    MOST_TEXELS = 4096 * BORDER_ROW
};

// How far a line may be from the true border: as a rule, and at most.
static const double TOLERANCE_PX = 0.25, CROWDED_TOLERANCE_PX = 0.7;

// Of the radius of a line: what is left of it in the worst crowd.
static const double THINNEST = 0.7;

// Seen at a slant, a pixel covers more ground. Lines keep their width until it covers this many
// times more, and then get thinner.
static const double MOST_STRETCH = 16;

// Hills turn the ground from the eye by more than its height below the eye tells.
static const double HILL_STRETCH = 2;

typedef struct {
    Borders *borders;
    const StripTree *tree;
    const Grid *grid;
    Frustum frustum;
    double radius_px;
    const Patch *patch;
    Box box; // of the patch
    Segment found[MOST_SEGMENTS];
} Sorter;

// A part of a patch, in cells.
typedef struct {
    Xy corner;
    double side;
    int depth;
    double crowding; // from 1: lines are so many times thinner and coarser, up to a point
} Square;

static Box box_of_square(const Sorter *sorter, Square square) {
    Box box = sorter->box;
    box.low.x = grid_x(sorter->grid, square.corner.x);
    box.low.z = grid_z(sorter->grid, square.corner.y);
    box.high.x = min_double(box.high.x, grid_x(sorter->grid, square.corner.x + square.side));
    box.high.z = min_double(box.high.z, grid_z(sorter->grid, square.corner.y + square.side));
    return box;
}

// How far over the ground a line may spread from its middle.
typedef struct {
    double full_m, least_m;
} Reach;

static Reach reach_in(const Sorter *sorter, Box box) {
    const Frustum *frustum = &sorter->frustum;
    double radius_m = sorter->radius_px * frustum->pixel_m, stretch = 1;
    if (!frustum->is_orthographic) {
        double near_m, far_m;
        box_depths(box, frustum->eye, frustum->axes.forward, &near_m, &far_m);
        far_m = max_double(far_m, 1e-6);
        double below_m = fabs(frustum->eye.y - box_nearest(box, frustum->eye).y);
        radius_m *= far_m;
        stretch = clamp(HILL_STRETCH * far_m / max_double(below_m, 1e-9), 1, MOST_STRETCH);
    }
    return (Reach){.full_m = radius_m * stretch, .least_m = radius_m * THINNEST};
}

static int find_near(Sorter *sorter, Square square, Box box, double reach_m, int most) {
    const Grid *grid = sorter->grid;
    Xy margin = {reach_m / grid->cell_x, reach_m / grid->cell_z};
    Xy corner = square.corner;
    Bounds2 near = {.low = {corner.x - margin.x, corner.y - margin.y},
                    .high = {corner.x + square.side + margin.x, corner.y + square.side + margin.y}};
    double tolerance = min_double(TOLERANCE_PX * square.crowding, CROWDED_TOLERANCE_PX) *
                       frustum_least_pixel_m(&sorter->frustum, box) /
                       max_double(grid->cell_x, grid->cell_z);
    return strip_tree_find(sorter->tree, near, tolerance, sorter->found, most);
}

// The new ones are empty leaves.
static bool add_texels(Borders *borders, size_t count, Error *error) {
    if (!reserve(&borders->texels, &borders->capacity, borders->count + count + BORDER_ROW,
                 sizeof(BorderTexel), error))
        return false;
    memset(borders->texels + borders->count, 0, count * sizeof(BorderTexel));
    borders->count += count;
    return true;
}

static bool fill_leaf(Sorter *sorter, size_t node, int count, double reach_m, Error *error) {
    Borders *borders = sorter->borders;
    size_t first = borders->count;
    if (!add_texels(borders, (size_t)count, error))
        return false;
    borders->texels[node] = (BorderTexel){{(float)first, (float)count, (float)reach_m}};
    int col = sorter->patch->col, row = sorter->patch->row;
    for (int i = 0; i < count; i++) {
        Segment segment = sorter->found[i];
        borders->texels[first + (size_t)i] =
            (BorderTexel){{(float)(segment.from.x - col), (float)(segment.from.y - row),
                           (float)(segment.to.x - col), (float)(segment.to.y - row)}};
    }
    return true;
}

static bool fill_node(Sorter *sorter, size_t node, Square square, Error *error);

static bool fill_branch(Sorter *sorter, size_t node, Square square, Error *error) {
    Borders *borders = sorter->borders;
    size_t first = borders->count;
    if (!add_texels(borders, 4, error))
        return false;
    borders->texels[node] = (BorderTexel){{(float)first, -1}};
    for (int i = 0; i < 4; i++) {
        Square child = square;
        child.depth++;
        child.side /= 2;
        child.corner.x += i & 1 ? child.side : 0;
        child.corner.y += i & 2 ? child.side : 0;
        if (!fill_node(sorter, first + (size_t)i, child, error))
            return false;
    }
    return true;
}

static bool fill_node(Sorter *sorter, size_t node, Square square, Error *error) {
    Box box = box_of_square(sorter, square);
    if (box.low.x >= box.high.x || box.low.z >= box.high.z)
        return true;
    if (sorter->borders->count + MOST_SEGMENTS > MOST_TEXELS)
        return true; // patches come near to far, so it is the farthest that go without
    Reach reach = reach_in(sorter, box);
    // The drawn ground errs from its box by a few pixels.
    if (square.depth > 0 && frustum_distance_outside(&sorter->frustum, box) > 4 * reach.least_m)
        return true;
    double side_m = max_double(box.high.x - box.low.x, box.high.z - box.low.z);
    for (;;) {
        double reach_m = max_double(reach.full_m / square.crowding, reach.least_m);
        bool is_small = side_m < 4 * reach_m || square.depth == BORDER_DEPTH;
        int room = is_small ? MANY_SEGMENTS : FEW_SEGMENTS;
        if (is_small && reach_m == reach.least_m)
            return fill_leaf(sorter, node, find_near(sorter, square, box, reach_m, MOST_SEGMENTS),
                             reach_m, error);
        int count = find_near(sorter, square, box, reach_m, room + 1);
        if (count <= room)
            return fill_leaf(sorter, node, count, reach_m, error);
        if (!is_small)
            return fill_branch(sorter, node, square, error);
        square.crowding *= 2;
    }
}

static Box box_of_patch(Lod *lod, const Surface *surface, const Patch *patch) {
    int side = PATCH_CELLS * patch->stride;
    NodeId id = {.level = patch->level, .col = patch->col / side, .row = patch->row / side};
    return node_in_pose(surface, pages_find(&lod->pages, node_tile(id))->tiles, id).box;
}

static bool sort_patch(Sorter *sorter, int *root, Error *error) {
    Borders *borders = sorter->borders;
    const Patch *patch = sorter->patch;
    size_t node = borders->count;
    Square whole = {
        .corner = {patch->col, patch->row}, .side = PATCH_CELLS * patch->stride, .crowding = 1};
    if (!add_texels(borders, 1, error) || !fill_node(sorter, node, whole, error))
        return false;
    bool is_empty = borders->count == node + 1;
    *root = is_empty ? NO_BORDERS : (int)node;
    if (is_empty)
        borders->count = node;
    return true;
}

bool borders_sort(Borders *borders, Lod *lod, const Scenery *scenery, const Shot *shot,
                  Error *error) {
    const View *view = shot->view;
    borders->count = 0;
    if (scenery->zones.borders.count == 0 || modes[view->mode].is_data)
        return true;
    if (!reserve(&borders->roots, &borders->root_capacity, lod->count, sizeof(int), error))
        return false;
    Surface surface = view_surface(view, scenery->terrain);
    Sorter sorter = {.borders = borders,
                     .tree = &scenery->zones.borders,
                     .grid = &scenery->terrain->grid,
                     .frustum = frustum_of_part(&view->camera, view->size, shot->part),
                     .radius_px = border_radius_px(view->size)};
    for (size_t i = 0; i < lod->count; i++) {
        sorter.patch = &lod->patches[i];
        sorter.box = box_of_patch(lod, &surface, sorter.patch);
        if (!sort_patch(&sorter, &borders->roots[i], error))
            return false;
    }
    return true;
}

void borders_free(Borders *borders) {
    free(borders->texels);
    free(borders->roots);
    *borders = (Borders){0};
}
