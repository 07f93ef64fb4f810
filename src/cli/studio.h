// All that a command needs to draw with no display.
#pragma once

#include "cli/options.h"
#include "jobs/project.h"
#include "platform/output.h"
#include "render/context/headless.h"
#include "render/renderer.h"

// It points into itself, so it must stay where it was opened.
typedef struct {
    Project *project;
    Quality quality;
    Headless headless;
    Renderer *renderer;
    Canvas canvas;
    View view; // as the options ask
    bool with_names;
} Studio;

// Loads the maps and reports the notices. Whether or not it succeeds, call studio_close.
bool studio_open(Studio *studio, const Options *options, Error *error);
// Draws a view with its captions. Whether or not it succeeds, call picture_free.
bool studio_draw(Studio *studio, const View *view, Picture *picture, Error *error);

// The same into a file, as PNG or JPEG by its name.
bool studio_write(Studio *studio, const View *view, const char *path, Outputs *outputs,
                  Error *error);

void studio_close(Studio *studio);
