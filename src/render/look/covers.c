// The style, the ramp and the snow: what shaders/land.glsl declares.
#include "render/look/look.h"
#include "scene/colours.h"

#define append(defines, ...) text_append((defines)->text, sizeof(defines)->text, __VA_ARGS__)

enum { RAMP_TEXELS = 4096 };

static int count_style(const Frame *frame) {
    return frame->mode->is_landscape;
}

static void append_cover(Defines *defines, const Cover *cover) {
    Vec3 colour = cover->colour;
    Place weights = cover->weights;
    append(defines, "Cover(vec4(%g, %g, %g, %g), vec4(%g, %g, %g, %g), vec2(%g, %g))", colour.x,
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
    append(defines, "#define GROUND vec3(%g, %g, %g)\n", style->ground.x, style->ground.y,
           style->ground.z);
    append(defines, "#define SHORE vec3(%g, %g, %g)\n", style->shore.x, style->shore.y,
           style->shore.z);
    append(defines, "#define GRAIN float(%g)\n#define STRATA float(%g)\n", style->grain,
           style->strata);
    append(defines, "#define SNOW ");
    append_cover(defines, &SNOW);
    append(defines, "\n#define FOR_EACH_COVER(DO)");
    for (int i = 0; i < style_cover_count(style); i++) {
        append(defines, " DO(");
        append_cover(defines, &style->covers[i]);
        append(defines, ")");
    }
    append(defines, "\n");
    return true;
}

// Sets a scale and an offset from drawn heights to shares of a span of true ones.
static void set_span(const Frame *frame, GLuint program, const char *name, double low_m,
                     double span_m) {
    double scale = 1 / (span_m * frame->view->exaggeration);
    uniform_float2(program, name, scale, -frame_lift_m(frame, low_m) * scale);
}

static void bind_style(const Frame *frame, GLuint program) {
    set_span(frame, program, "u_altitude", frame->land.low_m, frame->land.span_m);
}

const LookPart style_part = {
    .macro = "HAS_STYLE", .count = count_style, .update = update_style, .bind = bind_style};

static int count_ramp(const Frame *frame) {
    return frame->mode->is_landscape && frame->land.ramp;
}

// The first texel has the lowest height of any pose, and each is this much higher than the last.
static double ramp_step_m(const Terrain *terrain) {
    return fmax(terrain->top_m - terrain->lowest_m, 1e-6) / (RAMP_TEXELS - 1);
}

static bool update_ramp(Look *look, const Frame *frame, Error *error) {
    (void)error;
    const Land *land = &frame->land;
    double low_m = land->low_m, high_m = land->low_m + land->span_m;
    if (look->textures[SLOT_RAMP] && look->ramp_span_m[0] == low_m &&
        look->ramp_span_m[1] == high_m)
        return true;
    look->ramp_span_m[0] = low_m;
    look->ramp_span_m[1] = high_m;
    Colour colours[RAMP_TEXELS];
    for (int i = 0; i < RAMP_TEXELS; i++) {
        double rgb[3];
        ramp_colour(land->ramp, low_m, high_m,
                    frame->terrain->lowest_m + i * ramp_step_m(frame->terrain), rgb);
        colours[i] = (Colour){(uint8_t)lround(rgb[0]), (uint8_t)lround(rgb[1]),
                              (uint8_t)lround(rgb[2]), 255};
    }
    texture_free(&look->textures[SLOT_RAMP]);
    look->textures[SLOT_RAMP] = texture_create(FORMAT_SRGBA8, RAMP_TEXELS, 1, GL_LINEAR, colours);
    return true;
}

static void bind_ramp(const Frame *frame, GLuint program) {
    double step_m = ramp_step_m(frame->terrain);
    slot_bind(SLOT_RAMP, frame->look->textures[SLOT_RAMP]);
    set_span(frame, program, "u_ramp_fit", frame->terrain->lowest_m - step_m / 2,
             step_m * RAMP_TEXELS);
}

const LookPart ramp_part = {
    .macro = "HAS_RAMP", .count = count_ramp, .update = update_ramp, .bind = bind_ramp};

static int count_snow(const Frame *frame) {
    return frame->mode->is_landscape && isfinite(frame->land.snow_line);
}

static void bind_snow(const Frame *frame, GLuint program) {
    uniform_float(program, "u_snow_line", frame->land.snow_line);
}

const LookPart snow_part = {.macro = "HAS_SNOW", .count = count_snow, .bind = bind_snow};
