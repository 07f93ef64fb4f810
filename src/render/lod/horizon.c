#include "render/lod/horizon.h"

void horizon_begin(Horizon *horizon, Vec3 eye) {
    horizon->eye = eye;
    for (int i = 0; i < HORIZON_BEARINGS; i++) {
        horizon->gradients[i] = -INFINITY;
        horizon->is_final[i] = false;
    }
}

// Not an angle, but in the same order as angles, and far cheaper.
static double bearing(double x, double z) {
    double turn = x / (fabs(x) + fabs(z));
    return (z < 0 ? 3 + turn : 1 - turn) * (HORIZON_BEARINGS / 4.0);
}

Sighting horizon_sight(const Horizon *horizon, Box box) {
    Vec3 low = vec3_sub(box.low, horizon->eye), high = vec3_sub(box.high, horizon->eye);
    Vec3 nearest = {clamp(0, low.x, high.x), 0, clamp(0, low.z, high.z)};
    Vec3 farthest = {max_double(-low.x, high.x), 0, max_double(-low.z, high.z)};
    double near = vec3_length(nearest), far = vec3_length(farthest);
    if (near == 0)
        return (Sighting){.last = HORIZON_BEARINGS, .surrounds_eye = true};
    Sighting sighting = {.first = INFINITY,
                         .last = -INFINITY,
                         .low = (float)(low.y / (low.y > 0 ? far : near)),
                         .high = (float)(high.y / (high.y > 0 ? near : far))};
    bool wraps = low.x > 0 && low.z < 0 && high.z >= 0;
    for (int corner = 0; corner < 4; corner++) {
        double z = corner & 2 ? high.z : low.z, at = bearing(corner & 1 ? high.x : low.x, z);
        at += wraps && z >= 0 ? HORIZON_BEARINGS : 0;
        sighting.first = min_double(at, sighting.first);
        sighting.last = max_double(at, sighting.last);
    }
    return sighting;
}

bool horizon_hides(const Horizon *horizon, const Sighting *box) {
    if (box->surrounds_eye)
        return false;
    for (int i = (int)box->first; i <= (int)box->last; i++)
        if (horizon->gradients[i % HORIZON_BEARINGS] <= box->high)
            return false;
    return true;
}

void horizon_add_ground(Horizon *horizon, const Sighting *box) {
    for (int i = (int)box->first + 1; !box->surrounds_eye && i < (int)box->last; i++) {
        float *gradient = &horizon->gradients[i % HORIZON_BEARINGS];
        if (!horizon->is_final[i % HORIZON_BEARINGS])
            *gradient = max_float(*gradient, box->low);
    }
}

void horizon_add_hole(Horizon *horizon, const Sighting *box) {
    for (int i = (int)box->first; i <= (int)box->last; i++)
        horizon->is_final[i % HORIZON_BEARINGS] = true;
}
