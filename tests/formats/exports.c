// Exports, as terramorph and other programs read them back.
#include "jobs/export/export.h"
#include "loaded.h"

static void write_pair(int cols, int rows) {
    write_rugged_png("a.png", cols, rows);
    write_rugged_png("b.png", cols, rows);
}

TEST(heightmaps_read_back_with_the_options_that_are_printed) {
    write_pair(33, 20);
    static const char *const reading = "a.png b.png --height 300 --offset -40,25 --cell 2,3";
    static const char *const names[] = {"out.png", "out.r16", "out.tif", "out.exr"};
    float want[33 * 20];
    const Terrain *both = loaded("%s", reading);
    for (int i = 0; i < COUNT_OF(want); i++)
        want[i] =
            (float)(0.75 * sample_m(both, 0, (size_t)i) + 0.25 * sample_m(both, 1, (size_t)i));
    for (int i = 0; i < COUNT_OF(names); i++) {
        const Run *run = shell(
            0, "terramorph export %s --at 1.25 -o %s | sed -n 's/^Read back *//p' | tr -d '\\n'",
            reading, names[i]);
        const Terrain *back = loaded("%s %s", names[i], run->out);
        assert_true(back->grid.cols == 33 && back->grid.cell_x == 2 && back->grid.cell_z == 3);
        for (int k = 0; k < COUNT_OF(want); k++)
            assert_near(sample_m(back, 0, (size_t)k), want[k], 365.0 / 65535);
    }
    assert_int_equal(loaded("out.r16")->grid.rows, 20);
    write_text("mine.json", "{\"precious\": true}");
    assert_contains(shell(1, "terramorph export -o mine.r16")->err, "mine.json: is in the way");
}

TEST(assimp_reads_every_kind_of_mesh) {
    need_program("assimp");
    write_pair(40, 30);
    static const char *const cases[][2] = {{"m.glb", ""},
                                           {"m.glb", "--at 2 --texture b.png"},
                                           {"m n.obj", "--texture b.png"},
                                           {"m.stl", ""}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        double triangles = number_after(
            shell(0, "terramorph export a.png b.png %s -o '%s'", cases[i][1], cases[i][0])->out,
            "Triangles");
        const char *info = shell(0, "assimp info '%s' --raw", cases[i][0])->out;
        assert_near(number_after(info, "Faces:"), triangles, 0);
        assert_near(number_after(info, "Animations:"), i == 0, 0);
        assert_near(number_after(info, "Maximum point      ("), i == 3 ? 100 : 19.5, 1e-4);
    }
    assert_contains(shell(0, "cat m_n.mtl && test -s m_n.texture.png")->out, "m_n.texture.png");
}

TEST(the_khronos_validator_finds_nothing) {
    need_node_modules();
    write_pair(40, 30);
    shell(0, "e='terramorph export'; $e -o demo.glb && $e a.png --at 0 -o flat.glb && "
             "$e a.png --no-flat -o one.glb && $e a.png b.png --nodata 0 --texture a.png "
             "--exaggerate 40 -o draped.glb && $e a.png b.png --mode change -o change.glb && "
             "$e a.png --at 1 --bake --tiles 2x1 --max-triangles 99 -o baked.glb");
    assert_contains(shell(0, "terramorph export a.png b.png a.png b.png a.png -o five.glb")->err,
                    "only four");
    assert_contains(shell(0, "node '%s/tests/support/validate_gltf.mjs' *.glb", SOURCE_DIR)->out,
                    "one.glb: 0 errors, 0 warnings");
}

TEST(the_bytes_do_not_depend_on_the_number_of_threads) {
    write_pair(1100, 600);
    shell(0, "for n in 1 5; do TERRAMORPH_THREADS=$n terramorph export a.png b.png --max-error 1 "
             "-o $n.glb; done; cmp 1.glb 5.glb");
    assert_between(number_after(shell(0, "wc -c <1.glb | sed s/^/=/")->out, "="), 1e5, 1e8);
    shell(0, "for n in 1 5; do TERRAMORPH_THREADS=$n terramorph export a.png b.png "
             "--max-triangles 9000 -o $n.glb; done; cmp 1.glb 5.glb");
}

TEST(a_heightmap_can_be_resampled_between_the_same_corners) {
    write_plane("a.asc", 5, 3, 10, 500000, 5000000);
    assert_contains(shell(0, "terramorph export a.asc --size 3x5 -o b.tif")->out,
                    "Pose       a.asc\n");
    const Terrain *terrain = loaded("b.tif");
    assert_true(terrain->grid.cell_x == 20 && terrain->grid.cell_z == 5);
    assert_near(terrain->georef.to_map.origin.y, 5000020, 1e-6);
    assert_heights(terrain, 1e-4, 104, 106, 108, 103, 105, 107, 102, 104, 106, 101, 103, 105, 100,
                   102, 104);
    assert_contains(shell(0, "terramorph export a.asc --size 9x9 --at 1.25 -o c.raw")->out,
                    "a.asc, 25% of the way to the flat plane");
    assert_int_equal(loaded("c.raw")->grid.rows, 9);
    assert_contains(shell(2, "terramorph export a.asc --size 9x9 -o c.glb")->err,
                    "--max-triangles");
}

