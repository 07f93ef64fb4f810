// Text on a page.
#pragma once

#include "ui/canvas.h"
#include "ui/figures/page.h"

// In points: the usual size of letters, and the height that a line of them takes.
enum { LETTER_SIZE = 12, LINE_HEIGHT = 16 };

// Zero is the default throughout.
typedef struct {
    double size;
    Colour colour;
    Align align;
    double max_width; // longer text loses its middle to an ellipsis, since names differ at the ends
    bool is_upright;  // it reads up the page
    bool has_halo;    // of white, so that it can be read over a map
} Lettering;

// The usual size on this page.
double letter_size(const Page *page);

// One line, whose middle passes through the point.
void letter(Page *page, Xy at, Lettering style, const char *text);
double letter_width(Page *page, Lettering style, const char *text);

// Letters a title across the top of `body` and a line under it, which may be empty, and takes their
// room from it. Both wrap.
void letter_heading(Page *page, Area *body, const char *title, const char *subtitle);

// The same for notes, across the bottom. On a cramped page their last sentences are left out, but
// not those in the first `kept` bytes.
void letter_notes(Page *page, Area *body, const char *notes, size_t kept);

typedef struct {
    char text[256];
} Label;

Label label_of(const char *format, ...) PRINTF_LIKE(1);

// A quantity with true minus signs, and with spaces at which no line breaks.
Label label_of_quantity(const char *text);
