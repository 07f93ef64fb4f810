// The largest loss and gain, and the share of steep ground.
#include "measure/peaks.h"
#include "measure/steepness.h"
#include "support.h"

TEST(the_peaks_are_where_the_change_is_greatest) {
    Terrain terrain = level_terrain((Grid){1500, 900, 1, 1}, 3, 20);
    set_block(&terrain, 2, (Region){1400, 850, 9, 9}, 7);
    set_block(&terrain, 0, (Region){3, 4, 1, 1}, 11);
    set_block(&terrain, 0, (Region){50, 4, 1, 1}, 19);
    set_block(&terrain, 2, (Region){50, 4, 1, 1}, NAN);
    Peak peaks[PEAK_KINDS];
    Error error;
    assert_ok(peaks_find(peaks, &(Pair){.terrain = &terrain, .after = 2}, NULL, &error), error);
    assert_true(peaks[PEAK_LOSS].change_m == -11 && peaks[PEAK_LOSS].col == 3 &&
                peaks[PEAK_LOSS].row == 4);
    assert_true(peaks[PEAK_GAIN].change_m == 7 && peaks[PEAK_GAIN].col == 1400 &&
                peaks[PEAK_GAIN].row == 850);
    assert_ok(peaks_find(peaks, &(Pair){.terrain = &terrain, .after = 1}, NULL, &error), error);
    assert_true(peaks[PEAK_LOSS].change_m == -19 && peaks[PEAK_GAIN].change_m == 0);
    terrain_free(&terrain);
}

TEST(the_steep_share_counts_each_sample_with_ground_once) {
    Terrain terrain = rugged_terrain((Grid){1100, 1000, 2, 3}, 2, 400);
    punch_voids(&terrain);
    Surface surface = surface_at(&terrain, 2, 1);
    double limit_deg = 30, valid = 0, steep = 0;
    for (int row = 0; row < 1000; row++)
        for (int col = 0; col < 1100; col++) {
            if (isnan(height_of_sample(&surface, col, row)))
                continue;
            Slope slope = slope_of_sample(&surface, col, row);
            double slope_deg = degrees(atan(hypot(slope.x, slope.z)));
            valid++;
            steep += slope_deg > limit_deg;
        }
    double share;
    Error error;
    assert_ok(steep_share_measure(&share, &terrain, 1, limit_deg, NULL, &error), error);
    assert_near(share, steep / valid, 1e-9);
    assert_true(steep > 0 && steep < valid);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(the_peaks_are_where_the_change_is_greatest),
          CASE(the_steep_share_counts_each_sample_with_ground_once))
