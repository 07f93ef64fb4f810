// Paints a light map on the GPU, with the same numbers as render/light/light.h. Each map's layer is
// uploaded once, and after that a new pose or sun changes only uniforms. shaders/sweep.frag has the
// method.
#pragma once

#include "render/light/light.h"
#include "render/programs.h"

enum { MOST_SWEEP_LEVELS = 5 };

typedef struct {
    int map;
    GLuint heights; // 0 if there is no layer
    GLuint occlusion, voids;
} GpuLayer;

// Zero is ready. It serves one Layers.
typedef struct {
    Sheet light; // the light map, upright
    Sheet lines;
    Sheet blocks[MOST_SWEEP_LEVELS], tops[MOST_SWEEP_LEVELS]; // from level 1 up
    GpuLayer layers[KEPT_LAYERS];                             // one for each of the kept ones
    GLuint noise;
    Geometry none;
} GpuSweep;

// Uploads a map's layer, which must be kept and upright, unless it has it.
bool gpu_sweep_take(GpuSweep *sweep, const Layers *layers, int map, Error *error);

// It leaves its own framebuffer and viewport in use. After a failure it can only be freed.
bool gpu_sweep_paint(GpuSweep *sweep, const Layers *layers, const Lighting *lighting,
                     Programs *programs, Error *error);

void gpu_sweep_free(GpuSweep *sweep);
