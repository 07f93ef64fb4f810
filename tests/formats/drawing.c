// Drawings in files, and the scenes that releases have saved.
#include "terrain/drawing.h"
#include "loaded.h"
#include "options/printer.h"
#include "platform/stream.h"
#include "terrain/coordinates.h"

// The files in tests/kept were saved by the window, and must never be edited. Add others beside
// them.
TEST(a_scene_of_the_first_format_opens_whole) {
    shell(0, "cp -r '%s/tests/kept' .", SOURCE_DIR);
    Options options;
    Capture line;
    Error error;
    assert_ok(options_parse(&options, 2,
                            (const char *[]){"terramorph", "kept/terramorph-scene.txt"}, &error),
              error);
    assert_string_equal(options.maps.items[1], "kept/after dig.asc");
    options.scene = NULL;
    assert_ok(capture_begin(&line, &error), error);
    options_print(line.stream, &options);
    assert_ok(capture_end(&line, &error), error);
    assert_string_equal(
        line.data,
        "--title 'Bob'\\''s pit' --names 'Before,After the dig' --dates 2025-06,2026 "
        "--drawing kept/terramorph-scene.geojson --pair 1,2 --at 2 --speed 0.25 --no-flat "
        "--exaggerate 1.5 --eye 0,226.0188996,0 --target 0,117.5,0 --top --size 480x270 "
        "--sun 100,20 --range 4,2 --wipe 0.5 --contours 0.5 --style desert --water 101.5\n");
    capture_free(&line);
    options_free(&options);

    const Run *run = shell(0, "terramorph diff --scene kept/terramorph-scene.txt --json");
    assert_string_equal(run->err, "");
    assert_near(json_value(strstr(run->out, "zone 1"), "loss_m3"), 6 * 100 * 5, 1e-6);
    assert_contains(shell(0, "terramorph profile --scene kept/terramorph-scene.txt")->out,
                    "\n52.646066");
    shell(0, "terramorph render --scene kept/terramorph-scene.txt -o a.png");
}

// Around the four samples in the north-west corner, and named as only text would keep it.
static void write_corner_zone(const Terrain *terrain) {
    static const Xy corners[] = {{-0.5, -0.5}, {1.5, -0.5}, {1.5, 1.5}, {-0.5, 1.5}};
    Affine to_coordinates = coordinates_of_map(terrain);
    Drawing drawing = {0};
    Error error;
    drawing_carry(&drawing, terrain);
    assert_ok(drawing_add_line(&drawing, affine_apply(&to_coordinates, corners[0]), &error), error);
    Outline *shape = &drawing.shapes.items[0];
    for (int i = 1; i < COUNT_OF(corners); i++)
        assert_ok(shape_append(shape, affine_apply(&to_coordinates, corners[i]), &error), error);
    assert_ok(drawing_close(&drawing, 0, &error) && shape_rename(shape, "2020-01-05", &error),
              error);
    FILE *file = fopen("d.geojson", "w");
    require(file);
    assert_ok(drawing_write(file, &drawing, terrain, &error), error);
    fclose(file);
    drawing_free(&drawing);
}

static double zone_mean_m(const char *arguments, const char *notice) {
    const Run *run = shell(0, "terramorph diff %s --base 0 --drawing d.geojson --json", arguments);
    const char *zone = strstr(run->out, "\"2020-01-05\"");
    require(zone);
    assert_contains(run->err, notice);
    assert_int_equal(strstr(run->err, "d.geojson") != NULL, *notice != '\0');
    assert_near(json_value(zone, "samples"), 4, 0);
    return json_value(zone, "mean_m");
}

TEST(a_zone_comes_back_to_its_samples_in_any_coordinates) {
    static const char *const places[] = {
        "-a_srs EPSG:32610 -a_ullr 500000 5000030 500030 5000000",
        "-a_srs EPSG:2927 -a_ullr 1100000 300030 1100030 300000",
        "-a_srs EPSG:4326 -a_ullr 179.9 10.3 180.2 10",
        "-a_srs '+proj=tmerc +lon_0=11 +R=3396190' -a_ullr 0 30 30 0",
        "-a_ullr -5 25 25 -5"}; // no CRS, and the numbers would fit X and -Z too
    for (int i = 0; i < COUNT_OF(places); i++) {
        write_tiff("a.tif", 3, "1 2 50 3 4 60 70 80 90", places[i]);
        write_corner_zone(loaded("a.tif --units m"));
        assert_near(zone_mean_m("a.tif --units m", ""), 2.5, 1e-6);
        if (i == 0)
            assert_contains(shell(0, "cat d.geojson")->out, "urn:ogc:def:crs:EPSG::32610");
    }
}

TEST(on_maps_with_no_place_it_keeps_to_its_ground_at_another_cell) {
    write_r32("a.r32", (float[]){1, 2, 50, 3, 4, 60, 70, 80, 90}, 9);
    write_corner_zone(loaded("a.r32 --cell 2"));
    assert_near(zone_mean_m("a.r32 --cell 2", ""), 2.5, 1e-6);
    assert_near(zone_mean_m("a.r32 --cell 2 --crop -2,0,0,2", ""), 2.5, 1e-6);
    assert_near(zone_mean_m("a.r32 --cell 10,1", "drawn on maps of 4 by 4 m"), 2.5, 1e-6);
}

TEST(what_the_window_could_not_have_drawn_is_refused) {
    write_text("d.geojson",
               "{\"type\": \"MultiLineString\", \"coordinates\": [[[0,0],[1,1]], [[2,2],[3,3]]]}");
    assert_contains(shell(1, "terramorph info --drawing d.geojson")->err,
                    "give such a file to --zones");
    write_text("d.geojson",
               "{\"type\": \"Polygon\", \"coordinates\": [[[0,0],[9,9],[0,9],[0,0]]]}");
    assert_contains(shell(1, "terramorph profile --drawing d.geojson")->err,
                    "has zones, but no line");
}

RUN_TESTS(CASE(a_scene_of_the_first_format_opens_whole),
          CASE(a_zone_comes_back_to_its_samples_in_any_coordinates),
          CASE(on_maps_with_no_place_it_keeps_to_its_ground_at_another_cell),
          CASE(what_the_window_could_not_have_drawn_is_refused))
