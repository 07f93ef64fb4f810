// One picture, from the renderer to a file. It travels a band of rows at a time, so that only a
// JPEG is ever held whole.
#pragma once

#include "jobs/project.h"
#include "platform/output.h"
#include "render/renderer.h"
#include "ui/captions.h"

// What pictures are drawn with. It owns none of it.
typedef struct {
    const Project *project; // prepared, and on show in the renderer
    Renderer *renderer;
    Quality quality;
    Canvas *canvas;     // for the captions
    Labels labels;      // among them
    Progress *progress; // may be NULL
    double share;       // of the progress, that each picture adds
} Painter;

// Draws a view with its captions, in renderer_draw_picture's pixels.
bool still_draw(const Painter *painter, const View *view, RowSink sink, Error *error);

// The same into a file, as PNG or JPEG by its name. A JPEG cannot be transparent.
bool still_write(const Painter *painter, const View *view, const char *path, Outputs *outputs,
                 Error *error);

// Writes each pixel's distance along the view direction, as a PFM.
bool still_write_depth(const Painter *painter, const View *view, const char *path, Outputs *outputs,
                       Error *error);
