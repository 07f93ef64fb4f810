#include "formats/outlines.h"

#include "base/maths.h"
#include "base/memory.h"

Outline *outlines_add(Outlines *outlines, const char *name, Error *error) {
    size_t needed = (size_t)outlines->count + 1;
    if (!reserve(&outlines->items, &outlines->capacity, needed, sizeof(Outline), error))
        return NULL;
    char *copy = text_copy(name);
    if (!copy) {
        (void)fail_memory(error);
        return NULL;
    }
    Outline *outline = &outlines->items[outlines->count++];
    *outline = (Outline){.name = copy};
    return outline;
}

Stroke *outline_add_stroke(Outline *outline, int count, Error *error) {
    size_t needed = (size_t)outline->count + 1;
    if (!reserve(&outline->strokes, &outline->capacity, needed, sizeof(Stroke), error))
        return NULL;
    Xy *points = allocate((size_t)count, sizeof *points, error);
    if (!points)
        return NULL;
    Stroke *stroke = &outline->strokes[outline->count++];
    *stroke = (Stroke){.points = points, .count = count};
    return stroke;
}

// Files disagree on which way a ring runs, so its signed area tells. Returns the area.
static double settle_stroke(Stroke *stroke) {
    stroke->low = (Xy){INFINITY, INFINITY};
    stroke->high = (Xy){-INFINITY, -INFINITY};
    const Xy *points = stroke->points;
    double twice_area = 0;
    for (int i = 0; i < stroke->count; i++) {
        xy_widen(&stroke->low, &stroke->high, points[i]);
        if (i > 0)
            twice_area +=
                (points[i - 1].x + points[i].x - 2 * points[0].x) * (points[i].y - points[i - 1].y);
    }
    stroke->winding = (twice_area > 0) == stroke->is_hole ? 1 : -1;
    return fabs(twice_area) / 2;
}

void outline_settle(Outline *outline) {
    outline->area = 0;
    outline->low = (Xy){INFINITY, INFINITY};
    outline->high = (Xy){-INFINITY, -INFINITY};
    for (int i = 0; i < outline->count; i++) {
        Stroke *stroke = &outline->strokes[i];
        outline->area += (stroke->is_hole ? -1 : 1) * settle_stroke(stroke);
        xy_widen(&outline->low, &outline->high, stroke->low);
        xy_widen(&outline->low, &outline->high, stroke->high);
    }
}

// A ray to the east crosses it an odd number of times.
static bool ring_holds(const Stroke *ring, Xy point) {
    bool is_inside = false;
    for (int i = 1; i < ring->count; i++) {
        Xy from = xy_sub(ring->points[i - 1], point), to = xy_sub(ring->points[i], point);
        if ((from.y > 0) != (to.y > 0) && from.x - (to.x - from.x) * from.y / (to.y - from.y) > 0)
            is_inside = !is_inside;
    }
    return is_inside;
}

bool outline_holds(const Outline *outline, Xy point) {
    int depth = 0;
    for (int i = 0; i < outline->count && !outline->is_line; i++)
        if (ring_holds(&outline->strokes[i], point))
            depth += outline->strokes[i].is_hole ? -1 : 1;
    return depth > 0;
}

Outline *outlines_add_copy(Outlines *outlines, const Outline *outline, Error *error) {
    Outline *copy = outlines_add(outlines, outline->name, error);
    if (!copy)
        return NULL;
    copy->low = outline->low;
    copy->high = outline->high;
    copy->area = outline->area;
    copy->is_line = outline->is_line;
    for (const Stroke *from = outline->strokes; from < outline->strokes + outline->count; from++) {
        Stroke *to = outline_add_stroke(copy, from->count, error);
        if (!to)
            return NULL;
        Xy *points = memcpy(to->points, from->points, (size_t)from->count * sizeof *points);
        *to = *from;
        to->points = points;
    }
    return copy;
}

bool outlines_add_all(Outlines *outlines, const Outlines *more, Error *error) {
    for (int i = 0; i < more->count; i++)
        if (!outlines_add_copy(outlines, &more->items[i], error))
            return false;
    return true;
}

void outlines_remove(Outlines *outlines, int index) {
    Outline *outline = &outlines->items[index];
    for (int i = 0; i < outline->count; i++)
        free(outline->strokes[i].points);
    free(outline->strokes);
    free(outline->name);
    outlines->count--;
    memmove(outline, outline + 1, (size_t)(outlines->count - index) * sizeof *outline);
}

void outlines_free(Outlines *outlines) {
    while (outlines->count > 0)
        outlines_remove(outlines, outlines->count - 1);
    free(outlines->items);
    paths_free(&outlines->files);
    *outlines = (Outlines){0};
}
