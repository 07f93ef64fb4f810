// Draws a canvas over the picture.
#pragma once

#include "render/programs.h"
#include "scene/camera.h"
#include "ui/canvas.h"

// Zero is ready: it sets itself up when first drawn. It serves one canvas.
typedef struct {
    GLuint atlas;
    unsigned atlas_version;
    Geometry geometry;
} OverlayPass;

bool overlay_draw(OverlayPass *pass, Programs *programs, const Canvas *canvas, Size size,
                  Error *error);
void overlay_free(OverlayPass *pass);
