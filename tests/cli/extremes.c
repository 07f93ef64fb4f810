// The ends of what is allowed, and just past them.
#include "formats/source.h"
#include "support.h"

static void write_slope(const char *path, int cols, int rows, float base, float rise) {
    float *heights = calloc(area_of(cols, rows), sizeof *heights);
    require(heights);
    for (size_t i = 0; i < area_of(cols, rows); i++)
        heights[i] = base + rise * (float)(i % (size_t)cols);
    write_r32(path, heights, area_of(cols, rows));
    free(heights);
}

static double share_of_ground(const char *arguments) {
    shell(0, "terramorph render %s --size 80x60 --antialias 1 --mode normals -o n.png", arguments);
    Picture picture = read_picture("n.png");
    int drawn = 0;
    for (int i = 0; i < 80 * 60; i++)
        drawn += pixel_at(&picture, i % 80, i / 80)[1] > 0;
    picture_free(&picture);
    return drawn / (80.0 * 60);
}

static void run_every_command(const char *maps, const char *middle) {
    assert_string_equal(shell(0, "echo 0 0 | terramorph probe %s", maps)->out, middle);
    const Run *run = shell(0,
                           "m='%s'; terramorph info $m --json && terramorph render $m --size 80x60 "
                           "--contours 1 -o a.png && "
                           "terramorph export $m -o a.glb && terramorph export $m -o a.stl && "
                           "terramorph export $m -o h.png",
                           maps);
    assert_true(!strstr(run->out, "nan") && !strstr(run->out, "inf") && !strstr(run->out, "null"));
}

TEST(two_by_two_constant_and_below_zero) {
    write_slope("tiny.r32", 2, 2, 10, 3);
    write_slope("level.r32", 9, 9, 7, 0);
    write_slope("deep.r32", 9, 9, -10000, 3);
    run_every_command("tiny.r32 --cell 4", "11.5 -0.6 0.8 0\n");
    run_every_command("level.r32 level.r32", "7 0 1 0\n");
    run_every_command("deep.r32 --cell 4", "-9988 -0.6 0.8 0\n");
    assert_between(share_of_ground("tiny.r32 --cell 4"), 0.1, 0.7);
    assert_between(share_of_ground("level.r32"), 0.1, 0.7);
    assert_between(share_of_ground("deep.r32"), 0.1, 0.7);
    assert_near(
        json_value(shell(0, "terramorph diff level.r32 level.r32 --json -o d.png")->out, "rmse_m"),
        0, 0);
}

TEST(the_longest_map_and_one_sample_more) {
    write_slope("long.r32", MAX_SIDE, 2, 5, 0.75F);
    run_every_command("long.r32 --raw 1048576x2 --cell 1", "393220.625 -0.6 0.8 0\n");
    assert_between(share_of_ground("long.r32 --raw 1048576x2 --cell 1,480000"), 0.1, 0.7);
    const Run *run = shell(0, "terramorph diff long.r32 long.r32 --raw 2x1048576 --json -o d.png");
    assert_near(json_value(run->out, "samples"), 2 * 1048576, 0);

    write_slope("longer.r32", MAX_SIDE + 1, 2, 5, 1);
    assert_contains(shell(1, "terramorph info longer.r32 --raw 1048577x2")->err,
                    "past the limit of 1,048,576 a side; cut it into smaller maps");
}

TEST(sixty_four_maps_and_one_more) {
    write_slope("a.r32", 5, 5, 2, 3);
    char maps[512] = "--cell 4";
    for (int map = 0; map < MAX_MAPS; map++)
        memcpy(maps + strlen(maps), " a.r32", 7);
    run_every_command(maps, "8 -0.6 0.8 0\n");
    assert_contains(shell(1, "terramorph info %s a.r32", maps)->err, "limit of 64 maps");
}

TEST(straight_down_and_a_sun_on_the_horizon) {
    assert_between(share_of_ground("--eye 0,150,0 --target 0,0,0"), 0.99, 1);
    shell(0, "terramorph render --size 80x60 --eye 0,150,0 --target 0,0,0 --sun 90,0 -o a.png");
    Picture picture = read_picture("a.png");
    for (int y = 0; y < 60; y++)
        for (int x = 0; x < 80; x++)
            assert_between(pixel_at(&picture, x, y)[1], 10, 254);
    picture_free(&picture);
}

TEST(an_eye_under_the_ground_gets_a_notice) {
    assert_contains(
        shell(0, "terramorph render --size 8x8 --eye 0,1,0 --target 9,9,9 -o a.png")->err,
        "the camera is under the ground; give --eye a Y above ");
    assert_string_equal(shell(0, "terramorph render --size 8x8 --eye 0,1,0 --at 0 -o a.png")->err,
                        "");
}

TEST(a_locale_with_decimal_commas_changes_nothing) {
    need_program("localedef");
    if (shell(ANY_STATUS, "localedef -i de_DE -f UTF-8 ./de_DE.UTF-8")->status != 0) {
        require(!getenv("CI"));
        skip();
    }
    const Run *run = shell(
        0, "all() { terramorph info --cell 1.5 --json; echo 0.5 1.5 | terramorph probe; "
           "terramorph export --max-error 2.5 -o a.obj; cat a.obj; }; all >plain; "
           "export LOCPATH=$PWD LC_ALL=de_DE.UTF-8; all | cmp - plain && locale decimal_point");
    assert_string_equal(run->out, ",\n");
}

