#include "render/light/sky_map.h"

#include "base/memory.h"
#include "platform/system.h"
#include "render/light/skyline.h"

// It fades in over this long, and over at least so many frames.
static const double FADE_S = 0.4, FADE_FRAMES = 4;

// It has faded out when the maps' weights have moved by this share in all.
static const double FORGOTTEN = 0.3;

// The worker

// The pose's heights above the floor, with NaN in its voids. `spare` is of the same size.
static bool read_pose(const SkyMap *sky, float *heights, float *spare, Error *error) {
    const SkyView *view = &sky->making;
    const Terrain *terrain = sky->pyramid->terrain;
    float floor = (float)(terrain->floor_m - terrain->base_m);
    size_t count = grid_samples(&view->layout.grid);
    for (int i = 0; i < 2; i++) {
        bool is_read = i == 1 && view->pose.maps[1] == view->pose.maps[0];
        if (!is_read &&
            !pyramid_read_level(sky->pyramid, view->pose.maps[i], view->layout.level, spare, error))
            return false;
        float weight = (float)view->pose.weights[i];
        for (size_t at = 0; at < count; at++)
            heights[at] += (spare[at] - floor) * weight;
    }
    return true;
}

// If it is stopped, it succeeds with no texels.
static bool sweep_skylines(SkyMap *sky, float *heights, float *seen, Error *error) {
    SkyView *view = &sky->making;
    const Grid *grid = &view->layout.grid;
    if (!read_pose(sky, heights, seen, error))
        return false;
    if (!skyline_sky_seen(heights, grid, view->azimuths, seen, &sky->progress, error))
        return error->kind == ERROR_CANCELLED;
    size_t count = grid_samples(grid);
    view->texels = allocate_large(count, 1, error);
    if (!view->texels)
        return false;
    for (size_t i = 0; i < count; i++)
        view->texels[i] = (uint8_t)clamp_float(255 * seen[i] + 0.5F, 0, 255);
    return true;
}

static void make_view(void *context) {
    SkyMap *sky = context;
    size_t count = grid_samples(&sky->making.layout.grid);
    float *planes = allocate_large(count, 2 * sizeof *planes, &sky->error);
    sky->is_ok = planes && sweep_skylines(sky, planes, planes + count, &sky->error);
    free(planes);
}

// Keeping up

static double weight_of(const Pose *pose, int map) {
    return (pose->maps[0] == map ? pose->weights[0] : 0) +
           (pose->maps[1] == map ? pose->weights[1] : 0);
}

// From 1 for the same shape down to 0.
static double likeness(const Pose *a, const Pose *b) {
    double moved = 0, total = 1e-9;
    for (int map = 0; map < MAX_MAPS; map++) {
        moved += fabs(weight_of(a, map) - weight_of(b, map));
        total += fmax(weight_of(a, map), weight_of(b, map));
    }
    return fmax(1 - moved / total / FORGOTTEN, 0);
}

static void adjust_trust(SkyMap *sky, const Pose *pose) {
    double now_s = system_seconds();
    if (sky->made.texels && pose_same(pose, &sky->made.pose))
        sky->trust = fmin(sky->trust + fmin((now_s - sky->last_s) / FADE_S, 1 / FADE_FRAMES), 1);
    else
        sky->trust = fmin(sky->trust, likeness(pose, &sky->made.pose));
    sky->last_s = now_s;
}

static bool same_kind(const SkyView *a, const SkyView *b) {
    return a->layout.level == b->layout.level && a->azimuths == b->azimuths;
}

static bool same_view(const SkyView *a, const SkyView *b) {
    return same_kind(a, b) && pose_same(&a->pose, &b->pose);
}

static void start(SkyMap *sky, const Pyramid *pyramid, const SkyView *wanted) {
    sky->pyramid = pyramid;
    sky->making = *wanted;
    sky->progress.is_cancelled = false;
    sky->is_busy = true;
    task_start(&sky->task, make_view, sky);
}

// Waits for the worker, and takes what it made if that is still wanted.
static bool collect(SkyMap *sky, const SkyView *wanted, bool *has_changed, Error *error) {
    task_finish(&sky->task);
    sky->is_busy = false;
    sky->has_failed = !sky->is_ok;
    if (sky->has_failed)
        *error = sky->error;
    if (sky->making.texels && same_view(&sky->making, wanted)) {
        free(sky->made.texels);
        sky->made = sky->making;
        *has_changed = true;
    } else {
        free(sky->making.texels);
    }
    sky->making = (SkyView){0};
    return sky->is_ok;
}

bool sky_map_update(SkyMap *sky, const Pyramid *pyramid, const Pose *pose, SkyEffort effort,
                    bool *has_changed, Error *error) {
    *has_changed = false;
    SkyView wanted = {.layout = light_layout(&pyramid->terrain->grid, effort.most_cells, 1),
                      .azimuths = effort.azimuths,
                      .pose = *pose};
    if (sky->is_busy && !same_view(&sky->making, &wanted))
        sky->progress.is_cancelled = true;
    if (sky->is_busy && (sky->task.is_done || !effort.may_lag) &&
        !collect(sky, &wanted, has_changed, error))
        return false;
    bool has_moved = !pose_same(pose, &sky->last_pose);
    if (has_moved)
        sky->posed_s = system_seconds();
    bool has_rested = !has_moved && system_seconds() >= sky->posed_s + effort.rest_s;
    bool may_start = !effort.may_lag || (has_rested && !sky->has_failed);
    sky->last_pose = *pose;
    if (may_start && !sky->is_busy && !(sky->made.texels && same_view(&sky->made, &wanted)))
        start(sky, pyramid, &wanted);
    if (!effort.may_lag) {
        sky->trust = 1;
        return !sky->is_busy || collect(sky, &wanted, has_changed, error);
    }
    if (same_kind(&sky->made, &wanted))
        adjust_trust(sky, pose);
    else
        sky->trust = 0;
    return true;
}

void sky_map_free(SkyMap *sky) {
    sky->progress.is_cancelled = true;
    task_finish(&sky->task);
    free(sky->making.texels);
    free(sky->made.texels);
    *sky = (SkyMap){0};
}
