// profile, and probe in map coordinates.
#include "loaded.h"

// 100 m by 80 m in UTM zone 10.
static void write_survey(void) {
    write_plane("a.asc", 11, 9, 10, 500000, 5000000);
    shell(0, "gdal_translate -q -a_srs EPSG:32610 a.asc a.tif");
}

// The distance, x, y and the first map's height at the end of a line.
typedef struct {
    double distance_m;
    Xy at;
    double height_m;
} End;

static End end_of(const char *arguments) {
    const Run *run = shell(0, "terramorph profile %s | tail -n 1 | tr -d '\\n'", arguments);
    double numbers[4];
    require(text_numbers(run->out, ",", numbers, 4) == 4);
    return (End){.distance_m = numbers[0], .at = {numbers[1], numbers[2]}, .height_m = numbers[3]};
}

static void write_line(const char *geometry) {
    char text[1000];
    snprintf(text, sizeof text,
             "{\"type\": \"FeatureCollection\", \"crs\": {\"type\": \"name\", \"properties\": "
             "{\"name\": \"EPSG:32610\"}}, \"features\": [{\"type\": \"Feature\", \"properties\": "
             "{\"name\": \"dam\"}, \"geometry\": %s}]}",
             geometry);
    write_text("l.geojson", text);
}

TEST(the_table_has_a_row_each_step_and_one_at_the_end) {
    GridPlace place = {.cols = 3, .rows = 2, .cell = 10, .west = 5000, .south = 7000};
    write_grid("a.asc", (float[]){1, 2, 3, 5, 6, 7}, place);
    write_grid("b,c.asc", (float[]){0, 0, 0, 0, 0, NAN}, place);
    assert_string_equal(
        shell(0,
              "terramorph profile a.asc b,c.asc --line '5000,7010 5020,7010 5020,7000' --step 12")
            ->out,
        "distance_m,x,y,a.asc,\"b,c.asc\"\n0,5000,7010,1,0\n12,5012,7010,2.2,\n"
        "24,5020,7006,4.6,\n30,5020,7000,7,\n");
    // With no CRS, metres from the centre serve too; and the step is the cell.
    assert_string_equal(shell(0, "terramorph profile a.asc --line -10,-5,10,-5")->out,
                        "distance_m,x,y,a.asc\n0,-10,-5,5\n10,0,-5,6\n20,10,-5,7\n");
}

TEST(distances_are_true_metres_in_any_crs) {
    write_plane("a.asc", 21, 61, 1, 170, 0);
    shell(0, "gdal_translate -q -a_srs EPSG:4326 a.asc a.tif");
    // Arcs of WGS 84: the meridian to 60 degrees north, and 2 degrees of that parallel.
    assert_near(end_of("a.tif --line 175,0,175,60").distance_m, 6654072.8, 5);
    End across = end_of("a.tif --line 179,60,-179,60");
    assert_near(across.distance_m, 111600.0, 1);
    assert_near(across.height_m, plane_height((Xy){181, 60}), 0.07);

    write_plane("b.asc", 11, 11, 100, 6000000, 2100000);
    shell(0, "gdal_translate -q -a_srs EPSG:2227 b.asc feet.tif");
    assert_near(end_of("feet.tif --line 6000000,2100000,6000600,2100800").distance_m, 304.8006,
                1e-3);
    write_plane("c.asc", 11, 11, 100, 0, 8399738);
    shell(0, "gdal_translate -q -a_srs EPSG:3857 c.asc web.tif");
    assert_near(end_of("web.tif --line 0,8399738,1000,8399738").distance_m, 501.26, 0.01);
}

