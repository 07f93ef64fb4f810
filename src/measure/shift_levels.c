#include "measure/shift_levels.h"

#include "base/memory.h"
#include "platform/threads.h"
#include "terrain/regions.h"

enum { WHOLE_SAMPLES = 1100000, WINDOW_SIDE = 128 };

void level_free(Level *level) {
    for (int i = 0; i < level->count; i++)
        free(level->windows[i].before);
    free(level->has_ground);
    *level = (Level){0};
}

static Window *add_window(Level *level, int cols, int rows, Xy corner, Error *error) {
    float *values = allocate(2 * area_of(cols, rows), sizeof *values, error);
    if (!values)
        return NULL;
    Window *window = &level->windows[level->count++];
    *window = (Window){.cols = cols,
                       .rows = rows,
                       .before = values,
                       .after = values + area_of(cols, rows),
                       .corner = corner};
    return window;
}

// A site needs some forty samples, so scattered voids would leave none. One with ground on opposite
// sides takes the mean of that.
static void fill_lone_voids(float *values, int cols, int rows) {
    for (int row = 1; row + 1 < rows; row++)
        for (float *at = values + index_of(1, row, cols);
             at < values + index_of(cols - 1, row, cols); at++) {
            if (!isnan(*at))
                continue;
            float across = (at[-1] + at[1]) / 2;
            *at = isnan(across) ? (at[-cols] + at[cols]) / 2 : across;
        }
}

static void mend(const Window *window) {
    fill_lone_voids(window->before, window->cols, window->rows);
    fill_lone_voids(window->after, window->cols, window->rows);
}

// The whole

// Blocks of the grid that share no sample of the level, read in strips that suit the files.
typedef struct {
    const Pair *pair;
    const Candidates *candidates;
    Level *level;
    Blocks blocks;
    int strip_rows;
    float *counts; // of the samples that went into each value, laid out as the window's
    Progress *progress;
} Reducing;

static void add_strip(const Reducing *reducing, Region strip, const float *values, size_t first) {
    int scale = reducing->level->scale, end = strip.col + strip.cols;
    const Window *window = reducing->level->windows;
    for (int row = strip.row; row < strip.row + strip.rows; row++) {
        size_t to = first + index_of(strip.col / scale, row / scale, window->cols);
        for (int col = strip.col; col < end; to++) {
            float sum = 0, count = 0;
            for (int stop = min_int(col + scale, end); col < stop; col++, values++) {
                sum += isnan(*values) ? 0 : *values;
                count += isnan(*values) ? 0.0F : 1.0F;
            }
            window->before[to] += sum;
            reducing->counts[to] += count;
        }
    }
}

static bool reduce_strip(const Reducing *reducing, Region strip, float *values, Error *error) {
    const Pair *pair = reducing->pair;
    const Window *window = reducing->level->windows;
    if (!terrain_read(pair->terrain, pair->before, strip, values, error))
        return false;
    if (!candidates_keep(reducing->candidates, strip, values, error))
        return false;
    add_strip(reducing, strip, values, 0);
    if (!terrain_read(pair->terrain, pair->after, strip, values, error))
        return false;
    add_strip(reducing, strip, values, area_of(window->cols, window->rows));
    return true;
}

static bool reduce_block(void *context, int index, Error *error) {
    const Reducing *reducing = context;
    Region block = blocks_at(&reducing->blocks, index);
    Blocks strips = {.region = block, .cols = reducing->blocks.cols, .rows = reducing->strip_rows};
    float *values = malloc(area_of(block.cols, reducing->strip_rows) * sizeof *values);
    if (!values)
        return fail_memory(error);
    bool ok = true;
    for (int i = 0; ok && i < blocks_count(&strips); i++)
        ok = reduce_strip(reducing, blocks_at(&strips, i), values, error);
    free(values);
    if (!ok)
        return false;
    return progress_advance(reducing->progress, 1.0 / blocks_count(&reducing->blocks), error);
}

// The mean of less than half a block is too far from that of the whole to be of use.
static void take_means(const Reducing *reducing) {
    const Level *level = reducing->level;
    const Window *window = level->windows;
    size_t count = area_of(window->cols, window->rows);
    float half = (float)level->scale * (float)level->scale / 2;
    for (size_t i = 0; i < count; i++)
        level->has_ground[i] = reducing->counts[i] > 0 && reducing->counts[count + i] > 0;
    for (size_t i = 0; i < 2 * count; i++)
        window->before[i] =
            reducing->counts[i] > half ? window->before[i] / reducing->counts[i] : NAN;
}

