#include "mesh/mesh_tile.h"

#include <float.h>

#include "base/heap.h"
#include "base/memory.h"
#include "mesh/scan.h"
#include "terrain/whole.h"

typedef struct {
    MeshTile *tile;
    const Terrain *terrain;
    const MeshOptions *options;
    bool has_holes;
    float tolerance;
    Planes planes;
    Delaunay mesh;
    Miss *misses; // of each triangle; a negative error marks one that lies in a hole
    size_t miss_capacity;
    Heap queue;  // of triangles by error; an entry that no longer matches its triangle is stale
    size_t cost; // in triangles
    Error *error;
} Mesher;

static bool is_void(const Mesher *m, int x, int y) {
    int col = m->tile->region.col + x, row = m->tile->region.row + y;
    return m->has_holes && col >= 0 && row >= 0 && terrain_is_void(m->terrain, col, row);
}

static bool copy_heights(Mesher *m) {
    Region region = m->tile->region;
    const MeshOptions *options = m->options;
    size_t count = area_of(region.cols, region.rows) * (size_t)options->pose_count;
    m->planes = (Planes){allocate(count + SCAN_LANES, sizeof(float), m->error), region.cols,
                         region.rows, options->pose_count, m->tile->freezes_sides};
    float *out = m->planes.heights;
    for (int pose = 0; out && pose < options->pose_count; pose++) {
        Surface surface = {m->terrain, options->poses[pose]};
        for (int row = region.row; row < region.row + region.rows; row++)
            for (int col = region.col; col < region.col + region.cols; col++)
                *out++ = (float)(terrain_is_void(m->terrain, col, row)
                                     ? options->void_height_m
                                     : surface_sample_height(&surface, col, row));
    }
    return out != NULL;
}

// Whether a sample is a corner of both the ground and a hole. With all of these as vertices, and no
// void, each step of a hole's outline is a Delaunay edge, and so is never crossed.
static bool is_on_outline(const Mesher *m, int x, int y) {
    if (!m->has_holes)
        return false;
    int bits = m->terrain->voids[index_of(m->tile->region.col + x, m->tile->region.row + y,
                                          m->terrain->grid.cols)];
    return !(bits & VOID_HERE) && (bits || is_void(m, x - 1, y - 1));
}

static bool is_on_side(const Mesher *m, Site site, int sides) {
    return (site.x == 0 || site.x == m->planes.cols - 1) +
               (site.y == 0 || site.y == m->planes.rows - 1) >=
           sides;
}

static bool add_site(Mesher *m, Site site) {
    return delaunay_insert(&m->mesh, delaunay_locate(&m->mesh, site), site, m->error);
}

static Site along(Site start, Site step, int steps) {
    return (Site){start.x + step.x * steps, start.y + step.y * steps};
}

// Adds the vertices that a stretch of a side needs between its two ends.
static bool simplify_stretch(Mesher *m, Site start, Site step, int length) {
    size_t stride = index_of(step.x, step.y, m->planes.cols);
    double worst = 0;
    int worst_at = 0;
    for (int pose = 0; pose < m->planes.poses; pose++) {
        const float *heights =
            m->planes.heights + index_of(start.x, pose * m->planes.rows + start.y, m->planes.cols);
        for (int i = 1; i < length; i++) {
            double miss =
                fabs(heights[(size_t)i * stride] -
                     lerp(heights[0], heights[(size_t)length * stride], (double)i / length));
            if (miss > worst && !is_void(m, start.x + step.x * i, start.y + step.y * i)) {
                worst = miss;
                worst_at = i;
            }
        }
    }
    if (worst <= m->tolerance) {
        m->tile->error_m = fmax(m->tile->error_m, worst);
        return true;
    }
    Site middle = along(start, step, worst_at);
    return add_site(m, middle) && simplify_stretch(m, start, step, worst_at) &&
           simplify_stretch(m, middle, step, length - worst_at);
}

static bool simplify_side(Mesher *m, Site start, Site step, int length) {
    for (int from = 0, to = 1; to <= length; to++) {
        Site end = along(start, step, to);
        if (to < length && !is_on_outline(m, end.x, end.y))
            continue;
        if (!simplify_stretch(m, along(start, step, from), step, to - from))
            return false;
        from = to;
    }
    return true;
}

