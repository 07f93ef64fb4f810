// The 95% intervals, by simulation. RUNS=n sets the number of surveys, and prints what they gave.
#include "resurvey.h"

#include "terrain/regions.h"

enum { SIDE = 128, ZONES = 4 };

static const Region BOXES[ZONES] = {
    {96, 16, 10, 10}, {20, 48, 52, 52}, {1, 1, 24, 24}, {84, 36, 3, 86}};

typedef struct {
    const char *name;
    struct {
        double size_m, reach;
    } parts[3];
    bool grows_with_slope;
} Noise;

static const Noise NOISES[] = {
    {.name = "white", .parts = {{1, 0}}},
    {.name = "short", .parts = {{0.5, 0}, {1, 2}, {0.3, 10}}},
    {.name = "long", .parts = {{1, 2}, {1, 14}}},
    {.name = "faint and long", .parts = {{1, 0}, {0.1, 20}}},
    {.name = "on slopes", .parts = {{1, 0}, {1, 2}}, .grows_with_slope = true},
};

// Gentle in the west and steep in the east.
static double ground_m(double col, double row) {
    return 200 + (hills_m(col, row) - 200) * (0.1 + col / SIDE);
}

static void resurvey(Terrain *terrain, const Noise *noise) {
    set_block(terrain, 1, grid_region(&terrain->grid), 0);
    for (int i = 0; i < COUNT_OF(noise->parts) && noise->parts[i].size_m > 0; i++)
        add_noise(terrain, 1, noise->parts[i].size_m, noise->parts[i].reach);
    const float *before = terrain->held[0];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int east = i % SIDE + 1 < SIDE ? 1 : -1, south = i / SIDE + 1 < SIDE ? SIDE : -SIDE;
        double slope = hypotf(before[i + east] - before[i], before[i + south] - before[i]) / 10;
        double factor = noise->grows_with_slope ? 0.5 + 2 * slope : 1;
        terrain->held[1][i] = (float)(before[i] + 3 + factor * terrain->held[1][i]);
    }
}

typedef struct {
    int count, covered;
    double squared_errors, widths;
} Tally;

static void try_survey(Terrain *terrain, Candidates ground, Fit fit, Tally *tally) {
    Error error;
    Log log = {0};
    Alignment alignments[2] = {0};
    assert_ok(alignment_fit(&alignments[1], terrain, 1, &ground, fit, &log, &error), error);
    notices_free(&log.notices);
    plane_add(&alignments[1].move.lift, grid_region(&terrain->grid), terrain->held[1]);
    Pair pair = pair_from(terrain, 0);
    pair.shift = alignments[1].move.shift;
    Comparison got;
    ComparisonOptions options = {.ground = ground, .alignments = alignments};
    assert_ok(comparison_measure(&got, &pair, &options, NULL, &error), error);
    for (int zone = 0; zone < ZONES; zone++) {
        double error_m3 = change_net_m3(&got.zones[zone].change);
        tally[zone].count++;
        tally[zone].covered += fabs(error_m3) <= got.zones[zone].net_ci95_m3;
        tally[zone].squared_errors += error_m3 * error_m3;
        tally[zone].widths += got.zones[zone].net_ci95_m3;
    }
    comparison_free(&got);
    alignment_free(&alignments[1]);
}

// Of the mean interval, over that of a normal distribution with the errors that were seen.
static double width_of(const Tally *tally) {
    return tally->widths / tally->count / (1.96 * sqrt(tally->squared_errors / tally->count));
}

static void simulate(Fit fit) {
    const char *asked = getenv("RUNS");
    int runs = asked ? (int)strtol(asked, NULL, 10) : 12;
    Terrain terrain = resurveyed(SIDE, SIDE, ground_m, (Xy){0});
    Outlines zones = {0};
    for (int zone = 0; zone < ZONES; zone++)
        add_box(&zones, BOXES[zone]);
    double covered = 0, width = 0, cases = ZONES * COUNT_OF(NOISES);
    for (const Noise *noise = NOISES; noise < NOISES + COUNT_OF(NOISES); noise++) {
        Tally tally[ZONES] = {0};
        for (int run = 0; run < runs; run++) {
            resurvey(&terrain, noise);
            try_survey(&terrain, (Candidates){.zones = &zones}, fit, tally);
        }
        for (int zone = 0; zone < ZONES; zone++) {
            covered += (double)tally[zone].covered / runs / cases;
            width += width_of(&tally[zone]) / cases;
            if (asked)
                printf("%-15s zone %d: covers %.0f%%, at %.2f of the ideal width\n", noise->name,
                       zone, 100.0 * tally[zone].covered / runs, width_of(&tally[zone]));
        }
    }
    assert_between(covered, 0.9, 1);
    assert_between(width, 0.9, 1.6);
    outlines_free(&zones);
    terrain_free(&terrain);
}

TEST(they_cover_after_an_offset_is_fitted) {
    simulate(FIT_OFFSET);
}

TEST(they_cover_after_a_shift_and_a_tilt_are_fitted) {
    simulate(FIT_TILT);
}

static Comparison compare_zones(const Terrain *terrain, const Outlines *zones) {
    return compared(terrain, (ComparisonOptions){.ground.zones = zones});
}

