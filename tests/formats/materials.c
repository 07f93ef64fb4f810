// Layers, splat maps, ramps and the other options of the look, through the real program.
#include "support.h"

#define NOON "--sun 0,85 --no-shadows"
#define FOUR_LAYERS "--layer red.png --layer lime.png --layer blue.png --layer yellow.png"

enum { SIDE = 101, RED = 1, GREEN = 2, BLUE = 4, YELLOW = RED | GREEN };

// From the west: low ground, a cliff in columns 40 to 50, and high ground; 40 m at white.
static void write_step(void) {
    need_program("convert");
    static float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        heights[i] = i % SIDE < 20 ? 0 : 4 + 3.6F * (float)clamp_int(i % SIDE - 40, 0, 10);
    write_heights_png("step.png", heights, SIDE, SIDE, 40);
    shell(0, "for c in red lime blue yellow; do convert -size 8x8 xc:$c $c.png; done");
}

static Picture plan_of_step(const char *options) {
    shell(0, "terramorph render step.png --height 40 --top --size 101x101 " NOON " %s -o plan.png",
          options);
    return read_picture("plan.png");
}

// A bit for each channel that is lit.
static int hue_at(const Picture *picture, int x, int y) {
    const uint8_t *pixel = pixel_at(picture, x, y);
    int most = max_int(pixel[0], max_int(pixel[1], pixel[2]));
    return (pixel[0] > most / 2) * RED + (pixel[1] > most / 2) * GREEN +
           (pixel[2] > most / 2) * BLUE;
}

static void assert_hues(const char *options, int y, int low, int steep, int high) {
    Picture picture = plan_of_step(options);
    assert_int_equal(hue_at(&picture, 30, y), low);
    assert_int_equal(hue_at(&picture, 45, y), steep);
    assert_int_equal(hue_at(&picture, 80, y), high);
    picture_free(&picture);
}

TEST(layers_cover_level_steep_and_high_ground_and_the_shore) {
    write_step();
    assert_hues(FOUR_LAYERS, 50, RED, GREEN, BLUE);
    assert_hues(FOUR_LAYERS " --water 3.9", 50, YELLOW, GREEN, BLUE);
    assert_hues("--layer red.png --layer lime.png", 50, RED, GREEN, RED);
    assert_hues("--layer blue.png", 50, BLUE, BLUE, BLUE);
}

// Rows of green, blue and nothing, with alpha only where there is nothing else.
static void write_splat(const char *path, int channels, bool is_opaque) {
    uint8_t samples[3 * 9 * 4] = {0};
    for (int i = 0; i < 3 * 9; i++) {
        uint8_t *pixel = samples + (size_t)(i * channels);
        if (i / 9 + 1 < channels)
            pixel[i / 9 + 1] = 255;
        if (is_opaque)
            pixel[3] = 255;
    }
    FILE *file = fopen(path, "wb");
    require(file);
    Error error;
    assert_ok(png_write(file, &(Picture){3, 9, channels, 255, samples}, &error), error);
    fclose(file);
}

static void assert_splat(const char *path, int south) {
    char options[200];
    snprintf(options, sizeof options, FOUR_LAYERS " --splat %s", path);
    Picture picture = plan_of_step(options);
    for (int x = 30; x < SIDE; x += 15) {
        assert_int_equal(hue_at(&picture, x, 10), GREEN);
        assert_int_equal(hue_at(&picture, x, 50), BLUE);
        assert_int_equal(hue_at(&picture, x, 90), south);
    }
    picture_free(&picture);
}

TEST(a_splat_map_weighs_the_layers_and_its_alpha_is_a_weight_unless_it_is_full) {
    write_step();
    write_splat("rgba.png", 4, false);
    write_splat("rgb.png", 3, false);
    write_splat("opaque.png", 4, true);
    shell(0, "gdal_translate -q -a_srs EPSG:32610 -a_ullr 0 9 3 0 rgba.png rgba.tif && "
             "gdal_translate -q rgb.png rgb.tif");
    assert_splat("rgba.png", YELLOW);
    assert_splat("rgba.tif", YELLOW);
    assert_splat("rgb.png", RED);
    assert_splat("rgb.tif", RED);
    assert_splat("opaque.png", RED);
}

