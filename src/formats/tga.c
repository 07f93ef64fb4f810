// TGA, by stb_image, which would pad a file that ends early and ignores right-to-left rows.
#include "base/maths.h"
#include "formats/picture.h"

enum { HEADER_SIZE = 18 };
enum { PALETTED = 1, TRUE_COLOUR = 2, GREY = 3, RUN_LENGTH = 8 };      // in the image type
enum { ALPHA_BITS = 0x0F, RIGHT_TO_LEFT = 0x10, INTERLEAVING = 0xC0 }; // in the descriptor
enum { PACKET_LENGTH = 0x7F, PACKET_REPEATS = 0x80 };                  // in a packet's first byte

typedef struct {
    size_t id_size;
    int palette_type; // 1 if there is one
    size_t palette_first, palette_count;
    int palette_bits;
    int type;
    bool has_runs;
    int cols, rows, bits;
    int descriptor;
} TgaHeader;

static TgaHeader parse(const uint8_t *bytes) {
    return (TgaHeader){.id_size = bytes[0],
                       .palette_type = bytes[1],
                       .type = bytes[2] & ~RUN_LENGTH,
                       .has_runs = bytes[2] & RUN_LENGTH,
                       .palette_first = read_le16(bytes + 3),
                       .palette_count = read_le16(bytes + 5),
                       .palette_bits = bytes[7],
                       .cols = (int)read_le16(bytes + 12),
                       .rows = (int)read_le16(bytes + 14),
                       .bits = bytes[16],
                       .descriptor = bytes[17]};
}

// With no signature to go by, every field must make sense.
static bool matches(Bytes start) {
    if (start.size < HEADER_SIZE)
        return false;
    TgaHeader header = parse(start.data);
    if (header.type != PALETTED && header.type != TRUE_COLOUR && header.type != GREY)
        return false;
    if (header.palette_type != (header.type == PALETTED) || (header.descriptor & INTERLEAVING))
        return false;
    if (header.cols == 0 || header.rows == 0)
        return false;
    int bits = header.bits;
    return bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

static bool is_whole(Bytes file) {
    TgaHeader header = parse(file.data);
    size_t pixel_size = (size_t)divide_up(header.bits, 8);
    size_t pixels = area_of(header.cols, header.rows);
    size_t at = HEADER_SIZE + header.id_size;
    if (header.type == PALETTED)
        at += header.palette_count * (size_t)divide_up(header.palette_bits, 8);
    if (!header.has_runs)
        return at + pixels * pixel_size <= file.size;
    size_t done = 0;
    while (done < pixels && at < file.size) {
        size_t length = (size_t)(file.data[at] & PACKET_LENGTH) + 1;
        size_t stored = file.data[at] & PACKET_REPEATS ? 1 : length;
        at += 1 + stored * pixel_size;
        done += length;
    }
    return done >= pixels && at <= file.size;
}

static bool read_header(Bytes start, Picture *picture, Error *error) {
    if (!matches(start))
        return fail(error, "the TGA is cut off");
    TgaHeader header = parse(start.data);
    if (header.type == PALETTED && header.palette_first != 0)
        return fail(error, "a TGA with an offset palette is not read; save it as PNG");
    if (header.descriptor & RIGHT_TO_LEFT)
        return fail(error, "a TGA with right-to-left rows is not read; save it as PNG");
    if (header.type == GREY && header.bits > 8 && (header.descriptor & ALPHA_BITS) == 0)
        return fail(error,
                    "a TGA with more than 8 bits of grey is not read; save it as a 16-bit PNG");
    return picture_header_with_stb(start, picture, error);
}

static bool decode(Bytes file, Picture *picture, Error *error) {
    if (!read_header(file, picture, error))
        return false;
    if (!is_whole(file))
        return fail(error, "the TGA is cut off");
    return picture_decode_with_stb(file, picture, error);
}

const PictureFormat tga_format = {
    .name = "TGA", .matches = matches, .read_header = read_header, .decode = decode};