TEST(white_noise_gives_the_textbook_interval_and_an_offset_adds_to_it) {
    Terrain terrain = resurveyed(256, 256, hills_m, (Xy){0});
    add_noise(&terrain, 1, 1, 0);
    Outlines zones = {0};
    add_box(&zones, (Region){100, 100, 10, 10});
    Comparison plain = compare_zones(&terrain, &zones);
    assert_between(plain.zones[0].net_ci95_m3 / (1.96 * sqrt(100) * 100), 0.95, 1.5);
    assert_near(plain.stable.medians.nmad_m, 1, 0.03);
    assert_false(plain.shows_offset || plain.shift_cells > 0);

    plane_add(&(Plane){.origin_m = 3}, grid_region(&terrain.grid), terrain.held[1]);
    Comparison raised = compare_zones(&terrain, &zones);
    assert_near(raised.zones[0].net_ci95_m3 - plain.zones[0].net_ci95_m3, 3 * 100 * 100, 400);
    assert_near(raised.stable.medians.median_m, 3, 0.03);
    assert_true(raised.shows_offset && raised.shift_cells == 0);
    comparison_free(&plain);
    comparison_free(&raised);
    outlines_free(&zones);
    terrain_free(&terrain);
}

TEST(a_steep_zone_has_a_wider_interval_where_the_noise_grows_with_slope) {
    Terrain terrain = resurveyed(SIDE, SIDE, ground_m, (Xy){0});
    resurvey(&terrain, &(Noise){.parts = {{1, 0}}, .grows_with_slope = true});
    plane_add(&(Plane){.origin_m = -3}, grid_region(&terrain.grid), terrain.held[1]);
    Outlines zones = {0};
    add_box(&zones, (Region){2, 40, 8, 16});
    add_box(&zones, (Region){116, 40, 8, 16});
    Comparison got = compare_zones(&terrain, &zones);
    assert_between(got.zones[1].net_ci95_m3 / got.zones[0].net_ci95_m3, 1.3, 4);
    comparison_free(&got);
    outlines_free(&zones);
    terrain_free(&terrain);
}

static double slope_m(double col, double row) {
    return 2 * col + 0 * row;
}

TEST(the_error_of_a_shift_counts_by_how_a_zone_faces) {
    Terrain terrain = resurveyed(64, 64, slope_m, (Xy){0});
    for (int map = 0; map < 2; map++)
        set_block(&terrain, map, (Region){0, 32, 64, 32}, 7);
    Outlines zones = {0}, stable = {0};
    add_box(&zones, (Region){10, 10, 10, 10});
    add_box(&stable, (Region){0, 36, 64, 28});
    Alignment alignments[2] = {[1].shift_covariance = {.xx = 0.01, .yy = 0.01}};
    Comparison got = compared(
        &terrain, (ComparisonOptions){.ground = {&zones, &stable}, .alignments = alignments});
    assert_near(got.zones[0].net_ci95_m3, 1.96 * 0.1 * 2 * 100 * 100, 1);
    comparison_free(&got);
    outlines_free(&zones);
    outlines_free(&stable);
    terrain_free(&terrain);
}

TEST(a_corner_of_stable_ground_cannot_vouch_for_the_far_side) {
    Terrain terrain = resurveyed(256, 256, hills_m, (Xy){0});
    add_noise(&terrain, 1, 1, 0);
    Outlines zones = {0}, stable = {0};
    add_box(&zones, (Region){16, 0, 8, 8});
    add_box(&zones, (Region){200, 200, 8, 8});
    add_box(&stable, (Region){0, 0, 16, 16});
    Comparison got = compared(&terrain, (ComparisonOptions){.ground = {&zones, &stable}});
    assert_near(got.stable.area_m2, 256 * 100, 0);
    assert_true(got.zones[0].net_ci95_m3 > 0);
    assert_true(isnan(got.zones[1].net_ci95_m3) && isnan(got.net_ci95_m3));
    comparison_free(&got);
    outlines_free(&zones);
    outlines_free(&stable);
    terrain_free(&terrain);
}

TEST(a_step_between_two_tilted_maps_has_the_error_of_their_tilts) {
    Terrain terrain = level_terrain((Grid){SIDE, SIDE, 10, 10}, 3, 10);
    add_noise(&terrain, 2, 1, 2);
    Outlines zones = {0}, stable = {0};
    add_box(&zones, (Region){90, 30, 36, 60});
    add_box(&stable, (Region){0, 0, 44, SIDE});
    const Alignment alignments[3] = {[1].has_tilt = true, [2].has_tilt = true};
    ComparisonOptions options = {.ground = {&zones, &stable}, .alignments = alignments};
    double widths_m3[2]; // of one difference, from the first map and from the second
    for (int before = 0; before < 2; before++) {
        Error error;
        Comparison got;
        Pair pair = {.terrain = &terrain, .before = before, .after = 2};
        assert_ok(comparison_measure(&got, &pair, &options, NULL, &error), error);
        widths_m3[before] = got.zones[0].net_ci95_m3;
        comparison_free(&got);
    }
    assert_near(widths_m3[1], widths_m3[0], 0);
    outlines_free(&zones);
    outlines_free(&stable);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(a_step_between_two_tilted_maps_has_the_error_of_their_tilts),
          CASE(they_cover_after_an_offset_is_fitted),
          CASE(they_cover_after_a_shift_and_a_tilt_are_fitted),
          CASE(white_noise_gives_the_textbook_interval_and_an_offset_adds_to_it),
          CASE(a_steep_zone_has_a_wider_interval_where_the_noise_grows_with_slope),
          CASE(the_error_of_a_shift_counts_by_how_a_zone_faces),
          CASE(a_corner_of_stable_ground_cannot_vouch_for_the_far_side))
