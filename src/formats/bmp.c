// BMP, the format of the two demo maps. stb_image decodes it: see `decode`, at the end.
//
// The rest of this file reads the header, for two reasons. stb_image takes a cut-off file or a
// pixel outside the palette without complaint, so those are refused first. And a few rare kinds,
// which it refuses or misreads, go to bmp_rare.c.
#include "formats/bmp.h"

#include <stdlib.h>
#include <string.h>

// Sizes in bytes. The file header is followed by one of the others, which starts with its own size.
enum {
    FILE_HEADER = 14,
    OS2_HEADER = 12,
    SHORTEST_HEADER = 16, // of all the rest
    WINDOWS_HEADER = 40,
    OS2_V2_HEADER = 64,
    WINDOWS_V4_HEADER = 108,
    WINDOWS_V5_HEADER = 124,
    MASKS_SIZE = 12 // they follow the first 40 bytes of a header, within it or after it
};

static bool matches(Bytes start) {
    if (start.size < FILE_HEADER + 4 || memcmp(start.data, "BM", 2) != 0)
        return false;
    uint32_t size = read_le32(start.data + FILE_HEADER);
    return size == OS2_HEADER || (size >= SHORTEST_HEADER && size <= WINDOWS_V5_HEADER);
}

static Bmp read_os2_fields(const uint8_t *header) {
    return (Bmp){.cols = (int)read_le16(header + 4),
                 .rows = (int)read_le16(header + 6),
                 .planes = (int)read_le16(header + 8),
                 .bits = (int)read_le16(header + 10),
                 .palette_entry_size = 3};
}

static Bmp read_windows_fields(const uint8_t *header) {
    int32_t height = (int32_t)read_le32(header + 8);
    return (Bmp){.cols = (int32_t)read_le32(header + 4),
                 .rows = height == INT32_MIN ? -1 : abs(height),
                 .is_top_down = height < 0,
                 .planes = (int)read_le16(header + 12),
                 .bits = (int)read_le16(header + 14),
                 .compression = read_le32(header + 16),
                 .palette_count = read_le32(header + 32),
                 .palette_entry_size = 4};
}

static void read_masks(Bmp *bmp, const uint8_t *fields) {
    bool are_given = bmp->compression == BMP_BIT_FIELDS || bmp->compression == BMP_ALPHA_BIT_FIELDS;
    for (size_t i = 0; i < 3; i++) {
        uint32_t usual = bmp->bits == 16 ? 0x7C00U >> 5 * i : 0xFF0000U >> 8 * i;
        bmp->masks[i] = are_given ? read_le32(fields + 4 * i) : usual;
    }
}

static bool is_supported(const Bmp *bmp) {
    int bits = bmp->bits;
    switch (bmp->compression) {
    case BMP_PLAIN:
        return bits == 1 || bits == 2 || bits == 4 || bits == 8 || bits == 16 || bits == 24 ||
               bits == 32;
    case BMP_RLE8:
        return bits == 8;
    case BMP_RLE4:
        return bits == 4;
    case BMP_BIT_FIELDS: // to OS/2, the same number means Huffman coding
    case BMP_ALPHA_BIT_FIELDS:
        return bmp->header_size != OS2_V2_HEADER && (bits == 16 || bits == 32);
    default:
        return false;
    }
}

static bool parse(Bytes file, Bmp *bmp, Error *error) {
    if (!matches(file))
        return fail(error, "the BMP's header is damaged");
    uint32_t header_size = read_le32(file.data + FILE_HEADER);
    size_t left = file.size - FILE_HEADER;
    if (left < header_size)
        return fail(error, "the BMP is cut off");
    uint8_t header[WINDOWS_HEADER + MASKS_SIZE] = {0}; // what a short header leaves out is zero
    size_t wanted = header_size < WINDOWS_HEADER ? header_size : sizeof header;
    memcpy(header, file.data + FILE_HEADER, wanted < left ? wanted : left);

    *bmp = header_size == OS2_HEADER ? read_os2_fields(header) : read_windows_fields(header);
    bmp->header_size = header_size;
    bmp->palette_at = FILE_HEADER + header_size;
    bmp->pixels_at = read_le32(file.data + 10);
    if (bmp->cols < 0 || bmp->rows < 0 || bmp->pixels_at < bmp->palette_at)
        return fail(error, "the BMP's header is damaged");
    if (!is_supported(bmp))
        return fail(error, "a BMP of %d bits with compression %u is not read; save it uncompressed",
                    bmp->bits, bmp->compression);
    read_masks(bmp, header + WINDOWS_HEADER);
    bmp->palette_room = (bmp->pixels_at - bmp->palette_at) / bmp->palette_entry_size;
    if (bmp->palette_count == 0 || bmp->palette_count > bmp->palette_room)
        bmp->palette_count = bmp->palette_room;
    return true;
}

