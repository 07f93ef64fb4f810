// Points in text, as XYZ or CSV: the samples of a grid, in any order and with gaps.
#include <string.h>

#include "base/memory.h"
#include "formats/formats.h"
#include "formats/text/columns.h"
#include "formats/text/number.h"
#include "formats/text/spacing.h"

// A lattice with more places than this for each point is not the one that they were sampled on.
enum { MOST_PLACES_A_POINT = 1000 };

// Scattered points also lie on a lattice, that of their last decimal place, but few of them touch.
static const double LEAST_SHARE_TOUCHING = 0.1;

// In cells. Points that were moved farther than this onto the grid are worth a notice.
static const double NOTABLE_MISFIT = 0.05;

// Marks the places that no point has filled. A point's own height is finite or NaN.
static const float UNFILLED = INFINITY;

typedef struct {
    Xy at;
    float height;
    uint32_t line;
} Point;

typedef struct {
    Columns columns;
    Point *items;
    size_t count, capacity;
    Coordinates xs, ys;
    Notation notation;
    double nodata; // from a file beside this one, or NaN
} Points;

static bool check_width(const Columns *columns, const Fields *fields, long line, Error *error) {
    if (fields->width < columns->least_width)
        return fail(error,
                    "line %ld: has %d of its %d values; it is cut off, or one is missing (a gap is "
                    "nan, or no row at all)",
                    line, fields->width, columns->least_width);
    if (fields_count_numbers(fields, columns->width) > 0)
        return fail(error,
                    "line %ld: has %d values for %d columns; check its separators and its decimal "
                    "marks",
                    line, fields->count, columns->width);
    return true;
}

static bool read_point(Points *points, const Fields *fields, long line, Point *point,
                       Error *error) {
    const Columns *columns = &points->columns;
    if (!check_width(columns, fields, line, error) ||
        !number_read(fields->items[columns->x], line, &points->notation, &point->at.x, error) ||
        !number_read(fields->items[columns->y], line, &points->notation, &point->at.y, error))
        return false;
    if (!(fabs(point->at.x) < 1e15 && fabs(point->at.y) < 1e15))
        return fail(error, "line %ld: %g, %g is not a place", line, point->at.x, point->at.y);
    const char *text = fields->items[columns->z];
    double height = NAN;
    if (!number_read(text, line, &points->notation, &height, error) && !number_is_missing(text))
        return false;
    point->height = height == points->nodata ? NAN : number_to_sample(height);
    point->line = (uint32_t)line;
    return true;
}

static bool add_point(Points *points, Point point, Error *error) {
    if (points->count == MAX_SAMPLES)
        return fail(error, "has more points than the limit of 300 million; convert it to GeoTIFF "
                           "with gdal_translate");
    if (!reserve(&points->items, &points->capacity, points->count + 1, sizeof point, error))
        return false;
    points->items[points->count++] = point;
    return true;
}

static bool read_rows(Points *points, Rows *rows, Fields *fields, Error *error) {
    while (rows_next(rows, error)) {
        if (!rows->text)
            return notation_check(&points->notation, error);
        if (rows->is_comment || rows->line < points->columns.first_line)
            continue;
        Point point;
        if (!fields_split(fields, rows->text, points->columns.separator, error) ||
            !read_point(points, fields, rows->line, &point, error) ||
            !add_point(points, point, error))
            return false;
    }
    return false;
}

static bool read_points(Points *points, const File *file, Error *error) {
    Rows rows = {.file = file};
    Fields fields = {0};
    bool ok = read_rows(points, &rows, &fields, error);
    rows_free(&rows);
    fields_free(&fields);
    return ok && (points->count > 0 || fail(error, "the file changed while it was being read"));
}

static bool fail_scattered(const Points *points, Error *error) {
    return fail(error,
                "its points are not on a regular grid, where %s; name the columns x, y and z in a "
                "header, remove any totals or stray points, or grid them with gdal_grid",
                points->columns.description);
}

// Longitudes on both sides of the 180th meridian, and none near Greenwich, are one stretch.
static void join_longitudes(Points *points) {
    const Point *end = points->items + points->count;
    bool has_east = false;
    for (const Point *point = points->items; point < end; point++) {
        if (fabs(point->at.x) < 90)
            return;
        has_east |= point->at.x > 0;
    }
    for (Point *point = points->items; has_east && point < end; point++)
        if (point->at.x < 0)
            point->at.x += 360;
}

static bool gather_coordinates(Points *points, Error *error) {
    if (points->columns.meanings[0].is_degrees)
        join_longitudes(points);
    for (const Point *point = points->items; point < points->items + points->count; point++)
        if (!coordinates_add(&points->xs, point->at.x, error) ||
            !coordinates_add(&points->ys, point->at.y, error))
            return false;
    return true;
}

