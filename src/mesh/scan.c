// The vector types are GCC's and Clang's. They become AVX2, SSE, NEON or plain code as the target
// allows, with the same results.
#include "mesh/scan.h"

#include <string.h>

#include "base/maths.h"

typedef float Floats __attribute__((vector_size(4 * SCAN_LANES)));
typedef int32_t Ints __attribute__((vector_size(4 * SCAN_LANES)));

// An edge's site_turn with (x, y), which is the weight of the corner opposite, as a linear
// function.
typedef struct {
    int32_t per_x, per_y, at_start;
    float to_crossing; // from its value at the start of a row to where it is zero
} Edge;

static inline Edge edge_of(Site from, Site to, Site start) {
    int32_t per_x = from.y - to.y;
    return (Edge){per_x, to.x - from.x, (int32_t)site_turn(from, to, start),
                  per_x ? -1 / (float)per_x : 0};
}

// Narrows a row to about the part that is inside an edge. The masks do the rest exactly.
static inline void narrow(Edge edge, int32_t value, int *first, int *last) {
    int crossing = (int)((float)value * edge.to_crossing);
    *first = edge.per_x > 0 ? max_int(*first, crossing - 1) : *first;
    *last = edge.per_x < 0 ? min_int(*last, crossing + 1) : *last;
}

VECTORISED static Miss scan_pose(const Planes *planes, const float *heights, Site a, Site b,
                                 Site c) {
    const int cols = planes->cols, margin = planes->margin;
    Site start = {max_int(min_int(min_int(a.x, b.x), c.x), margin),
                  max_int(min_int(min_int(a.y, b.y), c.y), margin)};
    int width = min_int(max_int(max_int(a.x, b.x), c.x), cols - 1 - margin) - start.x + 1;
    int height = min_int(max_int(max_int(a.y, b.y), c.y), planes->rows - 1 - margin) - start.y + 1;
    const Edge edges[3] = {edge_of(b, c, start), edge_of(c, a, start), edge_of(a, b, start)};
    float base = heights[a.y * cols + a.x], share = 1 / (float)site_turn(a, b, c);
    float to_b = (heights[b.y * cols + b.x] - base) * share,
          to_c = (heights[c.y * cols + c.x] - base) * share;
    const Ints lane = {0, 1, 2, 3, 4, 5, 6, 7};
    const Ints steps[3] = {lane * edges[0].per_x, lane * edges[1].per_x, lane * edges[2].per_x};
    Ints worst = {0}, where = {0}; // the bits of positive floats compare as the floats do
    for (int y = 0; y < height; y++) {
        int32_t values[3], first = 0, last = width - 1, row_start = (start.y + y) * cols + start.x;
        for (int i = 0; i < 3; i++)
            values[i] = edges[i].at_start + y * edges[i].per_y;
        for (int i = 0; i < 3 && width > 2 * SCAN_LANES; i++)
            narrow(edges[i], values[i], &first, &last);
        for (int x = first; x <= last; x += SCAN_LANES) {
            Ints wa = steps[0] + (values[0] + x * edges[0].per_x),
                 wb = steps[1] + (values[1] + x * edges[1].per_x),
                 wc = steps[2] + (values[2] + x * edges[2].per_x),
                 outside = (wa | wb | wc | (last - x - lane)) >> 31;
            Floats exact;
            memcpy(&exact, heights + row_start + x, sizeof exact);
            Floats error = exact - base - __builtin_convertvector(wb, Floats) * to_b -
                           __builtin_convertvector(wc, Floats) * to_c;
            Ints size = (Ints)error & INT32_MAX & ~outside, is_worse = (worst - size) >> 31;
            worst = (size & is_worse) | (worst & ~is_worse);
            where = ((row_start + x) & is_worse) | (where & ~is_worse);
        }
    }
    int best = 0;
    for (int i = 1; i < SCAN_LANES; i++)
        best = worst[i] > worst[best] ? i : best;
    return (Miss){((Floats)worst)[best],
                  {(where[best] + best) % cols, (where[best] + best) / cols}};
}

Miss scan_triangle(const Planes *planes, Site a, Site b, Site c) {
    Miss worst = {0};
    if (site_turn(a, b, c) == 1) // half a cell holds no sample but its corners
        return worst;
    for (int pose = 0; pose < planes->poses; pose++) {
        Miss miss = scan_pose(
            planes, planes->heights + (size_t)pose * area_of(planes->cols, planes->rows), a, b, c);
        // Rounding can make a corner seem the worst of a triangle that fits.
        bool is_corner = (site_turn(a, b, miss.site) == 0) + (site_turn(b, c, miss.site) == 0) +
                             (site_turn(c, a, miss.site) == 0) >
                         1;
        if (miss.error > worst.error && !is_corner)
            worst = miss;
    }
    return worst;
}
