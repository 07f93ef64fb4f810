// The full build: GDAL through our own file calls, its data, and what it lacks.
#include "editor.h"
#include "loaded.h"

#define KEPT SOURCE_DIR "/tests/kept/"

static void write_maps(void) {
    GridPlace place = {.cols = 300, .rows = 270, .cell = 10, .west = 500000, .south = 5000000};
    const char *names[] = {"a.asc", "b.asc"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        float *heights = rugged_heights(place.cols, place.rows, 200);
        write_grid(names[i], heights, place);
        free(heights);
    }
    shell(0, "gdal_translate -q -a_srs EPSG:32610 a.asc a.tif && "
             "gdalwarp -q -s_srs EPSG:32610 -t_srs EPSG:4326 b.asc b.tif");
}

TEST(maps_in_two_crss_are_measured_and_written_as_on_linux) {
    write_maps();
    assert_same_as_linux("diff ../a.tif ../b.tif -o a.tif");
    assert_same_as_linux("export ../a.tif -o a.exr");
    assert_same_as_linux("export ../a.tif --map slope -o a.png");
    shell(0,
          "terramorph export a.tif --map normal -o c.tif && '%s' export a.tif --map normal -o "
          "d.tif && gdal_translate -q c.tif c.ppm && gdal_translate -q d.tif d.ppm && "
          "cmp c.ppm d.ppm",
          NATIVE);
    shell(0, "terramorph export a.tif -o a.exr");
    assert_same_as_linux("info ../a.exr");
}

TEST(each_format_is_read_as_on_linux) {
    static const char *const ways[][2] = {
        {"c.tif", "-of COG -co COMPRESS=LERC_DEFLATE"},
        {"c.img", ""},
        {"c.gpkg", ""},
        {"c.jp2", "-ot Int16"},
        {"c.bil", "-of EHdr"},
        {"d.dat", "-of ENVI"},
        {"e.sdat", ""},
        {"f.bt", ""},
        {"g.cub", "-of ISIS3"},
        {"h.xml", "-of PDS4"},
        {"i.grd", "-of GS7BG"},
        {"j.vrt", ""},
    };
    write_maps();
    for (int i = 0; i < COUNT_OF(ways); i++) {
        shell(0, "gdal_translate -q %s a.tif %s", ways[i][1], ways[i][0]);
        assert_same_as_linux(path_with_ending("info ../", ways[i][0]).text);
    }
    shell(0, "zip -q k.zip a.tif && gzip -k a.tif && mkdir tiles && cp a.tif tiles");
    assert_same_as_linux("diff ../k.zip ../a.tif.gz ../tiles");
}

TEST(outlines_and_kept_scenes_are_read_as_on_linux) {
    shell(0, "cp '" KEPT "'* . && ogr2ogr -nlt POLYGON -skipfailures z.shp terramorph-scene.geojson"
             " && ogr2ogr z.gpkg z.shp");
    assert_same_as_linux("diff ../terramorph-scene.txt");
    assert_same_as_linux("diff ../terramorph-scene.txt --zones ../z.shp");
    assert_same_as_linux("diff ../terramorph-scene.txt --zones ../z.gpkg");
}

TEST(long_and_foreign_names_reach_gdal) {
    write_maps();
    Path folder = path_of("Höhe 地形");
    while (strlen(folder.text) < 400)
        folder = path_join(folder.text, "a folder with a name of forty characters");
    shell(0, "mkdir -p '%s' && cp a.tif '%s/рельеф.tif'", folder.text, folder.text);
    in_cmd(0, "terramorph export \"%s\\*.tif\" -o \"%s\\地図.tif\"",
           file_real_path(folder.text).text, folder.text);
    shell(0, "'%s' export a.tif -o c.tif && cmp c.tif '%s/地図.tif'", NATIVE, folder.text);
}

TEST(a_map_that_gdal_reads_can_be_saved_over) {
    write_maps();
    shell(0, "gdal_translate -q a.tif a.gpkg && gdal_translate -q -outsize 9 9 a.tif b.gpkg && "
             "gdal_translate -q -outsize 9 9 a.tif c.tif");
    assert_can_be_saved_over("a.tif", "c.tif");
    assert_can_be_saved_over("a.gpkg", "b.gpkg");
}

TEST(ctrl_c_leaves_no_geotiff) {
    write_maps();
    assert_interrupt_leaves_nothing("export a.tif --size 30000 -o out\\a.tif");
    assert_interrupt_leaves_nothing("export a.tif --map normal --size 30000 -o out\\a.tif");
}

TEST(what_the_build_lacks_is_named) {
    write_maps();
    shell(0, "gdal_translate -q -co COMPRESS=ZSTD a.tif c.tif && gdal_translate -q a.tif a.nc && "
             "gdal_translate -q -co COMPRESS=LERC_ZSTD a.tif d.tif && "
             "gdaltindex z.shp a.tif && ogr2ogr z.kml z.shp");
    assert_contains(refused("c.tif"), "ZSTD");
    assert_contains(refused("d.tif"), "ZSTD");
    assert_contains(refused("a.nc"), "no netCDF driver");
    assert_contains(shell(1, "terramorph diff a.tif b.tif --zones z.kml")->err, "no LIBKML driver");
}

TEST(the_database_is_the_one_beside_the_program) {
    write_maps();
    shell(0, "mkdir other && echo x >other/proj.db && PROJ_LIB=other PROJ_DATA=other "
             "terramorph diff a.tif b.tif");
    const Run *run =
        shell(1, "cp '%s/terramorph.com' . && wine terramorph.com info a.tif", BINARY_DIR);
    assert_contains(run->err, "proj.db, which is missing");
}

RUN_TESTS(CASE(maps_in_two_crss_are_measured_and_written_as_on_linux),
          CASE(each_format_is_read_as_on_linux),
          CASE(outlines_and_kept_scenes_are_read_as_on_linux),
          CASE(long_and_foreign_names_reach_gdal), CASE(a_map_that_gdal_reads_can_be_saved_over),
          PROGRAM_CASE(ctrl_c_leaves_no_geotiff), CASE(what_the_build_lacks_is_named),
          CASE(the_database_is_the_one_beside_the_program))
