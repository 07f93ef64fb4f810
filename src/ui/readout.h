// What the window says about the ground under the pointer.
#pragma once

#include "scene/scenery.h"
#include "ui/panels.h"

// The position, the heights, the change and the slope where the ray through a pixel meets the
// exact surface, in true metres whatever the exaggeration. Empty if it meets none, and on a
// preview, whose heights are not to be quoted. Names are cut to so many letters.
Table readout_at(const Scenery *scenery, const View *view, Point pixel, int name_letters);

// That heights are given to.
int readout_decimals(const Terrain *terrain);
