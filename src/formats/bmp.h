// What bmp.c, which reads BMPs, shares with bmp_rare.c, which decodes the kinds that stb_image
// does not.
#pragma once

#include "base/maths.h"
#include "formats/picture.h"

typedef enum {
    BMP_PLAIN = 0,
    BMP_RLE8 = 1,
    BMP_RLE4 = 2,
    BMP_BIT_FIELDS = 3,
    BMP_ALPHA_BIT_FIELDS = 6
} BmpCompression;

// The headers of a BMP. Places are in bytes from the start of the file.
typedef struct {
    uint32_t header_size; // which tells its version
    int cols, rows;
    bool is_top_down;
    int planes, bits;
    uint32_t compression;
    uint32_t masks[3]; // of red, green and blue, in true colour
    size_t palette_at, palette_entry_size;
    size_t palette_room; // the entries that would fit before the pixels
    size_t palette_count;
    size_t pixels_at;
} Bmp;

static inline bool bmp_has_runs(const Bmp *bmp) {
    return bmp->compression == BMP_RLE8 || bmp->compression == BMP_RLE4;
}

// Rows are padded to four bytes.
static inline size_t bmp_row_size(const Bmp *bmp) {
    return (area_of(bmp->cols, bmp->bits) + 31) / 32 * 4;
}

// Palette indices are packed from the high bits down.
static inline uint8_t bmp_unpack_index(const uint8_t *row, int col, int bits) {
    size_t bit = area_of(col, bits);
    return (uint8_t)(row[bit / 8] >> (8 - bits - (int)(bit % 8)) & ((1 << bits) - 1));
}

static inline bool bmp_fail_outside_palette(Error *error) {
    return fail(error, "the BMP is damaged: a pixel is not in the palette");
}

// Fills in the samples of a picture whose header is read. Unless it has runs, the file must be
// known to hold all its rows.
bool bmp_decode_rare(const Bmp *bmp, Bytes file, Picture *picture, Error *error);
