// An OpenGL 3.3 core context with no display: from EGL, else from a hidden window.
#pragma once

#include "base/error.h"

// Zero is closed.
typedef struct {
    void *display, *context;
    bool uses_window;
} Headless;

// Makes the context current. No other thread may be reading maps; see window_connect.
bool headless_open(Headless *headless, Error *error);

// The same from EGL alone, which other threads do not mind. False if there is none to be had.
bool headless_open_egl(Headless *headless);

void headless_close(Headless *headless);
