#include "render/look/look.h"

#include "base/memory.h"

// They are brought up to date in this order.
static const LookPart *const parts[] = {
    &light_part,    &sky_part,       &sky_map_part,  &style_part,     &ramp_part,  &snow_part,
    &grain_part,    &drapes_part,    &layers_part,   &splat_part,     &water_part, &scale_part,
    &contours_part, &shoreline_part, &walkable_part, &wireframe_part,
};

bool look_update(Look *look, const Frame *frame, Error *error) {
    for (int i = 0; i < COUNT_OF(parts); i++)
        if (parts[i]->update && parts[i]->count(frame) > 0 && !parts[i]->update(look, frame, error))
            return false;
    return true;
}

static void define_mode(Defines *defines, Mode mode, bool is_on) {
    char name[32] = "MODE_";
    for (const char *letter = modes[mode].name; *letter; letter++)
        text_append(name, sizeof name, "%c", text_upper(*letter));
    define(defines, name, is_on);
}

GLuint look_use(const Frame *frame, const char *name, Defines defines, Error *error) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        define_mode(&defines, mode, mode == frame->view->mode);
    for (int i = 0; i < COUNT_OF(parts); i++)
        define(&defines, parts[i]->macro, parts[i]->count(frame));
    if (style_part.count(frame) > 0)
        text_append(defines.text, sizeof defines.text, "%s", frame->look->style_defines.text);
    GLuint program = frame_use(frame, name, defines, error);
    if (!program)
        return 0;
    for (int i = 0; i < COUNT_OF(parts); i++)
        if (parts[i]->bind && parts[i]->count(frame) > 0)
            parts[i]->bind(frame, program);
    return program;
}

void look_free(Look *look) {
    light_free(&look->light);
    sky_map_free(&look->sky);
    glDeleteTextures(SLOT_COUNT, look->textures);
    glDeleteTextures(MAX_MAPS, look->drapes);
    *look = (Look){0};
}
