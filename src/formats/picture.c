#include "formats/picture.h"

#include <limits.h>
#include <stb_image.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "platform/stream.h"

const PictureFormat *picture_format(Bytes start) {
    static const PictureFormat *const formats[] = {&png_format, &bmp_format, &jpeg_format,
                                                   &pgm_format, &tga_format};
    for (int i = 0; i < COUNT_OF(formats); i++)
        if (formats[i]->matches(start))
            return formats[i];
    return NULL;
}

void picture_free(Picture *picture) {
    free(picture->samples);
    *picture = (Picture){0};
}

bool picture_decode_with_stb(Bytes file, Picture *picture, Error *error) {
    if (file.size > INT_MAX)
        return fail(error,
                    "a picture file is past the limit of 2 GiB; convert it with gdal_translate");
    int cols, rows, size = (int)file.size;
    if (picture->white > 255)
        picture->samples =
            stbi_load_16_from_memory(file.data, size, &cols, &rows, &picture->channels, 0);
    else
        picture->samples =
            stbi_load_from_memory(file.data, size, &cols, &rows, &picture->channels, 0);
    if (picture->samples && cols == picture->cols && rows == picture->rows)
        return true;
    const char *reason =
        picture->samples || !stbi_failure_reason() ? "inconsistent" : stbi_failure_reason();
    picture_free(picture);
    if (strcmp(reason, "outofmem") == 0)
        return fail_memory(error);
    if (strcmp(reason, "too large") == 0)
        return fail(error, "past the decoder's size limit; convert it with gdal_translate");
    return fail(error, "the picture is damaged or of a kind that is not read (%s)", reason);
}

bool picture_header_with_stb(Bytes file, Picture *picture, Error *error) {
    *picture = (Picture){.white = 255};
    return stbi_info_from_memory(file.data, file.size < INT_MAX ? (int)file.size : INT_MAX,
                                 &picture->cols, &picture->rows, &picture->channels) ||
           fail(error, "the picture's header is damaged, cut off, or of a kind that is not read");
}

void pfm_write(FILE *file, const float *values, int cols, int rows) {
    fprintf(file, "Pf\n%d %d\n-1.0\n", cols, rows); // a negative scale says little-endian
    for (int row = rows - 1; row >= 0; row--)
        file_write_words(file, values + index_of(0, row, cols), (size_t)cols);
}
