// Decides what the stored values mean in metres, and says when that is a guess.
#include "base/text.h"
#include "base/units.h"
#include "terrain/loader.h"

Values scale_stated_values(const Loader *loader, int map) {
    Units units = units_of(loader->options, map);
    if (units != UNITS_UNSTATED)
        return units_meanings[units].metres == 0 ? VALUES_RELATIVE : VALUES_ABSOLUTE;
    Values values = loader->inputs[map].source.values;
    if (values == VALUES_EITHER && loader->options->height_m.count > 0)
        return VALUES_RELATIVE;
    return values;
}

// Floats that nothing describes are relative only if all such maps lie about 0 to 1.
static void decide_relative(const Loader *loader) {
    bool floats_are_relative = true;
    for (int map = 0; map < loader->count; map++) {
        Range stored = loader->inputs[map].scan.judged;
        bool is_outside = stored.low < -0.1F || stored.high > 1.1F;
        if (is_outside && scale_stated_values(loader, map) == VALUES_EITHER)
            floats_are_relative = false;
    }
    for (int map = 0; map < loader->count; map++) {
        Values values = scale_stated_values(loader, map);
        loader->terrain->facts[map].is_relative =
            values == VALUES_RELATIVE || (values == VALUES_EITHER && floats_are_relative);
    }
}

// A bare grid in kilometres is no sign that its heights are.
static bool sets_vertical_unit(const Crs *crs) {
    return crs->kind == CRS_PROJECTED && crs->unit != 1 && (crs->wkt || crs->unit < 1000);
}

// The file's vertical unit, in metres and in words.
static bool find_unit(const Loader *loader, int map, double *unit_m, Error *error) {
    const Input *input = &loader->inputs[map];
    const Source *source = &input->source;
    Crs crs = place_crs_of(loader, map);
    MapFacts *facts = &loader->terrain->facts[map];
    Units units = units_of(loader->options, map);
    *unit_m = 1;
    if (units != UNITS_UNSTATED) {
        *unit_m = units_meanings[units].metres;
        text_append(facts->unit, sizeof facts->unit, "%s, as given", units_names[units]);
    } else if (isnan(source->unit_m)) {
        return fail_advising(error, advice(REMEDY_STATE_UNIT),
                             "%s: its vertical unit, '%s', is not understood", input->name,
                             source->unit_name);
    } else if (source->unit_m > 0) {
        *unit_m = source->unit_m;
        text_append(facts->unit, sizeof facts->unit, "%s, from the file", source->unit_name);
    } else if (sets_vertical_unit(&crs)) {
        *unit_m = crs.unit;
        const char *name = fabs(crs.unit - FOOT_M) < 1e-5 ? "feet" : "the unit";
        text_append(facts->unit, sizeof facts->unit, "%s of its CRS, assumed", name);
        notices_advise(loader->notices, advice(REMEDY_NOT_FEET),
                       "%s: names no vertical unit, so heights are taken in %s of its CRS",
                       input->name, name);
    } else {
        text_append(facts->unit, sizeof facts->unit, "m, assumed");
    }
    return true;
}

// Depths that are more below zero than above were given as heights, whatever they are called. The
// maps are judged together, so that one of a pair is not turned over alone.
static bool named_depths_are_positive(const Loader *loader) {
    double sum = 0;
    for (int map = 0; map < loader->count; map++) {
        const Source *source = &loader->inputs[map].source;
        Range stored = loader->inputs[map].scan.judged;
        if (source->axis == AXIS_NAMED_DEPTH && !range_is_empty(stored))
            sum += ((double)stored.low + stored.high) * source->scale + 2 * source->offset;
    }
    return sum > 0;
}

// Turns the unit over if the file holds depths. A stated unit outranks it, as files get this wrong.
static void find_direction(const Loader *loader, int map, double *unit_m) {
    const Input *input = &loader->inputs[map];
    MapFacts *facts = &loader->terrain->facts[map];
    Units units = units_of(loader->options, map);
    Axis axis = input->source.axis;
    if (axis == AXIS_UP || units == UNITS_DEPTH)
        return;
    bool is_down = axis == AXIS_DOWN || named_depths_are_positive(loader);
    if (units != UNITS_UNSTATED) {
        if (is_down)
            notices_advise(loader->notices, advice(REMEDY_ARE_DEPTHS),
                           "%s: says that it holds depths, but is read as heights, in the %s that "
                           "was asked for",
                           input->name, units_names[units]);
    } else if (is_down) {
        *unit_m = -*unit_m;
        text_append(facts->unit, sizeof facts->unit, "; depths");
        notices_advise(loader->notices, advice(REMEDY_NOT_DEPTHS),
                       "%s: holds depths, so greater values are lower", input->name);
    } else {
        notices_advise(loader->notices, advice(REMEDY_MAY_BE_DEPTHS),
                       "%s: is read as heights, since what the maps call depths reach farther "
                       "below 0 than above",
                       input->name);
    }
}

