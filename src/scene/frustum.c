#include "scene/frustum.h"

static const double LEAST_STRETCH = 0.5;

Frustum frustum_of(const Camera *camera, Size size) {
    Axes axes = camera_axes(camera);
    Frustum frustum = {.eye = camera->eye,
                       .axes = axes,
                       .ahead = vec3_from_angles(camera->yaw, 0),
                       .is_orthographic = camera->ortho_height_m > 0,
                       .pixel_m = camera_pixel_m(camera, size, 1)};
    double half[2] = {frustum.pixel_m * size.width / 2, frustum.pixel_m * size.height / 2};
    for (int side = 0; side < 4; side++) {
        Vec3 out = vec3_scale(side % 2 ? axes.up : axes.right, side < 2 ? 1 : -1);
        frustum.outward[side] = frustum.is_orthographic
                                    ? out
                                    : vec3_unit(vec3_step(out, axes.forward, -half[side % 2]));
        frustum.side_m[side] = frustum.is_orthographic ? half[side % 2] : 0;
    }
    double tilt = fabs(axes.forward.y);
    frustum.corner_depth = 1 / sqrt(1 + half[0] * half[0] + half[1] * half[1]);
    frustum.most_stretch = hypot(axes.up.y + half[1] * tilt, half[0] * tilt);
    return frustum;
}

double frustum_distance_outside(const Frustum *frustum, Box box) {
    double outside = -INFINITY, near, far;
    for (int side = 0; side < 4; side++) {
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

// A point that is `ahead` and `aside` of the eye on the level, at a depth z, moves on the picture
// plane by hypot(ahead, aside * sin(pitch)) / z^2 for each metre that it rises.
double frustum_pixels_per_metre(const Frustum *frustum, Box box) {
    if (frustum->is_orthographic)
        return max_double(frustum->axes.up.y, LEAST_STRETCH) / frustum->pixel_m;
    double depth, far;
    box_depths(box, frustum->eye, frustum->axes.forward, &depth, &far);
    double distance = vec3_length(vec3_sub(box_nearest(box, frustum->eye), frustum->eye));
    depth = max_double(depth, distance * frustum->corner_depth + 1e-12);
    double ahead = farthest_along(frustum, box, frustum->ahead),
           aside = farthest_along(frustum, box, frustum->axes.right) * frustum->axes.forward.y;
    double stretch = min_double(sqrt(ahead * ahead + aside * aside) / depth, frustum->most_stretch);
    return max_double(stretch, LEAST_STRETCH) / (depth * frustum->pixel_m);
}
