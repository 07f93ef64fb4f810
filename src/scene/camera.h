// The camera: doubles throughout, and never rolled.
#pragma once

#include <cglm/types.h>
#include <stdbool.h>

#include "base/maths.h"
#include "formats/georef.h"

typedef struct {
    Vec3 eye;
    double yaw, pitch;     // radians clockwise from north, and above the horizon
    double distance_m;     // to the target, about which it orbits
    double fov_deg;        // vertical
    double ortho_height_m; // what the picture spans if it is orthographic, else 0
} Camera;

typedef struct {
    Vec3 right, up, forward;
} Axes;

typedef struct {
    int width, height;
} Size;

static inline bool size_same(Size a, Size b) {
    return a.width == b.width && a.height == b.height;
}

static inline Region whole_picture(Size size) {
    return (Region){.cols = size.width, .rows = size.height};
}

// Looking straight down, north is up.
Camera camera_look_at(Vec3 eye, Vec3 target, double fov_deg);

// An oblique view that holds the whole box; if `all_round`, from every side of an orbit.
Camera camera_framing(Box box, Size size, double fov_deg, bool all_round);

// Orthographic from above, north up. It spans what a perspective view from the same eye would see
// at the height `top_m`, so an eye describes it fully, and switching to perspective is gentle.
Camera camera_above(Vec3 eye, double top_m, double fov_deg);

// The same, just holding the box.
Camera camera_top(Box box, Size size, double fov_deg);

// The same with another span, over a point.
Camera camera_over(Vec3 point, double span_m, double top_m, double fov_deg);

Axes camera_axes(const Camera *camera);
Vec3 camera_target(const Camera *camera);

// The view and the projection in one matrix, for positions relative to the eye: floats could not
// hold the eye's own place in a vast world.
void camera_matrix(const Camera *camera, Size size, double near_m, double far_m, mat4 matrix);

// From the clip space of a whole picture to that of a part, in pixels from its top left corner.
void camera_part_matrix(Size size, Region part, mat4 matrix);

// The size of a pixel at a depth along the view direction.
double camera_pixel_m(const Camera *camera, Size size, double depth_m);

// The ray through a point of the picture, in pixels from its top left corner.
void camera_ray(const Camera *camera, Size size, double x, double y, Vec3 *origin, Vec3 *direction);

// The reverse. False if the point is not in front of the eye.
bool camera_project(const Camera *camera, Size size, Vec3 point, Xy *pixel);

// Both turn the view by radians: one about the eye, the other about the target.
void camera_turn(Camera *camera, double right, double up);
void camera_orbit(Camera *camera, double right, double up);

// Raises the eye, and tilts the view to keep on the point that was so far ahead.
void camera_raise(Camera *camera, double lift_m, double ahead_m);
