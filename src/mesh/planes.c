#include "mesh/planes.h"

#include "base/memory.h"
#include "platform/system.h"
#include "terrain/regions.h"

// Turns samples of a pose's first map into the pose's heights. Returns whether any is void.
VECTORISED static bool blend_in_place(Surface surface, float *first, const float *second,
                                      size_t count) {
    const Terrain *terrain = surface.terrain;
    int voids = 0;
    for (size_t i = 0; i < count; i++) {
        first[i] = (float)(surface_blend(&surface, first[i], second[i]) - terrain->base_m);
        voids |= isnan(first[i]);
    }
    return voids != 0;
}

static bool read_strip(Planes *planes, Surface surface, Region strip, float *out, Error *error) {
    const int *maps = surface.pose.maps;
    size_t count = region_samples(strip);
    if (!terrain_read(surface.terrain, maps[0], strip, out, error))
        return false;
    if (maps[0] == maps[1]) {
        planes->has_voids |= blend_in_place(surface, out, out, count);
        return true;
    }
    float *second = allocate(count, sizeof *second, error);
    if (!second)
        return false;
    bool ok = terrain_read(surface.terrain, maps[1], strip, second, error);
    planes->has_voids |= blend_in_place(surface, out, second, count);
    free(second);
    return ok;
}

static bool read_plane(Planes *planes, const MeshOptions *options, int plane, Error *error) {
    Region region = planes->region;
    Surface surface = {.terrain = options->terrain, .pose = options->poses[plane]};
    int strip_rows = max_int(BLOCK_SAMPLES / region.cols, 1);
    for (int row = 0; row < region.rows; row += strip_rows) {
        Region strip = {.col = region.col,
                        .row = region.row + row,
                        .cols = region.cols,
                        .rows = min_int(strip_rows, region.rows - row)};
        float *out = planes->heights + index_of(0, plane * region.rows + row, region.cols);
        if (!read_strip(planes, surface, strip, out, error))
            return false;
        if (!progress_advance(options->progress, 0, error))
            return false;
    }
    return true;
}

static void settle_voids(Planes *planes, const MeshOptions *options) {
    size_t area = region_samples(planes->region);
    float filler = (float)(options->void_height_m - options->terrain->base_m);
    for (int plane = 0; plane < planes->count; plane++) {
        float *heights = planes->heights + (size_t)plane * area;
        for (size_t i = 0; i < area; i++) {
            if (!isnan(heights[i]))
                continue;
            if (options->fills_voids)
                heights[i] = filler;
            else
                planes->heights[i] = NAN;
        }
    }
    planes->has_voids = !options->fills_voids;
}

bool planes_read(Planes *planes, const MeshOptions *options, Region region, Error *error) {
    Region around = region_overlap(region_grown(region, 1), grid_region(&options->terrain->grid));
    *planes = (Planes){.region = around, .count = options->pose_count};
    size_t count = region_samples(around) * (size_t)planes->count;
    planes->heights = allocate_large(count + PLANES_PADDING, sizeof(float), error);
    if (!planes->heights)
        return false;
    for (int plane = 0; plane < planes->count; plane++)
        if (!read_plane(planes, options, plane, error))
            return false;
    if (planes->has_voids)
        settle_voids(planes, options);
    return true;
}

void planes_free(Planes *planes) {
    free(planes->heights);
    *planes = (Planes){0};
}

static NearVoids if_void(float height, NearVoids bit) {
    return isnan(height) ? bit : 0;
}

// Off the grid a neighbour is taken from the edge. That marks only triangles that do not exist.
NearVoids planes_near_voids(const Planes *planes, Site site) {
    if (!planes->has_voids)
        return 0;
    const Region *region = &planes->region;
    const float *here = planes_at(planes, 0, site);
    ptrdiff_t west = site.x > region->col ? -1 : 0;
    ptrdiff_t east = site.x < region->col + region->cols - 1 ? 1 : 0;
    ptrdiff_t north = site.y > region->row ? -region->cols : 0;
    ptrdiff_t south = site.y < region->row + region->rows - 1 ? region->cols : 0;
    return if_void(*here, NEAR_HERE) | if_void(here[east], NEAR_E) |
           if_void(here[south + east], NEAR_SE) | if_void(here[south], NEAR_S) |
           if_void(here[west], NEAR_W) | if_void(here[north + west], NEAR_NW) |
           if_void(here[north], NEAR_N);
}

bool may_touch_ground(NearVoids voids) {
    static const NearVoids round[] = {NEAR_E, NEAR_SE, NEAR_S, NEAR_W, NEAR_NW, NEAR_N, NEAR_E};
    for (int i = 0; i + 1 < COUNT_OF(round); i++)
        if (!(voids & (NEAR_HERE | round[i] | round[i + 1])))
            return true;
    return false;
}

// The other corners of the half cell that lies in a direction from a sample.
static NearVoids half_cell_toward(int east, int south) {
    if (east >= 0 && south >= 0)
        return NEAR_SE | (east > south ? NEAR_E : NEAR_S);
    if (east < 0 && south < 0)
        return NEAR_NW | (east < south ? NEAR_W : NEAR_N);
    return east < 0 ? NEAR_S | NEAR_W : NEAR_N | NEAR_E;
}

// The triangle is all ground or all hole, so the first step from a corner to its centre decides.
bool is_in_hole(NearVoids voids, Site a, Site b, Site c) {
    if (voids == 0)
        return false;
    return voids & (NEAR_HERE | half_cell_toward(b.x + c.x - 2 * a.x, b.y + c.y - 2 * a.y));
}
