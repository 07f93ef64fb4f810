// A row is a height, a percentage or "nv", and then a colour: its name, or red, green, blue and
// perhaps alpha. Voids are holes and the ground is opaque, so "nv" and alpha are passed over.
#include "formats/text/ramp.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/text/number.h"
#include "formats/text/rows.h"

enum { MOST_STOPS = 1 << 16 };

#define BLANKS " \t:;\""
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

// Whatever follows the colour is its alpha or a label.
static bool read_colour(const char *text, uint8_t rgb[3]) {
    for (int channel = 0; channel < 3; channel++) {
        Word word = take_word(&text, BREAKS);
        if (channel == 0 && read_name(word.text, rgb))
            return true;
        double value;
        if (text_numbers(word.text, "", &value, 1) != 1 || value < 0 || value > 255 ||
            value != floor(value))
            return false;
        rgb[channel] = (uint8_t)value;
    }
    return true;
}

// A comma within the height is a decimal mark only if a whole colour follows without its help, as
// in "12,5 255 0 0".
static Word take_height(const char **cursor) {
    const char *rest = *cursor;
    Word word = take_word(&rest, BLANKS);
    const char *comma = strchr(word.text, ',');
    bool has_inner_comma = comma && comma == strrchr(word.text, ',') && comma[1] >= '0' &&
                           comma[1] <= '9' && *rest != '\0';
    uint8_t unused[3];
    if (!has_inner_comma || !read_colour(rest, unused))
        return take_word(cursor, BREAKS);
    *cursor = rest;
    return word;
}

static bool add_row(Ramp *ramp, const Rows *rows, Notation *notation, Error *error) {
    if (text_starts_with(rows->text, "INTERPOLATION:INTERPOLATED")) // QGIS's heading
        return true;
    const char *cursor = rows->text;
    Word height = take_height(&cursor);
    if (text_same(height.text, "nv") || text_same(height.text, "nan"))
        return true;
    char *percent = strchr(height.text, '%');
    RampStop stop = {.is_percent = percent && percent[1] == '\0'};
    if (stop.is_percent)
        *percent = '\0';
    if (!number_is_valid(height.text))
        return fail(error, "line %ld: should start with a height, a percentage or nv", rows->line);
    if (!number_read(height.text, rows->line, notation, &stop.value, error))
        return false;
    if (!(fabs(stop.value) < 1e39))
        return fail(error, "line %ld: the height is past any terrain's", rows->line);
    if (!read_colour(cursor, stop.rgb))
        return fail(error,
                    "line %ld: the colour should be red, green and blue as whole numbers from 0 to "
                    "255, or a plain name such as brown",
                    rows->line);
    if (ramp->count == MOST_STOPS)
        return fail(error, "has more than %d colours", MOST_STOPS);
    if (!reserve(&ramp->stops, &ramp->capacity, ramp->count + 1, sizeof stop, error))
        return false;
    ramp->stops[ramp->count++] = stop;
    return true;
}

static bool read_rows(Ramp *ramp, Rows *rows, Error *error) {
    Notation notation = {0};
    for (;;) {
        if (!rows_next(rows, error))
            return false;
        if (!rows->text)
            break;
        if (!rows->is_comment && !add_row(ramp, rows, &notation, error))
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

// The stops are in no order, since that of metres and percentages depends on the span. Of two at
// one height, the earlier ends the colours below and the later starts those above.
void ramp_colour(const Ramp *ramp, double low_m, double high_m, double height_m, double rgb[3]) {
    size_t below = 0, above = 0;
    double below_m = -INFINITY, above_m = INFINITY;
    for (size_t i = 0; i < ramp->count; i++) {
        const RampStop *stop = &ramp->stops[i];
        double stop_m = stop->is_percent ? lerp(low_m, high_m, stop->value / 100) : stop->value;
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
