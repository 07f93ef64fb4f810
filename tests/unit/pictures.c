// Pictures and raw files, from bytes that are spelled out here.
#include "loaded.h"

#define WRITE(path, bytes) write_file(path, bytes, sizeof(bytes) - 1)
#define GREYS "\0\0\0\0\x33\x33\x33\0\x66\x66\x66\0\xFF\xFF\xFF\0"
#define TRUE_GREYS "\1\1\1\0\2\2\2\0\3\3\3\0\4\4\4\0"

typedef struct {
    int cols, rows, bits, compression;
    uint32_t extra; // bytes before the pixels: masks, a palette, or the rest of a longer header
    uint32_t size;  // of the header; 0 for the usual 40
} BmpHeader;

static void write_bmp(BmpHeader header, const char *body, size_t size) {
    uint32_t fields[13] = {[2] = 54 + header.extra,
                           [3] = header.size ? header.size : 40,
                           [4] = (uint32_t)header.cols,
                           [5] = (uint32_t)header.rows,
                           [6] = (uint32_t)(1 | header.bits << 16),
                           [7] = (uint32_t)header.compression};
    char bytes[256] = "BM";
    memcpy(bytes + 2, fields, sizeof fields);
    memcpy(bytes + 54, body, size);
    write_file("a", bytes, 54 + size);
}

#define WRITE_BMP(body, ...) write_bmp((BmpHeader){__VA_ARGS__}, body, sizeof(body) - 1)

TEST(bmp_palettes_runs_and_row_orders) {
    WRITE_BMP(GREYS "\x32\x10\0\0\x01\x20\0\0", .cols = 3, .rows = 2, .bits = 4, .extra = 16);
    assert_heights(loaded("a --height 5"), 1e-6, 0, 1, 2, 5, 2, 1);
    assert_string_equal(said(), "");
    WRITE_BMP(GREYS "\x32\x10\0\0\x01\x20\0\0", .cols = 3, .rows = -2, .bits = 4, .extra = 16);
    assert_heights(loaded("a --height 5"), 1e-6, 5, 2, 1, 0, 1, 2);
    WRITE_BMP(GREYS "\0\3\3\2\1\0\0\0\0\2\1\0\2\3\0\1", .cols = 3, .rows = 2, .bits = 8,
              .compression = 1, .extra = 16);
    assert_heights(loaded("a --height 5"), 1e-6, 0, 5, 5, 5, 2, 1);
    WRITE_BMP(GREYS "\3\x12\0\0\0\3\x32\x10\0\1", .cols = 3, .rows = 2, .bits = 4, .compression = 2,
              .extra = 16);
    assert_heights(loaded("a --height 5"), 1e-6, 5, 2, 1, 1, 2, 1);
    WRITE("a", "BM\0\0\0\0\0\0\0\0\x20\0\0\0\x0C\0\0\0\2\0\2\0\1\0\1\0\0\0\0\xFF\xFF\xFF\x80\0\0\0"
               "\x40\0\0\0");
    assert_heights(loaded("a --height 5"), 1e-6, 0, 5, 5, 0);
}

// The first is stb_image's to read. It would refuse or misread the rest.
TEST(bmp_true_colour_in_any_header) {
    WRITE_BMP(TRUE_GREYS, .cols = 2, .rows = 2, .bits = 32);
    assert_heights(loaded("a --height 255"), 1e-4, 3, 4, 1, 2);
    WRITE_BMP(GREYS TRUE_GREYS, .cols = 2, .rows = 2, .bits = 32, .extra = 16);
    assert_heights(loaded("a --height 255"), 1e-4, 3, 4, 1, 2);
    WRITE_BMP("\0\0\xFF\0\0\xFF\0\0\xFF\0\0\0\0\0\0\xFF" TRUE_GREYS, .cols = 2, .rows = 2,
              .bits = 32, .compression = 3, .extra = 16, .size = 56);
    assert_heights(loaded("a --height 255"), 1e-4, 3, 4, 1, 2);
    WRITE_BMP("\0\0\xF0\x3F\0\xFC\x0F\0\xFF\3\0\0"
              "\1\4\x10\0\2\x08\x20\0\3\x0C\x30\0\xFF\xFF\xFF\x3F",
              .cols = 2, .rows = 2, .bits = 32, .compression = 3, .extra = 12);
    assert_heights(loaded("a --height 1023"), 0.01, 3, 1023, 1, 2);
}

