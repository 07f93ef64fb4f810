// Draws the sky over all that the target holds, with what lies under the horizon: a hazy plain, or
// behind a model a dark backdrop.
#pragma once

#include "render/frame.h"

// The sky does not change while the morph plays, and a software renderer copies it in a tenth of
// the time that it takes to draw. Zero is ready.
typedef struct {
    View view;     // the last frame's, less what the sky does not depend on
    bool is_drawn; // into the sheet, for that view
    Sheet sheet;
} KeptSky;

bool sky_draw(Passes *passes, const Frame *frame, Error *error);

// With the sun in it.
bool sky_rehearse(const Passes *passes, const Frame *frame, Error *error);
