// Draws frames. All OpenGL calls lie behind this header; a context must be current.
#pragma once

#include "io/picture.h"
#include "scene/view.h"
#include "ui/canvas.h"

typedef struct Renderer Renderer;

// The terrain must outlive the renderer.
Renderer *renderer_create(const Terrain *terrain, Error *error);
void renderer_free(Renderer *renderer);

// The driver's name for its device, and whether that is the CPU.
const char *renderer_name(void);
bool renderer_is_software(void);

// Draws a frame off screen.
bool renderer_draw(Renderer *renderer, const View *view, Error *error);

// Draws over the frame.
bool renderer_draw_canvas(Renderer *renderer, const Canvas *canvas, Error *error);

// Copies the frame to the window.
void renderer_present(const Renderer *renderer);

// The frame as 8-bit RGB.
bool renderer_read(const Renderer *renderer, Picture *picture, Error *error);

// Draws a frame and returns, for free(), each pixel's distance along the view direction, top row
// first, with 0 for the sky.
float *renderer_draw_distances(Renderer *renderer, const View *view, Error *error);
