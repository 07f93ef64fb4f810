// Frames from the real shaders, drawn with no display and read back.
#pragma once

#include "render/context/headless.h"
#include "render/renderer.h"
#include "support.h"

#define PLAIN_QUALITY                                                                              \
    ((Quality){.samples = 1, .light_cells = 1024, .sky_cells = 1024, .texel_px = 1})

// A view with one sample a pixel, in the normals mode.
View plain_view(double position, Camera camera, Size size);

// From above, with a pixel for each sample. The cells must be square.
View plan_view(const Terrain *terrain, double position, Mode mode);

// Close above a random place, looking toward the middle.
View random_view(const Terrain *terrain, Size size);

// For many frames of one terrain. It points into itself, so it must stay where it was opened.
typedef struct {
    Scenery scenery;
    Renderer *renderer;
    Quality quality;
} Stage;

void stage_open(Stage *stage, const Terrain *terrain);
void stage_close(Stage *stage);
Picture stage_picture(Stage *stage, const View *view);
float *stage_distances(Stage *stage, const View *view);

// A frame that is drawn whole, as the window's is, with any canvas over it.
Picture stage_frame(Stage *stage, const View *view, const Canvas *canvas);

// The first such frame that is no longer settling.
Picture stage_settled_frame(Stage *stage, const View *view);

// What the framebuffer that is bound for reading holds.
Picture read_framebuffer(Size size);

// For a single picture of a terrain.
Picture draw_picture(const Terrain *terrain, const View *view);
float *draw_distances(const Terrain *terrain, const View *view);

// How many pixels, at most, a drawn point lies above or below the exact ground.
double worst_screen_error(const Terrain *terrain, const View *view, const float *distances);

// Counts the pixels that show a gap: the sky, or ground much too far off, between two that do not.
int count_cracks(const Terrain *terrain, const View *view, const float *distances);
