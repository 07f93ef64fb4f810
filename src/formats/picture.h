// Pictures: decoding and encoding. Errors give the cause and leave the name to the caller.
#pragma once

#include <stdio.h>

#include "platform/file.h"

typedef struct {
    int cols, rows;
    int channels;   // 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA
    unsigned white; // the largest value; past 255 the samples are uint16_t, else uint8_t
    void *samples;  // top row first, for free(); NULL if only the header was read
} Picture;

static inline size_t picture_sample_size(const Picture *picture) {
    return picture->white > 255 ? 2 : 1;
}

// `index` counts each channel of each pixel.
static inline void picture_set_sample(Picture *picture, size_t index, unsigned value) {
    if (picture_sample_size(picture) == 2)
        ((uint16_t *)picture->samples)[index] = (uint16_t)value;
    else
        ((uint8_t *)picture->samples)[index] = (uint8_t)value;
}

// Gives black samples to a picture that has the rest.
bool picture_allocate(Picture *picture, Error *error);

void picture_free(Picture *picture);

typedef struct {
    const char *name;
    // Whether the first bytes of a file are of this format.
    bool (*matches)(Bytes start);
    // Fills in all but the samples. The channels need only be right about being more than 2.
    bool (*read_header)(Bytes start, Picture *picture, Error *error);
    // Decodes the whole file. The caller has checked the size against its limits, and frees the
    // picture whether or not this succeeds.
    bool (*decode)(Bytes file, Picture *picture, Error *error);
} PictureFormat;

extern const PictureFormat bmp_format, jpeg_format, pgm_format, png_format, tga_format;

// The format of a file that starts so, or NULL.
const PictureFormat *picture_format(Bytes start);

// Whether a file that starts so is a PGM or PPM with its samples in text.
bool pgm_is_plain(Bytes start);

// For formats: decodes with stb_image, to 8 bits and the channels that the picture's header gave.
bool picture_decode_with_stb(Bytes file, Picture *picture, Error *error);

// For formats: takes the header from stb_image.
bool picture_header_with_stb(Bytes file, Picture *picture, Error *error);

// Write errors are left in the stream.
bool png_write(FILE *file, const Picture *picture, Error *error);
bool jpeg_write(FILE *file, const Picture *picture, Error *error);

// Writes a PNG a few rows at a time, so that the picture is never held whole.
typedef struct PngWriter PngWriter;

// `shape` needs no samples.
PngWriter *png_writer_open(FILE *file, const Picture *shape, Error *error);

// The next rows down, laid out as a Picture's samples are. The last row ends the file.
bool png_writer_add(PngWriter *writer, const void *samples, int rows, Error *error);

// Takes NULL.
void png_writer_close(PngWriter *writer);