// A plane, which resampling leaves exact.
static void write_ramp(const char *path, int cols, int rows) {
    uint16_t *levels = calloc(area_of(cols, rows), sizeof *levels);
    require(levels);
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++)
            levels[index_of(col, row, cols)] = (uint16_t)(3 * col + 5 * row);
    write_file(path, levels, area_of(cols, rows) * sizeof *levels);
    free(levels);
}

// The sizes are copied, shrunk a little and a lot, and stretched, in several bands and pieces.
TEST(every_part_of_a_streamed_heightmap_is_in_its_place) {
    enum { COLS = 2101, ROWS = 1101 };
    write_ramp("ramp.r16", COLS, ROWS);
    static const Size sizes[] = {{COLS, ROWS}, {701, 551}, {3, 5}, {1 << 20, 2}, {2, 3301}};
    static const char *const names[] = {"out.png", "out.raw", "out.tif"};
    for (int i = 0; i < COUNT_OF(sizes) * COUNT_OF(names); i++) {
        Size size = sizes[i / COUNT_OF(names)];
        const char *name = names[i % COUNT_OF(names)];
        const Run *run = shell(0,
                               "terramorph export ramp.r16 --raw %dx%d --height 65535 --size %dx%d "
                               "-o %s | sed -n 's/^Read back *//p' | tr -d '\\n'",
                               COLS, ROWS, size.width, size.height, name);
        const Terrain *back = loaded("%s %s", name, run->out);
        require(back->grid.cols == size.width && back->grid.rows == size.height);
        for (int k = 0; k < 2000; k++) {
            int col = k == 0 ? size.width - 1 : random_below(size.width);
            int row = k == 0 ? size.height - 1 : random_below(size.height);
            double want = 3 * (COLS - 1.0) * col / (size.width - 1) +
                          5 * (ROWS - 1.0) * row / (size.height - 1);
            assert_near(sample_m(back, 0, index_of(col, row, size.width)), want, 0.51);
        }
    }
}

TEST(a_heightmap_has_the_voids_of_its_own_pose) {
    write_tiff("a.tif", 3, "1 2 3 4 5 6", "");
    write_tiff("b.tif", 3, "3 nan 5 6 7 8", "");
    assert_contains(shell(0, "terramorph export a.tif b.tif -o one.tif")->out, "1 m to 6 m");
    assert_heights(loaded("one.tif"), 1e-6, 1, 2, 3, 4, 5, 6);
    assert_contains(shell(0, "terramorph export a.tif b.tif --at 1.5 -o half.tif")->out,
                    "2 m to 7 m");
    assert_heights(loaded("half.tif"), 1e-6, 2, NAN, 4, 5, 6, 7);
    assert_contains(shell(0, "terramorph export a.tif b.tif --at 2 -o two.png")->err,
                    "so 1 are set to the floor");
}

TEST(a_pose_with_no_ground_is_refused_in_every_format) {
    write_tiff("a.tif", 3, "1 nan nan 4 nan nan", "");
    write_tiff("b.tif", 3, "0 2 3 0 5 6", "-a_nodata 0");
    static const char *const extensions[] = {"tif", "png", "r16", "exr", "glb", "obj", "stl"};
    for (int i = 0; i < COUNT_OF(extensions); i++)
        assert_contains(
            shell(1, "terramorph export a.tif b.tif --at 1.5 -o out.%s", extensions[i])->err,
            "there is no ground to");
    assert_string_equal(shell(0, "ls")->out, "a.tif\nb.tif\n");
}

// OpenEXRCore's ZIP encoder garbles rows that do not shrink, as those of noise do not.
TEST(an_exr_of_noise_reads_back_exactly_here_and_in_openexrs_own_tools) {
    need_program("exrmaketiled");
    float noise[40 * 30];
    for (int i = 0; i < COUNT_OF(noise); i++)
        noise[i] = i == 77 ? NAN : (float)random_between(-500, 500);
    write_r32("a.r32", noise, COUNT_OF(noise));
    shell(0, "terramorph export a.r32 --raw 40x30 -o a.exr && exrmaketiled a.exr b.exr");
    const Terrain *back = loaded("a.exr b.exr --cell 1");
    for (size_t i = 0; i < 2 * (size_t)COUNT_OF(noise); i++)
        require(i / 2 == 77 ? isnan(sample_m(back, (int)(i % 2), 77))
                            : sample_m(back, (int)(i % 2), i / 2) == noise[i / 2]);
}

static double bowl(double col, double row) {
    return 3 * col * col - 2 * col * row + row * row + 100;
}

