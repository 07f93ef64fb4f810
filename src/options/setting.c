#include "options/setting.h"

#include <string.h>

#include "options/printer.h"
#include "ui/figures/axis.h"

// This much of each end of a slider stands for a word, such as "off", if the option has one.
static const double END_SHARE = 0.02;

const char *const tab_names[TAB_COUNT] = {[TAB_MAPS] = "Maps",
                                          [TAB_LOOK] = "Look",
                                          [TAB_SUN] = "Sun",
                                          [TAB_CHANGE] = "Change",
                                          [TAB_VIEW] = "View"};

Setting setting_named(const char *name) {
    return (Setting){.option = option_named(name)};
}

static int compare_places(const void *a, const void *b) {
    return setting_control(*(const Setting *)a)->place -
           setting_control(*(const Setting *)b)->place;
}

int settings_of_tab(Tab tab, Setting settings[MAX_SETTINGS]) {
    int count = 0;
    for (const Option *option = option_table; option->name; option++)
        for (int part = 0; part < 2; part++)
            if (option->controls[part].tab == tab && count < MAX_SETTINGS)
                settings[count++] = (Setting){.option = option, .part = part};
    qsort(settings, (size_t)count, sizeof *settings, compare_places);
    return count;
}

bool setting_lists_maps(Setting setting) {
    return setting.option->kind == &map_pair_kind;
}

Widget setting_widget(Setting setting) {
    if (!setting.option->value)
        return WIDGET_SWITCH;
    if (setting.option->choices || setting_lists_maps(setting))
        return WIDGET_LIST;
    return setting_control(setting)->slider != SLIDER_NONE ? WIDGET_SLIDER : WIDGET_TEXT;
}

static bool store(const Option *option, Settings *settings, const char *text, Error *error) {
    return argument_store((Argument){.option = option, .text = text}, &settings->options, error);
}

// Numbers

typedef struct {
    int count; // 0 if its value is none, or a word
    double values[MAX_MAPS];
} Numbers;

static bool has_parts(Setting setting) {
    return setting.option->controls[1].tab != TAB_NONE;
}

static Numbers all_numbers(const Option *option, const Options *options) {
    Numbers numbers;
    ValueText value = option_text(option, options);
    numbers.count = max_int(text_numbers(value.text, ",", numbers.values, MAX_MAPS), 0);
    return numbers;
}

static bool is_unset(Setting setting, const Settings *settings) {
    const Control *control = setting_control(setting);
    return (control->unset || control->in_effect) &&
           option_is_default(setting.option, &settings->options);
}

// Those of this row. If all are the same, there is one.
static Numbers numbers_of(Setting setting, const Settings *settings) {
    const Control *control = setting_control(setting);
    if (is_unset(setting, settings)) {
        double value = NAN;
        if (control->in_effect)
            value = control->in_effect(settings->terrain, &settings->options.view.view);
        return (Numbers){.count = !isnan(value), .values = {value}};
    }
    Numbers numbers = all_numbers(setting.option, &settings->options);
    if (has_parts(setting))
        return (Numbers){.count = 1, .values = {numbers.values[setting.part]}};
    for (int i = 1; i < numbers.count; i++)
        if (numbers.values[i] != numbers.values[0])
            return numbers;
    numbers.count = min_int(numbers.count, 1);
    return numbers;
}

static ValueText numbers_text(const Numbers *numbers, int digits, const char *separator) {
    ValueText out = {""};
    for (int i = 0; i < numbers->count; i++)
        text_add(&out, "%s%.*g", i > 0 ? separator : "", digits, numbers->values[i] + 0.0);
    return out;
}

static bool store_numbers(Setting setting, Settings *settings, Numbers numbers, Error *error) {
    if (has_parts(setting)) {
        double value = numbers.values[0];
        numbers = all_numbers(setting.option, &settings->options);
        numbers.values[setting.part] = value;
    }
    return store(setting.option, settings, numbers_text(&numbers, 15, ",").text, error);
}

// Any row

bool setting_is_default(Setting setting, const Settings *settings) {
    Settings defaults = {.options = options_defaults(), .terrain = settings->terrain};
    if (has_parts(setting) && !setting_lists_maps(setting))
        return numbers_of(setting, settings).values[0] == numbers_of(setting, &defaults).values[0];
    if (!setting.option->value) // its field may be another switch's too
        return memcmp(option_field(setting.option, &settings->options),
                      option_field(setting.option, &defaults.options), setting.option->size) == 0;
    return option_is_default(setting.option, &settings->options);
}

