// Decides what a map's coordinates mean where its header is silent or wrong, and says so.
#include <stdlib.h>

#include "formats/crs.h"
#include "terrain/loading.h"

// In a projection's units. Cells that are finer, and fit longitude and latitude, are suspect.
static const double FINEST_LIKELY_CELL = 0.02;

void place_check_crs(Input *input) {
    Source *source = &input->source;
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

static Xy last_corner(const Source *source) {
    return georef_last_sample(&source->georef, source->cols, source->rows);
}

bool place_fits_degrees(const Source *source) {
    Xy a = source->georef.to_map.origin, b = last_corner(source);
    return source->georef.is_placed && fmin(a.x, b.x) >= -360 && fmax(a.x, b.x) <= 360 &&
           fmax(fabs(a.y), fabs(b.y)) <= 90;
}

// Only maps that together span more than half the globe can meet the other way round it.
bool place_hangs_on_degrees(const Loading *loading) {
    double west = INFINITY, east = -INFINITY;
    for (const Input *input = loading->inputs; input < loading->inputs + loading->count; input++) {
        const Source *source = &input->source;
        if (source->georef.crs.kind != CRS_NONE || !place_fits_degrees(source))
            return false;
        west = fmin(west, fmin(source->georef.to_map.origin.x, last_corner(source).x));
        east = fmax(east, fmax(source->georef.to_map.origin.x, last_corner(source).x));
    }
    return loading->count > 1 && east - west > 180;
}

void place_guess_degrees(Loading *loading, double relief_m) {
    const Input *first = loading->inputs;
    const Source *source = &first->source;
    Crs *crs = &loading->base.crs;
    Xy steps = affine_steps(&source->georef.to_map);
    bool is_too_tall = relief_m > fmax(steps.x * (source->cols - 1), steps.y * (source->rows - 1));
    if (loading->options->cell_m[0] > 0 || !place_fits_degrees(source))
        return;
    if (loading->has_degrees || (crs->kind == CRS_NONE && is_too_tall)) {
        *crs = crs_assumed_degrees();
        notices_advise(loading->notices, advice_about(REMEDY_NOT_DEGREES, "%g", steps.x),
                       "%s: has no CRS, and its coordinates are taken as degrees", first->name);
    } else if (crs->kind == CRS_PROJECTED && is_too_tall && steps.x < FINEST_LIKELY_CELL) {
        notices_advise(loading->notices, advice(REMEDY_ARE_DEGREES),
                       "%s: its coordinates look like degrees, but are taken as lengths in %s",
                       first->name, crs->name);
    }
}

static void notice_reprojection(const Loading *loading, const Input *input) {
    const Crs *own = &input->source.georef.crs, *base = &loading->base.crs;
    Raster raster = raster_of(&input->source);
    DatumShift shift = crs_datum_shift(own, base, geodesy_centre(&raster));
    notices_add(loading->notices, "%s: is reprojected from %s to %s", input->name, own->name,
                base->name);
    if (shift == SHIFT_ROUGH)
        notices_add(loading->notices,
                    "%s: PROJ has only a rough datum shift for it, not known to be good to %d m, "
                    "so slopes may show false change; install PROJ's grids for the region, or "
                    "reproject it first",
                    input->name, GOOD_SHIFT_M);
    if (shift == SHIFT_UNKNOWN)
        notices_add(loading->notices,
                    "%s: PROJ has only a rough, ballpark datum shift for it, so it may lie "
                    "hundreds of metres off; set a CRS with a known datum with gdal_translate "
                    "-a_srs, or reproject it first",
                    input->name);
}

bool place_in_base(const Loading *loading, const Input *input, Error *error) {
    const Crs *own = &input->source.georef.crs, *base = &loading->base.crs;
    if (!crs_agree(own, base)) {
        notice_reprojection(loading, input);
        return true;
    }
    if (own->kind != CRS_NONE &&
        (own->kind != base->kind || fabs(own->unit / base->unit - 1) > 1e-5))
        return fail(error,
                    "its coordinates (%s) cannot be related to the first map's (%s); set each "
                    "one's CRS with gdal_translate -a_srs",
                    own->name, base->name);
    if (own->kind == CRS_NONE && base->kind != CRS_NONE && !loading->has_degrees)
        notices_add(loading->notices,
                    "%s: has no CRS, and is taken to be in %s; if it is not, set one with "
                    "gdal_translate -a_srs",
                    input->name, base->name);
    return true;
}
