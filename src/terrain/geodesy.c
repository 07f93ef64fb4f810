// Measures the Jacobian of a CRS by finite differences, which is how Tissot's indicatrix is found
// for a projection that has no formula for it. A point and its two neighbours are unprojected onto
// the ellipsoid and taken as vectors from its centre, so the poles and the 180th meridian are no
// special cases. The steps' lengths give the scale, and their cross product the area, even where
// the projection shears.
#include "terrain/geodesy.h"

#include "base/memory.h"
#include "formats/crs.h"

enum { SCALE_NODES = 17 }; // odd, so that one is the centre

// A projection this close to true all over the raster keeps its units, as in any GIS.
static const double NEARLY_TRUE = 0.005;

// 64 m on the Earth: far above a projection's rounding, and far below its bending.
static const double STEP_RADIANS = 1e-5;

// The ground under one unit of x, and one of y.
typedef struct {
    Xy metres;
    double square_metres; // NaN where the CRS has no place
} Jacobian;

static bool has_ellipsoid(const Raster *raster) {
    return raster->georef.is_placed && raster->georef.crs.radius_m > 0;
}

static Xy centre_of(const Raster *raster) {
    return georef_centre(&raster->georef, raster->cols, raster->rows);
}

void geodesy_lonlats(const Crs *crs, Xy *points, int count) {
    if (crs->kind == CRS_PROJECTED) {
        crs_unproject(crs, points, count);
        return;
    }
    for (int i = 0; i < count; i++)
        points[i] = (Xy){points[i].x * crs->unit, points[i].y * crs->unit};
}

Vec3 geodesy_geocentric(const Crs *crs, Xy lonlat) {
    double eccentricity_squared = crs->flattening * (2 - crs->flattening);
    double sine = sin(lonlat.y);
    double normal_m = crs->radius_m / sqrt(1 - eccentricity_squared * sine * sine);
    return (Vec3){normal_m * cos(lonlat.y) * cos(lonlat.x),
                  normal_m * cos(lonlat.y) * sin(lonlat.x),
                  normal_m * (1 - eccentricity_squared) * sine};
}

// In the CRS's units. It is no longer than the raster, in case those are not what they claim.
static double step_of(const Raster *raster) {
    const Crs *crs = &raster->georef.crs;
    if (crs->kind == CRS_GEOGRAPHIC)
        return STEP_RADIANS / crs->unit;
    Xy cell = affine_steps(&raster->georef.to_map);
    return fmin(STEP_RADIANS * crs->radius_m / crs->unit,
                fmax(cell.x * raster->cols, cell.y * raster->rows) / 100);
}

// At `across` by `down` nodes, from corner to corner. `points` has room for three a node. Steps go
// toward the centre, so that none leaves the globe at a pole.
static void measure(const Raster *raster, int across, int down, Xy *points, Jacobian *out) {
    const Crs *crs = &raster->georef.crs;
    Xy centre = centre_of(raster);
    Xy *next = points;
    double step = step_of(raster);
    for (int row = 0; row < down; row++)
        for (int col = 0; col < across; col++) {
            Xy sample = {(raster->cols - 1.0) * col / (across - 1),
                         (raster->rows - 1.0) * row / (down - 1)};
            Xy at = affine_apply(&raster->georef.to_map, sample);
            *next++ = at;
            *next++ = (Xy){at.x + copysign(step, centre.x - at.x), at.y};
            *next++ = (Xy){at.x, at.y + copysign(step, centre.y - at.y)};
        }
    geodesy_lonlats(crs, points, 3 * across * down);
    for (int node = 0; node < across * down; node++, points += 3) {
        Vec3 origin = geodesy_geocentric(crs, points[0]);
        Vec3 along_x = vec3_scale(vec3_sub(geodesy_geocentric(crs, points[1]), origin), 1 / step);
        Vec3 along_y = vec3_scale(vec3_sub(geodesy_geocentric(crs, points[2]), origin), 1 / step);
        out[node] = (Jacobian){.metres = {vec3_length(along_x), vec3_length(along_y)},
                               .square_metres = vec3_length(vec3_cross(along_x, along_y))};
    }
}

Xy geodesy_centre(const Raster *raster) {
    Xy centre = centre_of(raster);
    geodesy_lonlats(&raster->georef.crs, &centre, 1);
    return centre;
}

// A global grid may overshoot by a row or a column.
bool geodesy_holds(const Raster *raster) {
    if (!has_ellipsoid(raster))
        return true;
    if (raster->georef.crs.kind == CRS_PROJECTED)
        return fabs(geodesy_centre(raster).y) <= PI / 2;
    Xy corners[2] = {raster->georef.to_map.origin,
                     georef_last_sample(&raster->georef, raster->cols, raster->rows)};
    geodesy_lonlats(&raster->georef.crs, corners, 2);
    double latitude = fmax(fabs(corners[0].y), fabs(corners[1].y));
    double longitude = fmax(fabs(corners[0].x), fabs(corners[1].x));
    double width = fabs(corners[0].x - corners[1].x);
    return latitude <= radians(91) && longitude <= radians(541) && width <= radians(400);
}

