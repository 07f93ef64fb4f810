// Zones and lines made ready for drawing: their borders, and a place for each one's name.
#pragma once

#include "scene/strip_tree.h"
#include "terrain/grid.h"

enum { NAME_PLACES = 5 };

typedef struct {
    const char *text;
    Xy places[NAME_PLACES]; // inside the zone and on the grid, the best first; in columns and rows
    int place_count;
    double span_m; // the diagonal of what the grid has of its bounds
    int zone;
} ZoneName;

// Zero is none.
typedef struct {
    StripTree borders;
    ZoneName *names; // of those that are on the grid, the largest first
    int name_count;
} ZoneMarks;

// The zones must outlive it. Whether or not it succeeds, call zone_marks_free.
bool zone_marks_build(ZoneMarks *marks, const Outlines *zones, const Grid *grid, Error *error);
void zone_marks_free(ZoneMarks *marks);
