// Colour ramps, the styles' colours and the scale of change.
#include "scene/land.h"
#include "support.h"

static bool parse(Ramp *ramp, const char *text, Error *error) {
    keep_seed(text, strlen(text));
    File file = file_from_memory((Bytes){.data = (const uint8_t *)text, .size = strlen(text)});
    return ramp_read(ramp, &file, error);
}

// The span is from 100 m to 300 m.
static void assert_colour(const char *text, double height_m, Vec3 wanted) {
    Ramp ramp;
    Error error;
    assert_ok(parse(&ramp, text, &error), error);
    double rgb[3];
    ramp_colour(&ramp, 100, 300, height_m, rgb);
    ramp_free(&ramp);
    if (vec3_length(vec3_sub((Vec3){rgb[0], rgb[1], rgb[2]}, wanted)) > 1e-9)
        fail_at(__FILE__, __LINE__, "%s gives %g %g %g", text, rgb[0], rgb[1], rgb[2]);
}

TEST(a_ramp_reads_the_same_however_it_is_typed) {
    static const char *const texts[] = {
        "112.5 255 0 0\n212.5 0 0 255\n",
        "\xEF\xBB\xBF# made by hand\r\n\r\n212.5\t0\t0\t255\t255\r\nnv 0 0 0 0\r\n112.5 red # low",
        "112.5,255,0,0\r212.5, 0, 0, 255",
        "112.5 255:0:0\n212.5:BLUE\nnan black",
        "112.5 255,0,0\n212.5,blue",
        "112,5 255 0 0\n212,5;0;0;255",
        "\"112.5\",\"red\"\n\"212.5\",\"blue\"",
        "6.25% red\n56.25%,blue",
        "height,red,green,blue\n112.5,#FF0000\n212.5 #0000ff\ndefault 9:9:9",
        "# COLOR_MODEL = RGB\n112.5 255 0 0 212.5 0 0 255\nB 0 0 0\nF 9 9 9\nN 5 5 5",
        "112.5 255/0/0 212.5 0/0/255 ;low",
        "112.5 red 212.5 blue",
        "112.5,255,0,0,255,green\n212.5,0,0,255,255,1,500",
        "6,25% red\n2.125e2 blue",
        "INTERPOLATION:INTERPOLATED\n112.5,255,0,0,255,low ground\n212.5,0,0,255,255,212.5 m",
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        assert_colour(texts[i], 0, (Vec3){255, 0, 0});
        assert_colour(texts[i], 137.5, (Vec3){191.25, 0, 63.75});
        assert_colour(texts[i], 900, (Vec3){0, 0, 255});
    }
}

TEST(two_colours_at_one_height_make_a_step) {
    const char *text = "-10 black\n0 blue\n0 green\n10 black";
    assert_colour(text, -1, (Vec3){0, 0, 229.5});
    assert_colour(text, 1, (Vec3){0, 229.5, 0});
}