TEST(bench_reports_its_figures) {
    const char *json = shell(0, "terramorph bench --frames 3 --size 64x36 --detail 0 --json")->out;
    assert_near(json_value(json, "frames"), 3, 0);
    assert_near(json_value(json, "triangles"), 2 * 192 * 192, 0);
    assert_between(json_value(json, "median_ms"), 1e-3, json_value(json, "p99_ms"));
    assert_between(json_value(json, "first_frame_ms"), 1, json_value(json, "settled_ms"));
    assert_true(json_value(json, "peak_mib") > 1);
}

TEST(a_tour_reports_the_worst_frame_of_each_leg) {
    static const char *const keys[] = {"worst_map_ms", "worst_sun_ms", "worst_mode_ms",
                                       "worst_reload_ms"};
    const char *json =
        shell(0, "terramorph bench --tour --speed 8 --frames 1 --size 64x36 --json")->out;
    double worst_ms = 0;
    for (int i = 0; i < COUNT_OF(keys); i++) {
        assert_true(json_value(json, keys[i]) > 0);
        worst_ms = fmax(worst_ms, json_value(json, keys[i]));
    }
    assert_between(json_value(json, "tour_median_ms"), 1e-3, worst_ms);
    assert_null(strstr(shell(0, "terramorph bench --frames 1 --size 64x36 --json")->out, "worst"));
}

TEST(a_software_renderer_can_be_asked_for) {
    const Run *run = shell(0, "LIBGL_ALWAYS_SOFTWARE=1 terramorph bench --frames 1 --size 64x36");
    assert_contains(run->out, "llvmpipe");
}

TEST(bench_does_not_count_the_memory_of_what_started_it) {
    enum { HELD_MIB = 768, PAGE_BYTES = 4096 };
    volatile char *held = malloc((size_t)HELD_MIB << 20);
    require(held);
    for (size_t i = 0; i < (size_t)HELD_MIB << 20; i += PAGE_BYTES)
        held[i] = 1;
    const char *json = shell(0, "exec terramorph bench --frames 1 --size 64x36 --json")->out;
    free((void *)held);
    assert_between(json_value(json, "peak_mib"), 20, HELD_MIB - 1);
}

TEST(a_map_larger_than_memory_is_read_and_too_little_memory_is_named) {
#ifdef SANITIZED
    skip(); // a sanitizer needs terabytes of addresses
#endif
    shell(0, "truncate -s $((2 * 4097 * 4097)) a.r16; truncate -s $((2 * 17000 * 17000)) huge.r16");
    const Run *run =
        shell(0, "ulimit -v 1048576; TERRAMORPH_THREADS=2 terramorph info huge.r16 --json");
    assert_near(json_value(run->out, "cols"), 17000, 0);
    // Whether the maps or the driver are the first to find none depends on the libraries' sizes.
    assert_contains(shell(1, "ulimit -v 409600; terramorph render a.r16 a.r16 -o a.png")->err,
                    " memory");
    assert_string_equal(shell(0, "ls -A")->out, "a.r16\nhuge.r16\n");
}

TEST(a_map_that_is_cut_off_under_probe_is_an_error_and_no_hole) {
    const Run *run =
        shell(1, "truncate -s $((2 * 6601 * 6601)) a.r16; mkfifo answers; "
                 "{ echo 0 0; read -r first <answers; truncate -s 2 a.r16; echo 3000 3000; } | "
                 "{ terramorph probe a.r16; echo $? >status; } | tee out >answers; "
                 "cat out; exit $(cat status)");
    assert_string_equal(run->out, "0 0 1 0\n");
    assert_contains(run->err, "terramorph: a.r16: ");
}

TEST(bench_shows_a_large_map_before_it_has_read_it) {
    const char *json = shell(0, "truncate -s $((2 * 6601 * 6601)) a.r16; "
                                "terramorph bench a.r16 --frames 1 --size 64x36 --json")
                           ->out;
    assert_true(json_value(json, "first_frame_ms") + 1 < json_value(json, "settled_ms"));
}

RUN_TESTS(CASE(a_map_larger_than_memory_is_read_and_too_little_memory_is_named),
          CASE(a_map_that_is_cut_off_under_probe_is_an_error_and_no_hole),
          CASE(bench_shows_a_large_map_before_it_has_read_it),
          CASE(two_by_two_constant_and_below_zero), CASE(the_longest_map_and_one_sample_more),
          CASE(sixty_four_maps_and_one_more), CASE(straight_down_and_a_sun_on_the_horizon),
          CASE(an_eye_under_the_ground_gets_a_notice),
          CASE(a_locale_with_decimal_commas_changes_nothing), CASE(bench_reports_its_figures),
          CASE(a_tour_reports_the_worst_frame_of_each_leg),
          CASE(a_software_renderer_can_be_asked_for),
          CASE(bench_does_not_count_the_memory_of_what_started_it))
