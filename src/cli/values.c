#include "cli/values.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

// How many numbers were read, or -1 if there are too many or one is out of the option's range.
static int read_numbers(const Option *option, const char *text, const char *separators,
                        double *numbers, int capacity) {
    int count = text_numbers(text, separators, numbers, capacity);
    for (int i = 0; i < count; i++)
        if (numbers[i] < option->min || numbers[i] > option->max)
            return -1;
    return count;
}

// The index among the option's choices of the first `length` letters of the text, or -1.
static int read_choice(const Option *option, const char *text, size_t length) {
    for (int i = 0; option->choices[i]; i++)
        if (strlen(option->choices[i]) == length && strncmp(option->choices[i], text, length) == 0)
            return i;
    return -1;
}

bool parse_switch(const Option *option, const char *text, void *field) {
    (void)option, (void)text;
    *(bool *)field = true;
    return true;
}

bool parse_text(const Option *option, const char *text, void *field) {
    (void)option;
    *(const char **)field = text;
    return *text != '\0';
}

bool parse_number(const Option *option, const char *text, void *field) {
    return read_numbers(option, text, "", field, 1) == 1;
}

bool parse_whole(const Option *option, const char *text, void *field) {
    double number;
    if (!parse_number(option, text, &number) || number != floor(number))
        return false;
    *(int *)field = (int)number;
    return true;
}

bool parse_numbers(const Option *option, const char *text, void *field) {
    int wanted = 1;
    for (const char *letter = option->value; *letter; letter++)
        wanted += *letter == ',';
    return read_numbers(option, text, ",", field, wanted) == wanted;
}

bool parse_cell(const Option *option, const char *text, void *field) {
    double *cell = field;
    int count = read_numbers(option, text, ",", cell, 2);
    if (count == 1)
        cell[1] = cell[0];
    return count > 0;
}

bool parse_per_map(const Option *option, const char *text, void *field) {
    PerMap *list = field;
    list->count = read_numbers(option, text, ",", list->values, MAX_MAPS);
    return list->count > 0;
}

bool parse_size(const Option *option, const char *text, void *field) {
    double sides[2];
    if (read_numbers(option, text, "xX", sides, 2) != 2 || sides[0] != floor(sides[0]) ||
        sides[1] != floor(sides[1]))
        return false;
    *(Size *)field = (Size){(int)sides[0], (int)sides[1]};
    return true;
}

bool parse_mode(const Option *option, const char *text, void *field) {
    int mode = read_choice(option, text, strlen(text));
    if (mode >= 0)
        *(Mode *)field = (Mode)mode;
    return mode >= 0;
}

bool parse_choice(const Option *option, const char *text, void *field) {
    int choice = read_choice(option, text, strlen(text));
    if (choice < 0)
        return false;
    *(int *)field = choice;
    return true;
}

// Reads the item for one map into the list.
typedef bool ParseItem(const Option *option, const char *item, void *list, int map);

// The number of items between the commas, or 0 if one will not do.
static int read_items(const Option *option, const char *text, ParseItem *parse, void *list) {
    for (int count = 0; count < MAX_MAPS; text++) {
        char item[sizeof(Band){0}.name];
        size_t length = strcspn(text, ",");
        snprintf(item, sizeof item, "%s", text);
        if (length == 0 || length >= sizeof item)
            return 0;
        item[length] = '\0';
        if (!parse(option, item, list, count++))
            return 0;
        text += length;
        if (!*text)
            return count;
    }
    return 0;
}

static bool read_units(const Option *option, const char *item, void *list, int map) {
    int units = read_choice(option, item, strlen(item));
    ((PerMap *)list)->values[map] = units;
    return units >= 0;
}

bool parse_units(const Option *option, const char *text, void *field) {
    PerMap *list = field;
    list->count = read_items(option, text, read_units, list);
    return list->count > 0;
}

static bool read_nodata(const Option *option, const char *item, void *list, int map) {
    double *value = &((PerMap *)list)->values[map];
    *value = NAN;
    return text_same(item, "none") || parse_number(option, item, value);
}

bool parse_nodata(const Option *option, const char *text, void *field) {
    PerMap *list = field;
    list->count = read_items(option, text, read_nodata, list);
    return list->count > 0;
}

// N, NAME, or NAME:N for one band of a variable.
static bool read_band(const Option *option, const char *item, void *list, int map) {
    (void)option;
    Band *band = &((BandPerMap *)list)->values[map];
    *band = (Band){0};
    const char *colon = strrchr(item, ':'), *digits = colon ? colon + 1 : item;
    double number;
    if (text_numbers(digits, "", &number, 1) != 1) {
        snprintf(band->name, sizeof band->name, "%s", item);
        return true;
    }
    snprintf(band->name, sizeof band->name, "%.*s", colon ? (int)(colon - item) : 0, item);
    band->number = (int)clamp(number, 0, 1e9);
    return band->number >= 1 && band->number == number;
}

bool parse_bands(const Option *option, const char *text, void *field) {
    BandPerMap *list = field;
    list->count = read_items(option, text, read_band, list);
    return list->count > 0;
}

bool parse_box(const Option *option, const char *text, void *field) {
    double *box = field;
    return parse_numbers(option, text, box) && box[0] < box[2] && box[1] < box[3];
}

bool parse_raw(const Option *option, const char *text, void *field) {
    char sides[32];
    size_t length = strcspn(text, ":");
    snprintf(sides, sizeof sides, "%.*s", (int)length, text);
    Size size;
    if (length >= sizeof sides || !parse_size(option, sides, &size))
        return false;
    RawLayout *layout = field;
    *layout = (RawLayout){size.width, size.height, RAW_UNKNOWN, false};
    if (!text[length])
        return true;
    const char *type = text + length + 1;
    length = strlen(type);
    layout->big_endian = length > 2 && strcmp(type + length - 2, "be") == 0;
    layout->type =
        (RawType)(RAW_U8 + read_choice(option, type, layout->big_endian ? length - 2 : length));
    return layout->type != RAW_UNKNOWN;
}

bool parse_shadows(const Option *option, const char *text, void *field) {
    (void)text;
    *(Shadows *)field = strstr(option->name, "no-") ? SHADOWS_OFF : SHADOWS_ON;
    return true;
}

bool parse_path(const Option *option, const char *text, void *field) {
    (void)option;
    Error ignored;
    return *text && paths_add(field, text, &ignored);
}
