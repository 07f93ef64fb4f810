// Which samples a zone holds, and what is measured in it.
#include "resurvey.h"

#include "base/csv.h"
#include "platform/stream.h"
#include "terrain/regions.h"
#include "ui/totals.h"

static void add_ring(Outline *zone, const Xy *points, int count, bool is_hole) {
    Error error;
    Stroke *ring = outline_add_stroke(zone, count + 1, &error);
    require(ring);
    ring->is_hole = is_hole;
    for (int i = 0; i <= count; i++)
        ring->points[i] = points[i % count];
    outline_settle(zone);
}

static Outline *add_zone(Outlines *zones) {
    Error error;
    Outline *zone = outlines_add(zones, "zone", &error);
    require(zone);
    return zone;
}

static bool is_in_ring(const Stroke *ring, double x, double y) {
    bool is_in = false;
    for (int i = 1; i < ring->count; i++) {
        Xy a = ring->points[i - 1], b = ring->points[i];
        if ((a.y > y) != (b.y > y) && x < a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y))
            is_in = !is_in;
    }
    return is_in;
}

// Either way round.
static void add_star(Outline *zone, Xy centre, double least, double most, bool is_hole) {
    Xy points[12];
    double way = random_below(2) ? 1 : -1;
    for (int i = 0; i < COUNT_OF(points); i++) {
        double radius = random_between(least, most), angle = way * 2 * PI * i / COUNT_OF(points);
        points[i] = (Xy){centre.x + radius * cos(angle), centre.y + radius * sin(angle)};
    }
    add_ring(zone, points, COUNT_OF(points), is_hole);
}

TEST(holes_and_overlapping_parts_match_a_test_of_each_point_in_any_region) {
    for (int run = 0; run < 40; run++) {
        Outlines zones = {0};
        Outline *zone = add_zone(&zones);
        add_star(zone, (Xy){20, 20}, 10, 25, false);
        add_star(zone, (Xy){20, 20}, 2, 9, true);
        add_star(zone, (Xy){random_between(10, 40), 25}, 3, 15, false);
        Region region = {random_below(25), random_below(25), 1 + random_below(30),
                         1 + random_below(30)};
        int inside[30 * 30];
        zone_mask(zone, region, inside);
        for (int row = region.row; row < region.row + region.rows; row++)
            for (int col = region.col; col < region.col + region.cols; col++) {
                const Stroke *rings = zone->strokes;
                bool want = (is_in_ring(&rings[0], col, row) && !is_in_ring(&rings[1], col, row)) ||
                            is_in_ring(&rings[2], col, row);
                assert_int_equal(inside[region_index(region, col, row)] != 0, want);
            }
        outlines_free(&zones);
    }
}

TEST(neighbours_share_out_the_samples_on_their_border) {
    Outlines zones = {0};
    add_ring(add_zone(&zones), (Xy[]){{0, 0}, {9, 0}, {9, 6}}, 3, false);
    add_ring(add_zone(&zones), (Xy[]){{0, 0}, {0, 6}, {9, 6}}, 3, false);
    int first[10 * 7], second[10 * 7];
    zone_mask(&zones.items[0], (Region){0, 0, 10, 7}, first);
    zone_mask(&zones.items[1], (Region){0, 0, 10, 7}, second);
    for (int i = 0; i < 10 * 7; i++)
        assert_int_equal((first[i] != 0) + (second[i] != 0), i % 10 < 9 && i / 10 < 6);
    outlines_free(&zones);
}

static void assert_same_figures(const Comparison *a, const Comparison *b) {
    assert_memory_equal(&a->change, &b->change, sizeof a->change);
    assert_memory_equal(a->zones, b->zones, (size_t)a->outlines->count * sizeof *a->zones);
    assert_true(a->net_ci95_m3 == b->net_ci95_m3 && a->stable.area_m2 == b->stable.area_m2);
}

TEST(a_thousand_zones_add_up_across_blocks_on_any_number_of_threads) {
    Terrain terrain = resurveyed(320, 200, hills_m, (Xy){0});
    add_noise(&terrain, 1, 1, 0);
    set_block(&terrain, 1, (Region){3, 3, 9, 9}, NAN);
    terrain.block_cols = 13; // more blocks than there are slots
    terrain.block_rows = 7;
    Outlines zones = {0}, stable = {0};
    for (int i = 0; i < 1000; i++)
        add_box(&zones, (Region){i % 40 * 8, i / 40 * 8, 8, 8});
    add_box(&zones, (Region){310, 0, 30, 10});
    add_box(&stable, grid_region(&terrain.grid));
    ComparisonOptions options = {.threshold_m = 0.5, .ground = {&zones, &stable}};
    setenv("TERRAMORPH_THREADS", "1", 1);
    Comparison one = compared(&terrain, options);
    setenv("TERRAMORPH_THREADS", "20", 1);
    Comparison many = compared(&terrain, options);
    unsetenv("TERRAMORPH_THREADS");
    assert_same_figures(&one, &many);

    double loss_m3 = 0, void_m2 = 0;
    for (int i = 0; i < 1000; i++) {
        loss_m3 += one.zones[i].change.loss_m3;
        void_m2 += one.zones[i].change.void_area_m2;
    }
    assert_near(loss_m3, one.change.loss_m3, 1e-3);
    assert_near(one.stable.loss_m3, loss_m3, 1e-6 * loss_m3);
    assert_true(void_m2 == 81 * 100 && one.zones[0].change.void_area_m2 == 25 * 100);
    assert_true(one.zones[1000].change.samples == 100 && one.zones[1000].off_map_area_m2 == 20000);
    comparison_free(&one);
    comparison_free(&many);
    outlines_free(&zones);
    outlines_free(&stable);
    terrain_free(&terrain);
}

