#include "render/lod/clipping.h"

// At this ratio of far to near, depths that differ by a part in 2,000 are still told apart.
static const double SLICE_RATIO = 2048;

// Slices overlap so that no pixel falls between two.
static const double OVERLAP = 1.02;

Clipping clipping_for(const Camera *camera, Box box) {
    double margin = box_diagonal(box) / 100;
    double near, far;
    box_depths(box, camera->eye, camera_axes(camera).forward, &near, &far);
    near = fmax(near - margin, fmin(margin / 100, 0.1));
    far = fmax(far + margin, near * 2);

    Clipping clipping = {.count =
                             (int)clamp(ceil(log(far / near) / log(SLICE_RATIO)), 1, MAX_SLICES)};
    if (camera->ortho_height_m > 0)
        clipping.count = 1; // its depth is linear
    double ratio = pow(far / near, 1.0 / clipping.count);
    for (int i = 0; i < clipping.count; i++) {
        clipping.slices[i].near_m = near * pow(ratio, i);
        clipping.slices[i].far_m = clipping.slices[i].near_m * ratio * OVERLAP;
    }
    return clipping;
}
