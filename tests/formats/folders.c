// Folders of tiles, archives and VRTs.
#include "loaded.h"

#define EAST "-a_ullr 500020 5000020 500040 5000000"
#define SOUTH "-a_ullr 500000 5000000 500020 4999980"

static void write_tiles(void) {
    shell(0, "mkdir survey; echo 'Flown in May 2024, at 120 m.' >survey/notes.txt");
    write_tiff("survey/west.tif", 2, "1 2 5 -1", "-a_nodata -1");
    write_tiff("survey/east.tif", 2, "30 40 70 80", EAST " -ot Int16 -a_scale 0.1");
    write_tiff("survey/south.asc", 2, "9 10 13 14", SOUTH);
    write_rugged_png("survey/preview.png", 4, 4);
    shell(0, "gzip survey/south.asc && gdaladdo -q -ro survey/west.tif 2");
}

#define WHOLE 1, 2, 3, 4, 5, NAN, 7, 8, 9, 10, NAN, NAN, 13, 14, NAN, NAN

TEST(a_folder_of_tiles_is_one_map_and_so_is_a_zip_of_it) {
    write_tiles();
    assert_heights(loaded("survey"), 1e-5, WHOLE);
    assert_string_equal(said(), "");
    assert_near(terrain_coordinates(loaded("survey/"), 0, 0).y, 5000000, 0);
    shell(0, "zip -qr all.zip survey && cp all.zip download && rm -r survey");
    assert_heights(loaded("all.zip"), 1e-5, WHOLE);
    assert_heights(loaded("all.zip/survey/west.tif"), 0, 1, 2, 5, NAN);
    assert_heights(loaded("download"), 1e-5, WHOLE);
    assert_string_equal(shell(0, "ls -A")->out, "all.zip\ndownload\n");
}

TEST(more_tiles_than_stay_open_are_all_read) {
    shell(0, "mkdir survey");
    for (int i = 0; i < 49; i++) {
        char path[32];
        int col = i % 7, row = i / 7;
        snprintf(path, sizeof path, "survey/%d.asc", i);
        write_plane(path, 4, 4, 10, 500000 + 30 * col, 5000000 + 30 * row); // they share borders
    }
    write_plane("whole.asc", 22, 22, 10, 500000, 5000000);
    const Run *run = shell(0, "terramorph diff survey whole.asc --json");
    assert_near(json_value(run->out, "samples"), 22 * 22, 0);
    assert_near(json_value(run->out, "rmse_m"), 0, 0);
    assert_string_equal(run->err, "");
    assert_near(diff_value("survey survey", "samples"), 22 * 22, 0);
}

TEST(a_folder_that_is_not_one_survey_is_refused) {
    static const char *const cases[][2] = {
        {"", "cover the same ground"},
        {"-a_ullr 500043 5000020 500063 5000000", "in its cells"},
        {"-a_ullr 500040 5000020 500080 4999980", "in its cells"},
        {"-a_ullr 500040 5000020 500060 5000000 -a_srs EPSG:32611", "in its CRS"},
        {"-a_ullr 500040 5000020 500060 5000000 -a_srs EPSG:32610+8228", "vertical unit"},
    };
    write_tiles();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_tiff("survey/more.tif", 2, "1 2 3 4", cases[i][0]);
        assert_contains(refused("survey"), cases[i][1]);
    }
    write_text("survey/more.tif", "<html>404 Not Found</html>");
    assert_contains(refused("survey"), "survey: more.tif: not a heightmap");
    shell(0, "mv survey/more.tif survey/more.zip");
    assert_heights(loaded("survey"), 1e-5, WHOLE);
    assert_contains(said(), "more.zip is left out");
    shell(0, "rm survey/more.zip; touch survey/more.xyz");
    assert_contains(refused("survey"), "more.xyz: the file is empty");
    shell(0, "rm survey/*.tif survey/*.gz survey/*.xyz");
    assert_contains(refused("survey"), "no georeferenced tiles");
}

TEST(a_tile_with_no_crs_takes_that_of_the_others) {
    shell(0, "mkdir survey");
    write_tiff("survey/a.asc", 2, "10 10 10 10", "-a_ullr 6000000 2000020 6000020 2000000");
    write_tiff("survey/b.tif", 2, "10 10 10 10",
               "-a_ullr 6000020 2000020 6000040 2000000 -a_srs EPSG:2227+6360");
    shell(0, "rm survey/a.prj");
    assert_near(loaded("survey")->top_m, 3.048, 1e-4);
    assert_near(diff_value("survey survey/a.asc", "rmse_m"), 0, 0);
    write_tiff("survey/c.tif", 2, "1 1 1 1",
               "-a_ullr 6000040 2000020 6000060 2000000 -a_srs EPSG:2228");
    assert_contains(refused("survey"), "c.tif differs from the files before it in its CRS");
    write_tiff("survey/c.tif", 2, "1 1 1 1",
               "-a_ullr 6000040 2000020 6000060 2000000 -a_srs EPSG:2227+5702");
    assert_contains(refused("survey"), "vertical datum");
}

