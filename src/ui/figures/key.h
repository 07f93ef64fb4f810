// The key of a figure: a sample of each line and colour, with its name.
#pragma once

#include "ui/figures/lettering.h"
#include "ui/figures/lines.h"

typedef enum { SAMPLE_LINE, SAMPLE_DASHES, SAMPLE_PATCH, SAMPLE_OUTLINE } SampleKind;

typedef struct {
    Label name;
    SampleKind kind;
    Colour colour;
    Marker marker; // on a line
} KeyEntry;

enum { MAX_KEY_ENTRIES = 72 };

// Zero is empty.
typedef struct {
    bool is_column; // with an entry to a row
    int count;
    KeyEntry entries[MAX_KEY_ENTRIES];
} Key;

void key_add(Key *key, KeyEntry entry);

// The entries run across and wrap, as words do. This is the rows that they take if none is cut
// shorter than `longest_name`, or than the width.
int key_count_rows(Page *page, const Key *key, double width, double longest_name);

// Draws it across the top of `body`, and takes its room from that. Long names are cut, down to a
// point, to keep to so many rows.
void key_draw(Page *page, const Key *key, Area *body, int rows);
