#include "jobs/parcel/shrink.h"

#include "base/memory.h"
#include "platform/threads.h"
#include "terrain/reduce.h"

enum { BAND_ROWS = 32 };

// The whole of a reduction, a band of rows at a time.
typedef struct {
    Reduction reduction;
    double share; // of the progress
    float *out;
} Shrinking;

static bool shrink_band(void *context, int index, Error *error) {
    const Shrinking *shrinking = context;
    const Reduction *reduction = &shrinking->reduction;
    Region band = {.row = index * BAND_ROWS, .cols = reduction->x.cells};
    band.rows = min_int(BAND_ROWS, reduction->y.cells - band.row);
    float *out = shrinking->out + index_of(0, band.row, band.cols);
    bool is_copy = reduction->x.origin == 0 && reduction->x.step == 1 && reduction->y.origin == 0 &&
                   reduction->y.step == 1;
    bool ok = is_copy ? reduction->read_fine(reduction->context, band, out, error)
                      : reduce(reduction, band, out, error);
    if (!ok)
        return false;
    return progress_advance(reduction->progress, shrinking->share * band.rows / reduction->y.cells,
                            error);
}

// For free(), or NULL on failure.
static float *shrink(Reduction reduction, double share, Error *error) {
    Shrinking shrinking = {
        .reduction = reduction,
        .share = share,
        .out = allocate(area_of(reduction.x.cells, reduction.y.cells), sizeof(float), error)};
    if (shrinking.out &&
        parallel_try(divide_up(reduction.y.cells, BAND_ROWS), shrink_band, &shrinking, error))
        return shrinking.out;
    free(shrinking.out);
    return NULL;
}

// Maps

typedef struct {
    const Terrain *terrain;
    int map;
} OneMap;

static bool read_map(const void *context, Region region, float *out, Error *error) {
    const OneMap *one = context;
    return terrain_read(one->terrain, one->map, region, out, error);
}

float *shrink_map(const Terrain *terrain, int map, const Grid *grid, const Affine *to_terrain,
                  Progress *progress, Error *error) {
    Reduction reduction = {.x = {.origin = to_terrain->origin.x,
                                 .step = to_terrain->per_col.x,
                                 .cells = grid->cols,
                                 .fine_samples = terrain->grid.cols},
                           .y = {.origin = to_terrain->origin.y,
                                 .step = to_terrain->per_row.y,
                                 .cells = grid->rows,
                                 .fine_samples = terrain->grid.rows},
                           .read_fine = read_map,
                           .context = &(OneMap){.terrain = terrain, .map = map},
                           .progress = progress};
    return shrink(reduction, 1.0 / terrain->map_count, error);
}

// Pictures

typedef struct {
    const Picture *picture;
    size_t channel;
} OneChannel;

static bool read_channel(const void *context, Region region, float *out, Error *error) {
    (void)error;
    const OneChannel *one = context;
    const uint8_t *samples = one->picture->samples;
    for (int row = region.row; row < region.row + region.rows; row++)
        for (int col = region.col; col < region.col + region.cols; col++)
            *out++ = samples[4 * index_of(col, row, one->picture->cols) + one->channel];
    return true;
}

static bool shrink_picture(Picture *copy, const Picture *picture, ReducedAxis x, ReducedAxis y,
                           Error *error) {
    *copy = (Picture){.cols = x.cells, .rows = y.cells, .channels = 4, .white = UINT8_MAX};
    if (!picture_allocate(copy, error))
        return false;
    for (size_t channel = 0; channel < 4; channel++) {
        OneChannel one = {.picture = picture, .channel = channel};
        float *values = shrink(
            (Reduction){.x = x, .y = y, .read_fine = read_channel, .context = &one}, 0, error);
        if (!values)
            return false;
        for (size_t i = 0; i < area_of(copy->cols, copy->rows); i++)
            picture_set_sample(copy, 4 * i + channel,
                               (unsigned)clamp_float(values[i] + 0.5F, 0, UINT8_MAX));
        free(values);
    }
    return true;
}

static int pixels_kept(int side, const Picture *picture, double most_pixels) {
    double share = sqrt(most_pixels / (double)area_of(picture->cols, picture->rows));
    return min_int(max_int((int)(side * share), 2), side);
}

static ReducedAxis axis_of_drape(int side, double trim, int kept) {
    return (ReducedAxis){.origin = trim * (side - 1),
                         .step = kept > 1 ? (1 - 2 * trim) * (side - 1) / (kept - 1) : 1,
                         .cells = kept,
                         .fine_samples = side};
}

bool shrink_drape(Picture *copy, const Picture *drape, Trim trim, double most_pixels,
                  Error *error) {
    int cols = pixels_kept(drape->cols, drape, most_pixels);
    int rows = pixels_kept(drape->rows, drape, most_pixels);
    return shrink_picture(copy, drape, axis_of_drape(drape->cols, trim.x, cols),
                          axis_of_drape(drape->rows, trim.y, rows), error);
}

static ReducedAxis axis_of_layer(int side, int kept) {
    double step = (double)side / kept;
    return (ReducedAxis){
        .origin = (step - 1) / 2, .step = step, .cells = kept, .fine_samples = side};
}

bool shrink_layer(Picture *copy, const Picture *layer, double most_pixels, Error *error) {
    int cols = pixels_kept(layer->cols, layer, most_pixels);
    int rows = pixels_kept(layer->rows, layer, most_pixels);
    return shrink_picture(copy, layer, axis_of_layer(layer->cols, cols),
                          axis_of_layer(layer->rows, rows), error);
}
