// PNG, read and written with libspng.
#include <limits.h>
#include <spng.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "formats/picture.h"

enum {
    IHDR_END = 33,
    MAX_METADATA_BYTES = 256 << 20, // once inflated; libspng keeps text and colour profiles
    DEFLATE_LEVEL = 3               // 6 takes two to three times as long, to save about a tenth
};

static bool fail_decoding(int code, Error *error) {
    switch (code) {
    case SPNG_EMEM:
        return fail_memory(error);
    case SPNG_IO_ERROR:
        return fail(error, "the PNG is cut off");
    case SPNG_ECHUNK_CRC:
        return fail(error, "the PNG is damaged: a checksum does not match");
    default:
        return fail(error, "the PNG is damaged: %s", spng_strerror(code));
    }
}

static bool matches(Bytes start) {
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    return start.size >= sizeof signature && memcmp(start.data, signature, sizeof signature) == 0;
}

// The IHDR chunk always comes first, so its fields have fixed places.
static bool read_header(Bytes start, Picture *picture, Error *error) {
    if (start.size < IHDR_END)
        return fail(error, "the PNG is cut off");
    uint32_t cols = read_be32(start.data + 16), rows = read_be32(start.data + 20);
    if (memcmp(start.data + 12, "IHDR", 4) != 0 || cols > INT_MAX || rows > INT_MAX)
        return fail(error, "the PNG's header is damaged");
    int bit_depth = start.data[24];
    bool has_colour = start.data[25] & SPNG_COLOR_TYPE_TRUECOLOR;
    *picture = (Picture){.cols = (int)cols,
                         .rows = (int)rows,
                         .channels = has_colour ? 3 : 1,
                         .white = bit_depth == 16 ? 65535 : 255};
    return true;
}

typedef struct {
    int format; // one of SPNG_FMT_*
    int channels;
} PixelLayout;

// The narrowest layout of 8 or 16 bits that loses nothing. A tRNS chunk becomes an alpha channel.
static PixelLayout choose_layout(const struct spng_ihdr *header, bool has_trns) {
    bool is_deep = header->bit_depth == 16;
    switch (header->color_type) {
    case SPNG_COLOR_TYPE_GRAYSCALE_ALPHA:
        return (PixelLayout){SPNG_FMT_PNG, 2};
    case SPNG_COLOR_TYPE_TRUECOLOR_ALPHA:
        return (PixelLayout){SPNG_FMT_PNG, 4};
    case SPNG_COLOR_TYPE_GRAYSCALE:
        if (has_trns)
            return (PixelLayout){is_deep ? SPNG_FMT_GA16 : SPNG_FMT_GA8, 2};
        return (PixelLayout){is_deep ? SPNG_FMT_PNG : SPNG_FMT_G8, 1};
    default: // true colour, or a palette
        if (has_trns)
            return (PixelLayout){is_deep ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8, 4};
        return (PixelLayout){is_deep ? SPNG_FMT_PNG : SPNG_FMT_RGB8, 3};
    }
}

// Returns libspng's code. What it allocates is left in the picture, even on failure.
static int decode_samples(spng_ctx *decoder, Picture *picture) {
    struct spng_ihdr header;
    int code = spng_get_ihdr(decoder, &header);
    if (code != SPNG_OK)
        return code;
    struct spng_trns trns;
    code = spng_get_trns(decoder, &trns);
    if (code != SPNG_OK && code != SPNG_ECHUNKAVAIL)
        return code;

    PixelLayout layout = choose_layout(&header, code == SPNG_OK);
    size_t size;
    code = spng_decoded_image_size(decoder, layout.format, &size);
    if (code != SPNG_OK)
        return code;
    picture->channels = layout.channels;
    picture->samples = calloc(size, 1);
    if (!picture->samples)
        return SPNG_EMEM;
    code = spng_decode_image(decoder, picture->samples, size, layout.format, SPNG_DECODE_TRNS);
    if (code != SPNG_OK)
        return code;
    // The pixels' last checksum is only met on the way to the end of the file.
    return spng_decode_chunks(decoder);
}

// The end of the file is given as an error, since libspng overlooks one within the last checksum.
static int read_from_bytes(spng_ctx *decoder, void *bytes, void *out, size_t size) {
    (void)decoder;
    Bytes *rest = bytes;
    if (size > rest->size)
        return SPNG_IO_ERROR;
    memcpy(out, rest->data, size);
    rest->data += size;
    rest->size -= size;
    return SPNG_OK;
}