TEST(bmp_bit_fields_become_luma) {
    WRITE_BMP("\0\xF8\0\0\xE0\7\0\0\x1F\0\0\0\x1F\0\xFF\xFF\0\xF8\xE0\7", .cols = 2, .rows = 2,
              .bits = 16, .compression = 3, .extra = 12);
    assert_heights(loaded("a --height 1000"), 1e-3, 299, 587, 114, 1000);
    assert_contains(said(), "--units terrain-rgb");
}

TEST(damaged_bmps_are_refused) {
    WRITE_BMP(GREYS "\x32\x90\0\0\x01\x20\0\0", .cols = 3, .rows = 2, .bits = 4, .extra = 16);
    assert_contains(refused("a"), "not in the palette");
    WRITE_BMP(GREYS "\3\1\0\0\2\1", .cols = 3, .rows = 2, .bits = 8, .compression = 1, .extra = 16);
    assert_contains(refused("a"), "a: the BMP is cut off");
    WRITE_BMP(GREYS "\xF0\1\0\1", .cols = 3, .rows = 2, .bits = 8, .compression = 1, .extra = 16);
    assert_contains(refused("a"), "leaves the picture");
    WRITE_BMP("\1\1\1\2\2\2\0\0\3\3\3\4\4", .cols = 2, .rows = 2, .bits = 24);
    assert_contains(refused("a"), "a: the BMP is cut off");
}

TEST(pictures_past_a_limit_are_refused_from_their_headers) {
    WRITE_BMP("", .cols = 1048577, .rows = 2, .bits = 24);
    assert_contains(refused("a"), "limit of 1,048,576 a side");
    WRITE_BMP("", .cols = 1048576, .rows = 2, .bits = 24);
    assert_contains(refused("a"), "cut off");
    WRITE_BMP("", .cols = 20000, .rows = 15001, .bits = 24);
    assert_contains(refused("a"), "limit of 300 million");
    assert_contains(refused("a"), "gdal_translate");
}

TEST(pgm_spans_its_maxval_in_either_form) {
    WRITE("a.bmp", "P5\n# ten bits\n2 2\n1000\n\0\0\0\xFA\1\xF4\3\xE8");
    assert_heights(loaded("a.bmp --height 100"), 1e-5, 0, 25, 50, 100);
    WRITE("a", "P5\r\n2 2\r\n20\r\n\0\5\n\x14");
    assert_heights(loaded("a --height 100"), 1e-5, 0, 25, 50, 100);
    WRITE("a", "P2\r\n2 2 # size\r\n4\r\n0 1\r\n\r\n2 4");
    assert_heights(loaded("a --height 100"), 1e-5, 0, 25, 50, 100);
    WRITE("a", "P2 2 2 4 0 1 2 5");
    assert_contains(refused("a"), "sample 4");
}

TEST(tga_runs_are_read_and_counted) {
    WRITE("a", "\0\0\x0B\0\0\0\0\0\0\0\0\0\2\0\2\0\x08\0\x81\xFF\1\0\x33");
    assert_heights(loaded("a --height 5"), 1e-6, 0, 1, 5, 5);
    shell(0, "truncate -s -1 a");
    assert_contains(refused("a"), "cut off");
}

