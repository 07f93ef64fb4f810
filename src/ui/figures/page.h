// The white paper that a figure is drawn on, with no GL.
//
// Places are in points from the top left corner, and a point is `scale` pixels. Lines and letters
// are first traced into a mask and then inked together, so that where they cross they are no
// darker, and their antialiased edges do not build up.
#pragma once

#include "formats/picture.h"
#include "scene/colours.h"
#include "ui/font.h"

#define PAPER ((Colour){255, 255, 255, 255})
#define DARK_INK ((Colour){24, 26, 32, 255})
#define GREY_INK ((Colour){84, 88, 96, 255})

// Zero is the default throughout.
typedef struct {
    const char *title;
    Size size; // in pixels; 0 to suit what it shows
} FigureOptions;

typedef struct {
    double left, top, right, bottom;
} Area;

static inline double area_width(Area area) {
    return area.right - area.left;
}
static inline double area_height(Area area) {
    return area.bottom - area.top;
}
static inline Xy area_centre(Area area) {
    return (Xy){(area.left + area.right) / 2, (area.top + area.bottom) / 2};
}
static inline Area area_around(Xy centre, double width, double height) {
    return (Area){.left = centre.x - width / 2,
                  .top = centre.y - height / 2,
                  .right = centre.x + width / 2,
                  .bottom = centre.y + height / 2};
}
static inline bool areas_meet(Area a, Area b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

// The pixels of a row that have been traced.
typedef struct {
    int start, end;
} Traced;

// Zero is closed.
typedef struct {
    Font *font;
    Size size;            // in pixels
    double scale;         // pixels to a point
    double width, height; // in points
    Picture picture;
    Region clip; // the pixels that may be drawn on; none before page_begin
    uint8_t *mask;
    Traced *traced; // for each row
} Page;

// Until page_begin, text can be measured and all drawing does nothing, which lets a layout be
// tried. Whether or not it succeeds, call page_close.
bool page_open(Page *page, Error *error);
void page_close(Page *page);

// The size in pixels that was asked for, with text to suit it; or if that is 0, one in points.
void page_set_size(Page *page, Size asked, double width, double height);

// Makes the white picture.
bool page_begin(Page *page, Error *error);

// Hands it over, for picture_free.
Picture page_take_picture(Page *page);

// Whether there is room only for what a figure cannot do without.
bool page_is_cramped(const Page *page);

// The page within its margins.
Area page_body(const Page *page);

// The whole pixels nearest to an area, and at least one.
Region page_pixels(const Page *page, Area area);

void page_clip(Page *page, Area area);
void page_unclip(Page *page);

// Blends a colour over whole pixels.
void page_fill(Page *page, Area area, Colour colour);
void page_fill_pixels(Page *page, Region pixels, Colour colour);

// Level and upright lines, on whole pixels so that they are sharp.
void page_rule_across(Page *page, double left, double right, double y, Colour colour);
void page_rule_down(Page *page, double x, double top, double bottom, Colour colour);

// Such lines around the outside of an area.
void page_frame(Page *page, Area area, Colour colour);

// Adds to the mask. Coverage runs from 0 to 1.
void page_trace(Page *page, int col, int row, double coverage);

// Colours what has been traced, and empties the mask.
void page_ink(Page *page, Colour colour);
