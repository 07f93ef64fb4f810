// Names, dates, titles and change since the first map, from the command line.
#include "support.h"

static void write_level_grid(const char *path, float height_m) {
    write_r32(path, (float[]){height_m, height_m, height_m, height_m}, 4);
}

TEST(info_gives_names_and_dates) {
    shell(0, "mkdir 2019-06 2021");
    write_level_grid("2019-06/dem.r32", 1);
    write_level_grid("2021/dem.r32", 2);
    const char *json = shell(0, "terramorph info 20*/dem.r32 --dates auto --json")->out;
    assert_contains(json, "\"name\": \"2021/dem.r32\"");
    assert_contains(json, "\"date\": \"2019-06\"");
    assert_contains(shell(0, "terramorph info --names Old,New --dates 1954,2024-03-09")->out,
                    "  Name     New\n  Date     2024-03-09\n");
    assert_null(strstr(shell(0, "terramorph info --json")->out, "\"date\""));
}

TEST(bad_dates_are_refused_before_any_map_is_opened) {
    static const char *const cases[][2] = {
        {"a b --dates 2019", "1 date for 2 maps"},
        {"a b --dates 2019,2019-02-29", "2019-02-29 is not in the calendar"},
        {"a b --dates 2019,1/6/2020", "'1/6/2020' is not written as YYYY"},
        {"a b --dates 2019-02,2019", "b (2019) comes after a (2019-02)"},
        {"a_2019 b_2048 --dates auto", "b_2048: has no date in its name; give one for each"},
        {"j_2024/a_2019 j_2024/b --dates auto", "j_2024/b: has no date but that of a folder"},
        {"a b --names A,B,C", "3 values for 2 maps"},
        {"a b --names A,", "none of them empty"}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(shell(2, "terramorph %s", cases[i][0])->err, cases[i][1]);
}

static bool holds_floats(const uint8_t *bytes, size_t size, const float *floats, size_t count) {
    for (size_t at = 0; at + 4 * count <= size; at += 4) {
        size_t same = 0;
        for (float value; same < count; same++) {
            memcpy(&value, bytes + at + 4 * same, sizeof value);
            if (!(fabsf(value - floats[same]) < 1e-6F))
                break;
        }
        if (same == count)
            return true;
    }
    return false;
}

TEST(a_glb_plays_in_true_time_and_its_targets_differ_in_name) {
    write_level_grid("a.r32", 1);
    shell(0, "terramorph export a.r32 a.r32 a.r32 --dates 2020-01-01,2020-01-02,2020-01-05 "
             "--no-flat -o a.glb");
    size_t size;
    uint8_t *glb = read_file("a.glb", &size);
    assert_contains((const char *)glb + 20, "\"a.r32\", \"a.r32 (2)\", \"a.r32 (3)\"");
    assert_true(holds_floats(glb, size, (float[]){0, 2, 8, 14, 16}, 5));
    assert_true(
        holds_floats(glb, size, (float[]){1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0, 0}, 15));
    free(glb);
}

static double share_changed(const char *common, const char *first, const char *second) {
    shell(0, "terramorph render --size 400x200 --antialias 1 %s %s -o 1.png", common, first);
    shell(0, "terramorph render --size 400x200 --antialias 1 %s %s -o 2.png", common, second);
    Picture a = read_picture("1.png"), b = read_picture("2.png");
    double share = share_different(&a, &b, 2);
    picture_free(&a);
    picture_free(&b);
    return share;
}

// The legend is in the picture, so this compares the fitted scales too, and the pair's name.
TEST(since_the_first_looks_as_if_the_maps_between_were_left_out) {
    write_level_grid("a.r32", 10);
    write_level_grid("b.r32", 17);
    write_level_grid("c.r32", 3);
    const char *common = "--top --mode change --units m --labels";
    const char *pair = "a.r32 c.r32 --at 2 --pair 1,2";
    assert_true(share_changed(common, pair, "a.r32 b.r32 c.r32 --at 3 --since first") == 0);
    assert_true(share_changed(common, pair, "a.r32 b.r32 c.r32 --at 3 --pair 1,3") == 0);
    assert_true(share_changed(common, pair, "a.r32 b.r32 c.r32 --at 3") > 0.001);
}

static double share_different_in(const Picture *a, const Picture *b, Region part) {
    int count = 0;
    for (int y = part.row; y < part.row + part.rows; y++)
        for (int x = part.col; x < part.col + part.cols; x++)
            count += memcmp(pixel_at(a, x, y), pixel_at(b, x, y), 3) != 0;
    return (double)count / (part.cols * part.rows);
}

// The ground is a square in the middle, which the date and the legend do not reach.
TEST(a_dated_film_has_a_running_date_and_one_legend_and_a_still_has_no_date) {
    write_level_grid("a.r32", 10);
    write_level_grid("b.r32", 11);
    write_level_grid("c.r32", 17);
    shell(0,
          "t='terramorph render a.r32 b.r32 c.r32 --units m --dates 2001,2002,2003 --top --mode "
          "change --size 600x150 --antialias 1'; f='--once --duration 1 --fps 1'; $t $f -o %%d.png "
          "&& $t $f --no-labels -o bare%%d.png && $t --at 3 -o still.png");
    Picture pictures[] = {read_picture("0.png"), read_picture("1.png"), read_picture("bare1.png"),
                          read_picture("still.png")};
    Region date = {0, 0, 100, 40}, ground = {250, 0, 100, 150}, legend = {400, 0, 200, 150};
    assert_between(share_different_in(&pictures[0], &pictures[1], date), 0.001, 0.1);
    assert_near(share_different_in(&pictures[0], &pictures[1], legend), 0, 0);
    assert_near(share_different_in(&pictures[2], &pictures[3], date), 0, 0);
    assert_near(share_different_in(&pictures[1], &pictures[3], ground), 0, 0);
    const uint8_t *unchanged = pixel_at(&pictures[0], 300, 75);
    assert_near(unchanged[0] - unchanged[2], 0, 10);
    for (int i = 0; i < COUNT_OF(pictures); i++)
        picture_free(&pictures[i]);
}

TEST(a_title_is_drawn_even_in_a_data_mode) {
    write_level_grid("a.r32", 10);
    assert_between(share_changed("a.r32 --mode normals", "", "--title 'The pit'"), 0.01, 0.1);
}

RUN_TESTS(CASE(info_gives_names_and_dates), CASE(bad_dates_are_refused_before_any_map_is_opened),
          CASE(a_glb_plays_in_true_time_and_its_targets_differ_in_name),
          CASE(since_the_first_looks_as_if_the_maps_between_were_left_out),
          CASE(a_dated_film_has_a_running_date_and_one_legend_and_a_still_has_no_date),
          CASE(a_title_is_drawn_even_in_a_data_mode))
