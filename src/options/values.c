#include "options/values.h"

#include <stdio.h>
#include <string.h>

#include "scene/view.h"
#include "terrain/load.h"

const char *option_choice(const Option *option, int index) {
    size_t stride = option->choice_stride > 0 ? option->choice_stride : sizeof *option->choices;
    return *(const char *const *)((const char *)option->choices + (size_t)index * stride);
}

Phrase option_allowed_values(const Option *option) {
    Phrase allowed = {""};
    if (!option->choices) {
        if (option->min < option->max && isfinite(option->max))
            text_add(&allowed, ", from %.7g to %.7g", option->min, option->max);
        if (option->kind->rule)
            text_add(&allowed, ", %s", option->kind->rule);
        return allowed;
    }
    text_add(&allowed, ": %s", option_choice(option, 0));
    for (int i = 1; option_choice(option, i); i++)
        text_add(&allowed, "%s%s", option_choice(option, i + 1) ? ", " : " or ",
                 option_choice(option, i));
    return allowed;
}

// Switches and words

static bool parse_switch(const Option *option, const char *text, void *field) {
    (void)option, (void)text;
    *(bool *)field = true;
    return true;
}

static void print_switch(const Option *option, const void *field, ValueText *out) {
    if (*(const bool *)field)
        text_add(out, "%s", option->name);
}

const ValueKind switch_kind = {.parse = parse_switch, .print = print_switch};

static bool parse_setting(const Option *option, const char *text, void *field) {
    (void)text;
    *(int *)field = option->setting;
    return true;
}

static void print_setting(const Option *option, const void *field, ValueText *out) {
    if (*(const int *)field == option->setting)
        text_add(out, "%s", option->name);
}

const ValueKind setting_kind = {.parse = parse_setting, .print = print_setting};

// The place among the option's choices of the first `length` letters of the text, or -1.
static int read_choice(const Option *option, const char *text, size_t length) {
    for (int i = 0; option_choice(option, i); i++)
        if (strlen(option_choice(option, i)) == length &&
            strncmp(option_choice(option, i), text, length) == 0)
            return i;
    return -1;
}

static bool parse_choice(const Option *option, const char *text, void *field) {
    int choice = read_choice(option, text, strlen(text));
    if (choice < 0)
        return false;
    *(int *)field = choice;
    return true;
}

static void print_choice(const Option *option, const void *field, ValueText *out) {
    text_add(out, "%s", option_choice(option, *(const int *)field));
}

const ValueKind choice_kind = {.parse = parse_choice, .print = print_choice, .is_choice = true};

static bool parse_file(const Option *option, const char *text, void *field) {
    (void)option;
    *(const char **)field = text;
    return *text != '\0';
}

static void print_file(const Option *option, const void *field, ValueText *out) {
    (void)option;
    const char *path = *(const char *const *)field;
    if (path)
        text_add(out, "%s", path);
}

const ValueKind file_kind = {.parse = parse_file, .print = print_file, .is_file = true};
const ValueKind line_kind = {.parse = parse_file, .print = print_file, .is_file = true};
const ValueKind text_kind = {.parse = parse_file, .print = print_file};

static bool parse_files(const Option *option, const char *text, void *field) {
    (void)option;
    Error ignored;
    return *text != '\0' && paths_add(field, text, &ignored);
}

const ValueKind files_kind = {.parse = parse_files, .is_file = true, .is_paths = true};

static bool parse_last_file(const Option *option, const char *text, void *field) {
    paths_free(field);
    return parse_files(option, text, field);
}

const ValueKind last_file_kind = {.parse = parse_last_file, .is_file = true, .is_paths = true};

// Numbers

// How many were read, or -1 if there are too many or one is out of the option's range.
static int read_numbers(const Option *option, const char *text, const char *separators,
                        double *numbers, int capacity) {
    int count = text_numbers(text, separators, numbers, capacity);
    for (int i = 0; i < count; i++)
        if (numbers[i] < option->min || numbers[i] > option->max)
            return -1;
    return count;
}

