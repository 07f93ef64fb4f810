// What a light map is painted from: the layers of a few maps, and a fixed noise. They take many
// frames' time to make, so a worker makes them, and a live frame orders them before it needs them.
#pragma once

#include "platform/threads.h"
#include "render/light/layer.h"

enum { KEPT_LAYERS = 4 };

typedef struct {
    bool is_transposed;
    int maps[2], map_count;
    LightLayer *places[2]; // that are kept empty for them
    bool wants_noise;
    LightLayer layers[2];
    uint8_t *noise;
    bool is_ok;
    Error error;
} LayerOrder;

// Start with `{.pyramid = pyramid, .layout = layout}`. It must stay where it is.
typedef struct {
    const Pyramid *pyramid;
    LightLayout layout;
    LightLayer kept[KEPT_LAYERS]; // the one that has lain unused longest gives way
    uint64_t last_uses[KEPT_LAYERS], uses;
    uint8_t *noise; // around LIGHT_MAP_ZERO
    bool noise_is_transposed;
    Task task;
    bool is_busy;     // the task is not finished
    LayerOrder order; // the task's
} Layers;

// Both take in what the worker has made, and start it on what two maps still lack, which may be one
// and the same. One returns at once. The other waits, and leaves them the way round that is wanted.
bool layers_order(Layers *layers, const int maps[2], bool is_transposed, bool *is_ready,
                  Error *error);
bool layers_await(Layers *layers, const int maps[2], bool is_transposed, Error *error);

// NULL if it is not kept.
const LightLayer *layers_find(const Layers *layers, int map);

void layers_free(Layers *layers);
