// Draws the terrain.
#pragma once

#include "render/gl.h"
#include "scene/view.h"

typedef struct {
    Geometry patch;
    GLuint heights[MAX_MAPS], voids;
    GLuint programs[MODE_COUNT][2];
} GroundPass;

void ground_create(GroundPass *pass, const Terrain *terrain);
bool ground_draw(GroundPass *pass, const Terrain *terrain, const View *view, Error *error);
void ground_free(GroundPass *pass);