// Each reads back as the same double. One that a person typed, with up to 15 digits, stays short.
static void write_numbers(const double *numbers, int count, ValueText *out) {
    for (int i = 0; i < count; i++) {
        char text[32];
        snprintf(text, sizeof text, "%.15g", numbers[i]);
        if (strtod(text, NULL) != numbers[i])
            snprintf(text, sizeof text, "%.17g", numbers[i]);
        text_add(out, "%s%s", i > 0 ? "," : "", text);
    }
}

static bool parse_number(const Option *option, const char *text, void *field) {
    return read_numbers(option, text, "", field, 1) == 1;
}

static void print_number(const Option *option, const void *field, ValueText *out) {
    (void)option;
    write_numbers(field, 1, out);
}

const ValueKind number_kind = {.parse = parse_number, .print = print_number};

static bool parse_limit(const Option *option, const char *text, void *field) {
    *(double *)field = INFINITY;
    return text_same(text, option->endless) || parse_number(option, text, field);
}

static void print_limit(const Option *option, const void *field, ValueText *out) {
    if (isinf(*(const double *)field))
        text_add(out, "%s", option->endless);
    else
        print_number(option, field, out);
}

const ValueKind limit_kind = {.parse = parse_limit, .print = print_limit};

static bool parse_whole(const Option *option, const char *text, void *field) {
    double number;
    if (!parse_number(option, text, &number) || number != floor(number))
        return false;
    *(int *)field = (int)number;
    return true;
}

static void print_whole(const Option *option, const void *field, ValueText *out) {
    (void)option;
    text_add(out, "%d", *(const int *)field);
}

const ValueKind whole_kind = {.parse = parse_whole, .print = print_whole};

static bool parse_pair(const Option *option, const char *text, void *field) {
    return read_numbers(option, text, ",", field, 2) == 2;
}

static void print_pair(const Option *option, const void *field, ValueText *out) {
    (void)option;
    write_numbers(field, 2, out);
}

const ValueKind pair_kind = {.parse = parse_pair, .print = print_pair};

static bool parse_map_pair(const Option *option, const char *text, void *field) {
    double maps[2];
    if (!parse_pair(option, text, maps) || maps[0] == maps[1])
        return false;
    for (int i = 0; i < 2; i++) {
        if (maps[i] != floor(maps[i]))
            return false;
        ((int *)field)[i] = (int)maps[i];
    }
    return true;
}

static void print_map_pair(const Option *option, const void *field, ValueText *out) {
    (void)option;
    const int *maps = field;
    text_add(out, "%d,%d", maps[0], maps[1]);
}

const ValueKind map_pair_kind = {
    .parse = parse_map_pair, .print = print_map_pair, .rule = "two different maps"};

static bool parse_one_or_two(const Option *option, const char *text, void *field) {
    double *pair = field;
    int count = read_numbers(option, text, ",", pair, 2);
    if (count == 1)
        pair[1] = pair[0];
    return count > 0;
}

const ValueKind cell_kind = {.parse = parse_one_or_two, .print = print_pair};

static void print_one_or_two(const Option *option, const void *field, ValueText *out) {
    (void)option;
    const double *pair = field;
    write_numbers(pair, pair[0] == pair[1] ? 1 : 2, out);
}

const ValueKind both_ways_kind = {.parse = parse_one_or_two, .print = print_one_or_two};

static bool parse_span(const Option *option, const char *text, void *field) {
    const double *ends = field;
    return parse_pair(option, text, field) && ends[0] < ends[1];
}

const ValueKind span_kind = {.parse = parse_span, .print = print_pair, .rule = "the lower first"};

static bool parse_layer_sizes(const Option *option, const char *text, void *field) {
    LayerSizes *layers = field;
    layers->count = read_numbers(option, text, ",", layers->sizes_m, MAX_LAYERS);
    return layers->count > 0;
}

static void print_layer_sizes(const Option *option, const void *field, ValueText *out) {
    (void)option;
    const LayerSizes *layers = field;
    write_numbers(layers->sizes_m, layers->count, out);
}

const ValueKind layer_sizes_kind = {.parse = parse_layer_sizes, .print = print_layer_sizes};

