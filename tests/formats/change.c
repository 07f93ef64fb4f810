// diff, and pictures draped by their coordinates.
#include "loaded.h"

static void write_surveys(void) {
    write_plane("a.asc", 11, 9, 10, 500000, 5000000);
    shell(0, "gdal_translate -q -a_srs EPSG:32610 a.asc a.tif");
}

TEST(a_datum_shift_is_measured_and_its_remedy_works) {
    write_surveys();
    const Run *run = shell(0, "terramorph diff a.tif a.tif --offset 0,2 --json");
    assert_near(json_value(run->out, "gain_m3"), 99 * 100 * 2, 0.1);
    assert_near(json_value(run->out, "median_m"), 2, 1e-4);
    assert_contains(run->err, "lies 2.00 m higher than in a.tif");
    assert_contains(run->err, "--align");
    run = shell(0, "terramorph diff a.tif a.tif --offset 0,2 --align --fit offset --json");
    assert_near(json_value(run->out, "gain_m3") + json_value(run->out, "loss_m3"), 0, 0.1);
    assert_string_equal(run->err, "");
    assert_contains(shell(0, "terramorph diff a.tif a.tif --offset 2,0")->out,
                    "a.tif minus a.tif\n\nLoss      19800 m³");
    assert_contains(shell(0, "terramorph diff %s/assets/*.bmp", SOURCE_DIR)->out, "assumed");
    assert_contains(shell(2, "terramorph diff a.tif")->err, "two maps");
}

TEST(the_difference_opens_in_place_and_the_figure_has_its_colours) {
    write_surveys();
    shell(0,
          "d='terramorph diff a.tif a.tif --offset 3,0 --nodata 100'; $d -o d.tif && $d -o d.png");
    const char *info = shell(0, "gdalinfo d.tif")->out;
    assert_contains(info, "UTM zone 10N");
    assert_contains(info, "Origin = (499995.000000000000000,5000085.000000000000000)");
    assert_contains(info, "NoData Value");
    const Terrain *d = loaded("d.tif");
    assert_true(void_count(d) == 1 && is_void_in_any(d, 0, 8));
    assert_near(sample_m(d, 0, 5), -3, 1e-4);
    Picture figure = read_picture("d.png");
    const uint8_t *middle = pixel_at(&figure, figure.cols / 2, figure.rows / 2);
    assert_true(middle[0] > middle[2] + 60);
    picture_free(&figure);
}

TEST(rows_in_degrees_have_their_true_areas) {
    write_plane("a.asc", 2, 60, 1, 0.5, 0.5);
    shell(0, "gdal_translate -q -a_srs EPSG:4326 a.asc a.tif");
    // Two degrees of the WGS 84 ellipsoid, from the equator to 60 degrees north.
    double area_m2 = 1.22586e12;
    assert_near(json_value(shell(0, "terramorph diff a.tif a.tif --offset 0,1 --json")->out,
                           "gain_area_m2"),
                area_m2, 0.001 * area_m2);
}

// The strongest channel, or '-' if none stands out, in each quarter of a plan of the terrain.
static void assert_quarters(const char *options, const char *want) {
    shell(0, "terramorph render %s --top --size 44x36 --sun 0,90 -o out.png", options);
    Picture picture = read_picture("out.png");
    char got[5] = "----";
    for (int i = 0; i < 4; i++) {
        const uint8_t *p = pixel_at(&picture, 9 + 26 * (i % 2), 7 + 22 * (i / 2));
        for (int c = 0; c < 3; c++)
            if (p[c] > max_int(p[(c + 1) % 3], p[(c + 2) % 3]) + 70)
                got[i] = "RGB"[c];
    }
    picture_free(&picture);
    assert_string_equal(got, want);
}

