// The BMPs that stb_image refuses or misreads: run lengths, odd bit fields, and old headers.
// `suits_stb` in bmp.c has the list.
#include "formats/bmp.h"

// Run-length data is pairs of bytes: a count and the index to repeat, or 0 and one of these codes.
// Any greater code is the number of indices that follow literally.
enum { RLE_END_OF_LINE, RLE_END_OF_PICTURE, RLE_SKIP };

enum { MOST_SPILL = 7 }; // some writers let a run spill into the row's padding

static size_t pixel_index(const Bmp *bmp, int col, int stored_row) {
    return index_of(col, bmp->is_top_down ? stored_row : bmp->rows - 1 - stored_row, bmp->cols);
}

static void read_plain_indices(const Bmp *bmp, const uint8_t *stored, uint8_t *indices) {
    for (int row = 0; row < bmp->rows; row++, stored += bmp_row_size(bmp))
        for (int col = 0; col < bmp->cols; col++)
            indices[pixel_index(bmp, col, row)] = bmp_unpack_index(stored, col, bmp->bits);
}

// Where the next run is drawn.
typedef struct {
    const Bmp *bmp;
    uint8_t *indices;
    int col, row;
} Pen;

// Draws so many pixels, taking the indices in `packed` round and round.
static void draw_run(Pen *pen, int length, const uint8_t *packed, int packed_count) {
    const Bmp *bmp = pen->bmp;
    for (int i = 0; i < length; i++, pen->col++)
        if (pen->col < bmp->cols && pen->row < bmp->rows)
            pen->indices[pixel_index(bmp, pen->col, pen->row)] =
                bmp_unpack_index(packed, i % packed_count, bmp->bits);
}

// The bytes of a command: its pair, and what follows that, padded to a whole number of pairs.
static size_t command_size(const uint8_t *command, int bits) {
    if (command[0] > 0 || command[1] < RLE_SKIP)
        return 2;
    if (command[1] == RLE_SKIP)
        return 4;
    return 2 + (area_of(command[1], bits) + 15) / 16 * 2;
}

// Pixels that the runs skip keep index 0.
static bool read_runs(const Bmp *bmp, Bytes runs, uint8_t *indices, Error *error) {
    Pen pen = {.bmp = bmp, .indices = indices};
    for (size_t at = 0; at + 2 <= runs.size;) {
        const uint8_t *command = runs.data + at;
        at += command_size(command, bmp->bits);
        if (at > runs.size)
            break;
        int count = command[0], code = command[1];
        if (count > 0) {
            draw_run(&pen, count, command + 1, 8 / bmp->bits);
        } else if (code == RLE_END_OF_PICTURE) {
            return true;
        } else if (code == RLE_END_OF_LINE) {
            pen.col = 0;
            pen.row++;
        } else if (code == RLE_SKIP) {
            pen.col += command[2];
            pen.row += command[3];
        } else {
            draw_run(&pen, code, command + 2, code);
        }
        if (pen.col > bmp->cols + MOST_SPILL || pen.row > bmp->rows)
            return fail(error, "the BMP is damaged: a run leaves the picture");
    }
    if (pen.row < bmp->rows)
        return fail(error, "the BMP is cut off");
    return true;
}

// The indices lie at the start of `rgb`; working backwards, none is overwritten before it is used.
static bool look_up_colours(const Bmp *bmp, const uint8_t *palette, uint8_t *rgb, Error *error) {
    for (size_t i = area_of(bmp->cols, bmp->rows); i-- > 0;) {
        if (rgb[i] >= bmp->palette_count)
            return bmp_fail_outside_palette(error);
        const uint8_t *bgr = palette + rgb[i] * bmp->palette_entry_size;
        for (size_t channel = 0; channel < 3; channel++)
            rgb[3 * i + channel] = bgr[2 - channel];
    }
    return true;
}

static void read_bit_field(const Bmp *bmp, const uint8_t *stored, size_t channel,
                           Picture *picture) {
    uint32_t mask = bmp->masks[channel];
    double scale = mask ? picture->white / (double)mask : 0;
    size_t pixel_size = (size_t)bmp->bits / 8;
    for (int row = 0; row < bmp->rows; row++, stored += bmp_row_size(bmp))
        for (int col = 0; col < bmp->cols; col++) {
            uint32_t pixel = 0;
            for (size_t byte = 0; byte < pixel_size; byte++)
                pixel |= (uint32_t)stored[(size_t)col * pixel_size + byte] << 8 * byte;
            picture_set_sample(picture, 3 * pixel_index(bmp, col, row) + channel,
                               (unsigned)lrint((pixel & mask) * scale));
        }
}

bool bmp_decode_rare(const Bmp *bmp, Bytes file, Picture *picture, Error *error) {
    if (!picture_allocate(picture, error))
        return false;
    Bytes pixels = {.data = file.data + bmp->pixels_at, .size = file.size - bmp->pixels_at};
    if (bmp->bits > 8) {
        for (size_t channel = 0; channel < 3; channel++)
            read_bit_field(bmp, pixels.data, channel, picture);
        return true;
    }
    if (!bmp_has_runs(bmp))
        read_plain_indices(bmp, pixels.data, picture->samples);
    else if (!read_runs(bmp, pixels, picture->samples, error))
        return false;
    return look_up_colours(bmp, file.data + bmp->palette_at, picture->samples, error);
}
