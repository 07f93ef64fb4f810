#include "ui/figures/lettering.h"

#include <stdarg.h>

#include "base/text.h"

enum { ELLIPSIS = 0x2026, HALO_STEPS = 16 };

static const double HALO_WIDTH = 1.5;

// Part of a text.
typedef struct {
    const char *start, *end;
} Words;

static Words words_of(const char *text) {
    return (Words){.start = text, .end = text + strlen(text)};
}

double letter_size(const Page *page) {
    return page_is_cramped(page) ? LETTER_SIZE - 1 : LETTER_SIZE;
}

static Lettering with_defaults(const Page *page, Lettering style) {
    if (style.size == 0)
        style.size = letter_size(page);
    if (style.colour.a == 0)
        style.colour = DARK_INK;
    if (style.max_width == 0)
        style.max_width = INFINITY;
    return style;
}

// It is good until the next is asked for.
static Glyph glyph_of(Page *page, uint32_t character, double size) {
    int size_px = max_int((int)lround(size * page->scale), 1);
    if (character < ' ')
        character = ' ';
    font_glyph(page->font, character, size_px);
    font_make_room(page->font); // in case that one did not fit
    return font_glyph(page->font, character, size_px);
}

static double advance_of(Page *page, uint32_t character, double size) {
    return roundf(glyph_of(page, character, size).advance) / page->scale;
}

static double width_of(Page *page, Words words, double size) {
    double width = 0;
    while (words.start < words.end)
        width += advance_of(page, text_next_character(&words.start), size);
    return width;
}

// The end of as many of the first characters as fit.
static const char *end_within(Page *page, Words words, double size, double width) {
    while (words.start < words.end) {
        const char *character = words.start;
        width -= advance_of(page, text_next_character(&words.start), size);
        if (width < -1e-6)
            return character;
    }
    return words.end;
}

// What is shown of some words: a head, and if they are cut, an ellipsis and a tail.
typedef struct {
    Words head, tail;
    bool is_cut;
    double width;
} Shown;

static Shown shown_of(Page *page, Words words, Lettering style) {
    double width = width_of(page, words, style.size);
    if (width <= style.max_width + 1e-6)
        return (Shown){.head = words, .width = width};
    double room = style.max_width - advance_of(page, ELLIPSIS, style.size);
    Shown shown = {.head = words, .tail = words, .is_cut = true};
    shown.head.end = end_within(page, words, style.size, room / 2);
    room -= width_of(page, shown.head, style.size);
    while (width > room && shown.tail.start < words.end)
        width -= advance_of(page, text_next_character(&shown.tail.start), style.size);
    shown.width = style.max_width - room + width;
    return shown;
}

// `pen` is in pixels, on the baseline, and moves on.
static void trace_character(Page *page, Xy *pen, Lettering style, uint32_t character) {
    Glyph glyph = glyph_of(page, character, style.size);
    unsigned version;
    const uint8_t *atlas = font_atlas(page->font, &version);
    int col = (int)lround(pen->x), row = (int)lround(pen->y);
    for (int y = 0; y < glyph.height; y++) {
        for (int x = 0; x < glyph.width; x++) {
            double coverage = atlas[index_of(glyph.x + x, glyph.y + y, ATLAS_SIDE)] / 255.0;
            if (style.is_upright)
                page_trace(page, col + glyph.top + y, row - 1 - glyph.left - x, coverage);
            else
                page_trace(page, col + glyph.left + x, row + glyph.top + y, coverage);
        }
    }
    if (style.is_upright)
        pen->y -= roundf(glyph.advance);
    else
        pen->x += roundf(glyph.advance);
}

static void trace_shown(Page *page, Xy at, Lettering style, Shown shown) {
    const double baseline_drop = 0.36 * style.size; // half the height of a capital
    double back = shown.width * (int)style.align / 2;
    Xy pen = style.is_upright ? (Xy){at.x + baseline_drop, at.y + back}
                              : (Xy){at.x - back, at.y + baseline_drop};
    pen = (Xy){pen.x * page->scale, pen.y * page->scale};
    while (shown.head.start < shown.head.end)
        trace_character(page, &pen, style, text_next_character(&shown.head.start));
    if (!shown.is_cut)
        return;
    trace_character(page, &pen, style, ELLIPSIS);
    while (shown.tail.start < shown.tail.end)
        trace_character(page, &pen, style, text_next_character(&shown.tail.start));
}