// Stored values in metres, lowest first. Both are NaN if there are none.
static void convert_range(Conversion conversion, Range stored, double *min_m, double *max_m) {
    double a = conversion.gain * stored.low, b = conversion.gain * stored.high;
    *min_m = range_is_empty(stored) ? NAN : fmin(a, b) + conversion.shift;
    *max_m = range_is_empty(stored) ? NAN : fmax(a, b) + conversion.shift;
}

// The user's offset. A change is added to heights that already have the map before's.
static double offset_to_add(const Loader *loader, int map) {
    const PerMap *offsets_m = &loader->options->offset_m;
    double inherited_m = loader->inputs[map].is_change ? per_map(offsets_m, map - 1, 0) : 0;
    return per_map(offsets_m, map, 0) - inherited_m;
}

float scale_no_change(const Loader *loader, int map) {
    const Source *source = &loader->inputs[map].source;
    return (float)(-(source->offset + offset_to_add(loader, map)) / source->scale);
}

static void set_conversion(const Loader *loader, int map, Conversion conversion) {
    Input *input = &loader->inputs[map];
    MapFacts *facts = &loader->terrain->facts[map];
    facts->offset_m = per_map(&loader->options->offset_m, map, 0);
    conversion.shift += offset_to_add(loader, map);
    input->conversion = conversion;
    Range stored = range_is_empty(input->scan.part) ? input->scan.judged : input->scan.part;
    convert_range(conversion, stored, &facts->min_m, &facts->max_m);
    facts->step_m = fabs(conversion.gain) * input->scan.step;
    facts->voids = input->scan.part.voids;
}

bool scale_absolute(Loader *loader, Error *error) {
    decide_relative(loader);
    double lowest_m = INFINITY, highest_m = -INFINITY;
    for (int map = 0; map < loader->count; map++) {
        const Input *input = &loader->inputs[map];
        if (loader->terrain->facts[map].is_relative)
            continue;
        double unit_m;
        if (!find_unit(loader, map, &unit_m, error))
            return false;
        find_direction(loader, map, &unit_m);
        set_conversion(loader, map,
                       (Conversion){.gain = input->source.scale * unit_m,
                                    .shift = input->source.offset * unit_m});
        if (input->is_change)
            continue;
        double min_m, max_m;
        convert_range(input->conversion, input->scan.judged, &min_m, &max_m);
        lowest_m = fmin(lowest_m, min_m);
        highest_m = fmax(highest_m, max_m);
    }
    loader->relief_m = fmax(highest_m - lowest_m, 0);
    return true;
}

static void notice_kinds(const Loader *loader) {
    const char *relative = NULL, *absolute = NULL;
    for (int map = 0; map < loader->count; map++) {
        const MapFacts *facts = &loader->terrain->facts[map];
        if (facts->is_relative)
            relative = facts->path;
        else if (!loader->inputs[map].is_change)
            absolute = facts->path;
    }
    if (relative && absolute)
        notices_advise(loader->notices, advice(REMEDY_MATCH_KINDS),
                       "%s: has relative heights, while %s has absolute ones", relative, absolute);
    if (!relative && loader->options->height_m.count > 0)
        notices_advise(loader->notices, advice(REMEDY_HEIGHT_UNUSED), "%s: has absolute heights",
                       absolute);
}

void scale_relative(const Loader *loader, double longer_side_m) {
    const PerMap *heights_m = &loader->options->height_m;
    for (int map = 0; map < loader->count; map++) {
        const Source *source = &loader->inputs[map].source;
        MapFacts *facts = &loader->terrain->facts[map];
        if (!facts->is_relative)
            continue;
        facts->height_m = per_map(heights_m, map, DEFAULT_RELIEF * longer_side_m);
        double white = units_of(loader->options, map) == UNITS_RG16 ? UINT16_MAX : source->white;
        double gain = facts->height_m / (white - source->black);
        set_conversion(loader, map, (Conversion){.gain = gain, .shift = -gain * source->black});
        text_append(facts->unit, sizeof facts->unit, "relative; white is %g m%s", facts->height_m,
                    heights_m->count > 0 ? "" : ", assumed");
        loader->terrain->height_is_assumed = heights_m->count == 0;
    }
    notice_kinds(loader);
}
