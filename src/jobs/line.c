#include "jobs/line.h"

#include "base/maths.h"
#include "base/memory.h"
#include "platform/file.h"

// Ends that are closer than this share of a line's size are one point.
static const double MEETING = 1e-6;

bool line_is_typed(const char *text) {
    if (text[strspn(text, "0123456789+-.eE, ")] == '\0')
        return true;
    char *end;
    strtod(text, &end);
    return end > text && *end == ',' && !file_exists(text);
}

static bool make_line(Outlines *line, const char *name, const Xy *points, int count, Error *error) {
    Outline *outline = outlines_add(line, name, error);
    if (!outline)
        return false;
    Stroke *stroke = outline_add_stroke(outline, count, error);
    if (!stroke)
        return false;
    memcpy(stroke->points, points, (size_t)count * sizeof *points);
    outline_settle(outline);
    return true;
}

// `numbers` and `points` have room for as many as the text could hold.
static bool parse_points(Outlines *line, const char *text, double *numbers, Xy *points, int room,
                         Error *error) {
    int count = text_numbers(text, ", ", numbers, room);
    if (count < 0)
        return fail_usage(error, "'%.80s' is neither X,Y,X,Y nor a file", text);
    if (count % 2 != 0)
        return fail_usage(
            error, "has an odd count of numbers, %d, but each point takes an X and a Y", count);
    if (count < 4)
        return fail_usage(error, "has one point, and needs two or more: X,Y,X,Y");
    for (int i = 0; i < count; i += 2)
        points[i / 2] = (Xy){numbers[i], numbers[i + 1]};
    return make_line(line, "", points, count / 2, error);
}

bool line_parse(Outlines *line, const char *text, Error *error) {
    *line = (Outlines){0};
    size_t room = strlen(text) / 2 + 1;
    double *numbers = allocate(room, sizeof *numbers, error);
    Xy *points = allocate(room, sizeof *points, error);
    bool ok = false;
    if (numbers && points)
        ok = parse_points(line, text, numbers, points, (int)room, error);
    free(numbers);
    free(points);
    return ok;
}

// The parts of a line that have been joined so far.
typedef struct {
    Xy *points;
    int count;
    double slack;
} Chain;

static void reverse(Xy *points, int count) {
    for (int i = 0; i < count / 2; i++) {
        Xy first = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = first;
    }
}

static bool ends_at(const Chain *chain, Xy point) {
    Xy end = chain->points[chain->count - 1];
    return xy_distance(point, end) <= chain->slack;
}

// A part that is joined is left with no points.
static bool join_part(Chain *chain, Stroke *part) {
    if (part->count < 2)
        return false;
    if (!ends_at(chain, part->points[0]) && ends_at(chain, part->points[part->count - 1]))
        reverse(part->points, part->count);
    if (!ends_at(chain, part->points[0]))
        return false;
    for (int i = 1; i < part->count; i++)
        chain->points[chain->count++] = part->points[i];
    part->count = 0;
    return true;
}

// Parts may come in any order and run either way. Returns how many it joined to the chain's end.
static int join_parts(Chain *chain, Outline *outline) {
    int joined = 0, before;
    do {
        before = joined;
        for (int i = 0; i < outline->count; i++)
            joined += join_part(chain, &outline->strokes[i]);
    } while (joined > before);
    return joined;
}

// It runs the way that the first part does.
static bool join_outline(Outlines *line, Outline *outline, const char *path, Notices *notices,
                         Error *error) {
    size_t room = 0;
    for (int i = 0; i < outline->count; i++)
        room += (size_t)outline->strokes[i].count;
    double size = xy_distance(outline->high, outline->low);
    Chain chain = {.points = allocate(room, sizeof(Xy), error), .slack = MEETING * size};
    if (!chain.points)
        return false;
    chain.points[chain.count++] = outline->strokes[0].points[0];
    int joined = join_parts(&chain, outline);
    reverse(chain.points, chain.count);
    joined += join_parts(&chain, outline);
    reverse(chain.points, chain.count);
    if (joined < outline->count)
        notices_add(notices, "%s: the line has %d parts that do not all connect, so %d %s left out",
                    path, outline->count, outline->count - joined,
                    outline->count - joined == 1 ? "is" : "are");
    bool ok = make_line(line, outline->name, chain.points, chain.count, error);
    free(chain.points);
    return ok;
}

static bool take_first(Outlines *line, Outlines *all, const char *path, Notices *notices,
                       Error *error) {
    Outline *first = &all->items[0];
    if (first->count == 0 || first->strokes[0].count < 2)
        return fail(error, "%s: its first line has fewer than two points", path);
    if (all->count > 1)
        notices_add(notices, "%s: has %d lines, of which the first, '%.80s', is taken", path,
                    all->count, first->name);
    if (!paths_add_all(&line->files, &all->files, error))
        return false;
    return join_outline(line, first, path, notices, error);
}

bool line_read(Outlines *line, const char *path, const Crs *crs, Notices *notices, Error *error) {
    *line = (Outlines){0};
    Outlines all = {0};
    OutlineOptions options = {.kind = OUTLINE_LINES, .crs = crs};
    bool ok = outlines_read(&all, path, &options, notices, error);
    if (ok)
        ok = take_first(line, &all, path, notices, error);
    outlines_free(&all);
    return ok;
}

bool line_of_drawing(Outlines *line, const Drawing *drawing, const char *path, Notices *notices,
                     Error *error) {
    *line = (Outlines){0};
    Outlines all = {0};
    bool ok = true;
    for (int i = 0; ok && i < drawing->shapes.count; i++)
        if (drawing->shapes.items[i].is_line)
            ok = outlines_add_copy(&all, &drawing->shapes.items[i], error) != NULL;
    if (ok && all.count == 0)
        ok = fail(error, "%s: has zones, but no line", path);
    if (ok)
        ok = take_first(line, &all, path, notices, error);
    outlines_free(&all);
    return ok;
}