// In a cylindrical projection a step in x changes only the longitude, and by as much at any y.
double geodesy_period(const Raster *raster) {
    const Crs *crs = &raster->georef.crs;
    if (!has_ellipsoid(raster) || crs->kind == CRS_GEOGRAPHIC)
        return crs->period;
    Xy at = centre_of(raster);
    double step = 0.1 * crs->radius_m / crs->unit;
    double other_y = at.y - copysign(step, at.y);
    Xy corners[4] = {at, {at.x + step, at.y}, {at.x, other_y}, {at.x + step, other_y}};
    geodesy_lonlats(crs, corners, 4);
    double turn = remainder(corners[1].x - corners[0].x, 2 * PI);
    double other_turn = remainder(corners[3].x - corners[2].x, 2 * PI);
    bool is_cylindrical =
        turn > 0 && fabs(turn - other_turn) < 1e-10 && fabs(corners[1].y - corners[0].y) < 1e-10;
    return is_cylindrical ? 2 * PI / turn * step : 0;
}

static bool is_nearly_true(Jacobian at, double unit_m) {
    const double lengths[] = {at.metres.x, at.metres.y, sqrt(at.square_metres)};
    for (int i = 0; i < COUNT_OF(lengths); i++)
        if (fabs(unit_m / lengths[i] - 1) > NEARLY_TRUE)
            return false;
    return true;
}

GroundScale geodesy_scale(const Raster *raster) {
    const Crs *crs = &raster->georef.crs;
    double unit_m = crs->kind == CRS_PROJECTED ? crs->unit : 1;
    GroundScale own = {.metres_per_unit = {unit_m, unit_m}};
    if (!has_ellipsoid(raster))
        return own;
    Xy points[3 * SCALE_NODES * SCALE_NODES];
    Jacobian nodes[SCALE_NODES * SCALE_NODES];
    measure(raster, SCALE_NODES, SCALE_NODES, points, nodes);
    Jacobian centre = nodes[COUNT_OF(nodes) / 2];
    if (isnan(centre.square_metres))
        return own;
    for (int i = 0; i < COUNT_OF(nodes); i++)
        if (!is_nearly_true(nodes[i], unit_m))
            return (GroundScale){.metres_per_unit = centre.metres, .is_measured = true};
    return own;
}

// A corner of a world map may lie off the globe. It gets the nearest area along its row, so that
// the ground beside it is not interpolated from nothing.
static void fill_row(double *row, int count, double otherwise) {
    for (int i = 1; i < count; i++)
        if (isnan(row[i]))
            row[i] = row[i - 1];
    for (int i = count - 1; i >= 0; i--)
        if (isnan(row[i]))
            row[i] = i < count - 1 ? row[i + 1] : otherwise;
}

static void set_areas(const Raster *raster, const Jacobian *nodes, CellAreas *areas) {
    double cell = fabs(affine_determinant(&raster->georef.to_map));
    for (size_t i = 0; i < area_of(areas->cols, areas->rows); i++)
        areas->m2[i] = cell * nodes[i].square_metres;
    double at_centre = fmax(areas->m2[index_of(areas->cols / 2, areas->rows / 2, areas->cols)], 0);
    for (int row = 0; row < areas->rows; row++)
        fill_row(areas->m2 + index_of(0, row, areas->cols), areas->cols, at_centre);
}

bool geodesy_areas(const Raster *raster, CellAreas *areas, Error *error) {
    *areas = (CellAreas){.cols = min_int(raster->cols, MAX_AREA_NODES),
                         .rows = min_int(raster->rows, MAX_AREA_NODES)};
    size_t count = area_of(areas->cols, areas->rows);
    areas->m2 = allocate(count, sizeof *areas->m2, error);
    Xy *points = allocate(3 * count, sizeof *points, error);
    Jacobian *nodes = allocate(count, sizeof *nodes, error);
    bool has_memory = areas->m2 && points && nodes;
    if (has_memory) {
        measure(raster, areas->cols, areas->rows, points, nodes);
        set_areas(raster, nodes, areas);
    }
    free(points);
    free(nodes);
    return has_memory;
}

void cell_areas_along(const CellAreas *areas, double share, double out[MAX_AREA_NODES]) {
    double y = share * (areas->rows - 1);
    int row = min_int((int)y, areas->rows - 2);
    const double *north = areas->m2 + index_of(0, row, areas->cols);
    const double *south = north + areas->cols;
    for (int col = 0; col < areas->cols; col++)
        out[col] = lerp(north[col], south[col], y - row);
}
