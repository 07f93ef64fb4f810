#include "io/georef.h"

#include "base/maths.h"

// WGS 84. Other earth ellipsoids give the same ground distances to a part in 10,000.
static const double EQUATOR_RADIUS_M = 6378137, ECCENTRICITY_SQUARED = 0.00669438;

double affine_determinant(const Affine *a) {
    return a->per_col.x * a->per_row.y - a->per_row.x * a->per_col.y;
}

Affine affine_invert(const Affine *a) {
    double d = affine_determinant(a);
    Affine inverse = {.per_col = {a->per_row.y / d, -a->per_col.y / d},
                      .per_row = {-a->per_row.x / d, a->per_col.x / d}};
    inverse.origin = affine_apply(&inverse, (Xy){-a->origin.x, -a->origin.y});
    return inverse;
}

Affine affine_compose(const Affine *outer, const Affine *inner) {
    Affine linear = {.per_col = outer->per_col, .per_row = outer->per_row};
    return (Affine){affine_apply(outer, inner->origin), affine_apply(&linear, inner->per_col),
                    affine_apply(&linear, inner->per_row)};
}

Xy affine_steps(const Affine *a) {
    return (Xy){hypot(a->per_col.x, a->per_col.y), hypot(a->per_row.x, a->per_row.y)};
}

static Xy metres_per_radian(double latitude) {
    double w = sqrt(1 - ECCENTRICITY_SQUARED * sin(latitude) * sin(latitude));
    return (Xy){EQUATOR_RADIUS_M * fabs(cos(latitude)) / w,
                EQUATOR_RADIUS_M * (1 - ECCENTRICITY_SQUARED) / (w * w * w)};
}

Xy crs_ground_scale(const Crs *crs, double y) {
    if (crs->kind == CRS_GEOGRAPHIC) {
        Xy scale = metres_per_radian(y * crs->unit);
        return (Xy){scale.x * crs->unit, scale.y * crs->unit};
    }
    if (crs->kind == CRS_WEB_MERCATOR) {
        double latitude = atan(sinh(y / EQUATOR_RADIUS_M));
        Xy scale = metres_per_radian(latitude);
        return (Xy){scale.x / EQUATOR_RADIUS_M, scale.y * cos(latitude) / EQUATOR_RADIUS_M};
    }
    return crs->kind == CRS_PROJECTED ? (Xy){crs->unit, crs->unit} : (Xy){1, 1};
}