static bool add_fixed_sites(Mesher *m) {
    Site last = {m->planes.cols - 1, m->planes.rows - 1}, east = {1, 0}, south = {0, 1};
    bool ok = delaunay_begin(&m->mesh, last, m->error);
    for (int y = 0; ok && m->has_holes && y <= last.y; y++)
        for (int x = 0; ok && x <= last.x; x++)
            ok = !is_on_outline(m, x, y) || is_on_side(m, (Site){x, y}, 2) ||
                 add_site(m, (Site){x, y});
    return ok && (!m->tile->freezes_sides || (simplify_side(m, (Site){0, 0}, east, last.x) &&
                                              simplify_side(m, (Site){0, last.y}, east, last.x) &&
                                              simplify_side(m, (Site){0, 0}, south, last.y) &&
                                              simplify_side(m, (Site){last.x, 0}, south, last.y)));
}

// No triangle crosses an outline, so its centre decides.
static bool is_in_hole(const Mesher *m, const Corner *c) {
    div_t x = div(c[0].site.x + c[1].site.x + c[2].site.x, 3),
          y = div(c[0].site.y + c[1].site.y + c[2].site.y, 3);
    return terrain_is_hole(m->terrain, m->tile->region.col + x.quot, m->tile->region.row + y.quot,
                           x.rem > y.rem);
}

static bool measure(Mesher *m, int32_t triangle) {
    if (!reserve(&m->misses, &m->miss_capacity, (size_t)m->mesh.triangle_count, sizeof(Miss),
                 m->error))
        return false;
    const Corner *c = delaunay_corners(&m->mesh, triangle);
    Miss *miss = &m->misses[triangle];
    *miss = m->has_holes && is_in_hole(m, c)
                ? (Miss){.error = -1}
                : scan_triangle(&m->planes, c[0].site, c[1].site, c[2].site);
    return miss->error <= m->tolerance ||
           heap_push(&m->queue, (HeapItem){miss->error, triangle}, m->error);
}

static bool measure_all(Mesher *m) {
    m->cost = 4 * (size_t)m->options->border_cost;
    for (int32_t triangle = 0; triangle < m->mesh.triangle_count; triangle++) {
        if (!measure(m, triangle))
            return false;
        m->cost += m->misses[triangle].error >= 0;
    }
    return m->options->max_triangles == 0 || m->cost <= m->options->max_triangles ||
           fail_advising(m->error, advice(REMEDY_MORE_TRIANGLES),
                         "the outline of the ground alone takes %zu triangles", m->cost);
}

static bool refine(Mesher *m) {
    size_t limit = m->options->max_triangles;
    while (m->queue.count > 0) {
        HeapItem worst = heap_pop(&m->queue);
        Miss miss = m->misses[worst.value];
        if (miss.error != worst.key)
            continue;
        size_t cost = is_on_side(m, miss.site, 1) ? 1 + (size_t)m->options->border_cost : 2;
        m->cost += cost;
        if (limit && m->cost > limit)
            break;
        if (!delaunay_insert(&m->mesh, worst.value, miss.site, m->error))
            return false;
        for (size_t i = 0; i < m->mesh.fresh_count; i++)
            if (!measure(m, m->mesh.fresh[i]))
                return false;
        if (limit)
            progress_advance(m->options->progress, (double)cost / (double)limit, m->error);
    }
    return progress_advance(m->options->progress, limit ? 0 : m->tile->share, m->error);
}

static bool hand_over(Mesher *m) {
    MeshTile *tile = m->tile;
    uint32_t *out = tile->corners =
        allocate((size_t)m->mesh.triangle_count, 3 * sizeof *out, m->error);
    for (int32_t triangle = 0; out && triangle < m->mesh.triangle_count; triangle++) {
        if (m->misses[triangle].error < 0)
            continue;
        tile->error_m = max_double(tile->error_m, m->misses[triangle].error);
        tile->triangle_count++;
        for (int i = 2; i >= 0; i--) { // backward, since rows run south
            Site site = delaunay_corners(&m->mesh, triangle)[i].site;
            *out++ = (uint32_t)index_of(tile->region.col + site.x, tile->region.row + site.y,
                                        m->terrain->grid.cols);
        }
    }
    return out != NULL;
}

bool mesh_tile(MeshTile *tile, const Terrain *terrain, const MeshOptions *options, Error *error) {
    // Room for the rounding of floats, here and in the file.
    double rounding_m = 2 * FLT_EPSILON * fmax(fabs(terrain->lowest_m), fabs(terrain->top_m));
    Mesher m = {.tile = tile,
                .terrain = terrain,
                .options = options,
                .has_holes = terrain->voids && !options->fills_voids,
                .tolerance =
                    (float)fmax(options->max_error_m - rounding_m, options->max_error_m / 2),
                .error = error};
    bool ok =
        copy_heights(&m) && add_fixed_sites(&m) && measure_all(&m) && refine(&m) && hand_over(&m);
    free(m.planes.heights);
    free(m.misses);
    delaunay_free(&m.mesh);
    heap_free(&m.queue);
    return ok;
}