// The largest value of a bit field.
static uint32_t field_top(uint32_t mask) {
    uint32_t lowest_bit = mask & (0U - mask);
    return mask ? mask / lowest_bit : 1;
}

static Picture shape_of(const Bmp *bmp) {
    Picture shape = {.cols = bmp->cols, .rows = bmp->rows, .channels = 3, .white = 255};
    for (int i = 0; i < 3; i++)
        if (field_top(bmp->masks[i]) > 255)
            shape.white = 65535;
    return shape;
}

static bool read_header(Bytes start, Picture *picture, Error *error) {
    Bmp bmp;
    if (!parse(start, &bmp, error))
        return false;
    *picture = shape_of(&bmp);
    return true;
}

// Whether stb_image reads the file, and reads it right. Version 2.27 refuses runs, 2 bits a pixel,
// wide fields and true colour that carries a palette. It loses the last colours of an OS/2 palette,
// misplaces the masks of a 56-byte header, and does not round a field of 5 or 6 bits.
static bool suits_stb(const Bmp *bmp) {
    bool is_usual_header = bmp->header_size == WINDOWS_HEADER ||
                           bmp->header_size == WINDOWS_V4_HEADER ||
                           bmp->header_size == WINDOWS_V5_HEADER;
    bool has_masks = bmp->compression == BMP_BIT_FIELDS;
    if (!is_usual_header || bmp->planes != 1 || (bmp->compression != BMP_PLAIN && !has_masks))
        return false;
    if (bmp->bits <= 8)
        return bmp->bits != 2 && bmp->palette_room >= 1 && bmp->palette_room <= 256;

    for (int i = 0; i < 3; i++)
        if (field_top(bmp->masks[i]) != 255)
            return false;
    size_t masks_after_header = has_masks && bmp->header_size == WINDOWS_HEADER ? MASKS_SIZE : 0;
    return bmp->pixels_at == bmp->palette_at + masks_after_header && bmp->masks[0] != bmp->masks[1];
}

static bool keeps_to_palette(const Bmp *bmp, Bytes file) {
    if (bmp->bits > 8 || bmp->palette_count >= 1U << bmp->bits)
        return true;
    const uint8_t *stored = file.data + bmp->pixels_at;
    for (int row = 0; row < bmp->rows; row++, stored += bmp_row_size(bmp))
        for (int col = 0; col < bmp->cols; col++)
            if (bmp_unpack_index(stored, col, bmp->bits) >= bmp->palette_count)
                return false;
    return true;
}

static bool decode(Bytes file, Picture *picture, Error *error) {
    Bmp bmp;
    if (!parse(file, &bmp, error))
        return false;
    *picture = shape_of(&bmp);
    size_t least_pixels_size = bmp_has_runs(&bmp) ? 0 : bmp_row_size(&bmp) * (size_t)bmp.rows;
    if (file.size < bmp.pixels_at + least_pixels_size)
        return fail(error, "the BMP is cut off");
    if (!suits_stb(&bmp))
        return bmp_decode_rare(&bmp, file, picture, error);
    if (!keeps_to_palette(&bmp, file))
        return bmp_fail_outside_palette(error);
    return picture_decode_with_stb(file, picture, error);
}

const PictureFormat bmp_format = {
    .name = "BMP", .matches = matches, .read_header = read_header, .decode = decode};
