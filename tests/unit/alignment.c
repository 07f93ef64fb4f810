// Finding stable ground, shifts and tilts, and the guards against finding what is not there.
#include "resurvey.h"

#include "jobs/diff_advice.h"

static char told[MESSAGE_SIZE];

// Frees the terrain, and leaves the notices in `told`.
static Alignment aligned(Terrain terrain, Candidates ground) {
    Error error;
    Log log = {0};
    Alignment alignment;
    assert_ok(alignment_fit(&alignment, &terrain, 1, &ground, FIT_TILT, &log, &error), error);
    *told = '\0';
    for (int i = 0; i < log.notices.count; i++)
        text_append(told, sizeof told, "%s\n", log.notices.items[i].text);
    stable_free(&alignment.stable);
    notices_free(&log.notices);
    terrain_free(&terrain);
    return alignment;
}

static void raise_by(Terrain *terrain, Plane plane) {
    plane_add(&plane, grid_region(&terrain->grid), terrain->held[1]);
}

// Thins a share of the ground by about 15 m, in patches with rough floors and sloping rims.
// Returns the share that is unchanged of the ground that both maps hold, if it has moved so far.
static double thin(Terrain *terrain, double share, Xy moved) {
    int cols = terrain->grid.cols, rows = terrain->grid.rows, count = cols * rows;
    float *prone = smooth_noise(cols, rows, 20), *texture = smooth_noise(cols, rows, 2);
    float *ranked = calloc((size_t)count, sizeof *ranked);
    require(ranked);
    memcpy(ranked, prone, (size_t)count * sizeof *ranked);
    float least = quantile_of(ranked, count, 1 - share);
    int shared = 0, unchanged = 0;
    for (int i = 0; i < count; i++) {
        terrain->held[1][i] -= 16 * sqrtf(fmaxf(prone[i] - least, 0)) * (1 + 0.2F * texture[i]);
        int col = i % cols - (int)moved.x, row = i / cols - (int)moved.y;
        bool is_shared = col >= 0 && col < cols && row >= 0 && row < rows;
        shared += is_shared;
        unchanged += is_shared && prone[i] <= least;
    }
    free(prone);
    free(texture);
    free(ranked);
    return (double)unchanged / shared;
}

static Terrain noisy(int side, double (*ground_m)(double, double), Xy moved) {
    Terrain terrain = resurveyed(side, side, ground_m, moved);
    add_noise(&terrain, 0, 0.5, 0);
    add_noise(&terrain, 1, 0.5, 0);
    add_noise(&terrain, 1, 0.7, 2);
    return terrain;
}

TEST(a_shift_an_offset_and_a_tilt_are_found_beside_real_change) {
    static const Xy moves[] = {{0.3, -0.1}, {-1.7, 2.4}, {14.2, 9.6}};
    for (int i = 0; i < COUNT_OF(moves); i++) {
        Terrain terrain = noisy(240, hills_m, moves[i]);
        double unchanged = thin(&terrain, 0.3, moves[i]);
        raise_by(&terrain, (Plane){.origin_m = 4, .per_col_m = 0.02, .per_row_m = -0.01});
        Grid grid = terrain.grid;
        Alignment got = aligned(terrain, (Candidates){0});
        MoveInMetres move = move_in_metres(&got.move, &grid);
        assert_near(move.east_m, -10 * moves[i].x, 0.3);
        assert_near(move.north_m, 10 * moves[i].y, 0.3);
        assert_near(move.up_m, -4 - 0.02 * (119.5 + moves[i].x) + 0.01 * (119.5 + moves[i].y),
                    0.15);
        assert_near(move.tilt_east, -0.002, 2e-4);
        assert_near(move.tilt_north, -0.001, 2e-4);
        assert_between(got.share, unchanged - 0.07, unchanged + 0.01);
        assert_between(got.after.nmad_m, 0.8, 1.05);
        assert_true(got.before.nmad_m > 1.5 * got.after.nmad_m);
        assert_string_equal(told, "");
    }
}

