// Each vertex on the border gets a foot straight below it. Walls join the border to the feet, and
// the feet fan in to one hub in the middle of the underside.
#include "mesh/solid.h"

#include "base/memory.h"
#include "mesh/vertices.h"

// The vertices on the border, anticlockwise from the north-west corner.
typedef struct {
    uint32_t *vertices;
    size_t count;
} Ring;

// How many samples along the ring a site on the border lies.
static int ring_place(Region region, Site site) {
    int east = region.cols - 1, south = region.rows - 1;
    site = (Site){site.x - region.col, site.y - region.row};
    if (site.x == 0 || site.y == south)
        return site.x + site.y;
    return 2 * (east + south) - site.x - site.y;
}

// Each vertex goes to its place, as one more than its number, and then the gaps are closed.
static bool find_ring(Ring *ring, const Triangulation *top, Error *error) {
    size_t length = 2 * (size_t)(top->region.cols + top->region.rows - 2);
    uint32_t *places = allocate(length, sizeof *places, error);
    if (!places)
        return false;
    for (size_t vertex = 0; vertex < top->vertex_count; vertex++)
        if (site_sides(top->sites[vertex], top->region) > 0)
            places[ring_place(top->region, top->sites[vertex])] = (uint32_t)vertex + 1;
    *ring = (Ring){.vertices = places};
    for (size_t place = 0; place < length; place++)
        if (places[place] > 0)
            ring->vertices[ring->count++] = places[place] - 1;
    return true;
}

typedef struct {
    const SolidOptions *options;
    const Site *sites;
    float *positions;
} SolidTop;

static void place_top_vertex(void *context, size_t vertex, int surface, Ground ground) {
    (void)surface;
    const SolidTop *top = context;
    const SolidOptions *options = top->options;
    const Grid *grid = &options->surface.terrain->grid;
    Site site = top->sites[vertex];
    Vec3 metres = {.x = site.x * grid->cell_x,
                   .y = (grid->rows - 1 - site.y) * grid->cell_z,
                   .z = isnan(ground.height_m) ? 0 : ground.height_m - options->lowest_m};
    Vec3 mm = vec3_scale(metres, options->mm_per_m);
    mm.z += options->base_mm;
    vec3_store(mm, top->positions + 3 * vertex);
}

static void close_sides(Mesh *mesh, const Triangulation *top, Ring ring, Vec3 hub_mm) {
    float *positions = mesh->base.positions;
    uint32_t first_foot = (uint32_t)top->vertex_count;
    uint32_t hub = first_foot + (uint32_t)ring.count;
    vec3_store(hub_mm, positions + 3 * (size_t)hub);
    for (size_t i = 0; i < ring.count; i++) {
        size_t next = (i + 1) % ring.count;
        uint32_t head = ring.vertices[i], next_head = ring.vertices[next];
        uint32_t foot = first_foot + (uint32_t)i, next_foot = first_foot + (uint32_t)next;
        memcpy(positions + 3 * (size_t)foot, positions + 3 * (size_t)head, 2 * sizeof(float));
        const uint32_t corners[SOLID_BORDER_COST][3] = {
            {head, foot, next_foot}, {head, next_foot, next_head}, {foot, hub, next_foot}};
        size_t first_triangle = top->triangle_count + SOLID_BORDER_COST * i;
        memcpy(mesh->corners + 3 * first_triangle, corners, sizeof corners);
    }
}

static bool build_on_ring(Mesh *mesh, const Triangulation *top, Ring ring,
                          const SolidOptions *options, Error *error) {
    mesh->vertex_count = top->vertex_count + ring.count + 1;
    mesh->triangle_count = top->triangle_count + SOLID_BORDER_COST * ring.count;
    mesh->corners = allocate(mesh->triangle_count, 3 * sizeof(uint32_t), error);
    mesh->base.positions = allocate(mesh->vertex_count, 3 * sizeof(float), error);
    if (!mesh->corners || !mesh->base.positions)
        return false;
    memcpy(mesh->corners, top->corners, top->triangle_count * 3 * sizeof(uint32_t));

    SolidTop placing = {.options = options, .sites = top->sites, .positions = mesh->base.positions};
    VertexVisitor visitor = {.surfaces = &options->surface,
                             .surface_count = 1,
                             .visit = place_top_vertex,
                             .context = &placing,
                             .progress = options->progress};
    if (!visit_vertices(top, &visitor, error))
        return false;

    const Grid *grid = &options->surface.terrain->grid;
    Region region = top->region;
    Vec3 middle_m = {.x = (region.col + (region.cols - 1) / 2.0) * grid->cell_x,
                     .y = (grid->rows - 1 - region.row - (region.rows - 1) / 2.0) * grid->cell_z};
    close_sides(mesh, top, ring, vec3_scale(middle_m, options->mm_per_m));
    return true;
}

bool solid_build(Mesh *mesh, const Triangulation *top, const SolidOptions *options, Error *error) {
    Ring ring;
    if (!find_ring(&ring, top, error))
        return false;
    bool ok = build_on_ring(mesh, top, ring, options, error);
    free(ring.vertices);
    return ok;
}
