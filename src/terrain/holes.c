// Holes are found by flood fill. Each void is then interpolated along its row and along its column,
// and the shorter span counts for more.
#include "terrain/holes.h"

#include "base/maths.h"
#include "base/memory.h"

// Where the ground on one side is missing, that on the other counts this much.
static const double ONE_SIDED = 1e-12;

typedef struct {
    int col, row;
} Spot;

typedef struct {
    float *values;
    int cols, rows;
    bool *is_seen; // a void that has been put in a hole, and may have been filled since
    Spot *hole;    // the voids of the latest
    size_t size;
} HoleSearch;

static bool is_inside(const HoleSearch *search, Spot spot) {
    return spot.col >= 0 && spot.row >= 0 && spot.col < search->cols && spot.row < search->rows;
}

static void add_if_new_void(HoleSearch *search, Spot spot) {
    if (!is_inside(search, spot))
        return;
    size_t at = index_of(spot.col, spot.row, search->cols);
    if (search->is_seen[at] || !isnan(search->values[at]))
        return;
    search->is_seen[at] = true;
    search->hole[search->size++] = spot;
}

// Gathers the hole that starts at a spot, if one does. Returns the columns or rows that it spans,
// whichever are more.
static int gather_hole(HoleSearch *search, Spot start) {
    search->size = 0;
    add_if_new_void(search, start);
    Spot low = start, high = start;
    for (size_t i = 0; i < search->size; i++) {
        Spot spot = search->hole[i];
        low = (Spot){min_int(low.col, spot.col), min_int(low.row, spot.row)};
        high = (Spot){max_int(high.col, spot.col), max_int(high.row, spot.row)};
        add_if_new_void(search, (Spot){spot.col - 1, spot.row});
        add_if_new_void(search, (Spot){spot.col + 1, spot.row});
        add_if_new_void(search, (Spot){spot.col, spot.row - 1});
        add_if_new_void(search, (Spot){spot.col, spot.row + 1});
    }
    return max_int(high.col - low.col, high.row - low.row) + 1;
}

typedef struct {
    double value;
    int distance; // 0 if the array ends first
} HoleEdge;

static HoleEdge find_edge(const HoleSearch *search, Spot spot, Spot step) {
    for (int distance = 1;; distance++) {
        spot = (Spot){spot.col + step.col, spot.row + step.row};
        if (!is_inside(search, spot))
            return (HoleEdge){0};
        size_t at = index_of(spot.col, spot.row, search->cols);
        if (!search->is_seen[at])
            return (HoleEdge){.value = search->values[at], .distance = distance};
    }
}

typedef struct {
    double value, weight;
} Estimate;

static Estimate estimate_along(const HoleSearch *search, Spot spot, Spot step) {
    HoleEdge ahead = find_edge(search, spot, step);
    HoleEdge back = find_edge(search, spot, (Spot){-step.col, -step.row});
    int span = back.distance + ahead.distance;
    if (back.distance == 0 || ahead.distance == 0)
        return (Estimate){.value = back.value + ahead.value, .weight = span > 0 ? ONE_SIDED : 0};
    // A chord misses a curve by the product of the distances to its ends.
    return (Estimate){.value = lerp(back.value, ahead.value, (double)back.distance / span),
                      .weight = 1.0 / (back.distance * ahead.distance)};
}

// A void with no ground in its row or column stays.
static void fill_hole(const HoleSearch *search) {
    for (size_t i = 0; i < search->size; i++) {
        Spot spot = search->hole[i];
        Estimate across = estimate_along(search, spot, (Spot){.col = 1});
        Estimate down = estimate_along(search, spot, (Spot){.row = 1});
        double weight = across.weight + down.weight;
        if (weight > 0)
            search->values[index_of(spot.col, spot.row, search->cols)] =
                (float)lerp(across.value, down.value, down.weight / weight);
    }
}

static void fill_all(HoleSearch *search, int widest) {
    for (int row = 0; row < search->rows; row++)
        for (int col = 0; col < search->cols; col++)
            if (gather_hole(search, (Spot){col, row}) <= widest)
                fill_hole(search);
}

bool holes_fill(float *values, int cols, int rows, int widest, Error *error) {
    HoleSearch search = {.cols = cols,
                         .rows = rows,
                         .is_seen = allocate(area_of(cols, rows), sizeof(bool), error),
                         .hole = allocate(area_of(cols, rows), sizeof(Spot), error)};
    search.values = values;
    bool ok = search.is_seen && search.hole;
    if (ok)
        fill_all(&search, widest);
    free(search.is_seen);
    free(search.hole);
    return ok;
}
