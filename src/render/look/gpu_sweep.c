#include "render/look/gpu_sweep.h"

#include "render/slots.h"

// Textures

static void free_layer(GpuLayer *layer) {
    texture_free(&layer->heights);
    texture_free(&layer->occlusion);
    texture_free(&layer->voids);
}

static GpuLayer *layer_of(GpuSweep *sweep, const Layers *layers, int map) {
    return &sweep->layers[layers_find(layers, map) - layers->kept];
}

bool gpu_sweep_take(GpuSweep *sweep, const Layers *layers, int map, Error *error) {
    GpuLayer *taken = layer_of(sweep, layers, map);
    if (taken->heights && taken->map == map)
        return true;
    free_layer(taken);
    const LightLayer *layer = layers_find(layers, map);
    int cols = layers->layout.grid.cols, rows = layers->layout.grid.rows;
    taken->map = map;
    taken->heights = texture_create(FORMAT_R32F, cols, rows, GL_NEAREST, layer->heights);
    taken->occlusion = texture_create(FORMAT_R16I, cols, rows, GL_NEAREST, layer->occlusion);
    taken->voids = layer->voids ? texture_create(FORMAT_R8UI, cols, rows, GL_NEAREST, layer->voids)
                                : texture_create(FORMAT_R8UI, 1, 1, GL_NEAREST, &(uint8_t){0});
    if (gl_check(error))
        return true;
    free_layer(taken);
    return false;
}

// Of a level, along a line of so many steps.
static int count_blocks(int steps, int level) {
    for (int i = 0; i < level; i++)
        steps = divide_up(steps, SWEEP_BLOCK);
    return steps;
}

// The last has all its blocks in one.
static int top_level(int steps) {
    int level = 1;
    while (count_blocks(steps, level) > SWEEP_BLOCK)
        level++;
    return level;
}

// A sheet has a row for each step along the grid's longer side, and the same serve a sweep along
// its shorter one, so that a turning sun asks for no memory.
static bool create_sheets(GpuSweep *sweep, const Layers *layers, Error *error) {
    const Grid *grid = &layers->layout.grid;
    int longer = max_int(grid->cols, grid->rows);
    int lines = course_lines(&(SweepCourse){.cols = grid->cols, .rows = grid->rows});
    sweep->none = geometry_create();
    sweep->noise = texture_create(FORMAT_R8, grid->cols, grid->rows, GL_NEAREST, layers->noise);
    sweep->light = sheet_create(FORMAT_RGBA8, grid->cols, grid->rows, GL_LINEAR);
    sweep->lines = sheet_create(FORMAT_RG32F, longer + 1, longer, GL_NEAREST);
    for (int level = 1; level <= top_level(longer); level++) {
        int blocks = count_blocks(longer, level);
        sweep->blocks[level] = sheet_create(FORMAT_RG32F, lines, blocks, GL_NEAREST);
        sweep->tops[level] = sheet_create(FORMAT_RG32F, lines, blocks, GL_NEAREST);
    }
    return gl_check(error);
}

// Passes

typedef struct {
    GpuSweep *sweep;
    const Layers *layers;
    const Lighting *lighting;
    SweepCourse course;
    Programs *programs;
    Error *error;
} Sweeping;

static void set_course(Program *program, const SweepCourse *course) {
    uniform_int2(program, "u_size", course->cols, course->rows);
    uniform_int(program, "u_is_transposed", course->is_transposed);
    uniform_int(program, "u_is_southward", course->is_southward);
    uniform_int(program, "u_shear", (int)lround(ldexp(course->shear, SWEEP_SHEAR_BITS - 1)));
    uniform_float2(program, "u_drops", course->drops[0], course->drops[1]);
}

