// A pixel's coverage is taken from its centre's distance to the edge of the shape.
#include "ui/figures/lines.h"

static const double DASH = 3, MARKER_RADIUS = 3.6;

static Xy between(Xy from, Xy to, double share) {
    return (Xy){lerp(from.x, to.x, share), lerp(from.y, to.y, share)};
}

// Narrows the shares of the way from `start` to `end` to those that lie from `low` to `high`.
static bool narrow(double start, double end, double low, double high, double shares[2]) {
    if (start == end)
        return start >= low && start <= high;
    double at_low = (low - start) / (end - start), at_high = (high - start) / (end - start);
    shares[0] = fmax(shares[0], fmin(at_low, at_high));
    shares[1] = fmin(shares[1], fmax(at_low, at_high));
    return shares[0] <= shares[1];
}

// After Liang and Barsky 1984.
bool segment_clip(Xy *from, Xy *to, Area area) {
    if (!isfinite(to->x - from->x) || !isfinite(to->y - from->y))
        return false;
    double shares[2] = {0, 1};
    if (!narrow(from->x, to->x, area.left, area.right, shares))
        return false;
    if (!narrow(from->y, to->y, area.top, area.bottom, shares))
        return false;
    Xy start = between(*from, *to, shares[0]);
    *to = between(*from, *to, shares[1]);
    *from = start;
    return true;
}

static double distance_to_segment(Xy point, Xy from, Xy to) {
    Xy along = {to.x - from.x, to.y - from.y}, off = {point.x - from.x, point.y - from.y};
    double squared = along.x * along.x + along.y * along.y;
    double share = squared > 0 ? clamp((off.x * along.x + off.y * along.y) / squared, 0, 1) : 0;
    off = (Xy){off.x - share * along.x, off.y - share * along.y};
    return sqrt(off.x * off.x + off.y * off.y);
}

static Xy in_pixels(const Page *page, Xy point) {
    return (Xy){point.x * page->scale, point.y * page->scale};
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
        double shares[2] = {0, 1};
        if (!narrow(from.y, to.y, row + 0.5 - reach, row + 0.5 + reach, shares))
            continue;
        double one_x = lerp(from.x, to.x, shares[0]), other_x = lerp(from.x, to.x, shares[1]);
        int last_col = pixel_under(fmax(one_x, other_x) + reach);
        for (int col = pixel_under(fmin(one_x, other_x) - reach); col <= last_col; col++) {
            double inside = reach - distance_to_segment((Xy){col + 0.5, row + 0.5}, from, to);
            page_trace(page, col, row, strength * min_double(inside, 1));
        }
    }
}

void trace_dashes(Page *page, Xy from, Xy to, double width) {
    // An odd number of parts, so that both ends are dashes.
    int parts = 2 * (int)(hypot(to.x - from.x, to.y - from.y) / (2 * DASH)) + 1;
    for (int part = 0; part < parts; part += 2)
        trace_segment(page, between(from, to, (double)part / parts),
                      between(from, to, (part + 1.0) / parts), width);
}

// In points, and negative outside.
static double depth_in_convex(const Xy *corners, int count, Xy point) {
    double depth = INFINITY;
    for (int i = 0; i < count; i++) {
        Xy a = corners[i], b = corners[(i + 1) % count];
        double cross = (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
        depth = fmin(depth, cross / hypot(b.x - a.x, b.y - a.y));
    }
    return depth;
}

void trace_convex(Page *page, const Xy *corners, int count) {
    Xy low = corners[0], high = corners[0];
    for (int i = 1; i < count; i++) {
        low = (Xy){fmin(low.x, corners[i].x), fmin(low.y, corners[i].y)};
        high = (Xy){fmax(high.x, corners[i].x), fmax(high.y, corners[i].y)};
    }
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
