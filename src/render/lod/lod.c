// A restricted quadtree refined by screen-space error, with geomorphing: after Lindstrom and others
// 1996, and Ulrich's chunked LOD of 2002.
//
// A node's *excess* is its error on the screen over the error allowed. A node whose excess passes 1
// gives way to its children. They appear in its shape, and have grown into their own by the time
// that its excess is ERROR_GROWTH, which is before any of them can split in turn. Everything
// follows from the excess, so no state is carried between frames.
#include "render/lod/lod.h"

#include "base/memory.h"
#include "render/lod/horizon.h"
#include "scene/frustum.h"
#include "terrain/regions.h"

// Even flat ground is taken to err by this share of a cell. It keeps triangles under a few hundred
// pixels across, which haze and precision near the eye need.
static const double LEAST_ERROR = 0.008;

// How the detail gives way to a limit, and comes back when there is room.
static const double COARSEN = 1.15, REFINE = 0.96, ROOM = 0.7, LEAST_EASED_PX = 0.1;

// Nodes this far outside a part of a picture, as a share of its size, are refined as if they were
// in it. So neighbouring parts choose alike along their border.
static const double PART_MARGIN = 0.125;

// A patch is one tile of the level this far below its own.
enum { LEVELS_IN_TILE = 6 };
_Static_assert(PATCH_CELLS << LEVELS_IN_TILE == TILE_CELLS, "a patch must fit in a tile");

typedef struct {
    Lod *lod;
    Fetcher *fetcher;
    const Quality *quality;
    const Grid *grid;
    Surface surface;
    int root_level;
    double detail_px;
    double wall_base_m; // infinity if there are no side walls
    Frustum in_view;    // of the part that is drawn
    Frustum refined;    // and its margin
    Horizon horizon;
    bool uses_horizon;
    bool has_missing_page;
    Error *error;
} Selection;

// Its page must have its tiles.
static inline PosedNode node_at(Selection *s, NodeId id) {
    const NodePage *page = pages_find(&s->lod->pages, node_tile(id));
    return node_in_pose(&s->surface, page->tiles, id);
}

static inline float excess_of(Selection *s, NodeId id) {
    const NodePage *page = pages_find(&s->lod->pages, node_tile(id));
    return page ? page->excess[node_index(id)] : 0;
}

static inline bool raise_excess(Selection *s, NodeId id, float excess) {
    NodePage *page = pages_open(&s->lod->pages, node_tile(id), s->error);
    if (!page)
        return false;
    float *stored = &page->excess[node_index(id)];
    if (*stored == 0 && excess > 0) {
        NodeList *seen = &s->lod->seen[id.level];
        if (seen->count == seen->capacity &&
            !reserve(&seen->ids, &seen->capacity, seen->count + 1, sizeof id, s->error))
            return false;
        seen->ids[seen->count++] = id;
    }
    *stored = max_float(*stored, excess);
    return true;
}

// Only the root is waited for.
static bool ask_for_page(Selection *s, NodePage *page) {
    Pages *pages = &s->lod->pages;
    if (s->quality->most_pages > 0 && pages->asked_for >= s->quality->most_pages) {
        s->lod->is_overflowing = true;
        return true;
    }
    bool is_root = page->id.level == s->root_level;
    return pages_ask_for(pages, page, s->fetcher, s->surface.pose.maps, is_root, s->error);
}

// Finds whether a node's figures are at hand, and asks for them if not.
static inline bool reach_node(Selection *s, NodeId id, bool *is_at_hand) {
    NodePage *page = pages_open(&s->lod->pages, node_tile(id), s->error);
    if (!page)
        return false;
    if (!page->was_asked_for && !ask_for_page(s, page))
        return false;
    *is_at_hand = page->tiles[0] != NULL;
    s->has_missing_page |= !*is_at_hand;
    return true;
}

// How many cells of the grid a pixel spans at the nearest point of a box.
static inline double cells_per_pixel(const Selection *s, Box box) {
    double pixel_m = frustum_least_pixel_m(&s->in_view, box) * s->quality->texel_px;
    return pixel_m / max_double(s->grid->cell_x, s->grid->cell_z);
}

