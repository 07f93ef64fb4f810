// An open heightmap of any format: what its header says, and a way to read its samples.
// Errors give the cause and leave the name to the caller.
#pragma once

#include "base/log.h"
#include "base/maths.h"
#include "base/paths.h"
#include "formats/band.h"
#include "formats/georef.h"
#include "formats/names.h"
#include "platform/file.h"

enum {
    MAX_SIDE = 1 << 20,
    MAX_SAMPLES = 300000000 // of a format that is read whole
};

#define SIDE_LIMIT "the limit of 1,048,576 a side" // MAX_SIDE

// The error of a reader that comes back to a file and finds another.
#define FILE_CHANGED "the file changed while it was being read"

typedef enum {
    VALUES_RELATIVE, // from black to white
    VALUES_ABSOLUTE, // lengths
    VALUES_EITHER,   // floats with nothing to say which
} Values;

typedef enum { RAW_UNKNOWN, RAW_U8, RAW_U16, RAW_I16, RAW_F32 } RawType;

// What the user said about headerless files. Zero is nothing.
typedef struct {
    int cols, rows;
    RawType type;
    bool big_endian;
} RawLayout;

// How to open a file. Zero is the default throughout.
typedef struct {
    RawLayout raw;
    Band band;
    bool is_web_tile;   // so what is transparent is void, though it is a plain picture
    bool alpha_is_data; // so nothing is void for being transparent, though it is a survey
} SourceOptions;

typedef enum {
    AXIS_UP,
    AXIS_DOWN,        // the file declares depths
    AXIS_NAMED_DEPTH, // only a name suggests them, and people give depths either sign
} Axis;

typedef struct Source Source;

struct Source {
    const char *format;
    const char *sample_type; // as GDAL names it
    int cols, rows;
    int channels;        // 1, or 3 for red, green and blue
    double black, white; // the sample type's full range; 0 and 1 for floats
    Values values;
    double scale, offset; // turn a stored value into the file's vertical unit
    double unit_m;        // that unit; 0 if the file names none, NaN if it is not understood
    char unit_name[32];
    Axis axis;
    char vertical_datum[80]; // empty if the file names none
    Georef georef;
    bool reads_in_parts; // else any read decodes it all, and holds it until it is closed
    // The parts that the file is stored in, each of which costs about as much to read as any sample
    // of it: tiles, or strips as wide as the file. 0 if any region costs only its own samples.
    int block_cols, block_rows;
    Paths files;     // that belong to it
    Notices notices; // without the file's name

    // Fills `out` with one channel's stored values, and NaN for the voids that the file declares.
    // Once a first call has returned, any number of threads may call it at once.
    bool (*read)(Source *source, int channel, Region region, float *out, Error *error);
    // May be NULL. Reads the whole of one channel as so many columns and rows, from a stored
    // reduction, if there is one that makes this quick; `is_read` says whether. Only to look at.
    bool (*read_overview)(Source *source, int channel, int cols, int rows, float *out,
                          bool *is_read, Error *error);
    // May be NULL. Turns to the colours of a survey's palette, if it has one, in place of its
    // values.
    void (*use_palette)(Source *source);
    void (*close)(void *state);
    void *state;
    File file;
};

static inline bool source_has_floats(const Source *source) {
    return strncmp(source->sample_type, "Float", 5) == 0;
}

// Reads only the header, if the format has one. Whether or not it succeeds, call source_close.
bool source_open(Source *source, const char *path, const SourceOptions *options, Error *error);

// The same for a picture in memory, which must outlive the source.
bool source_open_memory(Source *source, Bytes bytes, Error *error);

// Lets go of the file and any decoded samples, and keeps what the header said.
void source_release(Source *source);

// Safe on a zeroed source.
void source_close(Source *source);

static inline Region source_region(const Source *source) {
    return (Region){.cols = source->cols, .rows = source->rows};
}

// Whether any sample costs as much to read as a long row. The strips of a mosaic end with its
// sheets.
static inline bool source_is_striped(const Source *source) {
    bool has_long_blocks = source->block_cols > 0 && source->block_cols / 64 >= source->block_rows;
    return source->reads_in_parts && (source->block_cols >= source->cols || has_long_blocks);
}

// Whether it is read through an archive, in which going back means unpacking again.
static inline bool source_is_packed(const Source *source) {
    return source->reads_in_parts && file_is_packed(&source->file);
}
