#include "render/light/layers.h"

#include "base/memory.h"
#include "platform/system.h"
#include "render/light/noise.h"

// Of layers larger than this, only the pose's two are kept.
enum { MANY_TEXELS = 3 << 20 };

// The worker

typedef struct {
    const Grid *texels;
    Mottle mottle;
    uint8_t *plane;
} NoisePainting;

static void paint_noise_row(void *context, int row) {
    const NoisePainting *painting = context;
    const Grid *texels = painting->texels;
    uint8_t *out = painting->plane + index_of(0, row, texels->cols);
    for (int col = 0; col < texels->cols; col++)
        out[col] = (uint8_t)(LIGHT_MAP_ZERO + mottle_at(&painting->mottle, col * texels->cell_x,
                                                        row * texels->cell_z));
}

static bool make_noise(Layers *layers, Error *error) {
    LayerOrder *order = &layers->order;
    order->noise = allocate_large(grid_samples(&layers->layout.grid), 1, error);
    if (!order->noise)
        return false;
    NoisePainting painting = {.texels = &layers->layout.grid, .plane = order->noise};
    if (!mottle_make(&painting.mottle, &layers->pyramid->terrain->grid, error))
        return false;
    parallel_for(layers->layout.grid.rows, paint_noise_row, &painting);
    free(painting.mottle.tile);
    return !order->is_transposed ||
           light_turn_plane(&order->noise, 1, &layers->layout, false, error);
}

static bool make_layer(void *context, int which, Error *error) {
    Layers *layers = context;
    LayerOrder *order = &layers->order;
    LightLayer *layer = &order->layers[which];
    if (!light_layer_make(layer, &layers->layout, layers->pyramid, order->maps[which], error))
        return false;
    return light_layer_turn(layer, &layers->layout, order->is_transposed, error);
}

static void fill_order(void *context) {
    Layers *layers = context;
    LayerOrder *order = &layers->order;
    if (order->wants_noise && !make_noise(layers, &order->error))
        return;
    order->is_ok = parallel_try(order->map_count, make_layer, layers, &order->error);
}

// Keeping

const LightLayer *layers_find(const Layers *layers, int map) {
    for (int i = 0; i < KEPT_LAYERS; i++)
        if (layers->kept[i].heights && layers->kept[i].map == map)
            return &layers->kept[i];
    return NULL;
}

// Empties the place that has lain unused longest, and counts it as used.
static LightLayer *make_room(Layers *layers) {
    int places = grid_samples(&layers->layout.grid) > MANY_TEXELS ? 2 : KEPT_LAYERS;
    int oldest = 0;
    for (int i = 1; i < places; i++)
        if (layers->last_uses[i] < layers->last_uses[oldest])
            oldest = i;
    layers->last_uses[oldest] = ++layers->uses;
    light_layer_free(&layers->kept[oldest]);
    return &layers->kept[oldest];
}

static void clear_order(LayerOrder *order) {
    for (int i = 0; i < COUNT_OF(order->layers); i++)
        light_layer_free(&order->layers[i]);
    free(order->noise);
    *order = (LayerOrder){0};
}

static bool collect(Layers *layers, Error *error) {
    LayerOrder *order = &layers->order;
    task_finish(&layers->task);
    layers->is_busy = false;
    if (!order->is_ok) {
        *error = order->error;
        clear_order(order);
        return false;
    }
    for (int i = 0; i < order->map_count; i++)
        *order->places[i] = order->layers[i];
    if (order->noise) {
        layers->noise = order->noise;
        layers->noise_is_transposed = order->is_transposed;
    }
    *order = (LayerOrder){0};
    return true;
}

static bool is_in_order(const LayerOrder *order, int map) {
    for (int i = 0; i < order->map_count; i++)
        if (order->maps[i] == map)
            return true;
    return order->wants_noise; // which every map needs
}

bool layers_order(Layers *layers, const int maps[2], bool is_transposed, bool *is_ready,
                  Error *error) {
    *is_ready = false;
    if (layers->is_busy && layers->task.is_done) {
        bool is_wanted =
            is_in_order(&layers->order, maps[0]) || is_in_order(&layers->order, maps[1]);
        if (!collect(layers, error) && is_wanted)
            return false;
    }
    LayerOrder order = {.is_transposed = is_transposed, .wants_noise = !layers->noise};
    for (int i = 0; i < (maps[0] == maps[1] ? 1 : 2); i++) {
        const LightLayer *layer = layers_find(layers, maps[i]);
        if (layer)
            layers->last_uses[layer - layers->kept] = ++layers->uses;
        else
            order.maps[order.map_count++] = maps[i];
    }
    *is_ready = order.map_count == 0 && !order.wants_noise;
    if (*is_ready || layers->is_busy)
        return true;
    for (int i = 0; i < order.map_count; i++)
        order.places[i] = make_room(layers);
    layers->order = order;
    layers->is_busy = true;
    task_start(&layers->task, fill_order, layers);
    return true;
}

typedef struct {
    Layers *layers;
    bool is_transposed;
    LightLayer *turned[2];
    int count; // of those; the noise comes after them
} Turning;

static bool turn_one(void *context, int which, Error *error) {
    const Turning *turning = context;
    Layers *layers = turning->layers;
    if (which < turning->count)
        return light_layer_turn(turning->turned[which], &layers->layout, turning->is_transposed,
                                error);
    if (!light_turn_plane(&layers->noise, 1, &layers->layout, layers->noise_is_transposed, error))
        return false;
    layers->noise_is_transposed = turning->is_transposed;
    return true;
}

static bool turn(Layers *layers, const int maps[2], bool is_transposed, Error *error) {
    Turning turning = {.layers = layers, .is_transposed = is_transposed};
    for (LightLayer *layer = layers->kept; layer < layers->kept + KEPT_LAYERS; layer++)
        if (layer->heights && (layer->map == maps[0] || layer->map == maps[1]) &&
            layer->is_transposed != is_transposed)
            turning.turned[turning.count++] = layer;
    if (parallel_try(turning.count + (layers->noise_is_transposed != is_transposed), turn_one,
                     &turning, error))
        return true;
    for (int i = 0; i < turning.count; i++)
        light_layer_free(turning.turned[i]);
    return false;
}

bool layers_await(Layers *layers, const int maps[2], bool is_transposed, Error *error) {
    for (;;) {
        bool is_ready;
        if (!layers_order(layers, maps, is_transposed, &is_ready, error))
            return false;
        if (is_ready)
            return turn(layers, maps, is_transposed, error);
        task_finish(&layers->task);
    }
}

void layers_free(Layers *layers) {
    task_finish(&layers->task);
    clear_order(&layers->order);
    for (int i = 0; i < KEPT_LAYERS; i++)
        light_layer_free(&layers->kept[i]);
    free(layers->noise);
    *layers = (Layers){0};
}