TEST(tiles_that_differ_where_they_overlap_get_a_notice) {
    shell(0, "mkdir survey");
    write_tiff("survey/a.tif", 2, "1 -9999 4 5", "");
    write_tiff("survey/b.tif", 2, "2 3 50 6", "-a_ullr 500010 5000020 500030 5000000");
    assert_heights(loaded("survey"), 0, 1, 2, 3, 4, 5, 6);
    assert_contains(said(), "b.tif differs from a tile that it overlaps");
}

TEST(any_format_may_be_packed_and_a_damaged_archive_is_refused) {
    write_file("a.r16", (uint16_t[]){0, 1, 2, 3, 4, 5}, 12);
    write_text("a.json", "{\"width\": 2, \"height\": 3, \"bbp\": 16}");
    write_heights_png("b.png", (float[]){0, 1, 2, 3, 4, 5}, 2, 3, 65535);
    shell(0, "zip -q a.zip a.r16 a.json && zip -q b.zip b.png && zip -q both.zip a.* b.png && gzip "
             "a.r16 b.png && head -c $((2 * 1201 * 1201)) /dev/zero | gzip >N45E006.hgt.gz");
    assert_near(terrain_coordinates(loaded("N45E006.hgt.gz"), 0, 0).y, 45.5, 1e-9);
    assert_contains(refused("both.zip"), "unpack it");
    static const char *const names[] = {"a.zip", "b.zip", "a.r16.gz", "b.png.gz"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        assert_heights(loaded("%s --height 65535", names[i]), 1e-3, 0, 1, 2, 3, 4, 5);
        shell(0, "truncate -s -6 %s", names[i]);
        assert_contains(refused("%s", names[i]), "the archive is damaged");
    }
}

TEST(an_archive_that_is_saved_again_is_read_again) {
    for (int level = 1; level <= 2; level++) {
        write_tiff("a.tif", 2, level == 1 ? "1 1 1 1" : "2 2 2 2", "");
        shell(0, "rm -f a.zip; zip -q0 a.zip a.tif && gzip -f a.tif");
        assert_near(loaded("a.tif.gz")->top_m, level, 0);
        assert_near(loaded("a.zip")->top_m, level, 0);
    }
}

TEST(two_views_of_one_raw_file_do_not_race) {
    enum { SIDE = 700 };
    float *values = calloc(2 * area_of(SIDE, SIDE), sizeof *values);
    require(values);
    for (size_t i = 0; i < area_of(SIDE, SIDE); i++)
        values[area_of(SIDE, SIDE) + i] = 1;
    write_r32("both.bin", values, 2 * area_of(SIDE, SIDE));
    free(values);
    for (int i = 0; i < 2; i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "<VRTDataset rasterXSize='%d' rasterYSize='%d'><GeoTransform>500000,1,0,0,0,-1"
                 "</GeoTransform><VRTRasterBand dataType='Float32' subClass='VRTRawRasterBand'>"
                 "<SourceFilename>both.bin</SourceFilename><ImageOffset>%d</ImageOffset>"
                 "</VRTRasterBand></VRTDataset>",
                 SIDE, SIDE, i * 4 * SIDE * SIDE);
        write_text(i ? "b.vrt" : "a.vrt", text);
    }
    for (int round = 0; round < 30; round++) {
        const Terrain *terrain = loaded("a.vrt b.vrt");
        assert_true(terrain->facts[0].max_m == 0 && terrain->facts[1].min_m == 1);
    }
}

RUN_TESTS(CASE(a_tile_with_no_crs_takes_that_of_the_others),
          CASE(a_folder_of_tiles_is_one_map_and_so_is_a_zip_of_it),
          CASE(more_tiles_than_stay_open_are_all_read),
          CASE(a_folder_that_is_not_one_survey_is_refused),
          CASE(tiles_that_differ_where_they_overlap_get_a_notice),
          CASE(any_format_may_be_packed_and_a_damaged_archive_is_refused),
          CASE(an_archive_that_is_saved_again_is_read_again),
          CASE(two_views_of_one_raw_file_do_not_race))
