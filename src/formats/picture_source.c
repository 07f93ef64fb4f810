// Pictures as heightmaps.
#include "base/memory.h"
#include "formats/formats.h"

typedef struct {
    const PictureFormat *format;
    Picture picture;
    int only_channel; // that --band chose, or -1
    bool is_web_tile;
} State;

enum { ALPHA = 3 };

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
    if (picture->cols != source->cols || picture->rows != source->rows ||
        picture->white != source->white)
        return fail(error, "the file changed while it was being read");
    return state->only_channel < picture->channels ||
           fail_advising(error, advice(REMEDY_OTHER_BAND), "has no alpha");
}

static float sample_at(const Picture *picture, size_t at) {
    return (float)(picture->white > 255 ? ((const uint16_t *)picture->samples)[at]
                                        : ((const uint8_t *)picture->samples)[at]);
}

static bool read_channel(Source *source, int channel, Region region, float *out, Error *error) {
    State *state = source->state;
    const Picture *picture = &state->picture;
    if (!picture->samples && !decode(source, state, error))
        return false;
    size_t step = (size_t)picture->channels;
    size_t wanted = (size_t)max_int(step > 2 ? channel : 0, state->only_channel);
    bool has_voids = state->is_web_tile && picture->channels > ALPHA;
    for (int row = region.row; row < region.row + region.rows; row++) {
        size_t at = index_of(region.col, row, picture->cols) * step;
        for (int col = 0; col < region.cols; col++, at += step) {
            bool is_void = has_voids && sample_at(picture, at + ALPHA) == 0;
            *out++ = is_void ? NAN : sample_at(picture, at + wanted);
        }
    }
    return true;
}

static bool choose_channel(Source *source, State *state, const Band *band, Error *error) {
    char *colours[] = {"red", "green", "blue", "alpha"}, *grey[] = {"grey", "alpha"};
    Paths names = source->channels == 3 ? (Paths){.items = colours, .count = COUNT_OF(colours)}
                                        : (Paths){.items = grey, .count = COUNT_OF(grey)};
    source->channels = 1;
    return band_find(band, &names, "channel", &state->only_channel, error);
}

static void close_picture(void *state) {
    picture_free(&((State *)state)->picture);
    free(state);
}

bool picture_source_open(Source *source, const PictureFormat *format, Bytes start,
                         const SourceOptions *options, Error *error) {
    State *state = allocate(1, sizeof *state, error);
    if (!state)
        return false;
    *state = (State){.format = format, .only_channel = -1, .is_web_tile = options->is_web_tile};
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
    bool is_text = format == &pgm_format && start.data[1] < '5';
    if (is_text && !source_notice_unended(source, error))
        return false;
    return !band_is_given(&options->band) || choose_channel(source, state, &options->band, error);
}
