#include "render/light/sky_map.h"

#include "base/memory.h"
#include "platform/system.h"
#include "render/light/skyline.h"

// It fades in over this long, and over at least so many frames.
static const double FADE_S = 0.4, FADE_FRAMES = 4;

// It has faded out when the maps' weights have moved by this share in all.
static const double FORGOTTEN = 0.3;

// A frame sweeps about so many samples, but always two azimuths.
enum { SAMPLES_A_FRAME = 1 << 19 };

static bool lay_out(SkyMap *sky, LightLayout layout, int azimuths, Error *error) {
    sky_map_free(sky);
    size_t count = grid_samples(&layout.grid);
    sky->heights = allocate_large(count, 2 * sizeof(float) + 1, error);
    if (!sky->heights)
        return false;
    sky->sums = sky->heights + count;
    sky->texels = (uint8_t *)(sky->sums + count);
    sky->layout = layout;
    sky->azimuths = azimuths;
    return true;
}

static void begin_pose(SkyMap *sky, const Light *light) {
    const Grid *grid = &sky->layout.grid;
    int step = light->layout.finer << (sky->layout.level - light->layout.level);
    for (int row = 0; row < grid->rows; row++)
        for (int col = 0; col < grid->cols; col++)
            sky->heights[index_of(col, row, grid->cols)] =
                light_height(light, col * step, row * step);
    memset(sky->sums, 0, grid_samples(grid) * sizeof *sky->sums);
}

// Voids take the light of the ground beside them, so that filtering leaves no rim.
static bool finish_pose(SkyMap *sky, Error *error) {
    const Grid *grid = &sky->layout.grid;
    size_t count = grid_samples(grid);
    for (size_t i = 0; i < count; i++)
        if (isnan(sky->heights[i]))
            sky->sums[i] = NAN;
    if (!light_fill_voids(sky->sums, grid->cols, grid->rows, error))
        return false;
    for (size_t i = 0; i < count; i++)
        sky->texels[i] =
            (uint8_t)clamp_float(255.5F - 255 * sky->sums[i] / (float)sky->azimuths, 0, 255);
    sky->pose = sky->next;
    sky->is_made = true;
    return true;
}

// Sweeps up to so many more azimuths of the next pose.
static bool advance(SkyMap *sky, const Light *light, int azimuths, bool *is_done, Error *error) {
    if (sky->swept == 0)
        begin_pose(sky, light);
    for (int end = min_int(sky->swept + azimuths, sky->azimuths); sky->swept < end;
         sky->swept += 2) {
        double azimuth_deg = 180.0 * sky->swept / sky->azimuths;
        if (!skyline_add(sky->heights, &sky->layout.grid, azimuth_deg, sky->sums, error))
            return false;
    }
    *is_done = sky->swept == sky->azimuths;
    return !*is_done || finish_pose(sky, error);
}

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
    if (sky->is_made && pose_same(pose, &sky->pose))
        sky->trust = fmin(sky->trust + fmin((now_s - sky->last_s) / FADE_S, 1 / FADE_FRAMES), 1);
    else
        sky->trust = fmin(sky->trust, likeness(pose, &sky->pose));
    sky->last_s = now_s;
}

static bool catch_up(SkyMap *sky, const Light *light, bool may_lag, bool *has_changed,
                     Error *error) {
    bool is_moving = !pose_same(&light->pose, &sky->next);
    if (is_moving) {
        sky->next = light->pose;
        sky->swept = 0;
    }
    if (sky->is_made && pose_same(&light->pose, &sky->pose))
        return true;
    if (!may_lag)
        return advance(sky, light, sky->azimuths, has_changed, error);
    int sweeps = (int)(SAMPLES_A_FRAME / grid_samples(&sky->layout.grid));
    return is_moving || advance(sky, light, 2 * max_int(sweeps, 1), has_changed, error);
}

bool sky_map_update(SkyMap *sky, const Light *light, const Grid *grid, SkyEffort effort,
                    bool *has_changed, Error *error) {
    *has_changed = false;
    LightLayout layout = light_layout(grid, effort.most_cells, 1);
    bool is_laid_out = layout.level == sky->layout.level && effort.azimuths == sky->azimuths;
    if (!is_laid_out && !lay_out(sky, layout, effort.azimuths, error))
        return false;
    if (!catch_up(sky, light, effort.may_lag, has_changed, error)) {
        sky_map_free(sky);
        return false;
    }
    if (effort.may_lag)
        adjust_trust(sky, &light->pose);
    else
        sky->trust = 1;
    return true;
}

void sky_map_free(SkyMap *sky) {
    free(sky->heights);
    *sky = (SkyMap){0};
}
