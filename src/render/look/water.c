// What shaders/water.glsl declares.
#include "render/look/look.h"
#include "render/look/patterns.h"

// A sea is often stored as level ground at just the height that is then given for the water. So the
// level is raised by a hair: this share of the heights, which is more than their rounding.
static const double HAIR = 1e-6;

// Of the span of the heights.
static const double CLEAREST = 0.03;

// The deepest water is at least so many times deeper than one can see.
static const double LEAST_MURK = 8;

static int count_water(const Frame *frame) {
    return view_has_water(frame->view);
}

static bool update_water(Look *look, const Frame *frame, Error *error) {
    (void)frame;
    if (look->textures[SLOT_RIPPLES])
        return true;
    uint8_t *texels = pattern_of_ripples(error);
    if (!texels)
        return false;
    look->textures[SLOT_RIPPLES] =
        texture_create_mipmapped(FORMAT_RGBA8, RIPPLES_SIDE, RIPPLES_SIDE, GL_REPEAT, texels);
    free(texels);
    return texture_check(&look->textures[SLOT_RIPPLES], error);
}

// From 0, where the water ends in a cut face at the map's border, to 1, where it runs out to the
// horizon. An island is always seen in its sea; a coast, from nearby.
static double sea_openness(const Frame *frame, double level_m) {
    const Rim *rim = &frame->plan->scenery->rim;
    if (frame->view->background != BACKGROUND_SKY || level_m <= rim->lowest_m)
        return 0;
    return level_m > rim->surrounded_m ? 1 : frame->openness;
}

static void bind_water(const Frame *frame, Program *program) {
    const View *view = frame->view;
    const Terrain *terrain = frame->terrain;
    double span_m = frame->land.span_m;
    double hair_m = HAIR * fmax(terrain->top_m - terrain->lowest_m + fabs(view->water_m), 1e-3);
    double level_m = view->water_m + hair_m;
    double deepest_m = level_m - terrain->lowest_ground_m;
    double clarity_m = CLEAREST * span_m;
    if (deepest_m > 2 * hair_m)
        clarity_m = fmin(clarity_m, deepest_m / LEAST_MURK);
    uniform_float(program, "u_water_level", frame_lift_m(frame, level_m));
    uniform_float(program, "u_water_hair", hair_m * view->exaggeration);
    uniform_float(program, "u_clarity", clarity_m * view->exaggeration);
    uniform_float(program, "u_shore_height", frame->land.shore_m * view->exaggeration);
    uniform_vec3(program, "u_shallow_water", frame->land.style->shallow_water);
    uniform_vec3(program, "u_deep_water", frame->land.style->deep_water);
    uniform_float(program, "u_sea_openness", sea_openness(frame, level_m));

    Box box = frame->bounds;
    box.high.y = terrain->floor_m + frame_lift_m(frame, level_m);
    uniform_vec3(program, "u_water_low", vec3_sub(box.low, view->camera.eye));
    uniform_vec3(program, "u_water_high", vec3_sub(box.high, view->camera.eye));
    const Grid *grid = &terrain->grid;
    uniform_float4(program, "u_water_cells", 1 / grid->cell_x, 1 / grid->cell_z,
                   grid_col(grid, view->camera.eye.x) - frame->eye_col,
                   grid_row(grid, view->camera.eye.z) - frame->eye_row);

    // The ripples go by the timeline and not by a clock, so that a picture can be drawn again, and
    // they go round once for each position, so that a film loops.
    uniform_float2(program, "u_ripple_phase", cos(2 * PI * view->position),
                   sin(2 * PI * view->position));
    slot_bind_filtered(SLOT_RIPPLES, frame->look->textures[SLOT_RIPPLES],
                       mipmap_filter(frame->quality->is_cheap));
    look_bind_octaves(frame, program);
}

const LookPart water_part = {.macro = "HAS_WATER",
                             .count = count_water,
                             .update = update_water,
                             .bind = bind_water,
                             .needs_derivatives = true};
