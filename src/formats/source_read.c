#include "formats/source_read.h"

#include "base/memory.h"

// Colours are combined in strips of about so many samples.
enum { STRIP_SAMPLES = 1 << 18 };

// People type the end of the float range to a few digits, as in -3.4e38, and mean all of it.
static const double END_OF_FLOATS = 1e38;

static double decode_colour(ColourCode code, double r, double g, double b) {
    if (code == COLOUR_TERRAIN_RGB)
        return -10000 + (65536 * r + 256 * g + b) / 10;
    if (code == COLOUR_TERRARIUM)
        return 256 * r + g + b / 256 - 32768;
    if (code == COLOUR_RG16)
        return 256 * r + g;
    return (299 * r + 587 * g + 114 * b) / 1000; // whole weights keep a grey exact
}

double colour_code_step(ColourCode code) {
    if (code == COLOUR_TERRAIN_RGB)
        return 0.1;
    return code == COLOUR_TERRARIUM ? 1.0 / 256 : 1;
}

void colours_seen_merge(ColoursSeen *seen, const ColoursSeen *more) {
    seen->has_colour |= more->has_colour;
    for (int i = 0; i < 3; i++)
        seen->channels[i] = range_join(seen->channels[i], more->channels[i]);
}

static void note_colours(const float *red, const float *green, const float *blue, size_t count,
                         ColoursSeen *seen) {
    int coloured = 0;
    for (size_t i = 0; i < count; i++)
        coloured += fabsf(red[i] - green[i]) + fabsf(red[i] - blue[i]) > 0;
    ColoursSeen here = {
        .has_colour = coloured > 0,
        .channels = {range_of(red, count), range_of(green, count), range_of(blue, count)}};
    colours_seen_merge(seen, &here);
}

// `spare` has room for two more channels.
static bool combine_strip(Source *source, Region strip, const ReadOptions *options, float *spare,
                          float *out, Error *error) {
    size_t count = region_samples(strip);
    float *planes[3] = {out, spare, spare + count};
    for (int channel = 0; channel < 3; channel++)
        if (!source->read(source, channel, strip, planes[channel], error))
            return false;
    if (options->colours)
        note_colours(planes[0], planes[1], planes[2], count, options->colours);
    for (size_t i = 0; i < count; i++)
        out[i] = (float)decode_colour(options->colour_code, out[i], planes[1][i], planes[2][i]);
    return true;
}

static bool read_combined(Source *source, Region region, const ReadOptions *options, float *out,
                          Error *error) {
    int strip_rows = clamp_int(STRIP_SAMPLES / region.cols, 1, region.rows);
    float *spare = allocate(2 * area_of(region.cols, strip_rows), sizeof *spare, error);
    if (!spare)
        return false;
    bool ok = true;
    for (int row = 0; row < region.rows; row += strip_rows) {
        Region strip = region;
        strip.row += row;
        strip.rows = min_int(strip_rows, region.rows - row);
        ok = combine_strip(source, strip, options, spare, out + index_of(0, row, region.cols),
                           error);
        if (!ok)
            break;
    }
    free(spare);
    return ok;
}

static bool read_channels(Source *source, Region region, const ReadOptions *options, float *out,
                          Error *error) {
    if (source->channels != 3)
        return source->read(source, 0, region, out, error);
    if (options->colour_code >= COLOUR_RED)
        return source->read(source, (int)options->colour_code - COLOUR_RED, region, out, error);
    return read_combined(source, region, options, out, error);
}

static inline bool is_void(float value, float low, float high) {
    return (fabsf(value) == INFINITY) | ((value >= low) & (value <= high));
}

// Infinities are voids too. No value equals a `nodata` that is NaN.
VECTORISED static void mark_voids(float *values, size_t count, double nodata) {
    float low = (float)min_double(END_OF_FLOATS, nodata);
    float high = (float)max_double(-END_OF_FLOATS, nodata);
    if (nodata <= -END_OF_FLOATS)
        low = -INFINITY;
    if (nodata >= END_OF_FLOATS)
        high = INFINITY;
    int has_any = 0; // as a rule there are none, and looking costs less than writing
    for (size_t i = 0; i < count; i++)
        has_any |= is_void(values[i], low, high);
    if (!has_any)
        return;
    for (size_t i = 0; i < count; i++)
        values[i] = is_void(values[i], low, high) ? NAN : values[i];
}

bool source_read(Source *source, Region region, const ReadOptions *options, float *out,
                 Error *error) {
    if (!read_channels(source, region, options, out, error))
        return false;
    if (source_has_floats(source) || !isnan(options->nodata))
        mark_voids(out, region_samples(region), options->nodata);
    return true;
}

bool source_begin_reading(Source *source, const ReadOptions *options, Region part, Error *error) {
    float sample;
    Region corner = {.col = part.col, .row = part.row, .cols = 1, .rows = 1};
    return source_read(source, corner, options, &sample, error);
}