// Leave the checksum settings alone: in libspng 0.7.3, ignoring those of metadata ignores them all.
static bool decode(Bytes file, Picture *picture, Error *error) {
    if (!read_header(file, picture, error))
        return false;
    spng_ctx *decoder = spng_ctx_new(0);
    if (!decoder)
        return fail_memory(error);
    spng_set_chunk_limits(decoder, MAX_METADATA_BYTES, MAX_METADATA_BYTES);
    spng_set_option(decoder, SPNG_CHUNK_COUNT_LIMIT, INT_MAX);
    spng_set_png_stream(decoder, read_from_bytes, &file);
    int code = decode_samples(decoder, picture);
    spng_ctx_free(decoder);
    if (code != SPNG_OK)
        return fail_decoding(code, error);
    return true;
}

const PictureFormat png_format = {
    .name = "PNG", .matches = matches, .read_header = read_header, .decode = decode};

struct PngWriter {
    spng_ctx *encoder;
    size_t row_size;
    int rows_left;
};

static bool fail_encoding(int code, Error *error) {
    if (code == SPNG_EMEM)
        return fail_memory(error);
    return fail(error, "cannot encode the PNG: %s", spng_strerror(code));
}

// Never fails, so that whoever closes the stream finds the error there, with its cause.
static int write_to_stream(spng_ctx *encoder, void *file, void *data, size_t size) {
    (void)encoder;
    fwrite(data, 1, size, file);
    return SPNG_OK;
}

static int start_encoding(spng_ctx *encoder, FILE *file, const Picture *shape) {
    static const uint8_t colour_types[] = {[1] = SPNG_COLOR_TYPE_GRAYSCALE,
                                           [2] = SPNG_COLOR_TYPE_GRAYSCALE_ALPHA,
                                           [3] = SPNG_COLOR_TYPE_TRUECOLOR,
                                           [4] = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    struct spng_ihdr header = {.width = (uint32_t)shape->cols,
                               .height = (uint32_t)shape->rows,
                               .bit_depth = (uint8_t)(8 * picture_sample_size(shape)),
                               .color_type = colour_types[shape->channels]};
    spng_set_png_stream(encoder, write_to_stream, file);
    spng_set_option(encoder, SPNG_IMG_COMPRESSION_LEVEL, DEFLATE_LEVEL);
    spng_set_option(encoder, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_PAETH);
    int code = spng_set_ihdr(encoder, &header);
    if (code != SPNG_OK)
        return code;
    return spng_encode_image(encoder, NULL, 0, SPNG_FMT_PNG,
                             SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
}

PngWriter *png_writer_open(FILE *file, const Picture *shape, Error *error) {
    PngWriter *writer = allocate(1, sizeof *writer, error);
    if (!writer)
        return NULL;
    writer->row_size = area_of(shape->cols, shape->channels) * picture_sample_size(shape);
    writer->rows_left = shape->rows;
    writer->encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    int code = writer->encoder ? start_encoding(writer->encoder, file, shape) : SPNG_EMEM;
    if (code != SPNG_OK) {
        fail_encoding(code, error);
        png_writer_close(writer);
        return NULL;
    }
    return writer;
}

bool png_writer_add(PngWriter *writer, const void *samples, int rows, Error *error) {
    if (rows > writer->rows_left)
        return fail(error, "cannot encode the PNG: it was given more rows than it has");
    writer->rows_left -= rows;
    const uint8_t *next = samples;
    for (int row = 0; row < rows; row++, next += writer->row_size) {
        int code = spng_encode_row(writer->encoder, next, writer->row_size);
        if (code != SPNG_OK && code != SPNG_EOI)
            return fail_encoding(code, error);
    }
    return true;
}

void png_writer_close(PngWriter *writer) {
    if (!writer)
        return;
    spng_ctx_free(writer->encoder);
    free(writer);
}

bool png_write(FILE *file, const Picture *picture, Error *error) {
    PngWriter *writer = png_writer_open(file, picture, error);
    if (!writer)
        return false;
    bool ok = png_writer_add(writer, picture->samples, picture->rows, error);
    png_writer_close(writer);
    return ok;
}
