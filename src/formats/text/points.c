// Points in text, as XYZ or CSV: the samples of a grid, in any order and with gaps.
//
// columns.c finds which columns to read. Once all the points are in, spacing.c finds the lattice
// that they lie on, and each is put in its place. So the size is known only after a whole reading.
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

static bool read_place(Points *points, const Fields *fields, long line, Xy *at, Error *error) {
    const Columns *columns = &points->columns;
    if (!number_read(fields->items[columns->x.index], line, &points->notation, &at->x, error))
        return false;
    if (!number_read(fields->items[columns->y.index], line, &points->notation, &at->y, error))
        return false;
    if (!(fabs(at->x) < 1e15 && fabs(at->y) < 1e15))
        return fail(error, "line %ld: %g, %g is not a place", line, at->x, at->y);
    return true;
}

static bool read_height(Points *points, const Fields *fields, long line, float *height,
                        Error *error) {
    const char *text = fields->items[points->columns.z.index];
    double value = NAN;
    if (!number_read(text, line, &points->notation, &value, error) && !number_is_missing(text))
        return false;
    *height = value == points->nodata ? NAN : number_to_sample(value);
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

static bool read_point(Points *points, const Rows *rows, Fields *fields, Error *error) {
    if (!fields_split(fields, rows->text, points->columns.separator, error))
        return false;
    if (!check_width(&points->columns, fields, rows->line, error))
        return false;
    Point point = {.line = (uint32_t)rows->line};
    if (!read_place(points, fields, rows->line, &point.at, error))
        return false;
    if (!read_height(points, fields, rows->line, &point.height, error))
        return false;
    return add_point(points, point, error);
}

static bool read_rows(Points *points, Rows *rows, Fields *fields, Error *error) {
    for (;;) {
        if (!rows_next(rows, error))
            return false;
        if (!rows->text)
            break;
        bool is_point = !rows->is_comment && rows->line >= points->columns.first_line;
        if (is_point && !read_point(points, rows, fields, error))
            return false;
    }
    if (points->count == 0)
        return fail(error, FILE_CHANGED);
    return notation_check(&points->notation, error);
}

static bool read_points(Points *points, const File *file, Error *error) {
    Rows rows = {.file = file};
    Fields fields = {0};
    bool ok = read_rows(points, &rows, &fields, error);
    rows_free(&rows);
    fields_free(&fields);
    return ok;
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
    if (!has_east)
        return;
    for (Point *point = points->items; point < end; point++)
        if (point->at.x < 0)
            point->at.x += 360;
}

static bool gather_coordinates(Points *points, Error *error) {
    if (points->columns.x.meaning.is_degrees)
        join_longitudes(points);
    for (const Point *point = points->items; point < points->items + points->count; point++) {
        if (!coordinates_add(&points->xs, point->at.x, error))
            return false;
        if (!coordinates_add(&points->ys, point->at.y, error))
            return false;
    }
    return true;
}

// The rows run as the points do, since a user who flips a map speaks of the file's first row.
static Affine lattice_to_map(const Points *points, Spacing across, Spacing along) {
    Affine to_map = {.origin = {across.first, along.first},
                     .per_col = {across.step, 0},
                     .per_row = {0, along.step}};
    bool starts_north = points->items[0].at.y >= points->items[points->count - 1].at.y;
    if (starts_north) {
        to_map.origin.y += (along.lines - 1) * along.step;
        to_map.per_row.y = -along.step;
    }
    return to_map;
}

static bool find_lattice(Points *points, Source *source, Error *error) {
    if (!gather_coordinates(points, error))
        return false;
    Spacing across, along;
    if (!spacing_fit(&points->xs, &across) || !spacing_fit(&points->ys, &along))
        return fail_scattered(points, error);
    if (across.lines * along.lines > MOST_PLACES_A_POINT * (double)points->count)
        return fail_scattered(points, error);
    if (across.lines < 2 || along.lines < 2)
        return fail(error, "its points lie on one line, where %s; a map needs 2 x 2 samples",
                    points->columns.description);
    source->cols = (int)fmin(across.lines, 2e9);
    source->rows = (int)fmin(along.lines, 2e9);
    source->georef.to_map = lattice_to_map(points, across, along);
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
        if (xy_same(first->at, second->at))
            return fail(error,
                        "line %lu: gives %.12g, %.12g a second height, where %s; keep one survey "
                        "to a file",
                        (unsigned long)second->line, second->at.x, second->at.y,
                        points->columns.description);
    return fail_scattered(points, error);
}

static size_t nearest_sample(const Source *source, Xy at) {
    const Affine *to_map = &source->georef.to_map;
    int col = (int)lround((at.x - to_map->origin.x) / to_map->per_col.x);
    int row = (int)lround((at.y - to_map->origin.y) / to_map->per_row.y);
    return index_of(clamp_int(col, 0, source->cols - 1), clamp_int(row, 0, source->rows - 1),
                    source->cols);
}

static bool place_points(const Points *points, const Source *source, float *samples, Error *error) {
    for (size_t i = 0; i < area_of(source->cols, source->rows); i++)
        samples[i] = UNFILLED;
    for (const Point *point = points->items; point < points->items + points->count; point++) {
        float *sample = &samples[nearest_sample(source, point->at)];
        if (isfinite(*sample) && isfinite(point->height) && *sample != point->height)
            return fail_second_height(points, point, error);
        if (!isfinite(*sample))
            *sample = point->height;
    }
    return true;
}

// Makes voids of the places that have no point.
static bool settle_gaps(const Points *points, Source *source, float *samples, Error *error) {
    size_t count = area_of(source->cols, source->rows);
    size_t cols = (size_t)source->cols;
    size_t filled = 0, touching = 0;
    for (size_t i = 0; i < count; i++) {
        if (samples[i] == UNFILLED) {
            samples[i] = NAN;
            continue;
        }
        filled++;
        bool has_next_in_row = (i + 1) % cols > 0 && samples[i + 1] != UNFILLED;
        bool has_next_in_column = i + cols < count && samples[i + cols] != UNFILLED;
        if (has_next_in_row || has_next_in_column)
            touching++;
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
static void take_meanings(const Columns *columns, Source *source) {
    const Meaning *x = &columns->x.meaning;
    const Meaning *z = &columns->z.meaning;
    Crs *crs = &source->georef.crs;
    if (crs->kind == CRS_NONE && x->is_degrees && columns->y.meaning.is_degrees)
        *crs = crs_assumed_degrees();
    else if (crs->kind == CRS_NONE && x->unit_m > 0 && x->unit_m != 1)
        *crs = crs_local(x->unit_m);
    if (source->unit_m == 0 && z->unit_m > 0)
        source_set_unit(source, z->unit_m);
    if (source->axis == AXIS_UP && z->is_depth)
        source->axis = AXIS_NAMED_DEPTH;
}

static bool read_samples(Source *source, int channel, Region region, float *out, Error *error) {
    (void)channel, (void)error;
    region_copy(source->state, source->cols, region, out);
    return true;
}

// Makes the source's samples, which are all its state.
static bool grid_points(Points *points, Source *source, Error *error) {
    if (!find_lattice(points, source, error))
        return false;
    float *samples = allocate(area_of(source->cols, source->rows), sizeof *samples, error);
    if (!samples)
        return false;
    source->state = samples;
    if (!place_points(points, source, samples, error))
        return false;
    return settle_gaps(points, source, samples, error);
}

static bool open_points(Points *points, Source *source, const char *path, const Band *band,
                        Error *error) {
    if (!columns_find(&points->columns, source, band, error))
        return false;
    if (!companions_read(source, path, &points->nodata, error))
        return false;
    if (!read_points(points, &source->file, error))
        return false;
    if (!grid_points(points, source, error))
        return false;
    take_meanings(&points->columns, source);
    // A number that was cut short matters only in a column that is read.
    if (columns_last_used(&points->columns) == points->columns.width - 1)
        return source_notice_unended(source, error);
    return true;
}

bool points_open(Source *source, const char *path, const Band *band, Error *error) {
    source->format = "ASCII Gridded XYZ";
    source->sample_type = "Float32";
    source->values = VALUES_ABSOLUTE;
    source->georef.has_cell = true;
    source->georef.is_placed = true;
    source->read = read_samples;
    source->close = free;
    Points points = {0};
    bool ok = open_points(&points, source, path, band, error);
    free(points.items);
    coordinates_free(&points.xs);
    coordinates_free(&points.ys);
    return ok;
}
