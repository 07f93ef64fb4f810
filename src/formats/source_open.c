// Chooses the reader for a file: by its signature, else by its name, else by what its text is like.
// An archive or a folder comes back here for each file in it.
#include "formats/folder.h"
#include "formats/formats.h"
#include "formats/raw.h"
#include "formats/store.h"
#include "formats/text/columns.h"

// Enough for any header but a JPEG's, which gets the whole file.
enum { START_SIZE = 65536 };

typedef enum {
    READER_NONE,
    READER_ARCHIVE,
    READER_PICTURE,
    READER_EXR,
    READER_TEXT_GRID,
    READER_POINTS,
    READER_GDAL,
    READER_RAW,
} Reader;

typedef struct {
    const char *path;
    Path name; // as if it were unpacked
    size_t size;
    Bytes start;
    const SourceOptions *options;
} Candidate;

static SheetOpener open_path;

static bool starts_with(Bytes start, const char *magic, size_t length) {
    return start.size >= length && memcmp(start.data, magic, length) == 0;
}

static bool is_utf16(Bytes start) {
    return starts_with(start, "\xFF\xFE", 2) || starts_with(start, "\xFE\xFF", 2);
}

// Only with its directory right after the header: raw samples may well spell the first four bytes.
static bool is_plain_tiff(Bytes start) {
    return starts_with(start, "II*\0\10\0\0\0", 8) || starts_with(start, "MM\0*\0\0\0\10", 8);
}

static Reader reader_by_signature(const Candidate *file) {
    const PictureFormat *format = picture_format(file->start);
    if (format && format != &tga_format)
        return READER_PICTURE;
    if (starts_with(file->start, "\x76\x2F\x31\x01", 4))
        return READER_EXR;
    Path inside;
    if (store_look_inside(file->path, file->start, &inside))
        return READER_ARCHIVE;
    if (is_plain_tiff(file->start))
        return elevation_matches(file->path) ? READER_GDAL : READER_NONE;
    return text_grid_matches(file->start) ? READER_TEXT_GRID : READER_NONE;
}

// Samples can spell any signature, so a stated raw layout outranks one. But it holds for all the
// maps, and must leave alone those of another length, and those whose name or header file says what
// they are.
static bool is_stated_raw(const Candidate *file) {
    static const char *const formats[] = {".png", ".bmp",  ".jpg", ".jpeg", ".tga",
                                          ".pgm", ".ppm",  ".exr", ".tif",  ".tiff",
                                          ".hgt", ".sdat", ".gz",  ".zip",  NULL};
    const char *name = file->name.text;
    RawLayout layout = file->options->raw;
    if (layout.cols == 0 || !raw_complete(&layout, name, file->size))
        return false;
    if (raw_has_name(name))
        return true;
    return !path_has_any_extension(name, formats) && !store_find_sibling(name, ".hdr", NULL);
}

// A .raw with a .hdr beside it is ENVI's or ESRI's.
static bool is_named_raw(const Candidate *file) {
    const char *name = file->name.text;
    bool has_header = file->options->raw.cols == 0 && path_has_extension(name, ".raw") &&
                      store_find_sibling(name, ".hdr", NULL);
    return raw_has_name(name) && !has_header;
}

// What has no signature is tried after everything that has a claim: TGA, points, and raw files.
static Reader choose_reader(const Candidate *file) {
    static const char *const tables[] = {".xyz", ".csv", ".tsv", NULL};
    const char *name = file->name.text;
    bool has_layout = file->options->raw.cols > 0;
    if (is_stated_raw(file))
        return READER_RAW;
    Reader reader = reader_by_signature(file);
    if (reader != READER_NONE)
        return reader;
    if (is_named_raw(file))
        return READER_RAW;
    bool is_table = path_has_any_extension(name, tables);
    bool has_points = columns_match(file->start);
    // GDAL takes any file that has a .hdr beside it.
    if (has_points && (is_table || path_has_extension(name, ".txt")))
        return READER_POINTS;
    if (elevation_matches(file->path))
        return READER_GDAL;
    if (picture_format(file->start) && (!has_layout || path_has_extension(name, ".tga")))
        return READER_PICTURE;
    if (is_utf16(file->start))
        return has_layout ? READER_RAW : READER_NONE;
    if (has_points || is_table)
        return READER_POINTS;
    if (has_layout || raw_has_name(name))
        return READER_RAW;
    return READER_NONE;
}

