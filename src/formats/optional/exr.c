// OpenEXR, through its C library, OpenEXRCore. A file has parts, each a picture of its own; a part
// has named channels, and is stored in chunks, which are tiles or blocks of scan lines.
#include <openexr.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "formats/decode_once.h"
#include "formats/exr_channels.h"
#include "formats/formats.h"

typedef struct {
    File file; // borrowed from the source
    exr_context_t context;
    char complaint[200]; // the library's last
    int part;
    int wanted[3]; // the part's channel for each of ours
    int first_row; // of the data window
    DecodeOnce once;
    float *planes; // our channels, one after the other
    float *chunk;  // all the part's channels, for one chunk
    size_t chunk_capacity;
} Exr;

static void on_complaint(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)code;
    void *user_data = NULL;
    if (exr_get_user_data(context, &user_data) != EXR_ERR_SUCCESS || !user_data)
        return;
    Exr *exr = user_data;
    snprintf(exr->complaint, sizeof exr->complaint, "%s", message);
}

static int64_t on_read(exr_const_context_t context, void *user_data, void *out, uint64_t size,
                       uint64_t offset, exr_stream_error_func_ptr_t report_error) {
    (void)context, (void)report_error;
    const Exr *exr = user_data;
    if (offset >= exr->file.size)
        return 0;
    size_t left = exr->file.size - offset;
    size_t count = size < left ? size : left;
    Error ignored; // the library reports a failed read
    return file_read(&exr->file, offset, out, count, &ignored) ? (int64_t)count : -1;
}

static int64_t on_size(exr_const_context_t context, void *user_data) {
    (void)context;
    const Exr *exr = user_data;
    return (int64_t)exr->file.size;
}

static bool check(const Exr *exr, exr_result_t result, Error *error) {
    if (result == EXR_ERR_SUCCESS)
        return true;
    return fail(error, "the EXR is damaged, cut off, or of a kind that is not read (%s)",
                *exr->complaint ? exr->complaint : exr_get_default_error_message(result));
}

// Decodes every channel into `exr->chunk`, since the library's fast paths expect all of them.
static bool run_decoder(Exr *exr, const exr_chunk_info_t *chunk, exr_decode_pipeline_t *decoder,
                        Error *error) {
    if (!check(exr, exr_decoding_initialize(exr->context, exr->part, chunk, decoder), error))
        return false;
    size_t plane = area_of(chunk->width, chunk->height);
    size_t needed = plane * (size_t)decoder->channel_count;
    if (!reserve(&exr->chunk, &exr->chunk_capacity, needed, sizeof(float), error))
        return false;
    for (int i = 0; i < decoder->channel_count; i++) {
        exr_coding_channel_info_t *channel = &decoder->channels[i];
        channel->decode_to_ptr = (uint8_t *)(exr->chunk + plane * (size_t)i);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = sizeof(float);
        channel->user_line_stride = chunk->width * (int)sizeof(float);
    }
    if (!check(exr, exr_decoding_choose_default_routines(exr->context, exr->part, decoder), error))
        return false;
    return check(exr, exr_decoding_run(exr->context, exr->part, decoder), error);
}

static float *plane_of(const Source *source, int channel) {
    const Exr *exr = source->state;
    return exr->planes + area_of(source->cols, source->rows) * (size_t)channel;
}

// Copies our channels of a decoded chunk to their place.
static void keep_chunk(const Source *source, const exr_chunk_info_t *chunk, int col, int row) {
    const Exr *exr = source->state;
    int cols = min_int(chunk->width, source->cols - col);
    int rows = min_int(chunk->height, source->rows - row);
    for (int channel = 0; channel < source->channels; channel++) {
        const float *from =
            exr->chunk + area_of(chunk->width, chunk->height) * (size_t)exr->wanted[channel];
        float *to = plane_of(source, channel) + index_of(col, row, source->cols);
        for (int y = 0; y < rows; y++)
            memcpy(to + index_of(0, y, source->cols), from + index_of(0, y, chunk->width),
                   (size_t)cols * sizeof *to);
    }
}

