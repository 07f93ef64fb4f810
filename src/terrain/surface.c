#include "terrain/surface.h"

#include "base/memory.h"

Pose pose_at(int map_count, double position) {
    int whole = clamp_int((int)position, 0, map_count);
    double fraction = position - whole;
    if (whole == 0)
        return (Pose){.maps = {0, 0}, .weights = {fraction, 0}};
    if (whole == map_count || fraction == 0)
        return (Pose){.maps = {whole - 1, whole - 1}, .weights = {1 - fraction, 0}};
    return (Pose){.maps = {whole - 1, whole}, .weights = {1 - fraction, fraction}};
}

Surface surface_at(const Terrain *terrain, double position, double exaggeration) {
    Pose pose = pose_at(terrain->map_count, position);
    pose.weights[0] *= exaggeration;
    pose.weights[1] *= exaggeration;
    return (Surface){.terrain = terrain, .pose = pose};
}

VECTORISED static void blend_samples(const Surface *surface, const float *first,
                                     const float *second, size_t count,
                                     double *restrict heights_m) {
    for (size_t i = 0; i < count; i++)
        heights_m[i] = surface_blend(surface, first[i], second[i]);
}

bool surface_read(const Surface *surface, Region region, double *heights_m, Error *error) {
    const int *maps = surface->pose.maps;
    bool has_two = maps[0] != maps[1];
    size_t count = region_samples(region);
    float *first = allocate(has_two ? 2 * count : count, sizeof *first, error);
    if (!first)
        return false;
    float *second = has_two ? first + count : first;
    bool ok = terrain_read(surface->terrain, maps[0], region, first, error);
    if (ok && has_two)
        ok = terrain_read(surface->terrain, maps[1], region, second, error);
    if (ok)
        blend_samples(surface, first, second, count, heights_m);
    free(first);
    return ok;
}

void surface_peek(const Surface *surface, Region region, double *heights_m) {
    float samples[2][PEEK_SIDE * PEEK_SIDE];
    for (int i = 0; i < 2; i++)
        terrain_peek(surface->terrain, surface->pose.maps[i], region, samples[i]);
    blend_samples(surface, samples[0], samples[1], region_samples(region), heights_m);
}

// Per sample. A missing neighbour leaves a one-sided difference, and two leave none.
static double rise_at(const double *at, ptrdiff_t step) {
    int back = !isnan(at[-step]);
    int ahead = !isnan(at[step]);
    return (at[ahead * step] - at[-back * step]) / max_int(back + ahead, 1);
}

Slope slope_among(const double *at, int cols, const Grid *grid) {
    return (Slope){.x = rise_at(at, 1) / grid->cell_x, .z = rise_at(at, cols) / grid->cell_z};
}

// Interpolates at (u, v) in the cell whose north-west corner is `nw`. False if a corner that has
// weight there is void, or if neither triangle at the point is whole.
static bool ground_in_cell(const double *nw, int cols, const Grid *grid, Xy inside,
                           Ground *ground) {
    const double *ne = nw + 1;
    const double *sw = nw + cols;
    const double *se = sw + 1;
    bool in_north_east = inside.x >= inside.y - 2 * BORDER_SLACK && !isnan(*ne);
    bool in_south_west = inside.y >= inside.x - 2 * BORDER_SLACK && !isnan(*sw);
    if (isnan(*nw + *se) || !(in_north_east || in_south_west))
        return false;
    CellCorners weights = cell_weights(inside.x, inside.y);
    const double *side = in_north_east && (inside.x > inside.y || !in_south_west) ? ne : sw;
    const double *corners[3] = {nw, side, se};
    const double shares[3] = {weights.nw, weights.ne + weights.sw, weights.se};
    *ground = (Ground){0};
    for (int i = 0; i < 3; i++) {
        Slope slope = slope_among(corners[i], cols, grid);
        ground->height_m += shares[i] * *corners[i];
        ground->slope.x += shares[i] * slope.x;
        ground->slope.z += shares[i] * slope.z;
    }
    return true;
}

bool ground_among(const double *heights_m, Region region, const Grid *grid, Xy point,
                  Ground *ground) {
    Region cells = cells_at(point);
    for (int row = cells.row + cells.rows - 1; row >= cells.row; row--)
        for (int col = cells.col + cells.cols - 1; col >= cells.col; col--) {
            const double *nw = heights_m + region_index(region, col, row);
            if (ground_in_cell(nw, region.cols, grid, (Xy){point.x - col, point.y - row}, ground))
                return true;
        }
    return false;
}

bool surface_ground(const Surface *surface, double x, double z, Ground *ground) {
    const Grid *grid = &surface->terrain->grid;
    Xy point = {grid_col(grid, x), grid_row(grid, z)};
    if (!(point.x > -1 && point.y > -1 && point.x < grid->cols && point.y < grid->rows))
        return false;
    Region around = {.col = (int)lround(point.x) - PEEK_SIDE / 2,
                     .row = (int)lround(point.y) - PEEK_SIDE / 2,
                     .cols = PEEK_SIDE,
                     .rows = PEEK_SIDE};
    double heights_m[PEEK_SIDE * PEEK_SIDE];
    surface_peek(surface, around, heights_m);
    return ground_among(heights_m, around, grid, point, ground);
}

Box terrain_bounds(const Terrain *terrain, double exaggeration) {
    const Grid *grid = &terrain->grid;
    double low_m = lerp(terrain->floor_m, terrain->lowest_m, exaggeration);
    double high_m = lerp(terrain->floor_m, terrain->top_m, exaggeration);
    return (Box){.low = {grid_x(grid, 0), low_m, grid_z(grid, 0)},
                 .high = {grid_x(grid, grid->cols - 1), high_m, grid_z(grid, grid->rows - 1)}};
}
