// Draws what lies around the ground.
#pragma once

#include "render/frame.h"

bool walls_draw(Passes *passes, const Frame *frame, Error *error);

// The water that has no ground behind it. The ground and the walls draw the rest themselves.
bool sea_draw(Passes *passes, const Frame *frame, Error *error);