TEST(a_layer_is_north_up_from_the_maps_corner_and_keeps_its_shape) {
    write_step();
    shell(0, "convert \\( red.png lime.png +append \\) \\( blue.png yellow.png +append \\) -append "
             "-scale 64x32! tile.png");
    Picture picture = plan_of_step("--at 0 --layer tile.png --layer-size 40");
    static const int hues[2][2] = {{RED, GREEN}, {BLUE, YELLOW}};
    for (int y = 5; y < SIDE; y += 10)
        for (int x = 10; x < SIDE; x += 20)
            assert_int_equal(hue_at(&picture, x, y), hues[y / 10 % 2][x / 20 % 2]);
    picture_free(&picture);
}

TEST(a_ramp_goes_by_true_blended_heights_and_by_the_span) {
    write_step();
    write_text("ramp.txt", "10% red\n55% green\n40 blue\n");
    assert_hues("--ramp ramp.txt", 50, RED, GREEN, BLUE);
    assert_hues("--ramp ramp.txt --exaggerate 0.1", 50, RED, GREEN, BLUE);
    assert_hues("--ramp ramp.txt --at 0.55", 50, RED, YELLOW, GREEN);
    assert_hues("--ramp ramp.txt --span -40,40", 50, GREEN, GREEN | BLUE, BLUE);
}

TEST(a_mesh_takes_the_colours_of_the_style_or_the_ramp) {
    write_step();
    write_text("ramp.txt", "0 red");
    shell(0, "for s in alpine clay; do terramorph export step.png --style $s -o $s.glb; done; "
             "terramorph export step.png --ramp ramp.txt -o ramp.glb");
    const float colours[][4] = {{0.3F, 0.3F, 0.3F, 1}, {1, 0, 0, 1}};
    const char *const paths[] = {"clay.glb", "ramp.glb", "alpine.glb"};
    for (int file = 0; file < COUNT_OF(paths); file++) {
        size_t size;
        uint8_t *glb = read_file(paths[file], &size);
        const float *colour = colours[file % 2];
        int pairs = 0;
        for (size_t at = 0; at + 32 <= size; at += 4)
            pairs += memcmp(glb + at, (const uint8_t *)colour, 16) == 0 &&
                     memcmp(glb + at + 16, glb + at, 16) == 0;
        assert_int_equal(pairs > 3, file < 2);
        free(glb);
    }
}

TEST(a_span_is_an_exported_heightmaps_black_and_white) {
    write_step();
    const Run *run = shell(0, "terramorph export step.png --height 40 --span -40,40 -o a.png");
    assert_contains(run->out, "--height 80 --offset -40");
    assert_null(strstr(run->err, "cut off"));
    assert_near(json_value(shell(0, "terramorph info a.png --height 80 --json")->out, "min"), 40,
                1e-3);
    run = shell(0, "terramorph export step.png --height 40 --span 1,40 -o b.png");
    assert_contains(run->err, "b.png: 2020 heights lie beyond black or white");
}

TEST(one_scale_of_change_serves_every_pair) {
    static float heights[3][SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        heights[1][i] = i % SIDE < 50 ? 1 : 0;
        heights[2][i] = i % SIDE < 50 ? 2 : 30;
    }
    for (int map = 0; map < 3; map++)
        write_heights_png((const char *[]){"a.png", "b.png", "c.png"}[map], heights[map], SIDE,
                          SIDE, 40);
    shell(0, "for at in 2 3; do terramorph render a.png b.png c.png --height 40 --cell 100 --top "
             "--size 101x101 --mode change --at $at " NOON " -o $at.png; done");
    Picture first = read_picture("2.png"), second = read_picture("3.png");
    assert_near(pixel_at(&first, 5, 50)[0], pixel_at(&second, 5, 50)[0], 1);
    assert_true(pixel_at(&second, 95, 50)[0] + 100 < pixel_at(&second, 5, 50)[0]);
    picture_free(&first);
    picture_free(&second);
}

