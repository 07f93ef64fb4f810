// Writing GeoTIFFs, as GDAL reads them back.
#include "formats/geotiff.h"
#include "formats/source.h"
#include "support.h"

enum { COLS = 1100, ROWS = 530 };

static float values[COLS * ROWS];

static bool fill_values(void *context, Region region, float *out, Error *error) {
    if (context && region.row >= *(const int *)context) {
        error_set(error, ERROR_FAILED, "a.asc: row %d is bad", region.row);
        return false;
    }
    region_copy(values, COLS, region, out);
    return true;
}

static bool write_samples(const char *path, const Samples *samples, Error *error) {
    Outputs outputs = {0};
    bool ok = outputs_open(&outputs, path, error) &&
              geotiff_write(&outputs, path, samples, &(Georef){0}, error) &&
              outputs_commit(&outputs, error);
    outputs_discard(&outputs);
    return ok;
}

// Any finite float but the nodata value.
static float random_bits(void) {
    uint32_t bits = (uint32_t)random_below(1 << 16) << 16 | (uint32_t)random_below(1 << 16);
    float value;
    memcpy(&value, &bits, sizeof value);
    return fabsf(value) < 1e30F ? value : 1;
}

// A kind of ground for each column of tiles. The last does not compress at all.
static float sample_at(int col, int row) {
    switch (col / 256) {
    case 0:
        return col % (row + 1) == 0 ? 5.25F : 0; // runs of every length
    case 1:
        return row < 300 ? NAN : (float)(100 * sin(col / 40.0) + row);
    case 2:
        return row % 8 == 0 ? 0 : random_bits();
    default:
        return random_bits();
    }
}

static void assert_reads_back(const char *path) {
    Source source;
    Error error;
    static float got[COLS * ROWS];
    assert_ok(source_open(&source, path, &(SourceOptions){0}, &error), error);
    assert_true(source.block_cols == 256 && source.block_rows == 256);
    assert_ok(source.read(&source, 0, (Region){0, 0, COLS, ROWS}, got, &error), error);
    for (size_t i = 0; i < area_of(COLS, ROWS); i++)
        require(isnan(values[i]) ? isnan(got[i]) : got[i] == values[i]);
    source_close(&source);
}

TEST(every_float_is_kept_and_the_bytes_are_the_same_on_any_number_of_threads) {
    for (int i = 0; i < COLS * ROWS; i++)
        values[i] = sample_at(i % COLS, i / COLS);
    Samples samples = {.cols = COLS, .rows = ROWS, .fill = fill_values};
    Error error;
    setenv("TERRAMORPH_THREADS", "1", 1);
    assert_ok(write_samples("one.tif", &samples, &error), error);
    setenv("TERRAMORPH_THREADS", "5", 1);
    assert_ok(write_samples("five.tif", &samples, &error), error);
    unsetenv("TERRAMORPH_THREADS");
    assert_reads_back("one.tif");
    const Run *run = shell(0, "cmp one.tif five.tif && gdalinfo -checksum one.tif");
    assert_contains(run->out, "COMPRESSION=DEFLATE");
    assert_string_equal(run->err, "");
}

TEST(smooth_ground_shrinks) {
    for (int i = 0; i < COLS * ROWS; i++)
        values[i] = (float)round(1000 + 100 * sin(i % COLS / 40.0) + (double)i / COLS);
    Error error;
    Samples samples = {.cols = COLS, .rows = ROWS, .fill = fill_values};
    assert_ok(write_samples("a.tif", &samples, &error), error);
    assert_between((double)file_stamp("a.tif").size, 1000, 0.25 * sizeof values);
}

TEST(a_failure_or_a_cancel_is_passed_on_and_leaves_no_file) {
    int bad_row = 256;
    Samples samples = {.cols = COLS, .rows = ROWS, .fill = fill_values, .context = &bad_row};
    Error error;
    assert_false(write_samples("a.tif", &samples, &error));
    assert_string_equal(error.text, "a.asc: row 256 is bad");
    samples.context = NULL;
    samples.progress = &(Progress){.is_cancelled = true};
    assert_false(write_samples("a.tif", &samples, &error));
    assert_int_equal(error.kind, ERROR_CANCELLED);
    assert_string_equal(shell(0, "ls -A")->out, "");
}

// Gives the first row of tiles, each level at its first column.
static bool fill_and_stop(void *context, Region region, float *out, Error *error) {
    (void)context;
    if (region.row > 0) {
        error_set(error, ERROR_FAILED, "that is enough");
        return false;
    }
    for (size_t i = 0; i < area_of(region.cols, region.rows); i++)
        out[i] = (float)region.col;
    return true;
}

TEST(a_map_that_could_pass_4_gib_is_a_bigtiff) {
    Outputs outputs = {0};
    Error error;
    Samples samples = {.cols = 1000, .rows = 1 << 20, .fill = fill_and_stop};
    require(outputs_open(&outputs, "a.tif", &error));
    assert_false(geotiff_write(&outputs, "a.tif", &samples, &(Georef){0}, &error));
    const char *draft = outputs_draft_path(&outputs);
    assert_string_equal(
        shell(0, "head -c 3 '%s'; gdallocationinfo -valonly '%s' 999 255", draft, draft)->out,
        "II+768\n");
    outputs_discard(&outputs);
}

RUN_TESTS(CASE(every_float_is_kept_and_the_bytes_are_the_same_on_any_number_of_threads),
          CASE(smooth_ground_shrinks), CASE(a_failure_or_a_cancel_is_passed_on_and_leaves_no_file),
          CASE(a_map_that_could_pass_4_gib_is_a_bigtiff))
