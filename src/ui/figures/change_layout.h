// Where the parts of a change map go: its legends are beside it or under it, whichever leaves it
// larger. Where there is room for neither, they are only the colour bar and the bearings.
#pragma once

#include "ui/figures/key.h"
#include "ui/figures/map_frame.h"

// An area with no width is left out.
typedef struct {
    Plot frame;
    Area legend; // for ui/figures/change_legend.h
    Area inset;  // the map of the stable ground
    Area key;
    Area bearings; // see map_draw_bearings
    Xy spare;      // the width and height of the body that it does not need
} ChangeLayout;

// The key has an entry to a row.
void change_lay_out(Page *page, Area body, const Terrain *terrain, int key_rows, bool has_inset,
                    ChangeLayout *layout);