TEST(a_bad_ramp_is_refused_with_its_line) {
    static const char *const cases[][2] = {
        {"", "has no colours"},
        {"nv 0 0 0", "has no colours"},
        {"0 red\nhigh blue", "line 2: should start with a height"},
        {"0 red\n\n5 0 0", "line 3: the colour should be"},
        {"0 0.2 0.5 1", "line 1: the colour should be"},
        {"0 0 0 256", "line 1: the colour should be"},
        {"0 #ff000", "line 1: the colour should be"},
        {"high blue\n0 red", "line 1: should start with a height"},
        {"# COLOR_MODEL = HSV\n0 0 1 1 9 120 1 1", "line 1: only the RGB"},
        {"INTERPOLATION:DISCRETE\n0,1,2,3,255,low", "line 1: in QGIS, set the interpolation"},
        {"0 teal", "line 1: the colour should be"},
        {"inf red", "line 1: the height is past"},
        {"0 red\n1,500 0 0 255", "line 2: a comma before three digits"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Ramp ramp;
        Error error;
        assert_false(parse(&ramp, cases[i][0], &error));
        assert_contains(error.text, cases[i][1]);
        ramp_free(&ramp);
    }
}

static bool is_snow(const View *view, double height_m, double steepness) {
    Terrain raised = {.lowest_ground_m = 600, .median_ground_m = 640, .top_m = 700};
    Land land = land_of(view, &raised, &(Materials){0});
    return vec3_length(vec3_sub(
               land_colour(&land, (LandPoint){.height_m = height_m, .steepness = steepness}),
               SNOW.colour)) < 1e-9;
}

TEST(bands_run_from_the_lowest_ground_unless_the_view_says) {
    View view = view_defaults().view;
    assert_true(!is_snow(&view, 620, 0) && is_snow(&view, 690, 0) && !is_snow(&view, 690, 0.6));
    view.snow_m = 610;
    assert_true(!is_snow(&view, 605, 0) && is_snow(&view, 610, 0));
    view.snow_m = INFINITY;
    assert_false(is_snow(&view, 700, 0));
    view.snow_m = NAN;
    view.span_m[0] = 0;
    view.span_m[1] = 2000;
    assert_false(is_snow(&view, 700, 0));
}

TEST(a_plain_with_a_pit_has_no_snow_unless_the_style_or_the_view_asks) {
    Terrain quarry = {.lowest_ground_m = 600, .median_ground_m = 695, .top_m = 700};
    Materials none = {0};
    View view = view_defaults().view;
    assert_near(land_of(&view, &quarry, &none).snow_line, 1.17, 1e-9);

    View spanned = view, snowed = view, arctic = view;
    spanned.span_m[0] = 600;
    spanned.span_m[1] = 700;
    snowed.snow_m = 650;
    while (strcmp(styles[arctic.style].name, "arctic") != 0)
        arctic.style++;
    assert_near(land_of(&spanned, &quarry, &none).snow_line, 0.62, 1e-9);
    assert_near(land_of(&snowed, &quarry, &none).snow_line, 0.5, 1e-9);
    assert_near(land_of(&arctic, &quarry, &none).snow_line, 0.24, 1e-9);

    quarry.median_ground_m = NAN;
    assert_near(land_of(&view, &quarry, &none).snow_line, 0.62, 1e-9);
}

TEST(a_fitted_scale_tells_small_changes_apart_and_large_ones_too) {
    ChangeScale scale = change_scale_fitted(4, 1032);
    assert_true(scale.loss_m == 1500 && scale.gain_m == 1500 && scale.knee_m == 8);
    assert_near(change_scale_along(scale, 0), 0.5, 0);
    assert_near(change_scale_along(scale, -1500), 0, 1e-12);
    assert_near(change_scale_along(scale, 20), 0.63896, 1e-5);
    assert_near(change_scale_along(scale, -200) - change_scale_along(scale, -1000), 0.1357, 1e-3);

    ChangeScale both = change_scale_joined(change_scale_fitted(1, 10), scale);
    assert_true(both.gain_m == 1500 && both.knee_m == 2);
    assert_near(change_scale_joined(change_scale_fitted(0, 0), scale).knee_m, 8, 0);

    ChangeScale given = change_scale_chosen((double[]){100, 10}, scale);
    assert_near(change_scale_along(given, -50), 0.25, 0);
    assert_near(change_scale_along(given, 5), 0.75, 0);
}

RUN_TESTS(CASE(a_ramp_reads_the_same_however_it_is_typed),
          CASE(two_colours_at_one_height_make_a_step), CASE(a_bad_ramp_is_refused_with_its_line),
          CASE(bands_run_from_the_lowest_ground_unless_the_view_says),
          CASE(a_plain_with_a_pit_has_no_snow_unless_the_style_or_the_view_asks),
          CASE(a_fitted_scale_tells_small_changes_apart_and_large_ones_too))
