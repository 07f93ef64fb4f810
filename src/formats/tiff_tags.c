// A TIFF's header points to a directory: a count, then an entry for each tag. BigTIFF is the same
// with wider fields. In bytes:
//
//              count   entry: tag  type  values  the values if they fit, else their offset
//     TIFF       2             2    2      4       4
//     BigTIFF    8             2    2      8       8
//
// Sizes are doubles, which are exact for any real file and cannot overflow.
#include "formats/tiff_tags.h"

#include "base/memory.h"

enum { HEADER_SIZE = 8, TIFF_VERSION = 42, BIGTIFF_VERSION = 43, MAX_ENTRIES = 65535 };

// The size of one value of each type. libtiff passes over a tag of any other.
static const uint8_t VALUE_SIZES[] = {0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8};

typedef struct {
    const File *file;
    bool is_big_endian;
    size_t count_size, offset_size;
} Tiff;

static double decode(const Tiff *tiff, const uint8_t *bytes, size_t size) {
    double value = 0;
    for (size_t i = 0; i < size; i++)
        value = 256 * value + bytes[tiff->is_big_endian ? i : size - 1 - i];
    return value;
}

static bool check_end(const Tiff *tiff, double end, Error *error) {
    if (end > (double)tiff->file->size)
        return fail(error, "is damaged or cut off: it has %zu bytes, and its tags need %.0f",
                    tiff->file->size, end);
    return true;
}

static bool read_bytes(const Tiff *tiff, double at, uint8_t *bytes, size_t size, Error *error) {
    if (!check_end(tiff, at + (double)size, error))
        return false;
    return file_read(tiff->file, (size_t)at, bytes, size, error);
}

static bool read_number(const Tiff *tiff, double at, size_t size, double *value, Error *error) {
    uint8_t bytes[8];
    if (!read_bytes(tiff, at, bytes, size, error))
        return false;
    *value = decode(tiff, bytes, size);
    return true;
}

// Sets `found` if the entry is this tag's.
static bool read_entry(const Tiff *tiff, double at, int tag, TiffValues *found, Error *error) {
    uint8_t entry[20];
    size_t value_at = 4 + tiff->offset_size;
    if (!read_bytes(tiff, at, entry, value_at + tiff->offset_size, error))
        return false;
    int type = (int)decode(tiff, entry + 2, 2);
    if (type >= COUNT_OF(VALUE_SIZES) || VALUE_SIZES[type] == 0)
        return true;
    double count = decode(tiff, entry + 4, tiff->offset_size);
    double bytes = count * VALUE_SIZES[type];
    double offset = at + (double)value_at;
    if (bytes > (double)tiff->offset_size)
        offset = decode(tiff, entry + value_at, tiff->offset_size);
    if (!check_end(tiff, offset + bytes, error))
        return false;
    if ((int)decode(tiff, entry, 2) == tag)
        *found = (TiffValues){
            .offset = (size_t)offset, .count = (size_t)count, .size = VALUE_SIZES[type]};
    return true;
}

static bool read_directory(const Tiff *tiff, double at, int tag, TiffValues *found, Error *error) {
    double count;
    if (!read_number(tiff, at, tiff->count_size, &count, error))
        return false;
    if (count > MAX_ENTRIES)
        return fail(error, "is damaged: it claims to have %.0f tags", count);
    size_t entry_size = 4 + 2 * tiff->offset_size;
    for (size_t i = 0; i < (size_t)count; i++)
        if (!read_entry(tiff, at + (double)(tiff->count_size + i * entry_size), tag, found, error))
            return false;
    return true;
}

bool tiff_find_values(const File *file, int tag, TiffValues *values, Error *error) {
    *values = (TiffValues){0};
    uint8_t header[HEADER_SIZE];
    if (file->size < sizeof header)
        return true;
    if (!file_read(file, 0, header, sizeof header, error))
        return false;
    if (header[0] != header[1] || (header[0] != 'I' && header[0] != 'M'))
        return true;
    Tiff tiff = {.file = file, .is_big_endian = header[0] == 'M'};
    int version = (int)decode(&tiff, header + 2, 2);
    if (version != TIFF_VERSION && version != BIGTIFF_VERSION)
        return true;
    tiff.count_size = version == BIGTIFF_VERSION ? 8 : 2;
    tiff.offset_size = version == BIGTIFF_VERSION ? 8 : 4;
    double directory_at; // the header is as long again as this offset, which ends it
    if (!read_number(&tiff, (double)tiff.offset_size, tiff.offset_size, &directory_at, error))
        return false;
    return read_directory(&tiff, directory_at, tag, values, error);
}

bool tiff_check_length(const File *file, Error *error) {
    TiffValues unused;
    return tiff_find_values(file, TIFF_TILE_OFFSETS, &unused, error);
}
