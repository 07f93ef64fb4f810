// The top of a table of points: its header, if it has one, and its first row.
#pragma once

#include "formats/text/header.h"

// From the least sure to the most.
typedef enum {
    HEADER_NONE,
    HEADER_WORDS,   // the last row of words above the points
    HEADER_COMMENT, // a comment that names x and y
    HEADER_PLAIN,   // a row that names x and y
} HeaderKind;

// Zero is unread.
typedef struct {
    HeaderKind kind;
    char *header;
    long header_line;
    char *units;     // a row between the header and the points, or NULL
    char *first_row; // of the points, or NULL
    long first_line;

    // Once it is split:
    char separator;
    Fields fields;    // of the first row
    Paths names;      // one for each column
    bool is_doubtful; // which columns are x and y
} TableTop;

// Reads as far as the first point.
bool table_top_read(TableTop *top, const File *file, Error *error);

// Splits the first row, and names its columns. What was taken for a header may prove to be a title.
bool table_top_split(TableTop *top, Error *error);

void table_top_free(TableTop *top);
