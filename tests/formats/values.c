// What stored values mean: depths, units, bands, transparency, and markers for voids.
#include "loaded.h"

TEST(dredging_is_a_loss) {
    write_tiff("a.tif", 2, "10 10 10 10", "-a_srs EPSG:26910+5866");
    write_tiff("b.tif", 2, "12 12 12 12", "-a_srs EPSG:26910+5866");
    assert_near(diff_value("a.tif b.tif", "loss_m3"), 800, 0);
    assert_heights(loaded("a.tif --units m"), 0, 10, 10, 10, 10);
    assert_contains(said(), "--units depth");
    write_tiff("plain.tif", 2, "1 2 3 4", "");
    assert_heights(loaded("plain.tif --units depth --offset 1"), 0, 0, -1, -2, -3);
    write_tiff("a.bag", 2, "-1 -2 -3 -4", "-a_srs EPSG:26910+5866");
    assert_heights(loaded("a.bag"), 0, -1, -2, -3, -4);
}

TEST(vertical_datums_that_differ_get_a_notice) {
    write_tiff("a.tif", 2, "1 2 3 4", "-a_srs EPSG:26910+5703");
    write_tiff("b.tif", 2, "1 2 3 4", "-a_srs EPSG:26910+5773");
    loaded("a.tif a.tif");
    assert_string_equal(said(), "");
    loaded("a.tif b.tif");
    assert_contains(said(), "b.tif: its heights count from EGM96");
}

TEST(units_and_bands_can_be_stated) {
    write_tiff("a.tif", 2, "1000 2000 3000 4500", "-ot Int32");
    assert_heights(loaded("a.tif --units mm"), 1e-6, 1, 2, 3, 4.5);
    assert_heights(loaded("a.tif --units cm"), 1e-5, 10, 20, 30, 45);
    write_text("a.ppm", "P3 2 2 255  0 0 9  0 1 9  1 0 9  255 255 9\n");
    assert_heights(loaded("a.ppm --units rg16 --height 65535"), 1e-3, 0, 1, 256, 65535);
    assert_string_equal(said(), "");
    assert_heights(loaded("a.ppm --band green --height 255"), 1e-4, 0, 1, 0, 255);

    write_tiff("b.tif", 2, "5 6 7 8", "");
    shell(0, "gdalbuildvrt -q -separate both.vrt a.tif b.tif && "
             "sed -i 's|band=.2.>|&<Description>Later</Description>|' both.vrt");
    assert_near(loaded("both.vrt")->top_m, 4500, 0);
    assert_contains(said(), "--band chooses among 1, 2 (Later)");
    assert_heights(loaded("both.vrt --band later"), 0, 5, 6, 7, 8);
    assert_near(diff_value("both.vrt both.vrt --band 2,1", "max_m"), 4492, 0);
    shell(0, "sed -i s/Later/Elevation/ both.vrt");
    assert_heights(loaded("both.vrt"), 0, 5, 6, 7, 8);
    assert_contains(refused("both.vrt --band 3"), "has no band 3");
    assert_contains(shell(2, "terramorph info --band 0")->err, "--band");
    assert_contains(shell(2, "terramorph info --band 1,2,3")->err, "3 values for 2 maps");
}

TEST(a_survey_s_transparent_samples_are_voids) {
    static const char *const types[] = {"-ot Float32", "-ot Int16", "-ot Byte -a_nodata 2"};
    write_tiff("whole.tif", 2, "1 2 3 4", "");
    shell(0, "gdalwarp -q -dstalpha -te 499990 5000000 500020 5000020 whole.tif a.tif");
    for (int i = 0; i < COUNT_OF(types); i++) {
        shell(0, "gdal_translate -q %s a.tif b.tif", types[i]);
        assert_heights(loaded("b.tif"), 0, NAN, 1, i < 2 ? 2 : NAN, NAN, 3, 4);
        assert_string_equal(said(), "");
    }
}

