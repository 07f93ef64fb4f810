// OpenEXR, through its C library.
#include <openexr.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "formats/exr_channels.h"
#include "formats/formats.h"

typedef struct {
    File file; // borrowed from the source
    exr_context_t context;
    int part;
    char complaint[200]; // the library's last
    int wanted[3];       // the file's channel for each of ours
    int first_row;       // of the data window
    float *planes;       // ours, one after the other, once decoded
    float *chunk;        // the file's, for one chunk
    size_t chunk_capacity;
} Exr;

static void on_complaint(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)code;
    void *state = NULL;
    if (exr_get_user_data(context, &state) == EXR_ERR_SUCCESS && state)
        snprintf(((Exr *)state)->complaint, sizeof((Exr *)state)->complaint, "%s", message);
}

static int64_t on_read(exr_const_context_t context, void *state, void *out, uint64_t size,
                       uint64_t offset, exr_stream_error_func_ptr_t report_error) {
    (void)context, (void)report_error;
    const File *file = &((Exr *)state)->file;
    if (offset >= file->size)
        return 0;
    size_t count = size < file->size - offset ? size : file->size - offset;
    Error ignored; // the library reports a failed read
    return file_read(file, offset, out, count, &ignored) ? (int64_t)count : -1;
}

static int64_t on_size(exr_const_context_t context, void *state) {
    (void)context;
    return (int64_t)((Exr *)state)->file.size;
}

static bool check(const Exr *exr, exr_result_t result, Error *error) {
    return result == EXR_ERR_SUCCESS ||
           fail(error, "the EXR is damaged, cut off, or of a kind that is not read (%s)",
                *exr->complaint ? exr->complaint : exr_get_default_error_message(result));
}

// Decodes every channel of a chunk, since the library's fast paths expect that, and keeps ours.
static bool decode_chunk(const Source *source, const exr_chunk_info_t *chunk, int col, int row,
                         Error *error) {
    Exr *exr = source->state;
    exr_decode_pipeline_t decoder = {0};
    size_t plane = area_of(chunk->width, chunk->height);
    bool ok =
        check(exr, exr_decoding_initialize(exr->context, exr->part, chunk, &decoder), error) &&
        reserve(&exr->chunk, &exr->chunk_capacity, plane * (size_t)decoder.channel_count,
                sizeof(float), error);
    for (int c = 0; ok && c < decoder.channel_count; c++) {
        exr_coding_channel_info_t *channel = &decoder.channels[c];
        channel->decode_to_ptr = (uint8_t *)(exr->chunk + plane * (size_t)c);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_pixel_stride = channel->user_bytes_per_element = sizeof(float);
        channel->user_line_stride = chunk->width * (int)sizeof(float);
    }
    ok = ok &&
         check(exr, exr_decoding_choose_default_routines(exr->context, exr->part, &decoder),
               error) &&
         check(exr, exr_decoding_run(exr->context, exr->part, &decoder), error);
    for (int c = 0; ok && c < source->channels; c++)
        for (int y = 0; y < min_int(chunk->height, source->rows - row); y++)
            memcpy(exr->planes + index_of(col, c * source->rows + row + y, source->cols),
                   exr->chunk + plane * (size_t)exr->wanted[c] + index_of(0, y, chunk->width),
                   (size_t)min_int(chunk->width, source->cols - col) * sizeof(float));
    exr_decoding_destroy(exr->context, &decoder);
    return ok;
}

// A block of scan lines is treated as a tile as wide as the picture.
static bool decode(const Source *source, Exr *exr, Error *error) {
    exr_storage_t storage = EXR_STORAGE_SCANLINE;
    exr_get_storage(exr->context, exr->part, &storage);
    bool tiled = storage == EXR_STORAGE_TILED;
    int32_t width = source->cols, height = 0;
    if (!check(exr,
               tiled ? exr_get_tile_sizes(exr->context, exr->part, 0, 0, &width, &height)
                     : exr_get_scanlines_per_chunk(exr->context, exr->part, &height),
               error))
        return false;
    exr->planes =
        allocate(area_of(source->cols, source->rows * source->channels), sizeof(float), error);
    bool ok = exr->planes &&
              check(exr, width > 0 && height > 0 ? EXR_ERR_SUCCESS : EXR_ERR_INVALID_ATTR, error);
    for (int row = 0; ok && row < source->rows; row += height)
        for (int col = 0; ok && col < source->cols; col += width) {
            exr_chunk_info_t chunk;
            exr_result_t found =
                tiled ? exr_read_tile_chunk_info(exr->context, exr->part, col / width, row / height,
                                                 0, 0, &chunk)
                      : exr_read_scanline_chunk_info(exr->context, exr->part, exr->first_row + row,
                                                     &chunk);
            ok = check(exr, found, error) && decode_chunk(source, &chunk, col, row, error);
        }
    return ok;
}

