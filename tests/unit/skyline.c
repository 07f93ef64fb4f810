// The true skyline, and how the window comes to it.
#include "render/light/skyline.h"
#include "render/light/sky_map.h"
#include "support.h"

// By looking at every sample of the row, column or diagonal.
static double sine_toward(const float *heights, const Grid *grid, int col, int row, int east,
                          int south) {
    double most = 0, step_m = hypot(east * grid->cell_x, south * grid->cell_z);
    for (int step = 1;; step++) {
        int x = col + step * east, y = row + step * south;
        if (x < 0 || y < 0 || x >= grid->cols || y >= grid->rows)
            return most;
        double rise = heights[index_of(x, y, grid->cols)] - heights[index_of(col, row, grid->cols)];
        most = max_double(rise / hypot(rise, step * step_m), most); // a void gives NaN, and loses
    }
}

TEST(the_sweep_finds_the_very_skyline_past_voids_and_on_oblong_cells) {
    Grid grid = {150, 90, 3, 2};
    Terrain terrain = rugged_terrain(grid, 1, 120);
    punch_voids(&terrain);
    const float *heights = terrain.held[0];
    static const int ways[][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    for (int i = 0; i < COUNT_OF(ways); i++) {
        int east = ways[i][0], south = ways[i][1];
        float *sums = calloc(grid_samples(&grid), sizeof *sums);
        require(sums);
        Error error;
        double azimuth_deg = degrees(atan2(east * grid.cell_x, -south * grid.cell_z));
        assert_ok(skyline_add(heights, &grid, azimuth_deg, sums, &error), error);
        for (int row = 0; row < grid.rows; row++)
            for (int col = 0; col < grid.cols; col++)
                if (!isnan(heights[index_of(col, row, grid.cols)]))
                    assert_near(sums[index_of(col, row, grid.cols)],
                                sine_toward(heights, &grid, col, row, east, south) +
                                    sine_toward(heights, &grid, col, row, -east, -south),
                                1e-4);
        free(sums);
    }
    terrain_free(&terrain);
}

typedef struct {
    Scenery scenery;
    SkyMap sky;
} Lit;

static void light_at(Lit *lit, double position, bool may_lag) {
    Pose pose = surface_at(lit->scenery.terrain, position, 1).pose;
    bool has_changed;
    Error error;
    SkyEffort effort = {.most_cells = 1024, .azimuths = 16, .may_lag = may_lag};
    assert_ok(sky_map_update(&lit->sky, &lit->scenery.pyramid, &pose, effort, &has_changed, &error),
              error);
}

static void lit_free(Lit *lit) {
    sky_map_free(&lit->sky);
    scenery_free(&lit->scenery);
}

TEST(a_plane_hides_the_share_of_the_sky_that_its_slope_is_of_a_half_turn) {
    Terrain terrain = level_terrain((Grid){101, 61, 1, 1}, 1, 100);
    for (int col = 0; col <= 100; col++)
        set_block(&terrain, 0, (Region){col, 0, 1, 61}, (float)col);
    Lit lit = {.scenery = scenery_of(&terrain)};
    light_at(&lit, 1, false);
    assert_near(lit.sky.made.texels[index_of(30, 30, 101)], 255 * (1 - 45 / 180.0), 1.5);
    light_at(&lit, 0, false);
    assert_int_equal(lit.sky.made.texels[index_of(30, 30, 101)], 255);
    lit_free(&lit);
    terrain_free(&terrain);
}

TEST(the_window_fades_to_the_still_at_rest_and_from_it_as_the_morph_moves_on) {
    Terrain terrain = rugged_terrain((Grid){70, 50, 1, 1}, 2, 30);
    Lit window = {.scenery = scenery_of(&terrain)}, still = {.scenery = scenery_of(&terrain)};
    for (int frame = 0; frame <= 10; frame++) {
        light_at(&window, 1 + frame / 20.0, true);
        assert_true(window.sky.trust == 0 && !window.sky.is_busy);
    }
    while (window.sky.trust < 1) {
        double before = window.sky.trust;
        light_at(&window, 1.5, true);
        assert_between(window.sky.trust - before, 0, 0.25);
    }
    light_at(&still, 1.5, false);
    assert_memory_equal(window.sky.made.texels, still.sky.made.texels, grid_samples(&terrain.grid));
    for (int frame = 1; frame <= 30; frame++) {
        double before = window.sky.trust;
        light_at(&window, 1.5 + frame / 100.0, true);
        assert_between(before - window.sky.trust, 0, 0.1);
    }
    assert_near(window.sky.trust, 0, 0);
    lit_free(&window);
    lit_free(&still);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(the_sweep_finds_the_very_skyline_past_voids_and_on_oblong_cells),
          CASE(a_plane_hides_the_share_of_the_sky_that_its_slope_is_of_a_half_turn),
          CASE(the_window_fades_to_the_still_at_rest_and_from_it_as_the_morph_moves_on))
