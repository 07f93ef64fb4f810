// What the passes of one frame share.
#pragma once

#include "render/lod/clipping.h"
#include "render/plan.h"
#include "render/programs.h"
#include "render/slots.h"
#include "render/target.h"
#include "scene/land.h"

typedef struct Look Look;     // render/look/look.h
typedef struct Passes Passes; // render/passes/passes.h

typedef struct {
    Programs *programs;
    Target *target;
    const Plan *plan;
    const Look *look;
    const Terrain *terrain;
    const Materials *materials;
    const View *view;
    const ModeTraits *mode; // the view's
    Land land;
    Region part; // of the view's picture
    const Quality *quality;
    int eye_col, eye_row; // a sample near the eye, from which the shaders count
    Box bounds;           // view_bounds
    double openness;      // view_openness
    Clipping clipping;
    bool with_distance;
    bool is_rehearsal; // nothing is seen of it; see rehearsal.c
} Frame;

// Puts a program in use, and sets what shaders/scene.glsl declares. Returns NULL on failure.
Program *frame_use(const Frame *frame, const char *name, Defines defines, Error *error);

// Turns the program in use to one slice of the depth.
void frame_set_slice(const Frame *frame, Program *program, int slice);

// Sets what shaders/screen.glsl declares.
void frame_set_screen(const Frame *frame, Program *program);

// Sets a scale and an offset from cells, counted from the eye's sample, to a texture whose first
// texel lies on the grid's first sample, and whose texels are `stride` cells apart.
void frame_set_fit(const Frame *frame, Program *program, const char *name, Xy stride, Size texels);

// The same for a picture whose corner pixels lie on the grid's corner samples.
void frame_set_picture_fit(const Frame *frame, Program *program, const char *name,
                           const Picture *picture);

// Whether it is a software renderer's live frame, for which passes/deferred.h and sky.h are worth
// their while. They rely on what the built-in shaders do.
bool frame_takes_shortcuts(const Frame *frame);

// How far above the floor a true height is drawn.
static inline double frame_lift_m(const Frame *frame, double height_m) {
    return (height_m - frame->terrain->floor_m) * frame->view->exaggeration;
}
