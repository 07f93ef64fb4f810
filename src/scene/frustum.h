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

// How far outside the box lies, at least. Zero or less if some of it may be in view.
double frustum_distance_outside(const Frustum *frustum, Box box);

// The least that a pixel spans anywhere in the box.
double frustum_least_pixel_m(const Frustum *frustum, Box box);

// The most pixels by which a point in the box moves when it is raised by a metre. Looking straight
// down that is next to none, but depths and overlaps still count, so it is never under half of
// what a metre spans there. It never grows when the box shrinks.
double frustum_pixels_per_metre(const Frustum *frustum, Box box);
