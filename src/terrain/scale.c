// Decides what the stored values and the cells mean in metres, and says when that is a guess.
#include <float.h>

#include "base/memory.h"
#include "base/text.h"
#include "platform/threads.h"
#include "terrain/loading.h"

// Of the longer side: the relief that is assumed when nothing gives the proportions.
static const double DEFAULT_RELIEF = 0.15;

// metres = gain * stored + shift
typedef struct {
    Terrain *terrain;
    double gain[MAX_MAPS], shift[MAX_MAPS];
} Conversion;

Values scale_stated_values(const Loading *loading, int map) {
    Units units = units_of(loading->options, map);
    if (units != UNITS_UNSTATED)
        return units_meanings[units].metres == 0 ? VALUES_RELATIVE : VALUES_ABSOLUTE;
    Values values = loading->inputs[map].source.values;
    return values == VALUES_EITHER && loading->options->height_m.count ? VALUES_RELATIVE : values;
}

static void decide_relative(const Loading *loading) {
    bool floats_are_relative = true;
    for (int map = 0; map < loading->count; map++) {
        Range stored = loading->inputs[map].stored;
        floats_are_relative &= scale_stated_values(loading, map) != VALUES_EITHER ||
                               (stored.low >= -0.1F && stored.high <= 1.1F);
    }
    for (int map = 0; map < loading->count; map++) {
        Values values = scale_stated_values(loading, map);
        loading->terrain->facts[map].is_relative =
            values == VALUES_RELATIVE || (values == VALUES_EITHER && floats_are_relative);
    }
}

// A map with a place but no CRS is taken to be in the base's.
static const Crs *crs_of(const Loading *loading, const Georef *own) {
    return own->is_placed && own->crs.kind == CRS_NONE ? &loading->base.crs : &own->crs;
}

// A bare grid in kilometres is no sign that its heights are.
static bool sets_vertical_unit(const Crs *crs) {
    return crs->kind == CRS_PROJECTED && crs->unit != 1 && (crs->wkt || crs->unit < 1000);
}

// The file's vertical unit, in metres and in words.
static bool find_unit(const Loading *loading, int map, double *unit_m, Error *error) {
    const Input *input = &loading->inputs[map];
    const Source *source = &input->source;
    const Crs *crs = crs_of(loading, &source->georef);
    MapFacts *facts = &loading->terrain->facts[map];
    Units units = units_of(loading->options, map);
    *unit_m = units == UNITS_UNSTATED ? 1 : units_meanings[units].metres;
    if (units != UNITS_UNSTATED) {
        text_append(facts->unit, sizeof facts->unit, "%s, from --units", units_names[units]);
    } else if (isnan(source->unit_m)) {
        return fail_advising(error, advice(REMEDY_STATE_UNIT),
                             "%s: its vertical unit, '%s', is not understood", input->name,
                             source->unit_name);
    } else if (source->unit_m > 0) {
        *unit_m = source->unit_m;
        text_append(facts->unit, sizeof facts->unit, "%s, from the file", source->unit_name);
    } else if (sets_vertical_unit(crs)) {
        *unit_m = crs->unit;
        const char *name = fabs(crs->unit - FOOT_M) < 1e-5 ? "feet" : "the unit";
        text_append(facts->unit, sizeof facts->unit, "%s of its CRS, assumed", name);
        notices_advise(loading->notices, advice(REMEDY_NOT_FEET),
                       "%s: names no vertical unit, so heights are taken in %s of its CRS",
                       input->name, name);
    } else {
        text_append(facts->unit, sizeof facts->unit, "m, assumed");
    }
    return true;
}

// Depths that are more below zero than above were given as heights, whatever they are called. The
// maps are judged together, so that one of a pair is not turned over alone.
static bool named_depths_are_positive(const Loading *loading) {
    double sum = 0;
    for (const Input *input = loading->inputs; input < loading->inputs + loading->count; input++)
        if (input->source.axis == AXIS_NAMED_DEPTH)
            sum += ((double)input->stored.low + input->stored.high) * input->source.scale +
                   2 * input->source.offset;
    return sum > 0;
}

