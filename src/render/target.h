// The framebuffer that frames are drawn into.
#pragma once

#include <stdint.h>

#include "render/gl.h"
#include "scene/camera.h"

// Zero is none.
typedef struct {
    Size size;
    int samples;
    bool with_distance;     // a second attachment takes each pixel's linear depth
    GLuint drawn, resolved; // framebuffers; one and the same unless there are several samples
    GLuint buffers[4];
} Target;

// Binds the target for drawing, and first remakes it if it is not of this kind.
bool target_begin(Target *target, Size size, int samples, bool with_distance, Error *error);

// Averages the samples, and leaves the result bound for drawing and for reading.
void target_resolve(const Target *target);

// Both read the resolved picture, top row first.
void target_read_rgb(const Target *target, uint8_t *rgb);
void target_read_distance(const Target *target, float *metres);

void target_free(Target *target);
