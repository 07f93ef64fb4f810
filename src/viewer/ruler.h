// The measuring tool: what it keeps beside the project's drawing.
#pragma once

#include "measure/profile.h"
#include "terrain/drawing.h"

enum { NO_SHAPE = -1, MOST_UNDOS = 200 };

typedef struct {
    Drawing drawing;
    int selected;
    bool is_open;
} RulerStep;

typedef struct {
    bool is_on;   // a click on the ground adds a point
    bool is_open; // to the selected shape, and not to a new one
    int selected; // whose figures are shown; or NO_SHAPE

    RulerStep undos[MOST_UNDOS]; // the latest last
    int undo_count;
    Drawing saved;    // as it was last read or written
    bool is_warned;   // that it is not saved, since it last changed
    bool is_ahead;    // of the project's zones and scenery
    bool moved_zones; // since the project last followed it
    bool owes_alignment;

    Profile profile; // of the selected line; it has no stations if there is none
    bool is_profile_stale;
} Ruler;
