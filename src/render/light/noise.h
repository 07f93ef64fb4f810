// Made-up variation for the ground. It is made on the CPU, so it is the same on every GPU.
#pragma once

#include <stdint.h>

#include "base/error.h"

enum { GRAIN_SIDE = 256 };

// GRAIN_SIDE squared values around 0 and within 1, which tile and have detail at every size. For
// free().
float *noise_tile(uint32_t seed, Error *error);

// A tiling RGBA texture, for free(): a shade, a bump's slope east and south, and another shade.
// Each is 0 at mid-grey.
uint8_t *noise_grain(Error *error);
