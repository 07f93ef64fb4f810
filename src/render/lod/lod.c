// A node whose excess passes 1 gives way to its children. They appear in its shape, and have grown
// into their own by the time that its excess is ERROR_GROWTH, which is before any of them can
// split in turn. Everything follows from the excess, so no state is carried between frames.
#include "render/lod/lod.h"

#include "base/memory.h"
#include "render/lod/horizon.h"
#include "scene/frustum.h"
#include "terrain/whole.h"

// Even flat ground is taken to err by this share of a cell. It keeps triangles under a few hundred
// pixels across, which haze and precision near the eye need.
static const double LEAST_ERROR = 0.008;

// How the detail gives way to a limit on triangles, and comes back when there is room.
static const double COARSEN = 1.15, REFINE = 0.96, ROOM = 0.7;

typedef struct {
    Lod *lod;
    const Quadtree *tree;
    const Terrain *terrain;
    Pose pose;
    double detail_px;
    double base_m; // of the side walls; infinity if there are none
    Frustum frustum;
    Horizon horizon;
    bool uses_horizon;
    Error *error;
} Selection;

static double blended(const Selection *s, float first_m, float second_m) {
    double floor = s->terrain->floor_m;
    return floor + s->pose.weights[0] * (first_m - floor) + s->pose.weights[1] * (second_m - floor);
}

static Box node_box(const Selection *s, NodeId id) {
    const Grid *grid = &s->terrain->grid;
    size_t at = quadtree_index(s->tree, id);
    Node a = s->tree->nodes[s->pose.maps[0]][at], b = s->tree->nodes[s->pose.maps[1]][at];
    int span = PATCH_CELLS << id.level;
    return (Box){
        {grid_x(grid, id.col * span), blended(s, a.low_m, b.low_m), grid_z(grid, id.row * span)},
        {grid_x(grid, min_int((id.col + 1) * span, grid->cols - 1)), blended(s, a.high_m, b.high_m),
         grid_z(grid, min_int((id.row + 1) * span, grid->rows - 1))}};
}

static bool has_ground(const Selection *s, NodeId id) {
    return quadtree_has(s->tree, id) &&
           (s->tree->covers[quadtree_index(s->tree, id)] & COVERS_GROUND);
}

static float own_excess(const Selection *s, NodeId id) {
    const Grid *grid = &s->terrain->grid;
    Box box = node_box(s, id);
    double cell_m = max_double(grid->cell_x, grid->cell_z) * (1 << id.level);
    // Out of view it fades rather than drops, since it still bears on its neighbours in view.
    double fade = 1 - frustum_distance_outside(&s->frustum, box) / (cell_m * PATCH_CELLS / 2);
    if (fade <= 0)
        return 0;
    size_t at = quadtree_index(s->tree, id);
    double error_m = s->pose.weights[0] * s->tree->nodes[s->pose.maps[0]][at].error_m +
                     s->pose.weights[1] * s->tree->nodes[s->pose.maps[1]][at].error_m;
    double error_px =
        max_double(error_m, LEAST_ERROR * cell_m) * frustum_pixels_per_metre(&s->frustum, box);
    return (float)min_double(min_double(fade, 1) * error_px / s->detail_px, ERROR_GROWTH);
}

static float excess_of(const Selection *s, NodeId id) {
    return s->lod->excess[quadtree_index(s->tree, id)];
}

static bool raise_excess(Selection *s, NodeId id, float excess) {
    float *stored = &s->lod->excess[quadtree_index(s->tree, id)];
    if (*stored == 0 && excess > 0) {
        NodeList *seen = &s->lod->seen[id.level];
        if (!reserve(&seen->ids, &seen->capacity, seen->count + 1, sizeof id, s->error))
            return false;
        seen->ids[seen->count++] = id;
    }
    *stored = max_float(*stored, excess);
    return true;
}

static bool measure(Selection *s, NodeId id) {
    if (id.level == 0 || !has_ground(s, id))
        return true;
    float excess = own_excess(s, id);
    bool ok = raise_excess(s, id, excess);
    for (int child = 0; ok && excess > 1 && child < 4; child++)
        ok = measure(s, node_child(id, child));
    return ok;
}