// The slide is 1 m deep and 100 m square, right to the edges of its file.
TEST(a_map_of_change_keeps_its_volume_along_its_edge) {
    shell(0, "c='gdal_create -q -ot Float32 -a_srs EPSG:32610'; "
             "$c -outsize 300 300 -burn 100 -a_ullr 500000 5000300 500300 5000000 dem.tif && "
             "slide='-burn -1 -a_ullr 500120 5000220 500220 5000120' && "
             "$c -outsize 10 10 $slide coarse.tif && $c -outsize 100 100 $slide fine.tif && "
             "$c -outsize 100 100 -burn -1 -a_ullr 500120 5000220 500220 5000120 "
             "-a_srs '+proj=tmerc +lon_0=-123 +k=0.9996 +x_0=500003.3 +datum=WGS84' other.tif");
    static const struct {
        const char *path;
        int size;
        double tolerance_m3;
    } cases[] =
        {
            {"coarse.tif", 300, 1}, {"coarse.tif", 7, 1},  {"fine.tif", 77, 1},
            {"fine.tif", 7, 1},     {"other.tif", 300, 1}, {"other.tif", 7, 1},
            {"coarse.tif", 77, 50}, // bilinear enlargement keeps a volume exactly only at whole
                                    // ratios
        };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Run *run = shell(
            0, "terramorph diff dem.tif %s --units m,change --extent union --max-size %d --json",
            cases[i].path, cases[i].size);
        assert_near(json_value(run->out, "net_m3"), -10000, cases[i].tolerance_m3);
    }
}

TEST(a_reduction_promises_the_net_volume_only_without_voids) {
    write_tiff("a.tif", 4, "1 2 3 4 1 2 3 4 1 2 3 4 1 2 3 4", "");
    write_tiff("b.tif", 4, "1 2 3 4 1 nan 3 4 1 2 3 4 1 2 3 4", "");
    assert_contains(shell(0, "terramorph diff a.tif a.tif --max-size 2")->err,
                    "keeps the net volume");
    assert_contains(shell(0, "terramorph diff a.tif b.tif --max-size 2")->err,
                    "even the net volume may be far off");
}

TEST(pictures_are_draped_north_up_by_their_coordinates_and_cross_fade) {
    write_surveys();
    shell(0, "convert -size 8x8 '(' xc:red xc:lime +append ')' '(' xc:blue xc:red +append ')' "
             "-append PNG24:p.png && convert -size 8x8 xc:blue PNG24:blue.png");
    assert_quarters("a.tif --texture p.png", "RGBR");
    assert_quarters("a.tif a.tif --texture p.png --texture blue.png --at 2", "BBBB");
    assert_quarters("a.tif a.tif --texture p.png --texture blue.png --at 1.5", "--B-");
    shell(0, "gdal_translate -q -a_srs EPSG:32610 -a_ullr 500050 5000080 500150 5000000 p.png "
             "east.tif && "
             "gdalwarp -q -t_srs EPSG:4326 east.tif degrees.tif && "
             "gdal_translate -q -ot UInt16 -scale 0 255 900 1400 east.tif deep.tif && "
             "gdal_translate -q -of JPEG -co QUALITY=100 -co WORLDFILE=YES east.tif photo.jpg && "
             "rm *.aux.xml");
    shell(0, "convert p.png PNG8:few.png && gdal_translate -q -a_srs EPSG:32610 -a_ullr 500050 "
             "5000080 500150 5000000 few.png palette.tif && "
             "gdal_translate -q -a_nodata 255 east.tif nodata.tif");
    static const char *const names[] = {"palette.tif", "nodata.tif", "east.tif",
                                        "degrees.tif", "deep.tif",   "photo.jpg"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        char options[64];
        snprintf(options, sizeof options, "a.tif --texture %s", names[i]);
        assert_quarters(options, "-R-B");
    }
    shell(0, "gdal_translate -q -a_ullr 0 80 100 0 east.tif away.tif");
    assert_contains(shell(1, "terramorph render a.tif --texture away.tif -o b.png")->err,
                    "away.tif: does not overlap");
}

TEST(a_geotiff_keeps_an_unusual_crs_and_outdates_the_old_file_s) {
    write_surveys();
    shell(0, "gdalwarp -q -t_srs '+proj=eqearth +lon_0=11 +datum=WGS84' a.tif equal.tif && "
             "mkdir out");
    assert_contains(
        shell(0, "terramorph export equal.tif -o out/e.tif >/dev/null && gdalinfo out/e.tif")->out,
        "Equal Earth");
    assert_contains(shell(0, "gdaladdo -q -ro out/e.tif 2 && terramorph diff a.tif a.tif -o "
                             "out/e.tif && gdalinfo out/e.tif")
                        ->out,
                    "UTM zone 10N");
    assert_string_equal(shell(0, "ls -A out")->out, "e.tif\n");
}

TEST(map_coordinates_in_place_of_the_world_s_get_a_hint) {
    write_surveys();
    assert_contains(shell(0, "echo 500050 5000040 | terramorph probe a.tif")->err, "--coords map");
    assert_string_equal(shell(0, "echo 900 0 | terramorph probe a.tif")->err, "");
    assert_contains(shell(0, "terramorph render a.tif --size 8x8 --eye 500050,900,5000400 --target "
                             "500050,100,5000040 -o a.png")
                        ->err,
                    "out of view");
}

