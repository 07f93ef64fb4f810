// Draws the terrain, and the borders of zones on it.
#pragma once

#include "render/frame.h"

bool ground_draw(Passes *passes, const Frame *frame, Error *error);

// One patch, with one of render/passes/shading.h's variants.
bool ground_rehearse(Passes *passes, const Frame *frame, int variant, Error *error);

// Draws again the patches that the plan has borders on, and paints those where the patch is what
// was seen.
bool ground_draw_borders(Passes *passes, const Frame *frame, Error *error);