// Turns the unit over if the file holds depths. --units outranks it, as files get this wrong.
static void find_direction(const Loading *loading, int map, double *unit_m) {
    const Input *input = &loading->inputs[map];
    MapFacts *facts = &loading->terrain->facts[map];
    Units units = units_of(loading->options, map);
    Axis axis = input->source.axis;
    if (axis == AXIS_UP || units == UNITS_DEPTH)
        return;
    bool is_down = axis == AXIS_DOWN || named_depths_are_positive(loading);
    if (units != UNITS_UNSTATED) {
        if (is_down)
            notices_advise(loading->notices, advice(REMEDY_ARE_DEPTHS),
                           "%s: says that it holds depths, but is read as heights, in the %s that "
                           "was asked for",
                           input->name, units_names[units]);
    } else if (is_down) {
        *unit_m = -*unit_m;
        text_append(facts->unit, sizeof facts->unit, "; depths");
        notices_advise(loading->notices, advice(REMEDY_NOT_DEPTHS),
                       "%s: holds depths, so greater values are lower", input->name);
    } else {
        notices_advise(loading->notices, advice(REMEDY_MAY_BE_DEPTHS),
                       "%s: is read as heights, since what the maps call depths reach farther "
                       "below 0 than above",
                       input->name);
    }
}

static void set_conversion(const Loading *loading, int map, double gain, double shift,
                           Conversion *conversion) {
    MapFacts *facts = &loading->terrain->facts[map];
    Range stored = loading->inputs[map].stored;
    facts->offset_m = per_map(&loading->options->offset_m, map, 0);
    shift += facts->offset_m;
    conversion->gain[map] = gain;
    conversion->shift[map] = shift;
    facts->min_m = fmin(gain * stored.low, gain * stored.high) + shift;
    facts->max_m = fmax(gain * stored.low, gain * stored.high) + shift;
    facts->voids = stored.voids;
}

// Also finds the relief of the absolute maps, which is negative if there are none.
static bool scale_absolute(const Loading *loading, Conversion *conversion, double *relief_m,
                           Error *error) {
    double low = INFINITY, high = -INFINITY, unit_m;
    for (int map = 0; map < loading->count; map++) {
        const Source *source = &loading->inputs[map].source;
        const MapFacts *facts = &loading->terrain->facts[map];
        if (facts->is_relative)
            continue;
        if (!find_unit(loading, map, &unit_m, error))
            return false;
        find_direction(loading, map, &unit_m);
        set_conversion(loading, map, source->scale * unit_m, source->offset * unit_m, conversion);
        low = fmin(low, facts->min_m);
        high = fmax(high, facts->max_m);
    }
    *relief_m = high - low;
    return true;
}

static void scale_relative(const Loading *loading, double longer_side_m, Conversion *conversion) {
    for (int map = 0; map < loading->count; map++) {
        const Source *source = &loading->inputs[map].source;
        MapFacts *facts = &loading->terrain->facts[map];
        if (!facts->is_relative)
            continue;
        facts->height_m = per_map(&loading->options->height_m, map, DEFAULT_RELIEF * longer_side_m);
        double white = units_of(loading->options, map) == UNITS_RG16 ? UINT16_MAX : source->white;
        double gain = facts->height_m / (white - source->black);
        set_conversion(loading, map, gain, -gain * source->black, conversion);
        text_append(facts->unit, sizeof facts->unit, "relative; white is %g m%s", facts->height_m,
                    loading->options->height_m.count ? "" : ", assumed");
    }
}

static Xy ground_cell(const Georef *georef, GroundScale scale) {
    Xy steps = affine_steps(&georef->to_map);
    return (Xy){steps.x * scale.metres_per_unit.x, steps.y * scale.metres_per_unit.y};
}

// Sets cell_m from --cell or from the first file, if either gives it.
static bool find_stated_cell(Loading *loading, GroundScale scale) {
    const Georef *own = &loading->inputs->source.georef;
    const double *given = loading->options->cell_m;
    if (given[0] > 0)
        loading->cell_m = (Xy){given[0], given[1]};
    else if (own->has_cell)
        loading->cell_m = ground_cell(own, scale);
    return given[0] > 0 || own->has_cell;
}

// The scale of the first map's coordinates, where the grid lies.
static GroundScale scale_on(const Loading *loading, const Raster *grid) {
    Raster own = raster_of(&loading->inputs->source);
    return geodesy_scale(own.georef.is_placed ? grid : &own);
}

bool scale_cell_from_headers(Loading *loading) {
    const Source *first = &loading->inputs->source;
    bool may_be_degrees = first->georef.crs.kind == CRS_NONE && place_fits_degrees(first) &&
                          loading->options->cell_m[0] == 0;
    Raster base = {loading->base, loading->base_cols, loading->base_rows};
    loading->cell_m = (Xy){1, 1};
    return find_stated_cell(loading, scale_on(loading, &base))
               ? !may_be_degrees
               : scale_stated_values(loading, 0) == VALUES_RELATIVE;
}

