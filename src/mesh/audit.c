// Triangles are binned into the tiles that they touch, as in a tiled rasteriser.
#include "mesh/audit.h"

#include "base/memory.h"
#include "mesh/tiling.h"
#include "platform/threads.h"

Facet point_mesh_facet(const PointMesh *mesh, int32_t triangle) {
    const Corner *corners = delaunay_corners(&mesh->greedy.mesh, triangle);
    Facet facet;
    for (int i = 0; i < 3; i++) {
        facet.sites[i] = corners[i].site;
        facet.heights[i] = points_at(&mesh->vertices, (size_t)corners[i].vertex)->heights;
    }
    return facet;
}

// How far west and east a triangle reaches between two rows, which must cross it.
static void reach_between(const Corner *corners, int north, int south, int *west, int *east) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < 3; i++) {
        Site from = corners[i].site, to = corners[(i + 1) % 3].site;
        if (from.y == to.y || max_int(from.y, to.y) < north || min_int(from.y, to.y) > south)
            continue;
        const int ends[2] = {clamp_int(from.y, north, south), clamp_int(to.y, north, south)};
        for (int k = 0; k < 2; k++) {
            double x = lerp(from.x, to.x, (double)(ends[k] - from.y) / (to.y - from.y));
            low = min_double(x, low);
            high = max_double(x, high);
        }
    }
    *west = (int)floor(low);
    *east = (int)ceil(high);
}

// Leaves a blank finding in each tile that the triangle may touch.
static bool bin_triangle(Audit *audit, const Grid *grid, const Delaunay *mesh, int32_t triangle,
                         Error *error) {
    const Corner *c = delaunay_corners(mesh, triangle);
    int north = min_int(min_int(c[0].site.y, c[1].site.y), c[2].site.y);
    int last_row = max_int(max_int(c[0].site.y, c[1].site.y), c[2].site.y);
    while (north <= last_row) {
        Region band = tile_own_region(grid, tile_of(grid, (Site){0, north}));
        int south = band.row + band.rows - 1;
        int west, east;
        reach_between(c, north, south, &west, &east);
        int last = tile_of(grid, (Site){east, north});
        for (int tile = tile_of(grid, (Site){west, north}); tile <= last; tile++) {
            TileAudit *bin = &audit->tiles[tile];
            if (!reserve(&bin->findings, &bin->capacity, bin->count + 1, sizeof(Finding), error))
                return false;
            bin->findings[bin->count++] = (Finding){.triangle = triangle};
        }
        north = south + 1;
    }
    return true;
}

typedef struct {
    Audit *audit;
    const PointMesh *mesh;
    const MeshOptions *options;
} AuditPass;

// Fills in the blank findings, and drops those that tell nothing new.
static bool scan_bin(TileAudit *bin, const PointMesh *mesh, const Planes *planes, Region window,
                     Error *error) {
    size_t kept = 0;
    for (size_t i = 0; i < bin->count; i++) {
        int32_t triangle = bin->findings[i].triangle;
        Facet facet = point_mesh_facet(mesh, triangle);
        WorstSample worst = scan_facet(planes, window, &facet);
        if (worst.error_m <= mesh->greedy.worst[triangle].error_m)
            continue;
        if (!points_take(&bin->samples, planes, worst.site, error))
            return false;
        bin->findings[kept++] = (Finding){.triangle = triangle, .error_m = worst.error_m};
    }
    bin->count = kept;
    return true;
}

static bool audit_tile(void *context, int tile, Error *error) {
    const AuditPass *pass = context;
    TileAudit *bin = &pass->audit->tiles[tile];
    if (!progress_advance(pass->options->progress, 1.0 / pass->audit->tile_count, error))
        return false;
    if (bin->count == 0)
        return true;
    bin->samples = points_empty(pass->options);
    Region own = tile_own_region(&pass->options->terrain->grid, tile);
    Planes planes;
    bool ok = planes_read(&planes, pass->options, own, error);
    if (ok)
        ok = scan_bin(bin, pass->mesh, &planes, own, error);
    planes_free(&planes);
    return ok;
}

bool audit_mesh(Audit *audit, const PointMesh *mesh, const bool *is_due, const MeshOptions *options,
                Error *error) {
    const Grid *grid = &options->terrain->grid;
    *audit = (Audit){.tiles = allocate((size_t)tile_count(grid), sizeof(TileAudit), error)};
    if (!audit->tiles)
        return false;
    audit->tile_count = tile_count(grid);
    const Greedy *greedy = &mesh->greedy;
    for (int32_t triangle = 0; triangle < greedy->mesh.triangle_count; triangle++) {
        if (!is_due[triangle] || greedy_is_hole(greedy, triangle))
            continue;
        if (!bin_triangle(audit, grid, &greedy->mesh, triangle, error))
            return false;
    }
    progress_begin(options->progress, "Checking the mesh");
    AuditPass pass = {.audit = audit, .mesh = mesh, .options = options};
    return parallel_try(audit->tile_count, audit_tile, &pass, error);
}

void audit_free(Audit *audit) {
    for (int tile = 0; tile < audit->tile_count; tile++) {
        free(audit->tiles[tile].findings);
        points_free(&audit->tiles[tile].samples);
    }
    free(audit->tiles);
    *audit = (Audit){0};
}
