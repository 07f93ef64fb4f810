// The pixels of a heightmap: 16-bit levels, or metres as floats.
#pragma once

#include "jobs/export/bands.h"
#include "jobs/export/sampling.h"
#include "platform/threads.h"

// Set the fields down to `progress`, and `lock` to LOCK_INITIALISER.
typedef struct {
    PoseGrid pose;
    bool keeps_voids; // as NaN, which only floats can; else they become the floor
    Progress *progress;

    Lock lock;         // of what follows, which is for reading once the pixels are made
    HeightRange range; // black and white; or the lowest and highest float
    size_t voids, clipped;
    bool has_ground;
} Heights;

// `span_m` is black and white; NaN for the range that suits every pose.
PixelSource heights_as_levels(Heights *heights, const double span_m[2]);
PixelSource heights_as_metres(Heights *heights);