TEST(an_island_is_told_of_its_sea_and_other_ground_is_not) {
    static float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        div_t at = div(i, SIDE);
        heights[i] = (float)(30 - hypot(at.rem - 50, at.quot - 50));
    }
    write_r32("shelf.r32", heights, COUNT_OF(heights));
    write_r32("hill.r32", heights, COUNT_OF(heights));
    for (int i = 0; i < SIDE * SIDE; i++)
        heights[i] = fmaxf(heights[i], 7);
    write_r32("painted.r32", heights, COUNT_OF(heights));
    static const char *const cases[][2] = {
        {"painted.r32", "painted.r32: looks like an island; --water 7 gives"},
        {"shelf.r32", "--water 0 gives"},
        {"hill.r32 --offset 100", NULL},
        {"painted.r32 --water 7", NULL},
        {"painted.r32 --style moon", NULL}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Run *run =
            shell(0, "terramorph render %s --units m --size 32x32 -o a.png", cases[i][0]);
        if (cases[i][1])
            assert_contains(run->err, cases[i][1]);
        else
            assert_null(strstr(run->err, "island"));
    }
}

TEST(plain_layers_mix_as_the_splat_map_says_however_light_they_are) {
    write_step();
    shell(0, "convert -size 8x8 xc:black dark.png && convert -size 8x8 xc:white light.png && "
             "convert -size 8x8 'xc:gray(124)' -depth 8 mixed.png && " // a fifth of white's light
             "convert -size 8x8 'xc:rgb(204,51,0)' splat.png");
    Picture mixed = plan_of_step("--layer mixed.png");
    Picture picture = plan_of_step("--layer dark.png --layer light.png --splat splat.png");
    assert_near(share_different(&picture, &mixed, 2), 0, 0);
    picture_free(&mixed);
    picture_free(&picture);
}

TEST(a_ramp_keeps_steps_of_centimetres_among_many_stops_and_great_relief) {
    static float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        heights[i] = i % SIDE < 40 ? -0.1F : i % SIDE < 60 ? 0.1F : 0.5F;
    heights[0] = -4000;
    heights[SIDE - 1] = 4000;
    write_r32("shore.r32", heights, COUNT_OF(heights));
    write_text("ramp.txt", "0.5 yellow\n0 blue\n0 green\n0.3 green\n-1 blue\n");
    shell(0, "seq -f '%%g red' -900 -2 >>ramp.txt && terramorph render shore.r32 --units m --cell "
             "100 --top --size 101x101 --ramp ramp.txt --detail 0 " NOON " -o plan.png");
    Picture picture = read_picture("plan.png");
    assert_int_equal(hue_at(&picture, 30, 50), BLUE);
    assert_int_equal(hue_at(&picture, 50, 50), GREEN);
    assert_int_equal(hue_at(&picture, 80, 50), YELLOW);
    picture_free(&picture);
}