static NodeId neighbour(NodeId id, int side) {
    return (NodeId){id.level, id.col + (side == SIDE_EAST) - (side == SIDE_WEST),
                    id.row + (side == SIDE_SOUTH) - (side == SIDE_NORTH)};
}

// Patches that touch may differ by one level at most. So as a node nears its split, the parents of
// its neighbours are pushed through theirs: the push rises smoothly, and is complete when the node
// splits. It is squared so that it dies out within a few levels.
static bool balance(Selection *s) {
    for (int level = 1; level < s->tree->level_count - 1; level++)
        for (size_t i = 0; i < s->lod->seen[level].count; i++) {
            NodeId id = s->lod->seen[level].ids[i];
            float nearness = min_float(excess_of(s, id), 1),
                  push = ERROR_GROWTH * nearness * nearness;
            if (push > 1 && !raise_excess(s, node_parent(id), push))
                return false;
            for (int side = 0; push > 1 && side < 4; side++)
                if (quadtree_has(s->tree, neighbour(id, side)) &&
                    !raise_excess(s, node_parent(neighbour(id, side)), push))
                    return false;
        }
    return true;
}

// Just enough of the node's own shape to keep the blend with its parent's within the bound.
static float morph_of(const Selection *s, NodeId id) {
    float excess = id.level + 1 < s->tree->level_count ? excess_of(s, node_parent(id)) : INFINITY;
    if (excess >= ERROR_GROWTH)
        return 1;
    return excess > 1 ? (1 - 1 / excess) / (1 - 1 / ERROR_GROWTH) : 0;
}

static bool add_patch(Selection *s, NodeId id, Box box) {
    Lod *lod = s->lod;
    if (!reserve(&lod->patches, &lod->capacity, lod->count + 1, sizeof(Patch), s->error))
        return false;
    int span = PATCH_CELLS << id.level;
    double near_m, far_m;
    box_depths(box, s->frustum.eye, s->frustum.axes.forward, &near_m, &far_m);
    Patch *patch = &lod->patches[lod->count++];
    *patch = (Patch){id.col * span,   id.row * span,           1 << id.level,
                     morph_of(s, id), .near_m = (float)near_m, .far_m = (float)far_m};
    for (int side = 0; side < 4; side++) {
        NodeId other = neighbour(id, side);
        bool is_sibling = other.col / 2 == id.col / 2 && other.row / 2 == id.row / 2;
        patch->seams[side] = quadtree_has(s->tree, other) && !is_sibling
                                 ? min_float(patch->morph, morph_of(s, other))
                                 : NO_SEAM;
    }
    return true;
}

// The child on the eye's side of both dividing lines. Nothing of the others can hide it.
static int nearest_child(const Selection *s, NodeId id) {
    double half = PATCH_CELLS << (id.level - 1);
    return (grid_col(&s->terrain->grid, s->frustum.eye.x) > (2 * id.col + 1) * half) +
           2 * (grid_row(&s->terrain->grid, s->frustum.eye.z) > (2 * id.row + 1) * half);
}

static bool is_in_view(const Selection *s, NodeId id, Box box) {
    if (quadtree_is_on_rim(s->tree, id))
        box.low.y = min_double(box.low.y, s->base_m);
    return frustum_distance_outside(&s->frustum, box) <= 0;
}

static bool gather(Selection *s, NodeId id) {
    if (!quadtree_has(s->tree, id))
        return true;
    int covers = s->tree->covers[quadtree_index(s->tree, id)];
    Box box = node_box(s, id);
    if (!is_in_view(s, id, box))
        return true;
    Sighting sighting = s->uses_horizon ? horizon_sight(&s->horizon, box) : (Sighting){0};
    if (s->uses_horizon && horizon_hides(&s->horizon, &sighting))
        return true;
    if ((covers & COVERS_GROUND) && excess_of(s, id) > 1) {
        int first = nearest_child(s, id);
        for (int child = 0; child < 4; child++)
            if (!gather(s, node_child(id, first ^ child)))
                return false;
        return true;
    }
    if (s->uses_horizon)
        (covers & COVERS_VOID ? horizon_add_hole : horizon_add_ground)(&s->horizon, &sighting);
    return !(covers & COVERS_GROUND) || add_patch(s, id, box);
}

