#include "render/lod/horizon.h"

void horizon_begin(Horizon *horizon, Vec3 eye) {
    horizon->eye = eye;
    for (int i = 0; i < HORIZON_BEARINGS; i++) {
        horizon->gradients[i] = -INFINITY;
        horizon->limits[i] = INFINITY;
    }
}

// The "diamond angle": not an angle, but in the same order as angles, and far cheaper.
static int bearing(double x, double z) {
    double turn = x / (fabs(x) + fabs(z));
    return (int)((z < 0 ? 3 + turn : 1 - turn) * (HORIZON_BEARINGS / 4.0)) % HORIZON_BEARINGS;
}

HorizonSpan horizon_span(const Horizon *horizon, const Box *box) {
    Vec3 low = vec3_sub(box->low, horizon->eye), high = vec3_sub(box->high, horizon->eye);
    Vec3 nearest = {clamp(0, low.x, high.x), 0, clamp(0, low.z, high.z)};
    Vec3 farthest = {max_double(-low.x, high.x), 0, max_double(-low.z, high.z)};
    float near = sqrtf((float)vec3_dot(nearest, nearest));
    float far = sqrtf((float)vec3_dot(farthest, farthest));
    if (near == 0)
        return (HorizonSpan){.last = HORIZON_BEARINGS - 1, .surrounds_eye = true};
    // Bearings rise from east by south, so the side that the box is on says which corners are its
    // first and last.
    bool is_east = low.x > 0, is_west = high.x<0, is_south = low.z> 0, is_north = high.z < 0;
    int first = bearing(is_south || (is_west && !is_north) ? high.x : low.x,
                        is_west || (is_north && !is_east) ? high.z : low.z);
    int last = bearing(is_south || (is_east && !is_north) ? low.x : high.x,
                       is_east || (is_north && !is_west) ? high.z : low.z);
    return (HorizonSpan){.first = first,
                         .last = last < first ? last + HORIZON_BEARINGS : last,
                         .low = (float)low.y / (low.y > 0 ? far : near),
                         .high = (float)high.y / (high.y > 0 ? near : far)};
}

bool horizon_hides(const Horizon *horizon, const HorizonSpan *span) {
    if (span->surrounds_eye)
        return false;
    for (int i = span->first; i <= span->last; i++)
        if (horizon->gradients[(unsigned)i % HORIZON_BEARINGS] <= span->high)
            return false;
    return true;
}

static inline void raise_gradients(Horizon *restrict horizon, int first, int end, float gradient) {
    for (int i = first; i < end; i++)
        horizon->gradients[i] =
            max_float(horizon->gradients[i], min_float(gradient, horizon->limits[i]));
}

void horizon_add_ground(Horizon *horizon, const HorizonSpan *span) {
    if (span->surrounds_eye)
        return;
    raise_gradients(horizon, span->first + 1, min_int(span->last, HORIZON_BEARINGS), span->low);
    raise_gradients(horizon, max_int(span->first + 1 - HORIZON_BEARINGS, 0),
                    span->last - HORIZON_BEARINGS, span->low);
}

void horizon_add_hole(Horizon *horizon, const HorizonSpan *span) {
    for (int i = span->first; i <= span->last; i++)
        horizon->limits[i % HORIZON_BEARINGS] = -INFINITY;
}
