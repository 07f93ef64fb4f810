#include "terrain/surface.h"

// How far, in cells, rounding may put a point beyond a border that it was meant to be on.
static const double BORDER_SLACK = 1e-6;

Pose pose_at(int map_count, double position) {
    int whole = clamp_int((int)position, 0, map_count);
    double fraction = position - whole;
    if (whole == 0)
        return (Pose){{0, 0}, {fraction, 0}};
    if (whole == map_count)
        return (Pose){{whole - 1, whole - 1}, {1 - fraction, 0}};
    return (Pose){{whole - 1, whole}, {1 - fraction, fraction}};
}

Surface surface_at(const Terrain *terrain, double position, double exaggeration) {
    Pose pose = pose_at(terrain->map_count, position);
    pose.weights[0] *= exaggeration;
    pose.weights[1] *= exaggeration;
    return (Surface){terrain, pose};
}

static bool has_sample(const Terrain *terrain, int col, int row) {
    return col >= 0 && row >= 0 && col < terrain->grid.cols && row < terrain->grid.rows &&
           !terrain_is_void(terrain, col, row);
}

// The rise per sample along (east, south).
static double rise(const Surface *surface, int col, int row, int east, int south) {
    int back = has_sample(surface->terrain, col - east, row - south);
    int ahead = has_sample(surface->terrain, col + east, row + south);
    return (surface_sample_height(surface, col + ahead * east, row + ahead * south) -
            surface_sample_height(surface, col - back * east, row - back * south)) /
           max_int(back + ahead, 1);
}

Slope surface_sample_slope(const Surface *surface, int col, int row) {
    const Grid *grid = &surface->terrain->grid;
    return (Slope){rise(surface, col, row, 1, 0) / grid->cell_x,
                   rise(surface, col, row, 0, 1) / grid->cell_z};
}

// Interpolates at (u, v) in the north-east or the south-west triangle of a cell, if that triangle
// exists and holds the point.
static bool interpolate(const Surface *surface, int col, int row, int north_east, double u,
                        double v, Ground *ground) {
    double along = north_east ? u : v, across = north_east ? v : u;
    const struct {
        int col, row;
        double weight;
    } corners[3] = {{col, row, 1 - along},
                    {col + north_east, row + !north_east, along - across},
                    {col + 1, row + 1, across}};
    for (int i = 0; i < 3; i++)
        if (corners[i].weight < -2 * BORDER_SLACK ||
            !has_sample(surface->terrain, corners[i].col, corners[i].row))
            return false;
    *ground = (Ground){0};
    for (int i = 0; i < 3; i++) {
        Slope slope = surface_sample_slope(surface, corners[i].col, corners[i].row);
        ground->height_m +=
            corners[i].weight * surface_sample_height(surface, corners[i].col, corners[i].row);
        ground->slope.x += corners[i].weight * slope.x;
        ground->slope.z += corners[i].weight * slope.z;
    }
    return true;
}

bool surface_ground(const Surface *surface, double x, double z, Ground *ground) {
    const Grid *grid = &surface->terrain->grid;
    double c = grid_col(grid, x), r = grid_row(grid, z);
    if (!(c > -1 && r > -1 && c < grid->cols && r < grid->rows))
        return false;
    // A point on a cell's edge belongs to the cells on both sides, of which one may be missing.
    for (int row = (int)floor(r + BORDER_SLACK); row >= (int)floor(r - BORDER_SLACK); row--)
        for (int col = (int)floor(c + BORDER_SLACK); col >= (int)floor(c - BORDER_SLACK); col--) {
            double u = c - col, v = r - row;
            if (interpolate(surface, col, row, u > v, u, v, ground) ||
                interpolate(surface, col, row, u <= v, u, v, ground))
                return true;
        }
    return false;
}

Box terrain_bounds(const Terrain *terrain, double exaggeration) {
    const Grid *grid = &terrain->grid;
    return (Box){
        {grid_x(grid, 0), lerp(terrain->floor_m, terrain->lowest_m, exaggeration), grid_z(grid, 0)},
        {grid_x(grid, grid->cols - 1), lerp(terrain->floor_m, terrain->top_m, exaggeration),
         grid_z(grid, grid->rows - 1)}};
}

void surface_range(const Surface *surface, double *low_m, double *high_m) {
    const Terrain *terrain = surface->terrain;
    *low_m = INFINITY;
    *high_m = -INFINITY;
    for (int row = 0; row < terrain->grid.rows; row++)
        for (int col = 0; col < terrain->grid.cols; col++) {
            double height_m =
                terrain_is_void(terrain, col, row) ? NAN : surface_sample_height(surface, col, row);
            *low_m = min_double(height_m, *low_m);
            *high_m = max_double(height_m, *high_m);
        }
}
