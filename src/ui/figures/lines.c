// A pixel's coverage is taken from its centre's distance to the edge of the shape.
#include "ui/figures/lines.h"

static const double DASH = 3, MARKER_RADIUS = 3.6;

bool segment_clip(Xy *from, Xy *to, Area area) {
    Xy start = *from, step = xy_sub(*to, start);
    if (!isfinite(step.x) || !isfinite(step.y))
        return false;
    double first = 0, last = 1;
    if (!clip_to_slab(&first, &last, start.x, step.x, area.left, area.right))
        return false;
    if (!clip_to_slab(&first, &last, start.y, step.y, area.top, area.bottom))
        return false;
    *from = xy_lerp(start, *to, first);
    *to = xy_lerp(start, *to, last);
    return true;
}

static Xy in_pixels(const Page *page, Xy point) {
    return xy_scale(point, page->scale);
}

// The whole number at or below a place in pixels, kept near the page.
static int pixel_under(double place) {
    return (int)floor(clamp(place, -1e4, 2e4));
}

void trace_segment(Page *page, Xy from, Xy to, double width) {
    double width_px = width * page->scale;
    double reach = fmax(width_px, 1) / 2 + 0.5;
    double strength = fmin(width_px, 1); // a line thinner than a pixel is fainter instead
    Region clip = page->clip;
    Area near = {.left = clip.col - reach,
                 .top = clip.row - reach,
                 .right = clip.col + clip.cols + reach,
                 .bottom = clip.row + clip.rows + reach};
    from = in_pixels(page, from);
    to = in_pixels(page, to);
    if (!segment_clip(&from, &to, near))
        return;
    int last_row = pixel_under(fmax(from.y, to.y) + reach);
    for (int row = pixel_under(fmin(from.y, to.y) - reach); row <= last_row; row++) {
        double first = 0, last = 1, y = row + 0.5;
        if (!clip_to_slab(&first, &last, from.y, to.y - from.y, y - reach, y + reach))
            continue;
        double one_x = lerp(from.x, to.x, first), other_x = lerp(from.x, to.x, last);
        int last_col = pixel_under(fmax(one_x, other_x) + reach);
        for (int col = pixel_under(fmin(one_x, other_x) - reach); col <= last_col; col++) {
            double squared = xy_squared_distance_to_segment((Xy){col + 0.5, y}, from, to);
            double inside = reach - sqrt(squared);
            page_trace(page, col, row, strength * min_double(inside, 1));
        }
    }
}

void trace_dashes(Page *page, Xy from, Xy to, double width) {
    // An odd number of parts, so that both ends are dashes.
    int parts = 2 * (int)(xy_distance(to, from) / (2 * DASH)) + 1;
    for (int part = 0; part < parts; part += 2)
        trace_segment(page, xy_lerp(from, to, (double)part / parts),
                      xy_lerp(from, to, (part + 1.0) / parts), width);
}

// In points, and negative outside.
static double depth_in_convex(const Xy *corners, int count, Xy point) {
    double depth = INFINITY;
    for (int i = 0; i < count; i++) {
        Xy a = corners[i], b = corners[(i + 1) % count];
        double cross = (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
        depth = fmin(depth, cross / xy_distance(b, a));
    }
    return depth;
}

void trace_convex(Page *page, const Xy *corners, int count) {
    Xy low = corners[0], high = corners[0];
    for (int i = 1; i < count; i++)
        xy_widen(&low, &high, corners[i]);
    low = in_pixels(page, low);
    high = in_pixels(page, high);
    for (int row = pixel_under(low.y); row <= pixel_under(high.y); row++) {
        for (int col = pixel_under(low.x); col <= pixel_under(high.x); col++) {
            Xy centre = {(col + 0.5) / page->scale, (row + 0.5) / page->scale};
            page_trace(page, col, row, depth_in_convex(corners, count, centre) * page->scale + 0.5);
        }
    }
}

void pen_move(Pen *pen, Xy to) {
    if (isnan(to.x + to.y)) {
        pen_lift(pen);
        return;
    }
    if (!pen->is_down)
        pen->traced = to;
    pen->is_down = true;
    pen->latest = to;
    // Steps that could not be seen are saved up, since a line may have millions.
    if ((fabs(to.x - pen->traced.x) + fabs(to.y - pen->traced.y)) * pen->page->scale < 0.5)
        return;
    trace_segment(pen->page, pen->traced, to, pen->width);
    pen->traced = to;
}

void pen_lift(Pen *pen) {
    if (pen->is_down)
        trace_segment(pen->page, pen->traced, pen->latest, pen->width);
    pen->is_down = false;
}

// `inset` shrinks it by so many points on every side.
static void trace_marker(Page *page, Xy centre, Marker marker, double inset) {
    // Regular polygons, sized to look alike.
    static const struct {
        int sides;
        double turn_deg, size;
    } shapes[] = {
        [MARKER_SQUARE] = {4, 45, 1.25}, [MARKER_TRIANGLE] = {3, 0, 1.4},
        [MARKER_DIAMOND] = {4, 0, 1.3},  [MARKER_WEDGE] = {3, 180, 1.4},
        [MARKER_HEXAGON] = {6, 30, 1.1},
    };
    if (marker == MARKER_DISC) {
        trace_segment(page, centre, centre, 2 * (MARKER_RADIUS - inset));
        return;
    }
    Xy corners[6] = {{0}};
    int sides = shapes[marker].sides;
    double radius = MARKER_RADIUS * shapes[marker].size - inset / cos(PI / sides);
    for (int i = 0; i < sides; i++) {
        double angle = radians(shapes[marker].turn_deg) + 2 * PI * i / sides;
        corners[i] = (Xy){centre.x + radius * sin(angle), centre.y - radius * cos(angle)};
    }
    trace_convex(page, corners, sides);
}

void draw_marker(Page *page, Xy centre, Marker marker, Colour colour, bool is_hollow) {
    if (marker == MARKER_NONE || isnan(centre.x + centre.y))
        return;
    trace_marker(page, centre, marker, 0);
    page_ink(page, colour);
    if (!is_hollow)
        return;
    trace_marker(page, centre, marker, 1.2);
    page_ink(page, PAPER);
}
