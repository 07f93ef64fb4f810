#include "mesh/delaunay.h"

#include <string.h>

#include "base/memory.h"

static int32_t next(int32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static void join(Delaunay *mesh, int32_t edge, int32_t twin) {
    mesh->corners[edge].twin = twin;
    if (twin >= 0)
        mesh->corners[twin].twin = edge;
}

bool delaunay_begin(Delaunay *mesh, Site last, Error *error) {
    const Corner corners[6] = {{{0, 0}, -1}, {{last.x, 0}, -1}, {last, 3},
                               {{0, 0}, 2},  {last, -1},        {{0, last.y}, -1}};
    *mesh = (Delaunay){.triangle_count = 2};
    if (!reserve(&mesh->corners, &mesh->capacity, 6, sizeof(Corner), error))
        return false;
    memcpy(mesh->corners, corners, sizeof corners);
    return true;
}

int32_t delaunay_locate(const Delaunay *mesh, Site site) {
    int32_t edge = mesh->fresh_count ? 3 * mesh->fresh[0] : 0;
    for (int passed = 0; passed < 3;) {
        bool is_beyond =
            site_turn(mesh->corners[edge].site, mesh->corners[next(edge)].site, site) < 0;
        edge = next(is_beyond ? mesh->corners[edge].twin : edge);
        passed = is_beyond ? 1 : passed + 1;
    }
    return edge / 3;
}

static int64_t squared_distance(Site a, Site b) {
    return (int64_t)(a.x - b.x) * (a.x - b.x) + (int64_t)(a.y - b.y) * (a.y - b.y);
}

// Exact for any grid within the limits. The corners of one cell lie on one circle; there the tie
// goes to the diagonal that the terrain itself has.
static bool should_flip(Site a, Site b, Site p, Site d) {
    int64_t inside = squared_distance(a, p) * site_turn(p, d, b) +
                     squared_distance(d, p) * site_turn(p, b, a) +
                     squared_distance(b, p) * site_turn(p, a, d);
    return inside > 0 || (inside == 0 && d.x - p.x == d.y - p.y && abs(d.x - p.x) == 1);
}

// The new site is the last corner of every triangle around it, so its first edge faces outward.
static void flip(Delaunay *mesh, int32_t near, int32_t across) {
    Corner *c = mesh->corners;
    int32_t far = across - across % 3;
    Corner b = c[near + 1], from_a = c[next(across)], d = c[next(next(across))];
    c[near + 1].site = c[far].site = d.site;
    c[far + 1].site = b.site;
    c[far + 2].site = c[near + 2].site;
    join(mesh, near, from_a.twin);
    join(mesh, far, d.twin);
    join(mesh, far + 1, b.twin);
    join(mesh, near + 1, far + 2);
}

// Works through `fresh`, which grows as flips bring more triangles to the new site.
static bool restore_delaunay(Delaunay *mesh, Error *error) {
    for (size_t i = 0; i < mesh->fresh_count;) {
        const Corner *near = delaunay_corners(mesh, mesh->fresh[i]);
        int32_t across = near->twin;
        if (across < 0 || !should_flip(near[0].site, near[1].site, near[2].site,
                                       mesh->corners[next(next(across))].site)) {
            i++;
            continue;
        }
        if (!reserve(&mesh->fresh, &mesh->fresh_capacity, mesh->fresh_count + 1, sizeof(int32_t),
                     error))
            return false;
        flip(mesh, 3 * mesh->fresh[i], across);
        mesh->fresh[mesh->fresh_count++] = across / 3;
    }
    return true;
}

// A site on an inner edge makes one triangle with no area, which the first flip removes.
bool delaunay_insert(Delaunay *mesh, int32_t triangle, Site site, Error *error) {
    size_t corners = 3 * (size_t)mesh->triangle_count + 6;
    if (corners > INT32_MAX)
        return fail_memory(error);
    if (!reserve(&mesh->corners, &mesh->capacity, corners, sizeof(Corner), error) ||
        !reserve(&mesh->fresh, &mesh->fresh_capacity, 3, sizeof(int32_t), error))
        return false;
    Corner old[3];
    memcpy(old, delaunay_corners(mesh, triangle), sizeof old);
    int32_t firsts[3];
    mesh->fresh_count = 0;
    for (int i = 0; i < 3; i++) {
        Site a = old[i].site, b = old[(i + 1) % 3].site;
        firsts[i] = -1;
        if (old[i].twin < 0 && site_turn(a, b, site) == 0)
            continue;
        int32_t made = mesh->fresh_count ? mesh->triangle_count++ : triangle;
        mesh->fresh[mesh->fresh_count++] = made;
        firsts[i] = 3 * made;
        memcpy(mesh->corners + firsts[i], (Corner[]){{a, -1}, {b, -1}, {site, -1}}, sizeof old);
        join(mesh, firsts[i], old[i].twin);
    }
    for (int i = 0; i < 3; i++)
        if (firsts[i] >= 0 && firsts[(i + 1) % 3] >= 0)
            join(mesh, firsts[i] + 1, firsts[(i + 1) % 3] + 2);
    return restore_delaunay(mesh, error);
}

void delaunay_free(Delaunay *mesh) {
    free(mesh->corners);
    free(mesh->fresh);
    *mesh = (Delaunay){0};
}
