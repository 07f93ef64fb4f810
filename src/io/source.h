// An open heightmap of any format: what its header says, and a way to read its samples.
// Errors give the cause and leave the name to the caller.
#pragma once

#include "base/file.h"
#include "base/maths.h"
#include "base/paths.h"
#include "base/progress.h"
#include "io/georef.h"

enum { MAX_SIDE = 65536, MAX_SAMPLES = 300000000 };

#define FOOT_M 0.3048
#define US_FOOT_M (1200.0 / 3937)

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

typedef struct Source Source;

struct Source {
    const char *format, *sample_type;
    int cols, rows;
    int channels;        // 1, or 3 for red, green and blue
    double black, white; // the sample type's full range; 0 and 1 for floats
    Values values;
    double scale, offset; // turn a stored value into the file's vertical unit
    double unit_m;        // that unit; 0 if the file names none, NaN if it is not understood
    char unit_name[32];
    Georef georef;
    bool reads_in_parts; // else any read decodes it all, and holds it until it is closed
    bool has_colour;     // set once a pixel that is not grey has been read
    Paths files;         // that belong to it
    Notices notices;     // without the file's name

    // Fills `out` with one channel's stored values, and NaN for the voids that the file declares.
    bool (*read)(Source *source, int channel, Region region, float *out, Error *error);
    // May be NULL. Turns to a stored reduction by at most `factor`, and updates cols and rows.
    void (*use_overview)(Source *source, double factor);
    // May be NULL. Turns to the colours of a survey's palette, if it has one, in place of its
    // values.
    void (*use_palette)(Source *source);
    void (*close)(void *state);
    void *state;
    File file;
};

// Reads only the header. Whether or not it succeeds, call source_close.
bool source_open(Source *source, const char *path, const RawLayout *raw, Error *error);

// The same for a picture in memory, which must outlive the source.
bool source_open_memory(Source *source, Bytes bytes, Error *error);

// Lets go of the file and any decoded samples, and keeps what the header said.
void source_release(Source *source);

// Safe on a zeroed source.
void source_close(Source *source);

// How three channels become one number: combined, or else, from COLOUR_RED on, one picked.
typedef enum {
    COLOUR_LUMA,
    COLOUR_TERRAIN_RGB,
    COLOUR_TERRARIUM,
    COLOUR_RED,
    COLOUR_GREEN,
    COLOUR_BLUE
} ColourCode;

typedef struct {
    ColourCode colour_code;
    double nodata; // NaN for none
    Progress *progress;
    double progress_share; // that this read stands for
} ReadOptions;

// One number a sample, with NaN for every void.
bool source_read(Source *source, Region region, const ReadOptions *options, float *out,
                 Error *error);

// Whether a grid is within MAX_SIDE and MAX_SAMPLES. If not, the error suggests a --max-size.
bool size_check(double cols, double rows, Error *error);
