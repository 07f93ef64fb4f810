#include "scene/strip_tree.h"

#include <float.h>

#include "base/maths.h"
#include "base/memory.h"

enum { LEAF_POINTS = 5 };

// Building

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
        xy_widen(&strip.bounds.low, &strip.bounds.high, points[i]);
        double squared = xy_squared_distance_to_segment(points[i], points[0], points[count - 1]);
        farthest = max_double(farthest, squared);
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
    for (size_t i = 1; i < count; i++) {
        xy_widen(&bounds.low, &bounds.high, rings[i].low);
        xy_widen(&bounds.low, &bounds.high, rings[i].high);
    }
    Xy size = xy_sub(bounds.high, bounds.low);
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

static void take(StripSearch *search, Segment segment) {
    Bounds2 box = search->box;
    Xy from = segment.from, step = xy_sub(segment.to, from);
    double first = 0, last = 1;
    if (search->count == search->most ||
        !clip_to_slab(&first, &last, from.x, step.x, box.low.x, box.high.x) ||
        !clip_to_slab(&first, &last, from.y, step.y, box.low.y, box.high.y))
        return;
    search->found[search->count++] =
        (Segment){.from = xy_lerp(from, segment.to, first), .to = xy_lerp(from, segment.to, last)};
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
