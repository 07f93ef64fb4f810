// TGA, by stb_image, which would pad a file that ends early and ignores right-to-left rows.
#include "base/maths.h"
#include "formats/picture.h"

enum {
    HEADER_SIZE = 18,
    PALETTED = 1,
    TRUE_COLOUR = 2,
    GREY = 3,
    RUN_LENGTH = 8,
    RIGHT_TO_LEFT = 0x10
};

// With no signature to go by, every field must make sense.
static bool matches(Bytes start) {
    if (start.size < HEADER_SIZE)
        return false;
    const uint8_t *header = start.data;
    int type = header[2] & ~RUN_LENGTH, bits = header[16];
    return type >= PALETTED && type <= GREY && header[1] == (type == PALETTED) &&
           read_le16(header + 12) > 0 && read_le16(header + 14) > 0 &&
           (bits == 15 || (bits % 8 == 0 && bits >= 8 && bits <= 32)) && header[17] < 0x40;
}

static bool is_whole(Bytes file) {
    const uint8_t *header = file.data;
    size_t pixel_size = (header[16] + 7U) / 8,
           pixels = (size_t)read_le16(header + 12) * read_le16(header + 14);
    size_t at =
        HEADER_SIZE + header[0] + (header[1] ? read_le16(header + 5) * ((header[7] + 7U) / 8) : 0);
    if (!(header[2] & RUN_LENGTH))
        return at + pixels * pixel_size <= file.size;
    size_t done = 0;
    while (done < pixels && at < file.size) {
        size_t count = (file.data[at] & 127U) + 1;
        at += 1 + pixel_size * (file.data[at] & 128 ? 1 : count);
        done += count;
    }
    return done >= pixels && at <= file.size;
}

static bool read_header(Bytes start, Picture *picture, Error *error) {
    bool skips_colours = start.data[1] && read_le16(start.data + 3) != 0;
    if (skips_colours || (start.data[17] & RIGHT_TO_LEFT))
        return fail(error, "a TGA with %s is not read; save it as PNG",
                    skips_colours ? "an offset palette" : "right-to-left rows");
    if ((start.data[2] & ~RUN_LENGTH) == GREY && start.data[16] > 8 && (start.data[17] & 15) == 0)
        return fail(error,
                    "a TGA with more than 8 bits of grey is not read; save it as a 16-bit PNG");
    return picture_header_with_stb(start, picture, error);
}

static bool decode(Bytes file, Picture *picture, Error *error) {
    if (!matches(file) || !is_whole(file))
        return fail(error, "the TGA is cut off");
    return read_header(file, picture, error) && picture_decode_with_stb(file, picture, error);
}

const PictureFormat tga_format = {"TGA", matches, read_header, decode};
