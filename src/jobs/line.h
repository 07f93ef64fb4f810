// The line of a profile, as it is typed or as a GIS saved it. Each of these makes `line` one
// outline of one stroke, with two points or more. Whether or not it succeeds, call outlines_free.
#pragma once

#include "terrain/drawing.h"

// Whether a text is meant as coordinates, well formed or not, rather than as the name of a file.
bool line_is_typed(const char *text);

// From X,Y,X,Y and so on. Spaces may part the points.
bool line_parse(Outlines *line, const char *text, Error *error);

// The first line of a file, brought into a CRS. Its parts are joined where their ends meet. What is
// left out gets a notice.
bool line_read(Outlines *line, const char *path, const Crs *crs, Notices *notices, Error *error);

// The first line of a drawing that was read from `path`.
bool line_of_drawing(Outlines *line, const Drawing *drawing, const char *path, Notices *notices,
                     Error *error);
