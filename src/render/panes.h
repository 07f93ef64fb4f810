// What renderer.c and picture.c share: the renderer's state, and how one part of a picture is
// drawn. A part has two panes if a wipe runs through it, and else one.
#pragma once

#include "render/look/look.h"
#include "render/overlay.h"
#include "render/passes/passes.h"
#include "render/renderer.h"
#include "render/target.h"

// All that is kept from frame to frame for one pose. Each side of a wipe has its own.
typedef struct {
    Plan *plan; // NULL while it is not in use
    Look look;
    Passes passes;
} Stage;

struct Renderer {
    Stage stages[WIPE_SIDES]; // the first is always in use
    Plan *incoming;           // for the scenery that it is about to turn to, or NULL
    Programs programs;
    Target target;
    OverlayPass overlay;
    FrameFacts facts;
};

// One side of a wipe, or else all of the picture, as far as it lies in the part being drawn.
typedef struct {
    Stage *stage;
    View view;
    Region region;
} Pane;

// A part of a picture that has been planned.
typedef struct {
    Shot shot;
    Pane panes[WIPE_SIDES];
    int pane_count;
    bool is_overflowing;
} Planned;

bool panes_plan(Renderer *renderer, const Shot *shot, Planned *planned, Error *error);

// Into the renderer's target, which is left bound.
bool panes_draw(Renderer *renderer, const Planned *planned, Reading reading, Error *error);

// Over that. `part` is what the target holds of the picture.
bool panes_draw_canvas(Renderer *renderer, const Canvas *canvas, Region part, Error *error);
