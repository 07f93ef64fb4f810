// Numbers as people write them: with a decimal point or a decimal comma, but not in groups.
#pragma once

#include "base/error.h"

// What a text's numbers have shown of one mark. In 1,200 or 1.200 it could part thousands; in 1,2
// or 1234.567 it could not.
typedef struct {
    bool is_decimal;    // in some number it could not
    long doubtful_line; // the first on which it could part thousands, or 0
} Mark;

typedef struct {
    Mark point, comma;
} Notation;

// NaN and infinity are numbers too.
bool number_is_valid(const char *text);

// What programs write in place of a number that is missing: nothing, NA, null and the like.
bool number_is_missing(const char *text);

// Reads a number on a line of a text, and adds to what is known of the text's notation.
bool number_read(const char *text, long line, Notation *notation, double *value, Error *error);

// Fails if a mark that was read as decimal may well have parted thousands.
bool notation_check(const Notation *notation, Error *error);

// A value that a float cannot hold becomes a void.
float number_to_sample(double value);
