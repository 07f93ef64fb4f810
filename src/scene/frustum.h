// What a camera can see of a box, and how large.
#pragma once

#include "scene/camera.h"

typedef struct {
    Vec3 eye;
    Axes axes;
    Vec3 ahead;       // the view direction, made level
    Vec3 outward[4];  // the normals of the sides
    double side_m[4]; // their distances from the eye, which are 0 in perspective
    bool is_orthographic;
    // These are of the whole picture, so that all its parts judge sizes alike.
    double pixel_m;      // at a depth of 1 m
    double corner_depth; // how deep a corner's ray goes for each metre of its length
    double most_stretch; // see frustum_pixels_per_metre
} Frustum;

// Of a part of the picture, in pixels from its top left corner.
Frustum frustum_of_part(const Camera *camera, Size size, Region part);

static inline Frustum frustum_of(const Camera *camera, Size size) {
    return frustum_of_part(camera, size, whole_picture(size));
}

// The rest are asked of thousands of boxes in every frame, so they are inline.

// How far outside the box lies, at least. Zero or less if some of it may be in view.
static inline double frustum_distance_outside(const Frustum *frustum, Box box) {
    double outside = -INFINITY;
    for (int side = 0; side < 4; side++) {
        double near, far;
        box_depths(box, frustum->eye, frustum->outward[side], &near, &far);
        outside = max_double(near - frustum->side_m[side], outside);
    }
    return outside;
}

// Whether all of the box is in view.
static inline bool frustum_holds(const Frustum *frustum, Box box) {
    for (int side = 0; side < 4; side++) {
        double near, far;
        box_depths(box, frustum->eye, frustum->outward[side], &near, &far);
        if (far > frustum->side_m[side])
            return false;
    }
    return true;
}

static inline double frustum_farthest_along(const Frustum *frustum, Box box, Vec3 direction) {
    double near, far;
    box_depths(box, frustum->eye, direction, &near, &far);
    return max_double(far, -near);
}

// Of any point of the box that is in view.
static inline double frustum_least_depth(const Frustum *frustum, Box box) {
    double near, far;
    box_depths(box, frustum->eye, frustum->axes.forward, &near, &far);
    double distance = vec3_length(vec3_sub(box_nearest(box, frustum->eye), frustum->eye));
    return max_double(near, distance * frustum->corner_depth + 1e-12);
}

// The least that a pixel spans anywhere in the box.
static inline double frustum_least_pixel_m(const Frustum *frustum, Box box) {
    return frustum->pixel_m * (frustum->is_orthographic ? 1 : frustum_least_depth(frustum, box));
}

// The most pixels by which a point in the box moves when it is raised by a metre. Looking straight
// down that is next to none, but depths and overlaps still count, so it is never under half of
// what a metre spans there. It never grows when the box shrinks.
//
// A point that is `ahead` and `aside` of the eye on the level, at a depth z, moves on the picture
// plane by hypot(ahead, aside * sin(pitch)) / z^2 for each metre that it rises.
static inline double frustum_pixels_per_metre(const Frustum *frustum, Box box) {
    const double least_stretch = 0.5;
    if (frustum->is_orthographic)
        return max_double(frustum->axes.up.y, least_stretch) / frustum->pixel_m;
    double per_depth = 1 / frustum_least_depth(frustum, box);
    double ahead = frustum_farthest_along(frustum, box, frustum->ahead);
    double aside =
        frustum_farthest_along(frustum, box, frustum->axes.right) * frustum->axes.forward.y;
    double stretch = sqrt(ahead * ahead + aside * aside) * per_depth;
    return clamp(stretch, least_stretch, max_double(frustum->most_stretch, least_stretch)) *
           per_depth * (1 / frustum->pixel_m);
}