// `is_inside` says that the node is known to lie wholly in view.
static float own_excess(const Selection *s, NodeId id, const PosedNode *node, bool is_inside) {
    double cell_m = max_double(s->grid->cell_x, s->grid->cell_z) * (1 << id.level);
    // Out of view it fades rather than drops, since it still bears on its neighbours in view.
    double outside_m = is_inside ? 0 : frustum_distance_outside(&s->refined, node->box);
    double fade = outside_m > 0 ? 1 - outside_m / (cell_m * PATCH_CELLS / 2) : 1;
    if (fade <= 0)
        return 0;
    double error_m = max_double(node->error_m, LEAST_ERROR * cell_m);
    double excess = error_m * frustum_pixels_per_metre(&s->refined, node->box) / s->detail_px;
    // A patch is shaded from one tile, whose texels must not be larger than a pixel.
    if (id.level > LEVELS_IN_TILE)
        excess =
            max_double(excess, ldexp(1, id.level - LEVELS_IN_TILE) / cells_per_pixel(s, node->box));
    return (float)min_double(fade * excess, ERROR_GROWTH);
}

// This and gather take the node by address: by value it is packed through memory, which stalls.
static bool measure(Selection *s, const NodeId *at, bool is_inside) {
    NodeId id = {at->level, at->col, at->row};
    if (!node_exists(s->grid, id))
        return true;
    bool is_at_hand;
    if (!reach_node(s, id, &is_at_hand))
        return false;
    if (!is_at_hand || id.level == 0)
        return true;
    PosedNode node = node_at(s, id);
    if (!node.has_ground)
        return true;
    float excess = own_excess(s, id, &node, is_inside);
    if (!raise_excess(s, id, excess))
        return false;
    if (excess <= 1)
        return true;
    if (id.level == 1) // its children have nothing to measure, and are all on one page
        return reach_node(s, node_child(id, 0), &is_at_hand);
    is_inside = is_inside || frustum_holds(&s->refined, node.box);
    for (int child = 0; child < 4; child++) {
        NodeId next = node_child(id, child);
        if (!measure(s, &next, is_inside))
            return false;
    }
    return true;
}

static NodeId neighbour(NodeId id, int side) {
    return (NodeId){.level = id.level,
                    .col = id.col + (side == SIDE_EAST) - (side == SIDE_WEST),
                    .row = id.row + (side == SIDE_SOUTH) - (side == SIDE_NORTH)};
}

// Patches that touch may differ by one level at most. So as a node nears its split, the parents of
// its neighbours are pushed through theirs: the push rises smoothly, and is complete when the node
// splits. It is squared so that it dies out within a few levels.
static bool push_parents(Selection *s, NodeId id) {
    float nearness = min_float(excess_of(s, id), 1);
    float push = ERROR_GROWTH * nearness * nearness;
    if (push <= 1)
        return true;
    for (int side = 0; side < SIDE_COUNT; side++) {
        NodeId other = neighbour(id, side);
        if (node_exists(s->grid, other) && !raise_excess(s, node_parent(other), push))
            return false;
    }
    return raise_excess(s, node_parent(id), push);
}

static bool balance(Selection *s) {
    for (int level = 1; level < s->root_level; level++)
        for (size_t i = 0; i < s->lod->seen[level].count; i++)
            if (!push_parents(s, s->lod->seen[level].ids[i]))
                return false;
    return true;
}

static bool is_among_equals(Selection *s, NodeId id) {
    if (id.level == s->root_level)
        return true;
    for (int side = 0; side < SIDE_COUNT; side++) {
        NodeId other = neighbour(id, side);
        if (node_exists(s->grid, other) && excess_of(s, node_parent(other)) <= 1)
            return false;
    }
    return excess_of(s, node_parent(id)) > 1;
}

// A node cannot split until its children are at hand. Nor then can those that pushed it, so the
// patches stay balanced, and meet, while tiles are on their way.
static bool hold_back(Selection *s) {
    for (int level = s->root_level; level > 0; level--)
        for (size_t i = 0; i < s->lod->seen[level].count; i++) {
            NodeId id = s->lod->seen[level].ids[i];
            if (excess_of(s, id) <= 1)
                continue;
            bool is_at_hand;
            if (!reach_node(s, node_child(id, 0), &is_at_hand))
                return false;
            if (!is_at_hand || (s->has_missing_page && !is_among_equals(s, id)))
                pages_find(&s->lod->pages, node_tile(id))->excess[node_index(id)] = 1;
        }
    return true;
}

// Of a node's children: just enough of their own shape to keep the blend with its within the bound.
static float morph_under(Selection *s, NodeId id) {
    float excess = excess_of(s, id);
    if (excess >= ERROR_GROWTH)
        return 1;
    return excess > 1 ? (1 - 1 / excess) / (1 - 1 / ERROR_GROWTH) : 0;
}

// What four siblings have in common.
typedef struct {
    float morph;
    float seams[SIDE_COUNT]; // along their parent's sides
    bool is_inside;          // their parent lies wholly in view
} Family;

