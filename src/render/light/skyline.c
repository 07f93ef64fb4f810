#include "render/light/skyline.h"

#include "base/memory.h"
#include "platform/threads.h"
#include "render/light/layer.h"

enum { BUNDLE_LINES = 32 };

// Parallel lines, a sample apart, that take one step along the grid for each `shear` across it.
typedef struct {
    const float *heights;
    float *sums;
    int steps, width;           // samples along and across
    size_t along, across;       // from one to the next, in the arrays
    double shear;               // from -1 to 1
    float step_m;               // along a line
    int first_line, line_count; // a line's number is where it lies across the grid at step 0
    int parity;                 // of the bundles whose turn it is
} Lines;

// Where a line crosses a row of samples.
typedef struct {
    float distance_m, height;
    float sines;             // of the skyline, both ways
    float share;             // of the way from one sample to the next
    ptrdiff_t before, after; // those two; -1 for a void, or off the grid
} Crossing;

static ptrdiff_t ground_at(const Lines *lines, int step, int across) {
    if (across < 0 || across >= lines->width)
        return -1;
    size_t at = (size_t)step * lines->along + (size_t)across * lines->across;
    return isnan(lines->heights[at]) ? -1 : (ptrdiff_t)at;
}

// Beside a void or the border, the line takes the height of the sample that is there.
static int find_crossings(const Lines *lines, int line, Crossing *crossings) {
    int count = 0;
    for (int step = 0; step < lines->steps; step++) {
        double across = line + lines->shear * step + 1; // positive, so that a cast rounds it down
        if (across <= 0 || across >= lines->width + 1)
            continue;
        Crossing crossing = {.distance_m = (float)step * lines->step_m,
                             .share = (float)(across - (int)across),
                             .before = ground_at(lines, step, (int)across - 1),
                             .after = ground_at(lines, step, (int)across)};
        float on_ground = (crossing.before < 0 ? 0 : 1 - crossing.share) +
                          (crossing.after < 0 ? 0 : crossing.share);
        if (on_ground < 1e-6F)
            continue;
        float before = lines->heights[crossing.before < 0 ? crossing.after : crossing.before];
        float after = crossing.after < 0 ? before : lines->heights[crossing.after];
        crossing.height = before + (after - before) * crossing.share;
        crossings[count++] = crossing;
    }
    return count;
}

typedef struct {
    float distance_m, height;
} Corner;

// Walks the crossings from the first, forward or backward, and adds the skyline behind each.
static void sweep(Crossing *crossing, int count, int direction, Corner *hull) {
    int top = 0;
    hull[0] = (Corner){crossing->distance_m * (float)direction, crossing->height};
    for (int i = 1; i < count; i++) {
        crossing += direction;
        Corner here = {crossing->distance_m * (float)direction, crossing->height};
        float run = here.distance_m - hull[top].distance_m, rise = hull[top].height - here.height;
        for (; top > 0; top--) {
            float next_run = here.distance_m - hull[top - 1].distance_m;
            float next_rise = hull[top - 1].height - here.height;
            if (next_rise * run < rise * next_run)
                break;
            run = next_run;
            rise = next_rise;
        }
        crossing->sines += max_float(rise, 0) / sqrtf(rise * rise + run * run);
        hull[++top] = here;
    }
}

static void sweep_line(const Lines *lines, int line, Crossing *crossings, Corner *hull) {
    int count = find_crossings(lines, line, crossings);
    if (count == 0)
        return;
    sweep(crossings, count, 1, hull);
    sweep(crossings + count - 1, count, -1, hull);
    for (const Crossing *crossing = crossings; crossing < crossings + count; crossing++) {
        if (crossing->before >= 0)
            lines->sums[crossing->before] += crossing->sines * (1 - crossing->share);
        if (crossing->after >= 0)
            lines->sums[crossing->after] += crossing->sines * crossing->share;
    }
}

static bool sweep_bundle(void *context, int index, Error *error) {
    const Lines *lines = context;
    Crossing *crossings = allocate((size_t)lines->steps, sizeof(Crossing) + sizeof(Corner), error);
    if (!crossings)
        return false;
    int first = (2 * index + lines->parity) * BUNDLE_LINES;
    for (int i = first; i < min_int(first + BUNDLE_LINES, lines->line_count); i++)
        sweep_line(lines, lines->first_line + i, crossings, (Corner *)(crossings + lines->steps));
    free(crossings);
    return true;
}

bool skyline_add(const float *heights, const Grid *grid, double azimuth_deg, float *sums,
                 Error *error) {
    Vec3 way = vec3_from_angles(radians(azimuth_deg), 0);
    Xy cells = {way.x / grid->cell_x, way.z / grid->cell_z}; // for each metre
    bool crosses_rows = fabs(cells.y) >= fabs(cells.x);
    Lines lines = {.heights = heights,
                   .steps = crosses_rows ? grid->rows : grid->cols,
                   .width = crosses_rows ? grid->cols : grid->rows,
                   .along = crosses_rows ? (size_t)grid->cols : 1,
                   .across = crosses_rows ? 1 : (size_t)grid->cols,
                   .shear = crosses_rows ? cells.x / cells.y : cells.y / cells.x,
                   .step_m = (float)(1 / fmax(fabs(cells.x), fabs(cells.y)))};
    lines.sums = sums;
    int drift = (int)ceil(fabs(lines.shear) * lines.steps);
    lines.first_line = lines.shear > 0 ? -drift - 1 : -1;
    lines.line_count = lines.width + drift + 2;

    // Neighbouring lines add to the same samples, so neighbouring bundles take turns.
    for (lines.parity = 0; lines.parity < 2; lines.parity++)
        if (!parallel_try(divide_up(lines.line_count, 2 * BUNDLE_LINES), sweep_bundle, &lines,
                          error))
            return false;
    return true;
}

bool skyline_sky_seen(const float *heights, const Grid *grid, int azimuths, float *seen,
                      Progress *progress, Error *error) {
    size_t count = grid_samples(grid);
    memset(seen, 0, count * sizeof *seen);
    for (int swept = 0; swept < azimuths; swept += 2) {
        if (!progress_advance(progress, 2.0 / azimuths, error))
            return false;
        if (!skyline_add(heights, grid, 180.0 * swept / azimuths, seen, error))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        seen[i] = isnan(heights[i]) ? NAN : 1 - seen[i] / (float)azimuths;
    return light_fill_voids(seen, grid->cols, grid->rows, error);
}
