// Each triangle is scanned in the picture. At each texel, the ground's normal is expressed in the
// frame that a shader will interpolate there: the tangent, the bitangent and the mesh's normal.
#include "mesh/normal_map.h"

#include "base/maths.h"
#include "formats/georef.h"

// In texels. One whose centre is on an edge belongs to the triangles on both sides.
static const double SLACK = 1e-3;

typedef struct {
    Xy at; // in texels, from the centre of the first
    Vec3 normal, tangent;
} Vertex;

static Vertex vertex_of(const Mesh *mesh, size_t index) {
    const Picture *map = &mesh->normal_map;
    const float *uv = mesh->uvs + 2 * index;
    return (Vertex){.at = {(double)uv[0] * map->cols - 0.5, (double)uv[1] * map->rows - 0.5},
                    .normal = vec3_load(mesh->base.normals + 3 * index),
                    .tangent = vec3_load(mesh->base.tangents + 4 * index)};
}

static Vertex between(Vertex a, Vertex b, double share) {
    share = clamp(share, 0, 1);
    return (Vertex){.at = xy_lerp(a.at, b.at, share),
                    .normal = vec3_lerp(a.normal, b.normal, share),
                    .tangent = vec3_lerp(a.tangent, b.tangent, share)};
}

static void store_texel(Vec3 unit, uint8_t *rgb) {
    rgb[0] = (uint8_t)(127.5 * unit.x + 128);
    rgb[1] = (uint8_t)(127.5 * unit.y + 128);
    rgb[2] = (uint8_t)(127.5 * unit.z + 128);
}

// Between the corners the tangent is not quite square to the normal, so this is Cramer's rule.
static void bake_texel(Vertex frame, const uint16_t *east_north_up, uint8_t *rgb) {
    const double middle = UINT16_MAX / 2.0;
    Vec3 ground = {east_north_up[0] - middle, east_north_up[2] - middle, middle - east_north_up[1]};
    Vec3 normal = vec3_unit(frame.normal), tangent = vec3_unit(frame.tangent);
    Vec3 bitangent = vec3_unit(vec3_cross(normal, tangent));
    Vec3 local = {vec3_dot(ground, vec3_cross(bitangent, normal)),
                  vec3_dot(ground, vec3_cross(normal, tangent)),
                  vec3_dot(ground, vec3_cross(tangent, bitangent))};
    store_texel(vec3_unit(local), rgb);
}

static int compare_rows(const void *a, const void *b) {
    return compare_doubles(&((const Vertex *)a)->at.y, &((const Vertex *)b)->at.y);
}

static Vertex crossing(Vertex upper, Vertex lower, int row) {
    return between(upper, lower, (row - upper.at.y) / fmax(lower.at.y - upper.at.y, 1e-12));
}

static void bake_span(Picture *map, const Picture *normals, int row, Vertex a, Vertex b) {
    Vertex west = a.at.x < b.at.x ? a : b, east = a.at.x < b.at.x ? b : a;
    double width = fmax(east.at.x - west.at.x, 1e-12);
    for (int col = (int)ceil(west.at.x - SLACK); col <= east.at.x + SLACK; col++) {
        size_t at = 3 * index_of(col, row, map->cols);
        bake_texel(between(west, east, (col - west.at.x) / width),
                   (const uint16_t *)normals->samples + at, (uint8_t *)map->samples + at);
    }
}

static void bake_triangle(Mesh *mesh, const Picture *normals, size_t triangle) {
    Vertex corners[3];
    for (size_t i = 0; i < 3; i++)
        corners[i] = vertex_of(mesh, mesh->corners[3 * triangle + i]);
    qsort(corners, 3, sizeof *corners, compare_rows);
    Vertex top = corners[0], middle = corners[1], bottom = corners[2];
    for (int row = (int)ceil(top.at.y - SLACK); row <= bottom.at.y + SLACK; row++) {
        Vertex on_short_side =
            row < middle.at.y ? crossing(top, middle, row) : crossing(middle, bottom, row);
        bake_span(&mesh->normal_map, normals, row, crossing(top, bottom, row), on_short_side);
    }
}

bool normal_map_make(Mesh *mesh, const Picture *normals, Error *error) {
    Picture *map = &mesh->normal_map;
    *map = (Picture){.cols = normals->cols, .rows = normals->rows, .channels = 3, .white = 255};
    if (!picture_allocate(map, error))
        return false;
    for (size_t i = 0; i < area_of(map->cols, map->rows); i++) // for the holes
        store_texel((Vec3){.z = 1}, (uint8_t *)map->samples + 3 * i);
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++)
        bake_triangle(mesh, normals, triangle);
    return true;
}
