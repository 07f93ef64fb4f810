// Maps and drapes that are turned, wrapped or in another CRS, and files in strips and tiles.
#include "loaded.h"

#include "terrain/drape.h"

// One hill with holes: in UTM, and in a polar projection that is turned by 54 degrees against that.
static void write_turned_pair(void) {
    enum { SIDE = 700 };
    float *heights = rugged_heights(SIDE, SIDE, 100);
    for (int i = 0; i < SIDE * SIDE / 20; i++)
        heights[random_below(SIDE * SIDE)] = NAN;
    write_grid("a.asc", heights, (GridPlace){SIDE, SIDE, 1, 499650, 7795650});
    free(heights);
    shell(0, "t='gdal_translate -q -ot Float32'; $t -a_srs EPSG:32632 -co TILED=YES a.asc a.tif && "
             "gdalwarp -q -t_srs EPSG:3413 -tr 1 1 a.tif strips.tif -co COMPRESS=LZW && "
             "$t -co TILED=YES strips.tif tiles.tif");
}

TEST(on_demand_equals_held) {
    write_turned_pair();
    assert_on_demand_equals_held("a.tif tiles.tif");
    assert_on_demand_equals_held("a.tif strips.tif --extent union");
    assert_on_demand_equals_held("a.tif strips.tif --max-size 290");
    assert_on_demand_equals_held("strips.tif strips.tif");
    setenv("TMPDIR", "nowhere", 1); // so that the strips cannot be copied
    assert_on_demand_equals_held("strips.tif strips.tif");
    unsetenv("TMPDIR");
    shell(0, "tail -c 720000 a.asc | gzip -1 >a.r16.gz");
    assert_on_demand_equals_held("a.r16.gz");
}

TEST(a_turned_map_is_averaged_when_it_is_reduced) {
    static float level[400 * 400];
    write_grid("a.asc", level, (GridPlace){400, 400, 1, 499800, 7795800});
    for (int row = 100; row < 300; row++)
        level[index_of(203, row, 400)] = 2;
    write_grid("b.asc", level, (GridPlace){400, 400, 1, 1745800, -1268700});
    shell(0, "gdal_translate -q -a_srs EPSG:3413 b.asc b.tif && "
             "gdalwarp -q -t_srs EPSG:32632 -tr 1 1 -r max b.tif a.tif && "
             "gdal_translate -q -scale 0 1 0 0 a.tif level.tif");
    double whole_m3 = diff_value("level.tif b.tif", "gain_m3");
    assert_near(whole_m3, 400, 4);
    assert_near(diff_value("level.tif b.tif --max-size 23", "gain_m3"), whole_m3, 1);
    assert_near(diff_value("level.tif b.tif --max-size 400", "gain_m3"), whole_m3, 1);
}

TEST(a_union_on_the_globe_has_no_ground_twice) {
    shell(0, "c='gdal_create -q -ot Float32 -burn 5 -a_srs EPSG:4326'; "
             "$c -outsize 360 20 -a_ullr -180 10 180 -10 world.tif && "
             "$c -outsize 20 10 -a_ullr 170 20 190 10 over.tif && "
             "$c -outsize 10 10 -a_ullr -165 20 -155 10 east.tif");
    const Terrain *terrain = loaded("world.tif over.tif --extent union");
    assert_true(terrain->grid.cols == 360 && terrain->grid.rows == 30);
    assert_near(terrain_coordinates(terrain, 0, 0).x, 0, 1e-9);
    assert_int_equal(loaded("over.tif east.tif --extent union")->grid.cols, 35);
    assert_on_demand_equals_held("world.tif over.tif --extent union");
    assert_on_demand_equals_held("over.tif world.tif --extent union --max-size 100");
}

TEST(boxes_add_up_to_the_whole) {
    write_turned_pair();
    static const char *const boxes[] = {"499000,7795000,499900.5,7796100.5",
                                        "499900.5,7795000,501000,7796100.5",
                                        "499000,7796100.5,501000,7797000"};
    double samples = 0, loss_m3 = 0;
    for (int i = 0; i < COUNT_OF(boxes); i++) {
        const char *json =
            shell(0, "terramorph diff --json a.tif tiles.tif --crop %s", boxes[i])->out;
        samples += json_value(json, "samples");
        loss_m3 += json_value(json, "loss_m3");
    }
    assert_near(diff_value("a.tif tiles.tif", "samples"), samples, 1e-4 * samples);
    assert_near(diff_value("a.tif tiles.tif", "loss_m3"), loss_m3, 1e-3 * loss_m3);
}

TEST(a_drape_from_a_vast_raster_lies_where_it_should) {
    write_plane("a.asc", 4000, 2, 10, 500000, 5000000);
    write_text("b.asc", "ncols 4\nnrows 2\nxllcorner 500000\nyllcorner 4999990\ndx 10000\ndy 15\n"
                        "10 20 30 40\n10 20 30 40\n");
    shell(0, "gdal_translate -q -ot Byte -outsize 400000 300 b.asc vast.vrt");
    Drapes drapes;
    Log log = {0};
    Error error;
    Paths paths = {.items = (char *[]){"vast.vrt"}, .count = 1};
    assert_ok(drapes_load(&drapes, loaded("a.asc"), &paths, &log, &error), error);
    const Picture *picture = drapes.pictures;
    assert_int_equal(picture->cols, 8192);
    for (int quarter = 0; quarter < 4; quarter++) {
        uint8_t grey = (uint8_t)(10 + 10 * quarter);
        uint8_t want[4] = {grey, grey, grey, 255};
        assert_memory_equal(pixel_at(picture, 2048 * quarter + 5, 1), want, 4);
        assert_memory_equal(pixel_at(picture, 2048 * quarter + 2043, 0), want, 4);
    }
    drapes_free(&drapes);
    notices_free(&log.notices);
}

RUN_TESTS(CASE(on_demand_equals_held), CASE(a_turned_map_is_averaged_when_it_is_reduced),
          CASE(a_union_on_the_globe_has_no_ground_twice), CASE(boxes_add_up_to_the_whole),
          CASE(a_drape_from_a_vast_raster_lies_where_it_should))
