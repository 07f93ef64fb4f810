// A row of the window's panel, and what can be done with it. Every change goes through the option's
// own parser, so the panel takes just what the command line takes.
#pragma once

#include "options/table.h"

typedef struct {
    const Option *option;
    int part; // which of its controls
} Setting;

static inline const Control *setting_control(Setting setting) {
    return &setting.option->controls[setting.part];
}

// The row of an option that has one.
Setting setting_named(const char *name);

enum { MAX_SETTINGS = 16 };

extern const char *const tab_names[TAB_COUNT];

// The rows of a tab, in order. Returns how many.
int settings_of_tab(Tab tab, Setting settings[MAX_SETTINGS]);

typedef enum { WIDGET_SWITCH, WIDGET_LIST, WIDGET_SLIDER, WIDGET_TEXT } Widget;

Widget setting_widget(Setting setting);

// The options that are being set, and the maps that they have given so far.
typedef struct {
    Options options;
    const Terrain *terrain;
} Settings;

bool setting_is_default(Setting setting, const Settings *settings);
void setting_reset(Setting setting, Settings *settings);

// What a user would type for its value. Empty if it has none.
ValueText setting_text(Setting setting, const Settings *settings);

// The same to read: rounded, with its unit, or a word such as "off".
Phrase setting_phrase(Setting setting, const Settings *settings);

// Empty text resets it. A number may have its unit after it. The text must outlive the options.
bool setting_type(Setting setting, Settings *settings, const char *text, Error *error);

// A switch
bool setting_is_on(Setting setting, const Settings *settings);
void setting_toggle(Setting setting, Settings *settings);

// A list. It has no item past the last, and none is chosen (-1) if the maps differ in it.
bool setting_lists_maps(Setting setting);
const char *setting_item(Setting setting, const Settings *settings, int index);
int setting_chosen(Setting setting, const Settings *settings);
bool setting_choose(Setting setting, Settings *settings, int index, Error *error);

// A slider, from 0 to 1. It moves in round steps, and keeps several values in their proportions.
double setting_share(Setting setting, const Settings *settings);
bool setting_slide(Setting setting, Settings *settings, double share, Error *error);
