// The framebuffer that frames are drawn into.
#pragma once

#include <stdint.h>

#include "render/gl.h"
#include "scene/camera.h"

enum { BUFFER_COLOUR, BUFFER_DEPTH, BUFFER_DISTANCE, BUFFER_RESOLVED, BUFFER_COUNT };

typedef struct {
    Size size;
    int samples;
    bool with_distance; // a second attachment takes each pixel's linear depth
} TargetKind;

// Zero is none.
typedef struct {
    TargetKind kind;
    GLuint drawn, resolved; // framebuffers; one and the same unless there are several samples
    GLuint buffers[BUFFER_COUNT];
    Sheet distances; // these two are for deferred shading
    GLuint kept_slopes;
} Target;

// Both bind the target for drawing. One first remakes it if it is not of this kind.
bool target_begin(Target *target, TargetKind kind, Error *error);
void target_bind(const Target *target);

// Binds its depth and stencil with the distances, which are cleared, and the slopes. It takes one
// sample.
bool target_bind_distances(Target *target, Error *error);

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
