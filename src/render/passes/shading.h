// How the ground's pixels are coloured: the variants of shaders/ground.frag, and what they read.
#pragma once

#include "render/passes/batch.h"

// A patch's variant, as bits.
enum {
    HAS_EVERY_SAMPLE = 1, // the vertex shader computes the slopes
    IS_EXACT = 2,         // and no vertex is still morphing in
    IS_MAGNIFIED = 4,     // when drawing is cheap, its slopes can do without their mipmaps
    ONE_GRAIN = 8,        // times the copies of fine detail that it is near enough for, 0 to 2
    VARIANTS = 3 * ONE_GRAIN
};

// Fills in the variant of each of the frame's patches.
void shading_choose(const Frame *frame, int *variants);

// Whether any patch could have this one, from any place.
bool shading_may_choose(const Frame *frame, int variant);

// For one pass of one frame. Start with the programs NULL.
typedef struct {
    const PatchBatch *batch;
    const Frame *frame;
    bool is_deferred;
    Program *programs[VARIANTS]; // those whose uniforms are set
} Shading;

// Puts a variant in use, with a pair's slopes and change. Returns NULL on failure.
Program *shading_use(Shading *shading, int variant, const TilePair *pair, Error *error);
