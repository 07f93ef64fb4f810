// What the files that make up the renderer share: its state, and how one part of a picture is
// drawn. A part has two panes if a wipe runs through it, and else one.
#pragma once

#include "render/look/look.h"
#include "render/overlay.h"
#include "render/passes/passes.h"
#include "render/renderer.h"

// All that is kept from frame to frame for one pose. Each side of a wipe has its own.
typedef struct {
    Plan *plan;
    Look look;
    Passes passes;
    bool cannot_prefetch; // it has failed once
} Stage;

Stage *stage_create(const Scenery *scenery, Error *error);

// Frees it if there is one, and leaves NULL.
void stage_drop(Stage **stage);

// The last frame once more, at its best.
typedef struct {
    Sheet sheet;
    int rows; // that are done, from the top
    Target band;
} Refinement;

struct Renderer {
    Stage *stages[WIPE_SIDES]; // the second is NULL unless there is a wipe
    Stage *incoming;           // for the scenery that it is about to turn to, or NULL
    double incoming_since_s;
    Programs programs;
    Target target;
    OverlayPass overlay;

    // Of the last frame that was drawn whole.
    bool has_frame;
    bool is_planned; // the stages still have its plan, and its tiles
    View view;
    Quality quality;
    FrameFacts facts;
    Refinement refinement;
    int next_cue; // of the rehearsal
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

// Into a target, which is left bound.
bool panes_draw(Renderer *renderer, const Planned *planned, Target *target, Reading reading,
                FrameFacts *facts, Error *error);

// After a failure: if it was for want of the GPU's memory, holds fewer tiles from now on, so that
// it is worth trying again. False if it was not, or there are none to spare.
bool panes_give_way(Renderer *renderer, const Error *error);

void panes_forget_shortage(Renderer *renderer);

// What the passes are given for a pane.
Frame panes_frame(Renderer *renderer, const Pane *pane, const Shot *shot, Target *target);
