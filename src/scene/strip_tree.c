#include "scene/strip_tree.h"

#include <float.h>

#include "base/maths.h"
#include "base/memory.h"

enum { LEAF_POINTS = 5 };

// Building

static Bounds2 joined(Bounds2 a, Bounds2 b) {
    return (Bounds2){.low = {min_double(a.low.x, b.low.x), min_double(a.low.y, b.low.y)},
                     .high = {max_double(a.high.x, b.high.x), max_double(a.high.y, b.high.y)}};
}

static double squared_distance(Xy point, Segment segment) {
    Xy along = {segment.to.x - segment.from.x, segment.to.y - segment.from.y};
    Xy off = {point.x - segment.from.x, point.y - segment.from.y};
    double length = along.x * along.x + along.y * along.y;
    double share = length > 0 ? clamp((off.x * along.x + off.y * along.y) / length, 0, 1) : 0;
    off = (Xy){off.x - share * along.x, off.y - share * along.y};
    return off.x * off.x + off.y * off.y;
}

static Segment chord_of(const Strip *strip) {
    return (Segment){.from = strip->points[0], .to = strip->points[strip->count - 1]};
}

static bool add_node(StripTree *tree, Strip strip, Error *error) {
    if (!reserve(&tree->nodes, &tree->capacity, tree->count + 1, sizeof(Strip), error))
        return false;
    tree->nodes[tree->count++] = strip;
    return true;
}

static bool add_run(StripTree *tree, const Xy *points, int count, Error *error) {
    Strip strip = {.bounds = {points[0], points[0]}, .points = points, .count = count};
    double farthest = 0;
    for (int i = 1; i < count; i++) {
        strip.bounds = joined(strip.bounds, (Bounds2){points[i], points[i]});
        farthest = max_double(farthest, squared_distance(points[i], chord_of(&strip)));
    }
    strip.stray = (float)fmin(sqrt(farthest), FLT_MAX);
    size_t index = tree->count;
    if (!add_node(tree, strip, error))
        return false;
    if (count <= LEAF_POINTS)
        return true;
    int middle = count / 2;
    if (!add_run(tree, points, middle + 1, error))
        return false;
    tree->nodes[index].second = tree->count;
    return add_run(tree, points + middle, count - middle, error);
}

static int compare_across(const void *a, const void *b) {
    const Stroke *first = a, *second = b;
    return compare_doubles(&(double){first->low.x + first->high.x},
                           &(double){second->low.x + second->high.x});
}

static int compare_down(const void *a, const void *b) {
    const Stroke *first = a, *second = b;
    return compare_doubles(&(double){first->low.y + first->high.y},
                           &(double){second->low.y + second->high.y});
}

// Halves them across their longer side.
static bool add_group(StripTree *tree, Stroke *rings, size_t count, Error *error) {
    if (count == 1)
        return add_run(tree, rings->points, rings->count, error);
    Bounds2 bounds = {rings->low, rings->high};
    for (size_t i = 1; i < count; i++)
        bounds = joined(bounds, (Bounds2){rings[i].low, rings[i].high});
    Xy size = {bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y};
    qsort(rings, count, sizeof *rings, size.x > size.y ? compare_across : compare_down);
    Strip group = {.bounds = bounds,
                   .points = rings->points,
                   .count = 1,
                   .stray = (float)fmin(hypot(size.x, size.y), FLT_MAX)};
    size_t index = tree->count;
    if (!add_node(tree, group, error) || !add_group(tree, rings, count / 2, error))
        return false;
    tree->nodes[index].second = tree->count;
    return add_group(tree, rings + count / 2, count - count / 2, error);
}

bool strip_tree_build(StripTree *tree, const Outlines *outlines, Error *error) {
    *tree = (StripTree){0};
    size_t count = 0;
    for (int i = 0; i < outlines->count; i++)
        count += (size_t)outlines->items[i].count;
    if (count == 0)
        return true;
    Stroke *rings = allocate(count, sizeof *rings, error);
    if (!rings)
        return false;
    count = 0;
    for (int i = 0; i < outlines->count; i++)
        for (int k = 0; k < outlines->items[i].count; k++)
            if (outlines->items[i].strokes[k].count > 1)
                rings[count++] = outlines->items[i].strokes[k];
    bool ok = count == 0 || add_group(tree, rings, count, error);
    free(rings);
    return ok;
}

void strip_tree_free(StripTree *tree) {
    free(tree->nodes);
    *tree = (StripTree){0};
}

// Searching

typedef struct {
    const Strip *nodes;
    Bounds2 box;
    double tolerance;
    Segment *found;
    int count, most;
} StripSearch;

// Narrows a stretch of a line to where it is between two values, after Liang and Barsky.
static bool narrow(double stretch[2], double start, double step, double low, double high) {
    if (step == 0)
        return start >= low && start <= high;
    double at_low = (low - start) / step, at_high = (high - start) / step;
    stretch[0] = max_double(stretch[0], min_double(at_low, at_high));
    stretch[1] = min_double(stretch[1], max_double(at_low, at_high));
    return stretch[0] <= stretch[1];
}

static void take(StripSearch *search, Segment segment) {
    Bounds2 box = search->box;
    Xy from = segment.from, step = {segment.to.x - from.x, segment.to.y - from.y};
    double stretch[2] = {0, 1};
    if (search->count == search->most || !narrow(stretch, from.x, step.x, box.low.x, box.high.x) ||
        !narrow(stretch, from.y, step.y, box.low.y, box.high.y))
        return;
    search->found[search->count++] =
        (Segment){.from = {from.x + stretch[0] * step.x, from.y + stretch[0] * step.y},
                  .to = {from.x + stretch[1] * step.x, from.y + stretch[1] * step.y}};
}

static bool overlap(Bounds2 a, Bounds2 b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

static void search_in(StripSearch *search, size_t index) {
    const Strip *strip = &search->nodes[index];
    if (search->count == search->most || !overlap(strip->bounds, search->box))
        return;
    if (strip->stray <= search->tolerance) {
        take(search, chord_of(strip));
    } else if (strip->second > 0) {
        search_in(search, index + 1);
        search_in(search, strip->second);
    } else {
        for (int i = 1; i < strip->count; i++)
            take(search, (Segment){.from = strip->points[i - 1], .to = strip->points[i]});
    }
}

int strip_tree_find(const StripTree *tree, Bounds2 box, double tolerance, Segment *found,
                    int most) {
    StripSearch search = {
        .nodes = tree->nodes, .box = box, .tolerance = tolerance, .found = found, .most = most};
    if (tree->count > 0)
        search_in(&search, 0);
    return search.count;
}
