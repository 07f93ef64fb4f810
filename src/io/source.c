#include "io/source.h"

#include <string.h>

#include "base/memory.h"
#include "base/paths.h"
#include "base/text.h"
#include "io/formats.h"

// Enough for any header but a JPEG's, which gets the whole file.
enum { START_SIZE = 65536 };

static bool starts_with(Bytes start, const char *magic, size_t length) {
    return start.size >= length && memcmp(start.data, magic, length) == 0;
}

static bool fail_unknown(const char *path, Bytes start, Error *error) {
    if (starts_with(start, "\xFF\xFE", 2) || starts_with(start, "\xFE\xFF", 2))
        return fail(error, "is UTF-16 text; save it as UTF-8");
    if (starts_with(start, "PK\3\4", 4) || starts_with(start, "\x1F\x8B", 2))
        return fail(error, "is a compressed archive; unpack it first");
    if (path_has_extension(path, ".hgt"))
        return fail(error, "an SRTM tile must be whole and keep its name, such as N44W072.hgt; %s",
                    UNKNOWN_FORMAT_ADVICE);
    return fail(error, "not a heightmap in a format that is read, or cut off; %s",
                UNKNOWN_FORMAT_ADVICE);
}

// Signatures decide first. TGA has none, so it is tried after everything that has a claim.
static bool open_by_content(Source *source, const char *path, Bytes start, const RawLayout *raw,
                            Error *error) {
    const PictureFormat *format = picture_format(start);
    if (format && format != &tga_format)
        return picture_source_open(source, format, start, error);
    if (starts_with(start, "\x76\x2F\x31\x01", 4))
        return exr_open(source, path, error);
    bool is_tiff =
        starts_with(start, "II*\0\10\0\0\0", 8) || starts_with(start, "MM\0*\0\0\0\10", 8);
    bool has_header =
        raw->cols == 0 && path_has_extension(path, ".raw") && file_has_sibling(path, ".hdr");
    if (raw_has_name(path) && !is_tiff && !has_header)
        return raw_open(source, path, raw, error);
    if (elevation_matches(path, start))
        return elevation_open(source, path, start, error);
    if (format && (raw->cols == 0 || path_has_extension(path, ".tga")))
        return picture_source_open(source, format, start, error);
    return raw->cols > 0 || raw_has_name(path) ? raw_open(source, path, raw, error)
                                               : fail_unknown(path, start, error);
}

static bool open_file(Source *source, const char *path, const RawLayout *raw, Error *error) {
    if (!file_open(&source->file, path, error) || !paths_add(&source->files, path, error))
        return false;
    if (source->file.size == 0)
        return fail(error, "the file is empty");
    uint8_t data[START_SIZE + 1] = {0}; // ends in a zero, for the readers of text
    Bytes start = {data, source->file.size < START_SIZE ? source->file.size : START_SIZE};
    return file_read(&source->file, 0, data, start.size, error) &&
           open_by_content(source, path, start, raw, error);
}

static bool check_header(const Source *source, Error *error) {
    if (source->cols < 2 || source->rows < 2)
        return fail(error, "has %d x %d samples, and the lower limit is 2 x 2", source->cols,
                    source->rows);
    if (source->reads_in_parts || size_check(source->cols, source->rows, error))
        return true;
    text_append(error->text, sizeof error->text,
                " on a GeoTIFF copy from gdal_translate, since %s is decoded whole",
                source->format);
    return false;
}

static Source blank_source(void) {
    return (Source){.channels = 1, .white = 1, .scale = 1, .georef.to_map = AFFINE_IDENTITY};
}

bool source_open(Source *source, const char *path, const RawLayout *raw, Error *error) {
    *source = blank_source();
    char inside[4200]; // an ArcInfo grid is a folder
    snprintf(inside, sizeof inside, "%s/hdr.adf", path);
    return open_file(source, file_exists(inside) ? inside : path, raw, error) &&
           check_header(source, error);
}

bool source_open_memory(Source *source, Bytes bytes, Error *error) {
    *source = blank_source();
    source->file = file_from_memory(bytes);
    const PictureFormat *format = picture_format(bytes);
    if (!format)
        return fail(error, "not a picture");
    return picture_source_open(source, format, bytes, error) && check_header(source, error);
}

void source_release(Source *source) {
    if (source->close)
        source->close(source->state);
    source->close = NULL;
    source->read = NULL;
    file_close(&source->file);
}

void source_close(Source *source) {
    source_release(source);
    free(source->georef.crs.wkt);
    paths_free(&source->files);
    notices_free(&source->notices);
    *source = (Source){0};
}

bool size_check(double cols, double rows, Error *error) {
    return (fmax(cols, rows) <= MAX_SIDE && cols * rows <= MAX_SAMPLES) ||
           fail(error, "%.0f x %.0f samples is past the limit of %s; use --max-size 8192", cols,
                rows, fmax(cols, rows) > MAX_SIDE ? "65,536 a side" : "300 million");
}
