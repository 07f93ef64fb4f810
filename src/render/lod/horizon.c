#include "render/lod/horizon.h"

void horizon_begin(Horizon *horizon, Vec3 eye) {
    horizon->eye = eye;
    for (int i = 0; i < HORIZON_BEARINGS; i++) {
        horizon->gradients[i] = -INFINITY;
        horizon->is_final[i] = false;
    }
}

// The "diamond angle": not an angle, but in the same order as angles, and far cheaper.
static double bearing(double x, double z) {
    double turn = x / (fabs(x) + fabs(z));
    return (z < 0 ? 3 + turn : 1 - turn) * (HORIZON_BEARINGS / 4.0);
}

HorizonSpan horizon_span(const Horizon *horizon, Box box) {
    Vec3 low = vec3_sub(box.low, horizon->eye), high = vec3_sub(box.high, horizon->eye);
    Vec3 nearest = {clamp(0, low.x, high.x), 0, clamp(0, low.z, high.z)};
    Vec3 farthest = {max_double(-low.x, high.x), 0, max_double(-low.z, high.z)};
    double near = vec3_length(nearest);
    double far = vec3_length(farthest);
    if (near == 0)
        return (HorizonSpan){.last = HORIZON_BEARINGS, .surrounds_eye = true};
    HorizonSpan span = {.first = INFINITY,
                        .last = -INFINITY,
                        .low = (float)(low.y / (low.y > 0 ? far : near)),
                        .high = (float)(high.y / (high.y > 0 ? near : far))};
    bool wraps = low.x > 0 && low.z < 0 && high.z >= 0;
    for (int corner = 0; corner < 4; corner++) {
        double x = corner & 1 ? high.x : low.x;
        double z = corner & 2 ? high.z : low.z;
        double at = bearing(x, z);
        at += wraps && z >= 0 ? HORIZON_BEARINGS : 0;
        span.first = min_double(at, span.first);
        span.last = max_double(at, span.last);
    }
    return span;
}

bool horizon_hides(const Horizon *horizon, const HorizonSpan *span) {
    if (span->surrounds_eye)
        return false;
    for (int i = (int)span->first; i <= (int)span->last; i++)
        if (horizon->gradients[i % HORIZON_BEARINGS] <= span->high)
            return false;
    return true;
}

void horizon_add_ground(Horizon *horizon, const HorizonSpan *span) {
    if (span->surrounds_eye)
        return;
    for (int i = (int)span->first + 1; i < (int)span->last; i++) {
        float *gradient = &horizon->gradients[i % HORIZON_BEARINGS];
        if (!horizon->is_final[i % HORIZON_BEARINGS])
            *gradient = max_float(*gradient, span->low);
    }
}

void horizon_add_hole(Horizon *horizon, const HorizonSpan *span) {
    for (int i = (int)span->first; i <= (int)span->last; i++)
        horizon->is_final[i % HORIZON_BEARINGS] = true;
}
