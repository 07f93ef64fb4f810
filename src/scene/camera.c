#include "scene/camera.h"

// From the south-south-west, so that the default sun lights the slopes from the side.
static const double FRAMING_YAW_DEG = 18, FRAMING_PITCH_DEG = -34, FRAMING_MARGIN = 1.04;

// The share of the picture's lower half that is left to the timeline.
static const double FRAMING_FOOT = 0.14;

Camera camera_look_at(Vec3 eye, Vec3 target, double fov_deg) {
    Vec3 way = vec3_sub(target, eye);
    double level = hypot(way.x, way.z);
    return (Camera){.eye = eye,
                    .yaw = level > 0 ? atan2(way.x, -way.z) : 0,
                    .pitch = atan2(way.y, level),
                    .distance_m = vec3_length(way),
                    .fov_deg = fov_deg};
}

static double half_height(const Camera *camera) {
    return tan(radians(camera->fov_deg) / 2);
}

// The least distance from the target at which the box stays within each side of the picture: left,
// right, bottom and top. Raises the figures that are there.
static void distances_to_fit(const Camera *camera, Vec3 target, Box box, Size size,
                             double distances[4]) {
    Axes axes = camera_axes(camera);
    double half_y = half_height(camera) / FRAMING_MARGIN,
           half_x = half_y * size.width / size.height;
    for (int corner = 0; corner < 8; corner++) {
        Vec3 p = vec3_sub(box_corner(box, corner), target);
        double x = vec3_dot(p, axes.right) / half_x, y = vec3_dot(p, axes.up) / half_y;
        const double needed[4] = {-x, x, -y / (1 - FRAMING_FOOT), y};
        for (int side = 0; side < 4; side++)
            distances[side] = fmax(distances[side], needed[side] - vec3_dot(p, axes.forward));
    }
}

// Perspective enlarges the near side, so the target is moved until opposite sides fit equally well.
Camera camera_framing(Box box, Size size, double fov_deg, bool all_round) {
    Camera camera = {
        .yaw = radians(FRAMING_YAW_DEG), .pitch = radians(FRAMING_PITCH_DEG), .fov_deg = fov_deg};
    Vec3 target = box_centre(box);
    double gain = fmin(half_height(&camera), 1) / 4;
    for (int step = 0; step < 40; step++) {
        double d[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
        for (int turn = 0; turn < (all_round ? 36 : 1); turn++) {
            Camera turned = camera;
            turned.yaw += radians(10.0 * turn);
            distances_to_fit(&turned, target, box, size, d);
        }
        camera.distance_m = fmax(fmax(d[0], d[1]), fmax(d[2], d[3]));
        camera.eye = vec3_step(target, camera_axes(&camera).forward, -camera.distance_m);
        double sideways =
            all_round ? 0 : (d[1] - d[0]) * gain * fmin((double)size.width / size.height, 1);
        target = vec3_step(target, camera_axes(&camera).right, sideways);
        target.y += (d[3] - d[2]) * gain;
    }
    return camera;
}

Camera camera_above(Vec3 eye, double top_m, double fov_deg) {
    Camera camera = {
        .eye = eye, .pitch = -PI / 2, .distance_m = fmax(eye.y - top_m, 1e-9), .fov_deg = fov_deg};
    camera.ortho_height_m = 2 * half_height(&camera) * camera.distance_m;
    return camera;
}

Camera camera_top(Box box, Size size, double fov_deg) {
    Vec3 span = vec3_sub(box.high, box.low), eye = box_centre(box);
    eye.y = box.high.y +
            fmax(span.z, span.x * size.height / size.width) / 2 / tan(radians(fov_deg) / 2);
    return camera_above(eye, box.high.y, fov_deg);
}

Axes camera_axes(const Camera *camera) {
    Vec3 forward = vec3_from_angles(camera->yaw, camera->pitch);
    Vec3 right = {cos(camera->yaw), 0, sin(camera->yaw)};
    return (Axes){right, vec3_cross(right, forward), forward};
}

Vec3 camera_target(const Camera *camera) {
    return vec3_step(camera->eye, camera_axes(camera).forward, camera->distance_m);
}

double camera_pixel_m(const Camera *camera, Size size, double depth_m) {
    double span =
        camera->ortho_height_m > 0 ? camera->ortho_height_m : 2 * half_height(camera) * depth_m;
    return span / size.height;
}

void camera_ray(const Camera *camera, Size size, double x, double y, Vec3 *origin,
                Vec3 *direction) {
    Axes axes = camera_axes(camera);
    double pixel = camera_pixel_m(camera, size, 1);
    Vec3 offset = vec3_step(vec3_scale(axes.right, (x - size.width / 2.0) * pixel), axes.up,
                            (size.height / 2.0 - y) * pixel);
    bool ortho = camera->ortho_height_m > 0;
    *origin = ortho ? vec3_add(camera->eye, offset) : camera->eye;
    *direction = ortho ? axes.forward : vec3_unit(vec3_add(axes.forward, offset));
}

void camera_turn(Camera *camera, double right, double up) {
    // Short of vertical, where an eye and a target could not say which way the picture is turned.
    const double steepest = radians(89.9);
    camera->yaw = remainder(camera->yaw + right, 2 * PI);
    if (up != 0)
        camera->pitch = clamp(camera->pitch + up, -steepest, steepest);
}

void camera_orbit(Camera *camera, double right, double up) {
    Vec3 target = camera_target(camera);
    camera_turn(camera, right, up);
    camera->eye = vec3_step(target, camera_axes(camera).forward, -camera->distance_m);
}
