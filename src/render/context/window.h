// A window with an OpenGL 3.3 core context, from GLFW.
#pragma once

#include "base/error.h"

typedef struct GLFWwindow GLFWwindow;

// Connects to the display. Cheap, so that a missing one is reported before any map is read.
bool window_connect(Error *error);

// Opens a window and makes its context current. NULL on failure.
GLFWwindow *window_open(int width, int height, bool visible, Error *error);

// Closes every window.
void window_disconnect(void);