// Ground hides what is behind it only from an eye that cannot see in under it.
static bool is_above_ground(const Surface *surface, const View *view) {
    Vec3 eye = view->camera.eye;
    Ground ground;
    return view->camera.ortho_height_m == 0 && surface_ground(surface, eye.x, eye.z, &ground) &&
           eye.y > ground.height_m;
}

static bool select_once(Lod *lod, const Scenery *scenery, const View *view, Error *error) {
    const Quadtree *tree = &scenery->tree;
    for (NodeList *seen = lod->seen; seen < lod->seen + MAX_LEVELS; seen++)
        while (seen->count > 0)
            lod->excess[quadtree_index(tree, seen->ids[--seen->count])] = 0;
    lod->count = 0;
    Surface surface = view_surface(view, scenery->drawn);
    Selection s = {.lod = lod,
                   .tree = tree,
                   .terrain = scenery->drawn,
                   .pose = surface.pose,
                   .detail_px = max_double(lod->detail_px, 1e-30),
                   .base_m = mode_is_data(view->mode) ? INFINITY
                                                      : view_bounds(view, scenery->drawn).low.y,
                   .frustum = frustum_of(&view->camera, view->size),
                   .uses_horizon = view->detail_px > 0 && is_above_ground(&surface, view),
                   .error = error};
    horizon_begin(&s.horizon, view->camera.eye);
    NodeId root = {.level = tree->level_count - 1};
    return measure(&s, root) && balance(&s) && gather(&s, root);
}

bool lod_select(Lod *lod, const Scenery *scenery, const View *view, const Quality *quality,
                Error *error) {
    if (!lod->excess)
        lod->excess = allocate(scenery->tree.node_count, sizeof *lod->excess, error);
    bool is_limited = quality->most_triangles > 0 && view->detail_px > 0;
    double kept_px = is_limited ? lod->detail_px * (lod->is_settling ? REFINE : 1) : 0;
    lod->detail_px = fmax(view->detail_px, kept_px);
    bool ok = lod->excess && select_once(lod, scenery, view, error), was_coarsened = false;
    for (int tries = 0;
         ok && is_limited && lod_triangles(lod) > quality->most_triangles && tries < 100; tries++) {
        lod->detail_px *= lod_triangles(lod) > 4 * quality->most_triangles ? 2 : COARSEN;
        was_coarsened = true;
        ok = select_once(lod, scenery, view, error);
    }
    lod->is_settling = !was_coarsened && lod->detail_px > view->detail_px &&
                       (double)lod_triangles(lod) < ROOM * (double)quality->most_triangles;
    return ok;
}

NodeId patch_node(const Patch *patch) {
    int span = PATCH_CELLS * patch->stride;
    return (NodeId){ilogb(patch->stride), patch->col / span, patch->row / span};
}

static double strided_height(const Surface *surface, int stride, int col, int row) {
    const Grid *grid = &surface->terrain->grid;
    int west = col / stride * stride, east = min_int(west + stride, grid->cols - 1);
    int north = row / stride * stride, south = min_int(north + stride, grid->rows - 1);
    double u = (double)(col - west) / max_int(east - west, 1),
           v = (double)(row - north) / max_int(south - north, 1);
    return surface_sample_height(surface, west, north) * (1 - max_double(u, v)) +
           surface_sample_height(surface, u > v ? east : west, u > v ? north : south) *
               fabs(u - v) +
           surface_sample_height(surface, east, south) * min_double(u, v);
}

double patch_height(const Patch *patch, const Surface *surface, int col, int row) {
    return lerp(strided_height(surface, 2 * patch->stride, col, row),
                strided_height(surface, patch->stride, col, row), patch->morph);
}

void lod_free(Lod *lod) {
    free(lod->patches);
    free(lod->excess);
    for (int level = 0; level < MAX_LEVELS; level++)
        free(lod->seen[level].ids);
    *lod = (Lod){0};
}
