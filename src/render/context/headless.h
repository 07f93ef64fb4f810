// An OpenGL 3.3 core context with no display: from EGL, else from a hidden window.
#pragma once

#include "base/error.h"

// Zero is closed.
typedef struct {
    void *display, *context;
    bool uses_window;
} Headless;

// Makes the context current.
bool headless_open(Headless *headless, Error *error);
void headless_close(Headless *headless);
