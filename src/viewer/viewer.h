// The interactive window.
#pragma once

#include "jobs/project.h"
#include "ui/panels.h"

// How the window speaks. It knows no option's name, and prints nothing itself.
typedef struct {
    // These two say it with its remedy, and give the same words to show in the window.
    void (*tell_notice)(const Notice *notice, char words[MESSAGE_SIZE]);
    void (*tell_error)(const Error *error, char words[MESSAGE_SIZE]);
    // Prints what would draw the present view of the same maps again.
    void (*print_view)(const ViewOptions *view, const LoadOptions *load);
} Voice;

typedef struct Viewer Viewer;

// Starts to load the maps. The window stays hidden until they are there or a moment has passed, so
// that a bad file is reported with no window flashing by. The arguments must outlive the viewer.
Viewer *viewer_open(const Request *request, const ViewOptions *view, const Voice *voice,
                    Error *error);

// Moves everything on, and draws a frame if one is needed. It waits for no event and no load.
// `idle_s` is how long the next call can be put off if no event comes.
bool viewer_frame(Viewer *viewer, double *idle_s, Error *error);

// Takes NULL.
void viewer_close(Viewer *viewer);

// All three, until the user closes the window.
bool viewer_run(const Request *request, const ViewOptions *view, const Voice *voice, Error *error);

// Whether viewer_close gave up on a worker that was deep in a decoder. If so, the process must end
// without running its exit handlers.
bool viewer_left_a_worker(void);

// What each key and button does.
Table viewer_keys(void);