static bool parse_point(const Option *option, const char *text, void *field) {
    return read_numbers(option, text, ",", field, 3) == 3;
}

static void print_point(const Option *option, const void *field, ValueText *out) {
    (void)option;
    write_numbers(field, 3, out);
}

const ValueKind point_kind = {.parse = parse_point, .print = print_point};

static bool parse_box(const Option *option, const char *text, void *field) {
    double *box = field;
    if (read_numbers(option, text, ",", box, 4) != 4)
        return false;
    return box[0] < box[2] && box[1] < box[3];
}

static void print_box(const Option *option, const void *field, ValueText *out) {
    (void)option;
    write_numbers(field, 4, out);
}

const ValueKind box_kind = {.parse = parse_box, .print = print_box};

static bool parse_size(const Option *option, const char *text, void *field) {
    double sides[2];
    if (read_numbers(option, text, "xX", sides, 2) != 2)
        return false;
    if (sides[0] != floor(sides[0]) || sides[1] != floor(sides[1]))
        return false;
    *(Size *)field = (Size){.width = (int)sides[0], .height = (int)sides[1]};
    return true;
}

static void print_size(const Option *option, const void *field, ValueText *out) {
    (void)option;
    const Size *size = field;
    text_add(out, "%dx%d", size->width, size->height);
}

const ValueKind size_kind = {.parse = parse_size, .print = print_size};

static bool parse_square_size(const Option *option, const char *text, void *field) {
    if (parse_size(option, text, field))
        return true;
    int side;
    if (!whole_kind.parse(option, text, &side))
        return false;
    *(Size *)field = (Size){.width = side, .height = side};
    return true;
}

const ValueKind square_size_kind = {.parse = parse_square_size, .print = print_size};

// WxH, or WxH:TYPE, where TYPE may end in "be".
static bool parse_raw(const Option *option, const char *text, void *field) {
    char sides[32];
    size_t length = strcspn(text, ":");
    if (length >= sizeof sides)
        return false;
    snprintf(sides, sizeof sides, "%.*s", (int)length, text);
    Size size;
    if (!parse_size(option, sides, &size))
        return false;
    RawLayout *layout = field;
    *layout = (RawLayout){.cols = size.width, .rows = size.height};
    if (text[length] == '\0')
        return true;

    const char *type = text + length + 1;
    length = strlen(type);
    layout->big_endian = length > 2 && strcmp(type + length - 2, "be") == 0;
    int choice = read_choice(option, type, layout->big_endian ? length - 2 : length);
    if (choice < 0)
        return false;
    layout->type = (RawType)(RAW_U8 + choice);
    return true;
}

static void print_raw(const Option *option, const void *field, ValueText *out) {
    const RawLayout *layout = field;
    text_add(out, "%dx%d", layout->cols, layout->rows);
    if (layout->type != RAW_UNKNOWN)
        text_add(out, ":%s%s", option_choice(option, (int)layout->type - RAW_U8),
                 layout->big_endian ? "be" : "");
}

const ValueKind raw_kind = {.parse = parse_raw, .print = print_raw};

// Lists, with one item for all the maps or one for each

typedef struct {
    int count;
    char items[MAX_MAPS][sizeof(Band){0}.name];
} Items;

// Splits at commas. False if an item is empty or too long, or there are too many.
static bool split_items(const char *text, Items *list) {
    for (list->count = 0; list->count < MAX_MAPS;) {
        size_t length = strcspn(text, ",");
        if (length == 0 || length >= sizeof list->items[0])
            return false;
        snprintf(list->items[list->count++], sizeof list->items[0], "%.*s", (int)length, text);
        if (text[length] == '\0')
            return true;
        text += length + 1;
    }
    return false;
}

static int count_per_map(const void *field) {
    return ((const PerMap *)field)->count;
}

static bool parse_per_map(const Option *option, const char *text, void *field) {
    PerMap *list = field;
    list->count = read_numbers(option, text, ",", list->values, MAX_MAPS);
    return list->count > 0;
}

