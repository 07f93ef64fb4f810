#include "scene/scenery.h"

#include "terrain/raycast.h"

bool scenery_build(Scenery *scenery, const Terrain *terrain, const Materials *materials,
                   Progress *progress, Error *error) {
    *scenery = (Scenery){.terrain = terrain, .materials = materials};
    if (!pyramid_build(&scenery->pyramid, terrain, &(PyramidOptions){.progress = progress}, error))
        return false;
    return rim_measure(&scenery->rim, &scenery->pyramid, error);
}

void scenery_free(Scenery *scenery) {
    pyramid_free(&scenery->pyramid);
    zone_marks_free(&scenery->zones);
    *scenery = (Scenery){0};
}

// A search stops at this level and turns to the samples, since finer tiles are costly to make.
enum { SEARCHED_LEVEL = ALWAYS_KEPT_LEVEL };

typedef struct {
    const Pyramid *pyramid;
    const Surface *surface;
    const Grid *grid;
    Vec3 from;
    Vec3 direction;    // of a ray
    double distance_m; // to the nearest ground so far
    Vec3 found;
} GroundSearch;

static GroundSearch search_from(const Scenery *scenery, const Surface *surface, Vec3 from) {
    return (GroundSearch){.pyramid = &scenery->pyramid,
                          .surface = surface,
                          .grid = &scenery->terrain->grid,
                          .from = from,
                          .distance_m = INFINITY};
}

static PosedNode look_up(const GroundSearch *search, NodeId id) {
    PosedNode node = {0};
    if (!node_exists(search->grid, id))
        return node;
    const Tile *tiles[2];
    Error ignored; // drawing meets it too, and tells
    for (int i = 0; i < 2; i++) {
        TileKey key = {.map = search->surface->pose.maps[i], .id = node_tile(id)};
        tiles[i] = pyramid_acquire(search->pyramid, key, &ignored);
    }
    if (tiles[0] && tiles[1])
        node = node_in_pose(search->surface, tiles, id);
    for (int i = 0; i < 2; i++)
        if (tiles[i])
            pyramid_release(search->pyramid, tiles[i]);
    return node;
}

static bool pick_in(GroundSearch *search, NodeId id) {
    PosedNode node = look_up(search, id);
    Ray ray = {.origin = search->from, .direction = search->direction, .far_m = INFINITY};
    if (!node.has_ground || !ray_clip(&ray, node.box))
        return false;
    if (id.level <= SEARCHED_LEVEL)
        return surface_raycast(search->surface, ray, &search->found);
    int first = node_nearest_child(search->grid, id, search->from);
    for (int child = 0; child < 4; child++)
        if (pick_in(search, node_child(id, first ^ child)))
            return true;
    return false;
}

bool scenery_pick(const Scenery *scenery, const Surface *surface, Vec3 origin, Vec3 direction,
                  Vec3 *hit) {
    GroundSearch search = search_from(scenery, surface, origin);
    search.direction = direction;
    if (!pick_in(&search, pyramid_root(search.pyramid)))
        return false;
    *hit = search.found;
    return true;
}

bool scenery_pick_pixel(const Scenery *scenery, const View *view, Xy pixel, Vec3 *hit) {
    View side = view_at_pixel(view, scenery->terrain->map_count, pixel.x);
    Surface surface = view_surface(&side, scenery->terrain);
    Vec3 origin, direction;
    camera_ray(&view->camera, view->size, pixel.x, pixel.y, &origin, &direction);
    return scenery_pick(scenery, &surface, origin, direction, hit);
}

static double level_distance(Vec3 a, Vec3 b) {
    return hypot(a.x - b.x, a.z - b.z);
}

static void seek_among_samples(GroundSearch *search, Region samples) {
    for (int row = samples.row; row < samples.row + samples.rows; row++)
        for (int col = samples.col; col < samples.col + samples.cols; col++) {
            Vec3 at = {grid_x(search->grid, col), 0, grid_z(search->grid, row)};
            double distance_m = level_distance(at, search->from);
            Ground ground;
            if (distance_m >= search->distance_m ||
                !surface_ground(search->surface, at.x, at.z, &ground))
                continue;
            search->distance_m = distance_m;
            search->found = (Vec3){at.x, ground.height_m, at.z};
        }
}

// Branch and bound.
static void seek_in(GroundSearch *search, NodeId id) {
    PosedNode node = look_up(search, id);
    if (!node.has_ground ||
        level_distance(box_nearest(node.box, search->from), search->from) >= search->distance_m)
        return;
    if (id.level <= SEARCHED_LEVEL) {
        seek_among_samples(search, node_samples(search->grid, id));
        return;
    }
    int first = node_nearest_child(search->grid, id, search->from);
    for (int child = 0; child < 4; child++)
        seek_in(search, node_child(id, first ^ child));
}

bool scenery_nearest_ground(const Scenery *scenery, const Surface *surface, Vec3 point,
                            Vec3 *nearest) {
    GroundSearch search = search_from(scenery, surface, point);
    seek_in(&search, pyramid_root(search.pyramid));
    if (isinf(search.distance_m))
        return false;
    *nearest = search.found;
    return true;
}
