// Options printed back as a command line, which is what P does in the window.
#include "options/table.h"
#include "platform/stream.h"
#include "support.h"

// The words end in NULL. The line lasts until the next call.
static const char *printed(const char *const *words) {
    static char line[CAPTURE_SIZE];
    int count = 0;
    while (words[count])
        count++;
    Options options;
    Error error;
    assert_ok(options_parse(&options, count, words, &error), error);
    Capture capture;
    assert_ok(capture_begin(&capture, &error), error);
    options_print(capture.stream, &options);
    assert_ok(capture_end(&capture, &error), error);
    snprintf(line, sizeof line, "%s", capture.data);
    capture_free(&capture);
    options_free(&options);
    return line;
}

// Requires that a shell splits the printed line into the very words that were parsed.
static void assert_round_trip(const char *const *words) {
    const char *line = printed(words);
    assert_ptr_equal(strchr(line, '\n'), line + strlen(line) - 1);
    char script[CAPTURE_SIZE];
    snprintf(script, sizeof script, "printf '[%%s]' %s", line);
    write_text("script", script);

    char wanted[CAPTURE_SIZE] = "";
    for (const char *const *word = words + 1; *word; word++)
        text_append(wanted, sizeof wanted, "[%s]", *word);
    assert_string_equal(shell(0, "bash script")->out, wanted);
}

static bool is_among(const char *name, const char *const *words) {
    return text_find(name, words) >= 0;
}

TEST(defaults_are_left_out_but_for_the_speed) {
    assert_string_equal(printed((const char *[]){"terramorph", NULL}), "--speed 0.25\n");
    assert_string_equal(
        printed((const char *[]){"terramorph", "a.png", "--fov=45", "--mode", "shaded", "--shadows",
                                 "--cell", "2", "--sun", "290.0,3e1", "--at", "0", NULL}),
        "--cell 2,2 --at 0 --speed 0.25 --shadows\n");
}

TEST(every_option_of_the_window_comes_back_as_it_was_given) {
    // clang-format off
    const char *const words[] = {
        "terramorph", "--title", "The pit's floor",
        "--height", "655.35,1e-05", "--cell", "0.1,30", "--offset", "-256,3396190.125",
        "--units", "us-ft,depth", "--band", "2,z:3", "--nodata", "none,-3.4028234663852886e+38",
        "--crop", "500000.123456789,-1,500001,5000000.5", "--raw", "70001x300:i16be", "--flip",
        "--smooth", "--max-size", "2048", "--extent", "union", "--names", "Before the storm,After",
        "--dates", "2019-06,2021", "--zones", "z.shp", "--zone-field", "id", "--drawing", "d.geojson",
        "--stable", "s.kml", "--align", "--fit", "shift", "--since", "first", "--pair", "2,1",
        "--at", "1.25", "--speed", "0.3125", "--no-flat",
        "--exaggerate", "2.5", "--eye", "-0.30000000000000004,60,80", "--target", "0,1,2",
        "--fov", "60", "--top", "--size", "480x270", "--sun", "100,20.5", "--mode", "slope",
        "--no-shadows", "--range", "0.5,2", "--wipe", "0.25",
        "--contours", "10", "--walkable", "35", "--wireframe",
        "--detail", "0", "--antialias", "8", "--style", "moon", "--span", "-5,80.5", "--snow", "none",
        "--water", "0", "--texture", "a.jpg", "--texture", "-b.jpg", "--layer", "c.png",
        "--layer", "d.png", "--layer-size", "2,16", "--splat", "e.png", "--background", "white",
        "--shaders", "mine", "--scene", "s.txt", "--desktop", "--help", "--version", NULL};
    // clang-format on
    assert_round_trip(words);
    const char *const rivals[] = {"terramorph", "--speed", "1",      "--shadows", "--range", "3",
                                  "--ramp",     "r.txt",   "--snow", "90",        NULL};
    assert_round_trip(rivals);
    for (const Option *option = option_table; option->name; option++) {
        bool is_rival = is_among(option->name, rivals);
        if (option_applies(option, COMMAND_WINDOW) && !is_rival && !is_among(option->name, words))
            fail_at(__FILE__, __LINE__, "%s is not tried", option->name);
    }
}

TEST(text_stays_text_in_a_shell) {
    static const char *const names[] = {"my map.jpg", "it's \"$(touch x)\" `id` *", "~/#!a;b&|>y\\",
                                        "two\nlines\t\033[0m", "\xC3\xBC\xFF{a,b}"};
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_round_trip((const char *[]){"terramorph", "--band", "sea level:2", "--speed", "1",
                                           "--texture", names[i], NULL});
    assert_string_equal(shell(0, "ls -A")->out, "script\n");
}

TEST(whatever_the_window_prints_render_takes) {
    for (const Option *option = option_table; option->name; option++)
        if (option_applies(option, COMMAND_WINDOW) && option->in_scene != SCENE_REFUSES)
            assert_true(option_applies(option, COMMAND_RENDER));
}

TEST(a_mistyped_option_gets_the_nearest_one_suggested) {
    static const char *const slips[][2] = {
        {"--exagerate", "--exaggerate"}, {"--hieght=3", "--height"},   {"-height", "--height"},
        {"--noflat", "--no-flat"},       {"--Contour", "--contours"},  {"--exag", "--exaggerate"},
        {"--water-level", "--water"},    {"--treshold", "--threshold"}};
    for (int i = 0; i < COUNT_OF(slips); i++) {
        char wanted[64];
        snprintf(wanted, sizeof wanted, "did you mean %s?", slips[i][1]);
        assert_contains(shell(2, "terramorph render %s 2", slips[i][0])->err, wanted);
    }
    assert_null(strstr(shell(2, "terramorph render --banana")->err, "did you mean"));
    assert_null(strstr(shell(2, "terramorph render -x")->err, "did you mean"));
}

RUN_TESTS(CASE(a_mistyped_option_gets_the_nearest_one_suggested),
          CASE(defaults_are_left_out_but_for_the_speed),
          CASE(every_option_of_the_window_comes_back_as_it_was_given),
          CASE(text_stays_text_in_a_shell), CASE(whatever_the_window_prints_render_takes))
