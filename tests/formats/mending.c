// --smooth and --fill-holes.
#include "loaded.h"
#include "terrain/holes.h"

static void write_bytes_rounded(const char *path, const float *heights, size_t count) {
    uint8_t *bytes = malloc(count);
    require(bytes);
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)lroundf(heights[i]);
    write_file(path, bytes, count);
    free(bytes);
}

// Its terraces are 5 to 50 samples wide.
TEST(terraces_go_and_no_sample_moves_by_more_than_half_a_step) {
    enum { COLS = 300, ROWS = 200 };
    static float truth[COLS * ROWS];
    for (int row = 0; row < ROWS; row++)
        for (int col = 0; col < COLS; col++)
            truth[col + row * COLS] =
                (float)(40 + col / 25.0 + 6 * sin(col / 50.0) * cos(row / 40.0));
    write_bytes_rounded("a.r8", truth, COUNT_OF(truth));
    const Terrain *terrain = loaded("a.r8 --raw 300x200 --height 510 --smooth");
    assert_near(terrain->facts[0].step_m, 2, 1e-12);
    double misfit = 0, steepest = 0;
    for (size_t i = 0; i < (size_t)COUNT_OF(truth); i++) {
        double steps = sample_m(terrain, 0, i) / 2;
        assert_near(steps, roundf(truth[i]), 0.50001);
        misfit += pow(steps - truth[i], 2) / COUNT_OF(truth);
        if (i % COLS > 0)
            steepest = fmax(steepest, fabs(steps - sample_m(terrain, 0, i - 1) / 2));
    }
    assert_between(sqrt(misfit), 0, 0.1); // rounding left 0.29
    assert_between(steepest, 0.1, 0.3);   // the truth's is 0.16, and a riser's 1
}

TEST(smoothing_keeps_planes_voids_cliffs_and_the_level_sea) {
    uint8_t bytes[60 * 40];
    for (int i = 0; i < COUNT_OF(bytes); i++)
        bytes[i] = (uint8_t)(i == 1000 ? 255 : 2 * (i % 60) + 3 * (i / 60));
    write_file("plane.r8", bytes, sizeof bytes);
    const Terrain *terrain = loaded("plane.r8 --raw 60x40 --height 255 --nodata 255 --smooth");
    for (size_t i = 0; i < sizeof bytes; i++)
        require(i == 1000 ? isnan(sample_m(terrain, 0, i))
                          : fabs(sample_m(terrain, 0, i) - bytes[i]) < 1e-4);
    for (int i = 0; i < COUNT_OF(bytes); i++)
        bytes[i] = i % 60 < 30 ? 10 : 200;
    write_file("cliff.r8", bytes, sizeof bytes);
    terrain = loaded("cliff.r8 --raw 60x40 --height 255 --smooth");
    for (size_t i = 0; i < sizeof bytes; i++)
        assert_near(sample_m(terrain, 0, i), bytes[i], abs((int)(i % 60) - 30) > 8 ? 0.01 : 0.5001);
}

TEST(a_smoothed_map_reads_the_same_in_any_region) {
    enum { COLS = 1300, ROWS = 260 };
    float *heights = rugged_heights(COLS, ROWS, 20);
    write_bytes_rounded("a.r8", heights, area_of(COLS, ROWS));
    free(heights);
    assert_on_demand_equals_held("a.r8 --raw 1300x260 --nodata 7 --smooth");
}

