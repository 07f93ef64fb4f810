#include "scene/pilot.h"

static const double FAST = 5, ZOOM_PER_NOTCH = 0.85;

// Pitches: of an orbit at its lowest, and the flattest at which a flight arrives.
static const double LOWEST_ORBIT_DEG = -3, APPROACH_DEG = -30;

static double extent_m(const Pilot *pilot) {
    return box_diagonal(pilot->bounds);
}

double pilot_clearance_m(Box bounds) {
    return fmin(box_diagonal(bounds) / 400, 1);
}

static double clearance_m(const Pilot *pilot) {
    return pilot_clearance_m(pilot->bounds);
}

// A real pace on a small map; on a large one, fast enough to see the land go by.
static double walking_speed(const Pilot *pilot) {
    return fmin(fmax(1.4, 0.18 * sqrt(extent_m(pilot))), extent_m(pilot) / 8);
}

// Faster with the distance from the ground, so that the view changes at a steady rate.
static double flying_speed(const Pilot *pilot) {
    Vec3 eye = pilot->camera->eye;
    Vec3 nearest = box_nearest(pilot->bounds, eye);
    Ground ground;
    if (surface_ground(&pilot->surface, nearest.x, nearest.z, &ground))
        nearest.y = ground.height_m;
    return fmin(2 * walking_speed(pilot) + 0.8 * vec3_length(vec3_sub(eye, nearest)),
                extent_m(pilot));
}

static bool is_too_steep(const Pilot *pilot, const Ground *ground) {
    return pilot->steepest > 0 && hypot(ground->slope.x, ground->slope.z) > pilot->steepest;
}

bool pilot_finds_too_steep(const Pilot *pilot, Vec3 place) {
    Ground ground;
    return surface_ground(&pilot->surface, place.x, place.z, &ground) &&
           is_too_steep(pilot, &ground);
}

// The ground may have grown steep underfoot, so the way down from there is open.
static bool is_barred(const Pilot *pilot, const Ground *ahead) {
    if (!is_too_steep(pilot, ahead))
        return false;
    Vec3 eye = pilot->camera->eye;
    Ground here;
    if (!surface_ground(&pilot->surface, eye.x, eye.z, &here))
        return false;
    return !is_too_steep(pilot, &here) || ahead->height_m > here.height_m;
}

static bool try_step(const Pilot *pilot, double east, double south, bool *met_steep) {
    Vec3 *eye = &pilot->camera->eye;
    Ground ground;
    if (!surface_ground(&pilot->surface, eye->x + east, eye->z + south, &ground))
        return false;
    if (is_barred(pilot, &ground)) {
        *met_steep = true;
        return false;
    }
    eye->x += east;
    eye->z += south;
    return true;
}

// Goes in steps of under a cell, so that a slow frame cannot carry the walker over a hole.
static bool walk(const Pilot *pilot, Vec3 move) {
    const Grid *grid = &pilot->surface.terrain->grid;
    int steps =
        (int)fmin(ceil(4 * (fabs(move.x) / grid->cell_x + fabs(move.z) / grid->cell_z)), 1e5);
    double east = move.x / max_int(steps, 1);
    double south = move.z / max_int(steps, 1);
    bool met_steep = false;
    for (int i = 0; i < steps; i++) {
        if (!try_step(pilot, east, south, &met_steep) && !try_step(pilot, east, 0, &met_steep) &&
            !try_step(pilot, 0, south, &met_steep))
            break;
    }
    return met_steep;
}

bool pilot_move(const Pilot *pilot, Vec3 way, bool fast, double seconds) {
    Camera *camera = pilot->camera;
    Axes axes = camera_axes(camera);
    Vec3 ahead = pilot->walking ? vec3_from_angles(camera->yaw, 0) : axes.forward;
    Vec3 direction = vec3_step(vec3_scale(axes.right, way.x), ahead, way.z);
    direction.y += pilot->walking ? 0 : way.y;
    Vec3 move = vec3_scale(vec3_unit(direction), (fast ? FAST : 1) * seconds);
    if (pilot->walking)
        return walk(pilot, vec3_scale(move, walking_speed(pilot)));
    double pace = pilot->pace > 0 ? pilot->pace : 1;
    camera->eye = vec3_step(camera->eye, move, pace * flying_speed(pilot));
    return false;
}

void pilot_orbit(const Pilot *pilot, double right, double up) {
    Camera *camera = pilot->camera;
    camera_orbit(camera, right, fmin(up, fmax(radians(LOWEST_ORBIT_DEG) - camera->pitch, 0)));
}

