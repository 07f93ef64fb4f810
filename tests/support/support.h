// What all tests share: cmocka, seeded randomness, made-up terrains, files, and the real program.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>
#undef fail // cmocka's; the project has its own

#include "base/memory.h"
#include "formats/picture.h"
#include "scene/scenery.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

// A test that runs in an empty folder of its own.
#define CASE(name) cmocka_unit_test_setup_teardown(name, enter_scratch, leave_scratch)
#define RUN_TESTS(...)                                                                             \
    int main(void) {                                                                               \
        struct CMUnitTest tests[] = {__VA_ARGS__};                                                 \
        skip_listed(tests, COUNT_OF(tests));                                                       \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

int enter_scratch(void **state);
int leave_scratch(void **state);

// Has those tests skip whose names are lines of the file that the environment's SKIP_LIST names.
void skip_listed(struct CMUnitTest *tests, int count);

// Ends the test as failed.
_Noreturn void fail_at(const char *file, int line, const char *format, ...) PRINTF_LIKE(3);

#define require(condition) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, "%s", #condition))
#define assert_ok(call, error) ((call) ? (void)0 : fail_at(__FILE__, __LINE__, "%s", (error).text))
#define assert_near(got, want, tolerance)                                                          \
    check_range(got, (want) - (tolerance), (want) + (tolerance), __FILE__, __LINE__)
#define assert_between(got, low, high) check_range(got, low, high, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_range(double got, double low, double high, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

// Each test starts from the same state, which the environment's SEED chooses.
double random_between(double low, double high);
int random_below(int count);

// Rugged heights from 0 to `relief`, different at each call, for free().
float *rugged_heights(int cols, int rows, double relief);

// A terrain of such maps, with its floor at 0.
Terrain rugged_terrain(Grid grid, int maps, double relief);

// The same with every height at 0, and room for a relief.
Terrain level_terrain(Grid grid, int maps, double relief);

// Sets a block of one map to a height.
void set_block(Terrain *terrain, int map, Region block, float height_m);

// One sample, counted in rows from the north-west, in metres. NaN for a void.
double sample_m(const Terrain *terrain, int map, size_t index);

bool is_void_in_any(const Terrain *terrain, int col, int row);
size_t void_count(const Terrain *terrain);

// NaN for a void.
double height_of_sample(const Surface *surface, int col, int row);
Slope slope_of_sample(const Surface *surface, int col, int row);

// With no materials.
Scenery scenery_of(const Terrain *terrain);

// A ray with no end.
bool raycast(const Surface *surface, Vec3 origin, Vec3 direction, Vec3 *hit);

// Makes voids of some blocks and some single samples.
void punch_voids(Terrain *terrain);

// Saves an input for the fuzzers, if TERRAMORPH_SEEDS names a folder.
void keep_seed(const void *data, size_t size);

void write_file(const char *path, const void *data, size_t size);
void write_text(const char *path, const char *text);

// The whole file and a terminating zero, for free().
uint8_t *read_file(const char *path, size_t *size);

// Writes a 16-bit grey PNG in which `white` metres is full white.
void write_heights_png(const char *path, const float *heights, int cols, int rows, double white);

// A PNG of 2 by 2 samples at a share of white.
void write_level(const char *path, float level);

void write_rugged_png(const char *path, int cols, int rows);
// Writes floats as a raw file.
void write_r32(const char *path, const float *heights, size_t count);

Picture read_picture(const char *path);

static inline const uint8_t *pixel_at(const Picture *picture, int x, int y) {
    return (const uint8_t *)picture->samples +
           index_of(x, y, picture->cols) * (size_t)picture->channels;
}

// A channel of a 16-bit picture, from 0 to 1.
static inline double share_at(const Picture *picture, int x, int y, int channel) {
    size_t pixel = index_of(x, y, picture->cols) * (size_t)picture->channels;
    return ((const uint16_t *)picture->samples)[pixel + (size_t)channel] / 65535.0;
}

// The share of pixels in which a channel differs by more than `tolerance`.
double share_different(const Picture *a, const Picture *b, int tolerance);

enum { CAPTURE_SIZE = 16384 };

typedef struct {
    int status;
    char out[CAPTURE_SIZE], err[CAPTURE_SIZE];
} Run;

// Runs a shell command with no display and with terramorph on the PATH, and requires the exit
// status unless that is ANY_STATUS. The result lasts until the next call.
enum { ANY_STATUS = -1 };
const Run *shell(int status, const char *format, ...) PRINTF_LIKE(2);

// Skips the test if a program is not installed.
void need_program(const char *name);

// The same for the packages of `npm install --prefix tests`.
void need_node_modules(void);

// The number after the first place where a label stands in a text.
double number_after(const char *text, const char *label);

// The number after the first "key": in JSON text.
double json_value(const char *json, const char *key);