TEST(maps_that_share_no_valid_sample_have_no_difference) {
    write_tiff("a.tif", 2, "1 -1 3 -1", "-a_nodata -1");
    write_tiff("b.tif", 2, "-1 2 -1 4", "-a_nodata -1");
    assert_contains(shell(1, "terramorph diff a.tif b.tif -o d.tif")->err,
                    "b.tif: the maps' valid samples do not overlap");
    assert_string_equal(shell(0, "ls -A")->out, "a.tif\nb.tif\n");
}

// Two rugged surveys of 60 x 40 samples with some voids, placed by gdal_translate's options.
static void write_rugged_pair(const char *first_place, const char *second_place) {
    write_rugged_png("a.png", 60, 40);
    write_rugged_png("b.png", 60, 40);
    shell(0,
          "t='gdal_translate -q -ot Byte -scale 0 65535 0 30 -a_nodata 12'; "
          "$t %s a.png a.tif && $t %s b.png b.tif",
          first_place, second_place);
}

// Cuts the ground in four at a point that no sample lies level with.
static void assert_quarters_add_up(double x, double y, double reach, double tolerance) {
    static const char *const keys[] = {"samples",      "loss_m3",      "gain_m3",     "area_m2",
                                       "loss_area_m2", "gain_area_m2", "void_area_m2"};
    double sums[COUNT_OF(keys)] = {0};
    for (int i = 0; i < 4; i++) {
        double west = i % 2 ? x : x - reach, south = i / 2 ? y : y - reach;
        const Run *run =
            shell(0, "terramorph diff a.tif b.tif --json --crop %.12g,%.12g,%.12g,%.12g", west,
                  south, west + reach, south + reach);
        for (int k = 0; k < COUNT_OF(keys); k++)
            sums[k] += json_value(run->out, keys[k]);
    }
    const Run *whole = shell(0, "terramorph diff a.tif b.tif --json");
    assert_near(sums[0], json_value(whole->out, "samples"), 0);
    for (int k = 0; k < COUNT_OF(keys); k++) {
        double want = json_value(whole->out, keys[k]);
        assert_true(want > 0);
        assert_near(sums[k], want, tolerance * want);
    }
}

#define UTM "-a_srs EPSG:32610 -a_ullr 500000 5000400 500600 5000000"

TEST(boxes_of_a_crop_add_up_to_the_whole) {
    write_rugged_pair(UTM, UTM);
    assert_quarters_add_up(500230, 5000170, 1000, 1e-9);
}

TEST(boxes_add_up_when_a_map_is_resampled_or_reprojected) {
    write_rugged_pair(UTM, "-a_srs EPSG:32610 -a_ullr 499987 5000433 500707 4999953");
    assert_quarters_add_up(500230, 5000170, 1000, 1e-6);
    write_rugged_pair(UTM, "-a_srs EPSG:4326 -a_ullr -123.001 45.158 -122.991 45.153");
    assert_quarters_add_up(500230, 5000170, 1000, 1e-4);
}

TEST(boxes_add_up_in_degrees) {
    static const char *const place = "-a_srs EPSG:4326 -a_ullr 0 70 30 50";
    write_rugged_pair(place, place);
    assert_quarters_add_up(12, 57, 20, 1e-5);
}

RUN_TESTS(CASE(maps_that_share_no_valid_sample_have_no_difference),
          CASE(boxes_of_a_crop_add_up_to_the_whole),
          CASE(boxes_add_up_when_a_map_is_resampled_or_reprojected), CASE(boxes_add_up_in_degrees),
          CASE(a_geotiff_keeps_an_unusual_crs_and_outdates_the_old_file_s),
          CASE(map_coordinates_in_place_of_the_world_s_get_a_hint),
          CASE(a_datum_shift_is_measured_and_its_remedy_works),
          CASE(the_difference_opens_in_place_and_the_figure_has_its_colours),
          CASE(rows_in_degrees_have_their_true_areas),
          CASE(a_map_of_change_keeps_its_volume_along_its_edge),
          CASE(a_reduction_promises_the_net_volume_only_without_voids),
          CASE(pictures_are_draped_north_up_by_their_coordinates_and_cross_fade))
