// Decides what a map's coordinates mean where its header is silent or wrong, and says so.
#include <stdlib.h>

#include "base/text.h"
#include "formats/crs.h"
#include "terrain/loader.h"

// In a projection's units. Cells that are finer, and fit longitude and latitude, are suspect.
static const double FINEST_LIKELY_CELL = 0.02;

void place_check_crs(Source *source) {
    Crs *crs = &source->georef.crs;
    Raster raster = raster_of(source);
    if (geodesy_holds(&raster)) {
        crs->period = geodesy_period(&raster);
        return;
    }
    Xy centre = georef_centre(&source->georef, source->cols, source->rows);
    bool is_metric = crs->kind == CRS_GEOGRAPHIC || crs->unit == 1;
    notices_advise(
        &source->notices, advice(REMEDY_WRONG_CRS),
        "its coordinates, around %.10g, %.10g, cannot be in %s, and are taken as plain %s",
        centre.x, centre.y, crs->name, is_metric ? "metres" : "lengths in its unit");
    free(crs->wkt);
    *crs = is_metric ? (Crs){0} : crs_local(crs->unit);
}

Crs place_common_crs(const Loader *loader) {
    for (int map = 0; map < loader->count; map++) {
        const Georef *georef = &loader->inputs[map].source.georef;
        if (georef->is_placed && georef->crs.kind != CRS_NONE)
            return georef->crs;
    }
    return (Crs){0};
}

// Of its first and last samples' coordinates.
static Extent corners_of(const Source *source) {
    Xy first = source->georef.to_map.origin;
    Xy last = georef_last_sample(&source->georef, source->cols, source->rows);
    Extent corners = {.low = first, .high = first};
    extent_add(&corners, last.x, last.y);
    return corners;
}

static bool fits_degrees(const Source *source) {
    Extent corners = corners_of(source);
    bool fits_longitude = corners.low.x >= -360 && corners.high.x <= 360;
    bool fits_latitude = corners.low.y >= -90 && corners.high.y <= 90;
    return source->georef.is_placed && fits_longitude && fits_latitude;
}

bool place_may_be_degrees(const Loader *loader) {
    if (has_cell(loader->options) || !fits_degrees(&loader->inputs[0].source))
        return false;
    return place_common_crs(loader).kind == CRS_NONE;
}

// Only maps that together span more than half the globe can meet the other way round it.
bool place_depends_on_degrees(const Loader *loader) {
    if (loader->count == 1 || !place_may_be_degrees(loader))
        return false;
    Extent all = NOWHERE;
    for (int map = 0; map < loader->count; map++) {
        const Source *source = &loader->inputs[map].source;
        if (!fits_degrees(source))
            return false;
        all = extent_union(all, corners_of(source), 0);
    }
    return all.high.x - all.low.x > 180;
}

// Whether the terrain would be taller than it is long, if the first map's coordinates were metres.
static bool is_too_tall(const Loader *loader) {
    const Source *first = &loader->inputs[0].source;
    Xy steps = affine_steps(&first->georef.to_map);
    return loader->relief_m > fmax(steps.x * (first->cols - 1), steps.y * (first->rows - 1));
}

bool place_is_in_degrees(const Loader *loader) {
    return place_may_be_degrees(loader) && is_too_tall(loader);
}

Crs place_crs_of(const Loader *loader, int map) {
    const Georef *own = &loader->inputs[map].source.georef;
    if (!own->is_placed || own->crs.kind != CRS_NONE)
        return own->crs;
    return place_is_in_degrees(loader) ? crs_assumed_degrees() : place_common_crs(loader);
}

void place_notice_degrees(const Loader *loader) {
    const Input *first = loader->inputs;
    if (has_cell(loader->options) || !fits_degrees(&first->source) || !is_too_tall(loader))
        return;
    Crs crs = place_common_crs(loader);
    double step = affine_steps(&first->source.georef.to_map).x;
    if (crs.kind == CRS_NONE)
        notices_advise(loader->notices, advice_about(REMEDY_NOT_DEGREES, "%g", step),
                       "%s: has no CRS, and its coordinates are taken as degrees", first->name);
    else if (crs.kind == CRS_PROJECTED && step < FINEST_LIKELY_CELL)
        notices_advise(loader->notices, advice(REMEDY_ARE_DEGREES),
                       "%s: its coordinates look like degrees, but are taken as lengths in %s",
                       first->name, crs.name);
}

static void notice_reprojection(const Loader *loader, const Input *input) {
    const Crs *own = &input->source.georef.crs;
    const Crs *common = &loader->lattice.georef.crs;
    Raster raster = raster_of(&input->source);
    DatumShift shift = crs_datum_shift(own, common, geodesy_centre(&raster));
    notices_add(loader->notices, "%s: is reprojected from %s to %s", input->name, own->name,
                common->name);
    if (shift == SHIFT_ROUGH)
        notices_add(loader->notices,
                    "%s: PROJ has only a rough datum shift for it, not known to be good to %d m, "
                    "so slopes may show false change; install PROJ's grids for the region, or "
                    "reproject it first",
                    input->name, GOOD_SHIFT_M);
    if (shift == SHIFT_UNKNOWN)
        notices_add(loader->notices,
                    "%s: PROJ has only a rough, ballpark datum shift for it, so it may lie "
                    "hundreds of metres off; set a CRS with a known datum with gdal_translate "
                    "-a_srs, or reproject it first",
                    input->name);
}

bool place_in_common_crs(const Loader *loader, const Input *input, Error *error) {
    const Crs *own = &input->source.georef.crs;
    const Crs *common = &loader->lattice.georef.crs;
    if (!crs_agree(own, common)) {
        notice_reprojection(loader, input);
        return true;
    }
    bool has_other_unit = own->kind != common->kind || fabs(own->unit / common->unit - 1) > 1e-5;
    if (own->kind != CRS_NONE && has_other_unit)
        return fail(error,
                    "its coordinates (%s) cannot be related to the first map's (%s); set each "
                    "one's CRS with gdal_translate -a_srs",
                    own->name, common->name);
    if (own->kind == CRS_NONE && place_common_crs(loader).kind != CRS_NONE)
        notices_add(loader->notices,
                    "%s: has no CRS, and is taken to be in %s; if it is not, set one with "
                    "gdal_translate -a_srs",
                    input->name, common->name);
    return true;
}

void place_notice_vertical_datums(const Loader *loader) {
    const Input *first = NULL; // that names one
    for (int map = 0; map < loader->count; map++) {
        const Input *input = &loader->inputs[map];
        const char *datum = input->source.vertical_datum;
        if (!*datum)
            continue;
        if (!first)
            first = input;
        if (!text_same(datum, first->source.vertical_datum))
            notices_advise(loader->notices, advice(REMEDY_DATUMS),
                           "%s: its heights count from %s, and those of %s from %s", input->name,
                           datum, first->name, first->source.vertical_datum);
    }
}
