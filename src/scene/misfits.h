// Where a view's look does not suit the maps.
#pragma once

#include "base/log.h"
#include "scene/scenery.h"

// Tells of an island that has no sea, and of heights that miss the ground, as those in feet do.
void misfits_tell(const Scenery *scenery, const View *view, Notices *notices);
