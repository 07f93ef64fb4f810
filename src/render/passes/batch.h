// Draws a frame's patches: one flat piece of grid, instanced, which a vertex shader lifts.
#pragma once

#include "render/frame.h"

// A patch's kind is a number that a pass gives it, to say how it is to be drawn.
enum { LEFT_OUT = -1 };

// Patches that are drawn with one call.
typedef struct {
    int run, slice, kind;
    size_t pair;         // of the plan's tiles
    size_t first, count; // among the instances
} DrawCall;

// What shaders/patch.glsl takes of a patch.
typedef struct {
    int col, row, stride;
    int tag; // a pass's own
    float morph;
    float seams[SIDE_COUNT];
} Instance;

// Zero is ready: it sets itself up when first drawn.
typedef struct {
    Geometry grid;
    GLuint instance_buffer;
    GLuint no_voids;  // a texture for tiles that have none, beside one that has
    GLuint no_change; // stands in for a tile's in a rehearsal
    int *kinds,
        *marks; // two lists with a number for each of the plan's patches, for a pass to fill in
    DrawCall *calls;
    size_t call_count;
    uint32_t *call_of; // each patch, in each slice
    Instance *instances;
    size_t mark_capacity, kind_capacity, call_capacity, call_of_capacity, instance_capacity;
} PatchBatch;

// Makes room in `kinds` and `marks` for the frame's patches.
bool batch_begin(PatchBatch *batch, const Frame *frame, Error *error);

typedef struct {
    const int *kinds; // one for each patch
    // Puts in use the program for a call, with batch_set_surface done. Returns NULL on failure.
    Program *(*prepare)(void *context, const DrawCall *call, Error *error);
    void *context;
    const int *tags; // one for each patch, or NULL
} PatchPainter;

// Draws those that are not left out, near to far.
bool batch_draw(PatchBatch *batch, const Frame *frame, PatchPainter painter, Error *error);

// These set what shaders/surface.glsl and tile.glsl declare of the pose, and of a pair's heights.
void batch_set_surface(const Frame *frame, Program *program);
void batch_set_heights(const PatchBatch *batch, const Frame *frame, Program *program,
                       const TilePair *pair);

void batch_free(PatchBatch *batch);

// The kinds of a pass that does not shade, as bits.
enum { BARE_HAS_GROWN = 1, BARE_HAS_EVERY_SAMPLE = 2, BARE_KINDS = 4 };

// For one frame of such a pass. Start with the programs NULL.
typedef struct {
    const Frame *frame;
    const char *name; // of the shaders
    Program *programs[BARE_KINDS];
} BarePrograms;

// Puts one in use. Returns NULL on failure.
Program *batch_use_bare(BarePrograms *bare, int kind, Error *error);
