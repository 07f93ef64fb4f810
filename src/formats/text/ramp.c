// A row is a height, a percentage or "nv", and then a colour: its name, its hex code, or red,
// green, blue and perhaps alpha. Voids are holes and the ground is opaque, so "nv" and alpha are
// passed over. A row of GMT's has a second height and colour.
#include "formats/text/ramp.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/text/number.h"
#include "formats/text/rows.h"

enum { MOST_STOPS = 1 << 16 };

#define BLANKS " \t:;/\""
#define BREAKS BLANKS ","

// The names that GDAL knows, with its values.
static const struct {
    const char *name;
    uint8_t rgb[3];
} named[] = {
    {"white", {255, 255, 255}}, {"black", {0, 0, 0}},      {"red", {255, 0, 0}},
    {"green", {0, 255, 0}},     {"blue", {0, 0, 255}},     {"yellow", {255, 255, 0}},
    {"magenta", {255, 0, 255}}, {"cyan", {0, 255, 255}},   {"aqua", {0, 191, 191}},
    {"grey", {191, 191, 191}},  {"gray", {191, 191, 191}}, {"orange", {255, 127, 0}},
    {"brown", {191, 127, 63}},  {"purple", {127, 0, 255}}, {"violet", {127, 0, 255}},
    {"indigo", {0, 127, 255}},
};

typedef struct {
    char text[64];
} Word;

// Empty at the end of the row. One that is too long is cut, and then ends in a question mark.
static Word take_word(const char **cursor, const char *breaks) {
    Word word;
    *cursor += strspn(*cursor, BREAKS);
    size_t length = strcspn(*cursor, breaks);
    snprintf(word.text, sizeof word.text, "%.*s", (int)fmin((double)length, sizeof word), *cursor);
    if (length >= sizeof word.text)
        word.text[sizeof word.text - 2] = '?';
    *cursor += length;
    return word;
}

static bool read_name(const char *name, uint8_t rgb[3]) {
    for (int i = 0; i < COUNT_OF(named); i++)
        if (text_same(name, named[i].name)) {
            memcpy(rgb, named[i].rgb, sizeof named[i].rgb);
            return true;
        }
    return false;
}

static bool read_hex(const char *text, uint8_t rgb[3]) {
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6)
        return false;
    unsigned long code = strtoul(text + 1, NULL, 16);
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] = (uint8_t)(code >> (16 - 8 * channel));
    return true;
}

typedef enum { NO_COLOUR, IN_A_WORD, IN_NUMBERS } ColourForm;

static ColourForm take_colour(const char **cursor, uint8_t rgb[3]) {
    for (int channel = 0; channel < 3; channel++) {
        Word word = take_word(cursor, BREAKS);
        if (channel == 0 && (read_name(word.text, rgb) || read_hex(word.text, rgb)))
            return IN_A_WORD;
        double value;
        if (text_numbers(word.text, "", &value, 1) != 1 || value < 0 || value > 255 ||
            value != floor(value))
            return NO_COLOUR;
        rgb[channel] = (uint8_t)value;
    }
    return IN_NUMBERS;
}

// A comma within the height is a decimal mark only if a whole colour follows without its help, as
// in "12,5 255 0 0".
static Word take_height(const char **cursor) {
    const char *rest = *cursor;
    Word word = take_word(&rest, BLANKS);
    const char *comma = strchr(word.text, ',');
    bool has_inner_comma = comma && comma == strrchr(word.text, ',') && comma[1] >= '0' &&
                           comma[1] <= '9' && *rest != '\0';
    const char *colour = rest;
    if (!has_inner_comma || take_colour(&colour, (uint8_t[3]){0}) == NO_COLOUR)
        return take_word(cursor, BREAKS);
    *cursor = rest;
    return word;
}

// Whether a height comes next, and a colour in the same form as the last. An alpha and a label do
// not look so.
static bool has_second_stop(const char *cursor, ColourForm form) {
    Word height = take_word(&cursor, BREAKS);
    return number_is_valid(height.text) && take_colour(&cursor, (uint8_t[3]){0}) == form;
}

// `form` tells how its colour was written.
static bool take_stop(Ramp *ramp, const char **cursor, long line, Notation *notation,
                      ColourForm *form, Error *error) {
    Word height = take_height(cursor);
    char *percent = strchr(height.text, '%');
    RampStop stop = {.is_percent = percent && percent[1] == '\0', .order = (int)ramp->count};
    if (stop.is_percent)
        *percent = '\0';
    if (!number_is_valid(height.text))
        return fail(error, "line %ld: should start with a height, a percentage or nv", line);
    if (!number_read(height.text, line, notation, &stop.value, error))
        return false;
    if (!(fabs(stop.value) < 1e30))
        return fail(error, "line %ld: the height is past any terrain's", line);
    *form = take_colour(cursor, stop.rgb);
    if (*form == NO_COLOUR)
        return fail(error,
                    "line %ld: the colour should be red, green and blue as whole numbers from 0 to "
                    "255, a code such as #2b83ba, or a plain name such as brown",
                    line);
    if (ramp->count == MOST_STOPS)
        return fail(error, "has more than %d colours", MOST_STOPS);
    if (!reserve(&ramp->stops, &ramp->capacity, ramp->count + 1, sizeof stop, error))
        return false;
    ramp->stops[ramp->count++] = stop;
    return true;
}

