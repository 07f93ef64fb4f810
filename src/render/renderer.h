// Draws frames. All OpenGL calls lie behind this header; a context must be current.
#pragma once

#include "io/picture.h"
#include "scene/scenery.h"
#include "scene/view.h"
#include "ui/canvas.h"

typedef struct Renderer Renderer;

// The scenery must outlive the renderer.
Renderer *renderer_create(const Scenery *scenery, Error *error);
void renderer_free(Renderer *renderer);

// The driver's name for its device.
const char *renderer_name(void);

// The most samples a side that a scenery may have.
int renderer_largest_texture(void);

// Draws a frame off screen.
bool renderer_draw(Renderer *renderer, const View *view, Error *error);

// What the last frame took.
typedef struct {
    size_t triangles; // of ground
    double detail_px; // more than the view's, if that would have taken too many
    bool is_settling; // the same view would be drawn in more detail next time
} FrameFacts;

FrameFacts renderer_facts(const Renderer *renderer);

// After a frame: spends a few milliseconds on uploading a map that will soon be needed.
bool renderer_prefetch(Renderer *renderer, int map, Error *error);

// Spends a few milliseconds on uploading another scenery, and turns to it once it can draw the
// view. Until then, call it again with the same one; after a failure the old one stays.
bool renderer_change(Renderer *renderer, const Scenery *scenery, const View *view, bool *is_done,
                     Error *error);

// Fills in the effort that the view leaves open: for frames that must keep up, or for the best.
void renderer_tune(View *view, bool is_live);

// Returns when the GPU has done all that it was given.
void renderer_wait(void);

// Draws over the frame.
bool renderer_draw_canvas(Renderer *renderer, const Canvas *canvas, Error *error);

// Copies the frame to the window.
void renderer_present(const Renderer *renderer);

// The frame as 8-bit RGB.
bool renderer_read(const Renderer *renderer, Picture *picture, Error *error);

// Draws a frame and returns, for free(), each pixel's distance along the view direction, top row
// first, with 0 for the sky.
float *renderer_draw_distances(Renderer *renderer, const View *view, Error *error);