static void print_per_map(const Option *option, const void *field, ValueText *out) {
    (void)option;
    const PerMap *list = field;
    write_numbers(list->values, list->count, out);
}

const ValueKind per_map_kind = {
    .parse = parse_per_map, .print = print_per_map, .count = count_per_map};

static bool parse_units(const Option *option, const char *text, void *field) {
    Items words;
    if (!split_items(text, &words))
        return false;
    PerMap *list = field;
    list->count = words.count;
    for (int map = 0; map < words.count; map++) {
        list->values[map] = read_choice(option, words.items[map], strlen(words.items[map]));
        if (list->values[map] < 0)
            return false;
    }
    return true;
}

static void print_units(const Option *option, const void *field, ValueText *out) {
    const PerMap *list = field;
    for (int map = 0; map < list->count; map++)
        text_add(out, "%s%s", map > 0 ? "," : "", option_choice(option, (int)list->values[map]));
}

const ValueKind units_kind = {
    .parse = parse_units, .print = print_units, .count = count_per_map, .is_choice = true};

static bool parse_nodata(const Option *option, const char *text, void *field) {
    Items words;
    if (!split_items(text, &words))
        return false;
    PerMap *list = field;
    list->count = words.count;
    for (int map = 0; map < words.count; map++) {
        if (text_same(words.items[map], "none"))
            list->values[map] = NAN;
        else if (!parse_number(option, words.items[map], &list->values[map]))
            return false;
    }
    return true;
}

static void print_nodata(const Option *option, const void *field, ValueText *out) {
    const PerMap *list = field;
    for (int map = 0; map < list->count; map++) {
        if (map > 0)
            text_add(out, ",");
        if (isnan(list->values[map]))
            text_add(out, "none");
        else
            print_number(option, &list->values[map], out);
    }
}

const ValueKind nodata_kind = {
    .parse = parse_nodata, .print = print_nodata, .count = count_per_map};

// N, NAME, or NAME:N for one band of a variable.
static bool read_band(const char *item, Band *band) {
    *band = (Band){0};
    const char *colon = strrchr(item, ':');
    double number;
    if (text_numbers(colon ? colon + 1 : item, "", &number, 1) != 1) {
        snprintf(band->name, sizeof band->name, "%s", item);
        return true;
    }
    if (number < 1 || number > 1e9 || number != floor(number))
        return false;
    band->number = (int)number;
    if (colon)
        snprintf(band->name, sizeof band->name, "%.*s", (int)(colon - item), item);
    return true;
}

static bool parse_bands(const Option *option, const char *text, void *field) {
    (void)option;
    Items words;
    if (!split_items(text, &words))
        return false;
    BandPerMap *list = field;
    list->count = words.count;
    for (int map = 0; map < words.count; map++)
        if (!read_band(words.items[map], &list->values[map]))
            return false;
    return true;
}

static void print_bands(const Option *option, const void *field, ValueText *out) {
    (void)option;
    const BandPerMap *list = field;
    for (int map = 0; map < list->count; map++) {
        const Band *band = &list->values[map];
        text_add(out, "%s%s", map > 0 ? "," : "", band->name);
        if (band->number > 0)
            text_add(out, "%s%d", *band->name ? ":" : "", band->number);
    }
}

static int count_bands(const void *field) {
    return ((const BandPerMap *)field)->count;
}

const ValueKind bands_kind = {.parse = parse_bands, .print = print_bands, .count = count_bands};

static bool parse_names(const Option *option, const char *text, void *field) {
    (void)option;
    *(const char **)field = text;
    for (const char *name = text;; name++) {
        size_t length = strcspn(name, ",");
        if (strspn(name, " ") == length)
            return false;
        name += length;
        if (*name == '\0')
            return strlen(text) < sizeof(ValueText);
    }
}

static int count_names(const void *field) {
    int count = 0;
    for (const char *at = *(const char *const *)field; at; at = strchr(at + 1, ','))
        count++;
    return count;
}

const ValueKind names_kind = {
    .parse = parse_names, .print = print_file, .count = count_names, .rule = "none of them empty"};
