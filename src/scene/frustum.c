#include "scene/frustum.h"

static const double LEAST_STRETCH = 0.5;

Frustum frustum_of_part(const Camera *camera, Size size, Region part) {
    Axes axes = camera_axes(camera);
    double pixel_m = camera_pixel_m(camera, size, 1);
    double half_x = pixel_m * size.width / 2;
    double half_y = pixel_m * size.height / 2;
    double tilt = fabs(axes.forward.y);
    Frustum frustum = {.eye = camera->eye,
                       .axes = axes,
                       .ahead = vec3_from_angles(camera->yaw, 0),
                       .is_orthographic = camera->ortho_height_m > 0,
                       .pixel_m = pixel_m,
                       .corner_depth = 1 / sqrt(1 + half_x * half_x + half_y * half_y),
                       .most_stretch = hypot(axes.up.y + half_y * tilt, half_x * tilt)};
    const struct {
        Vec3 out;
        double reach; // from the picture's centre, at a depth of 1 m
    } sides[4] = {{axes.right, (part.col + part.cols) * pixel_m - half_x},
                  {vec3_scale(axes.right, -1), half_x - part.col * pixel_m},
                  {axes.up, half_y - part.row * pixel_m},
                  {vec3_scale(axes.up, -1), (part.row + part.rows) * pixel_m - half_y}};
    for (int i = 0; i < 4; i++) {
        if (frustum.is_orthographic) {
            frustum.outward[i] = sides[i].out;
            frustum.side_m[i] = sides[i].reach;
        } else {
            frustum.outward[i] = vec3_unit(vec3_step(sides[i].out, axes.forward, -sides[i].reach));
        }
    }
    return frustum;
}

double frustum_distance_outside(const Frustum *frustum, Box box) {
    double outside = -INFINITY;
    for (int side = 0; side < 4; side++) {
        double near, far;
        box_depths(box, frustum->eye, frustum->outward[side], &near, &far);
        outside = max_double(near - frustum->side_m[side], outside);
    }
    return outside;
}

static double farthest_along(const Frustum *frustum, Box box, Vec3 direction) {
    double near, far;
    box_depths(box, frustum->eye, direction, &near, &far);
    return max_double(far, -near);
}

// Of any point of the box that is in view.
static double least_depth(const Frustum *frustum, Box box) {
    double near, far;
    box_depths(box, frustum->eye, frustum->axes.forward, &near, &far);
    double distance = vec3_length(vec3_sub(box_nearest(box, frustum->eye), frustum->eye));
    return max_double(near, distance * frustum->corner_depth + 1e-12);
}

double frustum_least_pixel_m(const Frustum *frustum, Box box) {
    return frustum->pixel_m * (frustum->is_orthographic ? 1 : least_depth(frustum, box));
}

// A point that is `ahead` and `aside` of the eye on the level, at a depth z, moves on the picture
// plane by hypot(ahead, aside * sin(pitch)) / z^2 for each metre that it rises.
double frustum_pixels_per_metre(const Frustum *frustum, Box box) {
    if (frustum->is_orthographic)
        return max_double(frustum->axes.up.y, LEAST_STRETCH) / frustum->pixel_m;
    double depth = least_depth(frustum, box);
    double ahead = farthest_along(frustum, box, frustum->ahead);
    double aside = farthest_along(frustum, box, frustum->axes.right) * frustum->axes.forward.y;
    double stretch = min_double(sqrt(ahead * ahead + aside * aside) / depth, frustum->most_stretch);
    return max_double(stretch, LEAST_STRETCH) / (depth * frustum->pixel_m);
}
