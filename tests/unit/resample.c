// What resampling keeps: aligned samples, planes, volumes and the size of voids.
#include "loaded.h"

#include "formats/extremes.h"

static const GridPlace SURVEY = {.cols = 121, .rows = 83, .cell = 2, .west = 5e5, .south = 5e6};

// Returns how many samples are left.
static size_t punch_at_random(float *heights, size_t count, double share) {
    for (size_t i = 0; i < count; i++)
        if (random_between(0, 1) < share)
            heights[i] = NAN;
    return count - range_of(heights, count).voids;
}

static double volume_m3(const Terrain *terrain, int map) {
    float *heights = read_whole_map(terrain, map);
    double sum = 0;
    for (size_t i = 0; i < grid_samples(&terrain->grid); i++)
        sum += isnan(heights[i]) ? 0 : terrain->base_m + heights[i];
    free(heights);
    return sum * terrain->grid.cell_x * terrain->grid.cell_z;
}

TEST(a_plane_stays_a_plane_among_voids_which_keep_their_size) {
    float *heights = plane_heights(SURVEY);
    size_t valid = punch_at_random(heights, area_of(SURVEY.cols, SURVEY.rows), 0.05);
    write_grid("a.asc", heights, SURVEY);
    free(heights);
    write_plane("b.asc", 500, 400, 0.7, 499990.3, 4999990.1);
    const Terrain *terrain = loaded("a.asc b.asc");
    double share = (double)check_plane(terrain, 1e-4) / (double)grid_samples(&terrain->grid);
    assert_near(share, (double)valid / (SURVEY.cols * SURVEY.rows), 0.004);
}

TEST(a_plane_stays_a_plane_when_it_is_reduced) {
    static const int sizes[] = {2, 7, 40, 57, 100, 120};
    float *heights = plane_heights(SURVEY);
    write_grid("whole.asc", heights, SURVEY);
    punch_at_random(heights, area_of(SURVEY.cols, SURVEY.rows), 0.05);
    write_grid("holed.asc", heights, SURVEY);
    free(heights);
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        const Terrain *terrain = loaded("whole.asc --max-size %d", sizes[i]);
        assert_int_equal(terrain->grid.cols, sizes[i]);
        assert_int_equal(check_plane(terrain, 1e-4), grid_samples(&terrain->grid));
        terrain = loaded("holed.asc --max-size %d", sizes[i]);
        assert_true((double)check_plane(terrain, 1e-4) >
                    0.9 * (double)grid_samples(&terrain->grid));
    }
}

TEST(reduction_keeps_the_volume_and_the_range) {
    float *heights = rugged_heights(SURVEY.cols, SURVEY.rows, 50);
    for (int row = 0; row < SURVEY.rows; row++) // a wall
        heights[index_of(60, row, SURVEY.cols)] = 500;
    write_grid("a.asc", heights, SURVEY);
    free(heights);
    const Terrain *whole = loaded("a.asc");
    double want_m3 = volume_m3(whole, 0), floor_m = whole->floor_m;
    for (int size = 2; size < SURVEY.cols; size += 9) {
        const Terrain *reduced = loaded("a.asc --max-size %d", size);
        assert_true(reduced->is_reduced && reduced->floor_m >= floor_m && reduced->top_m <= 500);
        assert_near(volume_m3(reduced, 0), want_m3, 1e-6 * want_m3);
        assert_near(volume_m3(loaded("a.asc --flip --max-size %d", size), 0), want_m3,
                    1e-6 * want_m3);
    }
}

TEST(a_whole_factor_gives_plain_means_and_a_void_takes_most_of_a_cell) {
    const float v = NAN;
    write_r32("a.r32", (float[]){1, 2, 9, 9, 3, 14, 9, 1, 5, 5, v, v, 5, 5, v, 5}, 16);
    const Terrain *terrain = loaded("a.r32 --cell 10 --max-size 2");
    assert_heights(terrain, 0, 5, 7, 5, NAN);
    assert_near(terrain->grid.cell_x, 20, 0);
}

TEST(one_axis_is_reduced_while_the_other_is_stretched) {
    float wide[40 * 3], tall[4 * 41] = {0};
    for (int i = 0; i < COUNT_OF(wide); i++)
        wide[i] = (float)(i % 40) + 100 * floorf((float)i / 40);
    write_r32("wide.r32", wide, COUNT_OF(wide));
    write_r32("tall.r32", tall, COUNT_OF(tall));
    write_text("wide.json", "{\"width\": 40, \"height\": 3}");
    write_text("tall.json", "{\"width\": 4, \"height\": 41}");
    const Terrain *terrain = loaded("wide.r32 tall.r32 --units m --cell 1");
    for (int row = 0; row < 41; row++)
        for (int col = 0; col < 4; col++)
            assert_near(sample_m(terrain, 0, index_of(col, row, 4)), 13 * col + 5 * row, 1e-4);
}

TEST(the_same_ground_is_compared_in_either_order) {
    float *heights = plane_heights(SURVEY);
    punch_at_random(heights, area_of(SURVEY.cols, SURVEY.rows), 0.3);
    write_grid("a.asc", heights, SURVEY);
    free(heights);
    write_plane("b.asc", SURVEY.cols, SURVEY.rows, SURVEY.cell, 500000.7, 5000000.5);
    const Terrain *terrain = loaded("a.asc b.asc");
    double valid = (double)(grid_samples(&terrain->grid) - void_count(terrain));
    terrain = loaded("b.asc a.asc");
    assert_near((double)(grid_samples(&terrain->grid) - void_count(terrain)), valid, 0.01 * valid);
}

RUN_TESTS(CASE(a_plane_stays_a_plane_among_voids_which_keep_their_size),
          CASE(a_plane_stays_a_plane_when_it_is_reduced),
          CASE(reduction_keeps_the_volume_and_the_range),
          CASE(a_whole_factor_gives_plain_means_and_a_void_takes_most_of_a_cell),
          CASE(one_axis_is_reduced_while_the_other_is_stretched),
          CASE(the_same_ground_is_compared_in_either_order))
