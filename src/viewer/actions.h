// All that a key or a button can do, in one table. The input, the help and the buttons read it.
#pragma once

#include "options/control.h"
#include "viewer/viewer.h"

enum { PLACES_PER_ACTION = 6 };

// Where its button is, unless that is on a tab of the panel.
typedef enum { BAR_NONE, BAR_TOP, BAR_FOOT } Bar;

typedef enum { EVERYWHERE, ON_DESKTOP, IN_PAGE } Where;

// A row with no keys and no button only describes what the mouse does.
typedef struct {
    const char *keys; // as the help names them on a US keyboard; NULL keeps it out of the help
    const char *help;
    const char *heading; // starts a group in the help

    int places[PLACES_PER_ACTION]; // GLFW's keys, which go by their place on the keyboard
    const char *typed;             // characters, whichever keys type them; letters in lower case
    bool takes_control;            // or Command
    bool needs_no_maps;            // it works while the first are still loading
    bool needs_pair;               // its button is disabled on a single map
    Where where;

    void (*while_held)(Viewer *viewer, double seconds);
    void (*on_press)(Viewer *viewer);
    void (*on_each_repeat)(Viewer *viewer, int key_or_character);

    const char *button; // which does what a press does
    Bar bar;
    Tab tab;
    bool (*is_on)(const Viewer *viewer);
} Action;

// Ends with a row that has no help.
extern const Action actions[];

// With no viewer, on the desktop.
bool action_is_offered(const Action *action, const Viewer *viewer);
