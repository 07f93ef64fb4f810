// PNG, written whole and by rows, and read back. Small files are spelled out chunk by chunk.
#include "support.h"

static Picture random_picture(int cols, int rows, int channels, unsigned white) {
    Picture picture = {.cols = cols, .rows = rows, .channels = channels, .white = white};
    Error error;
    assert_ok(picture_allocate(&picture, &error), error);
    for (size_t i = 0; i < area_of(cols * channels, rows); i++)
        picture_set_sample(&picture, i, (unsigned)random_below((int)white + 1));
    return picture;
}

static size_t row_size_of(const Picture *picture) {
    return area_of(picture->cols, picture->channels) * picture_sample_size(picture);
}

static void write_whole(const char *path, const Picture *picture) {
    FILE *file = fopen(path, "wb");
    require(file);
    Error error;
    assert_ok(png_write(file, picture, &error), error);
    fclose(file);
}

static void write_by_rows(const char *path, const Picture *picture) {
    FILE *file = fopen(path, "wb");
    require(file);
    Error error;
    PngWriter *writer = png_writer_open(file, picture, &error);
    assert_ok(writer, error);
    for (int row = 0; row < picture->rows;) {
        int rows = min_int(random_below(9), picture->rows - row);
        const uint8_t *first = (uint8_t *)picture->samples + row_size_of(picture) * (size_t)row;
        assert_ok(png_writer_add(writer, first, rows, &error), error);
        row += rows;
    }
    assert_false(png_writer_add(writer, picture->samples, 1, &error));
    png_writer_close(writer);
    fclose(file);
}

TEST(every_layout_reads_back_and_rows_make_the_same_file) {
    for (int channels = 1; channels <= 4; channels++)
        for (int bits = 8; bits <= 16; bits += 8) {
            Picture written = random_picture(131, 77, channels, (1U << bits) - 1);
            write_whole("whole.png", &written);
            write_by_rows("rows.png", &written);
            shell(0, "cmp whole.png rows.png");
            Picture read = read_picture("rows.png");
            assert_int_equal(read.channels, channels);
            assert_int_equal(read.white, written.white);
            assert_memory_equal(read.samples, written.samples, row_size_of(&written) * 77);
            picture_free(&read);
            picture_free(&written);
        }
}

static bool decodes(Bytes file, Error *error) {
    Picture picture = {0};
    bool ok = png_format.decode(file, &picture, error);
    picture_free(&picture);
    return ok;
}

TEST(a_cut_or_a_changed_byte_is_refused_wherever_it_is) {
    Picture picture = random_picture(9, 7, 1, 65535);
    write_whole("a.png", &picture);
    picture_free(&picture);
    size_t size;
    uint8_t *data = read_file("a.png", &size);
    Error error;
    assert_ok(decodes((Bytes){data, size}, &error), error);
    for (size_t length = 8; length < size; length++) {
        assert_false(decodes((Bytes){data, length}, &error));
        assert_contains(error.text, "cut off");
    }
    for (size_t at = 8; at < size; at++) {
        data[at] ^= 4;
        assert_false(decodes((Bytes){data, size}, &error));
        data[at] ^= 4;
    }
    free(data);
}

static void put_be32(FILE *file, uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8)
        putc((int)(value >> shift & 255), file);
}

// `chunk` is its type and then its data.
static void put_chunk(FILE *file, Bytes chunk) {
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < chunk.size; i++) {
        crc ^= chunk.data[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320U : 0);
    }
    put_be32(file, (uint32_t)chunk.size - 4);
    fwrite(chunk.data, 1, chunk.size, file);
    put_be32(file, ~crc);
}

// As one stored block of a zlib stream.
static void put_scanlines(FILE *file, Bytes lines) {
    uint8_t chunk[64] = "IDAT\x78\x01\x01";
    chunk[7] = (uint8_t)lines.size;
    chunk[9] = (uint8_t)~lines.size;
    chunk[10] = 0xFF;
    memcpy(chunk + 11, lines.data, lines.size);
    uint32_t sum = 1, sum_of_sums = 0; // Adler-32; so few bytes do not reach its modulus
    for (size_t i = 0; i < lines.size; i++) {
        sum += lines.data[i];
        sum_of_sums += sum;
    }
    for (size_t i = 0; i < 4; i++)
        chunk[11 + lines.size + i] = (uint8_t)((sum_of_sums << 16 | sum) >> (24 - 8 * i));
    put_chunk(file, (Bytes){chunk, 15 + lines.size});
}

