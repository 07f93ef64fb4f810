// Making a tile's mipmaps from a plane of floats in which NaN is a void.
#pragma once

#include "pyramid/block.h"

// For a void: the value of the ground beside it, so that filtering leaves no rim. 0 if there is
// none.
float mipmap_dilated(const float *plane, int cols, int rows, int col, int row);

// In place. The mean is the one that makes the pyramid's next level, so a tile's mipmaps are the
// coarser tiles' texels, and the shading does not jump where the two meet.
void mipmap_halve(float *plane, int cols, int rows);
