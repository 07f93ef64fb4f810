// A region's samples in a scratch file, as plain rows of floats.
#pragma once

#include "platform/scratch.h"
#include "terrain/regions.h"

// It only saves time. Close its file. Any thread may read and write regions within it.
typedef struct {
    Scratch file;
    Region region;
} ScratchGrid;

// Opens the file, if the disk has room to spare for the region.
bool scratch_grid_open(ScratchGrid *grid);

bool scratch_grid_write(const ScratchGrid *grid, Region region, const float *values, Error *error);

// Only what was written may be read.
bool scratch_grid_read(const ScratchGrid *grid, Region region, float *out, Error *error);