void setting_reset(Setting setting, Settings *settings) {
    const Option *option = setting.option;
    Settings defaults = {.options = options_defaults(), .terrain = settings->terrain};
    Error none;
    if (has_parts(setting) && !setting_lists_maps(setting))
        store_numbers(setting, settings, numbers_of(setting, &defaults), &none);
    else
        memcpy((char *)&settings->options + option->offset, option_field(option, &defaults.options),
               option->size);
}

ValueText setting_text(Setting setting, const Settings *settings) {
    Numbers numbers = numbers_of(setting, settings);
    if (setting_widget(setting) == WIDGET_SLIDER &&
        (numbers.count > 0 || is_unset(setting, settings)))
        return numbers_text(&numbers, 10, "; ");
    return option_text(setting.option, &settings->options);
}

Phrase setting_phrase(Setting setting, const Settings *settings) {
    const Control *control = setting_control(setting);
    Phrase phrase = {""};
    Numbers numbers = numbers_of(setting, settings);
    if (setting_widget(setting) == WIDGET_SWITCH) {
        text_add(&phrase, "%s", setting_is_on(setting, settings) ? "on" : "off");
    } else if (control->unset && is_unset(setting, settings)) {
        text_add(&phrase, "%s", control->unset);
    } else if (control->slider != SLIDER_NONE && numbers.count > 0) {
        const char *unit = control->unit ? control->unit : "";
        int digits = fabs(numbers.values[0]) < 1e4 ? 4 : 7;
        text_add(&phrase, "%s%s%s", numbers_text(&numbers, digits, "; ").text,
                 text_is_letter(*unit) ? " " : "", unit);
    } else {
        text_add(&phrase, "%s", option_text(setting.option, &settings->options).text);
    }
    return phrase;
}

// With no spaces, and without the unit if that ends it.
static ValueText bare_number(const char *text, const char *unit) {
    ValueText bare = {""};
    text += strspn(text, " ");
    for (const char *at = text; *at; at++) {
        bool is_after_comma = at > text && (at[-1] == ',' || at[-1] == ';');
        if (*at != ' ' || !is_after_comma)
            text_add(&bare, "%c", *at == ';' ? ',' : *at);
    }
    size_t length = strlen(bare.text), unit_length = unit ? strlen(unit) : 0;
    while (length > 0 && bare.text[length - 1] == ' ')
        length--;
    if (unit && length > unit_length && text_starts_with(bare.text + length - unit_length, unit))
        length -= unit_length;
    while (length > 0 && bare.text[length - 1] == ' ')
        length--;
    bare.text[length] = '\0';
    return bare;
}

// A comma between digits is a decimal mark in much of the world, and parts thousands in the rest.
static bool has_doubtful_comma(const char *text) {
    for (const char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ','))
        if (comma[1] >= '0' && comma[1] <= '9')
            return true;
    return false;
}

bool setting_type(Setting setting, Settings *settings, const char *text, Error *error) {
    const Control *control = setting_control(setting);
    if (text[strspn(text, " ")] == '\0' || (control->unset && text_same(text, control->unset))) {
        setting_reset(setting, settings);
        return true;
    }
    if (setting_widget(setting) != WIDGET_SLIDER)
        return store(setting.option, settings, text, error);
    if (has_doubtful_comma(text))
        return fail_usage(error,
                          "%s: '%s' could be one number or two; write one as in 1200.5, and put "
                          "a semicolon between two",
                          control->label, text);
    ValueText bare = bare_number(text, control->unit);
    Numbers one = {.count = 1};
    bool is_taken = has_parts(setting) ? text_numbers(bare.text, "", one.values, 1) == 1 &&
                                             store_numbers(setting, settings, one, error)
                                       : store(setting.option, settings, bare.text, error);
    if (is_taken)
        return true;
    return fail_usage(error, "%s: '%s' will not do; give a number%s%s%s", control->label, text,
                      control->unit ? " in " : "", control->unit ? control->unit : "",
                      option_allowed_values(setting.option).text);
}

// Switches

bool setting_is_on(Setting setting, const Settings *settings) {
    const Control *control = setting_control(setting);
    if (control->in_effect)
        return control->in_effect(settings->terrain, &settings->options.view.view) != 0;
    return !option_is_default(setting.option, &settings->options);
}

