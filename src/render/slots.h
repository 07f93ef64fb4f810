// Each sampler of the shaders reads from a texture unit of its own: its slot. OpenGL 3.3 has 48 in
// all, of which one shader may use 16; the ground's takes that many with everything switched on.
#pragma once

#include "render/gl.h"

typedef enum {
    SLOT_SPARE,   // no shader reads it, so textures are made on it
    SLOT_HEIGHTS, // and the next, for the pose's second map; likewise the voids and drapes
    SLOT_SLOPES = SLOT_HEIGHTS + 2,
    SLOT_VOIDS,
    SLOT_DRAPES = SLOT_VOIDS + 2,
    SLOT_LAYERS = SLOT_DRAPES + 2, // and the next three
    SLOT_SPLAT = SLOT_LAYERS + 4,
    SLOT_CHANGE,
    SLOT_EARLIER_CHANGE,
    SLOT_CHANGE_VOIDS,
    SLOT_BORDERS,
    SLOT_LIGHT,
    SLOT_SKY,
    SLOT_GRAIN,
    SLOT_RIPPLES,
    SLOT_RAMP,
    SLOT_SCALE,
    SLOT_FOOTPRINT,
    SLOT_DISTANCES,
    SLOT_KEPT_SLOPES,
    SLOT_OCCLUSION, // and the next
    SLOT_NOISE = SLOT_OCCLUSION + 2,
    SLOT_SWEEP_BLOCKS,
    SLOT_SWEEP_TOPS,
    SLOT_ATLAS,
    SLOT_COUNT
} Slot;

_Static_assert(SLOT_COUNT <= 32, "WebGL 2 may have no more units");

// Points each sampler that the program has at its slot, once and for all. Leaves it in use.
void slots_connect(GLuint program);

// `slot` is a Slot, or so many after one.
void slot_bind(int slot, GLuint texture);

// The same, and on a software renderer sets how the texture is minified. A GPU keeps the trilinear
// filter that it was made with, which costs it less than a change would.
void slot_bind_filtered(int slot, GLuint texture, GLint filter);
