// The framebuffer that frames are drawn into.
#pragma once

#include <stdint.h>

#include "render/gl.h"
#include "scene/camera.h"

enum { BUFFER_COLOUR, BUFFER_DEPTH, BUFFER_DISTANCE, BUFFER_RESOLVED, BUFFER_COUNT };

// Zero is none.
typedef struct {
    Size size;
    int samples;
    bool with_distance;     // a second attachment takes each pixel's linear depth
    GLuint drawn, resolved; // framebuffers; one and the same unless there are several samples
    GLuint buffers[BUFFER_COUNT];
} Target;

// Binds the target for drawing, and first remakes it if it is not of this kind.
bool target_begin(Target *target, Size size, int samples, bool with_distance, Error *error);

// Averages the samples, and leaves the result bound for drawing and for reading.
void target_resolve(const Target *target);

typedef enum { READ_COLOUR, READ_WITH_ALPHA, READ_DISTANCE } Reading;

// Three bytes of sRGB; those and a straight alpha; or a float.
static inline size_t reading_pixel_size(Reading reading) {
    return reading == READ_COLOUR ? 3 : 4;
}

// Reads the resolved picture, top row first, into rows that are so many pixels apart.
bool target_read(const Target *target, Reading reading, uint8_t *out, int row_pixels, Error *error);

void target_free(Target *target);