// A block of scan lines is treated as a tile as wide as the picture.
typedef struct {
    bool is_tiled;
    int32_t cols, rows;
} ChunkShape;

static bool find_chunk_shape(const Source *source, ChunkShape *shape, Error *error) {
    const Exr *exr = source->state;
    exr_storage_t storage = EXR_STORAGE_SCANLINE;
    exr_get_storage(exr->context, exr->part, &storage);
    *shape = (ChunkShape){.is_tiled = storage == EXR_STORAGE_TILED, .cols = source->cols};
    exr_result_t result;
    if (shape->is_tiled)
        result = exr_get_tile_sizes(exr->context, exr->part, 0, 0, &shape->cols, &shape->rows);
    else
        result = exr_get_scanlines_per_chunk(exr->context, exr->part, &shape->rows);
    if (result == EXR_ERR_SUCCESS && (shape->cols < 1 || shape->rows < 1))
        result = EXR_ERR_INVALID_ATTR;
    return check(exr, result, error);
}

// The chunk whose top left sample is at (col, row).
static bool decode_chunk(const Source *source, ChunkShape shape, int col, int row, Error *error) {
    Exr *exr = source->state;
    exr_chunk_info_t chunk;
    exr_result_t result;
    if (shape.is_tiled)
        result = exr_read_tile_chunk_info(exr->context, exr->part, col / shape.cols,
                                          row / shape.rows, 0, 0, &chunk);
    else
        result =
            exr_read_scanline_chunk_info(exr->context, exr->part, exr->first_row + row, &chunk);
    if (!check(exr, result, error))
        return false;

    exr_decode_pipeline_t decoder = {0};
    bool ok = run_decoder(exr, &chunk, &decoder, error);
    exr_decoding_destroy(exr->context, &decoder);
    if (ok)
        keep_chunk(source, &chunk, col, row);
    return ok;
}

// The library unpacks DWA from version 3.1.10, so that is the likely cause if such a chunk fails.
static bool fail_chunk(const Exr *exr, Error *error) {
    exr_compression_t compression = EXR_COMPRESSION_NONE;
    exr_get_compression(exr->context, exr->part, &compression);
    bool is_dwa = compression == EXR_COMPRESSION_DWAA || compression == EXR_COMPRESSION_DWAB;
    if (!is_dwa || error->kind == ERROR_MEMORY)
        return false;
    return fail(error,
                "its %s compression cannot be unpacked by this OpenEXR library, or it is damaged; "
                "save it with ZIP compression",
                compression == EXR_COMPRESSION_DWAA ? "DWAA" : "DWAB");
}

static bool decode(Source *source, Error *error) {
    Exr *exr = source->state;
    ChunkShape shape;
    if (!find_chunk_shape(source, &shape, error))
        return false;
    size_t count = area_of(source->cols, source->rows) * (size_t)source->channels;
    exr->planes = allocate(count, sizeof(float), error);
    if (!exr->planes)
        return false;
    for (int row = 0; row < source->rows; row += shape.rows)
        for (int col = 0; col < source->cols; col += shape.cols)
            if (!decode_chunk(source, shape, col, row, error))
                return fail_chunk(exr, error);
    return true;
}

static bool read_channel(Source *source, int channel, Region region, float *out, Error *error) {
    Exr *exr = source->state;
    if (!decode_once(&exr->once, decode, source, error))
        return false;
    region_copy(plane_of(source, channel), source->cols, region, out);
    return true;
}

typedef struct {
    char name[128];
    int part, index;
} Channel;

// Those of all the parts.
typedef struct {
    Channel *items;
    size_t count, capacity;
} Channels;

static int compare_channels(const void *a, const void *b) {
    const Channel *first = a, *second = b;
    if (first->part != second->part)
        return first->part - second->part;
    return exr_compare_channels(first->name, second->name);
}

