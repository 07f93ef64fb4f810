#include "terrain/drape.h"
#include "formats/source_read.h"

#include "base/memory.h"
#include "formats/world_file.h"
#include "terrain/resample.h"

enum { MOST_SIDE = 8192, STRETCH_SAMPLES = 20000 };

// The share of values at each end that a stretch lets go to black and to white.
static const double CLIPPED = 0.01;

// As fine as the source is where it lies on the terrain, within a limit.
static bool choose_lattice(const Terrain *terrain, const Source *source, int most_side,
                           Lattice *lattice, Error *error) {
    const Grid *grid = &terrain->grid;
    *lattice = (Lattice){grid->cols, grid->rows, terrain->georef, terrain->to_whole};
    Xy pixels = {terrain->to_whole.per_col.x * (source->cols - 1),
                 terrain->to_whole.per_row.y * (source->rows - 1)};
    if (source->georef.is_placed && terrain->georef.is_placed) {
        Raster own = {source->georef, source->cols, source->rows};
        if (own.georef.crs.kind == CRS_NONE)
            own.georef.crs = terrain->georef.crs;
        Xy step = affine_steps(&own.georef.to_map), ground = geodesy_scale(&own).metres_per_unit;
        pixels = (Xy){grid->cell_x / (step.x * ground.x), grid->cell_z / (step.y * ground.y)};
    }
    double cols = pixels.x * (grid->cols - 1), rows = pixels.y * (grid->rows - 1);
    double shrink = fmin((most_side - 1) / fmax(cols, rows), 1);
    lattice->cols = (int)clamp(round(cols * shrink), 1, most_side - 1) + 1;
    lattice->rows = (int)clamp(round(rows * shrink), 1, most_side - 1) + 1;
    Affine to_grid = grid_from_resized(grid, lattice->cols, lattice->rows);
    lattice->georef.to_map = affine_compose(&terrain->georef.to_map, &to_grid);
    lattice->to_whole = affine_compose(&terrain->to_whole, &to_grid);
    return source->reads_in_parts || size_check(source->cols, source->rows, error) ||
           fail(error, "%d x %d pixels is past the limit for a picture; make it smaller",
                source->cols, source->rows);
}

static int compare_floats(const void *a, const void *b) {
    float x = *(const float *)a, y = *(const float *)b;
    return (x > y) - (x < y);
}

// The values that become black and white. Data deeper than 8 bits seldom fills its type's range.
static bool find_stretch(const Source *source, const float *values, size_t count, float ends[2],
                         Error *error) {
    ends[0] = (float)source->black;
    ends[1] = (float)source->white;
    if (source->white - source->black <= 255 && source->white > 1)
        return true;
    float *picked = allocate(STRETCH_SAMPLES, sizeof *picked, error);
    if (!picked)
        return false;
    size_t valid = count - range_of(values, count).voids, step = valid / STRETCH_SAMPLES + 1,
           seen = 0, taken = 0;
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i]) && seen++ % step == 0)
            picked[taken++] = values[i];
    qsort(picked, taken, sizeof *picked, compare_floats);
    size_t clipped = (size_t)(CLIPPED * (double)taken);
    if (taken > 0 && picked[clipped] < picked[taken - 1 - clipped]) {
        ends[0] = picked[clipped];
        ends[1] = picked[taken - 1 - clipped];
    }
    free(picked);
    return true;
}

static bool to_picture(const Source *source, const float *planes, Picture *picture, Error *error) {
    size_t count = area_of(picture->cols, picture->rows), covered = 0;
    float ends[2];
    uint8_t *out = picture->samples = allocate(count, 4, error);
    if (!out || !find_stretch(source, planes, count * (size_t)source->channels, ends, error))
        return false;
    for (size_t i = 0; i < count; i++, out += 4) {
        for (size_t channel = 0; channel < 3; channel++) {
            float value = planes[source->channels == 3 ? channel * count + i : i];
            out[channel] =
                (uint8_t)clamp_float((value - ends[0]) / (ends[1] - ends[0]) * 255 + 0.5F, 0, 255);
            out[3] = isnan(value) ? out[3] : 255;
        }
        covered += out[3] > 0;
    }
    return covered > 0 || fail(error, "does not overlap the terrain");
}

static bool read_picture(Source *source, const Lattice *lattice, Picture *picture, Error *error) {
    *picture = (Picture){lattice->cols, lattice->rows, 4, 255, NULL};
    size_t count = area_of(lattice->cols, lattice->rows);
    float *planes = allocate(count * (size_t)source->channels, sizeof *planes, error);
    Resampler resampler = {0};
    Range range;
    bool ok = planes && resampler_open(&resampler, source, lattice, error);
    for (int channel = 0; ok && channel < source->channels; channel++) {
        ReadOptions reading = {.colour_code = (ColourCode)(COLOUR_RED + channel), .nodata = NAN};
        ok = resampler_read(&resampler, reading, planes + (size_t)channel * count, &range, error);
    }
    resampler_close(&resampler);
    ok = ok && to_picture(source, planes, picture, error);
    free(planes);
    return ok;
}

bool drapes_load(Drapes *drapes, const Terrain *terrain, const Paths *paths, Log *log,
                 Error *error) {
    *drapes = (Drapes){0};
    for (int i = 0; i < min_int(paths->count, MAX_MAPS); i++) {
        const char *path = paths->items[i];
        Source source;
        Lattice lattice;
        bool ok = source_open(&source, path, &(SourceOptions){0}, error);
        if (ok && source.use_palette)
            source.use_palette(&source);
        ok = ok &&
             (source.georef.is_placed || !terrain->georef.is_placed ||
              world_file_read(&source, path, error)) &&
             choose_lattice(terrain, &source, MOST_SIDE, &lattice, error) &&
             read_picture(&source, &lattice, &drapes->pictures[drapes->count++], error) &&
             paths_add_all(&drapes->files, &source.files, error);
        if (ok && source.georef.is_placed != terrain->georef.is_placed)
            notices_advise(
                &log->notices, advice(REMEDY_SAME_GROUND),
                "%s: is stretched over the terrain, since only one of the two is georeferenced",
                path);
        notices_add_all(&log->notices, path, &source.notices);
        source_close(&source);
        if (!ok)
            return fail_in(error, path);
    }
    return true;
}

void drapes_free(Drapes *drapes) {
    for (int i = 0; i < drapes->count; i++)
        picture_free(&drapes->pictures[i]);
    paths_free(&drapes->files);
    *drapes = (Drapes){0};
}
