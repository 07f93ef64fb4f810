#include "render/light/shadow.h"

#include "base/maths.h"
#include "base/memory.h"
#include "shaders/constants.h"

enum { SHEAR_BITS = SWEEP_SHEAR_BITS - 1 };

// Three times the real sun's, for soft edges.
static const double SUN_RADIUS_DEG = 0.8;

SweepCourse course_of(const Grid *grid, const double sun_deg[2]) {
    // The way that the light travels, in columns and rows for each metre.
    Vec3 sun = vec3_from_angles(radians(sun_deg[0]), 0);
    Xy way = {-sun.x / grid->cell_x, -sun.z / grid->cell_z};
    bool is_transposed = fabs(way.x) > fabs(way.y);
    if (is_transposed)
        way = (Xy){way.y, way.x};
    SweepCourse course = {.is_transposed = is_transposed,
                          .cols = is_transposed ? grid->rows : grid->cols,
                          .rows = is_transposed ? grid->cols : grid->rows,
                          .is_southward = way.y > 0,
                          .shear = ldexp(round(ldexp(way.x / way.y, SHEAR_BITS)), -SHEAR_BITS)};
    for (int edge = 0; edge < 2; edge++) {
        double edge_deg = sun_deg[1] + (edge ? SUN_RADIUS_DEG : -SUN_RADIUS_DEG);
        course.drops[edge] = (float)(tan(radians(clamp(edge_deg, 0, 89.9))) / fabs(way.y));
    }
    return course;
}

Crossing course_crossing(const SweepCourse *course, int row) {
    double offset = course->shear * (row - course->rows / 2.0);
    return (Crossing){.first = course->rows / 2 + 1 - (int)floor(offset),
                      .share = (float)(offset - floor(offset))};
}

bool sweep_begin(Sweep *sweep, const SweepCourse *course, Error *error) {
    size_t lines = (size_t)course_lines(course);
    *sweep = (Sweep){.course = course, .tops[0] = allocate(3 * lines, sizeof(float), error)};
    if (!sweep->tops[0])
        return false;
    sweep->tops[1] = sweep->tops[0] + lines;
    sweep->line_light = sweep->tops[1] + lines;
    for (size_t i = 0; i < 2 * lines; i++)
        sweep->tops[0][i] = -1e30F;
    return true;
}

VECTORISED void sweep_row(Sweep *sweep, Crossing at, int count, const float *heights,
                          const float *casting, float *restrict light) {
    float share = at.share;
    float long_drop = sweep->course->drops[0];
    float short_drop = sweep->course->drops[1];
    float *restrict longest = sweep->tops[0] + at.first;
    float *restrict shortest = sweep->tops[1] + at.first;
    float *restrict line_light = sweep->line_light;
    for (int i = 0; i <= count; i++) {
        float height = heights[i - 1] + (heights[i] - heights[i - 1]) * share;
        float caster = casting[i - 1] + (casting[i] - casting[i - 1]) * share;
        float lit_from = longest[i] - long_drop;
        float dark_from = shortest[i] - short_drop;
        // The edge is at least one row wide, so that it glides instead of stepping.
        line_light[i] =
            clamp_float(1 + (height - lit_from) / (lit_from - dark_from + short_drop), 0, 1);
        longest[i] = max_float(lit_from, caster);
        shortest[i] = max_float(dark_from, caster);
    }
    for (int col = 0; col < count; col++)
        light[col] = line_light[col + 1] + (line_light[col] - line_light[col + 1]) * share;
}

void sweep_free(Sweep *sweep) {
    free(sweep->tops[0]);
    *sweep = (Sweep){0};
}
