// How buttons, sliders and the like look. They only draw: what they do is viewer/'s.
#pragma once

#include "ui/canvas.h"

// Zero is at rest.
typedef struct {
    bool is_hovered;
    bool is_on;
    bool is_disabled;
} Mood;

// Each takes the size of its text from panel_text_size.

float widget_row_height(const Canvas *canvas);

// Text at the left of a rectangle, or as aligned, and cut to fit it.
void widget_text(Canvas *canvas, Rect rect, Align align, Colour colour, const char *text);

Colour widget_ink(Mood mood);

float widget_button_width(Canvas *canvas, const char *label);

// On a panel.
void widget_button(Canvas *canvas, Rect rect, const char *label, Mood mood);

// Bare text, unless it is pointed at or on.
void widget_tab(Canvas *canvas, Rect rect, const char *label, Mood mood);

// At the left of the rectangle.
void widget_switch(Canvas *canvas, Rect rect, Mood mood);

// The knob's centre runs from one end of the track to the other. It is lit if it `is_on`.
void widget_slider(Canvas *canvas, Rect track, double share, Mood mood);

// A box that shows a value, with an arrow if it opens a list.
void widget_box(Canvas *canvas, Rect rect, const char *text, bool has_arrow, Mood mood);

// The same while it is typed in. The caret is before that byte; if it is -1, all is selected.
void widget_typing(Canvas *canvas, Rect rect, const char *text, int caret);
