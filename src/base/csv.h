// Writes CSV to a stream, after RFC 4180, with the commas and the quoting done.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// Start with `Csv csv = {.file = stdout}`.
typedef struct {
    FILE *file;
    bool needs_comma;
} Csv;

// Text that a spreadsheet would take for a formula gets an apostrophe before it.
void csv_text(Csv *csv, const char *text);

// To 12 digits. NaN and infinity leave the cell empty.
void csv_number(Csv *csv, double number);

void csv_end_row(Csv *csv);
