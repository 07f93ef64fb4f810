// Text in rows and columns: the one reader behind points, text grids and `probe`.
//
// Text is taken as bytes. Only ASCII bears on a number or a column's name, so nothing is decoded.
#pragma once

#include <stdio.h>

#include "platform/file.h"

// Reads a file or a stream, a row at a time. Start with `Rows rows = {.file = &file}`.
typedef struct {
    const File *file;
    FILE *stream; // never read past the row's end, so that a program can ask and wait

    char *text;      // the row, without its line end; NULL after the last
    long line;       // on which it starts, from 1
    bool is_comment; // and then `text` is what follows the #, % or //

    char *held; // where the text lies
    size_t capacity;
    long line_ends;
    int previous_byte;
    size_t offset;     // in the file, of what is not yet in the buffer
    size_t at, filled; // in the buffer
    uint8_t buffer[16384];
} Rows;

// Goes on to the next row that holds more than blanks and separators. A row ends with LF, CR or
// both, unless that is within quotes.
bool rows_next(Rows *rows, Error *error);
void rows_free(Rows *rows);

// The usual separators, with the least likely to stand inside a field first. A space stands for
// any run of blanks.
#define SEPARATORS ";\t ,"

// A row's fields, without their quotes and the blanks around them. Zero is empty.
typedef struct {
    char **items;
    int count; // without the empty ones at the end
    int width; // with them
    char *text;
    size_t items_capacity, text_capacity;
} Fields;

bool fields_split(Fields *fields, const char *row, char separator, Error *error);

// Splits by the separator that leaves the most numbers, which tells "1,5 2,5" from "1, 5, 2".
bool fields_split_best(Fields *fields, const char *row, char *separator, Error *error);

// How many of the fields, from this one on, are numbers.
int fields_count_numbers(const Fields *fields, int first);

void fields_free(Fields *fields);
