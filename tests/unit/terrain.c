// Loading and reading a stack of maps: held, on demand and as a preview.
#include "loaded.h"

#include <unistd.h>

#include "formats/extremes.h"
#include "terrain/load.h"

static void write_holed(const char *path, GridPlace place) {
    size_t count = area_of(place.cols, place.rows);
    float *heights = rugged_heights(place.cols, place.rows, 80);
    for (size_t i = 0; i < count / 20; i++)
        heights[random_below((int)count)] = NAN;
    if (strstr(path, ".asc"))
        write_grid(path, heights, place);
    else
        write_r32(path, heights, count);
    free(heights);
}

TEST(on_demand_equals_held) {
    static const char *const cases[] = {
        "a.r32 b.r32 --cell 1",
        "a.r32 b.r32 --cell 1 --flip --offset 3e6",
        "a.r32 b.r32 --cell 1 --crop -100,-90,150,30",
        "a.r32 b.r32 b.r32 --cell 1 --units m,change,change",
        "a.r32 small.r32 --cell 1",
        "a.r32 small.r32 --cell 1 --max-size 171",
        "a.r32 b.r32 --crop -100,-90,150,30",
        "a.asc shifted.asc",
        "a.asc shifted.asc aligned.asc --extent union",
        "a.asc shifted.asc --extent union --max-size 90",
    };
    write_holed("a.r32", (GridPlace){.cols = 600, .rows = 600});
    write_holed("b.r32", (GridPlace){.cols = 600, .rows = 600});
    write_holed("small.r32", (GridPlace){.cols = 211, .rows = 211});
    write_holed("a.asc", (GridPlace){300, 200, 1, 5e5, 5e6});
    write_holed("shifted.asc", (GridPlace){250, 220, 1, 500100.3, 5000020.5});
    write_holed("aligned.asc", (GridPlace){90, 80, 1, 499950, 5000150});
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_on_demand_equals_held(cases[i]);
}

TEST(the_median_is_of_the_ground_of_all_the_maps) {
    write_grid("pit.asc", (float[]){90, 90, NAN, 90, 10, NAN, 90, 90, NAN},
               (GridPlace){.cols = 3, .rows = 3, .cell = 10});
    write_grid("dug.asc", (float[]){20, 20, NAN, 20, 10, NAN, 20, 20, NAN},
               (GridPlace){.cols = 3, .rows = 3, .cell = 10});
    assert_near(loaded("pit.asc")->median_ground_m, 90, 0);
    assert_near(loaded("pit.asc --offset 3e6")->median_ground_m, 3000090, 0);
    assert_near(loaded("pit.asc dug.asc dug.asc")->median_ground_m, 20, 0);
}

TEST(blocks_tile_the_grid) {
    static const char *const cases[] = {"3000x1400", "1000000x2", "2x1000000",
                                        "3000x1400 --max-size 700"};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        shell(0, "truncate -s %d a.r8", *cases[i] == '3' ? 4200000 : 2000000);
        const Terrain *terrain = loaded("a.r8 --raw %s", cases[i]);
        uint8_t *visits = calloc(grid_samples(&terrain->grid), 1);
        require(visits);
        for (int index = 0; index < terrain_block_count(terrain); index++) {
            Region block = terrain_block(terrain, index);
            assert_between((double)area_of(block.cols, block.rows), 1, BLOCK_SAMPLES);
            for (int row = block.row; row < block.row + block.rows; row++)
                for (int col = block.col; col < block.col + block.cols; col++)
                    visits[index_of(col, row, terrain->grid.cols)]++;
        }
        for (size_t at = 0; at < grid_samples(&terrain->grid); at++)
            require(visits[at] == 1);
        free(visits);
    }
}

TEST(a_held_map_outlives_its_file_and_another_says_that_it_is_gone) {
    write_r32("a.r32", (float[]){2, 3, 4, 5}, 4);
    const Terrain *held = loaded("a.r32");
    Terrain lazy;
    load_terrain(&lazy, LOAD_ON_DEMAND, "a.r32");
    require(truncate("a.r32", 0) == 0);
    assert_heights(held, 0, 2, 3, 4, 5);

    Error error;
    float sample;
    assert_false(terrain_read(&lazy, 0, (Region){1, 1, 1, 1}, &sample, &error));
    assert_contains(error.text, "a.r32: ");
    assert_true(isnan(sample_m(&lazy, 0, 3)));
    assert_false(terrain_check(&lazy, &error));
    assert_contains(error.text, "a.r32: ");
    write_r32("a.r32", (float[]){2, 3, 4, 5}, 4);
    assert_near(sample_m(&lazy, 0, 3), 5, 0);
    assert_true(terrain_check(&lazy, &error));
    terrain_free(&lazy);
}

TEST(each_map_keeps_its_own_voids) {
    write_r32("a.r32", (float[]){-9999, 3, 4, NAN}, 4);
    write_r32("b.r32", (float[]){2, NAN, NAN, 9}, 4);
    const Terrain *terrain = loaded("a.r32 b.r32");
    assert_heights(terrain, 0, NAN, 3, 4, NAN);
    assert_true(sample_m(terrain, 1, 0) == 2 && terrain->facts[0].voids == 2);
    assert_true(terrain->floor_m == 2 && terrain->top_m == 9 && void_count(terrain) == 4);
}

