// Draws frames. All OpenGL calls lie behind this header; a context must be current.
#pragma once

#include "render/quality.h"
#include "scene/scenery.h"
#include "scene/view.h"
#include "ui/canvas.h"

typedef struct Renderer Renderer;

// The scenery must outlive its use by the renderer.
Renderer *renderer_create(const Scenery *scenery, Error *error);
void renderer_free(Renderer *renderer);

// Whether a shader that does not compile fails the frame, or leaves the last one that did in use.
typedef enum { SHADERS_STRICT, SHADERS_FORGIVEN } Strictness;

// Draws from now on with the shaders of a folder, and with the built-in ones for any that it lacks,
// or for all if it is NULL. If the folder cannot be read, nothing changes.
bool renderer_read_shaders(Renderer *renderer, const char *folder, Strictness strictness,
                           Error *error);

// The first error that was forgiven since then, or NULL.
const Error *renderer_shader_fault(const Renderer *renderer);

// The driver's name for its device.
const char *renderer_name(void);

// Whether the CPU does its work.
bool renderer_is_software(void);

// Draws a frame off screen, whole. If it fails because a map can no longer be read, the next may
// still succeed.
bool renderer_draw(Renderer *renderer, const View *view, const Quality *quality, Error *error);

// What the last frame took.
typedef struct {
    size_t triangles; // of ground
    double detail_px; // more than the view's, if that would have taken too many
    bool is_loading;  // tiles that it wanted are on their way
    bool is_settling; // for that or another reason, the same view would be drawn finer next time
    bool reads_time;  // a shader does, so the same view would differ a moment later
} FrameFacts;

FrameFacts renderer_facts(const Renderer *renderer);

// Whether a frame that is settling would gain nothing until a worker has done.
bool renderer_awaits_worker(const Renderer *renderer);

// Stretches the frame over the window; or its refinement, once that is whole.
void renderer_present(const Renderer *renderer, Size window);

// Draws over the frame, or over the window if that has been presented since.
bool renderer_draw_canvas(Renderer *renderer, const Canvas *canvas, Size size, Error *error);

// Returns when the GPU has done all that it was given, and tells if any of it failed. A live frame
// does not ask that itself, since asking stalls a driver.
bool renderer_wait(Error *error);

// These come after a frame, and each takes a moment.

// Starts to fetch what that frame would need of a map that will soon be shown.
bool renderer_prefetch(Renderer *renderer, int map, Error *error);

// Draws up to so many more rows of that frame as `render` would. Call it until it is done.
bool renderer_refine(Renderer *renderer, int rows, bool *is_done, Error *error);

// Compiles one or two of the shaders that this frame would need from another place or in another
// mode. With a cold cache, a driver may take a third of a second over one.
bool renderer_is_rehearsed(const Renderer *renderer);
void renderer_rehearse(Renderer *renderer);

// Spends a few milliseconds on fetching another scenery, and turns to it once it can draw the view.
// Until then, call it again with the same one; after a failure the old one stays.
bool renderer_change(Renderer *renderer, const Scenery *scenery, const View *view,
                     const Quality *quality, bool *is_done, Error *error);

// Lets go of a scenery that it has not yet turned to. Call it before that is freed.
void renderer_cancel_change(Renderer *renderer);

// Takes a picture a band of whole rows at a time, from the top down.
typedef struct {
    bool (*take)(void *context, const void *pixels, int first_row, int rows, Error *error);
    void *context;
} RowSink;

// Draws a picture of any size, in parts if it is large, with a canvas over it unless that is NULL.
// A pixel is three bytes of sRGB, and if the background is transparent a fourth of straight alpha.
bool renderer_draw_picture(Renderer *renderer, const View *view, const Quality *quality,
                           const Canvas *canvas, RowSink sink, Error *error);

// The same, but a pixel is a float: the distance along the view direction, and 0 for the sky.
bool renderer_draw_distances(Renderer *renderer, const View *view, const Quality *quality,
                             RowSink sink, Error *error);

// A sink that fills a whole array, for a picture that is known to be small.
typedef struct {
    void *pixels;
    size_t row_bytes;
} RowStore;

RowSink row_store_sink(RowStore *store);
