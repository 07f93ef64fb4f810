// The scan lines are not compressed. OpenEXRCore's ZIP encoder silently garbles a line that does
// not shrink: in 3.1.5, and if it stays the very same size, up to 3.4.7.
#include "formats/exr_writer.h"

#include <openexr.h>

#include "base/memory.h"
#include "platform/stream.h"

struct ExrWriter {
    FILE *file;
    exr_context_t context;
    int part;
    int cols, rows, next_row;
};

// Results say as much, and the library would print it.
static void on_complaint(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)context, (void)code, (void)message;
}

// Never fails, so that whoever closes the stream finds the error there, with its cause.
static int64_t on_write(exr_const_context_t context, void *user_data, const void *data,
                        uint64_t size, uint64_t offset, exr_stream_error_func_ptr_t report_error) {
    (void)context, (void)report_error;
    const ExrWriter *writer = user_data;
    if (stream_seek(writer->file, offset))
        fwrite(data, 1, size, writer->file);
    return (int64_t)size;
}

static bool check(exr_result_t result, Error *error) {
    if (result == EXR_ERR_SUCCESS)
        return true;
    if (result == EXR_ERR_OUT_OF_MEMORY)
        return fail_memory(error);
    return fail(error, "cannot encode the EXR: %s", exr_get_default_error_message(result));
}

static bool write_header(ExrWriter *writer, const char *channel, Error *error) {
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = on_complaint;
    setup.user_data = writer;
    setup.write_fn = on_write;
    if (!check(exr_start_write(&writer->context, "the file", EXR_WRITE_FILE_DIRECTLY, &setup),
               error))
        return false;
    exr_context_t context = writer->context;
    if (!check(exr_add_part(context, NULL, EXR_STORAGE_SCANLINE, &writer->part), error))
        return false;
    if (!check(exr_initialize_required_attr_simple(context, writer->part, writer->cols,
                                                   writer->rows, EXR_COMPRESSION_NONE),
               error))
        return false;
    if (!check(exr_add_channel(context, writer->part, channel, EXR_PIXEL_FLOAT,
                               EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1),
               error))
        return false;
    return check(exr_write_header(context), error);
}

ExrWriter *exr_writer_open(FILE *file, int cols, int rows, const char *channel, Error *error) {
    ExrWriter *writer = allocate(1, sizeof *writer, error);
    if (!writer)
        return NULL;
    *writer = (ExrWriter){.file = file, .cols = cols, .rows = rows};
    if (write_header(writer, channel, error))
        return writer;
    exr_writer_close(writer);
    return NULL;
}

static bool encode_row(const ExrWriter *writer, const float *values, exr_encode_pipeline_t *encoder,
                       Error *error) {
    exr_context_t context = writer->context;
    exr_chunk_info_t chunk;
    if (!check(exr_write_scanline_chunk_info(context, writer->part, writer->next_row, &chunk),
               error))
        return false;
    if (!check(exr_encoding_initialize(context, writer->part, &chunk, encoder), error))
        return false;
    exr_coding_channel_info_t *channel = encoder->channels;
    channel->encode_from_ptr = (const uint8_t *)values;
    channel->user_data_type = EXR_PIXEL_FLOAT;
    channel->user_bytes_per_element = sizeof(float);
    channel->user_pixel_stride = sizeof(float);
    channel->user_line_stride = writer->cols * (int)sizeof(float);
    if (!check(exr_encoding_choose_default_routines(context, writer->part, encoder), error))
        return false;
    return check(exr_encoding_run(context, writer->part, encoder), error);
}

bool exr_writer_add(ExrWriter *writer, const float *values, int rows, Error *error) {
    for (int row = 0; row < rows; row++, values += writer->cols) {
        exr_encode_pipeline_t encoder = {0};
        bool ok = encode_row(writer, values, &encoder, error);
        exr_encoding_destroy(writer->context, &encoder);
        if (!ok)
            return false;
        writer->next_row++;
    }
    if (writer->next_row < writer->rows)
        return true;
    return check(exr_finish(&writer->context), error);
}

void exr_writer_close(ExrWriter *writer) {
    if (!writer)
        return;
    if (writer->context)
        exr_finish(&writer->context);
    free(writer);
}
