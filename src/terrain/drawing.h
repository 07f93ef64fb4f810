// The lines and zones that a user draws on the ground. Each of these *shapes* is an outline of one
// stroke, in the coordinates of coordinates_of_map.
#pragma once

#include <stdio.h>

#include "terrain/zones.h"

// Zero is empty.
typedef struct {
    Outlines shapes;
    // On maps that are not placed, coordinates stretch with the cell. The size that the uncropped
    // maps had pins them to the ground. Zero on maps that are placed.
    Xy map_size_m;
} Drawing;

// Whether or not these two succeed, call drawing_free.
bool drawing_read(Drawing *drawing, const Terrain *terrain, const char *path, Notices *notices,
                  Error *error);
bool drawing_copy(Drawing *copy, const Drawing *drawing, Error *error);
void drawing_free(Drawing *drawing);

// As GeoJSON. Write errors are left in the stream.
bool drawing_write(FILE *file, const Drawing *drawing, const Terrain *terrain, Error *error);

// Brings it onto a terrain of the same maps, which may have been read with another cell.
void drawing_carry(Drawing *drawing, const Terrain *terrain);

// Whether the two have the same shapes of a kind. Names count only if that is OUTLINE_BOTH.
bool drawing_same(const Drawing *a, const Drawing *b, OutlineKind kind);

// Adds the shapes of a kind to a list, in columns and rows of the grid.
bool drawing_place(const Drawing *drawing, OutlineKind kind, const Terrain *terrain, Outlines *list,
                   Error *error);

// Starts a line, with the first free name of "line 1", "line 2" and so on.
bool drawing_add_line(Drawing *drawing, Xy start, Error *error);

// Makes a zone of a line of three corners or more, and names it likewise.
bool drawing_close(Drawing *drawing, int shape, Error *error);

enum { NO_SHAPE = -1 };

// The shape that passes nearest to a place of the world, if any is within reach; else the last zone
// that holds it; else NO_SHAPE.
int drawing_find(const Drawing *drawing, const Terrain *terrain, Vec3 place, double reach_m);

// How many zones come before a shape.
int drawing_zones_before(const Drawing *drawing, int shape);

// A zone's last point repeats its first, and is no corner.
static inline int shape_corners(const Outline *shape) {
    return shape->strokes[0].count - !shape->is_line;
}

// Adds a corner at the end of a line.
bool shape_append(Outline *line, Xy at, Error *error);
void shape_move(Outline *shape, int corner, Xy at);
bool shape_rename(Outline *shape, const char *name, Error *error);
