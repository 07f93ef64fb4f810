// Greedy insertion in rounds. A round inserts the worst samples of a small share of the triangles,
// passing over any that it has already changed, and then scans the changed ones on all the cores.
// The rounds do not depend on how many those are.
#include "mesh/one_tile.h"

#include "base/memory.h"
#include "mesh/mesh_tile.h"
#include "platform/threads.h"

// A round adds at most one vertex for so many triangles that there are, and for so many that are
// left. Larger rounds would spend vertices that a rescan would have put to better use.
enum { TRIANGLES_PER_VERTEX = 64, LEFT_PER_VERTEX = 8 };

// The changed triangles are shared out in so many parts at most, of about so many samples at least.
enum { MOST_PARTS = 256, SAMPLES_PER_PART = 1 << 15 };

enum { PREFETCH_AHEAD = 3, PREFETCHED_ROWS = 24 };

static const WorstSample UNSCANNED = {.error_m = -2};

typedef struct {
    int32_t triangle;
    WorstSample worst;
} Rescan;

typedef struct {
    TileMesher mesher;
    Rescan *rescans; // of the triangles that this round has changed
    size_t count, capacity;
    size_t parts;
} Rounds;

static bool insert(Rounds *rounds, int32_t triangle, Error *error) {
    Greedy *greedy = &rounds->mesher.greedy;
    const Delaunay *mesh = &greedy->mesh;
    int32_t first_new = mesh->triangle_count;
    if (!greedy_insert(greedy, triangle, error))
        return false;
    if (!reserve(&rounds->rescans, &rounds->capacity, rounds->count + mesh->fresh_count,
                 sizeof(Rescan), error))
        return false;
    for (size_t i = 0; i < mesh->fresh_count; i++) {
        int32_t fresh = mesh->fresh[i];
        if (fresh < first_new && greedy->worst[fresh].error_m == UNSCANNED.error_m)
            continue;
        rounds->rescans[rounds->count++].triangle = fresh;
        if (!greedy_record(greedy, fresh, UNSCANNED, error))
            return false;
    }
    return true;
}

// Leaves no rescans if there was nothing to insert.
static bool insert_round(Rounds *rounds, size_t limit, Error *error) {
    Greedy *greedy = &rounds->mesher.greedy;
    size_t vertices = (size_t)greedy->mesh.triangle_count / TRIANGLES_PER_VERTEX;
    if (limit > 0 && vertices > (limit - greedy->cost) / LEFT_PER_VERTEX)
        vertices = (limit - greedy->cost) / LEFT_PER_VERTEX;
    rounds->count = 0;
    for (size_t i = 0; i <= vertices; i++) {
        int32_t triangle = greedy_next(greedy, limit);
        if (triangle == NO_TRIANGLE)
            break;
        if (!insert(rounds, triangle, error))
            return false;
    }
    return true;
}

// The triangles lie all over the map, so a small one would spend its scan waiting for memory.
static void prefetch(const TileMesher *mesher, int32_t triangle) {
    const Corner *corners = delaunay_corners(&mesher->greedy.mesh, triangle);
    Site a = corners[0].site, b = corners[1].site, c = corners[2].site;
    int north = min_int(min_int(a.y, b.y), c.y), south = max_int(max_int(a.y, b.y), c.y);
    for (int plane = 0; plane < mesher->planes.count; plane++)
        for (int y = north; y <= min_int(south, north + PREFETCHED_ROWS); y++) {
            __builtin_prefetch(
                planes_at(&mesher->planes, plane, (Site){min_int(min_int(a.x, b.x), c.x), y}));
            __builtin_prefetch(
                planes_at(&mesher->planes, plane, (Site){max_int(max_int(a.x, b.x), c.x), y}));
        }
}

static void scan_part(void *context, int part) {
    const Rounds *rounds = context;
    Rescan *rescans = rounds->rescans;
    size_t end = rounds->count * ((size_t)part + 1) / rounds->parts;
    for (size_t i = rounds->count * (size_t)part / rounds->parts; i < end; i++) {
        if (i + PREFETCH_AHEAD < end)
            prefetch(&rounds->mesher, rescans[i + PREFETCH_AHEAD].triangle);
        rescans[i].worst = tile_mesher_scan(&rounds->mesher, rescans[i].triangle);
    }
}

static bool scan_round(Rounds *rounds, Error *error) {
    Greedy *greedy = &rounds->mesher.greedy;
    double samples = (double)region_samples(greedy->region) * (double)rounds->count /
                     greedy->mesh.triangle_count;
    rounds->parts = (size_t)clamp(samples / SAMPLES_PER_PART, 1, MOST_PARTS);
    parallel_for((int)rounds->parts, scan_part, rounds);
    for (size_t i = 0; i < rounds->count; i++)
        if (!greedy_record(greedy, rounds->rescans[i].triangle, rounds->rescans[i].worst, error))
            return false;
    return true;
}

// Only a limit tells how far the work has come.
static bool refine(Rounds *rounds, const MeshOptions *options, Error *error) {
    Greedy *greedy = &rounds->mesher.greedy;
    size_t limit = options->max_triangles;
    if (!greedy_start(greedy, limit, error))
        return false;
    do {
        size_t cost = greedy->cost;
        if (!insert_round(rounds, limit, error))
            return false;
        if (!scan_round(rounds, error))
            return false;
        double share = limit > 0 ? (double)(greedy->cost - cost) / (double)limit : 0;
        if (!progress_advance(options->progress, share, error))
            return false;
    } while (rounds->count > 0);
    return true;
}

bool mesh_as_one_tile(const MeshOptions *options, Triangulation *result, Error *error) {
    Rounds rounds = {0};
    bool ok = tile_mesher_begin(&rounds.mesher, options, grid_region(&options->terrain->grid),
                                SIDES_FREE, error);
    if (ok)
        ok = refine(&rounds, options, error);
    if (ok)
        ok = greedy_finish(&rounds.mesher.greedy, result, error);
    tile_mesher_free(&rounds.mesher);
    free(rounds.rescans);
    return ok;
}
