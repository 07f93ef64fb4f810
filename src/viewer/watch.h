// Notices when files change, by looking at them a few times a second.
#pragma once

#include "jobs/project.h"

#define WATCH_INTERVAL_S 0.15

// A stamp is a hash of the files' identities, sizes and times.
typedef struct {
    uint64_t loaded, last_seen, last_reported;
    double next_look_s;
} Watch;

// Call this before the request is loaded, so that a change during the load is seen as well.
Watch watch_request(const Request *request);

// And this after it, for the files that only reading finds: sidecars, and the tiles of a mosaic.
void watch_found_files(Watch *watch, const Project *project);

// The stamp of a list of files.
uint64_t watch_stamp(const Paths *files);

// Whether it is time for another look. It then waits for the next.
bool watch_is_due(Watch *watch, double now_s);

// Takes the stamp that a look found. True once for each change, when the files have stayed the
// same from one look to the next.
bool watch_sees(Watch *watch, uint64_t stamp);

// Those two, for a project.
bool watch_sees_change(Watch *watch, const Project *project, double now_s);
