// Each coordinate of the eye follows a monotone spline. The direction is found in one of two ways:
//
// - On an aimed leg the target follows a spline too, and the camera looks at it, so a subject stays
//   in the middle of the picture. That fails where the target passes near the eye or under it.
// - On any other leg the yaw and the pitch follow splines, as on a tripod's head.
//
// Where the two meet, the aimed leg is bent to turn at the other's rate.
#include "scene/dolly.h"

#include "scene/spline.h"

// A leg is tried in so many steps, and is not aimed if it would turn or tilt more than this.
enum { TRIAL_STEPS = 32 };
static const double MOST_STEP_DEG = 20, STEEPEST_AIM_DEG = 85;

typedef enum { EYE_X, EYE_Y, EYE_Z, TARGET_X, TARGET_Y, TARGET_Z, YAW, PITCH, DISTANCE } Part;

static Knot knot_of(const Dolly *dolly, int key, Part part) {
    if (key < 0 || key >= dolly->count)
        return (Knot){.value = NAN};
    const Camera *camera = &dolly->keys[key].camera;
    Vec3 eye = camera->eye, target = camera_target(camera);
    const double values[] = {eye.x,    eye.y,       eye.z,         target.x,          target.y,
                             target.z, camera->yaw, camera->pitch, camera->distance_m};
    return (Knot){.time = dolly->keys[key].time_s, .value = values[part]};
}

static Cubic cubic_of(const Dolly *dolly, int leg, Part part) {
    Knot knots[4];
    for (int i = 0; i < 4; i++)
        knots[i] = knot_of(dolly, leg - 1 + i, part);
    return spline_cubic(knots);
}

static double slope_of(const Dolly *dolly, int key, Part part) {
    return spline_slope(knot_of(dolly, key - 1, part), knot_of(dolly, key, part),
                        knot_of(dolly, key + 1, part));
}

// `x` is the first of the point's three parts.
static Vec3 point_at(const Dolly *dolly, int leg, Part x, double time_s) {
    return (Vec3){cubic_value(cubic_of(dolly, leg, x), time_s),
                  cubic_value(cubic_of(dolly, leg, x + 1), time_s),
                  cubic_value(cubic_of(dolly, leg, x + 2), time_s)};
}

static Vec3 velocity_of(const Dolly *dolly, int key, Part x) {
    return (Vec3){slope_of(dolly, key, x), slope_of(dolly, key, x + 1),
                  slope_of(dolly, key, x + 2)};
}

static Camera aimed_camera(const Dolly *dolly, int leg, double time_s) {
    return camera_look_at(point_at(dolly, leg, EYE_X, time_s),
                          point_at(dolly, leg, TARGET_X, time_s), dolly->keys[leg].camera.fov_deg);
}

// Targets that lie far apart are no subject: they only say which way each key looks.
static bool has_subject(const Camera *from, const Camera *to) {
    double apart_m = vec3_length(vec3_sub(camera_target(to), camera_target(from)));
    return apart_m < fmax(from->distance_m, to->distance_m) / 2;
}

static bool is_hold(const Camera *from, const Camera *to) {
    return vec3_length(vec3_sub(to->eye, from->eye)) == 0 && to->yaw == from->yaw &&
           to->pitch == from->pitch;
}

static bool can_aim(const Dolly *dolly, int leg) {
    const DollyKey *from = &dolly->keys[leg], *to = from + 1;
    if (is_hold(&from->camera, &to->camera) || !has_subject(&from->camera, &to->camera))
        return false;
    Camera last = from->camera;
    for (int step = 0; step <= TRIAL_STEPS; step++) {
        double time_s = lerp(from->time_s, to->time_s, (double)step / TRIAL_STEPS);
        Camera next = aimed_camera(dolly, leg, time_s);
        double turn = hypot(remainder(next.yaw - last.yaw, 2 * PI), next.pitch - last.pitch);
        if (turn > radians(MOST_STEP_DEG) || fabs(next.pitch) > radians(STEEPEST_AIM_DEG))
            return false;
        last = next;
    }
    return true;
}

void dolly_prepare(Dolly *dolly) {
    for (int key = 1; key < dolly->count; key++) {
        double *yaw = &dolly->keys[key].camera.yaw;
        double turn = *yaw - dolly->keys[key - 1].camera.yaw;
        *yaw -= turn - remainder(turn, 2 * PI);
    }
    for (int key = 0; key < dolly->count; key++)
        dolly->keys[key].is_aimed = key + 1 < dolly->count && can_aim(dolly, key);
}

// Radians a second.
typedef struct {
    double yaw, pitch;
} Turning;

// How much faster than its aim alone the camera must turn at a key of an aimed leg.
static Turning turning_to_add(const Dolly *dolly, int key) {
    if (key == 0 || key == dolly->count - 1)
        return (Turning){0};
    if (dolly->keys[key - 1].is_aimed && dolly->keys[key].is_aimed)
        return (Turning){0};
    const Camera *camera = &dolly->keys[key].camera;
    Axes axes = camera_axes(camera);
    Vec3 drift = vec3_sub(velocity_of(dolly, key, TARGET_X), velocity_of(dolly, key, EYE_X));
    double aim_yaw = vec3_dot(drift, axes.right) / (camera->distance_m * cos(camera->pitch));
    double aim_pitch = vec3_dot(drift, axes.up) / camera->distance_m;
    return (Turning){.yaw = slope_of(dolly, key, YAW) - aim_yaw,
                     .pitch = slope_of(dolly, key, PITCH) - aim_pitch};
}

// An angle that is 0 at both keys of a leg, and changes at these rates there.
static double bend_at(const Dolly *dolly, int leg, double from_rate, double to_rate,
                      double time_s) {
    Cubic bend = {.from.time = dolly->keys[leg].time_s,
                  .to.time = dolly->keys[leg + 1].time_s,
                  .from_slope = from_rate,
                  .to_slope = to_rate};
    return cubic_value(bend, time_s);
}

Camera dolly_camera(const Dolly *dolly, int leg, double time_s) {
    Camera camera = aimed_camera(dolly, leg, time_s);
    camera.distance_m = cubic_value(cubic_of(dolly, leg, DISTANCE), time_s);
    if (!dolly->keys[leg].is_aimed) {
        camera.yaw = cubic_value(cubic_of(dolly, leg, YAW), time_s);
        camera.pitch = cubic_value(cubic_of(dolly, leg, PITCH), time_s);
        return camera;
    }
    Turning from = turning_to_add(dolly, leg), to = turning_to_add(dolly, leg + 1);
    camera.yaw += bend_at(dolly, leg, from.yaw, to.yaw, time_s);
    camera.pitch += bend_at(dolly, leg, from.pitch, to.pitch, time_s);
    camera.pitch = clamp(camera.pitch, -PI / 2, PI / 2);
    return camera;
}
