// Deferred shading, for a software renderer.
//
// That shades eight pixels at a time for each triangle that touches any of them, so on small
// triangles most of its work is thrown away. So the patches are first drawn bare. Each pixel keeps
// its distance and any slope from the vertices, and the stencil buffer marks it with its *lot*: the
// patches that share a pair of tiles and a variant. Then the same shaders/ground.frag runs over a
// rectangle around each lot, once for each pixel that has its mark.
#pragma once

#include "render/passes/shading.h"

enum { MOST_LOTS = 255 }; // the stencil has a byte, and 0 is for what is not deferred

typedef struct {
    size_t pair;
    int variant;
    Xy low, high; // corners of its rectangle, from -1 to 1 over the picture
} Lot;

// For one frame. Zero is ready.
typedef struct {
    Lot lots[MOST_LOTS];
    int lot_count;
} Deferral;

bool deferral_suits(const Frame *frame);

// The target's distances must be bound, and the batch's kinds be the patches' variants. The first
// of these leaves out those that it defers, and the rest are to be drawn before the second. The
// stencil test must be on throughout.
bool deferral_draw_distances(Deferral *deferral, PatchBatch *batch, const Frame *frame,
                             Error *error);
bool deferral_shade(const Deferral *deferral, const Passes *passes, const Frame *frame,
                    Error *error);
