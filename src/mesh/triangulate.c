// Chooses among three ways to do greedy insertion (greedy.h):
//
//   In tiles      on all cores, to a given error. The seams cost a few vertices.   mesh_tile.c
//   As one tile   for a map that fits in memory, when the triangles are limited    one_tile.c
//   Seamless      for a larger one, and for ground so plain that seams are most    seamless.c
//                 of its mesh
#include "mesh/triangulate.h"

#include "base/memory.h"
#include "mesh/mesh_tile.h"
#include "mesh/one_tile.h"
#include "mesh/seamless.h"
#include "mesh/tiling.h"
#include "platform/system.h"
#include "platform/threads.h"
#include "terrain/regions.h"

// The most heights that one tile may hold: two maps of 4097 x 4097, and a little more.
enum { ONE_TILE_HEIGHTS = 40000000 };

// With fewer vertices than this for each corner of a tile, the ground counts as plain.
enum { PLAIN_VERTICES = 4 };

// About the least memory that a triangle takes on its way to a file.
enum { BYTES_PER_TRIANGLE = 40 };

static bool keeps_every_sample(const MeshOptions *options) {
    if (options->max_error_m > 0)
        return false;
    const Grid *grid = &options->terrain->grid;
    size_t most = 2 * area_of(grid->cols - 1, grid->rows - 1) +
                  area_of(2 * options->border_cost, grid->cols + grid->rows - 2);
    return options->max_triangles == 0 || options->max_triangles >= most;
}

static bool is_past_limit(const MeshOptions *options, size_t triangles) {
    return options->max_triangles > 0 && triangles > options->max_triangles;
}

typedef struct {
    const MeshOptions *options;
    Region region;
    int across, down;
    Triangulation *pieces;
    double memory; // bytes that were free at the start
    atomic_size_t triangle_count;
} TiledMesh;

static bool mesh_piece(void *context, int tile, Error *error) {
    TiledMesh *tiled = context;
    const MeshOptions *options = tiled->options;
    Region region = region_part(tiled->region, tiled->across, tiled->down, tile);
    if (is_past_limit(options, tiled->triangle_count))
        return true;
    if ((double)tiled->triangle_count * BYTES_PER_TRIANGLE > tiled->memory)
        return fail_advising(error, advice(REMEDY_FEWER_TRIANGLES),
                             "would have more triangles than there is memory for");
    Triangulation *piece = &tiled->pieces[tile];
    bool meshed = keeps_every_sample(options) ? mesh_every_cell(options, region, piece, error)
                                              : mesh_tile(options, region, piece, error);
    if (!meshed)
        return false;
    tiled->triangle_count += piece->triangle_count;
    return progress_advance(options->progress, 1.0 / (tiled->across * tiled->down), error);
}

bool region_triangulate(const MeshOptions *options, Region region, Triangulation *result,
                        Error *error) {
    *result = (Triangulation){0};
    Grid shape = {.cols = region.cols, .rows = region.rows};
    int count = tile_count(&shape);
    TiledMesh tiled = {.options = options,
                       .region = region,
                       .across = tiles_across(&shape),
                       .down = tiles_down(&shape),
                       .pieces = allocate((size_t)count, sizeof(Triangulation), error),
                       .memory = system_available_memory()};
    if (!tiled.pieces)
        return false;
    bool ok = parallel_try(count, mesh_piece, &tiled, error);
    if (ok && is_past_limit(options, tiled.triangle_count))
        result->triangle_count = tiled.triangle_count;
    else if (ok)
        ok = triangulation_weld(tiled.pieces, count, result, error);
    for (int i = 0; i < count; i++)
        triangulation_free(&tiled.pieces[i]);
    free(tiled.pieces);
    result->region = region;
    return ok;
}

typedef bool MeshWhole(const MeshOptions *options, Triangulation *result, Error *error);

static bool mesh_in_one_piece(MeshWhole *method, const MeshOptions *options, Triangulation *result,
                              Error *error) {
    Triangulation piece = {0};
    bool ok = method(options, &piece, error);
    if (ok)
        ok = triangulation_weld(&piece, 1, result, error);
    triangulation_free(&piece);
    result->region = grid_region(&options->terrain->grid);
    return ok;
}

size_t triangulation_cost(const Triangulation *mesh, const MeshOptions *options) {
    size_t cost = mesh->triangle_count;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        if (site_sides(mesh->sites[i], mesh->region) > 0)
            cost += (size_t)options->border_cost;
    return cost;
}

static bool is_mostly_seams(const Triangulation *mesh, const Grid *grid) {
    size_t tile_corners = area_of(tiles_across(grid) + 1, tiles_down(grid) + 1);
    return mesh->triangle_count > 0 && mesh->vertex_count < PLAIN_VERTICES * tile_corners;
}

// Replaces a mesh of tiles with a seamless one, if that is as accurate at no more cost.
static bool remove_seams(const MeshOptions *options, Triangulation *mesh, Error *error) {
    MeshOptions limited = *options;
    limited.max_triangles = triangulation_cost(mesh, options);
    Triangulation seamless = {0};
    bool ok = mesh_in_one_piece(mesh_seamless, &limited, &seamless, error);
    if (!ok || seamless.error_m > greedy_tolerance_m(options)) {
        triangulation_free(&seamless);
        return ok;
    }
    triangulation_free(mesh);
    *mesh = seamless;
    return true;
}

static bool mesh_by_best_method(const MeshOptions *options, Triangulation *result, Error *error) {
    const Grid *grid = &options->terrain->grid;
    if (keeps_every_sample(options))
        return region_triangulate(options, grid_region(grid), result, error);
    bool fits_in_memory = grid_samples(grid) * (size_t)options->pose_count <= ONE_TILE_HEIGHTS;
    if (tile_count(grid) == 1 || (options->max_triangles > 0 && fits_in_memory))
        return mesh_in_one_piece(mesh_as_one_tile, options, result, error);

    if (!region_triangulate(options, grid_region(grid), result, error))
        return false;
    if (is_past_limit(options, triangulation_cost(result, options))) {
        triangulation_free(result);
        return mesh_in_one_piece(mesh_seamless, options, result, error);
    }
    if (is_mostly_seams(result, grid))
        return remove_seams(options, result, error);
    return true;
}

bool terrain_triangulate(const MeshOptions *options, Triangulation *result, Error *error) {
    *result = (Triangulation){0};
    progress_begin(options->progress, "Meshing");
    bool meshed = mesh_by_best_method(options, result, error);
    progress_end(options->progress);
    return meshed;
}