TEST(png_keeps_16_bits_and_checks_its_sums) {
    write_heights_png("a.png", (float[]){32768, 32769, 0, 65535}, 2, 2, 65535);
    assert_heights(loaded("a.png --height 65535"), 0, 32768, 32769, 0, 65535);
    shell(0, "cp a.png b.png && printf x | dd of=b.png bs=1 seek=46 conv=notrunc");
    assert_contains(refused("b.png"), "b.png: the PNG is damaged");
    // The pixels' checksum stands before the 12 bytes of the last chunk.
    shell(0, "printf x | dd of=a.png bs=1 seek=$(($(wc -c <a.png) - 13)) conv=notrunc");
    assert_contains(refused("a.png"), "checksum");
}

TEST(web_tiles_are_decoded_before_they_are_stretched) {
    WRITE("a", "P3 2 2 255  1 134 255  1 135 1  1 134 255  1 135 1");
    WRITE("b", "P2 3 2 1 0 0 0 0 0 0");
    assert_heights(loaded("a b --units terrain-rgb,m --cell 9"), 1e-4, 9.5, 9.6, 9.7, 9.5, 9.6,
                   9.7);
    assert_contains(said(), "a: its 2 x 2 samples are stretched");
    WRITE("a", "P3 2 2 255  128 0 0  128 1 128  127 255 0  129 0 0");
    assert_heights(loaded("a --units terrarium --cell 9"), 0, 0, 1.5, -1, 256);
    assert_contains(refused("b --units terrarium"), "8-bit colour");
}

TEST(raw_types_sizes_and_byte_orders) {
    WRITE("a.RAW", "\0\0\1\0\0\1\xFF\xFF");
    assert_heights(loaded("a.RAW --height 65535"), 0, 0, 1, 256, 65535);
    assert_heights(loaded("a.RAW --height 65535 --flip --raw 2x2:u16be"), 0, 1, 65535, 0, 256);
    assert_heights(loaded("a.RAW --raw 2x2:i16"), 0, 0, 1, 256, -1);
    assert_contains(said(), "--cell");
    WRITE("b.raw", "\0\1\2\3");
    assert_heights(loaded("b.raw --height 255"), 1e-6, 0, 1, 2, 3);
    assert_contains(said(), "8-bit");
    shell(0, "truncate -s 1320 c.r16");
    assert_contains(refused("c.r16"), "1320 bytes");
    assert_contains(refused("c.r16"), "33x20:u16");
}

TEST(samples_that_spell_a_signature_are_still_raw) {
    static const char starts[][9] = {"\x89PNG\r\n\x1A\n",      "II*\0\10\0\0\0", "v/1\1\2\0\0\0",
                                     "\x1F\x8B\x08\0\0\0\0\0", "P5 2 2 9",       "ncols 22"};
    for (int i = 0; i < COUNT_OF(starts); i++) {
        double first = read_le16((const uint8_t *)starts[i]);
        write_file("a.bin", starts[i], 8);
        write_file("a.r16", starts[i], 8);
        assert_near(sample_m(loaded("a.bin --raw 2x2 --height 65535"), 0, 0), first, 0.01);
        assert_near(sample_m(loaded("a.r16 --height 65535"), 0, 0), first, 0.01);
    }
    WRITE("a.pgm", "P5 2 2 255 \1\2\3\4\n"); // 16 bytes, but it is what its name says
    assert_heights(loaded("a.pgm --raw 4x4 --height 255"), 1e-6, 1, 2, 3, 4);
}

TEST(the_wrong_byte_order_is_noticed) {
    float *heights = rugged_heights(65, 65, 65535);
    uint16_t samples[65 * 65];
    for (int i = 0; i < COUNT_OF(samples); i++)
        samples[i] = (uint16_t)heights[i];
    free(heights);
    write_file("a.raw", samples, sizeof samples);
    shell(0, "dd if=a.raw of=b.raw conv=swab");
    loaded("a.raw b.raw");
    assert_string_equal(said(),
                        "b.raw: is far smoother in the other byte order; try --raw 65x65:u16be\n");
}

