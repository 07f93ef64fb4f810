// Each tile is meshed by itself, and offers its vertices to a shortlist that keeps the most
// important. Once the shortlist is full, a tile stops at the least importance there. What the
// shortlist holds in the end is the best of all that could have been offered, and so the same in
// whatever order the tiles come.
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
} Shortlist;

static void shortlist_prune(Shortlist *shortlist) {
    Points *inserted = &shortlist->kept.inserted;
    if (inserted->count <= shortlist->wanted)
        return;
    points_sort(inserted, most_important_first);
    inserted->count = shortlist->wanted;
    shortlist->least_importance_m = points_at(inserted, shortlist->wanted - 1)->importance_m;
}

static bool shortlist_add(Shortlist *shortlist, const Offer *offer, Error *error) {
    Offer *kept = &shortlist->kept;
    if (!points_add_all(&kept->outlines, &offer->outlines, error))
        return false;
    if (!points_add_all(&kept->tile_corners, &offer->tile_corners, error))
        return false;
    if (!points_add_all(&kept->inserted, &offer->inserted, error))
        return false;
    if (kept->inserted.count > shortlist->wanted + shortlist->wanted / 2)
        shortlist_prune(shortlist);
    size_t most = 3 * shortlist->options->max_triangles + OUTLINE_ALLOWANCE;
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
static bool offer_insertions(Offer *offer, TileMesher *mesher, Shortlist *shortlist, Error *error) {
    lock_take(&shortlist->lock);
    float least_m = shortlist->least_importance_m;
    lock_release(&shortlist->lock);

    float importance_m = INFINITY;
    for (size_t rank = 0; rank < shortlist->wanted; rank++) {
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

static bool make_offer(Offer *offer, TileMesher *mesher, Shortlist *shortlist, int tile,
                       Error *error) {
    const Grid *grid = &shortlist->options->terrain->grid;
    if (!tile_mesher_begin(mesher, shortlist->options, tile_region(grid, tile), SIDES_FREE, error))
        return false;
    const Planes *planes = &mesher->planes;
    if (planes->has_voids && !offer_outlines(offer, planes, grid, tile, error))
        return false;
    if (!offer_corners(offer, planes, grid, tile, error))
        return false;
    if (!offer_insertions(offer, mesher, shortlist, error))
        return false;
    return progress_advance(shortlist->options->progress, 1.0 / tile_count(grid), error);
}

static bool choose_in_tile(void *context, int tile, Error *error) {
    Shortlist *shortlist = context;
    Offer offer = offer_empty(shortlist->options);
    TileMesher mesher;
    bool ok = make_offer(&offer, &mesher, shortlist, tile, error);
    tile_mesher_free(&mesher);
    if (ok) {
        lock_take(&shortlist->lock);
        ok = shortlist_add(shortlist, &offer, error);
        lock_release(&shortlist->lock);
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

static bool hand_over(Shortlist *shortlist, MeshCandidates *candidates, Error *error) {
    Offer *kept = &shortlist->kept;
    shortlist_prune(shortlist);
    if (!points_add_all(&kept->inserted, &kept->tile_corners, error))
        return false;
    points_sort(&kept->inserted, along_z_curve);
    candidates->optional = kept->inserted;
    kept->inserted = points_empty(shortlist->options);

    for (int corner = 0; corner < 4; corner++)
        if (!take_map_corner(&candidates->fixed, shortlist->options, corner, error))
            return false;
    points_sort(&kept->outlines, along_z_curve);
    return points_add_all(&candidates->fixed, &kept->outlines, error);
}

bool mesh_candidates_choose(MeshCandidates *candidates, const MeshOptions *options, Error *error) {
    *candidates =
        (MeshCandidates){.fixed = points_empty(options), .optional = points_empty(options)};
    Shortlist shortlist = {.options = options,
                           .wanted = FEWEST_POINTS + POINTS_PER_TRIANGLE * options->max_triangles,
                           .lock = LOCK_INITIALISER,
                           .kept = offer_empty(options)};
    progress_begin(options->progress, "Choosing vertices");
    bool ok = parallel_try(tile_count(&options->terrain->grid), choose_in_tile, &shortlist, error);
    if (ok)
        ok = hand_over(&shortlist, candidates, error);
    offer_free(&shortlist.kept);
    return ok;
}

void mesh_candidates_free(MeshCandidates *candidates) {
    points_free(&candidates->fixed);
    points_free(&candidates->optional);
}