// Triangles would miss it by up to 0.75.
TEST(enlarging_is_exact_on_a_quadratic_up_to_the_border_and_keeps_holes_their_size) {
    float heights[9 * 7];
    for (int row = 0; row < 7; row++)
        for (int col = 0; col < 9; col++)
            heights[9 * row + col] = (float)bowl(col, row);
    write_r32("a.r32", heights, COUNT_OF(heights));
    shell(0, "terramorph export a.r32 --raw 9x7 --cell 1 --size 33x25 -o a.tif");
    const Terrain *large = loaded("a.tif --cell 1");
    for (int row = 0; row < 25; row++)
        for (int col = 0; col < 33; col++)
            assert_near(sample_m(large, 0, index_of(col, row, 33)), bowl(col / 4.0, row / 4.0),
                        1e-4);
    heights[9 * 3 + 4] = NAN;
    write_r32("a.r32", heights, COUNT_OF(heights));
    shell(0, "terramorph export a.r32 --raw 9x7 --cell 1 --size 33x25 -o a.tif");
    assert_int_equal(void_count(loaded("a.tif --cell 1")), 37); // inside a hexagon of side 4
    assert_contains(shell(0, "terramorph export a.r32 --raw 9x7 --size 12 -o a.png")->out,
                    "12 x 12");
}

TEST(a_large_file_names_the_option_that_makes_it_smaller) {
    write_pair(400, 300);
    assert_contains(shell(0, "terramorph export a.png b.png --max-error 0 -o m.glb")->err,
                    "m.glb: takes 23 MB; --max-triangles");
    assert_string_equal(shell(0, "terramorph export a.png b.png --max-error 2 -o m.glb")->err, "");
}

static void cancel_once_begun(Progress *progress) {
    if (progress_share(progress) > 0)
        progress->is_cancelled = true;
}

TEST(a_cancelled_export_leaves_nothing) {
    write_rugged_png("a.png", 600, 1100);
    Request request = {0};
    Log quiet = {0};
    Error error;
    assert_ok(paths_add(&request.maps, "a.png", &error), error);
    Project *project = project_open(&request, &quiet, &error);
    assert_ok(project, error);
    ViewOptions view = view_defaults();
    for (int i = 0; export_extension(i); i++) {
        Path path = path_with_ending("out", export_extension(i));
        if (export_is_page(path.text) && !export_check_pages(path.text, &error))
            continue; // this build has no Emscripten
        ExportOptions options = {.path = path.text, .view = &view, .settings.max_error_m = NAN};
        Log log = {.progress.on_change = cancel_once_begun};
        ExportResult result;
        assert_false(export_project(project, &options, &result, &log, &error));
        assert_int_equal(error.kind, ERROR_CANCELLED);
        assert_string_equal(shell(0, "ls -A | grep out || true")->out, "");
        notices_free(&log.notices);
    }
    project_close(project);
    notices_free(&quiet.notices);
    paths_free(&request.maps);
}

// 42 million samples are too many for one tile. The file is sparse: flat, but for three spikes.
TEST(a_budget_is_met_on_a_map_that_is_meshed_out_of_core) {
    shell(0, "truncate -s 84000000 a.r16 && for at in 123456 20003000 41990001; do "
             "printf '\\377\\377' | dd of=a.r16 bs=2 seek=$at conv=notrunc 2>/dev/null; done");
    static const char *const export = "terramorph export a.r16 --raw 7000x6000 --height 80";
    const char *summary = shell(0, "%s --max-triangles 2 -o two.obj", export)->out;
    assert_contains(summary, "Triangles  2\nVertices   4\nError      80 m");
    summary = shell(0, "%s --max-triangles 300 -o all.stl", export)->out;
    assert_between(number_after(summary, "Triangles"), 40, 150);
    assert_between(number_after(summary, "Error"), 0, 0.08);
}

RUN_TESTS(CASE(an_exr_of_noise_reads_back_exactly_here_and_in_openexrs_own_tools),
          CASE(enlarging_is_exact_on_a_quadratic_up_to_the_border_and_keeps_holes_their_size),
          CASE(a_large_file_names_the_option_that_makes_it_smaller),
          CASE(every_part_of_a_streamed_heightmap_is_in_its_place),
          CASE(a_heightmap_has_the_voids_of_its_own_pose),
          CASE(a_pose_with_no_ground_is_refused_in_every_format),
          CASE(a_cancelled_export_leaves_nothing),
          CASE(a_budget_is_met_on_a_map_that_is_meshed_out_of_core),
          CASE(a_heightmap_can_be_resampled_between_the_same_corners),
          CASE(heightmaps_read_back_with_the_options_that_are_printed),
          CASE(assimp_reads_every_kind_of_mesh), CASE(the_khronos_validator_finds_nothing),
          CASE(the_bytes_do_not_depend_on_the_number_of_threads))
