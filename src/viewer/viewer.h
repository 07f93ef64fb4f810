// The interactive window.
#pragma once

#include "options/options.h"

// How the window speaks. These say it with its remedy, and give the same words to show there.
typedef struct {
    void (*tell_notice)(const Notice *notice, char words[MESSAGE_SIZE]);
    void (*tell_error)(const Error *error, char words[MESSAGE_SIZE]);
    // Prints what would draw the present view of the same maps again.
    void (*print_view)(const Options *options);
} Voice;

typedef struct Viewer Viewer;

// Starts to load the maps. The window stays hidden until they are there or a moment has passed, so
// that a bad file is reported with no window flashing by. The arguments must outlive the viewer.
Viewer *viewer_open(const Options *options, const Voice *voice, Error *error);

// Moves everything on, and draws a frame if one is needed. It waits for no event and no load.
// `idle_s` is how long the next call can be put off if no event comes.
bool viewer_frame(Viewer *viewer, double *idle_s, Error *error);

// Takes NULL.
void viewer_close(Viewer *viewer);

// All three, until the user closes the window.
bool viewer_run(const Options *options, const Voice *voice, Error *error);

// Whether viewer_close gave up on a worker that was deep in a decoder. If so, the process must end
// without running its exit handlers.
bool viewer_left_a_worker(void);

// A line of the help: a heading, or what a key or the mouse does.
typedef struct {
    char keys[48]; // empty in a heading
    const char *text;
} HelpLine;

enum { MAX_HELP_LINES = 64 };

// Keys are named as on the layout in use, or with no viewer on a US one. Returns how many there
// are.
int viewer_help(const Viewer *viewer, HelpLine lines[MAX_HELP_LINES]);
