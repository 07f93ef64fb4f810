// What scripts and files of release 1.0.0 rely on. That release wrote the files tests/kept/1.0.0-*
// from two made-up maps: a PGM, and an ASCII grid in UTM with one void.
#include "loaded.h"

enum { COLS = 6, ROWS = 4, VOID_COL = 4, VOID_ROW = 2 };
static const double FLOOR_M = 100;

// As they were given when the JSON and the change were kept.
#define INFO_MAPS "1.0.0-absolute.tif 1.0.0-relative.png --height 510"
#define DIFF_MAPS "1.0.0-absolute.tif 1.0.0-relative.png --height 480 --offset 0,7.5"

static void copy_kept_files(void) {
    shell(0, "cp '%s'/tests/kept/1.0.0-* .", SOURCE_DIR);
}

static double true_height_m(int col, int row) {
    return 100 + 6 * col + 10 * row + 2 * (col * row % 3);
}

static void check_read_back(const char *arguments) {
    const Terrain *terrain = loaded("%s", arguments);
    assert_int_equal(terrain->grid.cols, COLS);
    assert_int_equal(terrain->grid.rows, ROWS);
    assert_near(terrain->grid.cell_x, 2, 1e-12);
    assert_near(terrain->grid.cell_z, 2, 1e-12);

    double want_m[ROWS * COLS];
    for (int row = 0; row < ROWS; row++)
        for (int col = 0; col < COLS; col++)
            want_m[index_of(col, row, COLS)] = true_height_m(col, row);
    bool is_tiff = strstr(arguments, ".tif") != NULL;
    if (strstr(arguments, "absolute"))
        want_m[index_of(VOID_COL, VOID_ROW, COLS)] = is_tiff ? NAN : FLOOR_M;
    double half_level_m = 60.0 / UINT16_MAX / 2;
    check_heights(terrain, want_m, COUNT_OF(want_m), half_level_m, __FILE__, __LINE__);
}

TEST(its_heightmaps_read_back_with_the_options_that_it_printed) {
    copy_kept_files();
    size_t size;
    char *lines = (char *)read_file("1.0.0-read-back.txt", &size);
    int count = 0;
    for (char *line = lines, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        check_read_back(line);
        count++;
    }
    free(lines);
    assert_int_equal(count, 6);

    // With only its sidecar, and only its own georeferencing.
    check_read_back("1.0.0-relative.r16 --height 510 --cell 2");
    check_read_back("1.0.0-absolute.tif");
}

TEST(its_map_of_change_leads_from_one_map_to_the_other) {
    copy_kept_files();
    const char *with_change = "1.0.0-absolute.tif 1.0.0-change.tif --units m,change";
    assert_near(diff_value(with_change, "loss_m3"), diff_value(DIFF_MAPS, "loss_m3"), 1e-3);
    assert_near(diff_value(with_change, "gain_m3"), diff_value(DIFF_MAPS, "gain_m3"), 1e-3);
}

// Requires a jq condition to hold for each value in the kept JSON, `$old`, and the one that the
// command now prints in its place, `$new`.
static void check_json(const char *command, const char *kept, const char *condition) {
    const Run *run = shell(0,
                           "terramorph %s --json | jq -c --slurpfile kept %s '. as $now | $kept[0] "
                           "| [paths(type != \"object\" and type != \"array\") as $path | "
                           "getpath($path) as $old | ($now | getpath($path)) as $new | "
                           "select(%s | not) | {$path, $old, $new}]'",
                           command, kept, condition);
    assert_string_equal(run->out, "[]\n");
}

TEST(its_json_keys_keep_their_values) {
    need_program("jq");
    copy_kept_files();
    const char *same = "if ($old | type) == \"number\" then ($new - $old | fabs) < 1e-4 "
                       "else $new == $old end";
    check_json("info " INFO_MAPS, "1.0.0-info.json", same);
    check_json("diff " DIFF_MAPS " --threshold 0.5", "1.0.0-diff.json", same);
    check_json("bench --frames 2 --size 32x18", "1.0.0-bench.json",
               "(($new | type) == ($old | type))");
}

#define READING                                                                                    \
    " 1.0.0-relative.r16 1.0.0-absolute.r16 --height 600,500 --cell 2,3 --offset=-256 --units "    \
    "relative --nodata 7 --crop -9,-9,9,9 --raw 6x4:u16 --flip --max-size 8"
#define POSE " --at 1.5 --speed 2 --no-flat --exaggerate 2 --texture 1.0.0-relative.png"
#define VIEW                                                                                       \
    " --eye 0,900,9 --target 0,0,0 --fov 60 --top --size 32x18 --sun 135,20 --mode change "        \
    "--shadows --no-shadows --range 5 --contours 10 --wireframe --detail 0 --antialias 1"

// Between them they have every option that each command had.
TEST(its_command_lines_still_run) {
    copy_kept_files();
    shell(0, "terramorph info" READING " --json");
    shell(0, "echo 0,0 | terramorph probe" READING " --at 1.5");
    shell(0, "terramorph diff" READING " --threshold 1 --range 5 --json --output a.png");
    shell(0, "terramorph export" READING POSE " --max-error 0.5 --max-triangles 50 -o a.glb");
    shell(0, "terramorph export" READING " --print-width 150 --print-base 4 -o a.stl");
    shell(0, "terramorph export" READING " --size 9x9 -o a.raw");
    shell(0, "terramorph render" READING POSE VIEW " --orbit 90 --depth a.pfm -o a.jpg");
    shell(0, "terramorph render" READING " --size 32x18 --speed 3 --fps 2 --labels -o %%04d.png");
    shell(0, "terramorph bench" READING POSE VIEW " --frames 1");
    shell(0, "terramorph render $(cat 1.0.0-view.txt) -o p.png"); // as its P key printed it
    // The window gets as far as to look for a display.
    assert_contains(shell(1, "terramorph" READING POSE VIEW)->err, "render");
}

TEST(its_exit_statuses_stand) {
    copy_kept_files();
    shell(0, "terramorph --version && terramorph info -h && terramorph info -- 1.0.0-relative.png");
    shell(1, "terramorph info missing.png");
    shell(1, "terramorph export 1.0.0-relative.png -o 1.0.0-relative.png");
    shell(2, "terramorph diff 1.0.0-relative.png");
    shell(2, "terramorph info --at 1");
    shell(2, "terramorph probe --at 4");
    shell(2, "terramorph export -o a.xyz");
}

RUN_TESTS(CASE(its_heightmaps_read_back_with_the_options_that_it_printed),
          CASE(its_map_of_change_leads_from_one_map_to_the_other),
          CASE(its_json_keys_keep_their_values), CASE(its_command_lines_still_run),
          CASE(its_exit_statuses_stand))
