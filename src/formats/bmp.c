// BMP. Decoded here because stb_image refuses run lengths and true colour with a palette, and
// reads a cut-off file without complaint.
#include <limits.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "formats/picture.h"

enum { FILE_HEADER = 14, OS2_HEADER = 12, WINDOWS_HEADER = 40, OS2_V2_HEADER = 64 };
enum { PLAIN = 0, RLE8 = 1, RLE4 = 2, BIT_FIELDS = 3, ALPHA_BIT_FIELDS = 6 };
enum { RLE_END_OF_LINE, RLE_END_OF_PICTURE, RLE_SKIP };

typedef struct {
    int cols, rows, bits;
    bool top_down;
    uint32_t compression, masks[3];
    size_t pixels_at, palette_at, palette_entry_size;
    uint32_t palette_count;
} Bmp;

static bool matches(Bytes start) {
    if (start.size < FILE_HEADER + 4 || memcmp(start.data, "BM", 2) != 0)
        return false;
    uint32_t header = read_le32(start.data + FILE_HEADER);
    return header == OS2_HEADER || (header >= 16 && header <= 124);
}

static bool is_supported(const Bmp *bmp, uint32_t header_size) {
    switch (bmp->compression) {
    case PLAIN:
        return bmp->bits == 1 || bmp->bits == 2 || bmp->bits == 4 ||
               (bmp->bits % 8 == 0 && bmp->bits >= 8 && bmp->bits <= 32);
    case RLE8:
        return bmp->bits == 8;
    case RLE4:
        return bmp->bits == 4;
    case BIT_FIELDS:
    case ALPHA_BIT_FIELDS:
        return header_size != OS2_V2_HEADER && (bmp->bits == 16 || bmp->bits == 32);
    default:
        return false;
    }
}

static void read_masks(Bmp *bmp, const uint8_t *fields) {
    bool given = bmp->compression == BIT_FIELDS || bmp->compression == ALPHA_BIT_FIELDS;
    for (size_t i = 0; i < 3; i++) {
        uint32_t usual = bmp->bits == 16 ? 0x7C00U >> 5 * i : 0xFF0000U >> 8 * i;
        bmp->masks[i] = given ? read_le32(fields + 4 * i) : usual;
    }
}

static bool parse(Bytes file, Bmp *bmp, Error *error) {
    uint32_t size = read_le32(file.data + FILE_HEADER);
    if (file.size < FILE_HEADER + size)
        return fail(error, "the BMP is cut off");
    uint8_t header[WINDOWS_HEADER + 12] = {0}; // fields that a short header leaves out are zero
    size_t known = size < WINDOWS_HEADER ? size : sizeof header, left = file.size - FILE_HEADER;
    memcpy(header, file.data + FILE_HEADER, known < left ? known : left);

    bool os2 = size == OS2_HEADER;
    int32_t rows = (int32_t)(os2 ? read_le16(header + 6) : read_le32(header + 8));
    *bmp = (Bmp){.cols = (int32_t)(os2 ? read_le16(header + 4) : read_le32(header + 4)),
                 .rows = rows == INT32_MIN ? -1 : abs(rows),
                 .top_down = rows < 0,
                 .bits = (int)read_le16(header + (os2 ? 10 : 14)),
                 .compression = read_le32(header + 16),
                 .pixels_at = read_le32(file.data + 10),
                 .palette_at = FILE_HEADER + size,
                 .palette_entry_size = os2 ? 3 : 4,
                 .palette_count = read_le32(header + 32)};
    if (bmp->cols < 0 || bmp->rows < 0 || bmp->pixels_at < bmp->palette_at)
        return fail(error, "the BMP's header is damaged");
    if (!is_supported(bmp, size))
        return fail(error, "a BMP of %d bits with compression %u is not read; save it uncompressed",
                    bmp->bits, bmp->compression);
    read_masks(bmp, header + WINDOWS_HEADER);
    size_t room = (bmp->pixels_at - bmp->palette_at) / bmp->palette_entry_size;
    if (bmp->palette_count == 0 || bmp->palette_count > room)
        bmp->palette_count = (uint32_t)room;
    return true;
}

// The largest value of a bit field.
static uint32_t field_top(uint32_t mask) {
    return mask ? mask / (mask & (0U - mask)) : 1;
}

static bool read_header(Bytes start, Picture *picture, Error *error) {
    Bmp bmp;
    if (!parse(start, &bmp, error))
        return false;
    bool deep = (field_top(bmp.masks[0]) | field_top(bmp.masks[1]) | field_top(bmp.masks[2])) > 255;
    *picture =
        (Picture){.cols = bmp.cols, .rows = bmp.rows, .channels = 3, .white = deep ? 65535 : 255};
    return true;
}

static size_t pixel_index(const Bmp *bmp, int col, int stored_row) {
    return index_of(col, bmp->top_down ? stored_row : bmp->rows - 1 - stored_row, bmp->cols);
}

