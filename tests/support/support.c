#include "support.h"

#include <unistd.h>

#include "base/text.h"
#include "terrain/raycast.h"

static uint64_t random_state;
static char scratch[64];

int enter_scratch(void **state) {
    (void)state;
    const char *seed = getenv("SEED");
    random_state = seed ? strtoull(seed, NULL, 10) : 1;
    snprintf(scratch, sizeof scratch, "/tmp/terramorph-test-XXXXXX");
    return mkdtemp(scratch) && chdir(scratch) == 0 ? 0 : -1;
}

int leave_scratch(void **state) {
    (void)state;
    return chdir("/") == 0 ? shell(ANY_STATUS, "rm -rf %s", scratch)->status : -1;
}

TEST(skipped) {
    skip();
}

void skip_listed(struct CMUnitTest *tests, int count) {
    const char *path = getenv("SKIP_LIST");
    if (!path || !*path)
        return;
    FILE *list = fopen(path, "r");
    require(list);
    for (char line[256]; fgets(line, sizeof line, list);) {
        line[strcspn(line, "\n")] = '\0';
        for (int i = 0; i < count; i++)
            if (strcmp(tests[i].name, line) == 0)
                tests[i] = (struct CMUnitTest){.name = tests[i].name, .test_func = skipped};
    }
    fclose(list);
}

void fail_at(const char *file, int line, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vprint_error(format, args);
    va_end(args);
    print_error("\n");
    _fail(file, line);
    abort();
}

void check_range(double got, double low, double high, const char *file, int line) {
    if (!(got >= low && got <= high))
        fail_at(file, line, "%.10g is not between %.10g and %.10g", got, low, high);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part))
        fail_at(file, line, "'%s' is not in: %s", part, text);
}

double random_between(double low, double high) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return lerp(low, high, (double)(random_state >> 11) / 0x1p53);
}

int random_below(int count) {
    return (int)random_between(0, count);
}

// Adds bilinear noise whose amplitude is its wavelength.
static void add_octave(float *heights, int cols, int rows, double wavelength) {
    int across = (int)(cols / wavelength) + 2, down = (int)(rows / wavelength) + 2;
    double *knots = calloc(area_of(across, down), sizeof *knots);
    require(knots);
    for (size_t i = 0; i < area_of(across, down); i++)
        knots[i] = random_between(0, wavelength);
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            double x = col / wavelength, y = row / wavelength, u = x - floor(x);
            const double *k = knots + index_of((int)x, (int)y, across);
            heights[index_of(col, row, cols)] +=
                (float)lerp(lerp(k[0], k[1], u), lerp(k[across], k[across + 1], u), y - floor(y));
        }
    free(knots);
}

float *rugged_heights(int cols, int rows, double relief) {
    size_t count = area_of(cols, rows);
    float *heights = calloc(count, sizeof *heights), low = INFINITY, high = -INFINITY;
    require(heights);
    for (int size = 1; size < max_int(cols, rows); size *= 2)
        add_octave(heights, cols, rows, size * 1.13);
    for (size_t i = 0; i < count; i++) {
        low = min_float(low, heights[i]);
        high = max_float(high, heights[i]);
    }
    for (size_t i = 0; i < count; i++)
        heights[i] = (heights[i] - low) / (high - low) * (float)relief;
    return heights;
}

Terrain rugged_terrain(Grid grid, int maps, double relief) {
    Terrain terrain = {.grid = grid, .map_count = maps, .top_m = relief};
    for (int i = 0; i < maps; i++) {
        terrain.held[i] = rugged_heights(grid.cols, grid.rows, relief);
        terrain.facts[i].path = text_copy("made-up.png");
        terrain.facts[i].name = text_copy("made-up.png");
    }
    return terrain;
}

Terrain level_terrain(Grid grid, int maps, double relief) {
    Terrain terrain = rugged_terrain(grid, maps, 0);
    terrain.top_m = relief;
    return terrain;
}

void set_block(Terrain *terrain, int map, Region block, float height_m) {
    for (int row = block.row; row < block.row + block.rows; row++)
        for (int col = block.col; col < block.col + block.cols; col++)
            terrain->held[map][index_of(col, row, terrain->grid.cols)] = height_m;
}

double sample_m(const Terrain *terrain, int map, size_t index) {
    size_t cols = (size_t)terrain->grid.cols;
    float sample;
    terrain_peek(terrain, map, (Region){(int)(index % cols), (int)(index / cols), 1, 1}, &sample);
    return terrain->base_m + sample;
}

bool is_void_in_any(const Terrain *terrain, int col, int row) {
    for (int map = 0; map < terrain->map_count; map++)
        if (isnan(sample_m(terrain, map, index_of(col, row, terrain->grid.cols))))
            return true;
    return false;
}

size_t void_count(const Terrain *terrain) {
    uint64_t count;
    Error error;
    assert_ok(terrain_count_voids(terrain, &count, NULL, &error), error);
    return count;
}

double height_of_sample(const Surface *surface, int col, int row) {
    double height_m;
    surface_peek(surface, (Region){col, row, 1, 1}, &height_m);
    return height_m;
}

Slope slope_of_sample(const Surface *surface, int col, int row) {
    double heights_m[9];
    surface_peek(surface, (Region){col - 1, row - 1, 3, 3}, heights_m);
    return slope_among(heights_m + 4, 3, &surface->terrain->grid);
}

Scenery scenery_of(const Terrain *terrain) {
    Scenery scenery;
    static const Materials none;
    Error error;
    assert_ok(scenery_build(&scenery, terrain, &none, NULL, &error), error);
    return scenery;
}

bool raycast(const Surface *surface, Vec3 origin, Vec3 direction, Vec3 *hit) {
    return surface_raycast(surface,
                           (Ray){.origin = origin, .direction = direction, .far_m = INFINITY}, hit);
}

void punch_voids(Terrain *terrain) {
    int cols = terrain->grid.cols, rows = terrain->grid.rows;
    for (int hole = 0; hole < 12; hole++) {
        int side = hole < 4 ? min_int(cols, rows) / 5 : 1, west = random_below(cols),
            north = random_below(rows);
        for (int row = north; row < min_int(north + side, rows); row++)
            for (int col = west; col < min_int(west + side, cols); col++)
                terrain->held[hole % terrain->map_count][index_of(col, row, cols)] = NAN;
    }
    terrain->lowest_m = terrain->floor_m;
}

double share_different(const Picture *a, const Picture *b, int tolerance) {
    require(a->cols == b->cols && a->rows == b->rows);
    int count = 0;
    for (int y = 0; y < a->rows; y++)
        for (int x = 0; x < a->cols; x++) {
            const uint8_t *p = pixel_at(a, x, y), *q = pixel_at(b, x, y);
            count +=
                max_int(abs(p[0] - q[0]), max_int(abs(p[1] - q[1]), abs(p[2] - q[2]))) > tolerance;
        }
    return count / (double)area_of(a->cols, a->rows);
}
