// Walks the header as Unidata's "NetCDF Classic Format Specification" gives it: the number of
// records, then lists of dimensions, attributes and variables, all big-endian and padded to 4
// bytes. Sizes are doubles, which are exact for any real file and cannot overflow.
#include "formats/netcdf_length.h"

#include "base/maths.h"
#include "base/memory.h"

enum { VERSION_CLASSIC = 1, VERSION_64_BIT_DATA = 5 };

typedef struct {
    const File *file;
    double at;
    size_t count_size, offset_size; // in bytes, by the format's version
    bool is_cut;                    // and then every field reads as 0
    double *dimensions;             // their lengths; the one that counts records has 0
    size_t dimension_count, dimension_capacity;
} Header;

static double read_field(Header *header, size_t size) {
    if (header->is_cut)
        return 0;
    uint8_t bytes[8];
    Error ignored;
    if (header->at > (double)header->file->size ||
        !file_read(header->file, (size_t)header->at, bytes, size, &ignored)) {
        header->is_cut = true;
        return 0;
    }
    header->at += (double)size;
    double value = 0;
    for (size_t i = 0; i < size; i++)
        value = 256 * value + bytes[i];
    return value;
}

static double read_count(Header *header) {
    return read_field(header, header->count_size);
}

// A count of things that each take some bytes, so that it cannot pass the file's size.
static size_t read_length(Header *header) {
    return (size_t)fmin(read_count(header), (double)header->file->size);
}

static size_t read_list_length(Header *header) {
    read_field(header, 4); // the list's tag
    return read_length(header);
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
    size_t rank = read_length(header);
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
    double end = 0; // of the variables with no records
    double first_record_end = 0;
    double record_size = 0;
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
    if (records == 0)
        return end;
    return fmax(end, first_record_end + (records - 1) * record_size);
}

static bool check_length(Header *header, Error *error) {
    double records = read_count(header);
    if (records >= UINT32_MAX) // a stream, whose length gives its records
        records = 0;
    if (!read_dimensions(header, error))
        return false;
    skip_attributes(header);
    double end = read_variables(header, records);
    if (header->is_cut)
        return fail(error, "is cut off within its header");
    if ((double)header->file->size < end)
        return fail(error, "is cut off: it has %zu bytes of %.0f", header->file->size, end);
    return true;
}

bool netcdf_check_length(const File *file, Error *error) {
    uint8_t magic[4];
    if (!file_read(file, 0, magic, sizeof magic, error))
        return false;
    if (memcmp(magic, "CDF", 3) != 0)
        return true;
    int version = magic[3];
    Header header = {.file = file,
                     .at = sizeof magic,
                     .count_size = version == VERSION_64_BIT_DATA ? 8 : 4,
                     .offset_size = version == VERSION_CLASSIC ? 4 : 8};
    bool ok = check_length(&header, error);
    free(header.dimensions);
    return ok;
}