TEST(a_large_offset_costs_no_precision) {
    write_r32("a.r32", (float[]){2.001F, 3.002F, 4.003F, 5.004F}, 4);
    assert_near(loaded("a.r32 --offset 10")->base_m, 0, 0);
    const Terrain *terrain = loaded("a.r32 a.r32 --offset 3396190,3396190.02");
    assert_heights(terrain, 1e-6, 3396192.001, 3396193.002, 3396194.003, 3396195.004);
    assert_near(sample_m(terrain, 1, 0), 3396192.021, 1e-6);
    assert_near(terrain->floor_m, 3396192.001, 1e-6);
    assert_near(terrain->facts[0].max_m, 3396195.004, 1e-6);
}

TEST(a_change_is_added_to_the_map_before) {
    write_r32("a.r32", (float[]){10, 20, 30, NAN}, 4);
    write_r32("d.r32", (float[]){-0.5F, NAN, 1, 1}, 4);
    const Terrain *terrain =
        loaded("a.r32 d.r32 d.r32 --units m,change,change --offset 5 --cell 1");
    assert_string_equal(said(), "");
    assert_true(sample_m(terrain, 1, 0) == 14.5 && sample_m(terrain, 2, 0) == 14);
    assert_true(sample_m(terrain, 2, 1) == 25 && isnan(sample_m(terrain, 2, 3)));
    assert_true(terrain->floor_m == 14 && terrain->top_m == 37);
    assert_contains(shell(2, "terramorph info a.r32 d.r32 --units change")->err, "m,change");

    // A lone change among voids keeps its volume when it is reduced.
    float lone[16];
    for (int i = 0; i < COUNT_OF(lone); i++)
        lone[i] = i == 0 ? 8 : NAN;
    write_r32("a.r32", (float[16]){0}, 16);
    write_r32("d.r32", lone, 16);
    assert_near(sample_m(loaded("a.r32 d.r32 --units m,change --max-size 2"), 1, 0), 2, 0);
}

TEST(an_offset_does_not_turn_voids_into_change) {
    write_r32("a.r32", (float[]){10, 20, 30, 40}, 4);
    write_r32("d.r32", (float[]){-3, NAN, 1, 1}, 4);
    const Terrain *terrain = loaded("a.r32 d.r32 --units m,change --offset 5,6 --cell 1");
    assert_true(sample_m(terrain, 1, 0) == 13 && sample_m(terrain, 1, 1) == 25);
}

TEST(a_box_off_the_common_grid_is_refused_by_its_bounds) {
    write_plane("a.asc", 20, 10, 10, 500000, 5000000);
    write_plane("b.asc", 20, 10, 10, 500100, 5000000);
    assert_contains(refused("a.asc b.asc --crop 500000,5000000,500050,5000090"),
                    "common grid spans -45,-45,45,45");
}

TEST(a_union_has_all_the_ground) {
    write_plane("a.asc", 20, 10, 10, 500000, 5000000);
    write_plane("b.asc", 20, 10, 10, 500300, 5000050);
    const Terrain *terrain = loaded("a.asc b.asc --extent union");
    assert_true(terrain->grid.cols == 50 && terrain->grid.rows == 15);
    assert_int_equal(check_plane(terrain, 1e-4), 0);
    for (int map = 0; map < 2; map++) {
        float *heights = read_whole_map(terrain, map);
        assert_int_equal(range_of(heights, 750).voids, 550);
        free(heights);
    }
    loaded("a.asc b.asc --extent union --crop 500000,5000000,500100,5000100");
    assert_contains(said(), "b.asc: has no valid samples on the grid");
    assert_contains(refused("a.asc b.asc --extent union --crop 500200,5000000,500280,5000100"),
                    "has no valid samples on the grid");
}

// A sparse file of 6000 x 6000 floats, with a block of one value.
static void write_vast(const char *path, Region block, float value) {
    shell(0, "truncate -s 144000000 %s", path);
    FILE *file = fopen(path, "r+b");
    require(file);
    for (int row = block.row; row < block.row + block.rows; row++) {
        fseek(file, (long)index_of(block.col, row, 6000) * 4, SEEK_SET);
        for (int col = 0; col < block.cols; col++)
            fwrite(&value, sizeof value, 1, file);
    }
    fclose(file);
}

TEST(boxes_of_a_vast_map_are_read_alike) {
    write_vast("a.r32", (Region){0, 0, 100, 100}, -9999);
    write_vast("a.r32", (Region){5000, 5000, 1000, 1000}, 40);
    write_vast("b.r32", (Region){5000, 5000, 1000, 1000}, 40);
    write_vast("b.r32", (Region){0, 0, 100, 100}, 0.5F);
    // Alone, the first box would be all ground and the second relative.
    const Terrain *terrain = loaded("b.r32 a.r32 --cell 1 --crop -3000,2950,-2950,3000");
    assert_true(terrain->facts[0].is_partial && !terrain->facts[0].is_relative);
    assert_near(sample_m(terrain, 0, 0), 0.5, 0);
    assert_int_equal(void_count(terrain), 2500);
    assert_contains(said(), "a.r32: -9999 is taken for a void");
    terrain = loaded("a.r32 --cell 1");
    assert_true(!terrain->facts[0].is_partial && terrain->facts[0].voids == 10000);
}

