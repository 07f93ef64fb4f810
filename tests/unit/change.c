// Measuring change.
#include "measure/comparison.h"
#include "support.h"

static Change measured(const Terrain *terrain, double threshold_m) {
    Error error;
    Ranking *ranking = ranking_create(&error);
    Pair pair = pair_from(terrain, 0);
    Change change;
    assert_ok(change_measure(&change, &pair, threshold_m, ranking, NULL, NULL, &error), error);
    ranking_free(ranking);
    return change;
}

TEST(volumes_and_areas_count_each_valid_sample_once) {
    Terrain terrain = level_terrain((Grid){10, 10, 2, 3}, 2, 5);
    set_block(&terrain, 0, (Region){0, 0, 4, 2}, 5);
    set_block(&terrain, 1, (Region){0, 5, 3, 1}, 1);
    set_block(&terrain, 1, (Region){0, 0, 1, 1}, NAN);
    Change all = measured(&terrain, 0), large = measured(&terrain, 1);
    assert_true(all.samples == 99 && all.void_area_m2 == 6 && all.min_m == -5 && all.max_m == 1);
    assert_true(all.loss_m3 == 7 * 5 * 6 && all.loss_area_m2 == 7 * 6);
    assert_true(all.gain_m3 == 3 * 6 && all.gain_area_m2 == 3 * 6);
    assert_near(all.mean_m, -32.0 / 99, 1e-12);
    assert_near(all.rmse_m, sqrt(178.0 / 99), 1e-12);
    assert_true(large.loss_m3 == all.loss_m3 && large.gain_m3 == 0 && large.mean_m == all.mean_m);
    terrain_free(&terrain);
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static double sorted_median(float *values, size_t count) {
    qsort(values, count, sizeof *values, compare_floats);
    return ((double)values[(count - 1) / 2] + values[count / 2]) / 2;
}

TEST(medians_equal_those_found_by_sorting) {
    for (int i = 0; i < 8; i++) {
        Terrain terrain =
            rugged_terrain((Grid){2 + random_below(60), 2 + random_below(60), 1, 1}, 2, 90);
        Error error;
        Pair pair = pair_from(&terrain, 0);
        Comparison comparison;
        assert_ok(comparison_measure(&comparison, &pair, &(ComparisonOptions){0}, NULL, &error),
                  error);
        assert_ok(comparison_find_medians(&comparison, NULL, &error), error);
        Medians got = comparison.medians;
        comparison_free(&comparison);
        float *d = terrain.held[1];
        size_t count = grid_samples(&terrain.grid);
        for (size_t k = 0; k < count; k++)
            d[k] -= terrain.held[0][k];
        assert_near(got.median_m, sorted_median(d, count), 0);
        for (size_t k = 0; k < count; k++)
            d[k] = fabsf(d[k] - (float)got.median_m);
        assert_near(got.nmad_m, 1.4826 * sorted_median(d, count), 0);
        terrain_free(&terrain);
    }
}

TEST(the_extreme_change_is_a_small_crater_but_not_a_blunder) {
    Terrain terrain = level_terrain((Grid){100, 100, 1, 1}, 2, 9000);
    assert_near(measured(&terrain, 0).extreme_m, 0, 0);
    set_block(&terrain, 1, (Region){0, 0, 100, 40}, 2);
    set_block(&terrain, 0, (Region){50, 50, 2, 1}, 150);
    assert_near(measured(&terrain, 0).typical_m, 2, 0.004); // of the ground that changed
    assert_near(measured(&terrain, 0).extreme_m, 150, 0);
    set_block(&terrain, 0, (Region){50, 50, 2, 1}, 9000);
    assert_near(measured(&terrain, 0).extreme_m, 200, 0.4);
    terrain_free(&terrain);
}

// Compares with sorting, which spoils the values. Returns how many passes it took.
static int check_ranking(float *values, size_t count) {
    Error error;
    Ranking *ranking = ranking_create(&error);
    int passes = 0;
    for (; ranking_needs_pass(ranking); passes++) {
        assert_ok(ranking_add(ranking, values, count, &error), error);
        assert_ok(ranking_add(ranking, (float[]){NAN, -NAN}, 2, &error), error);
        assert_ok(ranking_end_pass(ranking, &error), error);
    }
    double median = sorted_median(values, count);
    assert_near(ranking_median(ranking), median, 0);
    for (size_t i = 0; i < count; i++)
        values[i] = fabsf(values[i] - (float)median);
    assert_near(ranking_median_deviation(ranking), sorted_median(values, count), 0);
    ranking_free(ranking);
    return passes;
}

TEST(ranks_are_exact_in_two_passes_or_for_an_awkward_spread_a_few) {
    enum { COUNT = 200000 };
    static float values[COUNT];
    static const struct {
        double centre, spread, step, zeros;
        int most_passes;
    } cases[] = {
        {.centre = 0, .spread = 3, .most_passes = 2},
        {.centre = -40, .spread = 3, .most_passes = 2},
        {.centre = 3e6, .spread = 1, .most_passes = 2},
        {.centre = 0, .spread = 9, .step = 1, .most_passes = 2},
        {.centre = 5, .spread = 1, .zeros = 0.7, .most_passes = 2},
        {.centre = 1, .spread = 2, .most_passes = 4}, // the MAD reaches to 0
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        for (int k = 0; k < COUNT; k++) {
            double value = cases[i].centre + cases[i].spread * random_between(-1, 1);
            values[k] = (float)(cases[i].step > 0 ? round(value) : value);
            if (random_between(0, 1) < cases[i].zeros)
                values[k] = 0;
        }
        assert_between(check_ranking(values, COUNT - (size_t)i), 2, cases[i].most_passes);
    }
    check_ranking((float[]){7}, 1);
    check_ranking((float[]){-1e30F, 1e-30F}, 2);
}

TEST(values_that_change_between_passes_are_an_error) {
    Error error;
    Ranking *ranking = ranking_create(&error);
    assert_ok(ranking_add(ranking, (float[]){1, 2, 3}, 3, &error), error);
    assert_ok(ranking_end_pass(ranking, &error), error);
    assert_ok(ranking_add(ranking, (float[]){1, 5, 3}, 3, &error), error);
    assert_false(ranking_end_pass(ranking, &error));
    assert_contains(error.text, "changed");
    ranking_free(ranking);
}

TEST(a_pair_that_shares_no_ground_has_no_samples) {
    Terrain terrain = level_terrain((Grid){4, 4, 1, 1}, 2, 5);
    set_block(&terrain, 0, (Region){0, 0, 2, 4}, NAN);
    set_block(&terrain, 1, (Region){2, 0, 2, 4}, NAN);
    Change change = measured(&terrain, 0);
    assert_true(change.samples == 0 && change.void_area_m2 == 16);
    assert_true(change.mean_m == 0 && change.min_m == 0 && change.extreme_m == 0);
    terrain_free(&terrain);
}

TEST(sums_are_the_same_on_any_number_of_threads_and_can_be_cancelled) {
    Terrain terrain = rugged_terrain((Grid){300, 200, 0.1, 0.3}, 2, 90);
    terrain.block_cols = 7; // more blocks than there are slots
    terrain.block_rows = 11;
    setenv("TERRAMORPH_THREADS", "1", 1);
    Change one = measured(&terrain, 0);
    setenv("TERRAMORPH_THREADS", "20", 1);
    Change many = measured(&terrain, 0);
    unsetenv("TERRAMORPH_THREADS");
    assert_memory_equal(&one, &many, sizeof one);
    double sum_m = 0;
    for (size_t i = 0; i < grid_samples(&terrain.grid); i++)
        sum_m += terrain.held[1][i] - terrain.held[0][i];
    assert_true(one.samples == 60000);
    assert_near(one.gain_m3 - one.loss_m3, 0.03 * sum_m, 1e-6);

    Error error;
    Ranking *ranking = ranking_create(&error);
    Pair pair = pair_from(&terrain, 0);
    assert_false(
        change_measure(&one, &pair, 0, ranking, NULL, &(Progress){.is_cancelled = true}, &error));
    assert_int_equal(error.kind, ERROR_CANCELLED);
    ranking_free(ranking);
    terrain_free(&terrain);
}

TEST(the_change_at_a_point_is_between_the_two_surfaces) {
    Terrain terrain = level_terrain((Grid){3, 3, 1, 1}, 2, 5);
    set_block(&terrain, 1, (Region){1, 1, 1, 1}, 4);
    Pair pair = pair_from(&terrain, 0);
    assert_near(difference_at(&pair, 0.25, 0), 3, 1e-9);
    assert_true(isnan(difference_at(&pair, 9, 0)));
    terrain_free(&terrain);
}

RUN_TESTS(CASE(volumes_and_areas_count_each_valid_sample_once),
          CASE(medians_equal_those_found_by_sorting),
          CASE(the_extreme_change_is_a_small_crater_but_not_a_blunder),
          CASE(ranks_are_exact_in_two_passes_or_for_an_awkward_spread_a_few),
          CASE(values_that_change_between_passes_are_an_error),
          CASE(a_pair_that_shares_no_ground_has_no_samples),
          CASE(sums_are_the_same_on_any_number_of_threads_and_can_be_cancelled),
          CASE(the_change_at_a_point_is_between_the_two_surfaces))
