// Exports, as terramorph and other programs read them back.
#include "loaded.h"

static void write_pair(int cols, int rows) {
    write_rugged_png("a.png", cols, rows);
    write_rugged_png("b.png", cols, rows);
}

static double number_after(const char *text, const char *label) {
    assert_contains(text, label);
    return strtod(strstr(text, label) + strlen(label), NULL);
}

TEST(heightmaps_read_back_with_the_options_that_are_printed) {
    write_pair(33, 20);
    static const char *const reading = "a.png b.png --height 300 --offset -40,25 --cell 2,3";
    static const char *const names[] = {"out.png", "out.r16", "out.tif"};
    float want[33 * 20];
    const Terrain *both = loaded("%s", reading);
    for (int i = 0; i < COUNT_OF(want); i++)
        want[i] =
            (float)(0.75 * sample_m(both, 0, (size_t)i) + 0.25 * sample_m(both, 1, (size_t)i));
    for (int i = 0; i < COUNT_OF(names); i++) {
        const Run *run = shell(
            0, "terramorph export %s --at 1.25 -o %s | sed -n 's/^Read back *//p' | tr -d '\\n'",
            reading, names[i]);
        const Terrain *back = loaded("%s %s", names[i], run->out);
        assert_true(back->grid.cols == 33 && back->grid.cell_x == 2 && back->grid.cell_z == 3);
        for (int k = 0; k < COUNT_OF(want); k++)
            assert_near(sample_m(back, 0, (size_t)k), want[k], 365.0 / 65535);
    }
    assert_int_equal(loaded("out.r16")->grid.rows, 20);
    write_text("mine.json", "{\"precious\": true}");
    assert_contains(shell(1, "terramorph export -o mine.r16")->err, "mine.json: is in the way");
}

TEST(assimp_reads_every_kind_of_mesh) {
    need_program("assimp");
    write_pair(40, 30);
    static const char *const cases[][2] = {{"m.glb", ""},
                                           {"m.glb", "--at 2 --texture b.png"},
                                           {"m n.obj", "--texture b.png"},
                                           {"m.stl", ""}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        double triangles = number_after(
            shell(0, "terramorph export a.png b.png %s -o '%s'", cases[i][1], cases[i][0])->out,
            "Triangles");
        const char *info = shell(0, "assimp info '%s' --raw", cases[i][0])->out;
        assert_near(number_after(info, "Faces:"), triangles, 0);
        assert_near(number_after(info, "Animations:"), i == 0, 0);
        assert_near(number_after(info, "Maximum point      ("), i == 3 ? 100 : 19.5, 1e-4);
    }
    assert_contains(shell(0, "cat m_n.mtl && test -s m_n.texture.png")->out, "m_n.texture.png");
}

TEST(the_khronos_validator_finds_nothing) {
    need_program("node");
    if (shell(ANY_STATUS, "test -d '%s/tests/node_modules'", SOURCE_DIR)->status != 0) {
        require(!getenv("CI"));
        skip();
    }
    write_pair(40, 30);
    shell(0, "e='terramorph export'; $e -o demo.glb && $e a.png --at 0 -o flat.glb && "
             "$e a.png --no-flat -o one.glb && $e a.png b.png --nodata 0 --texture a.png "
             "--exaggerate 40 -o draped.glb");
    assert_contains(shell(0, "terramorph export a.png b.png a.png b.png a.png -o five.glb")->err,
                    "only four");
    assert_contains(shell(0, "node '%s/tests/support/validate_gltf.mjs' *.glb", SOURCE_DIR)->out,
                    "one.glb: 0 errors, 0 warnings");
}

TEST(the_bytes_do_not_depend_on_the_number_of_threads) {
    write_pair(1100, 600);
    shell(0, "for n in 1 5; do TERRAMORPH_THREADS=$n terramorph export a.png b.png --max-error 1 "
             "-o $n.glb; done; cmp 1.glb 5.glb");
    assert_between(number_after(shell(0, "wc -c <1.glb | sed s/^/=/")->out, "="), 1e5, 1e8);
}

TEST(a_heightmap_can_be_resampled_between_the_same_corners) {
    write_plane("a.asc", 5, 3, 10, 500000, 5000000);
    assert_contains(shell(0, "terramorph export a.asc --size 3x5 -o b.tif")->out,
                    "Pose       a.asc\n");
    const Terrain *terrain = loaded("b.tif");
    assert_true(terrain->grid.cell_x == 20 && terrain->grid.cell_z == 5);
    assert_near(terrain->georef.to_map.origin.y, 5000020, 1e-6);
    assert_heights(terrain, 1e-4, 104, 106, 108, 103, 105, 107, 102, 104, 106, 101, 103, 105, 100,
                   102, 104);
    assert_contains(shell(0, "terramorph export a.asc --size 9x9 --at 1.25 -o c.raw")->out,
                    "a.asc, 25% of the way to the flat plane");
    assert_int_equal(loaded("c.raw")->grid.rows, 9);
    assert_contains(shell(2, "terramorph export a.asc --size 9x9 -o c.glb")->err,
                    "--max-triangles");
}

RUN_TESTS(CASE(a_heightmap_can_be_resampled_between_the_same_corners),
          CASE(heightmaps_read_back_with_the_options_that_are_printed),
          CASE(assimp_reads_every_kind_of_mesh), CASE(the_khronos_validator_finds_nothing),
          CASE(the_bytes_do_not_depend_on_the_number_of_threads))