static size_t row_size(const Bmp *bmp) {
    return (area_of(bmp->cols, bmp->bits) + 31) / 32 * 4;
}

// Palette indices are packed from the high bits down.
static uint8_t unpack_index(const uint8_t *data, int position, int bits) {
    int bit = position * bits;
    return (uint8_t)(data[bit / 8] >> (8 - bits - bit % 8) & ((1 << bits) - 1));
}

static void read_plain_indices(const Bmp *bmp, const uint8_t *data, uint8_t *indices) {
    for (int row = 0; row < bmp->rows; row++, data += row_size(bmp))
        for (int col = 0; col < bmp->cols; col++)
            indices[pixel_index(bmp, col, row)] = unpack_index(data, col, bmp->bits);
}

// Pixels that the runs skip keep index 0. Some writers let a run spill into the row's padding.
static bool read_runs(const Bmp *bmp, Bytes runs, uint8_t *indices, Error *error) {
    int col = 0, row = 0;
    for (size_t at = 0; at + 2 <= runs.size;) {
        int count = runs.data[at], code = runs.data[at + 1];
        const uint8_t *next = runs.data + (at += 2);
        if (count == 0 && code == RLE_END_OF_PICTURE)
            return true;
        if (count == 0 && code == RLE_END_OF_LINE) {
            col = 0;
            row++;
        } else if (count == 0 && code == RLE_SKIP) {
            if ((at += 2) > runs.size)
                break;
            col += next[0];
            row += next[1];
        } else {
            bool literal = count == 0;
            if (literal && (at += (area_of(code, bmp->bits) + 15) / 16 * 2) > runs.size)
                break;
            for (int i = 0; i < (literal ? code : count); i++, col++)
                if (col < bmp->cols && row < bmp->rows)
                    indices[pixel_index(bmp, col, row)] =
                        literal ? unpack_index(next, i, bmp->bits)
                                : unpack_index(next - 1, i % (8 / bmp->bits), bmp->bits);
        }
        if (col > bmp->cols + 7 || row > bmp->rows)
            return fail(error, "the BMP is damaged: a run leaves the picture");
    }
    return row == bmp->rows || fail(error, "the BMP is cut off");
}

// The indices lie at the start of `rgb`; working backwards, none is overwritten before it is used.
static bool look_up(const Bmp *bmp, Bytes file, uint8_t *rgb, Error *error) {
    for (size_t i = area_of(bmp->cols, bmp->rows); i-- > 0;) {
        if (rgb[i] >= bmp->palette_count)
            return fail(error, "the BMP is damaged: a pixel is not in the palette");
        const uint8_t *bgr = file.data + bmp->palette_at + rgb[i] * bmp->palette_entry_size;
        for (size_t channel = 0; channel < 3; channel++)
            rgb[3 * i + channel] = bgr[2 - channel];
    }
    return true;
}

static void read_channel(const Bmp *bmp, const uint8_t *data, size_t channel, Picture *picture) {
    uint32_t mask = bmp->masks[channel];
    double scale = mask ? picture->white / (double)mask : 0;
    size_t step = (size_t)bmp->bits / 8;
    for (int row = 0; row < bmp->rows; row++, data += row_size(bmp))
        for (int col = 0; col < bmp->cols; col++) {
            uint32_t pixel = 0;
            for (size_t byte = 0; byte < step; byte++)
                pixel |= (uint32_t)data[(size_t)col * step + byte] << 8 * byte;
            long value = lrint((pixel & mask) * scale);
            size_t at = 3 * pixel_index(bmp, col, row) + channel;
            if (picture->white > 255)
                ((uint16_t *)picture->samples)[at] = (uint16_t)value;
            else
                ((uint8_t *)picture->samples)[at] = (uint8_t)value;
        }
}

static bool decode(Bytes file, Picture *picture, Error *error) {
    Bmp bmp;
    if (!parse(file, &bmp, error) || !read_header(file, picture, error))
        return false;
    bool has_runs = bmp.compression == RLE8 || bmp.compression == RLE4;
    if (file.size < bmp.pixels_at + (has_runs ? 0 : row_size(&bmp) * (size_t)bmp.rows))
        return fail(error, "the BMP is cut off");
    Bytes pixels = {file.data + bmp.pixels_at, file.size - bmp.pixels_at};
    picture->samples = allocate(area_of(bmp.cols, bmp.rows), picture->white > 255 ? 6 : 3, error);
    if (!picture->samples)
        return false;
    if (bmp.bits > 8) {
        for (size_t channel = 0; channel < 3; channel++)
            read_channel(&bmp, pixels.data, channel, picture);
        return true;
    }
    if (!has_runs)
        read_plain_indices(&bmp, pixels.data, picture->samples);
    else if (!read_runs(&bmp, pixels, picture->samples, error))
        return false;
    return look_up(&bmp, file, picture->samples, error);
}

const PictureFormat bmp_format = {"BMP", matches, read_header, decode};
