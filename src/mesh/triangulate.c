#include "mesh/triangulate.h"

#include "base/memory.h"
#include "mesh/mesh_tile.h"
#include "platform/threads.h"
#include "terrain/whole.h"

// Smaller tiles fit the cache better, but their frozen sides cost more triangles.
enum { TILE_CELLS = 512 };

typedef struct {
    const Terrain *terrain;
    const MeshOptions *options;
    MeshTile *tiles;
} Job;

static bool mesh_one(void *context, int index, Error *error) {
    const Job *job = context;
    return mesh_tile(&job->tiles[index], job->terrain, job->options, error);
}

static bool join_tiles(MeshTile *tiles, int count, Triangulation *result, Error *error) {
    for (int i = 0; i < count; i++) {
        result->triangle_count += tiles[i].triangle_count;
        result->error_m = fmax(result->error_m, tiles[i].error_m);
    }
    uint32_t *out = result->corners = allocate(result->triangle_count, 3 * sizeof *out, error);
    for (int i = 0; out && i < count; i++)
        for (size_t k = 0; k < 3 * tiles[i].triangle_count; k++)
            *out++ = tiles[i].corners[k];
    return out != NULL;
}

// A budget is spent best where the error is largest in the whole map, so it gets a single tile.
static bool mesh_in_tiles(const Terrain *terrain, const MeshOptions *options, Triangulation *result,
                          Error *error) {
    int cells_x = terrain->grid.cols - 1, cells_z = terrain->grid.rows - 1;
    int across = options->max_triangles ? 1 : divide_up(cells_x, TILE_CELLS),
        down = options->max_triangles ? 1 : divide_up(cells_z, TILE_CELLS), count = across * down;
    MeshTile *tiles = allocate((size_t)count, sizeof *tiles, error);
    if (!tiles)
        return false;
    for (int i = 0; i < count; i++) {
        div_t place = div(i, across);
        int west = cells_x * place.rem / across, east = cells_x * (place.rem + 1) / across;
        int north = cells_z * place.quot / down, south = cells_z * (place.quot + 1) / down;
        tiles[i] = (MeshTile){.region = {west, north, east - west + 1, south - north + 1},
                              .freezes_sides = count > 1,
                              .share = 1.0 / count};
    }
    bool ok = parallel_try(count, mesh_one, &(Job){terrain, options, tiles}, error) &&
              join_tiles(tiles, count, result, error);
    for (int i = 0; i < count; i++)
        free(tiles[i].corners);
    free(tiles);
    return ok;
}

static bool mesh_every_cell(const Terrain *terrain, bool fills_voids, Triangulation *result,
                            Error *error) {
    const Grid *grid = &terrain->grid;
    uint32_t *out = result->corners =
        allocate(area_of(grid->cols - 1, grid->rows - 1), 6 * sizeof *out, error);
    for (int row = 0; out && row < grid->rows - 1; row++)
        for (int col = 0; col < grid->cols - 1; col++)
            for (int north_east = 0; north_east < 2; north_east++)
                if (fills_voids || !terrain_is_hole(terrain, col, row, north_east)) {
                    *out++ = (uint32_t)index_of(col, row, grid->cols);
                    *out++ = (uint32_t)index_of(col + north_east, row + 1, grid->cols);
                    *out++ = (uint32_t)index_of(col + 1, row + !north_east, grid->cols);
                    result->triangle_count++;
                }
    return out != NULL;
}

// A bit for each of 32 samples that is a vertex, and how many vertices come before them.
typedef struct {
    uint32_t bits, before;
} Marks;

// Turns the corners from samples into vertices, which also welds the tiles.
VECTORISED static bool number_vertices(const Grid *grid, Triangulation *result, Error *error) {
    size_t words = grid_samples(grid) / 32 + 1, corner_count = 3 * result->triangle_count;
    Marks *marks = allocate(words, sizeof *marks, error);
    if (!marks)
        return false;
    for (size_t i = 0; i < corner_count; i++)
        marks[result->corners[i] / 32].bits |= 1U << result->corners[i] % 32;
    for (size_t word = 0; word < words; word++) {
        marks[word].before = (uint32_t)result->vertex_count;
        result->vertex_count += (size_t)__builtin_popcount(marks[word].bits);
    }
    result->samples = allocate(result->vertex_count, sizeof *result->samples, error);
    for (size_t i = 0; result->samples && i < corner_count; i++) {
        uint32_t sample = result->corners[i];
        Marks near = marks[sample / 32];
        result->corners[i] =
            near.before + (uint32_t)__builtin_popcount(near.bits & ((1U << sample % 32) - 1));
        result->samples[result->corners[i]] = sample;
    }
    free(marks);
    return result->samples != NULL;
}

bool terrain_triangulate(const Terrain *terrain, const MeshOptions *options, Triangulation *result,
                         Error *error) {
    const Grid *grid = &terrain->grid;
    *result = (Triangulation){0};
    if (!terrain_make_whole(terrain, error))
        return false;
    size_t most = 2 * area_of(grid->cols - 1, grid->rows - 1) +
                  area_of(2 * options->border_cost, grid->cols + grid->rows - 2);
    bool keeps_all = options->max_error_m == 0 &&
                     (options->max_triangles == 0 || options->max_triangles >= most);
    return (keeps_all ? mesh_every_cell(terrain, options->fills_voids, result, error)
                      : mesh_in_tiles(terrain, options, result, error)) &&
           (result->triangle_count > 0 ||
            fail(error, "there is no ground to mesh: every triangle has a void corner")) &&
           number_vertices(grid, result, error);
}

void triangulation_free(Triangulation *triangulation) {
    free(triangulation->samples);
    free(triangulation->corners);
    *triangulation = (Triangulation){0};
}
