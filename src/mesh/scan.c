// Rasterisation with edge functions, after Pineda 1988. An edge's site_turn with a sample is linear
// in the sample's place, is negative outside the edge, and is the barycentric weight of the corner
// opposite, times twice the area.
//
// The vector types are GCC's and Clang's. They become AVX2, SSE, NEON or plain code as the target
// allows, with the same results.
#include "mesh/scan.h"

enum { LANES = PLANES_PADDING };

typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef int32_t Ints __attribute__((vector_size(4 * LANES)));

// The part of the window that is within a triangle's bounding box.
static inline Region box_in(Region window, Site a, Site b, Site c) {
    int west = min_int(min_int(a.x, b.x), c.x), east = max_int(max_int(a.x, b.x), c.x);
    int north = min_int(min_int(a.y, b.y), c.y), south = max_int(max_int(a.y, b.y), c.y);
    return region_overlap(window, (Region){west, north, east - west + 1, south - north + 1});
}

typedef struct {
    int32_t per_x, per_y, at_start;
    float to_crossing; // from its value at the start of a row to where it is zero
} EdgeFunction;

static inline EdgeFunction edge_function(Site from, Site to, Site start) {
    int32_t per_x = from.y - to.y;
    return (EdgeFunction){.per_x = per_x,
                          .per_y = to.x - from.x,
                          .at_start = (int32_t)site_turn(from, to, start),
                          .to_crossing = per_x ? -1 / (float)per_x : 0};
}

// Narrows a row to about the part that is inside an edge. The masks do the rest exactly.
static inline void narrow(EdgeFunction edge, int32_t value, int *first, int *last) {
    int crossing = (int)((float)value * edge.to_crossing);
    *first = edge.per_x > 0 ? max_int(*first, crossing - 1) : *first;
    *last = edge.per_x < 0 ? min_int(*last, crossing + 1) : *last;
}

// Each lane keeps its own worst error, as bits: those of positive floats compare as the floats do.
VECTORISED static WorstSample scan_plane(const Planes *planes, int plane, Region box, Site a,
                                         Site b, Site c) {
    const int stride = planes->region.cols;
    const Site start = {box.col, box.row};
    const float *heights = planes_at(planes, plane, start);
    const EdgeFunction edges[3] = {edge_function(b, c, start), edge_function(c, a, start),
                                   edge_function(a, b, start)};
    const float share = 1 / (float)site_turn(a, b, c);
    const float at_a = *planes_at(planes, plane, a);
    const float to_b = (*planes_at(planes, plane, b) - at_a) * share;
    const float to_c = (*planes_at(planes, plane, c) - at_a) * share;
    const Ints lane = {0, 1, 2, 3, 4, 5, 6, 7};
    const Ints steps[3] = {lane * edges[0].per_x, lane * edges[1].per_x, lane * edges[2].per_x};
    Ints worst = {0}, where = {0};
    for (int y = 0; y < box.rows; y++) {
        int32_t values[3];
        for (int i = 0; i < 3; i++)
            values[i] = edges[i].at_start + y * edges[i].per_y;
        int first = 0, last = box.cols - 1;
        if (box.cols > 2 * LANES)
            for (int i = 0; i < 3; i++)
                narrow(edges[i], values[i], &first, &last);
        for (int x = first; x <= last; x += LANES) {
            Ints weight_a = steps[0] + (values[0] + x * edges[0].per_x);
            Ints weight_b = steps[1] + (values[1] + x * edges[1].per_x);
            Ints weight_c = steps[2] + (values[2] + x * edges[2].per_x);
            Ints is_outside = (weight_a | weight_b | weight_c | (last - x - lane)) >> 31;
            int32_t offset = y * stride + x;
            Floats exact;
            memcpy(&exact, heights + offset, sizeof exact);
            Floats error = exact - at_a - __builtin_convertvector(weight_b, Floats) * to_b -
                           __builtin_convertvector(weight_c, Floats) * to_c;
            Ints size = (Ints)error & INT32_MAX & ~is_outside;
            Ints is_worse = (worst - size) >> 31;
            worst = (size & is_worse) | (worst & ~is_worse);
            where = (offset & is_worse) | (where & ~is_worse);
        }
    }
    int best = 0;
    for (int i = 1; i < LANES; i++)
        best = worst[i] > worst[best] ? i : best;
    int32_t offset = where[best] + best;
    return (WorstSample){.error_m = ((Floats)worst)[best],
                         .site = {start.x + offset % stride, start.y + offset / stride}};
}

