// A window with an OpenGL 3.3 core context, from GLFW.
#pragma once

#include "formats/picture.h"

typedef struct GLFWwindow GLFWwindow;

// Connects to the display. For a moment that changes the process's locale, so no other thread may
// be reading maps.
bool window_connect(Error *error);

// Opens a hidden window and makes its context current. NULL on failure.
GLFWwindow *window_open(int width, int height, Error *error);

// Opens another that stays hidden, for a worker to make current and draw with. NULL on failure.
GLFWwindow *window_open_spare(Error *error);

// Shows an 8-bit RGB picture in the middle of the window, and the colour of its first pixel around
// it. It needs no renderer, and disturbs none.
void window_show_card(GLFWwindow *window, const Picture *card);

// Closes every window.
void window_disconnect(void);