static Family family_under(Selection *s, NodeId id, bool is_inside) {
    Family family = {.morph = morph_under(s, id), .is_inside = is_inside};
    for (int side = 0; side < SIDE_COUNT; side++) {
        NodeId other = neighbour(id, side);
        family.seams[side] =
            node_exists(s->grid, other) ? min_float(family.morph, morph_under(s, other)) : NO_SEAM;
    }
    return family;
}

static void join_family(Patch *patch, NodeId id, const Family *family) {
    bool is_east = id.col & 1, is_south = id.row & 1;
    patch->morph = family->morph;
    patch->seams[SIDE_WEST] = is_east ? NO_SEAM : family->seams[SIDE_WEST];
    patch->seams[SIDE_NORTH] = is_south ? NO_SEAM : family->seams[SIDE_NORTH];
    patch->seams[SIDE_EAST] = is_east ? family->seams[SIDE_EAST] : NO_SEAM;
    patch->seams[SIDE_SOUTH] = is_south ? family->seams[SIDE_SOUTH] : NO_SEAM;
    patch->has_grown = patch->morph == 1;
    for (int side = 0; side < SIDE_COUNT; side++)
        patch->has_grown &= fabsf(patch->seams[side]) == 1;
}

// The coarsest whose texels are within a pixel, of those that have the node's vertices in one tile.
static int texture_level_of(const Selection *s, NodeId id, Box box) {
    double cells = cells_per_pixel(s, box);
    int level = max_int(id.level - LEVELS_IN_TILE, 0);
    while (level < id.level && cells >= 2 << level)
        level++;
    return level;
}

static bool add_patch(Selection *s, NodeId id, const PosedNode *node, const Family *family) {
    Lod *lod = s->lod;
    if (lod->count == lod->capacity &&
        !reserve(&lod->patches, &lod->capacity, lod->count + 1, sizeof(Patch), s->error))
        return false;
    double near_m, far_m;
    box_depths(node->box, s->in_view.eye, s->in_view.axes.forward, &near_m, &far_m);
    // A corner in a void may lift the patch out of its box, by about as much as it errs.
    double slack_m = node->has_voids ? 2 * s->detail_px * s->in_view.pixel_m * fabs(far_m) : 0;
    Patch *patch = &lod->patches[lod->count++];
    patch->col = id.col * PATCH_CELLS << id.level;
    patch->row = id.row * PATCH_CELLS << id.level;
    patch->stride = 1 << id.level;
    patch->low_m = (float)(node->box.low.y - s->in_view.eye.y);
    patch->high_m = (float)(node->box.high.y - s->in_view.eye.y);
    patch->near_m = (float)(near_m - slack_m);
    patch->far_m = (float)(far_m + slack_m);
    patch->level = id.level;
    patch->texture_level = texture_level_of(s, id, node->box);
    patch->has_voids = node->has_voids;
    join_family(patch, id, family);
    return true;
}

// Where the ground may end, a wall hangs under it.
static Box box_with_walls(const Selection *s, NodeId id, const PosedNode *node) {
    Box box = node->box;
    if (node->has_voids || grid_has_on_border(s->grid, node_samples(s->grid, id)))
        box.low.y = min_double(box.low.y, s->wall_base_m);
    return box;
}

// Lists the patches from near to far, less those that are out of view or behind a ridge.
static bool gather(Selection *s, const NodeId *at, const Family *family) {
    NodeId id = {at->level, at->col, at->row};
    if (!node_exists(s->grid, id))
        return true;
    PosedNode node = node_at(s, id);
    if (!node.has_ground)
        return true;
    if (!family->is_inside &&
        frustum_distance_outside(&s->in_view, box_with_walls(s, id, &node)) > 0)
        return true;
    HorizonSpan span = {0};
    if (s->uses_horizon) {
        span = horizon_span(&s->horizon, &node.box);
        if (horizon_hides(&s->horizon, &span))
            return true;
    }
    if (id.level > 0 && excess_of(s, id) > 1) {
        Family children =
            family_under(s, id, family->is_inside || frustum_holds(&s->in_view, node.box));
        int first = node_nearest_child(s->grid, id, s->in_view.eye);
        for (int child = 0; child < 4; child++) {
            NodeId next = node_child(id, first ^ child);
            if (!gather(s, &next, &children))
                return false;
        }
        return true;
    }
    if (s->uses_horizon && node.has_voids)
        horizon_add_hole(&s->horizon, &span);
    else if (s->uses_horizon)
        horizon_add_ground(&s->horizon, &span);
    return add_patch(s, id, &node, family);
}