static void letter_words(Page *page, Xy at, Lettering style, Words words) {
    Shown shown = shown_of(page, words, style);
    if (style.has_halo) {
        for (int i = 0; i < HALO_STEPS; i++) {
            double angle = 2 * PI * i / HALO_STEPS;
            Xy aside = {at.x + HALO_WIDTH * cos(angle), at.y + HALO_WIDTH * sin(angle)};
            trace_shown(page, aside, style, shown);
        }
        page_ink(page, (Colour){255, 255, 255, 230});
    }
    trace_shown(page, at, style, shown);
    page_ink(page, style.colour);
}

void letter(Page *page, Xy at, Lettering style, const char *text) {
    letter_words(page, at, with_defaults(page, style), words_of(text));
}

double letter_width(Page *page, Lettering style, const char *text) {
    return shown_of(page, words_of(text), with_defaults(page, style)).width;
}

// Takes a line from the start of some words. It ends at a space if it can.
static Words take_line(Page *page, Words *rest, Lettering style) {
    Words line = {.start = rest->start,
                  .end = end_within(page, *rest, style.size, style.max_width)};
    if (line.end < rest->end) {
        const char *space = line.end;
        while (space > line.start && *space != ' ')
            space--;
        if (space > line.start)
            line.end = space;
    }
    rest->start = line.end;
    while (rest->start < rest->end && *rest->start == ' ')
        rest->start++;
    return line;
}

static int count_lines(Page *page, Words words, Lettering style, int most) {
    int count = 0;
    for (; words.start < words.end && count < most; count++)
        take_line(page, &words, style);
    return count;
}

static double leading_of(Lettering style) {
    return 1.3 * style.size;
}

// Returns the height that it took. The last line is cut to hold whatever is left.
static double letter_lines(Page *page, Xy corner, Lettering style, Words words, int most) {
    int count = count_lines(page, words, style, most);
    for (int i = 0; i < count; i++) {
        Words line = i + 1 < count ? take_line(page, &words, style) : words;
        letter_words(page, (Xy){corner.x, corner.y + (i + 0.5) * leading_of(style)}, style, line);
    }
    return count * leading_of(style);
}

void letter_heading(Page *page, Area *body, const char *title, const char *subtitle) {
    bool is_cramped = page_is_cramped(page);
    Lettering plain = with_defaults(page, (Lettering){.max_width = area_width(*body)});
    Lettering large = plain;
    large.size = is_cramped ? LETTER_SIZE + 1 : LETTER_SIZE + 4;
    body->top +=
        letter_lines(page, (Xy){body->left, body->top}, large, words_of(title), is_cramped ? 1 : 2);
    body->top += is_cramped ? 0 : 3;
    body->top += letter_lines(page, (Xy){body->left, body->top}, plain, words_of(subtitle), 3);
    body->top += is_cramped ? 3 : 10;
}

// False if there is only one.
static bool drop_last_sentence(Words *words) {
    for (const char *at = words->end - 1; at > words->start; at--) {
        if (at[0] == ' ' && at[-1] == '.') {
            words->end = at;
            return true;
        }
    }
    return false;
}

void letter_notes(Page *page, Area *body, const char *notes, size_t kept) {
    bool is_cramped = page_is_cramped(page);
    Lettering style = {.size = LETTER_SIZE - 1, .colour = GREY_INK, .max_width = area_width(*body)};
    int needed = count_lines(page, (Words){.start = notes, .end = notes + kept}, style, 5);
    int most = max_int(is_cramped ? 2 : 5, needed);
    Words words = words_of(notes);
    while (count_lines(page, words, style, most + 1) > most)
        if (!drop_last_sentence(&words))
            break;
    int count = count_lines(page, words, style, most);
    if (count == 0)
        return;
    body->bottom -= count * leading_of(style);
    letter_lines(page, (Xy){body->left, body->bottom}, style, words, most);
    body->bottom -= is_cramped ? 2 : 8;
}

Label label_of(const char *format, ...) {
    Label label;
    va_list args;
    va_start(args, format);
    vsnprintf(label.text, sizeof label.text, format, args);
    va_end(args);
    return label;
}

Label label_of_quantity(const char *text) {
    Label label = {""};
    for (; *text; text++) {
        if (*text == '-')
            text_append(label.text, sizeof label.text, "−");
        else if (*text == ' ')
            text_append(label.text, sizeof label.text, "\u00A0");
        else
            text_append(label.text, sizeof label.text, "%c", *text);
    }
    return label;
}