TEST(floats_are_relative_only_if_all_of_them_are) {
    write_file("a.r32", (float[]){0, 0.5F, 1, 1}, 16);
    write_file("b.r32", (float[]){30, 60, 45, INFINITY}, 16);
    assert_heights(loaded("a.r32 --cell 100"), 1e-6, 0, 7.5, 15, 15);
    write_file("b.r32", (float[]){30, INFINITY, 45, 60}, 16);
    const Terrain *terrain = loaded("a.r32 b.r32");
    assert_heights(terrain, 0, 0, 0.5, 1, 1);
    assert_true(isnan(sample_m(terrain, 1, 1)));
    assert_near(terrain->grid.cell_x, 60 / 0.15, 1e-9);
    assert_near(loaded("a.r32 --height 512 --offset -256")->floor_m, -256, 0);
}

TEST(crop_and_max_size_keep_heights_and_extent) {
    WRITE("a", "P2 5 3 100  0 1 2 3 4  10 11 12 13 14  20 21 22 23 24");
    assert_heights(loaded("a --cell 10 --crop -10,0,15,10"), 1e-6, 0.06, 0.12, 0.18, 0.66, 0.72,
                   0.78);
    const Terrain *terrain = loaded("a --height 100 --max-size 3");
    // The plane 10 row + col, at the centres of 3 x 2 cells that cover the same 5 x 3.
    double west = 1.0 / 3, east = 11.0 / 3;
    assert_heights(terrain, 1e-5, 2.5 + west, 4.5, 2.5 + east, 17.5 + west, 19.5, 17.5 + east);
    assert_near(terrain->grid.cell_x, 5.0 / 3, 1e-12);
    assert_near(terrain->grid.cell_z, 1.5, 1e-12);
    // Cells of 40 m are chosen.
    assert_heights(loaded("a --units m --crop 0,-45,45,0"), 0, 12, 13, 22, 23);
    assert_contains(refused("a --crop 7,7,9,9"), "spans -2,-1,2,1");
}

// A fuzzer found that stb_image reads outside its memory when a table is missing or overfull.
TEST(a_jpeg_needs_sound_huffman_tables) {
    FILE *file = fopen("a.jpg", "wb");
    require(file);
    uint8_t greys[] = {9, 9, 9, 9};
    Picture picture = {.cols = 2, .rows = 2, .channels = 1, .white = 255, .samples = greys};
    Error error;
    assert_ok(jpeg_write(file, &picture, &error), error);
    fclose(file);
    assert_heights(loaded("a.jpg --height 255"), 1, 9, 9, 9, 9);
    size_t size;
    size_t at = 0;
    uint8_t *data = read_file("a.jpg", &size);
    while (data[at] != 0xFF || data[at + 1] != 0xC4)
        require(++at < size);
    data[at + 1] = 0xFE; // now a comment
    write_file("missing.jpg", data, size);
    data[at + 1] = 0xC4;
    data[at + 20] = 255;
    write_file("overfull.jpg", data, size);
    free(data);
    assert_contains(refused("missing.jpg"), "Huffman table");
    assert_contains(refused("overfull.jpg"), "damaged");
}

RUN_TESTS(CASE(bmp_palettes_runs_and_row_orders), CASE(bmp_true_colour_in_any_header),
          CASE(bmp_bit_fields_become_luma),
          CASE(pictures_past_a_limit_are_refused_from_their_headers),
          CASE(damaged_bmps_are_refused), CASE(pgm_spans_its_maxval_in_either_form),
          CASE(tga_runs_are_read_and_counted), CASE(png_keeps_16_bits_and_checks_its_sums),
          CASE(web_tiles_are_decoded_before_they_are_stretched),
          CASE(raw_types_sizes_and_byte_orders), CASE(samples_that_spell_a_signature_are_still_raw),
          CASE(the_wrong_byte_order_is_noticed), CASE(floats_are_relative_only_if_all_of_them_are),
          CASE(crop_and_max_size_keep_heights_and_extent), CASE(a_jpeg_needs_sound_huffman_tables))
