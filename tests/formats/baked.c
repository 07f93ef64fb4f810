// Baked maps: their values, and that they agree with what the shaders draw.
#include "loaded.h"

static Picture baked(const char *arguments) {
    shell(0, "terramorph export %s -o baked.png", arguments);
    Picture picture = read_picture("baked.png");
    require(picture.white == UINT16_MAX);
    return picture;
}

static void assert_all_pixels(const char *arguments, int channels, const double *want) {
    Picture picture = baked(arguments);
    assert_int_equal(picture.channels, channels);
    for (int row = 0; row < picture.rows; row++)
        for (int col = 0; col < picture.cols; col++)
            for (int i = 0; i < channels; i++)
                assert_near(share_at(&picture, col, row, i), want[i], 2e-5);
    picture_free(&picture);
}

// It rises 0.1 to the east and 0.2 to the north, so its normal is (-0.1, -0.2, 1) / 1.0247.
TEST(a_plane_has_one_normal_and_one_slope_at_any_size_and_pose) {
    write_plane("a.asc", 9, 7, 10, 500000, 5000000);
    const double normal[] = {0.451205, 0.402410, 0.987950};
    assert_all_pixels("a.asc --map normal", 3, normal);
    assert_all_pixels("a.asc --map normal --size 50x20", 3, normal);
    assert_all_pixels("a.asc --map normal --size 4 --at 0.5 --exaggerate 2", 3, normal);
    assert_all_pixels("a.asc --map normal --for unity", 3, normal);
    assert_all_pixels("a.asc --map normal --for unreal", 3,
                      (double[]){0.451205, 0.597590, 0.987950});
    assert_all_pixels("a.asc --map slope --exaggerate 3", 1, (double[]){12.60438 / 90});
    assert_all_pixels("a.asc --map sky --at 0", 1, (double[]){1});
    assert_all_pixels("a.asc --map splat --span 0,1000", 4, (double[]){1, 0, 0, 0});
    assert_all_pixels("a.asc --map splat --span 0,1000 --water 500", 4, (double[]){0, 0, 0, 1});
    write_text("ramp.txt", "0 51 102 204\n1000 51 102 204\n");
    assert_all_pixels("a.asc --map colour --ramp ramp.txt", 3, (double[]){0.2, 0.4, 0.8});
    assert_all_pixels("a.asc a.asc --offset 0,-5 --map colour --mode change --range 5", 3,
                      (double[]){128 / 255.0, 14 / 255.0, 30 / 255.0});
}

TEST(a_tiff_is_placed_and_marks_its_voids_where_a_png_has_a_notice) {
    write_tiff("a.tif", 3, "5 5 5 5 5 nan", "");
    assert_contains(shell(0, "terramorph export a.tif --map slope -o s.png")->err,
                    "1 are filled in");
    assert_string_equal(shell(0, "terramorph export a.tif --map slope -o s.tif")->err, "");
    const Terrain *slopes = loaded("a.tif s.tif --units m");
    assert_int_equal(grid_samples(&slopes->grid), 6);
    assert_true(sample_m(slopes, 1, 0) == 1 && isnan(sample_m(slopes, 1, 5)));
    const char *info =
        shell(0, "terramorph export a.tif --map splat -o w.tif && gdalinfo w.tif")->out;
    assert_contains(info, "Band 4 Block=3x1 Type=UInt16, ColorInterp=Undefined");
    assert_contains(info, "UTM zone 10N");
}

TEST(misuse_names_what_to_give) {
    assert_contains(shell(2, "terramorph export --map normal -o a.glb")->err, "give --bake");
    assert_contains(shell(2, "terramorph export --map sky -o a.exr")->err, "a .png or a .tif");
    assert_contains(shell(2, "terramorph export --bake -o a.glb")->err, "--at 1");
    assert_contains(shell(2, "terramorph export --bake --at 1 -o a.obj")->err, "give --map");
    assert_contains(shell(0, "terramorph export --max-error 1 -o a.r16")->err, "a.r16: is no mesh");
    assert_contains(
        shell(0, "terramorph export --map colour --mode change --pair 2,1 -o a.png")->out,
        "Heightmap01.bmp minus Heightmap02.bmp");
    assert_contains(shell(0, "terramorph export --mode normals -o a.png")->err,
                    "does not show the normals mode");
}

#define POSE "--at 1.5 --exaggerate 1.3"

// The demo from the top, a pixel a sample, with the sun overhead.
static Picture drawn(const char *arguments) {
    shell(0,
          "terramorph render " POSE " --top --size 192x192 --detail 0 --sun 0,90 %s -o drawn.png",
          arguments);
    return read_picture("drawn.png");
}

TEST(the_sky_map_is_the_sky_mode) {
    Picture map = baked(POSE " --map sky"), picture = drawn("--mode sky");
    for (int row = 0; row < map.rows; row++)
        for (int col = 0; col < map.cols; col++)
            assert_near(255 * share_at(&map, col, row, 0), *pixel_at(&picture, col, row), 1.1);
    picture_free(&map);
    picture_free(&picture);
}

// They differ only in the grain, which the shaders add to the noise.
TEST(the_splat_map_puts_the_layers_where_the_shaders_do) {
    need_program("convert");
    shell(0, "for c in red lime blue white; do convert -size 4x4 xc:$c PNG24:$c.png; done");
#define LAYERS "--water 4 --layer red.png --layer lime.png --layer blue.png --layer white.png"
    Picture map = baked(POSE " --water 4 --map splat");
    Picture own = drawn(LAYERS), given = drawn(LAYERS " --splat baked.png"),
            one = drawn("--water 4 --layer red.png");
    assert_between(share_different(&own, &given, 60), 0, 0.03);
    assert_between(share_different(&own, &one, 60), 0.2, 1);
    picture_free(&map);
    picture_free(&own);
    picture_free(&given);
    picture_free(&one);
}

TEST(the_colour_map_has_its_snow_where_the_shaders_do) {
    Picture map = baked(POSE " --snow 9 --map colour"), picture = drawn("--snow 9");
    int snowy = 0, disputed = 0;
    for (int row = 0; row < map.rows; row++)
        for (int col = 0; col < map.cols; col++) {
            bool is_snow = share_at(&map, col, row, 2) > 0.65;
            snowy += is_snow;
            disputed += is_snow != (pixel_at(&picture, col, row)[2] > 170);
        }
    assert_between(snowy, 2000, 20000);
    assert_between(disputed, 0, 0.1 * snowy);
    picture_free(&map);
    picture_free(&picture);
}

RUN_TESTS(CASE(a_plane_has_one_normal_and_one_slope_at_any_size_and_pose),
          CASE(a_tiff_is_placed_and_marks_its_voids_where_a_png_has_a_notice),
          CASE(misuse_names_what_to_give), CASE(the_sky_map_is_the_sky_mode),
          CASE(the_splat_map_puts_the_layers_where_the_shaders_do),
          CASE(the_colour_map_has_its_snow_where_the_shaders_do))
