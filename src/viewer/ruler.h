// The measuring tool: what it keeps beside the project's drawing.
#pragma once

#include "measure/profile.h"
#include "terrain/drawing.h"

enum { MOST_UNDOS = 200 };

typedef enum { DEED_QUIT, DEED_OPEN } Deed;

typedef struct {
    Drawing drawing;
    int selected;
    bool is_open;
} RulerStep;

typedef struct {
    bool is_on;       // a click on the ground adds a point
    bool is_open;     // to the selected shape, and not to a new one
    int selected;     // whose figures are shown; or NO_SHAPE
    bool has_deleted; // that was the last thing done, so there is an offer to undo it

    RulerStep undos[MOST_UNDOS]; // the latest last
    int undo_count;
    Drawing saved;  // as it was last read or written
    Deed warned_of; // that it would lose the drawing
    double warned_until_s;
    bool is_ahead;       // of the project's zones and scenery
    bool moved_zones;    // since the project last followed it
    bool owes_alignment; // one is to be asked for
    bool is_misaligned;  // the maps on show were aligned around other zones

    Profile profile; // of the selected line; it has no stations if there is none
    bool is_profile_stale;
} Ruler;
