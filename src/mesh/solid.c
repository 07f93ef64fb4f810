#include "mesh/solid.h"

#include <string.h>

#include "base/memory.h"
#include "terrain/whole.h"

// How far a sample lies along the border, anticlockwise from the north-west corner; -1 if inside.
static int border_place(const Grid *grid, uint32_t sample) {
    int col = (int)sample % grid->cols, row = (int)sample / grid->cols, east = grid->cols - 1,
        south = grid->rows - 1;
    if (col == 0 || row == south)
        return row + col;
    return col == east || row == 0 ? 2 * (east + south) - row - col : -1;
}

// The vertices on the border, in that order, for free().
static uint32_t *find_border(const Grid *grid, const Triangulation *top, size_t *count,
                             Error *error) {
    size_t length = 2 * (size_t)(grid->cols + grid->rows - 2);
    uint32_t *ring = allocate(length, sizeof *ring, error);
    for (size_t vertex = 0; ring && vertex < top->vertex_count; vertex++) {
        int place = border_place(grid, top->samples[vertex]);
        if (place >= 0)
            ring[place] = (uint32_t)vertex + 1;
    }
    *count = 0;
    for (size_t place = 0; ring && place < length; place++)
        if (ring[place])
            ring[(*count)++] = ring[place] - 1;
    return ring;
}

static Vec3 top_position(const SolidOptions *options, uint32_t sample) {
    const Terrain *terrain = options->surface.terrain;
    const Grid *grid = &terrain->grid;
    int col = (int)sample % grid->cols, row = (int)sample / grid->cols;
    double above_m = terrain_is_void(terrain, col, row)
                         ? 0
                         : surface_sample_height(&options->surface, col, row) - options->lowest_m;
    Vec3 metres = {col * grid->cell_x, (grid->rows - 1 - row) * grid->cell_z, above_m};
    return vec3_add(vec3_scale(metres, options->mm_per_m), (Vec3){0, 0, options->base_mm});
}

// Each border vertex gets a foot, and the feet fan in to one vertex in the middle of the underside.
static void close_sides(Mesh *mesh, const Triangulation *top, const uint32_t *ring, size_t count,
                        Vec3 middle) {
    float *positions = mesh->base.positions;
    uint32_t first_foot = (uint32_t)top->vertex_count, hub = first_foot + (uint32_t)count;
    vec3_store(middle, positions + 3 * (size_t)hub);
    for (size_t i = 0; i < count; i++) {
        size_t next = (i + 1) % count;
        uint32_t foot = first_foot + (uint32_t)i, next_foot = first_foot + (uint32_t)next;
        memcpy(positions + 3 * (size_t)foot, positions + 3 * (size_t)ring[i], 2 * sizeof(float));
        const uint32_t corners[SOLID_BORDER_COST][3] = {
            {ring[i], foot, next_foot}, {ring[i], next_foot, ring[next]}, {foot, hub, next_foot}};
        memcpy(mesh->corners + 3 * (top->triangle_count + SOLID_BORDER_COST * i), corners,
               sizeof corners);
    }
}

bool solid_build(Mesh *mesh, const Triangulation *top, const SolidOptions *options, Error *error) {
    const Grid *grid = &options->surface.terrain->grid;
    size_t count;
    uint32_t *ring = find_border(grid, top, &count, error);
    mesh->vertex_count = top->vertex_count + count + 1;
    mesh->triangle_count = top->triangle_count + SOLID_BORDER_COST * count;
    mesh->corners = allocate(mesh->triangle_count, 3 * sizeof(uint32_t), error);
    mesh->base.positions = allocate(mesh->vertex_count, 3 * sizeof(float), error);
    bool ok = ring && mesh->corners && mesh->base.positions;
    if (ok) {
        memcpy(mesh->corners, top->corners, top->triangle_count * 3 * sizeof(uint32_t));
        for (size_t vertex = 0; vertex < top->vertex_count; vertex++)
            vec3_store(top_position(options, top->samples[vertex]),
                       mesh->base.positions + 3 * vertex);
        close_sides(mesh, top, ring, count,
                    vec3_scale((Vec3){-grid_x(grid, 0), -grid_z(grid, 0), 0}, options->mm_per_m));
    }
    free(ring);
    return ok;
}
