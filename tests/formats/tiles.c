// --tiles.
#include "loaded.h"
#include "terrain/regions.h"

// Neither side divides evenly.
TEST(tiles_are_the_whole_picture_cut_along_shared_borders) {
    write_rugged_png("a.png", 51, 38);
    static const char *const kinds[] = {"--offset 900", "--size 90x71", "--map normal",
                                        "--map sky",    "--map colour", "--map splat"};
    for (int kind = 0; kind < COUNT_OF(kinds); kind++) {
        shell(0, "e='terramorph export a.png %s'; $e -o whole.png && $e --tiles 3x2 -o t.png",
              kinds[kind]);
        Picture whole = read_picture("whole.png");
        for (int index = 0; index < 6; index++) {
            char name[32];
            snprintf(name, sizeof name, "t_x%d_y%d.png", index % 3, index / 3);
            Picture tile = read_picture(name);
            Region part = region_part((Region){0, 0, whole.cols, whole.rows}, 3, 2, index);
            require(tile.cols == part.cols && tile.rows == part.rows);
            for (int at = 0; at < part.cols * part.rows * tile.channels; at++) {
                div_t pixel = div(at / tile.channels, part.cols);
                require(share_at(&tile, pixel.rem, pixel.quot, at % tile.channels) ==
                        share_at(&whole, part.col + pixel.rem, part.row + pixel.quot,
                                 at % tile.channels));
            }
            picture_free(&tile);
        }
        picture_free(&whole);
    }
    Region last = region_part((Region){0, 0, 51, 38}, 3, 2, 5);
    assert_memory_equal(&last, (&(Region){33, 18, 18, 20}), sizeof last);
}

TEST(geotiff_tiles_keep_their_places) {
    write_plane("a.asc", 21, 11, 10, 500000, 5000000);
    shell(0, "mkdir set && terramorph export a.asc --size 31x13 --tiles 3x2 -o set/t.tif");
    assert_int_equal(check_plane(loaded("set/t_x2_y1.tif"), 1e-4), 11 * 7);
    assert_int_equal(check_plane(loaded("set"), 1e-4), 31 * 13);
}

// The positions and normals of an OBJ's vertices that have a coordinate, each on a line.
static void list_seam(const char *tile, int axis, double at, const char *list) {
    shell(0,
          "awk '$1 == \"v\" { v[n++] = $0; on[n - 1] = $%d == %g } $1 == \"vn\" && on[m++] { print "
          "v[m - 1], $0 }' "
          "m_%s.obj | sort >%s",
          2 + axis, at, tile, list);
}

// Each tile is itself meshed in two parts along its longer side.
TEST(meshes_meet_in_position_and_normal_and_share_a_budget) {
    write_rugged_png("a.png", 1201, 81);
    static const char *const limits[] = {"--max-error 4", "--max-triangles 3000"};
    for (int i = 0; i < COUNT_OF(limits); i++) {
        const char *out =
            shell(0, "terramorph export a.png %s --tiles 2x2 -o m.obj", limits[i])->out;
        double triangles = number_after(out, "Triangles");
        assert_between(i == 0 ? number_after(out, "Error") / 4 : triangles / 3000, 0.85, 1);
        assert_near(strtod(shell(0, "cat m_*.obj | grep -c ^f")->out, NULL), triangles, 0);
        list_seam("x0_y1", 0, 0, "west");
        list_seam("x1_y1", 0, 0, "east");
        list_seam("x1_y0", 2, 0, "north");
        list_seam("x1_y1", 2, 0, "south");
        assert_between(
            strtod(shell(0, "cmp west east && cmp north south && wc -l <north")->out, NULL), 5,
            601);
    }
    assert_contains(shell(1, "terramorph export a.png --max-triangles 7 --tiles 2x2 -o m.obj")->err,
                    "alone take 16 triangles");
}

static double volume_of(const char *path) {
    size_t size;
    uint8_t *data = read_file(path, &size);
    double volume = 0;
    for (size_t at = 84; at < size; at += 50) {
        float f[12];
        memcpy(f, data + at, sizeof f);
        Vec3 a = {f[3], f[4], f[5]}, b = {f[6], f[7], f[8]}, c = {f[9], f[10], f[11]};
        volume += vec3_dot(a, vec3_cross(b, c)) / 6;
    }
    free(data);
    return volume;
}

// It rises 10 mm to the east and 10 mm to the north, above a base of 3.
TEST(printed_tiles_are_solids_at_one_scale_on_one_base) {
    write_plane("a.asc", 21, 11, 10, 500000, 5000000);
    assert_contains(shell(0, "terramorph export a.asc --tiles 2x2 -o p.stl")->out,
                    "100.0 x 50.0 x 23.0 mm");
    assert_near(volume_of("p_x0_y1.stl"), 50 * 25 * 8, 0.01);
    assert_near(volume_of("p_x1_y0.stl"), 50 * 25 * 18, 0.01);
}

TEST(a_tile_has_its_own_part_of_a_drape) {
    need_program("convert");
    write_rugged_png("a.png", 21, 11);
    shell(0, "convert -size 10x11 xc:red -size 11x11 xc:blue +append PNG24:photo.png && "
             "terramorph export a.png --texture photo.png --tiles 2x1 -o m.obj");
    Picture west = read_picture("m_x0_y0.texture.png"), east = read_picture("m_x1_y0.texture.png");
    assert_true(west.cols == 11 && east.cols == 11);
    assert_true(pixel_at(&west, 9, 5)[0] == 255 && pixel_at(&west, 10, 5)[2] == 255 &&
                pixel_at(&east, 0, 5)[2] == 255);
    picture_free(&west);
    picture_free(&east);
}

TEST(the_set_appears_whole_or_not_at_all) {
    write_rugged_png("t_x1_y1.png", 9, 9);
    write_text("t_x0_y0.png", "old");
    assert_contains(shell(1, "terramorph export t_x1_y1.png --tiles 2x2 -o t.png")->err,
                    "t_x1_y1.png: is one of the inputs");
    assert_string_equal(shell(0, "ls -A; cat t_x0_y0.png")->out, "t_x0_y0.png\nt_x1_y1.png\nold");
    assert_contains(shell(2, "terramorph export t_x1_y1.png --tiles 9x1 -o u.glb")->err,
                    "fewer --tiles");
    assert_contains(shell(0, "terramorph export --tiles 2x1 -o t.png")->err,
                    "t_x1_y1.png: is left over");
}

TEST(a_tile_with_no_ground_has_no_mesh_not_even_an_old_one) {
    write_tiff("a.tif", 5, "1 2 3 nan nan 1 2 3 nan nan", "");
    write_text("m_x1_y0.glb", "old");
    assert_contains(shell(0, "terramorph export a.tif --tiles 2x1 -o m.glb")->err,
                    "no ground in 1 of its 2 tiles");
    assert_string_equal(shell(0, "ls -A")->out, "a.tif\nm_x0_y0.glb\n");
}

RUN_TESTS(CASE(tiles_are_the_whole_picture_cut_along_shared_borders),
          CASE(geotiff_tiles_keep_their_places),
          CASE(meshes_meet_in_position_and_normal_and_share_a_budget),
          CASE(printed_tiles_are_solids_at_one_scale_on_one_base),
          CASE(a_tile_has_its_own_part_of_a_drape), CASE(the_set_appears_whole_or_not_at_all),
          CASE(a_tile_with_no_ground_has_no_mesh_not_even_an_old_one))
