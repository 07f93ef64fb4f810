#include "terrain/raycast.h"

// A ray in grid units: x counts columns, z rows, and y stays metres.
typedef struct {
    Vec3 origin, direction;
} Ray;

// Narrows [*near, *far] to where one coordinate lies between 0 and `last`.
static bool clip(double origin, double direction, double last, double *near, double *far) {
    if (direction == 0)
        return origin >= 0 && origin <= last;
    double a = -origin / direction, b = (last - origin) / direction;
    *near = fmax(*near, fmin(a, b));
    *far = fmin(*far, fmax(a, b));
    return *near <= *far;
}

// The distance at which the ray enters one triangle of a cell from above, or infinity.
static double hit_triangle(const Surface *surface, Ray ray, int col, int row, int north_east) {
    const double slack = 1e-9;
    double corners[4];
    surface_peek(surface, (Region){col, row, 2, 2}, corners);
    double first = corners[0], side = corners[north_east ? 1 : 2], last = corners[3];
    if (isnan(first + side + last))
        return INFINITY;
    Vec3 up =
        north_east ? (Vec3){first - side, 1, side - last} : (Vec3){side - last, 1, first - side};
    Vec3 from = vec3_sub(ray.origin, (Vec3){col, first, row});
    double closing = -vec3_dot(up, ray.direction);
    if (closing <= 0)
        return INFINITY;
    double distance = vec3_dot(up, from) / closing;
    Vec3 p = vec3_step(from, ray.direction, distance);
    double along = north_east ? p.x : p.z, across = north_east ? p.z : p.x;
    bool inside = across >= -slack && across <= along + slack && along <= 1 + slack;
    return distance >= 0 && inside ? distance : INFINITY;
}

// The distance at which one coordinate leaves its cell.
static double leave_at(double origin, double direction, int cell) {
    return direction == 0 ? INFINITY : (cell + (direction > 0) - origin) / direction;
}

bool surface_raycast(const Surface *surface, Vec3 origin, Vec3 direction, Vec3 *hit) {
    const Grid *grid = &surface->terrain->grid;
    Ray ray = {{grid_col(grid, origin.x), origin.y, grid_row(grid, origin.z)},
               {direction.x / grid->cell_x, direction.y, direction.z / grid->cell_z}};
    double near = 0, far = INFINITY;
    if (!clip(ray.origin.x, ray.direction.x, grid->cols - 1, &near, &far) ||
        !clip(ray.origin.z, ray.direction.z, grid->rows - 1, &near, &far))
        return false;
    Vec3 entry = vec3_step(ray.origin, ray.direction, near);
    int col = (int)clamp(entry.x, 0, grid->cols - 2), row = (int)clamp(entry.z, 0, grid->rows - 2);
    while (col >= 0 && row >= 0 && col < grid->cols - 1 && row < grid->rows - 1) {
        double distance =
            fmin(hit_triangle(surface, ray, col, row, 0), hit_triangle(surface, ray, col, row, 1));
        if (isfinite(distance)) {
            *hit = vec3_step(origin, direction, distance);
            return true;
        }
        double next_col = leave_at(ray.origin.x, ray.direction.x, col),
               next_row = leave_at(ray.origin.z, ray.direction.z, row);
        if (isinf(next_col) && isinf(next_row))
            break;
        if (next_col < next_row)
            col += ray.direction.x > 0 ? 1 : -1;
        else
            row += ray.direction.z > 0 ? 1 : -1;
    }
    return false;
}