// The colour of voids or of heights beyond the ramp, in GDAL's, GRASS's and GMT's words.
static bool is_special(const char *row) {
    static const char *const words[] = {"nv", "nan", "default", "B", "F", "N"};
    Word first = take_word(&row, BREAKS);
    for (int i = 0; i < COUNT_OF(words); i++)
        if (text_same(first.text, words[i]))
            return true;
    return false;
}

// Such as "height,red,green,blue".
static bool names_columns(const char *row) {
    if (strpbrk(row, "0123456789"))
        return false;
    for (int column = 0; column < 4; column++)
        if (*take_word(&row, BREAKS).text == '\0')
            return false;
    return true;
}

static bool add_row(Ramp *ramp, const Rows *rows, Notation *notation, Error *error) {
    const char *cursor = rows->text;
    if (rows->is_comment && strstr(cursor, "COLOR_MODEL") && !strstr(cursor, "RGB") &&
        !strstr(cursor, "rgb"))
        return fail(error, "line %ld: only the RGB colour model is read", rows->line);
    if (rows->is_comment || is_special(cursor) || (ramp->count == 0 && names_columns(cursor)) ||
        text_starts_with(cursor, "INTERPOLATION:INTERPOLATED"))
        return true;
    if (text_starts_with(cursor, "INTERPOLATION:"))
        return fail(error, "line %ld: in QGIS, set the interpolation to Linear and export it again",
                    rows->line);
    ColourForm form = NO_COLOUR;
    if (!take_stop(ramp, &cursor, rows->line, notation, &form, error))
        return false;
    return !has_second_stop(cursor, form) ||
           take_stop(ramp, &cursor, rows->line, notation, &form, error);
}

static bool read_rows(Ramp *ramp, Rows *rows, Error *error) {
    Notation notation = {0};
    for (;;) {
        if (!rows_next(rows, error))
            return false;
        if (!rows->text)
            break;
        if (!add_row(ramp, rows, &notation, error))
            return false;
    }
    if (ramp->count == 0)
        return fail(error, "has no colours; a line should read like 100 34 139 34, or 50%% green");
    return notation_check(&notation, error);
}

bool ramp_read(Ramp *ramp, const File *file, Error *error) {
    *ramp = (Ramp){0};
    Rows rows = {.file = file};
    bool ok = read_rows(ramp, &rows, error);
    rows_free(&rows);
    return ok;
}

void ramp_free(Ramp *ramp) {
    free(ramp->stops);
    *ramp = (Ramp){0};
}

double ramp_stop_m(const RampStop *stop, double low_m, double high_m) {
    return stop->is_percent ? lerp(low_m, high_m, stop->value / 100) : stop->value;
}

static int compare_stops(const void *a, const void *b) {
    const RampStop *x = a, *y = b;
    return x->value == y->value ? x->order - y->order : compare_doubles(&x->value, &y->value);
}

bool ramp_sort(Ramp *sorted, const Ramp *ramp, double low_m, double high_m, Error *error) {
    *sorted = (Ramp){0};
    if (!reserve(&sorted->stops, &sorted->capacity, ramp->count, sizeof(RampStop), error))
        return false;
    for (; sorted->count < ramp->count; sorted->count++) {
        RampStop stop = ramp->stops[sorted->count];
        stop.value = ramp_stop_m(&stop, low_m, high_m);
        stop.is_percent = false;
        sorted->stops[sorted->count] = stop;
    }
    qsort(sorted->stops, sorted->count, sizeof(RampStop), compare_stops);
    return true;
}

// The stops are in no order, since that of metres and percentages depends on the span. Of two at
// one height, the earlier ends the colours below and the later starts those above.
void ramp_colour(const Ramp *ramp, double low_m, double high_m, double height_m, double rgb[3]) {
    size_t below = 0, above = 0;
    double below_m = -INFINITY, above_m = INFINITY;
    for (size_t i = 0; i < ramp->count; i++) {
        double stop_m = ramp_stop_m(&ramp->stops[i], low_m, high_m);
        if (stop_m <= height_m && stop_m >= below_m) {
            below = i;
            below_m = stop_m;
        } else if (stop_m > height_m && stop_m < above_m) {
            above = i;
            above_m = stop_m;
        }
    }
    double share = isinf(below_m) ? 1 : (height_m - below_m) / (above_m - below_m);
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] =
            lerp(ramp->stops[below].rgb[channel], ramp->stops[above].rgb[channel], share);
}
