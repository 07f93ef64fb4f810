// Reads the samples of a dataset, from any number of threads.
//
// GDAL caches decoded blocks for each handle. Workers on regions side by side would each decode the
// strips that cross them, so the rows of a striped file are dealt out to the handles in "stripes",
// and a stripe is only ever read through its own handle.
#include "base/memory.h"
#include "formats/gdal/dataset.h"

// A stripe is the fewest whole strips that hold so many samples.
enum { STRIPE_SAMPLES = 1 << 18 };

// An overview is quick to read if it has no more than so many times the samples that are wanted.
enum { MOST_OVERSAMPLING = 16 };

static const char *const UNREADABLE =
    "is damaged or cut off, or refers to a file that cannot be read";

// What to read through one handle.
typedef struct {
    GDALDatasetH handle;
    int overview;   // -1 for the full size
    Region region;  // of that overview
    int cols, rows; // of the result, whose samples are picked if they are fewer than the region's
} Window;

static GDALRasterBandH band_of(const Window *window, int number) {
    GDALRasterBandH band = GDALGetRasterBand(window->handle, number);
    return window->overview < 0 ? band : GDALGetOverview(band, window->overview);
}

static bool read_band(GDALRasterBandH band, const Window *window, GDALDataType type, void *out,
                      Error *error) {
    Region region = window->region;
    CPLErr status = GDALRasterIO(band, GF_Read, region.col, region.row, region.cols, region.rows,
                                 out, window->cols, window->rows, type, 0, 0);
    return gdal_check(status == CE_None, UNREADABLE, error);
}

static void void_value(float *values, size_t count, float marker) {
    if (isnan(marker))
        return;
    for (size_t i = 0; i < count; i++)
        values[i] = values[i] == marker ? NAN : values[i];
}

// Sets `valid` wherever any of the bands is, as a colour is void only if all its channels are.
// `mask` is room for one band's.
static bool read_masks(const Dataset *dataset, const Window *window, uint8_t *valid, uint8_t *mask,
                       Error *error) {
    size_t count = area_of(window->cols, window->rows);
    for (int i = 0; i < 3 && dataset->bands[i]; i++) {
        GDALRasterBandH band = GDALGetMaskBand(band_of(window, dataset->bands[i]));
        if (!read_band(band, window, GDT_Byte, mask, error))
            return false;
        for (size_t k = 0; k < count; k++)
            valid[k] |= mask[k];
    }
    return true;
}

static bool apply_mask(const Dataset *dataset, const Window *window, float *values, Error *error) {
    size_t count = area_of(window->cols, window->rows);
    uint8_t *valid = allocate(count, 2, error);
    if (!valid)
        return false;
    bool ok = read_masks(dataset, window, valid, valid + count, error);
    for (size_t i = 0; i < count; i++)
        values[i] = valid[i] ? values[i] : NAN;
    free(valid);
    return ok;
}

// GDAL's mask would do this only for unsigned integers, and only with no nodata value.
static bool apply_alpha(const Dataset *dataset, const Window *window, float *values, Error *error) {
    size_t count = area_of(window->cols, window->rows);
    float *alpha = allocate(count, sizeof *alpha, error);
    if (!alpha)
        return false;
    bool ok = read_band(band_of(window, dataset->alpha), window, GDT_Float32, alpha, error);
    for (size_t i = 0; i < count; i++)
        values[i] = alpha[i] > 0 ? values[i] : NAN;
    free(alpha);
    return ok;
}

static float look_up(GDALColorTableH palette, float index, int channel) {
    if (!(index >= 0 && index < 65536))
        return NAN;
    const GDALColorEntry *entry = GDALGetColorEntry(palette, (int)index);
    if (!entry)
        return NAN;
    const short colour[] = {entry->c1, entry->c2, entry->c3};
    return colour[channel];
}

static bool read_window(const Dataset *dataset, const Window *window, int channel, float *out,
                        Error *error) {
    int number = dataset->bands[dataset->uses_palette ? 0 : channel];
    if (!read_band(band_of(window, number), window, GDT_Float32, out, error))
        return false;
    if (dataset->uses_mask && !apply_mask(dataset, window, out, error))
        return false;
    if (dataset->alpha && !apply_alpha(dataset, window, out, error))
        return false;
    size_t count = area_of(window->cols, window->rows);
    void_value(out, count, dataset->nodata); // a mask file hides it, but it holds all the same
    if (dataset->is_signed_byte)
        for (size_t i = 0; i < count; i++)
            out[i] -= out[i] > 127 ? 256 : 0;
    void_value(out, count, dataset->missing_value);
    if (dataset->uses_palette)
        for (size_t i = 0; i < count; i++)
            out[i] = look_up(dataset->palette, out[i], channel);
    return true;
}