TEST(a_map_too_large_to_hold_at_once_is_fitted_in_windows) {
    Terrain terrain = resurveyed(1500, 760, hills_m, (Xy){-3.4, 1.25});
    add_noise(&terrain, 1, 0.5, 0);
    Xy shift = aligned(terrain, (Candidates){0}).move.shift;
    assert_near(shift.x, 3.4, 0.01);
    assert_near(shift.y, -1.25, 0.01);
}

static double plane_m(double col, double row) {
    return 100 + 0.3 * col + 0.1 * row;
}

static double bowl_m(double col, double row) {
    return (pow(col - 80, 2) + pow(row - 80, 2)) / 100;
}

static double ridges_m(double col, double row) {
    return 100 + 20 * sin((0.8 * col + 0.6 * row) / 7);
}

TEST(no_shift_is_invented_on_a_plane_or_a_bowl_under_any_noise) {
    // Chance matches come of smooth noise, so that has the most runs.
    static const double reaches[] = {0, 2, 6, 9, 12, 14, 16, 18, 20, 22, 25};
    for (int i = 0; i < 2 * COUNT_OF(reaches); i++) {
        Terrain terrain = resurveyed(160, 160, i % 2 ? plane_m : bowl_m, (Xy){0});
        add_noise(&terrain, 0, 0.5, reaches[i / 2]);
        add_noise(&terrain, 1, 0.5, reaches[i / 2]);
        Xy shift = aligned(terrain, (Candidates){0}).move.shift;
        assert_true(shift.x == 0 && shift.y == 0);
        assert_contains(told, "is not moved");
    }
}

TEST(ridges_fix_a_shift_across_them_and_none_along) {
    Terrain terrain = resurveyed(160, 160, ridges_m, (Xy){2, 0});
    add_noise(&terrain, 0, 0.1, 2);
    add_noise(&terrain, 1, 0.1, 2);
    Xy shift = aligned(terrain, (Candidates){0}).move.shift;
    assert_near(0.8 * shift.x + 0.6 * shift.y, -1.6, 0.03);
    assert_near(0.6 * shift.x - 0.8 * shift.y, 0, 0.03);
    assert_contains(told, "is not moved along the bearing 37°");
}

TEST(an_offset_is_right_or_not_made_when_most_of_the_ground_changed) {
    for (int run = 0; run < 4; run++) {
        Terrain terrain = noisy(300, hills_m, (Xy){0});
        thin(&terrain, 0.8, (Xy){0});
        raise_by(&terrain, (Plane){.origin_m = 4});
        Alignment got = aligned(terrain, (Candidates){0});
        assert_near(plane_at(&got.move.lift, 150, 150), got.area_m2 > 0 ? -4 : 0, 1);
        assert_contains(told, got.area_m2 > 0 ? "may be the wrong ground" : "not moved up or down");
    }
}

TEST(stable_ground_in_one_corner_bears_no_tilt) {
    Terrain terrain = noisy(200, hills_m, (Xy){0});
    raise_by(&terrain, (Plane){.origin_m = 2});
    Outlines stable = {0};
    add_box(&stable, (Region){0, 0, 200, 30});
    Alignment got = aligned(terrain, (Candidates){.stable = &stable});
    assert_true(!got.has_tilt && got.move.lift.per_row_m == 0);
    assert_near(got.move.lift.origin_m, -2, 0.3);
    assert_contains(told, "is not tilted");
    outlines_free(&stable);
}

TEST(a_new_tower_neither_hides_the_shift_nor_tilts_stable_ground_that_was_given) {
    Terrain terrain = resurveyed(200, 200, hills_m, (Xy){1.5, 0.7});
    add_noise(&terrain, 1, 0.05, 0);
    set_block(&terrain, 1, (Region){20, 20, 24, 24}, 3000);
    Outlines stable = {0};
    add_box(&stable, grid_region(&terrain.grid));
    Alignment got = aligned(terrain, (Candidates){.stable = &stable});
    assert_near(got.move.shift.x, -1.5, 0.02);
    assert_near(got.move.shift.y, -0.7, 0.02);
    assert_near(plane_at(&got.move.lift, 0, 0), 0, 0.03);
    assert_contains(told, "of the stable ground lies far off the rest");
    outlines_free(&stable);
}

