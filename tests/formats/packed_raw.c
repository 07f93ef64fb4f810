// A raw file in an archive has one position for all its readers, who must take turns.
#include "formats/source.h"
#include "platform/threads.h"
#include "support.h"

enum { SIDE = 256 };

// The right half of a row, so that each read must seek.
static bool check_row(void *context, int row, Error *error) {
    Source *source = context;
    float samples[SIDE / 2];
    if (!source->read(source, 0, (Region){SIDE / 2, row, SIDE / 2, 1}, samples, error))
        return false;
    for (int i = 0; i < SIDE / 2; i++)
        if (samples[i] != (float)index_of(SIDE / 2 + i, row, SIDE)) {
            error_set(error, ERROR_FAILED, "row %d is wrong", row);
            return false;
        }
    return true;
}

TEST(threads_read_a_gzipped_raw_file) {
    static uint16_t samples[SIDE * SIDE];
    for (int i = 0; i < COUNT_OF(samples); i++)
        samples[i] = (uint16_t)i;
    write_file("a.r16", samples, sizeof samples);
    shell(0, "gzip a.r16");
    Source source;
    Error error;
    assert_ok(source_open(&source, "a.r16.gz", &(SourceOptions){0}, &error), error);
    assert_true(source_is_packed(&source));
    assert_ok(check_row(&source, 0, &error), error);
    assert_ok(parallel_try(SIDE, check_row, &source, &error), error);
    source_close(&source);
}

// Else a large one would be copied to a scratch file, and read by one thread at a time.
TEST(a_plain_raw_file_is_not_taken_for_a_packed_one) {
    write_file("a.r16", (uint16_t[4]){0}, 4 * sizeof(uint16_t));
    Source source;
    Error error;
    assert_ok(source_open(&source, "a.r16", &(SourceOptions){0}, &error), error);
    assert_false(source_is_packed(&source));
    source_close(&source);
}

RUN_TESTS(CASE(threads_read_a_gzipped_raw_file),
          CASE(a_plain_raw_file_is_not_taken_for_a_packed_one))