// Ground hides what is behind it only from an eye that cannot see in under it. The finest node at
// hand tells, where it can, so that a frame need not read the map itself.
static bool is_above_ground(Selection *s) {
    Vec3 eye = s->in_view.eye;
    double col = grid_col(s->grid, eye.x), row = grid_row(s->grid, eye.z);
    if (!(col >= 0 && row >= 0 && col < s->grid->cols - 1 && row < s->grid->rows - 1))
        return false;
    NodeId id = {.level = s->root_level};
    while (excess_of(s, id) > 1)
        id = node_over(id.level - 1, (int)col, (int)row);
    PosedNode node = node_at(s, id);
    if (!node.has_voids && eye.y > node.box.high.y)
        return true;
    Ground ground;
    return surface_ground(&s->surface, eye.x, eye.z, &ground) && eye.y > ground.height_m;
}

static Region with_margin(Region part, Size size) {
    int margin = (int)(PART_MARGIN * max_int(part.cols, part.rows));
    return region_overlap(region_grown(part, margin), whole_picture(size));
}

static bool select_once(Lod *lod, Fetcher *fetcher, const Shot *shot, Error *error) {
    const Terrain *terrain = fetcher->pyramid->terrain;
    const View *view = shot->view;
    pages_clear(&lod->pages);
    for (int level = 0; level < MAX_LEVELS; level++)
        lod->seen[level].count = 0;
    lod->count = 0;
    lod->is_overflowing = false;
    Selection s = {
        .lod = lod,
        .fetcher = fetcher,
        .quality = shot->quality,
        .grid = &terrain->grid,
        .surface = view_surface(view, terrain),
        .root_level = pyramid_root(fetcher->pyramid).level,
        .detail_px = max_double(lod->detail_px, 1e-30),
        .wall_base_m = modes[view->mode].is_data ? INFINITY : view_bounds(view, terrain).low.y,
        .in_view = frustum_of_part(&view->camera, view->size, shot->part),
        .refined = frustum_of_part(&view->camera, view->size, with_margin(shot->part, view->size)),
        .error = error};
    NodeId root = pyramid_root(fetcher->pyramid);
    if (!measure(&s, &root, false))
        return false;
    if (!balance(&s))
        return false;
    if (!hold_back(&s))
        return false;
    lod->has_voids = node_at(&s, root).has_voids;
    for (int map = 0; map < terrain->map_count && shot->quality->is_progressive; map++)
        lod->has_voids |= terrain->facts[map].voids > 0;
    s.uses_horizon = view->detail_px > 0 && !s.in_view.is_orthographic && is_above_ground(&s);
    horizon_begin(&s.horizon, view->camera.eye);
    return gather(&s, &root, &(Family){.morph = 1, .seams = {NO_SEAM, NO_SEAM, NO_SEAM, NO_SEAM}});
}

// A detail of 0 asks for every cell, so only a lack of room for its tiles eases it.
static bool is_past_limits(const Lod *lod, const Shot *shot) {
    size_t most = shot->quality->most_triangles;
    if (most == 0)
        return false;
    return lod->is_overflowing || (lod->detail_px > 0 && lod_triangles(lod) > most);
}

bool lod_select(Lod *lod, Fetcher *fetcher, const Shot *shot, Error *error) {
    size_t most_triangles = shot->quality->most_triangles;
    double kept_px = most_triangles > 0 ? lod->detail_px * (lod->is_settling ? REFINE : 1) : 0;
    lod->detail_px = fmax(shot->view->detail_px, kept_px >= LEAST_EASED_PX ? kept_px : 0);
    if (!select_once(lod, fetcher, shot, error))
        return false;
    int tries = 0;
    for (; is_past_limits(lod, shot) && tries < 100; tries++) {
        double factor = lod_triangles(lod) > 4 * most_triangles ? 2 : COARSEN;
        lod->detail_px = fmax(lod->detail_px * factor, LEAST_EASED_PX);
        if (!select_once(lod, fetcher, shot, error))
            return false;
    }
    bool has_room = (double)lod_triangles(lod) < ROOM * (double)most_triangles &&
                    (shot->quality->most_pages == 0 ||
                     (double)lod->pages.asked_for < ROOM * (double)shot->quality->most_pages);
    lod->is_settling = tries == 0 && has_room && lod->detail_px > shot->view->detail_px;
    return true;
}

void lod_free(Lod *lod) {
    free(lod->patches);
    pages_free(&lod->pages);
    for (int level = 0; level < MAX_LEVELS; level++)
        free(lod->seen[level].ids);
    *lod = (Lod){0};
}
