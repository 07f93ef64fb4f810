// Prints rows of text in aligned columns. The rows are given twice: once to find the widths, and
// once to print them, so that no more than one is ever held.
#pragma once

#include "base/text.h"

enum { MAX_COLUMNS = 12 };

// Start with only `left_count` set, and set `is_printing` for the second time.
typedef struct {
    int left_count; // so many columns are flush left, and the rest flush right
    bool is_printing;
    int widths[MAX_COLUMNS];
    int next;
} Columns;

// A control character becomes '?'.
void columns_add(Columns *columns, const char *format, ...) PRINTF_LIKE(2);
void columns_end_row(Columns *columns);
