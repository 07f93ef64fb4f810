// Draws the terrain: one flat patch of grid, instanced.
#pragma once

#include "render/look.h"
#include "render/maps.h"

// Zero is ready: it sets itself up when first drawn.
typedef struct {
    Geometry grid;
    GLuint instances;
    Patch *batch;
    size_t batch_capacity;
} GroundPass;

bool ground_draw(GroundPass *pass, const Frame *frame, const GpuMaps *maps, const Look *look,
                 Error *error);
void ground_free(GroundPass *pass);
