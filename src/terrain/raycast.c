// The slab test for boxes, and the grid traversal of Amanatides and Woo 1987.
#include "terrain/raycast.h"

// Of a box or a cell: what rounding may cost a ray that grazes its side.
static const double SLACK = 1e-9;

static bool clip_axis(Ray *ray, double origin, double direction, double low, double high) {
    return clip_to_slab(&ray->near_m, &ray->far_m, origin, direction, low, high);
}

bool ray_clip(Ray *ray, Box box) {
    double hair = SLACK * (vec3_length(box.low) + vec3_length(box.high));
    Vec3 from = ray->origin, way = ray->direction;
    return clip_axis(ray, from.x, way.x, box.low.x - hair, box.high.x + hair) &&
           clip_axis(ray, from.y, way.y, box.low.y - hair, box.high.y + hair) &&
           clip_axis(ray, from.z, way.z, box.low.z - hair, box.high.z + hair);
}

// The distance at which a ray enters one triangle of a cell from above, or infinity. Here x counts
// columns and z rows, from the cell's north-west corner.
static double hit_triangle(const Ray *ray, CellCorners heights, bool is_north_east) {
    Vec3 up = {heights.sw - heights.se, 1, heights.nw - heights.sw};
    if (is_north_east)
        up = (Vec3){heights.nw - heights.ne, 1, heights.ne - heights.se};
    double closing = -vec3_dot(up, ray->direction);
    if (!(closing > 0)) // also if a corner is void
        return INFINITY;
    Vec3 from = {ray->origin.x, ray->origin.y - heights.nw, ray->origin.z};
    double distance = vec3_dot(up, from) / closing;
    Vec3 p = vec3_step(from, ray->direction, distance);
    double along = is_north_east ? p.x : p.z;
    double across = is_north_east ? p.z : p.x;
    bool is_inside = across >= -SLACK && across <= along + SLACK && along <= 1 + SLACK;
    return distance >= 0 && is_inside ? distance : INFINITY;
}

static double hit_cell(const Surface *surface, Ray ray, int col, int row) {
    double heights_m[4];
    surface_peek(surface, (Region){col, row, 2, 2}, heights_m);
    CellCorners corners = {
        .nw = heights_m[0], .ne = heights_m[1], .sw = heights_m[2], .se = heights_m[3]};
    ray.origin.x -= col;
    ray.origin.z -= row;
    return fmin(hit_triangle(&ray, corners, true), hit_triangle(&ray, corners, false));
}

// The distance at which one coordinate leaves its cell.
static double leave_at(double origin, double direction, int cell) {
    return direction == 0 ? INFINITY : (cell + (direction > 0) - origin) / direction;
}

bool surface_raycast(const Surface *surface, Ray ray, Vec3 *hit) {
    const Grid *grid = &surface->terrain->grid;
    Ray on_grid = ray;
    on_grid.origin =
        (Vec3){grid_col(grid, ray.origin.x), ray.origin.y, grid_row(grid, ray.origin.z)};
    on_grid.direction.x /= grid->cell_x;
    on_grid.direction.z /= grid->cell_z;
    Vec3 from = on_grid.origin, way = on_grid.direction;
    if (!clip_axis(&on_grid, from.x, way.x, 0, grid->cols - 1) ||
        !clip_axis(&on_grid, from.z, way.z, 0, grid->rows - 1))
        return false;
    Vec3 entry = vec3_step(from, way, on_grid.near_m);
    int col = (int)clamp(entry.x, 0, grid->cols - 2);
    int row = (int)clamp(entry.z, 0, grid->rows - 2);
    while (col >= 0 && row >= 0 && col < grid->cols - 1 && row < grid->rows - 1) {
        double distance = hit_cell(surface, on_grid, col, row);
        if (isfinite(distance)) {
            *hit = vec3_step(ray.origin, ray.direction, distance);
            return true;
        }
        double to_next_col = leave_at(from.x, way.x, col);
        double to_next_row = leave_at(from.z, way.z, row);
        if (fmin(to_next_col, to_next_row) >= on_grid.far_m)
            return false;
        if (to_next_col < to_next_row)
            col += way.x > 0 ? 1 : -1;
        else
            row += way.z > 0 ? 1 : -1;
    }
    return false;
}
