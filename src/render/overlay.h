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

// `part` is what the target holds of the picture, in pixels.
bool overlay_draw(OverlayPass *pass, Programs *programs, const Canvas *canvas, Region part,
                  Error *error);
void overlay_free(OverlayPass *pass);
