// Resampling onto a lattice that is no coarser than the source.
#pragma once

#include "terrain/mapping.h"
#include "terrain/stored.h"

// Fills a region of the mapping's lattice, after each of its cells has been cut into `parts_x` by
// `parts_y`. A sample does not depend on the region. From any thread.
bool interpolate(const Stored *stored, const Mapping *mapping, int parts_x, int parts_y,
                 Region region, float *out, Error *error);
