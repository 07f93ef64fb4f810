// Named polygons or lines, as a GIS saves them: GeoJSON, Shapefile, GeoPackage or KML.
#pragma once

#include "base/log.h"
#include "base/paths.h"
#include "formats/georef.h"

// A line, or a ring of a polygon, whose last point is then its first again.
typedef struct {
    Xy *points;
    int count;
    bool is_hole;
    Xy low, high; // its bounds
    int winding;  // what it adds to the count of a point inside: see terrain/zones.h
} Stroke;

// One feature of the file. Its polygons' rings come each before its holes.
typedef struct {
    char *name;
    Stroke *strokes;
    int count;
    size_t capacity;
    Xy low, high; // its bounds; low is past high if it has no strokes
    double area;  // within its rings
    bool is_line;
} Outline;

// Zero is none.
typedef struct {
    Outline *items;
    int count;
    size_t capacity;
    Paths files; // every file that was read
} Outlines;

// Adds an outline with no strokes, and returns it. It moves when the next is added.
Outline *outlines_add(Outlines *outlines, const char *name, Error *error);

// Adds a stroke with room for so many points, and returns it. It too moves.
Stroke *outline_add_stroke(Outline *outline, int count, Error *error);

// Sets the bounds, the area and the windings, once the points are where they will stay.
void outline_settle(Outline *outline);

// Whether a point is inside its polygons. A line holds none.
bool outline_holds(const Outline *outline, Xy point);

// Adds a copy of an outline, and returns it.
Outline *outlines_add_copy(Outlines *outlines, const Outline *outline, Error *error);

// Adds a copy of each, but not of the list of files.
bool outlines_add_all(Outlines *outlines, const Outlines *more, Error *error);

// Those after it move up.
void outlines_remove(Outlines *outlines, int index);

void outlines_free(Outlines *outlines);

typedef enum { OUTLINE_POLYGONS, OUTLINE_LINES, OUTLINE_BOTH } OutlineKind;

typedef struct {
    OutlineKind kind;
    const char *name_field; // NULL for the one called "name", else each one's number from 1
    const Crs *crs;         // to bring them into. If it is none, they stay as they are
} OutlineOptions;

// Reads those of a kind from every layer, in the file's order, and fails if there are none. Whether
// or not it succeeds, call outlines_free. Errors and notices name the file.
bool outlines_read(Outlines *outlines, const char *path, const OutlineOptions *options,
                   Notices *notices, Error *error);
