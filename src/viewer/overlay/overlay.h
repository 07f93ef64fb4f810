// What the window shows over the terrain, or in its place. Each part draws on the viewer's canvas,
// and lists its hotspots.
#pragma once

#include "viewer/state.h"

static const float OVERLAY_GAP = 4;

static inline bool overlay_is_cramped(const Canvas *canvas) {
    return panel_is_short(canvas) || canvas->width < 900;
}

// For a label that is cut short if it would be wider than this.
static inline TextStyle label_style_within(const Canvas *canvas, float width) {
    float size = panel_text_size(canvas);
    return (TextStyle){.size = size, .colour = INK, .max_width = max_float(width - 2 * size, 1)};
}

// As on a phone.
static inline bool overlay_is_upright(const Canvas *canvas) {
    return canvas->width < 480 && !panel_is_short(canvas);
}

typedef struct {
    char text[200];
} Caption;

// hud.c
// Fills the canvas with the whole overlay.
void hud_draw(Viewer *viewer);
// Whether something that it shows is still being measured, so that it shows progress instead.
bool hud_awaits_figures(const Viewer *viewer);
// Such as "Reading 45%".
Caption progress_caption(const Progress *progress, const char *between_stages);
Caption loading_caption(const Viewer *viewer);

// volumes.c
// The pair's totals, down from a top right corner and clear of `left`, or up from the foot. Each
// returns where they end.
float volumes_draw_at_top(Viewer *viewer, Point corner, float left);
float volumes_draw_at_foot(Viewer *viewer, float bottom);
// Adds rows for the zone under the pointer, if there is one.
void volumes_add_zone(const Viewer *viewer, Table *table, int name_letters);

// card.c
// Shows, in place of a frame, the progress of the first load or why no frame can be drawn.
bool card_show(Viewer *viewer, Error *error);

// buttons.c
// Lists the hotspot, unless it is disabled, and draws it.
void button_draw(Viewer *viewer, Hotspot hotspot, const char *label, Mood mood);
// The buttons of the actions on a bar or a tab. Drawn, they fill the row.
int buttons_count(const Viewer *viewer, Bar bar, Tab tab);
void buttons_draw_row(Viewer *viewer, Rect row, Bar bar, Tab tab);
// Those at the top left corner. Returns where they lie.
Rect buttons_draw_toolbar(Viewer *viewer);

// dock.c
void dock_toggle(Viewer *viewer, DockKind kind);
// Its width, or 0 if it is closed.
float dock_width(Viewer *viewer);
// Draws it within so much of the left edge.
void dock_draw(Viewer *viewer, Rect room);
// For what it holds: draws its ground at the top of the room, and returns what is inside the
// margin.
Rect dock_begin(Viewer *viewer, Rect room, float inner_height);

// The rows that show of a list in an area, from which any scroll bar has been cut.
typedef struct {
    Rect area;
    int first, end;
} Scrolled;

Scrolled dock_scroll(Viewer *viewer, Rect area, int rows, float row_height);

// panel.c and help.c
Tab panel_first_tab(const Viewer *viewer);
void panel_draw(Viewer *viewer, Rect room);
float help_width(Viewer *viewer);
void help_draw(Viewer *viewer, Rect room);

// setting_row.c
void setting_row_draw(Viewer *viewer, Rect rect, Setting setting, const Settings *settings);
// The list that one has opened, if any.
void setting_list_draw(Viewer *viewer);

// marks.c
// What is fixed to the picture or the ground: the wipe's divider, the shapes' corners, the pin.
void marks_draw(Viewer *viewer);
// A dot on the ground at a point of the drawing's coordinates.
void marks_draw_dot(Viewer *viewer, Xy at);
// A smaller one, at a point of the overlay.
void marks_draw_spot(Viewer *viewer, Point at);

// ruler_card.c
// The figures of the selected shape, with the card's top right corner at a point.
void ruler_card_draw(Viewer *viewer, Point corner);
