// The style, the ramp and the snow: what shaders/land.glsl declares.
#include "base/memory.h"
#include "render/look/look.h"
#include "shaders/constants.h"

static int count_style(const Frame *frame) {
    return frame->mode->is_landscape;
}

static void append_cover(Defines *defines, const Cover *cover) {
    Vec3 colour = cover->colour;
    Place weights = cover->weights;
    text_add(defines, "Cover(vec4(%g, %g, %g, %g), vec4(%g, %g, %g, %g), vec2(%g, %g))", colour.x,
             colour.y, colour.z, cover->rockiness, weights.altitude, weights.steepness,
             weights.hollowness, weights.noise, cover->from, cover->to);
}

// The style's row becomes macros and not uniforms, so that the compiler drops whatever is 0.
static bool update_style(Look *look, const Frame *frame, Error *error) {
    (void)error;
    const Style *style = frame->land.style;
    if (style == look->style)
        return true;
    look->style = style;
    Defines *defines = &look->style_defines;
    *defines = (Defines){0};
    text_add(defines, "#define GROUND vec3(%g, %g, %g)\n", style->ground.x, style->ground.y,
             style->ground.z);
    text_add(defines, "#define SHORE vec3(%g, %g, %g)\n", style->shore.x, style->shore.y,
             style->shore.z);
    text_add(defines, "#define GRAIN float(%g)\n#define STRATA float(%g)\n", style->grain,
             style->strata);
    text_add(defines, "#define SNOW ");
    append_cover(defines, &SNOW);
    text_add(defines, "\n#define FOR_EACH_COVER(DO)");
    for (int i = 0; i < style_cover_count(style); i++) {
        text_add(defines, " DO(");
        append_cover(defines, &style->covers[i]);
        text_add(defines, ")");
    }
    text_add(defines, "\n");
    return true;
}

static void bind_style(const Frame *frame, Program *program) {
    double scale = 1 / (frame->land.span_m * frame->view->exaggeration);
    uniform_float2(program, "u_altitude", scale, -frame_lift_m(frame, frame->land.low_m) * scale);
}

const LookPart style_part = {
    .macro = "HAS_STYLE", .count = count_style, .update = update_style, .bind = bind_style};

static int count_ramp(const Frame *frame) {
    return frame->mode->is_landscape && frame->land.ramp;
}

typedef struct {
    float rgb[3];
    float height_m; // above the floor
} RampTexel;

// The stops are uploaded as they are, since a ramp may change within centimetres of a shore.
static bool update_ramp(Look *look, const Frame *frame, Error *error) {
    const Land *land = &frame->land;
    double low_m = land->low_m, high_m = land->low_m + land->span_m;
    if (look->textures[SLOT_RAMP] && look->ramp_span_m[0] == low_m &&
        look->ramp_span_m[1] == high_m)
        return true;
    int rows = (int)land->ramp->count / RAMP_ROW + 1;
    RampTexel *texels = allocate(area_of(RAMP_ROW, rows), sizeof *texels, error);
    Ramp sorted = {0};
    bool ok = texels && ramp_sort(&sorted, land->ramp, low_m, high_m, error);
    for (size_t i = 0; i < sorted.count; i++) {
        const RampStop *stop = &sorted.stops[i];
        texels[i] = (RampTexel){.rgb = {stop->rgb[0], stop->rgb[1], stop->rgb[2]},
                                .height_m = (float)(stop->value - frame->terrain->floor_m)};
    }
    if (ok) {
        texture_free(&look->textures[SLOT_RAMP]);
        look->textures[SLOT_RAMP] =
            texture_create(FORMAT_RGBA32F, RAMP_ROW, rows, GL_NEAREST, texels);
        look->ramp_span_m[0] = low_m;
        look->ramp_span_m[1] = high_m;
    }
    ramp_free(&sorted);
    free(texels);
    return ok;
}

static void bind_ramp(const Frame *frame, Program *program) {
    slot_bind(SLOT_RAMP, frame->look->textures[SLOT_RAMP]);
    uniform_int(program, "u_ramp_last", (int)frame->land.ramp->count - 1);
    uniform_float(program, "u_ramp_scale", 1 / frame->view->exaggeration);
}

const LookPart ramp_part = {
    .macro = "HAS_RAMP", .count = count_ramp, .update = update_ramp, .bind = bind_ramp};

static int count_snow(const Frame *frame) {
    return frame->mode->is_landscape && isfinite(frame->land.snow_line);
}

static void bind_snow(const Frame *frame, Program *program) {
    uniform_float(program, "u_snow_line", frame->land.snow_line);
}

const LookPart snow_part = {.macro = "HAS_SNOW", .count = count_snow, .bind = bind_snow};
