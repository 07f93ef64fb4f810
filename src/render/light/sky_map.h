// The sky map: how much of the sky each place of one pose sees, from its true skyline.
//
// Skylines do not blend, and cost too much to find for every frame of the window. There a worker
// makes the map once the morph rests, and it is faded in over shaders/light.glsl's estimate; as the
// pose moves away, it fades out again.
#pragma once

#include "platform/threads.h"
#include "render/light/layer.h"

// One pose's.
typedef struct {
    uint8_t *texels;    // 255 for the whole sky; NULL if there are none
    LightLayout layout; // with a texel for each sample of a level
    int azimuths;
    Pose pose;
} SkyView;

// Zero is ready. It serves one terrain, and must stay where it is.
typedef struct {
    SkyView made;
    double trust;    // from 0, where that says nothing of the present pose, to 1
    bool has_failed; // then one that may lag makes do with the estimate
    Pose last_pose;
    double posed_s; // since when it has been that
    double last_s;

    Task task;
    bool is_busy;      // the task is not finished
    Progress progress; // through which it is stopped
    const Pyramid *pyramid;
    SkyView making;
    bool is_ok;
    Error error;
} SkyMap;

typedef struct {
    int most_cells; // a side
    int azimuths;   // an even number
    bool may_lag;   // behind the pose, so that the frame is not held up
    double rest_s;  // and then the worker waits until the pose has stood for so long
} SkyEffort;

// Brings it up to date with a pose, or nearer.
bool sky_map_update(SkyMap *sky, const Pyramid *pyramid, const Pose *pose, SkyEffort effort,
                    bool *has_changed, Error *error);
void sky_map_free(SkyMap *sky);

static inline bool sky_map_is_working(const SkyMap *sky) {
    return sky->is_busy && !sky->task.is_done;
}
