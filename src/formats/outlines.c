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

static void widen(Xy *low, Xy *high, Xy point) {
    *low = (Xy){fmin(low->x, point.x), fmin(low->y, point.y)};
    *high = (Xy){fmax(high->x, point.x), fmax(high->y, point.y)};
}

// Files disagree on which way a ring runs, so its signed area tells. Returns the area.
static double settle_stroke(Stroke *stroke) {
    stroke->low = (Xy){INFINITY, INFINITY};
    stroke->high = (Xy){-INFINITY, -INFINITY};
    const Xy *points = stroke->points;
    double twice_area = 0;
    for (int i = 0; i < stroke->count; i++) {
        widen(&stroke->low, &stroke->high, points[i]);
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
        widen(&outline->low, &outline->high, stroke->low);
        widen(&outline->low, &outline->high, stroke->high);
    }
}

void outlines_free(Outlines *outlines) {
    for (int i = 0; i < outlines->count; i++) {
        Outline *outline = &outlines->items[i];
        for (int k = 0; k < outline->count; k++)
            free(outline->strokes[k].points);
        free(outline->strokes);
        free(outline->name);
    }
    free(outlines->items);
    paths_free(&outlines->files);
    *outlines = (Outlines){0};
}
