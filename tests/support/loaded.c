#include "loaded.h"

#include "base/text.h"
#include "cli/remedies.h"
#include "formats/extremes.h"
#include "options/options.h"
#include "platform/threads.h"

static Terrain last_loaded;
static char notices_text[CAPTURE_SIZE];
static Error error;

static void keep_as_seed(const Paths *maps) {
    if (getenv("TERRAMORPH_SEEDS") && maps->count > 0)
        shell(ANY_STATUS, "cp '%s' \"$TERRAMORPH_SEEDS/$(cksum <'%s' | tr -d ' ')\"",
              maps->items[0], maps->items[0]);
}

static size_t memory_bytes_for(LoadWay way) {
    if (way == LOAD_USUAL)
        return 0;
    if (way == LOAD_SAVING)
        return grid_samples(&last_loaded.grid) * sizeof(float) - 1;
    return 1;
}

static bool load(Terrain *terrain, LoadWay way, const char *format, va_list args) {
    char line[2048];
    vsnprintf(line, sizeof line, format, args);
    const char *words[128] = {"terramorph", "info"};
    int count = 2;
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " "))
        words[count++] = word;
    Options options;
    assert_ok(options_parse(&options, count, words, &error), error);
    keep_as_seed(&options.maps);
    options.load.memory_bytes = memory_bytes_for(way);
    options.load.wants_preview = way == LOAD_PREVIEW;

    Log log = {0};
    bool ok = terrain_load(terrain, &options.maps, &options.load, &log, &error);
    *notices_text = '\0';
    for (int i = 0; i < log.notices.count; i++)
        text_append(notices_text, sizeof notices_text, "%s\n",
                    notice_sentence(&log.notices.items[i]).text);
    notices_free(&log.notices);
    options_free(&options);
    return ok;
}

void load_terrain(Terrain *terrain, LoadWay way, const char *format, ...) {
    va_list args;
    va_start(args, format);
    bool ok = load(terrain, way, format, args);
    va_end(args);
    assert_ok(ok, error);
}

const Terrain *loaded(const char *format, ...) {
    terrain_free(&last_loaded);
    va_list args;
    va_start(args, format);
    bool ok = load(&last_loaded, LOAD_USUAL, format, args);
    va_end(args);
    assert_ok(ok, error);
    return &last_loaded;
}

const char *said(void) {
    return notices_text;
}

const char *refused(const char *format, ...) {
    terrain_free(&last_loaded);
    va_list args;
    va_start(args, format);
    bool ok = load(&last_loaded, LOAD_USUAL, format, args);
    va_end(args);
    if (ok)
        fail_at(__FILE__, __LINE__, "%s was not refused", last_loaded.facts[0].path);
    static Sentence sentence;
    sentence = error_sentence(&error);
    return sentence.text;
}

float *read_whole_map(const Terrain *terrain, int map) {
    float *values = calloc(grid_samples(&terrain->grid), sizeof *values);
    require(values);
    assert_ok(terrain_read(terrain, map, grid_region(&terrain->grid), values, &error), error);
    return values;
}

// Regions at random, to read on all cores.
enum { TRIALS = 24, TRIAL_SIDE = 300 };

typedef struct {
    const Terrain *held, *lazy;
    Region regions[TRIALS];
} Trials;

static bool run_trial(void *context, int index, Error *failure) {
    const Trials *trials = context;
    Region region = trials->regions[index];
    size_t count = area_of(region.cols, region.rows);
    float *want = allocate(3 * count, sizeof *want, failure);
    if (!want)
        return false;
    float *read = want + count, *peeked = read + count;
    int map = index % trials->held->map_count;
    terrain_peek(trials->held, map, region, want);
    terrain_peek(trials->lazy, map, region, peeked);
    bool ok = terrain_read(trials->lazy, map, region, read, failure);
    for (size_t i = 0; i < count && ok; i++) {
        bool is_void = isnan(want[i]) && isnan(read[i]) && isnan(peeked[i]);
        if (!is_void && (read[i] != want[i] || peeked[i] != want[i]))
            ok = fail(failure, "map %d is %.9g held, %.9g read and %.9g peeked", map, want[i],
                      read[i], peeked[i]);
    }
    free(want);
    return ok;
}

static void assert_bounds_are_tight(const Terrain *terrain) {
    Range all = EMPTY_RANGE;
    for (int map = 0; map < terrain->map_count; map++) {
        float *values = read_whole_map(terrain, map);
        all = range_join(all, range_of(values, grid_samples(&terrain->grid)));
        free(values);
    }
    assert_near(terrain->lowest_m, fmin(terrain->base_m + all.low, terrain->floor_m), 0);
    assert_near(terrain->top_m, fmax(terrain->base_m + all.high, terrain->floor_m), 0);
}

