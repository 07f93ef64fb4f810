#include "render/light/layers.h"

#include "base/memory.h"
#include "platform/system.h"
#include "render/light/noise.h"

// Of layers larger than this, only the pose's two are kept.
enum { MANY_TEXELS = 3 << 20 };

enum { NOISE_SIDE = 256 };

// The worker

static double wrap(double at) {
    return at - ((int)at - (int)at % NOISE_SIDE);
}

typedef struct {
    const Layers *layers;
    const float *tile;
    uint8_t *plane;
} NoisePainting;

// One copy of the tile over the whole map, and a finer one that stops short of the cells' size.
static void paint_noise_row(void *context, int row) {
    const NoisePainting *painting = context;
    const Grid *texels = &painting->layers->layout.grid;
    const Grid *grid = &painting->layers->pyramid->terrain->grid;
    const double span = NOISE_SIDE - 1, finest = 900;
    double per_m = span / grid_longer_side_m(grid);
    double repeats = min_double(max_int(grid->cols, grid->rows), finest) / span;
    uint8_t *out = painting->plane + index_of(0, row, texels->cols);
    for (int col = 0; col < texels->cols; col++) {
        Xy at = {col * texels->cell_x * per_m, row * texels->cell_z * per_m};
        float coarse = bilinear(painting->tile, NOISE_SIDE, NOISE_SIDE, at.x, at.y);
        float fine = bilinear(painting->tile, NOISE_SIDE, NOISE_SIDE, wrap(at.y * repeats),
                              wrap(at.x * repeats));
        out[col] = (uint8_t)clamp_float(LIGHT_MAP_ZERO + 100 * (coarse + fine), 0, 255);
    }
}

static bool make_noise(Layers *layers, Error *error) {
    LayerOrder *order = &layers->order;
    order->noise = allocate_large(grid_samples(&layers->layout.grid), 1, error);
    if (!order->noise)
        return false;
    float *tile = noise_tile(
        (NoiseKind){.seed = 3, .side = NOISE_SIDE, .fewest = 8, .weight = 0.22F, .gain = 0.88F},
        error);
    if (!tile)
        return false;
    parallel_for(layers->layout.grid.rows, paint_noise_row,
                 &(NoisePainting){.layers = layers, .tile = tile, .plane = order->noise});
    free(tile);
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
