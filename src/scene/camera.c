#include "scene/camera.h"

#include <cglm/cglm.h>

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

// The least distance from the target at which a box stays within each side of the picture.
typedef struct {
    double left, right, bottom, top;
} FitDistances;

// Raises the figures that are there.
static void fit_box(const Camera *camera, Vec3 target, Box box, Size size, FitDistances *fit) {
    Axes axes = camera_axes(camera);
    double half_y = half_height(camera) / FRAMING_MARGIN;
    double half_x = half_y * size.width / size.height;
    for (int corner = 0; corner < 8; corner++) {
        Vec3 p = vec3_sub(box_corner(box, corner), target);
        double x = vec3_dot(p, axes.right) / half_x;
        double y = vec3_dot(p, axes.up) / half_y;
        double depth = vec3_dot(p, axes.forward);
        fit->left = fmax(fit->left, -x - depth);
        fit->right = fmax(fit->right, x - depth);
        fit->bottom = fmax(fit->bottom, -y / (1 - FRAMING_FOOT) - depth);
        fit->top = fmax(fit->top, y - depth);
    }
}

// Perspective enlarges the near side, so the target is moved until opposite sides fit equally well.
Camera camera_framing(Box box, Size size, double fov_deg, bool all_round) {
    Camera camera = {
        .yaw = radians(FRAMING_YAW_DEG), .pitch = radians(FRAMING_PITCH_DEG), .fov_deg = fov_deg};
    Axes axes = camera_axes(&camera);
    Vec3 target = box_centre(box);
    double gain = fmin(half_height(&camera), 1) / 4;
    double narrowing = fmin((double)size.width / size.height, 1);
    int turns = all_round ? 36 : 1;
    for (int step = 0; step < 40; step++) {
        FitDistances fit = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
        for (int turn = 0; turn < turns; turn++) {
            Camera turned = camera;
            turned.yaw += radians(10.0 * turn);
            fit_box(&turned, target, box, size, &fit);
        }
        camera.distance_m = fmax(fmax(fit.left, fit.right), fmax(fit.bottom, fit.top));
        camera.eye = vec3_step(target, axes.forward, -camera.distance_m);
        if (!all_round)
            target = vec3_step(target, axes.right, (fit.right - fit.left) * gain * narrowing);
        target.y += (fit.top - fit.bottom) * gain;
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
    Vec3 span = vec3_sub(box.high, box.low);
    double span_m = fmax(span.z, span.x * size.height / size.width);
    return camera_over(box_centre(box), span_m, box.high.y, fov_deg);
}

Camera camera_over(Vec3 point, double span_m, double top_m, double fov_deg) {
    point.y = top_m + span_m / 2 / tan(radians(fov_deg) / 2);
    return camera_above(point, top_m, fov_deg);
}

Axes camera_axes(const Camera *camera) {
    Vec3 forward = vec3_from_angles(camera->yaw, camera->pitch);
    Vec3 right = {cos(camera->yaw), 0, sin(camera->yaw)};
    return (Axes){.right = right, .up = vec3_cross(right, forward), .forward = forward};
}

Vec3 camera_target(const Camera *camera) {
    return vec3_step(camera->eye, camera_axes(camera).forward, camera->distance_m);
}

void camera_matrix(const Camera *camera, Size size, double near_m, double far_m, mat4 matrix) {
    Axes axes = camera_axes(camera);
    vec3 forward, up;
    vec3_store(axes.forward, forward);
    vec3_store(axes.up, up);
    mat4 view, projection;
    glm_look(GLM_VEC3_ZERO, forward, up, view);
    float aspect = (float)size.width / (float)size.height;
    float half = (float)camera->ortho_height_m / 2;
    if (half > 0)
        glm_ortho(-half * aspect, half * aspect, -half, half, (float)near_m, (float)far_m,
                  projection);
    else
        glm_perspective((float)radians(camera->fov_deg), aspect, (float)near_m, (float)far_m,
                        projection);
    glm_mat4_mul(projection, view, matrix);
}

void camera_part_matrix(Size size, Region part, mat4 matrix) {
    float cols = (float)part.cols, rows = (float)part.rows;
    vec3 shift = {(float)(size.width - 2 * part.col - part.cols) / cols,
                  (float)(2 * part.row + part.rows - size.height) / rows, 0};
    glm_translate_make(matrix, shift);
    glm_scale(matrix, (vec3){(float)size.width / cols, (float)size.height / rows, 1});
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
    if (camera->ortho_height_m > 0) {
        *origin = vec3_add(camera->eye, offset);
        *direction = axes.forward;
    } else {
        *origin = camera->eye;
        *direction = vec3_unit(vec3_add(axes.forward, offset));
    }
}

bool camera_project(const Camera *camera, Size size, Vec3 point, Xy *pixel) {
    Axes axes = camera_axes(camera);
    Vec3 from_eye = vec3_sub(point, camera->eye);
    double depth_m = vec3_dot(from_eye, axes.forward);
    if (depth_m <= 0)
        return false;
    double pixel_m = camera_pixel_m(camera, size, depth_m);
    *pixel = (Xy){size.width / 2.0 + vec3_dot(from_eye, axes.right) / pixel_m,
                  size.height / 2.0 - vec3_dot(from_eye, axes.up) / pixel_m};
    return true;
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

void camera_raise(Camera *camera, double lift_m, double ahead_m) {
    double level_m = ahead_m * cos(camera->pitch), rise_m = ahead_m * sin(camera->pitch) - lift_m;
    camera->eye.y += lift_m;
    camera->pitch = atan2(rise_m, level_m);
    camera->distance_m = hypot(rise_m, level_m);
}
