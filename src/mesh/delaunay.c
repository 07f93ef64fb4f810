#include "mesh/delaunay.h"

#include "base/memory.h"

Site region_corner(Region region, int corner) {
    bool is_east = corner == 1 || corner == 2;
    bool is_south = corner >= 2;
    return (Site){.x = region.col + is_east * (region.cols - 1),
                  .y = region.row + is_south * (region.rows - 1)};
}

static int32_t next(int32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static void join(Delaunay *mesh, int32_t edge, int32_t twin) {
    mesh->corners[edge].twin = twin;
    if (twin >= 0)
        mesh->corners[twin].twin = edge;
}

bool delaunay_begin(Delaunay *mesh, Region region, Error *error) {
    static const int32_t vertices[6] = {0, 1, 2, 0, 2, 3};
    *mesh = (Delaunay){.triangle_count = 2, .vertex_count = 4};
    if (!reserve(&mesh->corners, &mesh->capacity, 6, sizeof(Corner), error))
        return false;
    for (int i = 0; i < 6; i++)
        mesh->corners[i] =
            (Corner){.site = region_corner(region, vertices[i]), .vertex = vertices[i], .twin = -1};
    join(mesh, 2, 3);
    return true;
}

void delaunay_free(Delaunay *mesh) {
    free(mesh->corners);
    free(mesh->fresh);
    *mesh = (Delaunay){0};
}

// Crosses any edge that the site lies beyond, until it is within three in a row.
int32_t delaunay_locate(const Delaunay *mesh, Site site, int32_t from) {
    int32_t edge = 3 * from;
    int within = 0;
    while (within < 3) {
        if (site_turn(mesh->corners[edge].site, mesh->corners[next(edge)].site, site) < 0) {
            edge = mesh->corners[edge].twin;
            within = 0;
        }
        within++;
        edge = next(edge);
    }
    return edge / 3;
}

static int64_t squared_distance(Site a, Site b) {
    return (int64_t)(a.x - b.x) * (a.x - b.x) + (int64_t)(a.y - b.y) * (a.y - b.y);
}

// The in-circle test: positive if d is inside the circle through a, b and p, and 0 if it is on it.
// The determinant may need 84 bits. If it is large, doubles get its sign right; if not, sums that
// wrap round at 64 bits get all of it right.
static int64_t in_circle(Site a, Site b, Site p, Site d) {
    const int64_t lifts[3] = {squared_distance(a, p), squared_distance(d, p),
                              squared_distance(b, p)};
    const int64_t turns[3] = {site_turn(p, d, b), site_turn(p, b, a), site_turn(p, a, d)};
    double rounded = 0;
    uint64_t wrapped = 0;
    for (int i = 0; i < 3; i++) {
        rounded += (double)lifts[i] * (double)turns[i];
        wrapped += (uint64_t)lifts[i] * (uint64_t)turns[i];
    }
    if (fabs(rounded) < 0x1p62)
        return (int64_t)wrapped;
    return rounded > 0 ? 1 : -1;
}

// The corners of one cell lie on one circle; there the tie goes to the terrain's own diagonal.
static bool should_flip(Site a, Site b, Site p, Site d) {
    int64_t inside = in_circle(a, b, p, d);
    if (inside != 0)
        return inside > 0;
    return d.x - p.x == d.y - p.y && abs(d.x - p.x) == 1;
}

// Turns a, b, p at `near` and its neighbour into a, d, p and d, b, p. The new site p stays the last
// corner of every triangle around it, so the first edge of each faces outward.
static void flip(Delaunay *mesh, int32_t near, int32_t across) {
    Corner *corners = mesh->corners;
    int32_t far = across - across % 3;
    Corner a = corners[next(across)];
    Corner b = corners[near + 1];
    Corner d = corners[next(next(across))];
    corners[near + 1] = d;
    corners[far] = d;
    corners[far + 1] = b;
    corners[far + 2] = corners[near + 2];
    join(mesh, near, a.twin);
    join(mesh, far, d.twin);
    join(mesh, far + 1, b.twin);
    join(mesh, near + 1, far + 2);
}

// Works through `fresh`, which grows as flips bring more triangles to the new site.
static bool restore_delaunay(Delaunay *mesh, Error *error) {
    size_t i = 0;
    while (i < mesh->fresh_count) {
        const Corner *near = delaunay_corners(mesh, mesh->fresh[i]);
        int32_t across = near->twin;
        if (across < 0 || !should_flip(near[0].site, near[1].site, near[2].site,
                                       mesh->corners[next(next(across))].site)) {
            i++;
            continue;
        }
        size_t needed = mesh->fresh_count + 1;
        if (!reserve(&mesh->fresh, &mesh->fresh_capacity, needed, sizeof(int32_t), error))
            return false;
        flip(mesh, 3 * mesh->fresh[i], across);
        mesh->fresh[mesh->fresh_count++] = across / 3;
    }
    return true;
}

// Makes a fan of three triangles, or of two if the site is on the border. A site on an inner edge
// makes one with no area, which the first flip removes.
static void split(Delaunay *mesh, int32_t triangle, Site site) {
    Corner old[3];
    memcpy(old, delaunay_corners(mesh, triangle), sizeof old);
    Corner hub = {.site = site, .vertex = mesh->vertex_count++, .twin = -1};
    int32_t outer_edges[3] = {-1, -1, -1};
    mesh->fresh_count = 0;
    for (int i = 0; i < 3; i++) {
        Corner from = old[i], to = old[(i + 1) % 3];
        if (from.twin < 0 && site_turn(from.site, to.site, site) == 0)
            continue;
        int32_t made = mesh->fresh_count == 0 ? triangle : mesh->triangle_count++;
        mesh->fresh[mesh->fresh_count++] = made;
        outer_edges[i] = 3 * made;
        Corner *corners = mesh->corners + outer_edges[i];
        corners[0] = from;
        corners[1] = (Corner){.site = to.site, .vertex = to.vertex, .twin = -1};
        corners[2] = hub;
        join(mesh, outer_edges[i], from.twin);
    }
    for (int i = 0; i < 3; i++)
        if (outer_edges[i] >= 0 && outer_edges[(i + 1) % 3] >= 0)
            join(mesh, outer_edges[i] + 1, outer_edges[(i + 1) % 3] + 2);
}

bool delaunay_insert(Delaunay *mesh, int32_t triangle, Site site, Error *error) {
    size_t corners = 3 * (size_t)mesh->triangle_count + 6;
    if (corners > INT32_MAX)
        return fail_memory(error);
    if (!reserve(&mesh->corners, &mesh->capacity, corners, sizeof(Corner), error))
        return false;
    if (!reserve(&mesh->fresh, &mesh->fresh_capacity, 3, sizeof(int32_t), error))
        return false;
    split(mesh, triangle, site);
    return restore_delaunay(mesh, error);
}

bool delaunay_add(Delaunay *mesh, Site site, Error *error) {
    int32_t last = mesh->fresh_count > 0 ? mesh->fresh[0] : 0;
    return delaunay_insert(mesh, delaunay_locate(mesh, site, last), site, error);
}
