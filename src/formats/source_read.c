#include "formats/source_read.h"

#include "base/memory.h"

enum { STRIP_SAMPLES = 1 << 20 };

static double decode_colour(ColourCode code, double r, double g, double b) {
    if (code == COLOUR_TERRAIN_RGB)
        return -10000 + (65536 * r + 256 * g + b) / 10;
    if (code == COLOUR_TERRARIUM)
        return 256 * r + g + b / 256 - 32768;
    if (code == COLOUR_RG16)
        return 256 * r + g;
    return (299 * r + 587 * g + 114 * b) / 1000; // whole weights keep a grey exact
}

static void note_colours(const Source *source, const float *const planes[3], size_t count,
                         Sightings *sightings) {
    for (size_t i = 0; i < count; i++)
        sightings->has_colour |=
            fabsf(planes[0][i] - planes[1][i]) + fabsf(planes[0][i] - planes[2][i]) > 0;
    for (int channel = 0; source_has_floats(source) && channel < 3; channel++)
        extremes_add(&sightings->channels[channel], planes[channel], count);
}

static bool read_colour(Source *source, Region strip, const ReadOptions *options, float *red,
                        Error *error) {
    size_t count = area_of(strip.cols, strip.rows);
    float *green = allocate(2 * count, sizeof *green, error);
    if (!green)
        return false;
    float *blue = green + count;
    bool ok = source->read(source, 0, strip, red, error) &&
              source->read(source, 1, strip, green, error) &&
              source->read(source, 2, strip, blue, error);
    if (ok && options->sightings)
        note_colours(source, (const float *[]){red, green, blue}, count, options->sightings);
    for (size_t i = 0; ok && i < count; i++)
        red[i] = (float)decode_colour(options->colour_code, red[i], green[i], blue[i]);
    free(green);
    return ok;
}

// People type the end of the float range to a few digits, as in -3.4e38, and mean all of it.
static void mark_voids(float *values, size_t count, double nodata) {
    float low = nodata <= -1e38 ? -INFINITY : (float)fmin(nodata, 1e38);
    float high = nodata >= 1e38 ? INFINITY : (float)fmax(nodata, -1e38);
    if (isnan(nodata))
        low = high = NAN;
    for (size_t i = 0; i < count; i++)
        values[i] = (fabsf(values[i]) == INFINITY) | ((values[i] >= low) & (values[i] <= high))
                        ? NAN
                        : values[i];
}

bool source_read(Source *source, Region region, const ReadOptions *options, float *out,
                 Error *error) {
    int strip_rows = max_int(STRIP_SAMPLES / region.cols, 1);
    for (int row = 0; row < region.rows; row += strip_rows) {
        Region strip = {region.col, region.row + row, region.cols,
                        min_int(strip_rows, region.rows - row)};
        float *values = out + index_of(0, row, region.cols);
        bool combines = source->channels == 3 && options->colour_code < COLOUR_RED;
        int channel = source->channels == 3 ? (int)options->colour_code - COLOUR_RED : 0;
        if (!(combines ? read_colour(source, strip, options, values, error)
                       : source->read(source, channel, strip, values, error)))
            return false;
        size_t count = area_of(strip.cols, strip.rows);
        mark_voids(values, count, options->nodata);
        for (int i = 0; i < options->markers.count; i++)
            mark_voids(values, count, options->markers.values[i]);
        if (options->sightings && options->sightings->wants_extremes)
            extremes_add(&options->sightings->values, values, count);
        if (!progress_advance(options->progress, options->progress_share * strip.rows / region.rows,
                              error))
            return false;
    }
    return true;
}
