// OpenEXR, through its C library.
#include <openexr.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "io/formats.h"

typedef struct {
    exr_context_t context;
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
    bool ok = check(exr, exr_decoding_initialize(exr->context, 0, chunk, &decoder), error) &&
              reserve(&exr->chunk, &exr->chunk_capacity, plane * (size_t)decoder.channel_count,
                      sizeof(float), error);
    for (int c = 0; ok && c < decoder.channel_count; c++) {
        exr_coding_channel_info_t *channel = &decoder.channels[c];
        channel->decode_to_ptr = (uint8_t *)(exr->chunk + plane * (size_t)c);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_pixel_stride = channel->user_bytes_per_element = sizeof(float);
        channel->user_line_stride = chunk->width * (int)sizeof(float);
    }
    ok = ok && check(exr, exr_decoding_choose_default_routines(exr->context, 0, &decoder), error) &&
         check(exr, exr_decoding_run(exr->context, 0, &decoder), error);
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
    exr_get_storage(exr->context, 0, &storage);
    bool tiled = storage == EXR_STORAGE_TILED;
    int32_t width = source->cols, height = 0;
    if (!check(exr,
               tiled ? exr_get_tile_sizes(exr->context, 0, 0, 0, &width, &height)
                     : exr_get_scanlines_per_chunk(exr->context, 0, &height),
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
                tiled ? exr_read_tile_chunk_info(exr->context, 0, col / width, row / height, 0, 0,
                                                 &chunk)
                      : exr_read_scanline_chunk_info(exr->context, 0, exr->first_row + row, &chunk);
            ok = check(exr, found, error) && decode_chunk(source, &chunk, col, row, error);
        }
    return ok;
}

static bool read_channel(Source *source, int channel, Region region, float *out, Error *error) {
    Exr *exr = source->state;
    if (!exr->planes && !decode(source, exr, error))
        return false;
    for (int row = 0; row < region.rows; row++)
        memcpy(out + index_of(0, row, region.cols),
               exr->planes +
                   index_of(region.col, channel * source->rows + region.row + row, source->cols),
               (size_t)region.cols * sizeof *out);
    return true;
}

static int find_channel(const exr_attr_chlist_t *channels, const char *name) {
    for (int i = 0; i < channels->num_channels; i++)
        if (text_same(channels->entries[i].name.str, name))
            return i;
    return -1;
}

// Red, green and blue; else luminance or red; else the first that is not alpha.
static bool choose_channels(Source *source, Exr *exr, const exr_attr_chlist_t *channels,
                            Error *error) {
    for (int i = 0; i < channels->num_channels; i++)
        if (channels->entries[i].x_sampling != 1 || channels->entries[i].y_sampling != 1)
            return fail(error, "an EXR with subsampled colour is not read; save it as RGB");
    int *wanted = exr->wanted, alpha = find_channel(channels, "A"),
        luminance = find_channel(channels, "Y");
    for (int c = 0; c < 3; c++)
        wanted[c] = find_channel(channels, (const char *[]){"R", "G", "B"}[c]);
    source->channels = wanted[0] >= 0 && wanted[1] >= 0 && wanted[2] >= 0 ? 3 : 1;
    int first_not_alpha = alpha == 0 && channels->num_channels > 1 ? 1 : 0;
    if (source->channels == 1 && (luminance >= 0 || wanted[0] < 0))
        wanted[0] = luminance >= 0 ? luminance : first_not_alpha;
    const exr_attr_chlist_entry_t *first = &channels->entries[wanted[0]];
    if (source->channels == 1 && channels->num_channels - (alpha >= 0) > 1)
        notices_add(&source->notices,
                    "of its %d channels, %s is read; to read another, save it alone",
                    channels->num_channels, first->name.str);
    source->sample_type = first->pixel_type == EXR_PIXEL_HALF
                              ? "Float16"
                              : (first->pixel_type == EXR_PIXEL_FLOAT ? "Float32" : "UInt32");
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

bool exr_open(Source *source, const char *path, Error *error) {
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
    exr_attr_box2i_t window;
    const exr_attr_chlist_t *channels;
    if (!check(exr, exr_start_read(&exr->context, path, &setup), error) ||
        !check(exr, exr_get_data_window(exr->context, 0, &window), error) ||
        !check(exr, exr_get_channels(exr->context, 0, &channels), error))
        return false;
    source->cols = (int)clamp((double)window.max.x - window.min.x + 1, 0, 2e9);
    source->rows = (int)clamp((double)window.max.y - window.min.y + 1, 0, 2e9);
    exr->first_row = window.min.y;
    return channels->num_channels > 0 ? choose_channels(source, exr, channels, error)
                                      : fail(error, "the EXR has no channels");
}
