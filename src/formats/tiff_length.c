// A TIFF's header points to a directory: a count, then an entry for each tag. BigTIFF is the same
// with wider fields. In bytes:
//
//              count   entry: tag  type  values  the values if they fit, else their offset
//     TIFF       2             2    2      4       4
//     BigTIFF    8             2    2      8       8
//
// Sizes are doubles, which are exact for any real file and cannot overflow.
#include "formats/tiff_length.h"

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

static bool check_entry(const Tiff *tiff, const uint8_t *entry, Error *error) {
    int type = (int)decode(tiff, entry + 2, 2);
    if (type >= COUNT_OF(VALUE_SIZES))
        return true;
    double size = VALUE_SIZES[type] * decode(tiff, entry + 4, tiff->offset_size);
    if (size <= (double)tiff->offset_size)
        return true;
    double offset = decode(tiff, entry + 4 + tiff->offset_size, tiff->offset_size);
    return check_end(tiff, offset + size, error);
}

static bool check_directory(const Tiff *tiff, double at, Error *error) {
    double count;
    if (!read_number(tiff, at, tiff->count_size, &count, error))
        return false;
    if (count > MAX_ENTRIES)
        return fail(error, "is damaged: it claims to have %.0f tags", count);
    size_t entry_size = 4 + 2 * tiff->offset_size;
    for (size_t i = 0; i < (size_t)count; i++) {
        uint8_t entry[20];
        double entry_at = at + (double)(tiff->count_size + i * entry_size);
        if (!read_bytes(tiff, entry_at, entry, entry_size, error))
            return false;
        if (!check_entry(tiff, entry, error))
            return false;
    }
    return true;
}

bool tiff_check_length(const File *file, Error *error) {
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
    return check_directory(&tiff, directory_at, error);
}
