// True lengths and areas on the ground, for a raster in any CRS and on any planet.
#pragma once

#include "base/maths.h"
#include "formats/georef.h"

// A raster's place and size.
typedef struct {
    Georef georef; // its CRS is borrowed
    int cols, rows;
} Raster;

// Turns coordinates into longitudes and latitudes, in radians; NaN where a projection has no place.
void geodesy_lonlats(const Crs *crs, Xy *points, int count);

// A place on the CRS's ellipsoid, in metres from its centre.
Vec3 geodesy_geocentric(const Crs *crs, Xy lonlat);

// Whether its CRS has a place for its coordinates: a latitude of 5,000,000 has none.
bool geodesy_holds(const Raster *raster);

// The longitude and latitude of its centre, in radians.
Xy geodesy_centre(const Raster *raster);

// How far x runs in one turn round the globe, if the CRS is cylindrical, as Mercator is. Else 0.
double geodesy_period(const Raster *raster);

typedef struct {
    Xy metres_per_unit; // along x and y, at the centre
    bool is_measured;   // else the CRS is true enough all over, and its own unit stands
} GroundScale;

GroundScale geodesy_scale(const Raster *raster);

enum { MAX_AREA_NODES = 129 };

// The true area of a cell, at nodes that are spread evenly from corner to corner of a raster.
typedef struct {
    int cols, rows;
    double *m2; // for free(); NULL if all cells are alike
} CellAreas;

bool geodesy_areas(const Raster *raster, CellAreas *areas, Error *error);

// Fills `out` with the areas at the nodes' columns, a share of the way from north to south.
void cell_areas_along(const CellAreas *areas, double share, double out[MAX_AREA_NODES]);

// The area between those, at `x` nodes from the west.
static inline double cell_area_between(const CellAreas *areas, const double *along, double x) {
    int node = min_int((int)x, areas->cols - 2);
    return lerp(along[node], along[node + 1], x - node);
}
