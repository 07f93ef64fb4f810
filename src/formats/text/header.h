// The row that names a table's columns.
#pragma once

#include "base/paths.h"
#include "formats/names.h"
#include "formats/text/rows.h"

// The names in a row. Among blanks, a unit in brackets stays with its name, as in "X (m) Y (m)".
// `names` is emptied first.
bool header_split(Paths *names, const char *row, char separator, Error *error);

// Splits a header and the first row under it. They share a separator if one gives both the same
// columns and the row two numbers; if not, each gets its own. `separator` is the row's.
bool header_match(Paths *names, const char *header, Fields *fields, const char *row,
                  char *separator, Error *error);

// Whether a row, however it is split, names columns for both roles.
bool header_has_roles(const char *row, Role first, Role second);