TEST(blunders_do_not_blur_the_medians_of_stable_ground) {
    Terrain terrain = resurveyed(200, 200, hills_m, (Xy){0});
    add_noise(&terrain, 1, 0.02, 0);
    set_block(&terrain, 1, (Region){20, 20, 18, 18}, -9000);
    Outlines stable = {0};
    add_box(&stable, grid_region(&terrain.grid));
    Comparison got = compared(&terrain, (ComparisonOptions){.ground.stable = &stable});
    assert_near(got.stable.medians.median_m, got.medians.median_m, 1e-4);
    assert_near(got.stable.medians.nmad_m, got.medians.nmad_m, 1e-4);
    comparison_free(&got);
    outlines_free(&stable);
    terrain_free(&terrain);
}

TEST(a_thin_broad_deposit_is_not_taken_for_an_offset) {
    Terrain terrain = resurveyed(300, 300, hills_m, (Xy){0});
    add_noise(&terrain, 1, 0.14, 0);
    for (int row = 0; row < 300; row++)
        for (int col = 0; col < 300; col++)
            terrain.held[1][row * 300 + col] += hypot(col - 150, row - 150) < 90 ? 0.2F : 0;
    Alignment got = aligned(terrain, (Candidates){0});
    assert_near(plane_at(&got.move.lift, 150, 150), 0, 0.005);
    assert_between(got.share, 0.62, 0.73);
}

TEST(scattered_voids_do_not_hide_the_shift) {
    Terrain terrain = noisy(200, hills_m, (Xy){0.6, -1.3});
    for (int i = 0; i < 200 * 200; i++)
        terrain.held[i % 2][i] = random_below(5) < 2 ? NAN : terrain.held[i % 2][i];
    Xy shift = aligned(terrain, (Candidates){0}).move.shift;
    assert_near(shift.x, -0.6, 0.06);
    assert_near(shift.y, 1.3, 0.06);
}

// A road with a wood beside it, which grew.
TEST(a_tilt_that_fits_most_of_the_stable_ground_worse_is_not_made) {
    Terrain terrain = resurveyed(100, 100, hills_m, (Xy){0});
    add_noise(&terrain, 1, 0.05, 0);
    for (int i = 0; i < 100 * 100; i++)
        terrain.held[1][i] += i % 100 < 32 ? (float)random_between(0, 3) : 0;
    Outlines stable = {0};
    add_box(&stable, grid_region(&terrain.grid));
    assert_false(aligned(terrain, (Candidates){.stable = &stable}).has_tilt);
    assert_contains(told, "would fit most of the stable ground worse");
    outlines_free(&stable);
}

// Frees the terrain, and all of the comparison but its figures.
static Comparison judged(Terrain terrain) {
    Comparison comparison = compared(&terrain, (ComparisonOptions){0});
    Comparison figures = comparison;
    comparison_free(&comparison);
    terrain_free(&terrain);
    return figures;
}

TEST(a_pile_over_most_of_a_pad_is_neither_an_offset_nor_a_shift) {
    Terrain terrain = level_terrain((Grid){100, 100, 1, 1}, 2, 12);
    add_noise(&terrain, 1, 0.02, 0);
    for (int row = 0; row < 100; row++)
        for (int col = 0; col < 100; col++)
            terrain.held[1][row * 100 + col] +=
                (float)fmax(12 - hypot(col - 49.5, row - 49.5) / 4, 0);
    Comparison got = judged(terrain);
    assert_true(got.medians.median_m > 1.5 && !got.shows_offset && got.shift_cells == 0);
    assert_between(got.stable.area_m2, 2300, 2800);
    assert_near(change_net_m3(&got.change), PI * 48 * 48 * 12 / 3, 2 * got.net_ci95_m3 + 1);
    assert_between(got.stable.loss_m3 / got.change.loss_m3, 0.85, 1.001);
}

static double town_m(double col, double row) {
    double inside = fmin(8 - fabs(fmod(col + 40, 40) - 20), 6 - fabs(fmod(row + 32, 32) - 16));
    return 100 + 15 * clamp(inside, 0, 1);
}

