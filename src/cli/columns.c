#include "cli/columns.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/error.h"
#include "base/maths.h"

// A longer cell pushes the rest of its own row along, and no other.
enum { WIDEST = 40 };

static int count_characters(const char *text) {
    int count = 0;
    for (; *text; count++)
        text_next_character(&text);
    return count;
}

void columns_add(Columns *columns, const char *format, ...) {
    char given[MESSAGE_SIZE], text[MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(given, sizeof given, format, args);
    va_end(args);
    text_printable(text, sizeof text, given);

    int column = columns->next++;
    int width = min_int(count_characters(text), WIDEST);
    columns->widths[column] = max_int(columns->widths[column], width);
    if (!columns->is_printing)
        return;
    int padding = columns->widths[column] - width;
    const char *gap = column > 0 ? "  " : "";
    if (column < columns->left_count)
        printf("%s%s%*s", gap, text, padding, "");
    else
        printf("%s%*s%s", gap, padding, "", text);
}

void columns_end_row(Columns *columns) {
    columns->next = 0;
    if (columns->is_printing)
        putchar('\n');
}
