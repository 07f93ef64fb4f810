// The sweep's lines are shared out in strips. Each goes down the rows and finishes the texels
// between its lines, so that the layers are read once and nothing else leaves the cache.
#include "render/light/light.h"

#include "base/memory.h"
#include "platform/system.h"
#include "render/light/occlusion.h"

// A strip of fewer texels would not pay for its thread.
enum { LEAST_STRIP_TEXELS = 1 << 17 };

Lighting lighting_of(const View *view, const Terrain *terrain) {
    Pose pose = view_surface(view, terrain).pose;
    Lighting lighting = {
        .pose = pose,
        .sun_deg = {view->sun_deg[0], view_has_shadows(view) ? view->sun_deg[1] : 90},
        .water_m = -1e30F,
        .void_depth_m =
            (float)((terrain->top_m - terrain->lowest_m) * (pose.weights[0] + pose.weights[1]))};
    if (view_has_water(view))
        lighting.water_m = (float)((view->water_m - terrain->floor_m) * view->exaggeration);
    return lighting;
}

bool lighting_same(const Lighting *a, const Lighting *b) {
    return pose_same(&a->pose, &b->pose) && a->water_m == b->water_m &&
           a->sun_deg[0] == b->sun_deg[0] && a->sun_deg[1] == b->sun_deg[1];
}

typedef struct {
    const LightLayer *a, *b;
    const uint8_t *noise;
    const Lighting *lighting;
    const SweepCourse *course;
    int strips;
    uint32_t *texels;
} Painting;

// These three work on so many texels, from the one at an index on.

VECTORISED static void blend_heights(const Painting *painting, size_t at, int count,
                                     float *restrict out) {
    const float *a = painting->a->heights + at, *b = painting->b->heights + at;
    const double *weights = painting->lighting->pose.weights;
    float first = (float)weights[0], second = (float)weights[1];
    float water_m = painting->lighting->water_m;
    for (int i = 0; i < count; i++)
        out[i] = max_float(a[i] * first + b[i] * second, water_m);
}

VECTORISED static void lower_voids(const Painting *painting, size_t at, int count,
                                   const float *heights, float *restrict out) {
    const uint8_t *a = (painting->a->voids ? painting->a : painting->b)->voids + at;
    const uint8_t *b = (painting->b->voids ? painting->b : painting->a)->voids + at;
    float depth_m = painting->lighting->void_depth_m;
    for (int i = 0; i < count; i++)
        out[i] = heights[i] - (float)(a[i] | b[i]) * depth_m;
}

VECTORISED static void pack_texels(const Painting *painting, size_t at, int count, const float *sun,
                                   uint32_t *restrict out) {
    const int16_t *a = painting->a->occlusion + at, *b = painting->b->occlusion + at;
    const uint8_t *noise = painting->noise + at;
    const double *weights = painting->lighting->pose.weights;
    float first = (float)weights[0] * painting->a->occlusion_unit;
    float second = (float)weights[1] * painting->b->occlusion_unit;
    for (int i = 0; i < count; i++) {
        float occlusion = (float)a[i] * first + (float)b[i] * second;
        int hollowness = (int)(LIGHT_MAP_ZERO + occlusion_hollowness(occlusion));
        out[i] = (uint32_t)((int)(255 * sun[i] + 0.5F) | hollowness << 8 | noise[i] << 16);
    }
}

// Three rows, each with a value more at both ends.
typedef struct {
    float *heights, *lowered, *sun;
} RowScratch;

// From column `west` up to `east`. Those beside them are read too; past the edge, it repeats.
static void paint_span(const Painting *painting, Sweep *sweep, int row, int west, int east,
                       RowScratch scratch) {
    int cols = painting->course->cols;
    int first = max_int(west - 1, 0), count = min_int(east + 1, cols) - first;
    size_t start = index_of(0, row, cols);
    blend_heights(painting, start + (size_t)first, count, scratch.heights + first);
    float *casting = scratch.heights;
    if (painting->a->voids || painting->b->voids) {
        casting = scratch.lowered;
        lower_voids(painting, start + (size_t)first, count, scratch.heights + first,
                    casting + first);
    }
    scratch.heights[-1] = scratch.heights[0];
    scratch.heights[cols] = scratch.heights[cols - 1];
    casting[-1] = casting[0];
    casting[cols] = casting[cols - 1];
    Crossing at = course_crossing(painting->course, row);
    at.first += west;
    sweep_row(sweep, at, east - west, scratch.heights + west, casting + west, scratch.sun);
    pack_texels(painting, start + (size_t)west, east - west, scratch.sun,
                painting->texels + start + west);
}

// The first line of a strip. They are spaced evenly over the middle row.
static int strip_start(const Painting *painting, int strip) {
    const SweepCourse *course = painting->course;
    if (strip == 0)
        return 0;
    if (strip == painting->strips)
        return course_lines(course);
    return course_crossing(course, course->rows / 2).first +
           course->cols * strip / painting->strips;
}

static void paint_rows(const Painting *painting, Sweep *sweep, int strip, RowScratch scratch) {
    const SweepCourse *course = painting->course;
    int first_line = strip_start(painting, strip), last_line = strip_start(painting, strip + 1);
    for (int step = 0; step < course->rows; step++) {
        int row = course->is_southward ? step : course->rows - 1 - step;
        int first = course_crossing(course, row).first;
        int west = max_int(first_line - first, 0), east = min_int(last_line - first, course->cols);
        if (west <= east) // with no texel between them, a line still goes on
            paint_span(painting, sweep, row, west, east, scratch);
    }
}

static bool paint_strip(void *context, int strip, Error *error) {
    const Painting *painting = context;
    size_t room = (size_t)painting->course->cols + 2;
    float *rows = allocate(3 * room, sizeof *rows, error);
    if (!rows)
        return false;
    RowScratch scratch = {.heights = rows + 1, .lowered = rows + 1 + room, .sun = rows + 2 * room};
    Sweep sweep;
    bool ok = sweep_begin(&sweep, painting->course, error);
    if (ok)
        paint_rows(painting, &sweep, strip, scratch);
    sweep_free(&sweep);
    free(rows);
    return ok;
}

bool light_paint(const Layers *layers, const Lighting *lighting, const SweepCourse *course,
                 uint32_t *texels, Error *error) {
    int worthwhile = (int)(area_of(course->cols, course->rows) / LEAST_STRIP_TEXELS);
    Painting painting = {.a = layers_find(layers, lighting->pose.maps[0]),
                         .b = layers_find(layers, lighting->pose.maps[1]),
                         .noise = layers->noise,
                         .lighting = lighting,
                         .course = course,
                         .strips = clamp_int(worthwhile, 1, system_threads()),
                         .texels = texels};
    return parallel_try(painting.strips, paint_strip, &painting, error);
}
