// Any region of a source holds the right samples, whichever threads read it.
#include <sys/statvfs.h>

#include "formats/source.h"
#include "platform/scratch.h"
#include "platform/threads.h"
#include "support.h"

// More bytes than a raw file is read at a time, even at one a sample.
enum { COLS = 401, ROWS = 203, REGIONS = 64 };

static int value_at(int col, int row, int count) {
    return (col * 131 + row * 977) % count;
}

typedef struct {
    Source source;
    int count, lowest; // of the values
    Region regions[REGIONS];
} Reading;

static bool check_region(void *context, int index, Error *error) {
    Reading *reading = context;
    Region region = reading->regions[index];
    float *samples = allocate(area_of(region.cols, region.rows), sizeof *samples, error);
    if (!samples)
        return false;
    bool ok = reading->source.read(&reading->source, 0, region, samples, error);
    size_t wrong = 0;
    for (int row = 0; row < region.rows; row++)
        for (int col = 0; col < region.cols; col++) {
            int want =
                reading->lowest + value_at(region.col + col, region.row + row, reading->count);
            wrong += samples[index_of(col, row, region.cols)] != (float)want;
        }
    free(samples);
    if (ok && wrong > 0)
        error_set(error, ERROR_FAILED, "%zu samples of region %d are wrong", wrong, index);
    return ok && wrong == 0;
}

static Region random_region(void) {
    int col = random_below(COLS), row = random_below(ROWS);
    return (Region){col, row, 1 + random_below(COLS - col), 1 + random_below(ROWS - row)};
}

static void check_regions(const char *path, RawLayout layout, int count, int lowest) {
    Reading reading = {.count = count,
                       .lowest = lowest,
                       .regions = {{5, 7, 1, 1}, {0, 0, COLS, ROWS}, {0, 9, COLS, ROWS - 11}}};
    for (int i = 3; i < REGIONS; i++)
        reading.regions[i] = random_region();
    Error error;
    assert_ok(source_open(&reading.source, path, &(SourceOptions){.raw = layout}, &error), error);
    assert_ok(check_region(&reading, 0, &error), error);
    assert_ok(parallel_try(REGIONS, check_region, &reading, &error), error);
    source_close(&reading.source);
}

static void write_raw(const char *path, RawLayout layout, int size, int count, int lowest) {
    FILE *file = fopen(path, "wb");
    require(file);
    for (int i = 0; i < COLS * ROWS; i++) {
        int value = lowest + value_at(i % COLS, i / COLS, count);
        uint32_t bits = (uint32_t)value;
        if (layout.type == RAW_F32)
            memcpy(&bits, &(float){(float)value}, sizeof bits);
        for (int byte = 0; byte < size; byte++)
            putc((int)(bits >> 8 * (layout.big_endian ? size - 1 - byte : byte) & 255), file);
    }
    fclose(file);
}

TEST(raw_files_of_every_type_and_byte_order) {
    static const struct {
        RawType type;
        int size, count, lowest;
    } kinds[] = {{RAW_U8, 1, 256, 0},
                 {RAW_U16, 2, 65536, 0},
                 {RAW_I16, 2, 65536, -32768},
                 {RAW_F32, 4, 200000, -70000}};
    for (int i = 0; i < 2 * COUNT_OF(kinds); i++) {
        int count = kinds[i / 2].count, lowest = kinds[i / 2].lowest;
        RawLayout layout = {
            .cols = COLS, .rows = ROWS, .type = kinds[i / 2].type, .big_endian = i % 2};
        write_raw("a.raw", layout, kinds[i / 2].size, count, lowest);
        check_regions("a.raw", layout, count, lowest);
    }
}

static void write_numbers(const char *path, const char *header, bool with_places) {
    FILE *file = fopen(path, "w");
    require(file);
    fputs(header, file);
    for (int i = 0; i < COLS * ROWS; i++) {
        if (with_places)
            fprintf(file, "%d %d ", i % COLS, -(i / COLS));
        fprintf(file, "%d\n", value_at(i % COLS, i / COLS, 999));
    }
    fclose(file);
}

TEST(formats_that_are_read_whole) {
    write_numbers("a.pgm", "P2 401 203 999\n", false);
    check_regions("a.pgm", (RawLayout){0}, 999, 0);
    write_numbers("a.asc", "ncols 401\nnrows 203\ncellsize 1\n", false);
    check_regions("a.asc", (RawLayout){0}, 999, 0);
    write_numbers("a.xyz", "x y z\n", true);
    check_regions("a.xyz", (RawLayout){0}, 999, 0);
}

// Threads that read after a failure must not be given what was half decoded.
TEST(a_read_that_failed_fails_again) {
    static const char *const cases[][2] = {{"P2 2 2 4 0 1 2 5\n", "sample 4"},
                                           {"ncols 2\nnrows 2\ncellsize 1\n1 2 3\n", "3 values"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_text("a", cases[i][0]);
        Source source;
        Error error;
        assert_ok(source_open(&source, "a", &(SourceOptions){0}, &error), error);
        for (int attempt = 0; attempt < 2; attempt++) {
            float samples[4];
            error = (Error){0};
            assert_false(source.read(&source, 0, (Region){0, 0, 2, 2}, samples, &error));
            assert_contains(error.text, cases[i][1]);
        }
        source_close(&source);
    }
}

// The file is sparse, so it takes no room.
TEST(the_far_corner_of_a_raw_file_of_the_widest_rows) {
    shell(0, "truncate -s $((1048576 * 5000 * 2 - 4)) a.r16 && printf '\\1\\2\\3\\4' >>a.r16");
    Source source;
    Error error;
    SourceOptions options = {.raw = {.cols = MAX_SIDE, .rows = 5000}};
    assert_ok(source_open(&source, "a.r16", &options, &error), error);
    float samples[4];
    assert_ok(source.read(&source, 0, (Region){MAX_SIDE - 2, 4998, 2, 2}, samples, &error), error);
    assert_memory_equal(samples, ((float[]){0, 0, 0x201, 0x403}), sizeof samples);
    source_close(&source);
}

TEST(a_copy_that_only_saves_time_leaves_most_of_the_disk) {
    struct statvfs disk;
    require(statvfs(".", &disk) == 0);
    uint64_t free_bytes = (uint64_t)disk.f_bavail * disk.f_frsize;
    setenv("TMPDIR", ".", 1);
    assert_true(scratch_can_spare(free_bytes / 16));
    assert_false(scratch_can_spare(free_bytes / 2));
    unsetenv("TMPDIR");
}

RUN_TESTS(CASE(a_copy_that_only_saves_time_leaves_most_of_the_disk),
          CASE(raw_files_of_every_type_and_byte_order), CASE(formats_that_are_read_whole),
          CASE(a_read_that_failed_fails_again),
          CASE(the_far_corner_of_a_raw_file_of_the_widest_rows))
