#include "scene/pilot.h"

#include "terrain/raycast.h"

static const double FAST = 5, ZOOM_PER_NOTCH = 0.85;

static double extent_m(const Pilot *pilot) {
    return box_diagonal(pilot->bounds);
}

// The least height of a flying camera above the ground.
static double clearance_m(const Pilot *pilot) {
    return fmin(extent_m(pilot) / 400, 1);
}

// A real pace on a small map; on a large one, fast enough to see the land go by.
static double walking_speed(const Pilot *pilot) {
    return fmin(fmax(1.4, 0.18 * sqrt(extent_m(pilot))), extent_m(pilot) / 8);
}

// Faster with the distance from the ground, so that the view changes at a steady rate.
static double flying_speed(const Pilot *pilot) {
    Vec3 eye = pilot->camera->eye, nearest = box_nearest(pilot->bounds, eye);
    Ground ground;
    if (surface_ground(&pilot->surface, nearest.x, nearest.z, &ground))
        nearest.y = ground.height_m;
    return fmin(2 * walking_speed(pilot) + 0.8 * vec3_length(vec3_sub(eye, nearest)),
                extent_m(pilot));
}

static bool try_step(const Pilot *pilot, double east, double south) {
    Vec3 *eye = &pilot->camera->eye;
    Ground ground;
    if (!surface_ground(&pilot->surface, eye->x + east, eye->z + south, &ground))
        return false;
    eye->x += east;
    eye->z += south;
    return true;
}

// Goes in steps of under a cell, so that a slow frame cannot carry the walker over a hole.
static void walk(const Pilot *pilot, Vec3 move) {
    const Grid *grid = &pilot->surface.terrain->grid;
    int steps =
        (int)fmin(ceil(4 * (fabs(move.x) / grid->cell_x + fabs(move.z) / grid->cell_z)), 1e5);
    for (int i = 0; i < steps; i++) {
        double east = move.x / steps, south = move.z / steps;
        if (!try_step(pilot, east, south) && !try_step(pilot, east, 0) &&
            !try_step(pilot, 0, south))
            return;
    }
}

void pilot_move(const Pilot *pilot, Vec3 way, bool fast, double seconds) {
    Camera *camera = pilot->camera;
    Axes axes = camera_axes(camera);
    Vec3 ahead = pilot->walking ? vec3_from_angles(camera->yaw, 0) : axes.forward;
    Vec3 direction = vec3_step(vec3_scale(axes.right, way.x), ahead, way.z);
    direction.y += pilot->walking ? 0 : way.y;
    double speed =
        (pilot->walking ? walking_speed(pilot) : flying_speed(pilot)) * (fast ? FAST : 1);
    Vec3 move = vec3_scale(vec3_unit(direction), speed * seconds);
    if (pilot->walking)
        walk(pilot, move);
    else
        camera->eye = vec3_add(camera->eye, move);
}

void pilot_pan(const Pilot *pilot, Size size, double right_px, double down_px) {
    Camera *camera = pilot->camera;
    Axes axes = camera_axes(camera);
    double pixel = camera_pixel_m(camera, size, camera->distance_m);
    camera->eye =
        vec3_step(vec3_step(camera->eye, axes.right, -right_px * pixel), axes.up, down_px * pixel);
}

void pilot_zoom(const Pilot *pilot, Size size, double x, double y, double notches) {
    Camera *camera = pilot->camera;
    Vec3 origin, direction, aim;
    camera_ray(camera, size, x, y, &origin, &direction);
    if (!surface_raycast(&pilot->surface, origin, direction, &aim))
        aim = vec3_step(origin, direction, camera->distance_m);
    double factor = pow(ZOOM_PER_NOTCH, clamp(notches, -10, 10));
    if (camera->ortho_height_m > 0) {
        double top = pilot->bounds.high.y, above = camera->eye.y - top;
        factor = clamp(above * factor, 10 * clearance_m(pilot), 20 * extent_m(pilot)) / above;
        Vec3 eye = vec3_lerp(origin, camera->eye, factor);
        *camera = camera_above((Vec3){eye.x, top + above * factor, eye.z}, top, camera->fov_deg);
        return;
    }
    Vec3 back = vec3_scale(vec3_sub(camera->eye, aim), factor);
    double left = vec3_length(back);
    if (factor < 1 ? left < clearance_m(pilot) : left > 20 * extent_m(pilot))
        return;
    camera->eye = vec3_add(aim, back);
    camera->distance_m = fmax(camera->distance_m * factor, clearance_m(pilot));
}

void pilot_focus(const Pilot *pilot) {
    Camera *camera = pilot->camera;
    Vec3 hit;
    if (surface_raycast(&pilot->surface, camera->eye, camera_axes(camera).forward, &hit))
        camera->distance_m = fmax(vec3_length(vec3_sub(hit, camera->eye)), clearance_m(pilot));
}

// Searches rings of samples, ever wider, around the nearest point of the map.
static void go_to_nearest_ground(const Pilot *pilot, Ground *ground) {
    const Grid *grid = &pilot->surface.terrain->grid;
    Vec3 *eye = &pilot->camera->eye, start = box_nearest(pilot->bounds, *eye);
    int col = (int)lround(grid_col(grid, start.x)), row = (int)lround(grid_row(grid, start.z));
    for (int ring = 0; ring < max_int(grid->cols, grid->rows); ring++)
        for (int r = max_int(row - ring, 0); r <= min_int(row + ring, grid->rows - 1); r++)
            for (int c = col - ring; c <= col + ring;
                 c += r == row - ring || r == row + ring ? 1 : 2 * ring)
                if (surface_ground(&pilot->surface, grid_x(grid, c), grid_z(grid, r), ground)) {
                    eye->x = grid_x(grid, c);
                    eye->z = grid_z(grid, r);
                    return;
                }
}

void pilot_land(const Pilot *pilot) {
    Camera *camera = pilot->camera;
    Vec3 edge = box_nearest(pilot->bounds, camera->eye);
    camera->pitch = 0;
    if (edge.x != camera->eye.x || edge.z != camera->eye.z)
        camera->eye = vec3_lerp(edge, box_centre(pilot->bounds), 0.3);
}

void pilot_settle(const Pilot *pilot) {
    Vec3 *eye = &pilot->camera->eye;
    Ground ground = {.height_m = pilot->bounds.low.y};
    bool over_ground = surface_ground(&pilot->surface, eye->x, eye->z, &ground);
    if (pilot->walking && !over_ground)
        go_to_nearest_ground(pilot, &ground);
    if (pilot->walking)
        eye->y = ground.height_m + EYE_HEIGHT_M;
    else if (over_ground)
        eye->y = fmax(eye->y, ground.height_m + clearance_m(pilot));
}
