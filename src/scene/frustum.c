#include "scene/frustum.h"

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
