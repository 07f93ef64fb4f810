#include "mesh/vertices.h"

#include "base/memory.h"
#include "mesh/tiling.h"
#include "platform/threads.h"

// The vertices of one row of a tile.
typedef struct {
    size_t first, end;
} VertexRun;

typedef struct {
    VertexRun runs[MESH_TILE_CELLS + 1];
    int run_count;
    Region region;            // holds them and their neighbours
    float *samples[MAX_MAPS]; // of that region; NULL for a map that is not needed
    int maps[MAX_MAPS];       // those that are
    int map_count;
} VertexTile;

// The first vertex that does not come before a site.
static size_t lower_bound(const Triangulation *mesh, Site site) {
    size_t low = 0, high = mesh->vertex_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (site_order(mesh->sites[middle]) < site_order(site))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void find_vertices(VertexTile *tile, const Triangulation *mesh, Region own) {
    Site low = {INT32_MAX, INT32_MAX}, high = {0, 0};
    for (int y = own.row; y < own.row + own.rows; y++) {
        VertexRun run = {.first = lower_bound(mesh, (Site){own.col, y}),
                         .end = lower_bound(mesh, (Site){own.col + own.cols, y})};
        if (run.first == run.end)
            continue;
        tile->runs[tile->run_count++] = run;
        low = (Site){min_int(low.x, mesh->sites[run.first].x), min_int(low.y, y)};
        high = (Site){max_int(high.x, mesh->sites[run.end - 1].x), y};
    }
    if (tile->run_count > 0)
        tile->region = (Region){low.x - 1, low.y - 1, high.x - low.x + 3, high.y - low.y + 3};
}

static bool read_map(VertexTile *tile, const Terrain *terrain, int map, Error *error) {
    if (tile->samples[map])
        return true;
    tile->samples[map] = allocate(region_samples(tile->region), sizeof(float), error);
    if (!tile->samples[map])
        return false;
    tile->maps[tile->map_count++] = map;
    return terrain_read(terrain, map, tile->region, tile->samples[map], error);
}

static bool is_void_in_any_map(const VertexTile *tile, size_t sample) {
    for (int i = 0; i < tile->map_count; i++)
        if (isnan(tile->samples[tile->maps[i]][sample]))
            return true;
    return false;
}

static void visit_vertex(const VertexTile *tile, const VertexVisitor *visitor, size_t vertex,
                         Site site) {
    // The sample and its four neighbours, within a block of 3 x 3.
    static const Site cross[] = {{1, 1}, {0, 1}, {2, 1}, {1, 0}, {1, 2}};
    enum { CROSS = COUNT_OF(cross) };
    size_t samples[CROSS];
    bool is_void[CROSS];
    for (int i = 0; i < CROSS; i++) {
        samples[i] = region_index(tile->region, site.x - 1 + cross[i].x, site.y - 1 + cross[i].y);
        is_void[i] = is_void_in_any_map(tile, samples[i]);
    }
    for (int index = 0; index < visitor->surface_count; index++) {
        const Surface *surface = &visitor->surfaces[index];
        const float *first = tile->samples[surface->pose.maps[0]];
        const float *second = tile->samples[surface->pose.maps[1]];
        double block[3 * 3] = {0};
        for (int i = 0; i < CROSS; i++)
            block[index_of(cross[i].x, cross[i].y, 3)] =
                is_void[i] ? NAN : surface_blend(surface, first[samples[i]], second[samples[i]]);
        const double *middle = block + index_of(1, 1, 3);
        Ground ground = {.height_m = *middle,
                         .slope = slope_among(middle, 3, &surface->terrain->grid)};
        visitor->visit(visitor->context, vertex, index, ground);
    }
}

typedef struct {
    const Triangulation *mesh;
    const VertexVisitor *visitor;
} VertexPass;

static bool read_and_visit(VertexTile *tile, const VertexPass *pass, Error *error) {
    const VertexVisitor *visitor = pass->visitor;
    for (int i = 0; i < visitor->surface_count; i++) {
        const Surface *surface = &visitor->surfaces[i];
        for (int k = 0; k < 2; k++)
            if (!read_map(tile, surface->terrain, surface->pose.maps[k], error))
                return false;
    }
    for (const VertexRun *run = tile->runs; run < tile->runs + tile->run_count; run++)
        for (size_t vertex = run->first; vertex < run->end; vertex++)
            visit_vertex(tile, visitor, vertex, pass->mesh->sites[vertex]);
    return true;
}

static bool visit_tile(void *context, int index, Error *error) {
    const VertexPass *pass = context;
    const Grid *grid = &pass->visitor->surfaces->terrain->grid;
    if (!progress_advance(pass->visitor->progress, 1.0 / tile_count(grid), error))
        return false;
    VertexTile tile = {0};
    find_vertices(&tile, pass->mesh, tile_own_region(grid, index));
    if (tile.run_count == 0)
        return true;
    bool ok = read_and_visit(&tile, pass, error);
    for (int map = 0; map < MAX_MAPS; map++)
        free(tile.samples[map]);
    return ok;
}

bool visit_vertices(const Triangulation *mesh, const VertexVisitor *visitor, Error *error) {
    VertexPass pass = {.mesh = mesh, .visitor = visitor};
    progress_begin(visitor->progress, "Placing vertices");
    bool ok = parallel_try(tile_count(&visitor->surfaces->terrain->grid), visit_tile, &pass, error);
    progress_end(visitor->progress);
    return ok;
}