static bool fail_unknown(const Candidate *file, Error *error) {
    if (is_utf16(file->start))
        return fail(error, "is UTF-16 text; save it as UTF-8");
    Advice convert = advice_about(REMEDY_UNKNOWN_FORMAT, "%s", UNKNOWN_FORMAT_ADVICE);
    if (path_has_extension(file->name.text, ".hgt"))
        return fail_advising(error, convert,
                             "an SRTM tile must be whole and keep its name, such as N44W072.hgt");
    return fail_advising(error, convert, "not a heightmap in a format that is read, or cut off");
}

static bool open_archive(Source *source, const Candidate *file, Error *error) {
    Path inside;
    store_look_inside(file->path, file->start, &inside);
    source_close(source);
    return open_path(source, inside.text, file->options, error);
}

// For a format that holds one band, which may still be asked for by its number.
static bool check_only_band(const Band *band, Error *error) {
    if (*band->name || band->number > 1)
        return fail_advising(error, advice(REMEDY_ONLY_BAND), "has one band, with no name");
    return true;
}

static bool open_with(Reader reader, Source *source, const Candidate *file, Error *error) {
    const SourceOptions *options = file->options;
    const char *name = file->name.text;
    switch (reader) {
    case READER_ARCHIVE:
        return open_archive(source, file, error);
    case READER_PICTURE:
        return picture_source_open(source, picture_format(file->start), file->start, options,
                                   error);
    case READER_EXR:
        return exr_open(source, &options->band, error);
    case READER_TEXT_GRID:
        if (!text_grid_open(source, name, error))
            return false;
        return check_only_band(&options->band, error);
    case READER_POINTS:
        return points_open(source, name, &options->band, error);
    case READER_GDAL:
        return elevation_open(source, file->path, options, error);
    case READER_RAW:
        if (!raw_open(source, name, &options->raw, error))
            return false;
        return check_only_band(&options->band, error);
    default:
        return fail_unknown(file, error);
    }
}

static Source blank_source(void) {
    return (Source){.channels = 1, .white = 1, .scale = 1, .georef.to_map = AFFINE_IDENTITY};
}

static bool attach_file(Source *source, const char *path, Error *error) {
    *source = blank_source();
    if (!store_open(&source->file, path, error))
        return false;
    if (!source_add_file(source, path, error))
        return false;
    if (source->file.size == 0)
        return fail(error, "the file is empty");
    return true;
}

static bool open_file(Source *source, const char *path, const SourceOptions *options,
                      Error *error) {
    if (!attach_file(source, path, error))
        return false;
    uint8_t data[START_SIZE];
    size_t size = source->file.size;
    Candidate file = {.path = path,
                      .name = store_plain_name(path),
                      .size = size,
                      .start = {data, size < START_SIZE ? size : START_SIZE},
                      .options = options};
    if (!file_read(&source->file, 0, data, file.start.size, error))
        return false;
    Reader reader = choose_reader(&file);
    if (open_with(reader, source, &file, error))
        return true;
    if (reader == READER_RAW || !is_named_raw(&file))
        return false;

    // The first samples of a raw file spelled a signature by chance.
    Error ignored;
    source_close(source);
    if (!attach_file(source, path, &ignored))
        return false;
    return open_with(READER_RAW, source, &file, &ignored);
}

static bool open_path(Source *source, const char *path, const SourceOptions *options,
                      Error *error) {
    *source = blank_source();
    if (!store_is_folder(path))
        return open_file(source, path, options, error);
    Path header;
    if (folder_is_arcinfo_grid(path, &header))
        return open_file(source, header.text, options, error);
    return folder_open(source, path, open_path, options, error);
}

static bool check_header(const Source *source, Error *error) {
    if (source->cols < 2 || source->rows < 2)
        return fail(error, "has %d x %d samples, and the lower limit is 2 x 2", source->cols,
                    source->rows);
    return source_check_size(source, error);
}

bool source_open(Source *source, const char *path, const SourceOptions *options, Error *error) {
    if (!open_path(source, store_resolve(path).text, options, error))
        return false;
    return check_header(source, error);
}

bool source_open_memory(Source *source, Bytes bytes, Error *error) {
    *source = blank_source();
    source->file = file_from_memory(bytes);
    const PictureFormat *format = picture_format(bytes);
    if (!format)
        return fail(error, "not a picture");
    if (!picture_source_open(source, format, bytes, &(SourceOptions){0}, error))
        return false;
    return check_header(source, error);
}
