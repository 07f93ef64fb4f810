#include "formats/picture.h"

#include <errno.h>
#include <limits.h>
#include <stb_image.h>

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

bool picture_allocate(Picture *picture, Error *error) {
    size_t pixel_size = (size_t)picture->channels * picture_sample_size(picture);
    picture->samples = allocate(area_of(picture->cols, picture->rows), pixel_size, error);
    return picture->samples != NULL;
}

void picture_free(Picture *picture) {
    free(picture->samples);
    *picture = (Picture){0};
}

bool picture_decode_with_stb(Bytes file, Picture *picture, Error *error) {
    size_t decoded_size = area_of(picture->cols, picture->rows) * (size_t)picture->channels;
    if (file.size > INT_MAX || decoded_size > INT_MAX)
        return fail(error, "a picture is past the limit of 2 GiB; convert it with gdal_translate");
    int cols, rows;
    errno = 0; // stb_image gives its reasons only in words, but the allocator sets this
    picture->samples =
        stbi_load_from_memory(file.data, (int)file.size, &cols, &rows, NULL, picture->channels);
    if (!picture->samples && errno == ENOMEM)
        return fail_memory(error);
    if (!picture->samples)
        return fail(error, "the picture is damaged or of a kind that is not read (%s)",
                    stbi_failure_reason() ? stbi_failure_reason() : "no reason given");
    if (cols != picture->cols || rows != picture->rows)
        return fail(error, "the picture is damaged: it gives two sizes");
    return true;
}

bool picture_header_with_stb(Bytes file, Picture *picture, Error *error) {
    *picture = (Picture){.white = 255};
    int size = file.size < INT_MAX ? (int)file.size : INT_MAX;
    if (!stbi_info_from_memory(file.data, size, &picture->cols, &picture->rows, &picture->channels))
        return fail(error,
                    "the picture's header is damaged, cut off, or of a kind that is not read");
    return true;
}