TEST(undeclared_markers_are_voids_with_a_notice) {
    static const float markers[] = {-9999, -10000, -32767,      -32768,         32767,  65535,
                                    -999,  1e6F,   9.96921e36F, -3.4028235e38F, 3.4e38F};
    for (int i = 0; i < COUNT_OF(markers); i++) {
        write_r32("a.r32", (float[]){5, markers[i], 6, 700}, 4);
        assert_heights(loaded("a.r32 --cell 1"), 0, 5, NAN, 6, 700);
        assert_contains(said(), "--nodata none");
    }
    write_r32("a.r32", (float[]){-9999, 0.5F, -3.4e38F, 1, 32767, -10000, 0, 0, 0}, 9);
    assert_heights(loaded("a.r32 --cell 10"), 0, NAN, 1.5, NAN, 3, NAN, NAN, 0, 0, 0);
    write_r32("a.r32", (float[]){-9999, 5, 6, 7}, 4);
    assert_heights(loaded("a.r32 a.r32 --nodata none --cell 1"), 0, -9999, 5, 6, 7);
    assert_string_equal(said(), "");
}

TEST(a_marker_is_never_blended_into_the_ground) {
    write_tiff("a.tif", 3, "7 7 -10000 7 7 7", "");
    write_tiff("b.tif", 5, "7 7 7 7 7 7 7 7 7 7 7 7 7 7 7",
               "-a_ullr 500002.5 5000017.5 500027.5 5000002.5");
    assert_near(diff_value("a.tif b.tif", "rmse_m"), 0, 0);
    assert_near(diff_value("a.tif b.tif", "samples"), 13, 0);
}

TEST(ground_is_not_taken_for_a_marker) {
    write_r32("trench.r32", (float[]){-9999, -9900, -8000, -6000}, 4);
    assert_heights(loaded("trench.r32 --cell 1"), 0, -9999, -9900, -8000, -6000);
    assert_string_equal(said(), "");
    write_heights_png("spike.png", (float[]){0, 0, 0, 1}, 2, 2, 1);
    assert_int_equal(void_count(loaded("spike.png")), 0);
    write_r32("pit.r32", (float[]){100, 100, 97, 102}, 4);
    loaded("pit.r32 --cell 1");
    assert_string_equal(said(), "");
}

TEST(a_value_that_stands_apart_gets_a_notice) {
    write_r32("near.r32", (float[]){-999, 0, 1500, 3000}, 4);
    assert_near(loaded("near.r32")->floor_m, -999, 0);
    assert_contains(said(), "--nodata -999");
    write_r32("rim.r32", (float[16]){[5] = 600, [6] = 900, [9] = 2000, [10] = 2900}, 16);
    loaded("rim.r32");
    assert_contains(said(), "--nodata 0");
    assert_int_equal(void_count(loaded("rim.r32 --nodata 0 --cell 1")), 12);
    assert_string_equal(said(), "");
    write_r32("odd.r32", (float[]){20, 30, 40, 32000}, 4);
    loaded("odd.r32");
    assert_contains(said(), "--nodata 32000");
}

static void put_attribute(FILE *file, const char *name, const char *type, const void *value,
                          uint32_t size) {
    fprintf(file, "%s%c%s%c", name, 0, type, 0);
    fwrite(&size, 4, 1, file);
    fwrite(value, 1, size, file);
}

// A 2 x 2 EXR of floats. The names are in alphabetical order, and each has four values.
static void write_exr(const char *path, const char *const *names, int count, const float *values) {
    char channels[512] = "";
    size_t size = 0;
    for (int i = 0; i < count; i++) {
        size += (size_t)sprintf(channels + size, "%s", names[i]) + 1;
        memcpy(channels + size, (int32_t[]){2, 0, 1, 1}, 16);
        size += 16;
    }
    FILE *file = fopen(path, "wb");
    require(file);
    fwrite("v/1\1\2\0\0\0", 1, 8, file);
    put_attribute(file, "channels", "chlist", channels, (uint32_t)size + 1);
    put_attribute(file, "compression", "compression", "", 1);
    put_attribute(file, "dataWindow", "box2i", (int32_t[]){0, 0, 1, 1}, 16);
    put_attribute(file, "displayWindow", "box2i", (int32_t[]){0, 0, 1, 1}, 16);
    put_attribute(file, "lineOrder", "lineOrder", "", 1);
    put_attribute(file, "pixelAspectRatio", "float", (float[]){1}, 4);
    put_attribute(file, "screenWindowCenter", "v2f", (float[]){0, 0}, 8);
    put_attribute(file, "screenWindowWidth", "float", (float[]){1}, 4);
    putc(0, file);
    int64_t first = ftell(file) + 16;
    fwrite((int64_t[]){first, first + 8 + 8 * (int64_t)count}, 8, 2, file);
    for (int row = 0; row < 2; row++) {
        fwrite((int32_t[]){row, 8 * count}, 4, 2, file);
        for (int i = 0; i < count; i++)
            fwrite(values + index_of(2 * row, i, 4), 4, 2, file);
    }
    fclose(file);
}

