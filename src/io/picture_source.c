// Pictures as heightmaps.
#include "base/memory.h"
#include "io/formats.h"

typedef struct {
    const PictureFormat *format;
    Picture picture;
} State;

// Calls one of the format's functions on the whole file.
static bool with_file(Source *source, bool (*step)(Bytes, Picture *, Error *), Error *error) {
    uint8_t *data = file_read_all(&source->file, error);
    bool ok =
        data && step((Bytes){data, source->file.size}, &((State *)source->state)->picture, error);
    free(data);
    return ok;
}

static bool decode(Source *source, State *state, Error *error) {
    if (!with_file(source, state->format->decode, error))
        return false;
    const Picture *picture = &state->picture;
    return (picture->cols == source->cols && picture->rows == source->rows &&
            picture->white == source->white) ||
           fail(error, "the file changed while it was being read");
}

static bool read_channel(Source *source, int channel, Region region, float *out, Error *error) {
    State *state = source->state;
    const Picture *picture = &state->picture;
    if (!picture->samples && !decode(source, state, error))
        return false;
    size_t step = (size_t)picture->channels;
    for (int row = region.row; row < region.row + region.rows; row++) {
        size_t at =
            index_of(region.col, row, picture->cols) * step + (step > 2 ? (size_t)channel : 0);
        for (int col = 0; col < region.cols; col++, at += step)
            *out++ = (float)(picture->white > 255 ? ((const uint16_t *)picture->samples)[at]
                                                  : ((const uint8_t *)picture->samples)[at]);
    }
    return true;
}

static void close_picture(void *state) {
    picture_free(&((State *)state)->picture);
    free(state);
}

bool picture_source_open(Source *source, const PictureFormat *format, Bytes start, Error *error) {
    State *state = allocate(1, sizeof *state, error);
    if (!state)
        return false;
    state->format = format;
    source->state = state;
    source->close = close_picture;
    source->read = read_channel;
    source->format = format->name;
    // A JPEG's size may come after any amount of metadata.
    if (!(format == &jpeg_format ? with_file(source, format->read_header, error)
                                 : format->read_header(start, &state->picture, error)))
        return false;
    source->cols = state->picture.cols;
    source->rows = state->picture.rows;
    source->channels = state->picture.channels > 2 ? 3 : 1;
    source->white = state->picture.white;
    source->sample_type = state->picture.white > 255 ? "UInt16" : "Byte";
    return true;
}