TEST(a_preview_has_the_same_ground_and_scale) {
    enum { COLS = 3001, ROWS = 2001 };
    uint16_t *ramp = calloc(area_of(COLS, ROWS), sizeof *ramp);
    require(ramp);
    for (size_t i = 0; i < area_of(COLS, ROWS); i++)
        ramp[i] = (uint16_t)(10 * (i % COLS) + 5 * (i / COLS));
    write_file("a.r16", ramp, area_of(COLS, ROWS) * sizeof *ramp);
    free(ramp);
    static const char *const cases[] = {"", "--flip --crop -1400,-1000,1300,900"};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Terrain *full = loaded("a.r16 --raw 3001x2001 %s", cases[i]);
        Terrain preview;
        load_terrain(&preview, LOAD_PREVIEW, "a.r16 --raw 3001x2001 %s", cases[i]);
        const Grid *grid = &preview.grid;
        assert_true(preview.is_preview && !preview.is_reduced && grid->cols == 1024);
        assert_near(grid_x(grid, 0), grid_x(&full->grid, 0), 1e-9);
        assert_near(grid_z(grid, 0), grid_z(&full->grid, 0), 1e-9);
        for (int trial = 0; trial < 100; trial++) {
            int col = random_below(grid->cols), row = random_below(grid->rows);
            size_t nearest =
                index_of((int)lround(grid_col(&full->grid, grid_x(grid, col))),
                         (int)lround(grid_row(&full->grid, grid_z(grid, row))), full->grid.cols);
            double step_m = 15 * full->facts[0].height_m / 65535;
            assert_near(sample_m(&preview, 0, index_of(col, row, grid->cols)),
                        sample_m(full, 0, nearest), 1.01 * step_m);
        }
        terrain_free(&preview);
    }
    Terrain small;
    Log log = {0};
    Error error;
    assert_ok(
        terrain_load(&small, &(Paths){0}, &(LoadOptions){.wants_preview = true}, &log, &error),
        error);
    assert_true(!small.is_preview && small.grid.cols == 192);
    terrain_free(&small);
}

static void cancel_once_begun(Progress *progress) {
    if (progress_share(progress) > 0)
        progress->is_cancelled = true;
}

TEST(a_load_stops_when_it_is_cancelled) {
    write_vast("a.r32", (Region){0}, 0);
    Paths paths = {.items = (char *[]){"a.r32"}, .count = 1};
    Log log = {.progress.on_change = cancel_once_begun};
    Terrain terrain;
    Error error;
    assert_false(terrain_load(&terrain, &paths, &(LoadOptions){0}, &log, &error));
    assert_int_equal(error.kind, ERROR_CANCELLED);
    assert_int_equal(terrain.map_count, 0);
    notices_free(&log.notices);
}

TEST(extremes_are_counted_exactly_in_any_order) {
    enum { COUNT = 20000, CUT = 7777 };
    static float values[COUNT];
    size_t times[41] = {0}; // the last are voids
    for (int i = 0; i < COUNT; i++) {
        int value = random_below(41);
        times[value]++;
        values[i] = value == 40 ? NAN : (float)value;
    }
    Extremes all = {0};
    extremes_add(&all, values + CUT, COUNT - CUT);
    Extremes rest = extremes_without_counts(&all);
    extremes_add(&rest, values, CUT);
    extremes_merge(&all, &rest);
    for (int i = 0; i < EXTREMES_KEPT; i++) {
        assert_true(all.low.values[i] == (float)i && all.low.counts[i] == times[i]);
        assert_int_equal(all.negated_high.counts[i], times[39 - i]);
    }
    extremes_make_void(&all, 39);
    Range range = extremes_range(&all);
    assert_true(range.low == 0 && range.high == 38 && range.voids == times[39] + times[40]);
}

RUN_TESTS(CASE(on_demand_equals_held), CASE(the_median_is_of_the_ground_of_all_the_maps),
          CASE(blocks_tile_the_grid),
          CASE(a_held_map_outlives_its_file_and_another_says_that_it_is_gone),
          CASE(each_map_keeps_its_own_voids), CASE(a_large_offset_costs_no_precision),
          CASE(a_change_is_added_to_the_map_before),
          CASE(an_offset_does_not_turn_voids_into_change),
          CASE(a_box_off_the_common_grid_is_refused_by_its_bounds),
          CASE(a_union_has_all_the_ground), CASE(boxes_of_a_vast_map_are_read_alike),
          CASE(a_preview_has_the_same_ground_and_scale), CASE(a_load_stops_when_it_is_cancelled),
          CASE(extremes_are_counted_exactly_in_any_order))
