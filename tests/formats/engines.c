// --for. The printed figures are put through each engine's own formula.
#include "jobs/export/engines.h"
#include "loaded.h"

TEST(sizes_are_the_nearest_that_each_engine_takes) {
    static const struct {
        Size (*fit)(Xy, double);
        Size given, want;
    } cases[] = {
        {unreal_fit, {2, 2}, {64, 64}},
        {unreal_fit, {513, 513}, {505, 505}},
        {unreal_fit, {1024, 1024}, {1009, 1009}},
        {unreal_fit, {2049, 2049}, {2017, 2017}},
        {unreal_fit, {4097, 4097}, {4033, 4033}},
        {unreal_fit, {8193, 8193}, {8129, 8129}},
        {unreal_fit, {501, 1001}, {505, 1009}},
        {unreal_fit, {1000000, 3}, {130561, 511}},
        {unity_fit, {2, 2}, {33, 33}},
        {unity_fit, {700, 100}, {513, 513}},
        {unity_fit, {100, 800}, {1025, 1025}},
        {unity_fit, {20000, 20000}, {4097, 4097}},
        {godot_fit, {1025, 1025}, {1024, 1024}},
        {godot_fit, {301, 601}, {257, 512}},
        {godot_fit, {8193, 8193}, {8192, 8192}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Xy cells = {cases[i].given.width - 1, cases[i].given.height - 1};
        Size got = cases[i].fit(cells, cells.x / cells.y);
        assert_int_equal(got.width, cases[i].want.width);
        assert_int_equal(got.height, cases[i].want.height);
    }
}

TEST(unreals_components_always_add_up_to_the_size) {
    for (int trial = 0; trial < 2000; trial++) {
        Xy cells = {exp(random_between(0, 12)), exp(random_between(0, 12))};
        Size size = unreal_fit(cells, cells.x / cells.y);
        ImportSteps steps = {0};
        unreal_describe(
            &(Delivery){.result = &(ExportResult){0}, .grid = {size.width, size.height, 1, 1}},
            &steps);
        double side =
            number_after(steps.lines[4].value, "x") * number_after(steps.lines[5].value, "x");
        assert_near(strtod(steps.lines[6].value, NULL) * side + 1, size.width, 0);
        assert_near(number_after(steps.lines[6].value, "x") * side + 1, size.height, 0);
        assert_between(fmax(size.width, size.height), 64, 256 * side + 1);
    }
}

static Vec3 triple_after(const char *text, const char *label) {
    assert_contains(text, label);
    char *next;
    Vec3 triple = {.x = strtod(strstr(text, label) + strlen(label), &next)};
    triple.y = strtod(next + 1, &next);
    triple.z = strtod(next + 1, NULL);
    return triple;
}

static uint16_t level_in(const char *path, size_t index) {
    size_t size;
    uint16_t *levels = (uint16_t *)read_file(path, &size);
    require(index < size / 2);
    uint16_t level = levels[index];
    free(levels);
    return level;
}

// The plane is 400 m by 200. It is 100 m high in the south-west, 140 in the north-west, and 180 in
// the north-east.
static const char *export_plane(const char *arguments) {
    write_plane("a.asc", 41, 21, 10, 500000, 5000000);
    const Run *run = shell(0, "terramorph export a.asc --units m --cell 10 %s", arguments);
    assert_string_equal(run->err, "");
    return run->out;
}

TEST(unreal_gets_true_heights_from_the_printed_figures) {
    const char *out = export_plane("--for unreal --size 253x127 -o u.r16");
    assert_contains(out, "63x63 Quads");
    assert_contains(out, "Number of Components    2 x 1\n");
    Vec3 location = triple_after(out, "Location"), scale = triple_after(out, "Scale");
    assert_true(location.x == 0 && location.y == 0);
    assert_near(252 * scale.x, 40000, 1e-3);
    assert_near(location.z + (level_in("u.r16", 0) - 32768) * scale.z / 128, 14000, 0.07);
    assert_near(location.z + (level_in("u.r16", 252) - 32768) * scale.z / 128, 18000, 1e-3);
    assert_contains(shell(0, "cat u.json")->out, "\"bpp\": 16");
    write_text("u.json", "{\"width\": 254, \"height\": 253, \"bpp\": 8}");
    shell(0, "mv u.r16 u.raw");
    assert_string_equal(loaded("u.raw")->facts[0].sample_type, "Byte");

    out = export_plane("--for unreal -o u.png"); // one component, so its cells are not square
    assert_near(63 * number_after(out, "Scale Y"), 20000, 1e-3);
    assert_near(number_after(out, "Location Y"), -10000, 0);
}

TEST(unity_gets_a_square_from_the_south_and_other_raws_get_a_notice) {
    const char *out = export_plane("--for unity --size 1025 -o u.raw");
    Vec3 size = triple_after(out, "Terrain Size"), position = triple_after(out, "Position");
    assert_true(size.x == 400 && size.z == 200 && position.x == -200 && position.z == -100);
    assert_near(number_after(out, "Resolution"), 1025, 0);
    for (int row = 0; row <= 1024; row += 256) // in more than one band
        assert_near(position.y + size.y * level_in("u.raw", index_of(1024, row, 1025)) / 65536,
                    140 + 40 * row / 1024.0, 7e-4);
    assert_contains(out, "--raw 1025x1025:u16 --flip\n");
    assert_contains(shell(0, "terramorph export a.asc -o b.raw")->err,
                    "b.raw: will not import into Unity");
    export_plane("--size 65 -o c.raw");
    assert_contains(shell(0, "terramorph export a.asc --for unity -o d.png")->err,
                    "let -o end in .raw");

    out = export_plane("--for unity --tiles 1x2 -o t.raw");
    assert_near(triple_after(out, "Position").z, 0, 0);
    assert_contains(out, "take 100 from Z");
    assert_int_equal(level_in("t_x0_y1.raw", 0), 0);
}

TEST(godot_gets_one_red_channel_with_no_voids) {
    need_program("exrheader");
    assert_near(255 * number_after(export_plane("--for godot -o g.exr"), "Vertex Spacing"), 400,
                1e-5);
    assert_contains(shell(0, "exrheader g.exr")->out, "R, 32-bit floating-point");
    assert_contains(export_plane("--for godot -o g.r16"), "R16 Range        100, 180\n");
    assert_contains(shell(0, "terramorph export a.asc --for godot -o g.glb")->out,
                    "Generate LODs: off");
    write_tiff("a.tif", 3, "1 2 3 4 5 nan", "");
    assert_contains(shell(0, "terramorph export a.tif --for godot -o v.exr")->err,
                    "set to the floor");
    assert_int_equal(void_count(loaded("v.exr")), 0);
}

TEST(a_size_that_may_surprise_is_told) {
    assert_contains(export_plane("--for unreal --size 505 -o a.png"), "505 x 505");
    static const char *const export = "terramorph export a.asc -o a.r16";
    assert_contains(shell(0, "%s --for unreal --size 500x130", export)->err,
                    "is 505 x 127, the size nearest to 500 x 130");
    assert_contains(shell(0, "%s --for godot --cell 100,1", export)->out, "4096 x 21");
    assert_contains(shell(0, "%s --for godot --cell 100,1 --size 256", export)->err,
                    "its shorter side will be 27.5% out");
    write_rugged_png("b.png", 700, 4);
    assert_contains(shell(0, "terramorph export b.png --for unity -o b.raw")->err,
                    "reduced from 700 x 4 to 513 x 513");
}

RUN_TESTS(CASE(a_size_that_may_surprise_is_told),
          CASE(sizes_are_the_nearest_that_each_engine_takes),
          CASE(unreals_components_always_add_up_to_the_size),
          CASE(unreal_gets_true_heights_from_the_printed_figures),
          CASE(unity_gets_a_square_from_the_south_and_other_raws_get_a_notice),
          CASE(godot_gets_one_red_channel_with_no_voids))