static Comparison above_toes(const Terrain *terrain, const Outlines *zones, Base *base) {
    Error error;
    assert_ok(base_fit_toes(base, terrain, zones, &error), error);
    Pair pair = {.terrain = terrain, .before = -1, .base = base};
    Comparison got;
    ComparisonOptions options = {.ground.zones = zones};
    assert_ok(comparison_measure(&got, &pair, &options, NULL, &error), error);
    return got;
}

TEST(each_zone_stands_on_its_own_toe) {
    Terrain terrain = level_terrain((Grid){60, 40, 2, 2}, 1, 20);
    set_block(&terrain, 0, (Region){5, 5, 30, 30}, 3);
    set_block(&terrain, 0, (Region){15, 15, 5, 5}, 4);
    set_block(&terrain, 0, (Region){48, 0, 12, 40}, NAN);
    plane_add(&(Plane){9, 0.05, -0.02}, grid_region(&terrain.grid), terrain.held[0]);
    Outlines zones = {0};
    add_box(&zones, (Region){2, 2, 36, 36});
    add_box(&zones, (Region){10, 10, 15, 15});
    add_box(&zones, (Region){46, 10, 10, 10});
    Base base;
    Comparison got = above_toes(&terrain, &zones, &base);
    assert_near(change_net_m3(&got.zones[0].change), 4 * (900 * 3 + 25), 0.05);
    assert_near(change_net_m3(&got.zones[1].change), 4 * 25, 0.05);
    assert_near(change_net_m3(&got.change), 4 * (900 * 3 + 25), 0.05);
    assert_true(!base.toes[2].is_fitted && got.zones[2].change.samples == 0);
    comparison_free(&got);
    free(base.toes);
    outlines_free(&zones);
    terrain_free(&terrain);
}

TEST(the_interval_of_a_toe_covers_uneven_ground) {
    Outlines zones = {0};
    add_box(&zones, (Region){4, 4, 40, 40});
    int covered = 0;
    for (int run = 0; run < 120; run++) {
        Terrain terrain = level_terrain((Grid){48, 48, 1, 1}, 1, 20);
        add_noise(&terrain, 0, 0.1, run % 3 * 2);
        Base base;
        Comparison got = above_toes(&terrain, &zones, &base);
        covered += fabs(change_net_m3(&got.change)) <= got.net_ci95_m3;
        assert_true(got.net_ci95_m3 < 0.4 * 1600);
        comparison_free(&got);
        free(base.toes);
        terrain_free(&terrain);
    }
    assert_between(covered, 108, 120);
    outlines_free(&zones);
}

TEST(names_stay_text_in_csv) {
    Error error;
    Capture capture;
    assert_ok(capture_begin(&capture, &error), error);
    Csv csv = {.file = capture.stream};
    static const char *const names[] = {"=1+1", " @a", "-2", "a,\"b\"", "x;=y", "Ñ\xFF", ""};
    for (int i = 0; i < COUNT_OF(names); i++)
        csv_text(&csv, names[i]);
    csv_number(&csv, -2.5);
    csv_number(&csv, NAN);
    csv_end_row(&csv);
    assert_ok(capture_end(&capture, &error), error);
    assert_string_equal(capture.data,
                        "'=1+1,' @a,'-2,\"a,\"\"b\"\"\",\"x;=y\",Ñ\xEF\xBF\xBD,,-2.5,\n");
    capture_free(&capture);
}

TEST(totals_claim_no_more_than_is_known) {
    Comparison comparison = {.change = {.loss_m3 = 18965, .gain_m3 = 8817}, .net_ci95_m3 = NAN};
    assert_string_equal(totals_text(&comparison, false).text, "net -10148 m³, error unknown");
    comparison.net_ci95_m3 = 1831;
    comparison.stable = (Stable){.is_found = true, .loss_m3 = 2000, .gain_m3 = 778};
    assert_string_equal(
        totals_text(&comparison, true).text,
        "loss 18965 m³ (11% noise), gain 8817 m³ (9% noise)  ·  net -10100 ± 1800 m³");
}

RUN_TESTS(CASE(holes_and_overlapping_parts_match_a_test_of_each_point_in_any_region),
          CASE(neighbours_share_out_the_samples_on_their_border),
          CASE(a_thousand_zones_add_up_across_blocks_on_any_number_of_threads),
          CASE(each_zone_stands_on_its_own_toe), CASE(the_interval_of_a_toe_covers_uneven_ground),
          CASE(names_stay_text_in_csv), CASE(totals_claim_no_more_than_is_known))
