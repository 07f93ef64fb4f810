#include "ui/figures/key.h"

// In points.
static const double SHORTEST_NAME = 64, NAME_GAP = 5;

void key_add(Key *key, KeyEntry entry) {
    if (key->count < MAX_KEY_ENTRIES)
        key->entries[key->count++] = entry;
}

static double sample_width(const Page *page) {
    return page_is_cramped(page) ? 12 : 20;
}

static void draw_sample(Page *page, const KeyEntry *entry, Xy start) {
    Xy end = {start.x + sample_width(page), start.y};
    Xy centre = {(start.x + end.x) / 2, start.y};
    Area patch = area_around(centre, sample_width(page), 10);
    switch (entry->kind) {
    case SAMPLE_LINE:
        trace_segment(page, start, end, 2);
        page_ink(page, entry->colour);
        draw_marker(page, centre, entry->marker, entry->colour, false);
        break;
    case SAMPLE_DASHES:
        trace_dashes(page, start, end, 1);
        page_ink(page, entry->colour);
        break;
    case SAMPLE_PATCH:
        page_fill(page, patch, entry->colour);
        break;
    case SAMPLE_OUTLINE:
        page_frame(page, area_around(centre, sample_width(page) - 2, 8), entry->colour);
        break;
    }
}

// Sets the left end of each entry, from the key's corner, and returns the number of rows.
static int flow(Page *page, const Key *key, double width, Lettering style, Xy *places) {
    double gap = page_is_cramped(page) ? 8 : 16;
    double x = 0;
    int row = 0;
    for (int i = 0; i < key->count; i++) {
        double needed =
            sample_width(page) + NAME_GAP + letter_width(page, style, key->entries[i].name.text);
        if (x > 0 && (key->is_column || x + needed > width)) {
            x = 0;
            row++;
        }
        places[i] = (Xy){x, (row + 0.5) * LINE_HEIGHT};
        x += needed + gap;
    }
    return key->count > 0 ? row + 1 : 0;
}

static Lettering style_for(Page *page, const Key *key, double width, int rows) {
    Xy places[MAX_KEY_ENTRIES];
    Lettering style = {.max_width = width - sample_width(page) - NAME_GAP};
    while (style.max_width > SHORTEST_NAME && flow(page, key, width, style, places) > rows)
        style.max_width *= 0.95;
    return style;
}

int key_count_rows(Page *page, const Key *key, double width, double longest_name) {
    Xy places[MAX_KEY_ENTRIES];
    Lettering style = {.max_width = fmin(longest_name, width - sample_width(page) - NAME_GAP)};
    return flow(page, key, width, style, places);
}

void key_draw(Page *page, const Key *key, Area *body, int rows) {
    Xy places[MAX_KEY_ENTRIES] = {{0}};
    Lettering style = style_for(page, key, area_width(*body), rows);
    int used = flow(page, key, area_width(*body), style, places);
    for (int i = 0; i < key->count; i++) {
        Xy at = {body->left + places[i].x, body->top + places[i].y};
        draw_sample(page, &key->entries[i], at);
        letter(page, (Xy){at.x + sample_width(page) + NAME_GAP, at.y}, style,
               key->entries[i].name.text);
    }
    if (used > 0)
        body->top += used * LINE_HEIGHT + (page_is_cramped(page) ? 3 : 8);
}
