// The tiling textures that are generated, in 8-bit RGBA and for free(). Every channel is 0 at
// mid-grey.
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "shaders/constants.h"

enum { GROUND_SIDE = GRAIN_SIDE, RIPPLES_SIDE = 256 };

// The shade of turf or sand, the shade of rock, and the rock's slope across and down.
uint8_t *pattern_of_ground(Error *error);

// The slope of the water across and down, and the same a quarter of a wave later.
uint8_t *pattern_of_ripples(Error *error);
