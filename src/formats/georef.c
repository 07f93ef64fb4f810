#include "formats/georef.h"

#include <stdio.h>

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"

double affine_determinant(const Affine *a) {
    return a->per_col.x * a->per_row.y - a->per_row.x * a->per_col.y;
}

Affine affine_invert(const Affine *a) {
    double determinant = affine_determinant(a);
    Affine inverse = {.per_col = {a->per_row.y / determinant, -a->per_col.y / determinant},
                      .per_row = {-a->per_row.x / determinant, a->per_col.x / determinant}};
    inverse.origin = affine_apply(&inverse, (Xy){-a->origin.x, -a->origin.y});
    return inverse;
}

Affine affine_compose(const Affine *outer, const Affine *inner) {
    Affine linear = {.per_col = outer->per_col, .per_row = outer->per_row};
    return (Affine){.origin = affine_apply(outer, inner->origin),
                    .per_col = affine_apply(&linear, inner->per_col),
                    .per_row = affine_apply(&linear, inner->per_row)};
}

Xy affine_steps(const Affine *a) {
    return (Xy){hypot(a->per_col.x, a->per_col.y), hypot(a->per_row.x, a->per_row.y)};
}

bool crs_own(Crs *crs, Error *error) {
    if (!crs->wkt)
        return true;
    crs->wkt = text_copy(crs->wkt);
    if (!crs->wkt)
        return fail_memory(error);
    return true;
}

Crs crs_assumed_degrees(void) {
    return (Crs){.kind = CRS_GEOGRAPHIC,
                 .name = "longitude and latitude, assumed",
                 .unit = radians(1),
                 .radius_m = 6378137,
                 .flattening = 1 / 298.257223563,
                 .period = 360};
}

Crs crs_local(double unit_m) {
    Crs crs = {.kind = CRS_PROJECTED, .unit = unit_m};
    snprintf(crs.name, sizeof crs.name, "local, in units of %.7g m", unit_m);
    return crs;
}

bool georef_check(const Georef *georef, Error *error) {
    const Affine *to_map = &georef->to_map;
    if (!isnormal(affine_determinant(to_map)) || !isfinite(to_map->origin.x + to_map->origin.y))
        return fail(error, "its cell size or position is zero or not a number");
    return true;
}

double turns_toward(double x, double to, double period) {
    return period > 0 ? period * round((to - x) / period) : 0;
}