#define BYTES(text)                                                                                \
    { (const uint8_t *)(text), sizeof(text) - 1 }

// A picture of 2 x 1 pixels, and what it should be read as.
typedef struct {
    uint8_t bits, colour_type, is_interlaced;
    int channels;
    Bytes chunks[2], scanlines;
    Bytes samples; // little-endian
} TwoPixels;

static void write_two_pixels(const char *path, const TwoPixels *png) {
    uint8_t header[17] = "IHDR\0\0\0\2\0\0\0\1";
    header[12] = png->bits;
    header[13] = png->colour_type;
    header[16] = png->is_interlaced;
    FILE *file = fopen(path, "wb");
    require(file);
    fputs("\x89PNG\r\n\x1A\n", file);
    put_chunk(file, (Bytes){header, sizeof header});
    for (int i = 0; i < COUNT_OF(png->chunks); i++)
        if (png->chunks[i].size > 0)
            put_chunk(file, png->chunks[i]);
    put_scanlines(file, png->scanlines);
    put_chunk(file, (Bytes)BYTES("IEND"));
    fclose(file);
}

TEST(palettes_transparency_few_bits_and_interlace) {
    // clang-format off
    static const TwoPixels cases[] = {
        {.bits = 2, .scanlines = BYTES("\0\x70"), .channels = 1, .samples = BYTES("\x55\xFF")},
        {.bits = 8, .is_interlaced = 1, .scanlines = BYTES("\0\5\0\6"),
         .channels = 1, .samples = BYTES("\5\6")},
        {.bits = 4, .chunks = {BYTES("tRNS\0\2")}, .scanlines = BYTES("\0\x12"),
         .channels = 2, .samples = BYTES("\x11\xFF\x22\0")},
        {.bits = 16, .chunks = {BYTES("tRNS\1\2")}, .scanlines = BYTES("\0\1\2\2\1"),
         .channels = 2, .samples = BYTES("\2\1\0\0\1\2\xFF\xFF")},
        {.bits = 8, .colour_type = 2, .chunks = {BYTES("tRNS\0\4\0\5\0\6")},
         .scanlines = BYTES("\0\1\2\3\4\5\6"), .channels = 4, .samples = BYTES("\1\2\3\xFF\4\5\6\0")},
        {.bits = 1, .colour_type = 3, .chunks = {BYTES("PLTE\1\2\3\4\5\6")},
         .scanlines = BYTES("\0\x80"), .channels = 3, .samples = BYTES("\4\5\6\1\2\3")},
        {.bits = 8, .colour_type = 3, .chunks = {BYTES("PLTE\1\2\3\4\5\6"), BYTES("tRNS\7")},
         .scanlines = BYTES("\0\1\0"), .channels = 4, .samples = BYTES("\4\5\6\xFF\1\2\3\7")},
        // Neither gamma nor malformed metadata bears on heights.
        {.bits = 8, .chunks = {BYTES("gAMA\0\0\x10\0"), BYTES("iCCP?")},
         .scanlines = BYTES("\0\5\6"), .channels = 1, .samples = BYTES("\5\6")},
    };
    // clang-format on
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_two_pixels("a.png", &cases[i]);
        Picture picture = read_picture("a.png");
        assert_int_equal(picture.channels, cases[i].channels);
        assert_int_equal(row_size_of(&picture), cases[i].samples.size);
        assert_memory_equal(picture.samples, cases[i].samples.data, cases[i].samples.size);
        picture_free(&picture);
    }
}

RUN_TESTS(CASE(every_layout_reads_back_and_rows_make_the_same_file),
          CASE(a_cut_or_a_changed_byte_is_refused_wherever_it_is),
          CASE(palettes_transparency_few_bits_and_interlace))
