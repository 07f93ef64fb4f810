// Each tile is meshed by itself, and offers its vertices to a pool that keeps the most important.
// Once the pool is full, a tile stops at the least importance there. What the pool holds in the end
// is the best of all that could have been offered, and so the same in whatever order the tiles
// come.
#include "mesh/candidates.h"

#include "mesh/mesh_tile.h"
#include "mesh/tiling.h"
#include "platform/threads.h"

// A mesh has half as many vertices as triangles, so each is chosen from about four.
enum { POINTS_PER_TRIANGLE = 2, FEWEST_POINTS = 1 << 16 };

// An outline with more vertices than the triangles have corners is refused before it fills the
// memory. Up to this many more it is meshed first, so that the error can say what it takes.
enum { OUTLINE_ALLOWANCE = 1 << 20 };

static int compare_whole(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

static int most_important_first(const void *first, const void *second) {
    const Point *a = first, *b = second;
    if (a->importance_m != b->importance_m)
        return a->importance_m > b->importance_m ? -1 : 1;
    if (a->rank != b->rank)
        return compare_whole(a->rank, b->rank);
    return compare_whole(site_order(a->site), site_order(b->site));
}

// Morton's order, which keeps neighbours close. The axis whose highest differing bit is higher
// decides.
static int along_z_curve(const void *first, const void *second) {
    Site a = ((const Point *)first)->site, b = ((const Point *)second)->site;
    int32_t x_bits = a.x ^ b.x, y_bits = a.y ^ b.y;
    if (y_bits < x_bits && y_bits < (x_bits ^ y_bits))
        return compare_whole(a.x, b.x);
    return compare_whole(a.y, b.y);
}

// What one tile offers, or all have so far. The map's own corners are in none of these.
typedef struct {
    Points outlines, tile_corners, inserted;
} Offer;

static Offer offer_empty(const MeshOptions *options) {
    Points none = points_empty(options);
    return (Offer){.outlines = none, .tile_corners = none, .inserted = none};
}

static void offer_free(Offer *offer) {
    points_free(&offer->outlines);
    points_free(&offer->tile_corners);
    points_free(&offer->inserted);
}

typedef struct {
    const MeshOptions *options;
    size_t wanted; // of the inserted vertices

    Lock lock; // over the rest
    Offer kept;
    float least_importance_m; // anything less is of no more use
} Pool;

static void pool_prune(Pool *pool) {
    Points *inserted = &pool->kept.inserted;
    if (inserted->count <= pool->wanted)
        return;
    points_sort(inserted, most_important_first);
    inserted->count = pool->wanted;
    pool->least_importance_m = points_at(inserted, pool->wanted - 1)->importance_m;
}

static bool pool_add(Pool *pool, const Offer *offer, Error *error) {
    Offer *kept = &pool->kept;
    if (!points_add_all(&kept->outlines, &offer->outlines, error))
        return false;
    if (!points_add_all(&kept->tile_corners, &offer->tile_corners, error))
        return false;
    if (!points_add_all(&kept->inserted, &offer->inserted, error))
        return false;
    if (kept->inserted.count > pool->wanted + pool->wanted / 2)
        pool_prune(pool);
    size_t most = 3 * pool->options->max_triangles + OUTLINE_ALLOWANCE;
    if (kept->outlines.count > most)
        return fail_advising(error, advice(REMEDY_MORE_TRIANGLES),
                             "the outline of the ground alone has more than %zu vertices", most);
    return true;
}

static bool offer_outlines(Offer *offer, const Planes *planes, const Grid *grid, int tile,
                           Error *error) {
    Region own = tile_own_region(grid, tile);
    for (int y = own.row; y < own.row + own.rows; y++)
        for (int x = own.col; x < own.col + own.cols; x++) {
            Site site = {x, y};
            NearVoids voids = planes_near_voids(planes, site);
            if (!is_on_outline(voids) || !may_touch_ground(voids))
                continue;
            bool is_map_corner = site_sides(site, grid_region(grid)) == 2;
            if (!is_map_corner && !points_take(&offer->outlines, planes, site, error))
                return false;
        }
    return true;
}

static bool offer_corners(Offer *offer, const Planes *planes, const Grid *grid, int tile,
                          Error *error) {
    for (int corner = 0; corner < 4; corner++) {
        Site site = region_corner(tile_region(grid, tile), corner);
        if (tile_of(grid, site) != tile || site_sides(site, grid_region(grid)) == 2)
            continue;
        bool is_clear_of_holes = planes_near_voids(planes, site) == 0;
        if (is_clear_of_holes && !points_take(&offer->tile_corners, planes, site, error))
            return false;
    }
    return true;
}

// An insertion can make the error larger. Importance does not follow it up, so a vertex is never
// kept without those that it builds on.
static bool offer_insertions(Offer *offer, TileMesher *mesher, Pool *pool, Error *error) {
    lock_take(&pool->lock);
    float least_m = pool->least_importance_m;
    lock_release(&pool->lock);

    float importance_m = INFINITY;
    for (size_t rank = 0; rank < pool->wanted; rank++) {
        int32_t triangle = greedy_next(&mesher->greedy, 0);
        if (triangle == NO_TRIANGLE)
            break;
        WorstSample worst = mesher->greedy.worst[triangle];
        importance_m = min_float(worst.error_m, importance_m);
        if (importance_m < least_m)
            break;
        Point *point = points_take(&offer->inserted, &mesher->planes, worst.site, error);
        if (!point || !tile_mesher_insert(mesher, triangle, error))
            return false;
        point->importance_m = importance_m;
        point->rank = (int32_t)rank;
    }
    return true;
}

static bool make_offer(Offer *offer, TileMesher *mesher, Pool *pool, int tile, Error *error) {
    const Grid *grid = &pool->options->terrain->grid;
    if (!tile_mesher_begin(mesher, pool->options, tile_region(grid, tile), SIDES_FREE, error))
        return false;
    const Planes *planes = &mesher->planes;
    if (planes->has_voids && !offer_outlines(offer, planes, grid, tile, error))
        return false;
    if (!offer_corners(offer, planes, grid, tile, error))
        return false;
    if (!offer_insertions(offer, mesher, pool, error))
        return false;
    return progress_advance(pool->options->progress, 1.0 / tile_count(grid), error);
}

static bool choose_in_tile(void *context, int tile, Error *error) {
    Pool *pool = context;
    Offer offer = offer_empty(pool->options);
    TileMesher mesher;
    bool ok = make_offer(&offer, &mesher, pool, tile, error);
    tile_mesher_free(&mesher);
    if (ok) {
        lock_take(&pool->lock);
        ok = pool_add(pool, &offer, error);
        lock_release(&pool->lock);
    }
    offer_free(&offer);
    return ok;
}

static bool take_map_corner(Points *points, const MeshOptions *options, int corner, Error *error) {
    Site site = region_corner(grid_region(&options->terrain->grid), corner);
    Planes planes;
    bool ok = planes_read(&planes, options, (Region){site.x, site.y, 1, 1}, error);
    if (ok)
        ok = points_take(points, &planes, site, error);
    planes_free(&planes);
    return ok;
}

static bool hand_over(Pool *pool, Candidates *candidates, Error *error) {
    Offer *kept = &pool->kept;
    pool_prune(pool);
    if (!points_add_all(&kept->inserted, &kept->tile_corners, error))
        return false;
    points_sort(&kept->inserted, along_z_curve);
    candidates->optional = kept->inserted;
    kept->inserted = points_empty(pool->options);

    for (int corner = 0; corner < 4; corner++)
        if (!take_map_corner(&candidates->fixed, pool->options, corner, error))
            return false;
    points_sort(&kept->outlines, along_z_curve);
    return points_add_all(&candidates->fixed, &kept->outlines, error);
}

bool candidates_choose(Candidates *candidates, const MeshOptions *options, Error *error) {
    *candidates = (Candidates){.fixed = points_empty(options), .optional = points_empty(options)};
    Pool pool = {.options = options,
                 .wanted = FEWEST_POINTS + POINTS_PER_TRIANGLE * options->max_triangles,
                 .lock = LOCK_INITIALISER,
                 .kept = offer_empty(options)};
    progress_begin(options->progress, "Choosing vertices");
    bool ok = parallel_try(tile_count(&options->terrain->grid), choose_in_tile, &pool, error);
    if (ok)
        ok = hand_over(&pool, candidates, error);
    offer_free(&pool.kept);
    return ok;
}

void candidates_free(Candidates *candidates) {
    points_free(&candidates->fixed);
    points_free(&candidates->optional);
}
