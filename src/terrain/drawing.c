#include "terrain/drawing.h"

#include <stdio.h>

#include "base/memory.h"
#include "formats/geojson.h"
#include "formats/store.h"
#include "terrain/coordinates.h"

// The whole drawing

static Xy map_size_of(const Terrain *terrain) {
    const Affine *to_whole = &terrain->to_whole;
    if (terrain->georef.is_placed || to_whole->per_col.x == 0)
        return (Xy){0};
    return (Xy){terrain->grid.cell_x / to_whole->per_col.x,
                terrain->grid.cell_z / to_whole->per_row.y};
}

static bool needs_stretching(Xy from_m, Xy to_m) {
    if (from_m.x == 0 || to_m.x == 0)
        return false;
    return fmax(fabs(to_m.x / from_m.x - 1), fabs(to_m.y / from_m.y - 1)) > 1e-12;
}

static bool read_map_size(Drawing *drawing, const Terrain *terrain, const char *path,
                          Notices *notices, Error *error) {
    Xy now_m = map_size_of(terrain);
    if (now_m.x == 0 || !path_has_extension(path, ".geojson"))
        return true;
    char *text = store_read_text(path, error);
    if (!text)
        return fail_in(error, path);
    Xy was_m = drawing->map_size_m = geojson_map_size_m(text);
    free(text);
    if (needs_stretching(was_m, now_m))
        notices_add(
            notices,
            "%s: was drawn on maps of %.7g by %.7g m, and is stretched to these, of %.7g by %.7g m",
            path, was_m.x, was_m.y, now_m.x, now_m.y);
    return true;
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
    *drawing = (Drawing){0};
    OutlineOptions options = {.kind = OUTLINE_BOTH, .crs = &terrain->georef.crs};
    if (!outlines_read(&drawing->shapes, path, &options, notices, error))
        return false;
    for (int i = 0; i < drawing->shapes.count; i++)
        if (!check_shape(&drawing->shapes.items[i], path, error))
            return false;
    return read_map_size(drawing, terrain, path, notices, error);
}

bool drawing_write(FILE *file, const Drawing *drawing, const Terrain *terrain, Error *error) {
    return geojson_write(file, &drawing->shapes, &terrain->georef.crs, drawing->map_size_m, error);
}

bool drawing_copy(Drawing *copy, const Drawing *drawing, Error *error) {
    *copy = (Drawing){.map_size_m = drawing->map_size_m};
    return outlines_add_all(&copy->shapes, &drawing->shapes, error);
}

void drawing_free(Drawing *drawing) {
    outlines_free(&drawing->shapes);
    *drawing = (Drawing){0};
}

void drawing_carry(Drawing *drawing, const Terrain *terrain) {
    Xy was_m = drawing->map_size_m, now_m = map_size_of(terrain);
    drawing->map_size_m = now_m;
    if (!needs_stretching(was_m, now_m))
        return;
    for (int i = 0; i < drawing->shapes.count; i++) {
        Outline *shape = &drawing->shapes.items[i];
        Stroke *stroke = &shape->strokes[0];
        for (int k = 0; k < stroke->count; k++)
            stroke->points[k] = (Xy){stroke->points[k].x * now_m.x / was_m.x,
                                     stroke->points[k].y * now_m.y / was_m.y};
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

// In metres east and south of a place of the world.
static Xy offset_of(const Terrain *terrain, Xy point, Vec3 place) {
    Affine to_coordinates = coordinates_of_map(terrain);
    Vec3 world = coordinates_to_world(terrain, &to_coordinates, point);
    return (Xy){world.x - place.x, world.z - place.z};
}

// The place is in a ring if a ray to the east crosses it an odd number of times.
static double distance_to(const Stroke *stroke, const Terrain *terrain, Vec3 place,
                          bool *is_inside) {
    double nearest_m = INFINITY;
    *is_inside = false;
    for (int i = 1; i < stroke->count; i++) {
        Xy from = offset_of(terrain, stroke->points[i - 1], place);
        Xy to = offset_of(terrain, stroke->points[i], place);
        Xy leg = xy_sub(to, from);
        nearest_m = fmin(nearest_m, sqrt(xy_squared_distance_to_segment((Xy){0}, from, to)));
        if ((from.y > 0) != (to.y > 0) && from.x - leg.x * from.y / leg.y > 0)
            *is_inside = !*is_inside;
    }
    return nearest_m;
}

int drawing_find(const Drawing *drawing, const Terrain *terrain, Vec3 place, double reach_m) {
    int nearest = NO_SHAPE, holder = NO_SHAPE;
    for (int i = 0; i < drawing->shapes.count; i++) {
        const Outline *shape = &drawing->shapes.items[i];
        bool is_inside;
        double distance_m = distance_to(&shape->strokes[0], terrain, place, &is_inside);
        if (is_inside && !shape->is_line)
            holder = i;
        if (distance_m <= reach_m) {
            reach_m = distance_m;
            nearest = i;
        }
    }
    return nearest != NO_SHAPE ? nearest : holder;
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
    if (!shape_append(line, line->strokes[0].points[0], error))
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

bool shape_append(Outline *line, Xy at, Error *error) {
    Stroke *stroke = &line->strokes[0];
    size_t capacity = (size_t)stroke->count;
    if (!reserve(&stroke->points, &capacity, capacity + 1, sizeof at, error))
        return false;
    stroke->points[stroke->count++] = at;
    outline_settle(line);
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