// The rows run as the points do, since --flip speaks of the file's first row.
static bool find_lattice(Points *points, Source *source, Error *error) {
    if (!gather_coordinates(points, error))
        return false;
    Spacing across, along;
    if (!spacing_fit(&points->xs, &across) || !spacing_fit(&points->ys, &along) ||
        across.lines * along.lines > MOST_PLACES_A_POINT * (double)points->count)
        return fail_scattered(points, error);
    if (across.lines < 2 || along.lines < 2)
        return fail(error, "its points lie on one line, where %s; a map needs 2 x 2 samples",
                    points->columns.description);
    source->cols = (int)fmin(across.lines, 2e9);
    source->rows = (int)fmin(along.lines, 2e9);
    Affine to_map = {{across.first, along.first}, {across.step, 0}, {0, along.step}};
    if (points->items[0].at.y >= points->items[points->count - 1].at.y) {
        to_map.origin.y += (along.lines - 1) * along.step;
        to_map.per_row.y = -along.step;
    }
    source->georef.to_map = to_map;
    double misfit = fmax(across.misfit, along.misfit);
    if (misfit > NOTABLE_MISFIT)
        notices_add(&source->notices,
                    "its points are up to %.0f%% of a cell off a grid of %.6g by %.6g, and are "
                    "moved onto it; if that is more than rounding, grid them with gdal_grid",
                    100 * misfit, across.step, along.step);
    return source_check_size(source, error);
}

// If the two only fell on one place, a stray point far from the rest has set the lattice.
static bool fail_second_height(const Points *points, const Point *second, Error *error) {
    for (const Point *first = points->items; first < second; first++)
        if (first->at.x == second->at.x && first->at.y == second->at.y)
            return fail(error,
                        "line %lu: gives %.12g, %.12g a second height, where %s; keep one survey "
                        "to a file",
                        (unsigned long)second->line, second->at.x, second->at.y,
                        points->columns.description);
    return fail_scattered(points, error);
}

static bool place_points(const Points *points, const Source *source, float *samples, Error *error) {
    const Affine *to_map = &source->georef.to_map;
    for (size_t i = 0; i < area_of(source->cols, source->rows); i++)
        samples[i] = UNFILLED;
    for (const Point *point = points->items; point < points->items + points->count; point++) {
        int col = (int)lround((point->at.x - to_map->origin.x) / to_map->per_col.x);
        int row = (int)lround((point->at.y - to_map->origin.y) / to_map->per_row.y);
        float *sample = &samples[index_of(clamp_int(col, 0, source->cols - 1),
                                          clamp_int(row, 0, source->rows - 1), source->cols)];
        if (isfinite(*sample) && isfinite(point->height) && *sample != point->height)
            return fail_second_height(points, point, error);
        if (!isfinite(*sample))
            *sample = point->height;
    }
    return true;
}

// Makes voids of the places that have no point.
static bool settle_gaps(const Points *points, Source *source, float *samples, Error *error) {
    size_t count = area_of(source->cols, source->rows), cols = (size_t)source->cols;
    size_t filled = 0, touching = 0;
    for (size_t i = 0; i < count; i++) {
        if (samples[i] == UNFILLED) {
            samples[i] = NAN;
            continue;
        }
        filled++;
        touching += ((i + 1) % cols > 0 && samples[i + 1] != UNFILLED) ||
                    (i + cols < count && samples[i + cols] != UNFILLED);
    }
    if ((double)touching < LEAST_SHARE_TOUCHING * (double)filled)
        return fail_scattered(points, error);
    if (filled < count)
        notices_add(
            &source->notices,
            "has %zu points for %zu samples, so it is sparse or cut off; the rest are voids",
            filled, count);
    return true;
}

// The header speaks only where no .prj file has.
static void take_meanings(const Meaning meanings[3], Source *source) {
    Crs *crs = &source->georef.crs;
    if (crs->kind == CRS_NONE && meanings[0].is_degrees && meanings[1].is_degrees)
        *crs = crs_assumed_degrees();
    else if (crs->kind == CRS_NONE && meanings[0].unit_m > 0 && meanings[0].unit_m != 1)
        *crs = crs_local(meanings[0].unit_m);
    if (source->unit_m == 0 && meanings[2].unit_m > 0)
        source_set_unit(source, meanings[2].unit_m);
    if (source->axis == AXIS_UP && meanings[2].is_depth)
        source->axis = AXIS_NAMED_DEPTH;
}

static bool read_samples(Source *source, int channel, Region region, float *out, Error *error) {
    (void)channel, (void)error;
    region_copy(source->state, source->cols, region, out);
    return true;
}

static bool open_points(Points *points, Source *source, const char *path, const Band *band,
                        Error *error) {
    const Columns *columns = &points->columns;
    if (!columns_find(&points->columns, source, band, error) ||
        !companions_read(source, path, &points->nodata, error) ||
        !read_points(points, &source->file, error) || !find_lattice(points, source, error))
        return false;
    float *samples = allocate(area_of(source->cols, source->rows), sizeof *samples, error);
    source->state = samples;
    if (!samples || !place_points(points, source, samples, error) ||
        !settle_gaps(points, source, samples, error))
        return false;
    take_meanings(columns->meanings, source);
    bool last_column_is_used =
        max_int(max_int(columns->x, columns->y), columns->z) + 1 == columns->width;
    return !last_column_is_used || source_notice_unended(source, error);
}

bool points_open(Source *source, const char *path, const Band *band, Error *error) {
    source->format = "ASCII Gridded XYZ";
    source->sample_type = "Float32";
    source->values = VALUES_ABSOLUTE;
    source->georef.has_cell = source->georef.is_placed = true;
    source->read = read_samples;
    source->close = free;
    Points points = {0};
    bool ok = open_points(&points, source, path, band, error);
    free(points.items);
    coordinates_free(&points.xs);
    coordinates_free(&points.ys);
    return ok;
}
