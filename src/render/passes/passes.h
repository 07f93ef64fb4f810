// A frame is drawn in passes, which are the rows of the list in passes.c.
#pragma once

#include "render/passes/base.h"
#include "render/passes/ground.h"
#include "render/passes/shading.h"
#include "render/passes/sky.h"
#include "render/passes/surround.h"

// What they keep from frame to frame. Zero is ready. It serves one scenery.
struct Passes {
    PatchBatch batch;
    GLuint borders; // a texture
    KeptSky sky;
    Geometry walls;
    Geometry none; // for those whose vertices come from their numbers; GL draws nothing without one
    Footprint footprint;
};

// Into the target that is bound, whose colour has been cleared. The ground's pass clears its depth.
bool passes_draw(Passes *passes, const Frame *frame, Error *error);
// Draws with the shaders of one cue: a variant of the ground's, the walls', or the sky's.
enum { CUE_WALLS = VARIANTS, CUE_SKY, PASS_CUES };
bool passes_rehearse(Passes *passes, const Frame *frame, int cue, Error *error);

void passes_free(Passes *passes);

// For passes: draws a program of shaders/screen.glsl over the picture, blended by its alpha.
typedef enum { BEHIND_ALL, BEFORE_ALL } Stacking;
void passes_cover_screen(const Passes *passes, const Frame *frame, Program *program,
                         Stacking stacking);
