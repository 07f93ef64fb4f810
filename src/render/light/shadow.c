#include "render/light/shadow.h"

#include "base/maths.h"
#include "base/memory.h"

// Three times the real sun's, for soft edges.
static const double SUN_RADIUS_DEG = 0.8;

bool sweep_begin(Sweep *sweep, int cols, int rows, double shear, double step_m,
                 double elevation_deg, Error *error) {
    size_t lines = (size_t)cols + (size_t)rows + 4;
    *sweep = (Sweep){.cols = cols,
                     .rows = rows,
                     .shear = shear,
                     .tops[0] = allocate(3 * lines, sizeof(float), error)};
    if (!sweep->tops[0])
        return false;
    sweep->tops[1] = sweep->tops[0] + lines;
    sweep->line_light = sweep->tops[1] + lines;
    for (size_t i = 0; i < 2 * lines; i++)
        sweep->tops[0][i] = -1e30F;
    for (int edge = 0; edge < 2; edge++) {
        double edge_deg = elevation_deg + (edge ? SUN_RADIUS_DEG : -SUN_RADIUS_DEG);
        sweep->drops[edge] = (float)(step_m * tan(radians(clamp(edge_deg, 0, 89.9))));
    }
    return true;
}

VECTORISED void sweep_row(Sweep *sweep, int row, const float *heights, const float *casting,
                          float *restrict light) {
    // Line i of this row lies `share` of the way from column i - 1 to column i.
    double offset = sweep->shear * (row - sweep->rows / 2.0);
    int first = sweep->rows / 2 + 1 - (int)floor(offset);
    int cols = sweep->cols;
    float share = (float)(offset - floor(offset));
    float long_drop = sweep->drops[0];
    float short_drop = sweep->drops[1];
    float *restrict longest = sweep->tops[0] + first;
    float *restrict shortest = sweep->tops[1] + first;
    float *restrict line_light = sweep->line_light;
    for (int i = 0; i <= cols; i++) {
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
    for (int col = 0; col < cols; col++)
        light[col] = line_light[col + 1] + (line_light[col] - line_light[col + 1]) * share;
}

void sweep_free(Sweep *sweep) {
    free(sweep->tops[0]);
    *sweep = (Sweep){0};
}