// `layer` is given to the channels that name none, and may be NULL.
static bool list_part(const Exr *exr, int part, const char *layer, Channels *channels,
                      Error *error) {
    const exr_attr_chlist_t *list;
    if (!check(exr, exr_get_channels(exr->context, part, &list), error))
        return false;
    size_t needed = channels->count + (size_t)list->num_channels;
    if (!reserve(&channels->items, &channels->capacity, needed, sizeof(Channel), error))
        return false;
    for (int i = 0; i < list->num_channels; i++) {
        Channel *channel = &channels->items[channels->count++];
        *channel = (Channel){.part = part, .index = i};
        const char *name = list->entries[i].name.str;
        if (layer && !strchr(name, '.'))
            text_append(channel->name, sizeof channel->name, "%s.", layer);
        text_append(channel->name, sizeof channel->name, "%s", name);
    }
    return true;
}

// Among several parts, a part's name serves as a layer.
static bool list_channels(const Exr *exr, Channels *channels, Paths *names, Error *error) {
    int parts = 0;
    exr_get_count(exr->context, &parts);
    for (int part = 0; part < parts; part++) {
        const char *layer = NULL;
        if (parts > 1)
            exr_get_name(exr->context, part, &layer);
        if (!list_part(exr, part, layer, channels, error))
            return false;
    }
    if (channels->count == 0)
        return fail(error, "the EXR has no channels");
    qsort(channels->items, channels->count, sizeof(Channel), compare_channels);
    for (size_t i = 0; i < channels->count; i++)
        if (!paths_add(names, channels->items[i].name, error))
            return false;
    return true;
}

// Colours go together only if they are in one part.
static void use_channels(Source *source, const Channel *chosen, int count) {
    Exr *exr = source->state;
    exr->part = chosen->part;
    source->channels = chosen[count - 1].part == exr->part ? count : 1;
    for (int i = 0; i < source->channels; i++)
        exr->wanted[i] = chosen[i].index;
}

static bool choose_channels(Source *source, const Band *band, Error *error) {
    Channels channels = {0};
    Paths names = {0};
    ChannelChoice choice;
    bool ok = list_channels(source->state, &channels, &names, error);
    if (ok)
        ok = exr_choose_channels(&names, band, &choice, &source->notices, error);
    if (ok)
        use_channels(source, channels.items + choice.first, choice.count);
    paths_free(&names);
    free(channels.items);
    return ok;
}

static bool describe_part(Source *source, Error *error) {
    static const char *const types[] = {
        [EXR_PIXEL_UINT] = "UInt32", [EXR_PIXEL_HALF] = "Float16", [EXR_PIXEL_FLOAT] = "Float32"};
    Exr *exr = source->state;
    exr_attr_box2i_t window;
    if (!check(exr, exr_get_data_window(exr->context, exr->part, &window), error))
        return false;
    const exr_attr_chlist_t *channels;
    if (!check(exr, exr_get_channels(exr->context, exr->part, &channels), error))
        return false;
    for (int i = 0; i < channels->num_channels; i++)
        if (channels->entries[i].x_sampling != 1 || channels->entries[i].y_sampling != 1)
            return fail(error, "an EXR with subsampled colour is not read; save it as RGB");
    source->cols = (int)clamp((double)window.max.x - window.min.x + 1, 0, 2e9);
    source->rows = (int)clamp((double)window.max.y - window.min.y + 1, 0, 2e9);
    exr->first_row = window.min.y;
    source->sample_type = types[channels->entries[exr->wanted[0]].pixel_type];
    return true;
}

static void close_exr(void *state) {
    Exr *exr = state;
    if (exr->context)
        exr_finish(&exr->context);
    free(exr->planes);
    free(exr->chunk);
    free(exr);
}

bool exr_open(Source *source, const Band *band, Error *error) {
    Exr *exr = allocate(1, sizeof *exr, error);
    if (!exr)
        return false;
    source->state = exr;
    source->close = close_exr;
    source->read = read_channel;
    source->format = "OpenEXR";
    source->values = VALUES_EITHER;

    exr->file = source->file;
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = on_complaint;
    setup.user_data = exr;
    setup.read_fn = on_read;
    setup.size_fn = on_size;
    if (!check(exr, exr_start_read(&exr->context, "the file", &setup), error))
        return false;
    if (!choose_channels(source, band, error))
        return false;
    return describe_part(source, error);
}