#define ZEROS 0, 0, 0, 0
#define ONES 1, 1, 1, 1
#define HILL 10, 20, 30, 40

TEST(a_float_picture_is_read_by_the_channel_in_use) {
    static const char *const rgb[] = {"B", "G", "R"};
    write_exr("red.exr", rgb, 3, (float[]){ZEROS, ZEROS, HILL});
    assert_heights(loaded("red.exr --cell 1"), 0, HILL);
    assert_string_equal(said(), "");
    write_exr("green.exr", rgb, 3, (float[]){ONES, HILL, ZEROS});
    assert_heights(loaded("green.exr"), 0, HILL);
    write_exr("alpha.exr", (const char *[]){"A", "B", "G", "R"}, 4,
              (float[]){HILL, ZEROS, ZEROS, ZEROS});
    loaded("alpha.exr");
    assert_contains(said(), "is black all over");
    assert_heights(loaded("alpha.exr --band A"), 0, HILL);
    write_exr("two.exr", rgb, 3, (float[]){HILL, ZEROS, HILL});
    assert_near(loaded("two.exr")->top_m, 0.413 * 40, 1e-5);
    assert_contains(said(), "--band");
    assert_heights(loaded("two.exr --band 3"), 0, HILL);
    write_tiff("a.tif", 2, "10 20 30 40",
               "-b 1 -b 1 -b 1 -scale_2 0 1 0 0 -scale_3 0 1 0 0 -co PHOTOMETRIC=RGB");
    assert_heights(loaded("a.tif"), 0, HILL);
}

TEST(an_exr_s_layers_and_parts_are_told_apart) {
    static const char *const layers[] = {"View.AO.B",       "View.AO.G",       "View.AO.R",
                                         "View.Combined.A", "View.Combined.B", "View.Combined.G",
                                         "View.Combined.R", "View.Depth.Z"};
    write_exr("a.exr", layers, 8,
              (float[]){ZEROS, ZEROS, ZEROS, ONES, HILL, HILL, HILL, 5, 6, 7, 8});
    assert_heights(loaded("a.exr"), 0, HILL);
    assert_contains(said(), "(View.Combined.R) is read; --band");
    assert_heights(loaded("a.exr --band Depth"), 0, 5, 6, 7, 8);
    assert_heights(loaded("a.exr --band View.AO --units m"), 0, ZEROS);
    assert_contains(refused("a.exr --band Mist"), "has no channel or layer named 'Mist'");

    write_exr("mask.exr", (const char *[]){"Y"}, 1, (float[]){ONES});
    write_exr("hill.exr", (const char *[]){"Y"}, 1, (float[]){HILL});
    shell(
        0,
        "exrmultipart -combine -i mask.exr::mask hill.exr::height -o parts.exr && gzip parts.exr");
    assert_heights(loaded("parts.exr.gz"), 0, HILL);
}

TEST(dwa_is_read_or_named) {
    shell(0, "ffmpeg -f lavfi -i color=gray:64x64 -frames 1 -pix_fmt gbrpf32le -format half a.exr "
             "&& exrmaketiled -z dwab a.exr b.exr");
    const Run *run = shell(ANY_STATUS, "terramorph diff a.exr b.exr --height 1 --json");
    if (run->status == 0)
        assert_near(json_value(run->out, "rmse_m"), 0, 0.01);
    else
        assert_contains(run->err, "b.exr: its DWAB compression");
}

RUN_TESTS(CASE(dredging_is_a_loss), CASE(vertical_datums_that_differ_get_a_notice),
          CASE(units_and_bands_can_be_stated), CASE(a_survey_s_transparent_samples_are_voids),
          CASE(undeclared_markers_are_voids_with_a_notice),
          CASE(a_marker_is_never_blended_into_the_ground), CASE(ground_is_not_taken_for_a_marker),
          CASE(a_value_that_stands_apart_gets_a_notice),
          CASE(a_float_picture_is_read_by_the_channel_in_use),
          CASE(an_exr_s_layers_and_parts_are_told_apart), CASE(dwa_is_read_or_named))