bool level_read_whole(Level *level, const Pair *pair, const Candidates *candidates,
                      Progress *progress, Error *error) {
    const Grid *grid = &pair->terrain->grid;
    int scale = 1;
    while (area_of(divide_up(grid->cols, scale), divide_up(grid->rows, scale)) > WHOLE_SAMPLES)
        scale *= 2;
    *level = (Level){.scale = scale};
    int cols = divide_up(grid->cols, scale), rows = divide_up(grid->rows, scale);
    level->has_ground = allocate(area_of(cols, rows), sizeof(bool), error);
    if (!level->has_ground || !add_window(level, cols, rows, (Xy){0}, error))
        return false;
    Region usual = terrain_block(pair->terrain, 0);
    Reducing reducing = {.pair = pair,
                         .candidates = candidates,
                         .level = level,
                         .blocks = {.region = grid_region(grid),
                                    .cols = divide_up(usual.cols, scale) * scale,
                                    .rows = divide_up(usual.rows, scale) * scale},
                         .strip_rows = usual.rows,
                         .counts = allocate(2 * area_of(cols, rows), sizeof(float), error),
                         .progress = progress};
    if (!reducing.counts)
        return false;
    bool ok = parallel_try(blocks_count(&reducing.blocks), reduce_block, &reducing, error);
    take_means(&reducing);
    mend(level->windows);
    free(reducing.counts);
    return ok;
}

// Windows

static bool has_window_at(const Level *level, Xy corner) {
    for (int i = 0; i < level->count; i++)
        if (xy_same(level->windows[i].corner, corner))
            return true;
    return false;
}

// Of the samples with ground, in order of rows, one is picked in each equal share. Where in its
// share follows the golden ratio, so that the windows do not line up in a column.
static bool place_windows(Level *level, const Level *whole, Error *error) {
    const Window *all = whole->windows;
    int samples = all->cols * all->rows, with_ground = 0;
    for (int i = 0; i < samples; i++)
        with_ground += whole->has_ground[i];
    int picked = 0;
    for (int i = 0, passed = 0; i < samples && picked < MAX_WINDOWS; i++) {
        double due = (picked + fmod(picked * 0.618034, 1)) * with_ground / MAX_WINDOWS;
        if (!whole->has_ground[i] || ++passed <= due)
            continue;
        picked++;
        int col = i % all->cols * whole->scale + whole->scale / 2;
        int row = i / all->cols * whole->scale + whole->scale / 2;
        Xy corner = {col - col % WINDOW_SIDE, row - row % WINDOW_SIDE};
        if (!has_window_at(level, corner) &&
            !add_window(level, WINDOW_SIDE, WINDOW_SIDE, corner, error))
            return false;
    }
    return true;
}

typedef struct {
    const Level *level;
    const Pair *pair;
    const Candidates *candidates;
} WindowReading;

static bool read_window(void *context, int index, Error *error) {
    const WindowReading *reading = context;
    const Pair *pair = reading->pair;
    const Window *window = &reading->level->windows[index];
    Region region = {(int)window->corner.x, (int)window->corner.y, window->cols, window->rows};
    if (!terrain_read(pair->terrain, pair->before, region, window->before, error))
        return false;
    if (!candidates_keep(reading->candidates, region, window->before, error))
        return false;
    region.col -= (int)reading->level->shifted.x;
    region.row -= (int)reading->level->shifted.y;
    if (!terrain_read(pair->terrain, pair->after, region, window->after, error))
        return false;
    mend(window);
    return true;
}

bool level_read_windows(Level *level, const Level *whole, const Pair *pair,
                        const Candidates *candidates, Xy shift, Error *error) {
    *level = (Level){.scale = 1, .shifted = {round(shift.x), round(shift.y)}};
    if (!place_windows(level, whole, error))
        return false;
    WindowReading reading = {.level = level, .pair = pair, .candidates = candidates};
    return parallel_try(level->count, read_window, &reading, error);
}

// Halving

// Three of four samples will do, so that scattered voids do not grow.
static void halve(const float *values, int cols, const Window *half, float *out) {
    for (int row = 0; row < half->rows; row++)
        for (int col = 0; col < half->cols; col++) {
            float sum = 0, count = 0;
            for (int i = 0; i < 4; i++) {
                float value = values[index_of(2 * col + i % 2, 2 * row + i / 2, cols)];
                sum += isnan(value) ? 0 : value;
                count += isnan(value) ? 0.0F : 1.0F;
            }
            *out++ = count >= 3 ? sum / count : NAN;
        }
}

bool level_halve(Level *half, const Level *level, Error *error) {
    *half = (Level){.scale = 2 * level->scale, .shifted = level->shifted};
    for (const Window *window = level->windows; window < level->windows + level->count; window++) {
        Xy corner = {window->corner.x / 2, window->corner.y / 2};
        Window *smaller = add_window(half, window->cols / 2, window->rows / 2, corner, error);
        if (!smaller)
            return false;
        halve(window->before, window->cols, smaller, smaller->before);
        halve(window->after, window->cols, smaller, smaller->after);
    }
    return true;
}