TEST(the_step_is_found_in_widened_pictures_and_in_floats) {
    uint16_t levels[20];
    float metres[20];
    for (int i = 0; i < 20; i++) {
        levels[i] = (uint16_t)(257 * (i / 8));
        metres[i] = (float)(1000 + i % 3);
    }
    write_file("a.r16", levels, sizeof levels);
    assert_near(loaded("a.r16 --raw 5x4 --height 255")->facts[0].step_m, 1, 1e-12);
    levels[19]++;
    write_file("a.r16", levels, sizeof levels);
    assert_near(loaded("a.r16 --raw 5x4 --height 65535")->facts[0].step_m, 1, 1e-12);
    write_r32("a.r32", metres, 20);
    assert_contains(shell(0, "terramorph info a.r32 --raw 5x4 --units ft")->out,
                    "Step     0.3048 m");
    metres[11] += 0.25F;
    write_r32("a.r32", metres, 20);
    const Run *run = shell(0, "terramorph info a.r32 --raw 5x4 --smooth --json");
    assert_null(strstr(run->out, "\"step\""));
    assert_contains(run->err, "a.r32: its heights do not come in whole steps");
    write_r32("mask.r32", (const float[]){0, 1, 1, 0}, 4);
    assert_near(loaded("mask.r32")->facts[0].step_m, 0, 0);
}

TEST(small_holes_are_filled_on_the_plane_and_wider_ones_stay) {
    Terrain terrain = level_terrain((Grid){30, 20, 1, 1}, 1, 100);
    float *values = terrain.held[0];
    for (int row = 0; row < 20; row++)
        for (int col = 0; col < 30; col++)
            values[col + 30 * row] = (float)(2 * col - row);
    set_block(&terrain, 0, (Region){2, 2, 4, 4}, NAN);
    set_block(&terrain, 0, (Region){6, 6, 1, 1}, NAN);   // which touches it only by a corner
    set_block(&terrain, 0, (Region){12, 0, 2, 3}, NAN);  // on the border
    set_block(&terrain, 0, (Region){20, 10, 5, 1}, NAN); // too wide
    Error error;
    assert_ok(holes_fill(values, 30, 20, 4, &error), error);
    for (int row = 0; row < 20; row++)
        for (int col = 0; col < 30; col++)
            if (row == 10 && col >= 20 && col < 25)
                require(isnan(values[col + 30 * row]));
            else
                assert_near(values[col + 30 * row], 2 * col - row, 1e-5);
    terrain_free(&terrain);
}

// The map is wider than a piece that is mended at once.
TEST(a_speckled_map_meets_a_budget_once_its_holes_are_filled) {
    enum { COLS = 1100, ROWS = 60 };
    float *heights = rugged_heights(COLS, ROWS, 100);
    for (int i = 0; i < COLS * ROWS; i++)
        if (random_below(5) == 0)
            heights[i] = NAN;
    write_r32("a.r32", heights, area_of(COLS, ROWS));
    static const char *const export = "terramorph export a.r32 --raw 1100x60 --cell 1";
    assert_contains(shell(1, "%s --max-triangles 3000 -o a.glb", export)->err, "--fill-holes");
    assert_between(
        number_after(shell(0, "%s --max-triangles 3000 --fill-holes 16 -o a.glb", export)->out,
                     "Triangles"),
        2990, 3000);
    shell(0, "%s --fill-holes 3 -o a.tif", export);
    Error error;
    assert_ok(holes_fill(heights, COLS, ROWS, 3, &error), error);
    const Terrain *filled = loaded("a.tif --cell 1");
    for (size_t i = 0; i < area_of(COLS, ROWS); i++)
        require(isnan(heights[i]) ? isnan(sample_m(filled, 0, i))
                                  : fabs(sample_m(filled, 0, i) - heights[i]) < 1e-5);
    free(heights);
}

RUN_TESTS(CASE(terraces_go_and_no_sample_moves_by_more_than_half_a_step),
          CASE(smoothing_keeps_planes_voids_cliffs_and_the_level_sea),
          CASE(a_smoothed_map_reads_the_same_in_any_region),
          CASE(the_step_is_found_in_widened_pictures_and_in_floats),
          CASE(small_holes_are_filled_on_the_plane_and_wider_ones_stay),
          CASE(a_speckled_map_meets_a_budget_once_its_holes_are_filled))