// The library unpacks DWA from version 3.1.10.
static bool blame_compression(const Exr *exr, Error *error) {
    exr_compression_t compression = EXR_COMPRESSION_NONE;
    exr_get_compression(exr->context, exr->part, &compression);
    if (compression != EXR_COMPRESSION_DWAA && compression != EXR_COMPRESSION_DWAB)
        return false;
    return fail(error,
                "its %s compression cannot be unpacked by this OpenEXR library, or it is damaged; "
                "save it with ZIP compression",
                compression == EXR_COMPRESSION_DWAA ? "DWAA" : "DWAB");
}

static bool read_channel(Source *source, int channel, Region region, float *out, Error *error) {
    Exr *exr = source->state;
    if (!exr->planes && !decode(source, exr, error))
        return blame_compression(exr, error);
    region_copy(exr->planes + area_of(source->cols, channel * source->rows), source->cols, region,
                out);
    return true;
}

// The channels of all the parts. Each part is a picture of its own.
typedef struct {
    char name[128];
    int part, index;
} Channel;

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

// Among several parts, a part's name serves as the layer of channels that have none.
static bool list_channels(const Exr *exr, Channels *channels, Error *error) {
    int parts = 0;
    exr_get_count(exr->context, &parts);
    for (int part = 0; part < parts; part++) {
        const exr_attr_chlist_t *list;
        const char *layer = NULL;
        if (parts > 1)
            exr_get_name(exr->context, part, &layer);
        if (!check(exr, exr_get_channels(exr->context, part, &list), error) ||
            !reserve(&channels->items, &channels->capacity,
                     channels->count + (size_t)list->num_channels, sizeof(Channel), error))
            return false;
        for (int i = 0; i < list->num_channels; i++) {
            Channel *channel = &channels->items[channels->count++];
            *channel = (Channel){.part = part, .index = i};
            const char *name = list->entries[i].name.str;
            if (layer && !strchr(name, '.'))
                text_append(channel->name, sizeof channel->name, "%s.", layer);
            text_append(channel->name, sizeof channel->name, "%s", name);
        }
    }
    if (channels->count == 0)
        return fail(error, "the EXR has no channels");
    qsort(channels->items, channels->count, sizeof(Channel), compare_channels);
    return true;
}

static bool choose_channels(Source *source, Exr *exr, const Band *band, Error *error) {
    Channels channels = {0};
    Paths names = {0};
    ChannelChoice choice;
    bool ok = list_channels(exr, &channels, error);
    for (size_t i = 0; ok && i < channels.count; i++)
        ok = paths_add(&names, channels.items[i].name, error);
    ok = ok && exr_choose_channels(&names, band, &choice, &source->notices, error);
    if (ok) {
        const Channel *chosen = channels.items + choice.first;
        exr->part = chosen->part;
        source->channels = chosen[choice.count - 1].part == exr->part ? choice.count : 1;
        for (int i = 0; i < source->channels; i++)
            exr->wanted[i] = chosen[i].index;
    }
    paths_free(&names);
    free(channels.items);
    return ok;
}

static bool describe_part(Source *source, Exr *exr, Error *error) {
    static const char *const types[] = {
        [EXR_PIXEL_UINT] = "UInt32", [EXR_PIXEL_HALF] = "Float16", [EXR_PIXEL_FLOAT] = "Float32"};
    exr_attr_box2i_t window;
    const exr_attr_chlist_t *channels;
    if (!check(exr, exr_get_data_window(exr->context, exr->part, &window), error) ||
        !check(exr, exr_get_channels(exr->context, exr->part, &channels), error))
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
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = on_complaint;
    setup.user_data = exr;
    setup.read_fn = on_read;
    setup.size_fn = on_size;
    exr->file = source->file;
    return check(exr, exr_start_read(&exr->context, "the file", &setup), error) &&
           choose_channels(source, exr, band, error) && describe_part(source, exr, error);
}
