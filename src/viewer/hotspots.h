// The parts of the overlay that take the mouse. Each is listed as it is drawn, and input goes to
// what the last frame showed, so a control's look and its reach are laid out once.
#pragma once

#include "options/setting.h"
#include "ui/widgets.h"
#include "viewer/viewer.h"

typedef struct Hotspot Hotspot;
typedef void HotspotHandler(Viewer *viewer, const Hotspot *hotspot);

// Any handler may be NULL. With none, it only keeps clicks from the ground beneath.
struct Hotspot {
    Rect rect;
    HotspotHandler *on_press;
    HotspotHandler *on_drag;  // whenever the mouse moves with the button down
    HotspotHandler *on_click; // when the button comes up, if it has not moved
    void (*on_wheel)(Viewer *viewer, double notches);
    const char *tip, *tip_keys; // what resting on it shows, and after that the key or the option
    bool shows_ground;          // it is small, so the readout still tells what is under it

    // What it is about, for the handlers.
    Setting setting;
    int index, part;
};

typedef struct {
    Hotspot *items; // the topmost last
    size_t count, capacity;
} HotspotList;

// Zero is none.
typedef struct {
    HotspotList shown, next; // of the last frame, and of the one being drawn
    Rect hovered;            // as that one began
} Hotspots;

// Around the drawing of a frame. `hovered` may be NULL.
void hotspots_begin(Hotspots *hotspots, const Hotspot *hovered);
void hotspots_end(Hotspots *hotspots);

// Returns whether it is the one that is hovered.
bool hotspots_add(Hotspots *hotspots, Hotspot hotspot);

// The topmost at a point, or the topmost that takes the wheel; or NULL.
const Hotspot *hotspots_at(const Hotspots *hotspots, Point point, bool for_wheel);

void hotspots_free(Hotspots *hotspots);
