// Sources that GDAL reads, and mosaics, read from many threads at once.
#include "platform/threads.h"
#include "formats/crs.h"
#include "formats/source.h"
#include "loaded.h"

enum { COLS = 900, ROWS = 700, WINDOW = 100, WINDOWS = COLS / WINDOW * (ROWS / WINDOW) };

// Each sample of a.tif, which is placed in UTM, is its own index.
static void write_indices(void) {
    static float values[COLS * ROWS];
    for (int i = 0; i < COLS * ROWS; i++)
        values[i] = (float)i;
    write_r32("a.bin", values, area_of(COLS, ROWS));
    write_text("raw.vrt", "<VRTDataset rasterXSize='900' rasterYSize='700'><SRS>EPSG:32610</SRS>"
                          "<GeoTransform>500000,1,0,5000000,0,-1</GeoTransform><VRTRasterBand "
                          "dataType='Float32' subClass='VRTRawRasterBand'><SourceFilename>a.bin"
                          "</SourceFilename></VRTRasterBand></VRTDataset>");
    shell(0, "gdal_translate -q -a_nodata -1 -co COMPRESS=DEFLATE raw.vrt a.tif");
    setenv("TERRAMORPH_THREADS", "8", 1);
}

static Source *opened(const char *path) {
    static Source source;
    Error error;
    source_close(&source);
    assert_ok(source_open(&source, path, &(SourceOptions){0}, &error), error);
    return &source;
}

static bool check_window(void *context, int index, Error *error) {
    Source *source = context;
    div_t place = div(index % WINDOWS, COLS / WINDOW);
    Region window = {place.rem * WINDOW, place.quot * WINDOW, WINDOW, WINDOW};
    float got[WINDOW * WINDOW];
    if (!source->read(source, 0, window, got, error))
        return false;
    for (int i = 0; i < WINDOW * WINDOW; i++)
        if (got[i] != (float)index_of(window.col + i % WINDOW, window.row + i / WINDOW, COLS)) {
            error_set(error, ERROR_FAILED, "window %d has %g at %d", index, got[i], i);
            return false;
        }
    return true;
}

// Each round has new threads.
static void read_on_all_threads(Source *source, int rounds) {
    Error error;
    for (int round = 0; round < rounds; round++)
        assert_ok(parallel_try(WINDOWS, check_window, source, &error), error);
}

TEST(every_layout_reads_truly_and_tells_its_blocks) {
    static const struct {
        const char *command, *name;
        int block_cols, block_rows;
    } cases[] = {
        {"true", "a.tif", COLS, 2},
        {"true", "raw.vrt", COLS, 1},
        {"gdal_translate -q -co TILED=YES a.tif tiles.tif", "tiles.tif", 256, 256},
        {"gdalbuildvrt -q tiles.vrt tiles.tif", "tiles.vrt", 256, 256},
        {"gdalbuildvrt -q strips.vrt a.tif", "strips.vrt", COLS, 2},
        {"gdalwarp -q a.tif warped.vrt", "warped.vrt", 512, 128},
        {"gdal_translate -q a.tif a.nc", "a.nc", COLS, 1},
        {"gzip -1k a.tif", "a.tif.gz", COLS, 2},
        // Last, as raw and warped VRTs are read one at a time once this has been opened.
        {"gdalbuildvrt -q nested.vrt raw.vrt", "nested.vrt", COLS, 1},
    };
    write_indices();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        shell(0, "%s", cases[i].command);
        Source *source = opened(cases[i].name);
        assert_int_equal(source->block_cols, cases[i].block_cols);
        assert_int_equal(source->block_rows, cases[i].block_rows);
        read_on_all_threads(source, 4);
        source_close(source);
    }
}

// Unguarded, two threads come to share the raw file's position, and one gets another's row. That
// needs bad luck, so it is given many chances.
TEST(a_raw_vrt_that_gdal_passes_between_threads_reads_truly) {
    write_indices();
    shell(0, "gdalbuildvrt -q nested.vrt raw.vrt && "
             "sed 's/relativeToVRT/shared=\"0\" &/' nested.vrt >lent.vrt");
    for (int i = 0; i < 40; i++) {
        Source *source = opened("lent.vrt");
        assert_int_equal(source->block_cols, COLS);
        assert_int_equal(source->block_rows, 1);
        read_on_all_threads(source, 4);
        source_close(source);
    }
}

// Skips the test where Linux does not count them.
static double bytes_read(void) {
    FILE *file = fopen("/proc/self/io", "r");
    if (!file)
        skip();
    char line[64] = "";
    require(fgets(line, sizeof line, file));
    fclose(file);
    return strtod(line + strlen("rchar:"), NULL);
}

TEST(a_strip_is_decoded_once_however_many_windows_cross_it) {
    write_indices();
    Source *source = opened("a.tif");
    double before = bytes_read();
    read_on_all_threads(source, 3);
    assert_between((bytes_read() - before) / (double)file_stamp("a.tif").size, 0.9, 1.3);
    source_close(source);
}