TEST(heights_that_miss_the_ground_and_pictures_that_miss_their_range_are_told_of) {
    write_step();
    write_text("feet.txt", "33 red\n131 blue");
    write_text("world.txt", "-9000 red\n9000 blue");
    shell(0, "convert red.png PNG24:rgb.png && gdal_translate -q -ot UInt16 rgb.png dim.tif && "
             "gdal_translate -q -ot Float32 rgb.png hot.tif && convert red.png PNG48:deep.png");
    static const char *const cases[][2] = {
        {"--water 50", "the water is at 50 m, but the ground runs from 0 to 40 m; give heights in"},
        {"--water -1", "the water is at -1 m"},
        {"--snow 131", "the snow line is at 131 m"},
        {"--span 0,1", "the span runs from 0 to 1 m, but the ground from 0 to 40 m"},
        {"--ramp feet.txt", "the ramp runs from 33 to 131 m"},
        {"--layer dim.tif",
         "dim.tif: its values run to about 255, but are read as running to 65535"},
        {"--layer hot.tif", "hot.tif: its values run to about 255, but are read as running to 1;"},
        {"--layer red.png --splat dim.tif", "dim.tif: its values run to about 255"},
        {"--water 0 --snow 39 --span -100,100 --layer deep.png --splat deep.png", NULL},
        {"--ramp world.txt --snow none", NULL}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Run *run = shell(0, "terramorph render step.png --height 40 --size 32x32 %s -o a.png",
                               cases[i][0]);
        if (cases[i][1])
            assert_contains(run->err, cases[i][1]);
        else
            assert_string_equal(run->err, "");
    }
}

TEST(bad_materials_are_refused_by_name) {
    write_step();
    write_text("bad.txt", "0 red\n9 mauve\n");
    write_text("ramp.png", "0 red\n");
    shell(0, "convert red.png PNG24:rgb.png && gdal_translate -q -of VRT rgb.png rgb.vrt");
    static const struct {
        int status;
        const char *options, *message;
    } cases[] = {
        {1, "--ramp bad.txt -o a.png", "bad.txt: line 2: the colour"},
        {1, "--layer gone.png -o a.png", "gone.png: No such file"},
        {1, "--layer red.png --splat step.png -o a.png", "step.png: is grey"},
        {1, "--layer red.png -o red.png", "red.png: "},
        {1, "--layer rgb.vrt -o rgb.png", "rgb.png: "},
        {1, "--layer red.png --splat rgb.vrt -o rgb.png", "rgb.png: "},
        {2, "--span 9,5 -o a.png", "the lower first"},
        {1, "--ramp ramp.png -o ramp.png", "ramp.png: "},
        {2, FOUR_LAYERS " --layer red.png -o a.png", "--layer: is given 5 times"},
        {2, "--layer red.png --layer-size 1,2 -o a.png", "--layer-size: 2 sizes for 1"},
        {2, "--splat red.png -o a.png", "--splat: weighs layers"},
        {2, "--layer red.png --ramp bad.txt -o a.png", "--ramp: "},
        {2, "--span 5,5 -o a.png", "--span: '5,5' will not do"},
        {2, "--background transparent -o a.jpg", "a.jpg: cannot be transparent"},
        {2, "--background transparent -o a.gif", "a.gif: cannot be transparent"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(
            shell(cases[i].status, "terramorph render --size 32x32 %s", cases[i].options)->err,
            cases[i].message);
    assert_false(file_exists("a.png"));
}

RUN_TESTS(CASE(layers_cover_level_steep_and_high_ground_and_the_shore),
          CASE(a_splat_map_weighs_the_layers_and_its_alpha_is_a_weight_unless_it_is_full),
          CASE(a_layer_is_north_up_from_the_maps_corner_and_keeps_its_shape),
          CASE(a_ramp_goes_by_true_blended_heights_and_by_the_span),
          CASE(a_mesh_takes_the_colours_of_the_style_or_the_ramp),
          CASE(a_span_is_an_exported_heightmaps_black_and_white),
          CASE(one_scale_of_change_serves_every_pair),
          CASE(an_island_is_told_of_its_sea_and_other_ground_is_not),
          CASE(plain_layers_mix_as_the_splat_map_says_however_light_they_are),
          CASE(a_ramp_keeps_steps_of_centimetres_among_many_stops_and_great_relief),
          CASE(heights_that_miss_the_ground_and_pictures_that_miss_their_range_are_told_of),
          CASE(bad_materials_are_refused_by_name))
