#include "render/look/look.h"

#include "base/memory.h"

// They are brought up to date in this order.
static const LookPart *const parts[] = {
    &light_part,    &sky_part,       &sky_map_part,  &style_part,     &ramp_part,  &snow_part,
    &grain_part,    &drapes_part,    &layers_part,   &splat_part,     &water_part, &scale_part,
    &contours_part, &shoreline_part, &walkable_part, &wireframe_part,
};

bool look_update(Look *look, const Frame *frame, Error *error) {
    for (int i = 0; i < COUNT_OF(parts); i++) {
        const LookPart *part = parts[i];
        if (!part->update || part->count(frame) == 0 || (part->follows_pose && frame->is_rehearsal))
            continue;
        if (!part->update(look, frame, error))
            return false;
    }
    return true;
}

bool look_prepare(Look *look, const Scenery *scenery, const View *view, const Quality *quality,
                  bool *is_ready, Error *error) {
    Pose pose = view_surface(view, scenery->terrain).pose;
    if (modes[view->mode].is_landscape &&
        !look_load_drapes(look, &scenery->materials->drapes, &pose, error))
        return false;
    return look_prepare_light(look, scenery, view, quality, is_ready, error);
}

void look_inherit(Look *look, Look *old) {
    static const Slot generated[] = {SLOT_GRAIN, SLOT_RIPPLES};
    for (int i = 0; i < COUNT_OF(generated); i++) {
        texture_free(&look->textures[generated[i]]);
        look->textures[generated[i]] = old->textures[generated[i]];
        old->textures[generated[i]] = 0;
    }
}

static void define_mode(Defines *defines, Mode mode, bool is_on) {
    char name[32] = "MODE_";
    for (const char *letter = modes[mode].name; *letter; letter++)
        text_append(name, sizeof name, "%c", text_upper(*letter));
    define(defines, name, is_on);
}

Program *look_use(const Frame *frame, const char *name, Defines defines, Error *error) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        define_mode(&defines, mode, mode == frame->view->mode);
    for (int i = 0; i < COUNT_OF(parts); i++)
        define(&defines, parts[i]->macro, parts[i]->count(frame));
    if (style_part.count(frame) > 0)
        text_append(defines.text, sizeof defines.text, "%s", frame->look->style_defines.text);
    Program *program = frame_use(frame, name, defines, error);
    if (!program)
        return NULL;
    for (int i = 0; i < COUNT_OF(parts); i++)
        if (parts[i]->bind && parts[i]->count(frame) > 0)
            parts[i]->bind(frame, program);
    return program;
}

bool look_needs_derivatives(const Frame *frame) {
    for (int i = 0; i < COUNT_OF(parts); i++)
        if (parts[i]->needs_derivatives && parts[i]->count(frame) > 0)
            return true;
    return false;
}

void look_free(Look *look) {
    for (int i = 0; i < COUNT_OF(look->light_maps); i++)
        light_map_free(&look->light_maps[i]);
    sky_map_free(&look->sky);
    glDeleteTextures(SLOT_COUNT, look->textures);
    glDeleteTextures(MAX_MAPS, look->drapes);
    *look = (Look){0};
}