static void set_pose(const Sweeping *s, Program *program) {
    const Pose *pose = &s->lighting->pose;
    double occlusion_weights[2];
    for (int i = 0; i < 2; i++) {
        const GpuLayer *layer = layer_of(s->sweep, s->layers, pose->maps[i]);
        slot_bind(SLOT_HEIGHTS + i, layer->heights);
        slot_bind(SLOT_VOIDS + i, layer->voids);
        slot_bind(SLOT_OCCLUSION + i, layer->occlusion);
        occlusion_weights[i] =
            pose->weights[i] * layers_find(s->layers, pose->maps[i])->occlusion_unit;
    }
    slot_bind(SLOT_NOISE, s->sweep->noise);
    uniform_float2(program, "u_weights", pose->weights[0], pose->weights[1]);
    uniform_float2(program, "u_occlusion_weights", occlusion_weights[0], occlusion_weights[1]);
    uniform_float(program, "u_water", s->lighting->water_m);
    uniform_float(program, "u_void_depth", s->lighting->void_depth_m);
}

// `level` is that of the blocks which the pass reads.
static bool run_pass(const Sweeping *s, int pass, int level, const Sheet *sheet, int cols,
                     int rows) {
    Defines defines = {0};
    define(&defines, "SWEEP_PASS", pass);
    define(&defines, "READS_LINES", level == 0);
    Program *program = programs_use(s->programs, "sweep", &defines, s->error);
    if (!program)
        return false;
    set_course(program, &s->course);
    if (pass == SWEEP_LINES || pass == SWEEP_PAINT)
        set_pose(s, program);
    const GpuSweep *sweep = s->sweep;
    bool has_parent = level < top_level(s->course.rows);
    GLuint blocks = level == 0 ? sweep->lines.texture : sweep->blocks[level].texture;
    slot_bind(SLOT_SWEEP_BLOCKS, blocks);
    slot_bind(SLOT_SWEEP_TOPS, has_parent ? sweep->tops[level + 1].texture : blocks);
    uniform_int(program, "u_has_parent", has_parent);
    uniform_int(program, "u_block_count", count_blocks(s->course.rows, level));
    uniform_float(program, "u_block_steps", pow(SWEEP_BLOCK, level));
    glBindFramebuffer(GL_FRAMEBUFFER, sheet->framebuffer);
    glViewport(0, 0, cols, rows);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

static bool run_passes(const Sweeping *s) {
    const GpuSweep *sweep = s->sweep;
    int steps = s->course.rows, lines = course_lines(&s->course), top = top_level(steps);
    if (!run_pass(s, SWEEP_LINES, 0, &sweep->lines, s->course.cols + 1, steps))
        return false;
    for (int level = 1; level <= top; level++)
        if (!run_pass(s, SWEEP_UP, level - 1, &sweep->blocks[level], lines,
                      count_blocks(steps, level)))
            return false;
    for (int level = top; level > 0; level--)
        if (!run_pass(s, SWEEP_DOWN, level, &sweep->tops[level], lines, count_blocks(steps, level)))
            return false;
    const Grid *grid = &s->layers->layout.grid;
    return run_pass(s, SWEEP_PAINT, 0, &sweep->light, grid->cols, grid->rows);
}

bool gpu_sweep_paint(GpuSweep *sweep, const Layers *layers, const Lighting *lighting,
                     Programs *programs, Error *error) {
    if (!sweep->noise && !create_sheets(sweep, layers, error))
        return false;
    for (int i = 0; i < 2; i++)
        if (!gpu_sweep_take(sweep, layers, lighting->pose.maps[i], error))
            return false;
    glBindVertexArray(sweep->none.array);
    return run_passes(&(Sweeping){.sweep = sweep,
                                  .layers = layers,
                                  .lighting = lighting,
                                  .course = course_of(&layers->layout.grid, lighting->sun_deg),
                                  .programs = programs,
                                  .error = error});
}

void gpu_sweep_free(GpuSweep *sweep) {
    sheet_free(&sweep->light);
    sheet_free(&sweep->lines);
    for (int level = 0; level < MOST_SWEEP_LEVELS; level++) {
        sheet_free(&sweep->blocks[level]);
        sheet_free(&sweep->tops[level]);
    }
    for (int i = 0; i < KEPT_LAYERS; i++)
        free_layer(&sweep->layers[i]);
    texture_free(&sweep->noise);
    geometry_free(&sweep->none);
    *sweep = (GpuSweep){0};
}
