// The textures and uniforms that colour and light the scene. Each part of the look is a file of
// this folder, and a row of the list in look.c.
#pragma once

#include "render/frame.h"
#include "render/light/sky_map.h"
#include "render/look/light_map.h"

// Zero is ready. It serves one scenery, and must stay where it is.
struct Look {
    GLuint textures[SLOT_COUNT];
    GLuint drapes[MAX_MAPS];
    LightMap light_maps[2];
    SkyMap sky;
    // What the textures, and the style's macros, were made for.
    Mode scale_mode;
    double ramp_span_m[2];
    const Style *style;
    Defines style_defines;
};

typedef struct {
    const char *macro;                // which tells the shaders its count
    int (*count)(const Frame *frame); // 0 if the frame does without it; else 1, or how many
    // These may be NULL, and are called only if the count is not 0.
    bool (*update)(Look *look, const Frame *frame, Error *error);
    void (*bind)(const Frame *frame, Program *program);
    bool follows_pose;      // so a rehearsal does not update it
    bool needs_derivatives; // that are true up to the edge of a ridge
} LookPart;

extern const LookPart light_part, sky_part, sky_map_part;   // lighting.c
extern const LookPart style_part, ramp_part, snow_part;     // covers.c
extern const LookPart grain_part;                           // grain.c
extern const LookPart drapes_part, layers_part, splat_part; // pictures.c
extern const LookPart water_part;                           // water.c
extern const LookPart scale_part, contours_part, shoreline_part, walkable_part,
    wireframe_part; // marks.c

// Brings the textures up to date for a frame. It may leave another framebuffer bound.
bool look_update(Look *look, const Frame *frame, Error *error);

// Puts a program in use with the look's macros after those given, and sets its uniforms. Returns
// NULL on failure.
Program *look_use(const Frame *frame, const char *name, Defines defines, Error *error);

// Starts on what takes long to make for a view, and says whether it is all there.
bool look_prepare(Look *look, const Scenery *scenery, const View *view, const Quality *quality,
                  bool *is_ready, Error *error);

// Takes over the textures that suit any scenery.
void look_inherit(Look *look, Look *old);

bool look_needs_derivatives(const Frame *frame);

void look_free(Look *look);

// lighting.c: whether the same view would be lit more truly next time.
bool look_is_settling(const Frame *frame);

// lighting.c: look_prepare's share.
bool look_prepare_light(Look *look, const Scenery *scenery, const View *view,
                        const Quality *quality, bool *is_ready, Error *error);

// lighting.c: waits for what look_prepare started, but no longer than so long.
void look_await(Look *look, const Quality *quality, double seconds);

// grain.c: the depths within which one copy of the grain shows, and two.
void look_grain_reach(const Frame *frame, double reach_m[2]);

// grain.c: sets what shaders/octaves.glsl declares.
void look_bind_octaves(const Frame *frame, Program *program);

// pictures.c: uploads the draped pictures of a pose's maps, if any are not on the GPU yet.
bool look_load_drapes(Look *look, const Drapes *drapes, const Pose *pose, Error *error);