static int open_files(void) {
    Paths entries = {0};
    Error error;
    if (!folder_list("/proc/self/fd", &entries, &error))
        skip();
    int count = entries.count;
    paths_free(&entries);
    return count;
}

TEST(a_folder_keeps_few_tiles_open_and_decodes_each_once) {
    write_indices();
    shell(0, "mkdir survey");
    for (int i = 0; i < 252; i++) {
        int west = i % 18 * 50, north = i / 18 * 50;
        char path[32];
        snprintf(path, sizeof path, "survey/%d.asc", i);
        FILE *file = fopen(path, "w");
        fprintf(file, "ncols 50\nnrows 50\nxllcorner %d\nyllcorner %d\ncellsize 1\n", west, -north);
        for (int k = 0; k < 50 * 50; k++)
            fprintf(file, "%zu\n", index_of(west + k % 50, north + k / 50, COLS));
        fclose(file);
    }
    Source *source = opened("survey");
    assert_true(source->block_cols == 50 && source->block_rows == 50);
    read_on_all_threads(source, 1);
    assert_between(open_files(), 0, 100);
    shell(0, "rm -r survey");
    read_on_all_threads(source, 2);
    source_close(source);
}

// Within an overview's sample of the map's own, at the middle of each.
static void check_overview(const char *path) {
    Source *source = opened(path);
    static float got[90 * 70];
    bool is_read;
    Error error;
    assert_ok(source->read_overview(source, 0, 90, 70, got, &is_read, &error), error);
    assert_true(is_read);
    for (int i = 0; i < 90 * 70; i++) {
        div_t want = div(i, 90), sample = div((int)got[i], COLS);
        assert_near(sample.rem, 10 * want.rem + 5, 8);
        assert_near(sample.quot, 10 * want.quot + 5, 8);
    }
    read_on_all_threads(source, 1);
    source_close(source);
}

TEST(an_overview_is_read_only_when_it_is_asked_for) {
    write_indices();
    Source *source = opened("a.tif");
    float got[9 * 7];
    bool is_read = true;
    Error error;
    assert_ok(source->read_overview(source, 0, 9, 7, got, &is_read, &error), error);
    assert_false(is_read);
    source_close(source);
    shell(0, "mkdir survey && gdal_translate -q -srcwin 0 0 400 700 a.tif survey/a.tif && "
             "gdal_translate -q -srcwin 400 0 500 700 a.tif survey/b.tif && "
             "for map in a.tif survey/*.tif; do gdaladdo -q $map 2 4 16 || exit; done");
    check_overview("a.tif");
    check_overview("survey");
}

typedef struct {
    Georef from, to;
    double cols[8][WINDOW], rows[8][WINDOW];
} Reprojected;

// Each thread has converted a different number of other rows first.
static bool reproject_row(void *context, int index, Error *error) {
    Reprojected *results = context;
    Reprojection *reprojection = reprojection_create(&results->from, &results->to, error);
    if (!reprojection)
        return false;
    for (int row = index; row >= 0; row--) {
        for (int i = 0; i < WINDOW; i++) {
            results->cols[index][i] = 90 * i;
            results->rows[index][i] = 1000 * row;
        }
        reprojection_apply(reprojection, results->cols[index], results->rows[index], WINDOW);
    }
    reprojection_free(reprojection);
    return true;
}

TEST(a_reprojection_gives_the_same_on_any_thread_after_any_use) {
    write_tiff("a.tif", 2, "1 2 3 4", "");
    write_tiff("b.tif", 2, "1 2 3 4", "-a_srs EPSG:4326 -a_ullr -124 46 -122 44");
    Source to;
    Error error;
    assert_ok(source_open(&to, "b.tif", &(SourceOptions){0}, &error), error);
    Source *from = opened("a.tif");
    Reprojected results = {.from = from->georef, .to = to.georef};
    assert_ok(parallel_try(8, reproject_row, &results, &error), error);
    assert_near(results.cols[0][0], 0.5, 1e-3); // at 123 degrees west
    for (int i = 1; i < 8; i++) {
        assert_memory_equal(results.cols[i], results.cols[0], sizeof results.cols[0]);
        assert_memory_equal(results.rows[i], results.rows[0], sizeof results.rows[0]);
    }
    source_close(from);
    source_close(&to);
}

RUN_TESTS(CASE(every_layout_reads_truly_and_tells_its_blocks),
          CASE(a_raw_vrt_that_gdal_passes_between_threads_reads_truly),
          CASE(a_strip_is_decoded_once_however_many_windows_cross_it),
          CASE(a_folder_keeps_few_tiles_open_and_decodes_each_once),
          CASE(an_overview_is_read_only_when_it_is_asked_for),
          CASE(a_reprojection_gives_the_same_on_any_thread_after_any_use))