// If its default is on, it has an opposite that shares its field.
void setting_toggle(Setting setting, Settings *settings) {
    bool is_wanted = !setting_is_on(setting, settings);
    setting_reset(setting, settings);
    if (setting_is_on(setting, settings) == is_wanted)
        return;
    Error none;
    for (const Option *option = option_table; option->name; option++)
        if (option->offset == setting.option->offset && (option == setting.option) == is_wanted)
            store(option, settings, NULL, &none);
}

// Lists

const char *setting_item(Setting setting, const Settings *settings, int index) {
    const char *unset = setting_control(setting)->unset;
    if (setting_lists_maps(setting))
        return index < settings->terrain->map_count ? settings->terrain->facts[index].name : NULL;
    if (unset && index == 0)
        return unset;
    return option_choice(setting.option, unset ? index - 1 : index);
}

int setting_chosen(Setting setting, const Settings *settings) {
    if (setting_lists_maps(setting)) {
        MapPair pair = view_pair(&settings->options.view.view, settings->terrain->map_count);
        return min_int(setting.part == 0 ? pair.before : pair.after,
                       settings->terrain->map_count - 1);
    }
    Phrase now = setting_phrase(setting, settings);
    for (int i = 0; setting_item(setting, settings, i); i++)
        if (strcmp(setting_item(setting, settings, i), now.text) == 0)
            return i;
    return -1;
}

bool setting_choose(Setting setting, Settings *settings, int index, Error *error) {
    if (!setting_lists_maps(setting))
        return setting_type(setting, settings, setting_item(setting, settings, index), error);
    // To choose the pair's other map is to swap the two.
    int other = setting_chosen((Setting){setting.option, 1 - setting.part}, settings);
    Numbers maps = {.count = 2};
    maps.values[setting.part] = index + 1;
    maps.values[1 - setting.part] =
        (other == index ? setting_chosen(setting, settings) : other) + 1;
    return store(setting.option, settings, numbers_text(&maps, 15, ",").text, error);
}

// Sliders

typedef struct {
    double low, high;
    bool is_logarithmic;
} Span;

static Span span_of(const Control *control, const Terrain *terrain) {
    double relief_m = fmax(terrain->top_m - terrain->lowest_ground_m, 1e-3);
    double origin = control->slider == SLIDER_HEIGHTS ? terrain->lowest_ground_m : 0;
    bool is_of_relief = control->slider == SLIDER_HEIGHTS || control->slider == SLIDER_RELIEF;
    double unit = is_of_relief ? relief_m : 1;
    return (Span){.low = origin + control->low * unit,
                  .high = origin + control->high * unit,
                  .is_logarithmic =
                      control->slider == SLIDER_RATIOS || control->slider == SLIDER_RELIEF};
}

double setting_share(Setting setting, const Settings *settings) {
    Numbers numbers = numbers_of(setting, settings);
    if (numbers.count == 0)
        return is_unset(setting, settings) ? 0 : 1;
    Span span = span_of(setting_control(setting), settings->terrain);
    double value = numbers.values[0];
    if (span.is_logarithmic)
        return clamp(log(fmax(value, span.low) / span.low) / log(span.high / span.low), 0, 1);
    return clamp((value - span.low) / (span.high - span.low), 0, 1);
}

static double round_value_at(Span span, double share) {
    double value = span.is_logarithmic ? span.low * pow(span.high / span.low, share)
                                       : lerp(span.low, span.high, share);
    double step = round_step_below(span.is_logarithmic ? value / 10 : (span.high - span.low) / 60);
    return step * round(value / step);
}

bool setting_slide(Setting setting, Settings *settings, double share, Error *error) {
    const Control *control = setting_control(setting);
    if (control->unset && share < END_SHARE) {
        setting_reset(setting, settings);
        return true;
    }
    if (setting.option->endless && share > 1 - END_SHARE)
        return store(setting.option, settings, setting.option->endless, error);
    Span span = span_of(control, settings->terrain);
    double value = round_value_at(span, clamp(share, 0, 1));
    Numbers numbers = numbers_of(setting, settings);
    for (int i = 1; i < numbers.count; i++)
        numbers.values[i] = span.is_logarithmic ? numbers.values[i] * value / numbers.values[0]
                                                : numbers.values[i] + value - numbers.values[0];
    numbers.values[0] = value;
    numbers.count = max_int(numbers.count, 1);
    return store_numbers(setting, settings, numbers, error);
}
