// JPEG, by stb_image, which would pad a file that ends early.
#include <stb_image_write.h>

#include "io/picture.h"

enum {
    QUALITY = 93,
    MARKER = 0xFF,
    FIRST_RESTART = 0xD0,
    START_OF_IMAGE = 0xD8,
    END_OF_IMAGE = 0xD9
};

static bool matches(Bytes start) {
    return start.size >= 4 && start.data[0] == MARKER && start.data[1] == START_OF_IMAGE &&
           start.data[2] == MARKER && start.data[3] >= 0xC0;
}

// Steps over each segment, so that the end of an embedded thumbnail does not count.
static bool reaches_its_end(Bytes file) {
    for (size_t at = 2; at + 1 < file.size; at++) {
        int code = file.data[at + 1];
        bool has_no_segment =
            code == 0 || code == MARKER || (code >= FIRST_RESTART && code <= START_OF_IMAGE);
        if (file.data[at] != MARKER || has_no_segment)
            continue;
        if (code == END_OF_IMAGE)
            return true;
        if (at + 3 < file.size)
            at += 1 + read_be16(file.data + at + 2);
    }
    return false;
}

static bool decode(Bytes file, Picture *picture, Error *error) {
    if (!reaches_its_end(file))
        return fail(error, "the JPEG is cut off");
    return picture_header_with_stb(file, picture, error) &&
           picture_decode_with_stb(file, picture, error);
}

const PictureFormat jpeg_format = {"JPEG", matches, picture_header_with_stb, decode};

static void write_to_stream(void *file, void *data, int size) {
    fwrite(data, 1, (size_t)size, file);
}

bool jpeg_write(FILE *file, const Picture *picture, Error *error) {
    return stbi_write_jpg_to_func(write_to_stream, file, picture->cols, picture->rows,
                                  picture->channels, picture->samples, QUALITY) ||
           fail(error, "cannot encode the JPEG");
}
