// Pictures as heightmaps. The header is read at once, and the pixels when they are first needed.
#include "base/memory.h"
#include "formats/decode_once.h"
#include "formats/formats.h"

enum { ALPHA = 3 }; // its place in a colour pixel

typedef struct {
    const PictureFormat *format;
    Picture picture;
    DecodeOnce once;
    int only_channel; // that the user chose, or -1
    bool is_web_tile;
} PictureReader;

// Calls one of the format's functions on the whole file.
static bool with_whole_file(Source *source, bool (*step)(Bytes, Picture *, Error *), Error *error) {
    PictureReader *reader = source->state;
    uint8_t *data = file_read_all(&source->file, error);
    if (!data)
        return false;
    bool ok = step((Bytes){.data = data, .size = source->file.size}, &reader->picture, error);
    free(data);
    return ok;
}

static bool decode(Source *source, Error *error) {
    PictureReader *reader = source->state;
    if (!with_whole_file(source, reader->format->decode, error))
        return false;
    const Picture *picture = &reader->picture;
    if (picture->cols != source->cols || picture->rows != source->rows ||
        picture->white != source->white)
        return fail(error, FILE_CHANGED);
    if (reader->only_channel >= picture->channels)
        return fail_advising(error, advice(REMEDY_OTHER_BAND), "has no alpha");
    return true;
}

static float sample_at(const Picture *picture, size_t index) {
    if (picture_sample_size(picture) == 2)
        return ((const uint16_t *)picture->samples)[index];
    return ((const uint8_t *)picture->samples)[index];
}

// Which of a pixel's samples holds one of the source's channels.
static int stored_channel(const PictureReader *reader, int channel) {
    if (reader->only_channel >= 0)
        return reader->only_channel;
    return reader->picture.channels > 2 ? channel : 0;
}

static bool read_channel(Source *source, int channel, Region region, float *out, Error *error) {
    PictureReader *reader = source->state;
    if (!decode_once(&reader->once, decode, source, error))
        return false;
    const Picture *picture = &reader->picture;
    size_t step = (size_t)picture->channels;
    size_t wanted = (size_t)stored_channel(reader, channel);
    bool has_voids = reader->is_web_tile && picture->channels > ALPHA;
    for (int row = region.row; row < region.row + region.rows; row++) {
        size_t pixel = index_of(region.col, row, picture->cols) * step;
        for (int col = 0; col < region.cols; col++, pixel += step) {
            bool is_void = has_voids && sample_at(picture, pixel + ALPHA) == 0;
            *out++ = is_void ? NAN : sample_at(picture, pixel + wanted);
        }
    }
    return true;
}

static bool choose_channel(Source *source, const Band *band, Error *error) {
    PictureReader *reader = source->state;
    char *colours[] = {"red", "green", "blue", "alpha"};
    char *greys[] = {"grey", "alpha"};
    Paths names = {.items = greys, .count = COUNT_OF(greys)};
    if (source->channels == 3)
        names = (Paths){.items = colours, .count = COUNT_OF(colours)};
    source->channels = 1;
    return band_find(band, &names, "channel", &reader->only_channel, error);
}

static bool read_header(Source *source, Bytes start, Error *error) {
    PictureReader *reader = source->state;
    if (reader->format == &jpeg_format) // its size may come after any amount of metadata
        return with_whole_file(source, jpeg_format.read_header, error);
    return reader->format->read_header(start, &reader->picture, error);
}

static void close_picture(void *state) {
    PictureReader *reader = state;
    picture_free(&reader->picture);
    free(reader);
}

bool picture_source_open(Source *source, const PictureFormat *format, Bytes start,
                         const SourceOptions *options, Error *error) {
    PictureReader *reader = allocate(1, sizeof *reader, error);
    if (!reader)
        return false;
    *reader =
        (PictureReader){.format = format, .only_channel = -1, .is_web_tile = options->is_web_tile};
    source->state = reader;
    source->close = close_picture;
    source->read = read_channel;
    source->format = format->name;
    if (!read_header(source, start, error))
        return false;

    const Picture *picture = &reader->picture;
    source->cols = picture->cols;
    source->rows = picture->rows;
    source->channels = picture->channels > 2 ? 3 : 1;
    source->white = picture->white;
    source->sample_type = picture_sample_size(picture) == 2 ? "UInt16" : "Byte";
    if (pgm_is_plain(start) && !source_notice_unended(source, error))
        return false;
    if (band_is_given(&options->band))
        return choose_channel(source, &options->band, error);
    return true;
}