static void choose_cell(Loading *loading, double relief_m) {
    const Input *first = loading->inputs;
    if (loading->cell_m.x == 0 || loading->terrain->facts[0].is_relative) {
        bool is_free = !loading->terrain->facts[0].is_relative && relief_m > 0;
        double cell = is_free ? relief_m / DEFAULT_RELIEF /
                                    (max_int(first->source.cols, first->source.rows) - 1)
                              : 1;
        loading->cell_m = (Xy){cell, cell};
    }
    if (!loading->terrain->facts[0].is_relative)
        notices_advise(loading->notices, advice(REMEDY_STATE_CELL),
                       "%s: gives no cell size, so %.4g m was chosen", first->name,
                       loading->cell_m.x);
}

// --cell makes all cells alike, as it may be there to correct the CRS.
static bool measure_areas(Loading *loading, const Raster *grid, GroundScale scale, Error *error) {
    const Crs *crs = &grid->georef.crs;
    if (!scale.is_measured || loading->options->cell_m[0] > 0)
        return true;
    if (crs->kind == CRS_PROJECTED)
        notices_advise(loading->notices, advice(REMEDY_CELLS_AS_IN_GIS),
                       "%s: lengths and areas are measured on the ground, where a unit of %s spans "
                       "%.4g m in x and %.4g m in y at the centre",
                       loading->inputs->name, crs->name, scale.metres_per_unit.x,
                       scale.metres_per_unit.y);
    return geodesy_areas(grid, &loading->terrain->areas, error);
}

static bool place_grid(Loading *loading, double relief_m, Error *error) {
    Terrain *terrain = loading->terrain;
    Grid *grid = &terrain->grid;
    place_guess_degrees(loading, relief_m);
    Raster raster = {loading->base, grid->cols, grid->rows};
    raster.georef.to_map = affine_compose(&loading->base.to_map, &loading->grid_to_base);
    GroundScale scale = scale_on(loading, &raster);
    terrain->cell_is_assumed = !find_stated_cell(loading, scale);
    if (terrain->cell_is_assumed)
        choose_cell(loading, relief_m);
    grid->cell_x =
        loading->cell_m.x / loading->first_cell_in_base.x * loading->grid_to_base.per_col.x;
    grid->cell_z =
        loading->cell_m.y / loading->first_cell_in_base.y * loading->grid_to_base.per_row.y;
    if (!(fmin(grid->cell_x, grid->cell_z) > 1e-12 && fmax(grid->cell_x, grid->cell_z) < 1e12))
        return fail_advising(error, advice(REMEDY_IMPOSSIBLE_CELL),
                             "%s: its cells would be %g x %g m", loading->inputs->name,
                             grid->cell_x, grid->cell_z);
    if (!loading->inputs->source.georef.is_placed)
        return true;
    terrain->georef = raster.georef;
    return crs_own(&terrain->georef.crs, error) && measure_areas(loading, &raster, scale, error);
}

static void convert_map(void *context, int map) {
    const Conversion *conversion = context;
    float *heights = conversion->terrain->held[map];
    double gain = conversion->gain[map], shift = conversion->shift[map];
    size_t count = grid_samples(&conversion->terrain->grid);
    for (size_t i = 0; i < count; i++)
        heights[i] = min_float(
            FLT_MAX, max_float(-FLT_MAX, (float)(heights[i] * gain + shift))); // NaN stays
}

static void record_cell(const Loading *loading, int map) {
    Raster own = raster_of(&loading->inputs[map].source);
    MapFacts *facts = &loading->terrain->facts[map];
    own.georef.crs = *crs_of(loading, &own.georef);
    text_append(facts->crs, sizeof facts->crs, "%s", own.georef.crs.name);
    if (own.georef.has_cell)
        facts->cell_m = ground_cell(&own.georef, geodesy_scale(&own));
}

bool scale_terrain(Loading *loading, Error *error) {
    Conversion conversion = {.terrain = loading->terrain};
    double relief_m;
    decide_relative(loading);
    if (!scale_absolute(loading, &conversion, &relief_m, error) ||
        !place_grid(loading, relief_m, error))
        return false;
    // Of the base, so that a crop does not change the heights.
    double longer_side_m =
        fmax(loading->cell_m.x / loading->first_cell_in_base.x * (loading->base_cols - 1),
             loading->cell_m.y / loading->first_cell_in_base.y * (loading->base_rows - 1));
    scale_relative(loading, longer_side_m, &conversion);
    parallel_for(loading->count, convert_map, &conversion);
    for (int map = 0; map < loading->count; map++)
        record_cell(loading, map);
    return true;
}