TEST(a_third_of_a_cell_shows_as_a_shift) {
    Terrain town = resurveyed(400, 400, town_m, (Xy){0.3, 0.2});
    add_noise(&town, 1, 0.05, 0);
    assert_true(judged(town).shift_cells > 0);
    assert_near(judged(noisy(160, hills_m, (Xy){0.3, 0.1})).shift_cells, hypot(0.3, 0.1), 0.05);
    assert_near(judged(noisy(160, hills_m, (Xy){0})).shift_cells, 0, 0);
}

static int notices_of_shift(double cells, bool is_aligned) {
    static Project project;
    project.terrain = resurveyed(160, 160, hills_m, (Xy){cells, 0});
    project.is_aligned = is_aligned;
    Comparison comparison = compared(&project.terrain, (ComparisonOptions){0});
    assert_near(comparison.shift_cells, cells, cells / 5);
    static DiffResult result = {.count = 1};
    result.steps = result.whole = &comparison;
    Notices notices = {0};
    diff_advise(&project, &result, &notices);
    int count = 0;
    for (int i = 0; i < notices.count; i++)
        count += strstr(notices.items[i].text, "follows slope and aspect") != NULL;
    result.steps = result.whole = NULL;
    notices_free(&notices);
    comparison_free(&comparison);
    terrain_free(&project.terrain);
    return count;
}

TEST(a_hair_of_shift_is_no_news_after_an_alignment) {
    assert_int_equal(notices_of_shift(0.02, false), 1);
    assert_int_equal(notices_of_shift(0.02, true), 0);
    assert_int_equal(notices_of_shift(0.2, true), 1);
}

TEST(where_all_of_the_ground_changed_there_is_no_interval) {
    Terrain sunk = resurveyed(160, 160, hills_m, (Xy){0});
    add_noise(&sunk, 1, 0.1, 0);
    add_noise(&sunk, 1, 4, 25);
    Terrain other = level_terrain((Grid){600, 600, 10, 10}, 2, 400);
    add_noise(&other, 0, 50, 9);
    add_noise(&other, 1, 50, 9);
    const Comparison both[] = {judged(sunk), judged(other)};
    for (int i = 0; i < COUNT_OF(both); i++)
        assert_true(!both[i].stable.is_found && isnan(both[i].net_ci95_m3) &&
                    !both[i].shows_offset);
}

TEST(a_level_sea_and_whole_metres_do_not_hide_the_noise) {
    Terrain terrain = resurveyed(160, 160, hills_m, (Xy){0});
    add_noise(&terrain, 1, 0.8, 0);
    for (int map = 0; map < 2; map++) {
        for (int i = 0; i < 160 * 160; i++)
            terrain.held[map][i] = roundf(terrain.held[map][i]);
        set_block(&terrain, map, (Region){0, 0, 60, 160}, 0);
    }
    Comparison got = judged(terrain);
    assert_near(got.stable.area_m2, 100 * 160 * 100, 50000);
    assert_true(got.net_ci95_m3 > 0.8 * sqrt(100 * 160) * 100);
}

RUN_TESTS(CASE(a_shift_an_offset_and_a_tilt_are_found_beside_real_change),
          CASE(a_map_too_large_to_hold_at_once_is_fitted_in_windows),
          CASE(no_shift_is_invented_on_a_plane_or_a_bowl_under_any_noise),
          CASE(ridges_fix_a_shift_across_them_and_none_along),
          CASE(an_offset_is_right_or_not_made_when_most_of_the_ground_changed),
          CASE(a_tilt_that_fits_most_of_the_stable_ground_worse_is_not_made),
          CASE(a_new_tower_neither_hides_the_shift_nor_tilts_stable_ground_that_was_given),
          CASE(blunders_do_not_blur_the_medians_of_stable_ground),
          CASE(a_thin_broad_deposit_is_not_taken_for_an_offset),
          CASE(scattered_voids_do_not_hide_the_shift),
          CASE(stable_ground_in_one_corner_bears_no_tilt),
          CASE(a_pile_over_most_of_a_pad_is_neither_an_offset_nor_a_shift),
          CASE(a_third_of_a_cell_shows_as_a_shift),
          CASE(a_hair_of_shift_is_no_news_after_an_alignment),
          CASE(where_all_of_the_ground_changed_there_is_no_interval),
          CASE(a_level_sea_and_whole_metres_do_not_hide_the_noise))