void assert_on_demand_equals_held(const char *arguments) {
    const Terrain *held = loaded("%s", arguments);
    require(held->held[0] && !held->open_maps);
    assert_bounds_are_tight(held);
    static const struct {
        LoadWay way;
        const char *threads;
    } ways[] = {{LOAD_ON_DEMAND, "5"}, {LOAD_SAVING, "1"}};
    for (int i = 0; i < COUNT_OF(ways); i++) {
        setenv("TERRAMORPH_THREADS", ways[i].threads, 1);
        Terrain lazy;
        load_terrain(&lazy, ways[i].way, "%s", arguments);
        require(lazy.open_maps && !lazy.held[0]);
        assert_memory_equal(&lazy.grid, &held->grid, sizeof(Grid));
        assert_true(lazy.floor_m == held->floor_m && lazy.top_m == held->top_m);
        assert_memory_equal(&lazy.median_ground_m, &held->median_ground_m, sizeof(double));
        assert_int_equal(void_count(&lazy), void_count(held));
        Trials trials = {.held = held, .lazy = &lazy};
        for (int trial = 0; trial < TRIALS; trial++)
            trials.regions[trial] = (Region){.col = random_below(held->grid.cols + 20) - 20,
                                             .row = random_below(held->grid.rows + 20) - 20,
                                             .cols = 1 + random_below(TRIAL_SIDE),
                                             .rows = 1 + random_below(TRIAL_SIDE)};
        assert_ok(parallel_try(TRIALS, run_trial, &trials, &error), error);
        assert_ok(terrain_check(&lazy, &error), error);
        terrain_free(&lazy);
    }
    unsetenv("TERRAMORPH_THREADS");
}

void check_heights(const Terrain *got, const double *want, size_t count, double tolerance,
                   const char *file, int line) {
    if (grid_samples(&got->grid) != count)
        fail_at(file, line, "%s: %d x %d samples, not %zu", got->facts[0].path, got->grid.cols,
                got->grid.rows, count);
    for (size_t i = 0; i < count; i++) {
        double height = sample_m(got, 0, i);
        if (isnan(want[i]) ? !isnan(height) : !(fabs(height - want[i]) <= tolerance))
            fail_at(file, line, "%s: sample %zu is %.9g, not %.9g", got->facts[0].path, i, height,
                    want[i]);
    }
}

double plane_height(Xy coordinates) {
    return 100 + 0.1 * (coordinates.x - 500000) + 0.2 * (coordinates.y - 5000000);
}

size_t check_plane(const Terrain *terrain, double tolerance) {
    const Grid *grid = &terrain->grid;
    for (int map = 0; map < terrain->map_count; map++) {
        float *values = read_whole_map(terrain, map);
        for (int row = 0; row < grid->rows; row++)
            for (int col = 0; col < grid->cols; col++) {
                double height_m = terrain->base_m + values[index_of(col, row, grid->cols)];
                Xy at = terrain_coordinates(terrain, grid_x(grid, col), grid_z(grid, row));
                if (!isnan(height_m))
                    assert_near(height_m, plane_height(at), tolerance);
            }
        free(values);
    }
    return grid_samples(grid) - void_count(terrain);
}

void write_grid(const char *path, const float *heights, GridPlace place) {
    FILE *file = fopen(path, "w");
    require(file);
    fprintf(file,
            "ncols %d\nnrows %d\nxllcenter %f\nyllcenter %f\ncellsize %f\nnodata_value -9999\n",
            place.cols, place.rows, place.west, place.south, place.cell);
    for (size_t i = 0; i < area_of(place.cols, place.rows); i++)
        fprintf(file, "%.9g%c", isnan(heights[i]) ? -9999 : heights[i],
                (i + 1) % (size_t)place.cols ? ' ' : '\n');
    fclose(file);
}

float *plane_heights(GridPlace place) {
    float *heights = calloc(area_of(place.cols, place.rows), sizeof *heights);
    require(heights);
    for (int row = 0; row < place.rows; row++)
        for (int col = 0; col < place.cols; col++) {
            Xy at = {place.west + col * place.cell,
                     place.south + (place.rows - 1 - row) * place.cell};
            heights[index_of(col, row, place.cols)] = (float)plane_height(at);
        }
    return heights;
}

void write_plane(const char *path, int cols, int rows, double cell, double west, double south) {
    FILE *file = fopen(path, "w");
    require(file);
    fprintf(file, "ncols %d\nnrows %d\nxllcenter %f\nyllcenter %f\ncellsize %f\n", cols, rows, west,
            south, cell);
    for (int row = rows - 1; row >= 0; row--)
        for (int col = 0; col < cols; col++)
            fprintf(file, "%.4f%c", plane_height((Xy){west + col * cell, south + row * cell}),
                    col < cols - 1 ? ' ' : '\n');
    fclose(file);
}

void write_tiff(const char *path, int cols, const char *values, const char *options) {
    int count = 1;
    for (const char *letter = values; *letter; letter++)
        count += *letter == ' ';
    char text[CAPTURE_SIZE];
    snprintf(text, sizeof text,
             "ncols %d\nnrows %d\nxllcorner 500000\nyllcorner 5000000\ncellsize 10\n%s\n", cols,
             count / cols, values);
    write_text(".values", text);
    shell(0,
          "gdal_translate -q -oo DATATYPE=Float64 -ot Float32 -a_srs EPSG:32610 %s .values '%s' && "
          "rm .values",
          options, path);
}

double diff_value(const char *arguments, const char *key) {
    return json_value(shell(0, "terramorph diff --json %s", arguments)->out, key);
}
