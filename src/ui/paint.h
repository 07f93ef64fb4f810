// Paints a canvas on the CPU, for pictures that are made with no GL.
#pragma once

#include "formats/picture.h"
#include "ui/canvas.h"

// Over an 8-bit RGB picture.
void canvas_paint(const Canvas *canvas, Picture *picture);