static Window full_size(const Handle *handle, Region region) {
    return (Window){.handle = handle->dataset,
                    .overview = -1,
                    .region = region,
                    .cols = region.cols,
                    .rows = region.rows};
}

static bool read_through_any(Dataset *dataset, int channel, Region region, float *out,
                             Error *error) {
    Handle *handle = handles_take(&dataset->handles, handles_all(&dataset->handles), error);
    if (!handle)
        return false;
    Window window = full_size(handle, region);
    bool ok = read_window(dataset, &window, channel, out, error);
    handles_give_back(&dataset->handles, handle);
    return ok;
}

static int stripe_rows(const Storage *storage) {
    double strip_samples = (double)area_of(storage->block_cols, storage->block_rows);
    return storage->block_rows * (int)ceil(STRIPE_SAMPLES / strip_samples);
}

// The part of the region that lies in one handle's stripes.
static bool read_stripes_of(const Dataset *dataset, const Handle *handle, int channel,
                            Region region, float *out, Error *error) {
    const Handles *handles = &dataset->handles;
    int rows = stripe_rows(&handles->storage);
    for (int stripe = region.row / rows; stripe * rows < region.row + region.rows; stripe++) {
        if (handle != &handles->items[stripe % handles->count])
            continue;
        Region part = region_overlap(region, (Region){0, stripe * rows, handles->cols, rows});
        Window window = full_size(handle, part);
        float *values = out + index_of(0, part.row - region.row, region.cols);
        if (!read_window(dataset, &window, channel, values, error))
            return false;
    }
    return true;
}

// Takes the handles in whatever order they come free.
static bool read_by_stripes(Dataset *dataset, int channel, Region region, float *out,
                            Error *error) {
    Handles *handles = &dataset->handles;
    int rows = stripe_rows(&handles->storage);
    HandleSet pending = 0;
    for (int stripe = region.row / rows; stripe * rows < region.row + region.rows; stripe++)
        pending |= 1U << (stripe % handles->count);
    while (pending) {
        Handle *handle = handles_take(handles, pending, error);
        if (!handle)
            return false;
        bool ok = read_stripes_of(dataset, handle, channel, region, out, error);
        handles_give_back(handles, handle);
        if (!ok)
            return false;
        pending &= ~(1U << (handle - handles->items));
    }
    return true;
}

bool samples_read(Source *source, int channel, Region region, float *out, Error *error) {
    Dataset *dataset = source->state;
    const Storage *storage = &dataset->handles.storage;
    if (storage->is_striped && !storage->is_thread_bound)
        return read_by_stripes(dataset, channel, region, out, error);
    return read_through_any(dataset, channel, region, out, error);
}

// The whole of the window's overview. It has no columns unless all the bands in use have it.
static Region overview_region(const Dataset *dataset, const Window *window) {
    const int numbers[] = {dataset->bands[0], dataset->bands[1], dataset->bands[2], dataset->alpha};
    Region whole = {0};
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        if (numbers[i] == 0)
            continue;
        GDALRasterBandH band = band_of(window, numbers[i]);
        if (!band || (i > 0 && GDALGetRasterBandXSize(band) != whole.cols))
            return (Region){0};
        whole =
            (Region){.cols = GDALGetRasterBandXSize(band), .rows = GDALGetRasterBandYSize(band)};
    }
    return whole;
}

// Turns the window to the smallest overview that has the detail, if that is quick to read.
static bool choose_overview(const Dataset *dataset, Window *window) {
    int count = GDALGetOverviewCount(GDALGetRasterBand(window->handle, dataset->bands[0]));
    size_t least = MOST_OVERSAMPLING * area_of(window->cols, window->rows) + 1;
    Window trial = *window;
    for (trial.overview = 0; trial.overview < count; trial.overview++) {
        trial.region = overview_region(dataset, &trial);
        size_t samples = area_of(trial.region.cols, trial.region.rows);
        if (trial.region.cols >= trial.cols && samples < least) {
            least = samples;
            *window = trial;
        }
    }
    gdal_forget(); // an overview that cannot be opened is only passed over
    return window->overview >= 0;
}

bool samples_read_overview(Source *source, int channel, int cols, int rows, float *out,
                           bool *is_read, Error *error) {
    Dataset *dataset = source->state;
    *is_read = false;
    Handle *handle = handles_take(&dataset->handles, handles_all(&dataset->handles), error);
    if (!handle)
        return false;
    Window window = {.handle = handle->dataset, .overview = -1, .cols = cols, .rows = rows};
    bool ok = true;
    if (choose_overview(dataset, &window)) {
        ok = read_window(dataset, &window, channel, out, error);
        *is_read = ok;
    }
    handles_give_back(&dataset->handles, handle);
    return ok;
}