static bool is_corner(Site site, Site a, Site b, Site c) {
    return site_same(site, a) || site_same(site, b) || site_same(site, c);
}

WorstSample scan_triangle(const Planes *planes, Region window, Site a, Site b, Site c) {
    WorstSample worst = {0};
    if (site_turn(a, b, c) == 1) // by Pick's theorem it holds no sample but its corners
        return worst;
    Region box = box_in(window, a, b, c);
    if (box.cols == 0)
        return worst;
    for (int plane = 0; plane < planes->count; plane++) {
        WorstSample found = scan_plane(planes, plane, box, a, b, c);
        // Rounding can make a corner seem the worst of a triangle that fits.
        if (found.error_m > worst.error_m && !is_corner(found.site, a, b, c))
            worst = found;
    }
    return worst;
}

// A facet's edge functions may need 41 bits, so it is scanned in doubles, a run of a row at a time.

static double facet_height(const Facet *facet, int plane, Site site) {
    const Site *s = facet->sites;
    double at_a = facet->heights[0][plane];
    double to_b = (double)site_turn(s[2], s[0], site) * (facet->heights[1][plane] - at_a);
    double to_c = (double)site_turn(s[0], s[1], site) * (facet->heights[2][plane] - at_a);
    return at_a + (to_b + to_c) / (double)site_turn(s[0], s[1], s[2]);
}

float facet_error_m(const Facet *facet, Site site, const float *heights, int count) {
    double worst = 0;
    for (int plane = 0; plane < count; plane++)
        worst = max_double(fabs(heights[plane] - facet_height(facet, plane, site)), worst);
    return (float)worst;
}

// The samples of one row of the box that are in or on the facet, less its corners. There may be
// none. A quotient of such whole numbers is never rounded to a whole number, so the ends are exact.
static Region run_in_facet(const Facet *facet, Region box, int row) {
    const Site *s = facet->sites;
    double first = box.col, last = box.col + box.cols - 1;
    for (int i = 0; i < 3; i++) {
        Site from = s[i], to = s[(i + 1) % 3];
        if (from.y == to.y)
            continue;
        double crossing = (double)site_turn(from, to, (Site){0, row}) / (to.y - from.y);
        if (from.y > to.y)
            first = max_double(first, ceil(crossing));
        else
            last = min_double(last, floor(crossing));
    }
    if (first > last)
        return (Region){0};
    int west = (int)first + is_corner((Site){(int)first, row}, s[0], s[1], s[2]);
    int east = (int)last - is_corner((Site){(int)last, row}, s[0], s[1], s[2]);
    return (Region){.col = west, .row = row, .cols = east - west + 1, .rows = 1};
}

static inline float error_in_run(const float *heights, int i, double start, double step) {
    return fabsf((float)(heights[i] - (start + i * step)));
}

VECTORISED static float worst_in_run(const float *heights, int count, double start, double step) {
    int32_t worst = 0;
    for (int i = 0; i < count; i++) {
        float error = error_in_run(heights, i, start, step);
        int32_t bits;
        memcpy(&bits, &error, sizeof bits);
        worst = max_int(bits, worst);
    }
    float error;
    memcpy(&error, &worst, sizeof error);
    return error;
}

static void scan_run(const Planes *planes, int plane, const Facet *facet, Region run,
                     WorstSample *worst) {
    Site site = {run.col, run.row};
    const float *heights = planes_at(planes, plane, site);
    double start = facet_height(facet, plane, site);
    double step = facet_height(facet, plane, (Site){site.x + 1, site.y}) - start;
    if (worst_in_run(heights, run.cols, start, step) <= worst->error_m)
        return;
    for (int i = 0; i < run.cols; i++) {
        float error_m = error_in_run(heights, i, start, step);
        if (error_m > worst->error_m)
            *worst = (WorstSample){.error_m = error_m, .site = {site.x + i, site.y}};
    }
}

WorstSample scan_facet(const Planes *planes, Region window, const Facet *facet) {
    WorstSample worst = {0};
    Region box = box_in(window, facet->sites[0], facet->sites[1], facet->sites[2]);
    for (int row = box.row; row < box.row + box.rows; row++) {
        Region run = run_in_facet(facet, box, row);
        if (run.cols <= 0)
            continue;
        for (int plane = 0; plane < planes->count; plane++)
            scan_run(planes, plane, facet, run, &worst);
    }
    return worst;
}
