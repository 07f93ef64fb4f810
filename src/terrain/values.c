// Reads a map's stored values. Two things show only once they have been read: that one channel of a
// colour picture holds the heights, and that a value marks voids. Both must be known before samples
// are blended, so such a map is read again.
#include "base/memory.h"
#include "base/text.h"
#include "formats/source_read.h"
#include "terrain/loading.h"
#include "terrain/resample.h"

typedef struct {
    Input *input;
    Resampler resampler;
    ReadOptions options;
    Sightings sightings;
    float *out;
} Reading;

static Lattice common_lattice(const Loading *loading) {
    const Terrain *terrain = loading->terrain;
    Lattice lattice = {terrain->grid.cols, terrain->grid.rows, loading->base, terrain->to_whole};
    lattice.georef.to_map = affine_compose(&loading->base.to_map, &loading->grid_to_base);
    if (loading->options->flip)
        lattice.to_whole = affine_compose(&(Affine){{0, 1}, {1, 0}, {0, -1}}, &terrain->to_whole);
    return lattice;
}

static bool read_once(Reading *reading, Error *error) {
    reading->sightings = (Sightings){.wants_extremes = reading->sightings.wants_extremes};
    reading->options.sightings = &reading->sightings;
    bool ok = resampler_read(&reading->resampler, reading->options, reading->out,
                             &reading->input->stored, error);
    reading->options.progress_share = 0;
    return ok;
}

// The one channel that varies; if none does, the one that is not zero. Else -1.
static int only_channel_in_use(const Extremes channels[3]) {
    int varying = 0, set = 0, last_varying = -1, last_set = -1;
    for (int i = 0; i < 3; i++) {
        const RangeEnd *low = &channels[i].low;
        if (low->count > 1) {
            varying++;
            last_varying = i;
        } else if (low->count == 1 && low->values[0] != 0) {
            set++;
            last_set = i;
        }
    }
    if (varying > 0)
        return varying == 1 ? last_varying : -1;
    return set == 1 ? last_set : -1;
}

static bool settle_colour(Reading *reading, Units units, Error *error) {
    Source *source = &reading->input->source;
    Range stored = reading->input->stored;
    if (source->channels == 3 && source_has_floats(source) && stored.low == 0 && stored.high == 0)
        notices_advise(&source->notices, advice(REMEDY_OTHER_CHANNEL), "is black all over");
    if (!reading->sightings.has_colour)
        return true;
    int channel = only_channel_in_use(reading->sightings.channels);
    if (channel >= 0) {
        reading->options.colour_code = (ColourCode)(COLOUR_RED + channel);
        return read_once(reading, error);
    }
    if (units == UNITS_UNSTATED && source->white == 255)
        notices_advise(&source->notices, advice(REMEDY_WEB_TILE),
                       "is in colour, and is read by its brightness");
    else if (units == UNITS_UNSTATED)
        notices_advise(&source->notices, advice(REMEDY_COLOUR),
                       "is in colour, and is read by its brightness");
    return true;
}

static bool settle_markers(Reading *reading, Error *error) {
    Notices *notices = &reading->input->source.notices;
    Markers markers = markers_find(&reading->sightings.values);
    if (markers.count > 0) {
        char list[MESSAGE_SIZE / 4] = "";
        for (int i = 0; i < markers.count; i++)
            text_append(list, sizeof list, "%s%.10g", i ? " and " : "", markers.values[i]);
        notices_advise(notices, advice(REMEDY_NOT_A_MARKER),
                       "%s is taken for a void, though the file does not say so", list);
        reading->options.markers = markers;
        if (!read_once(reading, error))
            return false;
    }
    float suspect;
    if (markers_find_suspect(&reading->sightings.values, &suspect))
        notices_advise(notices, advice_about(REMEDY_MARKER, "%.9g", suspect),
                       "holds %.9g, which stands apart from its other values and is read as ground",
                       suspect);
    return true;
}

// Every value of a picture's integers is a height, and --nodata none says so of any map.
static bool may_have_markers(const Loading *loading, int map) {
    const PerMap *nodata = &loading->options->nodata;
    if (nodata->count > 0 && isnan(per_map(nodata, map, 0)))
        return false;
    return source_has_floats(&loading->inputs[map].source) ||
           scale_stated_values(loading, map) != VALUES_RELATIVE;
}

static bool read_and_settle(Reading *reading, Units units, Error *error) {
    if (!read_once(reading, error) || !settle_colour(reading, units, error) ||
        !settle_markers(reading, error))
        return false;
    Range stored = reading->input->stored;
    return stored.low <= stored.high || fail(error, "has no valid samples: all are voids");
}

bool values_read(Loading *loading, int map, Error *error) {
    Terrain *terrain = loading->terrain;
    Source *source = &loading->inputs[map].source;
    Units units = units_of(loading->options, map);
    ColourCode colour_code = units_meanings[units].colour_code;
    if (colour_code != COLOUR_LUMA && (source->channels != 3 || source->white != 255))
        return fail_advising(error, advice(REMEDY_OTHER_UNITS),
                             "%s needs a picture in 8-bit colour, and this is not one",
                             units_names[units]);
    terrain->held[map] = allocate(grid_samples(&terrain->grid), sizeof(float), error);
    if (!terrain->held[map])
        return false;
    Reading reading = {.input = &loading->inputs[map],
                       .options = {.colour_code = colour_code,
                                   .nodata = per_map(&loading->options->nodata, map, NAN),
                                   .progress = loading->progress,
                                   .progress_share = 1.0 / loading->count},
                       .sightings.wants_extremes = may_have_markers(loading, map),
                       .out = terrain->held[map]};
    Lattice lattice = common_lattice(loading);
    bool ok = resampler_open(&reading.resampler, source, &lattice, error) &&
              read_and_settle(&reading, units, error);
    terrain->facts[map].is_partial = reading.resampler.is_partial;
    resampler_close(&reading.resampler);
    return ok;
}
