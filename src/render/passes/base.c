#include "base/memory.h"
#include "render/light/layer.h"
#include "render/passes/passes.h"

enum { MOST_CELLS = 512, BLURS = 3 };

// Shares of the map's longer side: the radius of each blur, and how far the sun pushes the shadow.
static const double BLUR_RADIUS = 0.022, SHADOW_SHIFT = 0.022;

// A running mean along each of some lines, which are 0 beyond their ends.
static void blur_lines(const float *values, float *out, Size lines, size_t along, size_t across,
                       int radius) {
    for (size_t line = 0; line < (size_t)lines.height; line++) {
        const float *from = values + line * across;
        float sum = 0;
        for (int i = -radius; i < lines.width; i++) {
            if (i + radius < lines.width)
                sum += from[(size_t)(i + radius) * along];
            if (i > radius)
                sum -= from[(size_t)(i - radius - 1) * along];
            if (i >= 0)
                out[line * across + (size_t)i * along] = sum / (float)(2 * radius + 1);
        }
    }
}

// Fills in the mask, inside the margin. `samples` has room for the level.
static bool mark_ground(const Footprint *footprint, const Frame *frame, const LightLayout *layout,
                        float *samples, float *mask, Error *error) {
    Region level = level_region(&frame->terrain->grid, layout->level);
    for (int i = 0; i < 2; i++) {
        if (!pyramid_read_level(&frame->plan->scenery->pyramid, footprint->maps[i], layout->level,
                                samples, error))
            return false;
        for (int row = 0; row < layout->grid.rows; row++)
            for (int col = 0; col < layout->grid.cols; col++) {
                float sample =
                    samples[index_of((col + layout->finer / 2) / layout->finer,
                                     (row + layout->finer / 2) / layout->finer, level.cols)];
                float *marked = &mask[index_of(col + footprint->margin, row + footprint->margin,
                                               footprint->grid.cols)];
                *marked = !isnan(sample) && (i == 0 || *marked > 0) ? 1 : 0;
            }
    }
    return true;
}

// `planes` has room for three of the footprint's size, and is zero.
static bool paint(Footprint *footprint, const Frame *frame, const LightLayout *layout, int radius,
                  float *planes, Error *error) {
    int cols = footprint->grid.cols, rows = footprint->grid.rows;
    size_t count = area_of(cols, rows);
    float *mask = planes, *blurred = planes + count, *spare = blurred + count;
    if (!mark_ground(footprint, frame, layout, spare, mask, error))
        return false;
    for (int blur = 0; blur < BLURS; blur++) {
        blur_lines(blur == 0 ? mask : blurred, spare, (Size){cols, rows}, 1, (size_t)cols, radius);
        blur_lines(spare, blurred, (Size){rows, cols}, (size_t)cols, 1, radius);
    }
    uint8_t *texels = (uint8_t *)spare;
    for (size_t i = 0; i < count; i++) {
        texels[2 * i] = (uint8_t)(255 * mask[i]);
        texels[2 * i + 1] = (uint8_t)clamp_float(255 * blurred[i] + 0.5F, 0, 255);
    }
    footprint->texture = texture_create(FORMAT_RG8, cols, rows, GL_LINEAR, texels);
    return true;
}

static bool update_footprint(Footprint *footprint, const Frame *frame, Error *error) {
    const int *maps = frame->plan->pose.maps;
    if (footprint->texture && footprint->maps[0] == maps[0] && footprint->maps[1] == maps[1])
        return true;
    texture_free(&footprint->texture);
    LightLayout layout = light_layout(&frame->terrain->grid, MOST_CELLS, MOST_CELLS);
    int radius = (int)ceil(BLUR_RADIUS * max_int(layout.grid.cols, layout.grid.rows));
    *footprint =
        (Footprint){.maps = {maps[0], maps[1]}, .grid = layout.grid, .margin = BLURS * radius + 1};
    footprint->grid.cols += 2 * footprint->margin;
    footprint->grid.rows += 2 * footprint->margin;
    float *planes = allocate(grid_samples(&footprint->grid), 3 * sizeof *planes, error);
    bool ok = planes && paint(footprint, frame, &layout, radius, planes, error);
    free(planes);
    return ok;
}

static bool draw_base(Passes *passes, const Frame *frame, bool is_underside, Error *error) {
    Footprint *footprint = &passes->footprint;
    if (!update_footprint(footprint, frame, error))
        return false;
    Defines defines = {0};
    define(&defines, "IS_UNDERSIDE", is_underside);
    Program *program = frame_use(frame, "base", defines, error);
    if (!program)
        return false;
    Vec3 eye = frame->view->camera.eye;
    Vec3 low = vec3_sub(frame->bounds.low, eye);
    double shift_m = is_underside ? 0 : SHADOW_SHIFT * grid_longer_side_m(&frame->terrain->grid);
    Vec3 corner = vec3_step(low, view_sun(frame->view), -shift_m);
    const Grid *grid = &footprint->grid;
    Xy per_m = {1 / (grid->cols * grid->cell_x), 1 / (grid->rows * grid->cell_z)};
    uniform_float4(program, "u_footprint_fit", per_m.x, per_m.y,
                   (footprint->margin + 0.5) / grid->cols - corner.x * per_m.x,
                   (footprint->margin + 0.5) / grid->rows - corner.z * per_m.y);
    uniform_vec3(program, "u_base_low", low);
    uniform_vec3(program, "u_base_high", vec3_sub(frame->bounds.high, eye));
    uniform_vec3(program, "u_earth", frame->land.style->walls);
    slot_bind(SLOT_FOOTPRINT, footprint->texture);
    passes_cover_screen(passes, frame, program, is_underside ? BEFORE_ALL : BEHIND_ALL);
    return true;
}

bool base_draw_shadow(Passes *passes, const Frame *frame, Error *error) {
    return draw_base(passes, frame, false, error);
}

bool base_draw_underside(Passes *passes, const Frame *frame, Error *error) {
    return draw_base(passes, frame, true, error);
}
