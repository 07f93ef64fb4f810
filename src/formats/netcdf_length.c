// Walks the header as Unidata's "NetCDF Classic Format Specification" gives it: the number of
// records, then lists of dimensions, attributes and variables, all big-endian and padded to 4
// bytes. Sizes are doubles, which are exact for any real file and cannot overflow.
#include "formats/netcdf_length.h"

#include "base/maths.h"
#include "base/memory.h"

typedef struct {
    const File *file;
    double at;
    size_t count_size, offset_size; // in bytes, by the format's version
    bool is_cut;                    // and then every field reads as 0
    double *dimensions;             // their lengths; the one that counts records has 0
    size_t dimension_count, dimension_capacity;
} Header;

static double read_field(Header *header, size_t size) {
    uint8_t bytes[8];
    Error ignored;
    header->is_cut = header->is_cut || header->at > (double)header->file->size ||
                     !file_read(header->file, (size_t)header->at, bytes, size, &ignored);
    header->at += (double)size;
    double value = 0;
    for (size_t i = 0; !header->is_cut && i < size; i++)
        value = 256 * value + bytes[i];
    return value;
}

static double read_count(Header *header) {
    return read_field(header, header->count_size);
}

// A list starts with a tag, and every entry takes some bytes.
static size_t read_list_length(Header *header) {
    read_field(header, 4);
    return (size_t)fmin(read_count(header), (double)header->file->size);
}

static double padded(double bytes) {
    return 4 * ceil(bytes / 4);
}

static double read_type_size(Header *header) {
    static const double sizes[] = {0, 1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};
    double type = read_field(header, 4);
    return type < COUNT_OF(sizes) ? sizes[(int)type] : 0;
}

static void skip_values(Header *header, double size) {
    double bytes = padded(read_count(header) * size);
    header->at += bytes;
}

static void skip_name(Header *header) {
    skip_values(header, 1);
}

static void skip_attributes(Header *header) {
    for (size_t left = read_list_length(header); left > 0 && !header->is_cut; left--) {
        skip_name(header);
        skip_values(header, read_type_size(header));
    }
}

static bool read_dimensions(Header *header, Error *error) {
    for (size_t left = read_list_length(header); left > 0 && !header->is_cut; left--) {
        if (!reserve(&header->dimensions, &header->dimension_capacity, header->dimension_count + 1,
                     sizeof(double), error))
            return false;
        skip_name(header);
        header->dimensions[header->dimension_count++] = read_count(header);
    }
    return true;
}

typedef struct {
    double start, bytes; // of one record, if it has records
    bool has_records;
} Variable;

static Variable read_variable(Header *header) {
    Variable variable = {.bytes = 1};
    skip_name(header);
    size_t rank = (size_t)fmin(read_count(header), (double)header->file->size);
    for (size_t i = 0; i < rank && !header->is_cut; i++) {
        double id = read_count(header);
        double length = id < (double)header->dimension_count ? header->dimensions[(size_t)id] : 1;
        variable.has_records |= length == 0;
        variable.bytes *= fmax(length, 1);
    }
    skip_attributes(header);
    variable.bytes *= read_type_size(header);
    read_count(header); // its size again, in a field that a large variable overflows
    variable.start = read_field(header, header->offset_size);
    return variable;
}

// Where the data ends. A record holds a padded part of each variable, unless there is only one.
static double read_variables(Header *header, double records) {
    double end = 0, first_record_end = 0, record_size = 0;
    for (size_t left = read_list_length(header); left > 0 && !header->is_cut; left--) {
        Variable variable = read_variable(header);
        if (!variable.has_records) {
            end = fmax(end, variable.start + variable.bytes);
            continue;
        }
        first_record_end = fmax(first_record_end, variable.start + variable.bytes);
        record_size =
            record_size > 0 ? padded(record_size) + padded(variable.bytes) : variable.bytes;
    }
    return records > 0 ? fmax(end, first_record_end + (records - 1) * record_size) : end;
}

bool netcdf_check_length(const File *file, Error *error) {
    uint8_t magic[4];
    if (!file_read(file, 0, magic, sizeof magic, error))
        return false;
    if (memcmp(magic, "CDF", 3) != 0)
        return true;
    Header header = {.file = file,
                     .at = sizeof magic,
                     .count_size = magic[3] == 5 ? 8 : 4,
                     .offset_size = magic[3] == 1 ? 4 : 8};
    double records = read_count(&header);
    if (records >= UINT32_MAX) // a stream, whose length gives its records
        records = 0;
    bool ok = read_dimensions(&header, error);
    skip_attributes(&header);
    double end = read_variables(&header, records);
    free(header.dimensions);
    if (ok && header.is_cut)
        return fail(error, "is cut off within its header");
    if (ok && (double)file->size < end)
        return fail(error, "is cut off: it has %zu bytes of %.0f", file->size, end);
    return ok;
}
