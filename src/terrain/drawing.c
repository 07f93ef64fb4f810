#include "terrain/drawing.h"

#include <stdio.h>

#include "base/memory.h"
#include "terrain/coordinates.h"

// The whole drawing

static Affine pinning_of(const Terrain *terrain) {
    if (terrain->georef.is_placed)
        return (Affine){0};
    Affine to_coordinates = coordinates_of_map(terrain);
    Affine to_grid = affine_invert(&to_coordinates);
    return affine_compose(&terrain->to_whole, &to_grid);
}

static bool check_shape(const Outline *shape, const char *path, Error *error) {
    if (shape->count == 0)
        return fail(error, "%s: '%.80s' has no place in the first map's CRS", path, shape->name);
    if (shape->count > 1)
        return fail_advising(error, advice(REMEDY_NOT_A_DRAWING),
                             "%s: '%.80s' has holes or several parts, as nothing drawn has", path,
                             shape->name);
    if (!shape->is_line && shape_corners(shape) < 3)
        return fail(error, "%s: '%.80s' is a zone of fewer than three corners", path, shape->name);
    return true;
}

bool drawing_read(Drawing *drawing, const Terrain *terrain, const char *path, Notices *notices,
                  Error *error) {
    *drawing = (Drawing){.to_whole = pinning_of(terrain)};
    OutlineOptions options = {.kind = OUTLINE_BOTH, .crs = &terrain->georef.crs};
    if (!outlines_read(&drawing->shapes, path, &options, notices, error))
        return false;
    for (int i = 0; i < drawing->shapes.count; i++)
        if (!check_shape(&drawing->shapes.items[i], path, error))
            return false;
    return true;
}

bool drawing_copy(Drawing *copy, const Drawing *drawing, Error *error) {
    *copy = (Drawing){.to_whole = drawing->to_whole};
    return outlines_add_all(&copy->shapes, &drawing->shapes, error);
}

void drawing_free(Drawing *drawing) {
    outlines_free(&drawing->shapes);
    *drawing = (Drawing){0};
}

static bool xy_same(Xy a, Xy b) {
    return a.x == b.x && a.y == b.y;
}

void drawing_carry(Drawing *drawing, const Terrain *terrain) {
    Affine was = drawing->to_whole, now = pinning_of(terrain);
    drawing->to_whole = now;
    bool is_unchanged = xy_same(was.origin, now.origin) && xy_same(was.per_col, now.per_col) &&
                        xy_same(was.per_row, now.per_row);
    if (is_unchanged || affine_determinant(&was) == 0 || affine_determinant(&now) == 0)
        return;
    Affine from_whole = affine_invert(&now);
    Affine stretch = affine_compose(&from_whole, &was);
    for (int i = 0; i < drawing->shapes.count; i++) {
        Outline *shape = &drawing->shapes.items[i];
        Stroke *stroke = &shape->strokes[0];
        for (int k = 0; k < stroke->count; k++)
            stroke->points[k] = affine_apply(&stretch, stroke->points[k]);
        outline_settle(shape);
    }
}

static bool is_of_kind(const Outline *shape, OutlineKind kind) {
    return kind == OUTLINE_BOTH || shape->is_line == (kind == OUTLINE_LINES);
}

static bool shape_same(const Outline *a, const Outline *b) {
    if (a->is_line != b->is_line || a->strokes[0].count != b->strokes[0].count)
        return false;
    for (int i = 0; i < a->strokes[0].count; i++)
        if (!xy_same(a->strokes[0].points[i], b->strokes[0].points[i]))
            return false;
    return true;
}

// The first from `index` on, which is left past it; or NULL.
static const Outline *next_of_kind(const Drawing *drawing, OutlineKind kind, int *index) {
    while (*index < drawing->shapes.count) {
        const Outline *shape = &drawing->shapes.items[(*index)++];
        if (is_of_kind(shape, kind))
            return shape;
    }
    return NULL;
}

bool drawing_same(const Drawing *a, const Drawing *b, OutlineKind kind) {
    for (int in_a = 0, in_b = 0;;) {
        const Outline *first = next_of_kind(a, kind, &in_a), *second = next_of_kind(b, kind, &in_b);
        if (!first || !second)
            return !first && !second;
        if (!shape_same(first, second) ||
            (kind == OUTLINE_BOTH && strcmp(first->name, second->name) != 0))
            return false;
    }
}

bool drawing_place(const Drawing *drawing, OutlineKind kind, const Terrain *terrain, Outlines *list,
                   Error *error) {
    Affine to_coordinates = coordinates_of_map(terrain);
    for (int i = 0; i < drawing->shapes.count; i++) {
        const Outline *shape = &drawing->shapes.items[i];
        if (!is_of_kind(shape, kind) || shape_corners(shape) < 2)
            continue;
        Outline *copy = outlines_add_copy(list, shape, error);
        if (!copy || !zone_place(copy, terrain, &to_coordinates, error))
            return false;
    }
    return true;
}

int drawing_zones_before(const Drawing *drawing, int shape) {
    int zones = 0;
    for (int i = 0; i < shape; i++)
        zones += !drawing->shapes.items[i].is_line;
    return zones;
}

// Its shapes

typedef struct {
    char text[32];
} Name;

static bool has_name(const Drawing *drawing, const char *name) {
    for (int i = 0; i < drawing->shapes.count; i++)
        if (strcmp(drawing->shapes.items[i].name, name) == 0)
            return true;
    return false;
}

static Name free_name(const Drawing *drawing, const char *kind) {
    Name name;
    int number = 0;
    do
        snprintf(name.text, sizeof name.text, "%s %d", kind, ++number);
    while (has_name(drawing, name.text));
    return name;
}

bool drawing_add_line(Drawing *drawing, Xy start, Error *error) {
    Outline *line = outlines_add(&drawing->shapes, free_name(drawing, "line").text, error);
    if (!line)
        return false;
    line->is_line = true;
    if (!outline_add_stroke(line, 1, error)) {
        outlines_remove(&drawing->shapes, drawing->shapes.count - 1);
        return false;
    }
    shape_move(line, 0, start);
    return true;
}

bool drawing_close(Drawing *drawing, int shape, Error *error) {
    Outline *line = &drawing->shapes.items[shape];
    bool is_unnamed = text_starts_with(line->name, "line ");
    if (is_unnamed && !shape_rename(line, free_name(drawing, "zone").text, error))
        return false;
    if (!shape_insert(line, shape_corners(line), line->strokes[0].points[0], error))
        return false;
    line->is_line = false;
    return true;
}

static void settle(Outline *shape) {
    Stroke *stroke = &shape->strokes[0];
    if (!shape->is_line)
        stroke->points[stroke->count - 1] = stroke->points[0];
    outline_settle(shape);
}

bool shape_insert(Outline *shape, int corner, Xy at, Error *error) {
    Stroke *stroke = &shape->strokes[0];
    size_t capacity = (size_t)stroke->count;
    if (!reserve(&stroke->points, &capacity, capacity + 1, sizeof at, error))
        return false;
    Xy *place = stroke->points + corner;
    memmove(place + 1, place, (size_t)(stroke->count++ - corner) * sizeof at);
    shape_move(shape, corner, at);
    return true;
}

void shape_move(Outline *shape, int corner, Xy at) {
    shape->strokes[0].points[corner] = at;
    settle(shape);
}

bool shape_rename(Outline *shape, const char *name, Error *error) {
    char *copy = text_copy(name);
    if (!copy)
        return fail_memory(error);
    free(shape->name);
    shape->name = copy;
    return true;
}
