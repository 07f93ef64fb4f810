// Names for maps where theirs are too long: what is left of mar_20180601_dsm.tif and
// mar_20180621_dsm.tif without the words that all begin or end with.
#pragma once

#include "terrain/terrain.h"
#include "ui/figures/lettering.h"

// It is never empty, unless the name is.
Label short_name_of(const Terrain *terrain, int map);