TEST(a_file_s_line_is_joined_and_brought_into_the_map_s_crs) {
    write_survey();
    write_line("{\"type\": \"MultiLineString\", \"coordinates\": [[[500030, 5000010], [500060, "
               "5000050]], [[500090, 5000050], [500060, 5000050]], [[500010, 5000010], [500030, "
               "5000010]], [[500000, 5000070], [500010, 5000070]]]}");
    shell(0, "ogr2ogr -t_srs EPSG:4326 l.shp l.geojson");
    End end = end_of("a.tif --line l.shp");
    assert_near(end.distance_m, 20 + 50 + 30, 1e-4);
    assert_near(end.at.x, 500090, 1e-4);
    assert_near(end.height_m, plane_height(end.at), 1e-3);
    assert_contains(shell(0, "terramorph profile a.tif --line l.shp")->err, "1 is left out");
    shell(0, "ogr2ogr -append -t_srs EPSG:4326 l.shp l.geojson");
    assert_contains(shell(0, "terramorph profile a.tif --line l.shp")->err,
                    "has 2 lines, of which the first, 'dam'");
    shell(1, "ln l.dbf t.csv && terramorph profile a.tif --line l.shp -o t.csv");
}

TEST(a_line_that_will_not_do_is_explained) {
    write_survey();
    const char *start = "terramorph profile a.tif --line";
    assert_contains(shell(2, "terramorph profile a.tif")->err, "needs a line");
    assert_contains(shell(2, "%s 1,2,3", start)->err, "odd count");
    assert_contains(shell(2, "%s 1,2", start)->err, "one point");
    assert_contains(shell(2, "%s 1,2,x,4", start)->err, "neither");
    assert_contains(shell(1, "%s none.shp", start)->err, "none.shp");
    assert_contains(shell(1, "%s 500010,5000010,500010,5000010", start)->err, "no length");
    assert_contains(shell(1, "%s -123,45,-122,45", start)->err,
                    "x 500000 to 500100 and y 5000000 to 5000080 in WGS 84 / UTM zone 10N");
    assert_contains(shell(1, "%s 500000,5000000,500100,5000000 --step 1e-6", start)->err,
                    "--step of 3e-05");
    assert_contains(shell(0, "%s 500040,5000040,500060,5000040 --max-size 5", start)->err,
                    "reduced");
}

TEST(outputs_appear_together_or_not_at_all) {
    write_survey();
    const char *start = "terramorph profile a.tif --line 500000,5000000,500100,5000080";
    shell(1, "%s -o p.csv -o missing/p.png", start);
    assert_string_equal(shell(0, "ls -A")->out, "a.asc\na.tif\n");
    assert_string_equal(shell(0, "%s -o p.csv -o p.png --size 640x360 --title Dam", start)->out,
                        "");
    shell(0, "%s | cmp - p.csv", start);
    Picture plot = read_picture("p.png");
    assert_true(plot.cols == 640 && plot.rows == 360);
    picture_free(&plot);
    shell(2, "%s -o p.tif", start);
    shell(1, "%s >/dev/full", start);
}

TEST(probe_takes_map_coordinates_under_any_header) {
    write_survey();
    static const char *const inputs[] = {"500025 5000070", "x,y,z\\n500025,5000070,9",
                                         "northing;easting\\n5000070;500025",
                                         "lat,lon\\n5000070,500025"};
    for (int i = 0; i < COUNT_OF(inputs); i++) {
        const Run *run =
            shell(0, "printf '%s\\n' | terramorph probe a.tif --coords map", inputs[i]);
        assert_near(strtod(run->out, NULL), plane_height((Xy){500025, 5000070}), 1e-3);
    }
    const Run *run = shell(0, "echo -123 45 | terramorph probe a.tif --coords map");
    assert_string_equal(run->out, "nan nan nan nan\n");
    assert_contains(run->err, "x 500000 to 500100");
    assert_contains(shell(1, "printf 'x,z\\n1,2\\n' | terramorph probe a.tif --coords map")->err,
                    "x and y");
}

RUN_TESTS(CASE(the_table_has_a_row_each_step_and_one_at_the_end),
          CASE(distances_are_true_metres_in_any_crs),
          CASE(a_file_s_line_is_joined_and_brought_into_the_map_s_crs),
          CASE(a_line_that_will_not_do_is_explained), CASE(outputs_appear_together_or_not_at_all),
          CASE(probe_takes_map_coordinates_under_any_header))
