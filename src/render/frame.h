// What the passes of one frame share.
#pragma once

#include "render/lod/clipping.h"
#include "render/plan.h"
#include "render/programs.h"

typedef struct {
    Programs *programs;
    const Plan *plan;
    const Terrain *terrain;
    const View *view;
    Region part; // of the view's picture
    const Quality *quality;
    int eye_col, eye_row; // a sample near the eye, from which the shaders count
    Clipping clipping;
    bool with_distance;
} Frame;

// Puts a program in use, and sets what shaders/scene.glsl declares. Returns 0 on failure.
GLuint frame_use(const Frame *frame, const char *name, Defines defines, Error *error);

// Turns the program in use to one slice of the depth.
void frame_set_slice(const Frame *frame, GLuint program, int slice);