Camera pilot_destination(const Pilot *pilot, Vec3 point, double distance_m) {
    Camera camera = *pilot->camera;
    distance_m = fmax(distance_m, 10 * clearance_m(pilot));
    if (pilot->walking) {
        camera.eye = (Vec3){point.x, point.y + EYE_HEIGHT_M, point.z};
        return camera;
    }
    if (camera.ortho_height_m > 0) {
        point.y = pilot->bounds.high.y + distance_m;
        return camera_above(point, pilot->bounds.high.y, camera.fov_deg);
    }
    camera.pitch = fmin(camera.pitch, radians(APPROACH_DEG));
    camera.distance_m = distance_m;
    camera.eye = vec3_step(point, camera_axes(&camera).forward, -distance_m);
    return camera;
}

void pilot_pan(const Pilot *pilot, Size size, double right_px, double down_px) {
    Camera *camera = pilot->camera;
    Axes axes = camera_axes(camera);
    double pixel = camera_pixel_m(camera, size, camera->distance_m);
    camera->eye =
        vec3_step(vec3_step(camera->eye, axes.right, -right_px * pixel), axes.up, down_px * pixel);
}

// The eye comes down toward the point over what is aimed at, and the picture shrinks with it.
static void zoom_from_above(const Pilot *pilot, Vec3 over_aim, double factor) {
    Camera *camera = pilot->camera;
    double top_m = pilot->bounds.high.y;
    double above_m = camera->eye.y - top_m;
    double wanted_m = clamp(above_m * factor, 10 * clearance_m(pilot), 20 * extent_m(pilot));
    Vec3 eye = vec3_lerp(over_aim, camera->eye, wanted_m / above_m);
    eye.y = top_m + wanted_m;
    *camera = camera_above(eye, top_m, camera->fov_deg);
}

void pilot_zoom(const Pilot *pilot, Size size, double x, double y, double notches) {
    Camera *camera = pilot->camera;
    Vec3 origin, direction;
    camera_ray(camera, size, x, y, &origin, &direction);
    double factor = pow(ZOOM_PER_NOTCH, clamp(notches, -10, 10));
    if (camera->ortho_height_m > 0) {
        zoom_from_above(pilot, origin, factor);
        return;
    }
    Vec3 aim;
    if (!scenery_pick(pilot->scenery, &pilot->surface, origin, direction, &aim))
        aim = vec3_step(origin, direction, camera->distance_m);
    Vec3 back = vec3_scale(vec3_sub(camera->eye, aim), factor);
    bool is_too_near = factor < 1 && vec3_length(back) < clearance_m(pilot);
    bool is_too_far = factor >= 1 && vec3_length(back) > 20 * extent_m(pilot);
    if (is_too_near || is_too_far)
        return;
    camera->eye = vec3_add(aim, back);
    camera->distance_m = fmax(camera->distance_m * factor, clearance_m(pilot));
}

void pilot_focus(const Pilot *pilot) {
    Camera *camera = pilot->camera;
    Vec3 hit;
    if (scenery_pick(pilot->scenery, &pilot->surface, camera->eye, camera_axes(camera).forward,
                     &hit))
        camera->distance_m = fmax(vec3_length(vec3_sub(hit, camera->eye)), clearance_m(pilot));
}

void pilot_land(const Pilot *pilot) {
    Camera *camera = pilot->camera;
    Vec3 edge = box_nearest(pilot->bounds, camera->eye);
    camera->pitch = 0;
    if (edge.x != camera->eye.x || edge.z != camera->eye.z)
        camera->eye = vec3_lerp(edge, box_centre(pilot->bounds), 0.3);
}

void pilot_settle(const Pilot *pilot) {
    Camera *camera = pilot->camera;
    if (camera->ortho_height_m > 0) { // the summit or the lens may have changed
        *camera =
            camera_over(camera->eye, camera->ortho_height_m, pilot->bounds.high.y, camera->fov_deg);
        return;
    }
    Vec3 *eye = &camera->eye;
    Ground ground;
    if (surface_ground(&pilot->surface, eye->x, eye->z, &ground)) {
        double lifted_m = fmax(eye->y, ground.height_m + clearance_m(pilot));
        eye->y = pilot->walking ? ground.height_m + EYE_HEIGHT_M : lifted_m;
        return;
    }
    if (!pilot->walking) {
        eye->y = fmax(eye->y, pilot->bounds.low.y + clearance_m(pilot));
        return;
    }
    Vec3 feet = {eye->x, pilot->bounds.low.y, eye->z};
    scenery_nearest_ground(pilot->scenery, &pilot->surface, *eye, &feet);
    *eye = (Vec3){feet.x, feet.y + EYE_HEIGHT_M, feet.z};
}
