// Commands whose outputs must be Linux's, byte for byte.
#include "loaded.h"
#include "program.h"

static void write_maps(void) {
    write_rugged_png("a.png", 129, 97);
    write_rugged_png("b.png", 65, 49);
    GridPlace place = {.cols = 90, .rows = 70, .cell = 10, .west = 500000, .south = 5000000};
    float *heights = rugged_heights(place.cols, place.rows, 200);
    write_grid("c.asc", heights, place);
    for (size_t i = 0; i < area_of(place.cols, place.rows); i++)
        heights[i] += (float)random_between(-1, 1) + (i % 90 > 70 ? 9.0F : 0);
    heights[500] = NAN;
    write_grid("d.asc", heights, place);
    free(heights);
}

TEST(figures) {
    write_maps();
    assert_same_as_linux("info ../a.png ../b.png --json");
    assert_same_as_linux("diff ../c.asc ../d.asc -o a.csv -o a.png");
    assert_same_as_linux("diff ../c.asc ../d.asc --align --json");
    assert_same_as_linux("profile ../c.asc ../d.asc --line 500010,5000010,500700,5000500");
    assert_same_as_linux("--help");
}

TEST(exports) {
    write_maps();
    assert_same_as_linux("export ../a.png ../b.png --texture ../a.png -o a.glb");
    assert_same_as_linux("export ../d.asc -o a.stl");
    assert_same_as_linux("export ../d.asc -o a.obj");
    assert_same_as_linux("export ../a.png --for unreal -o a.r16");
    assert_same_as_linux("export ../c.asc --map normal --tiles 2x2 -o a.png");
}

TEST(pictures) {
    write_maps();
    assert_same_as_linux("render --size 160x90 --at 1.5 --labels --title Höhe -o a.png");
    assert_same_as_linux("render ../c.asc ../d.asc --size 160x90 --mode change -o a.jpg");
    assert_same_as_linux("export ../c.asc ../d.asc --size 160x90 --title Höhe -o a.html");
}

RUN_TESTS(CASE(figures), CASE(exports), CASE(pictures))
