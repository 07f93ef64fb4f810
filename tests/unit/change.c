// Measuring change.
#include "measure/change.h"
#include "drawing.h"

static Change measured(const Terrain *terrain, double threshold_m) {
    Change change;
    Error error;
    assert_ok(change_measure(&change, terrain, 0, threshold_m, &error), error);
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
        double median_m, nmad_m;
        Error error;
        assert_ok(change_medians(&terrain, 0, &median_m, &nmad_m, &error), error);
        float *d = terrain.held[1];
        size_t count = grid_samples(&terrain.grid);
        for (size_t k = 0; k < count; k++)
            d[k] -= terrain.held[0][k];
        assert_near(median_m, sorted_median(d, count), 0);
        for (size_t k = 0; k < count; k++)
            d[k] = fabsf(d[k] - (float)median_m);
        assert_near(nmad_m, 1.4826 * sorted_median(d, count), 0);
        terrain_free(&terrain);
    }
}

TEST(the_colour_range_passes_over_outliers_and_unchanged_ground) {
    Terrain terrain = level_terrain((Grid){100, 100, 1, 1}, 2, 9000);
    assert_near(measured(&terrain, 0).range_m, 0, 0);
    set_block(&terrain, 1, (Region){0, 0, 10, 10}, 2.7F);
    set_block(&terrain, 0, (Region){50, 50, 2, 1}, 9000);
    assert_near(measured(&terrain, 0).range_m, 3, 0);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(volumes_and_areas_count_each_valid_sample_once),
          CASE(medians_equal_those_found_by_sorting),
          CASE(the_colour_range_passes_over_outliers_and_unchanged_ground))
