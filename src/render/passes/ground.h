// Draws the terrain: one flat patch of grid, instanced, which shaders/ground.vert lifts.
#pragma once

#include "render/frame.h"

// Zero is ready: it sets itself up when first drawn.
typedef struct {
    Geometry grid;
    GLuint instances;
    GLuint no_voids; // a texture for tiles that have none, beside one that has
    uint64_t *order; // see ground.c
    size_t order_capacity;
    Patch *batch;
    size_t batch_capacity;
    // For the borders of zones.
    GLuint borders, root_buffer;
    int *roots; // of the batch
    size_t root_capacity;
} GroundPass;

bool ground_draw(Passes *passes, const Frame *frame, Error *error);

// Draws again the patches that the plan has borders on, and paints those where the patch is what
// was seen.
bool ground_draw_borders(Passes *passes, const Frame *frame, Error *error);

void ground_free(GroundPass *pass);
