// A light map as a texture, painted by the CPU or by the GPU as the quality says.
#pragma once

#include "render/look/gpu_sweep.h"
#include "render/quality.h"

// Zero is ready. It serves one terrain, and must stay where it is.
typedef struct {
    Layers layers;
    bool is_on_gpu;
    bool is_painted;
    Lighting shown;
    int edition; // of the shaders then
    GpuSweep gpu;
    // For the CPU's.
    uint32_t *texels;
    GLuint uploaded;
    bool is_transposed;
} LightMap;

typedef struct {
    const Pyramid *pyramid;
    const Quality *quality;
    Lighting lighting;
} LightRequest;

// Has the layers of the request's maps made, and returns at once.
bool light_map_prepare(LightMap *map, const LightRequest *request, bool *is_ready, Error *error);

// Waits for them. It may leave another framebuffer bound.
bool light_map_update(LightMap *map, const LightRequest *request, Programs *programs, Error *error);

static inline GLuint light_map_texture(const LightMap *map) {
    return map->is_on_gpu ? map->gpu.light.texture : map->uploaded;
}

void light_map_free(LightMap *map);
