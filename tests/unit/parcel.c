// What a page is given of a project: sealed, written, and read back.
#include "jobs/parcel/parcel.h"

#include "platform/stream.h"
#include "support.h"
#include "ui/totals.h"

// It takes the terrain over.
static Project *project_of(Terrain terrain) {
    Error error;
    Project *project = allocate(1, sizeof *project, &error);
    assert_ok(project, error);
    project->terrain = terrain;
    for (int map = 0; map < terrain.map_count; map++) {
        MapFacts *facts = &project->terrain.facts[map];
        free(facts->path);
        free(facts->name);
        facts->path = text_copy("/home/somebody/map.tif");
        facts->name = text_copy(map == 0 ? "before" : "after");
    }
    return project;
}

typedef struct {
    Project *read;
    Capture bytes;
    double rounding_m;
} Trip;

static Trip make_trip(const Project *project, const View *view, int most_side) {
    Trip trip;
    Log log = {0};
    Error error;
    Project *sealed = project_seal(project, view, most_side, &log, &error);
    assert_ok(sealed, error);
    assert_ok(capture_begin(&trip.bytes, &error), error);
    assert_ok(parcel_write(trip.bytes.stream, sealed, &trip.rounding_m, &error), error);
    assert_ok(capture_end(&trip.bytes, &error), error);
    project_close(sealed);
    Request request = {.parcel = {.data = (uint8_t *)trip.bytes.data, .size = trip.bytes.size}};
    trip.read = project_open(&request, &log, &error);
    assert_ok(trip.read, error);
    return trip;
}

static Trip make_whole_trip(const Project *project) {
    ViewOptions options = view_defaults();
    return make_trip(project, &options.view, MAX_SIDE);
}

static void trip_free(Trip *trip) {
    project_close(trip->read);
    capture_free(&trip->bytes);
}

static double worst_error_m(const Terrain *got, const Terrain *want) {
    double worst_m = 0;
    for (int map = 0; map < want->map_count; map++)
        for (size_t i = 0; i < grid_samples(&want->grid); i++) {
            assert_int_equal(!!isnan(sample_m(got, map, i)), !!isnan(sample_m(want, map, i)));
            worst_m = fmax(worst_m, fabs(sample_m(got, map, i) - sample_m(want, map, i)));
        }
    return worst_m;
}

static void add_square(Outlines *outlines, const char *name, double low, double high) {
    const Xy corners[] = {{low, low}, {high, low}, {high, high}, {low, high}, {low, low}};
    Error error;
    Outline *zone = outlines_add(outlines, name, &error);
    assert_ok(zone, error);
    Stroke *ring = outline_add_stroke(zone, COUNT_OF(corners), &error);
    assert_ok(ring, error);
    memcpy(ring->points, corners, sizeof corners);
    outline_settle(zone);
}

TEST(heights_come_back_within_the_stated_rounding_and_voids_stay) {
    for (int round = 0; round < 12; round++) {
        Grid grid = {2 + random_below(70), 2 + random_below(70), pow(10, random_between(-2, 2)), 1};
        double relief_m = pow(10, random_between(-1, 4));
        Terrain terrain = rugged_terrain(grid, 1 + random_below(3), relief_m);
        if (grid.cols > 20 && grid.rows > 20)
            punch_voids(&terrain);
        terrain.median_ground_m = relief_m / 3;
        Project *project = project_of(terrain);
        Trip trip = make_whole_trip(project);
        assert_near(trip.read->terrain.median_ground_m, relief_m / 3, 0);
        assert_between(trip.rounding_m, 0, relief_m / 80000);
        assert_between(worst_error_m(&trip.read->terrain, &project->terrain), 0,
                       trip.rounding_m + 1e-7 * relief_m);
        assert_string_equal(trip.read->terrain.facts[0].path, "map.tif");
        trip_free(&trip);
        project_close(project);
    }
}

TEST(a_map_of_whole_numbers_is_kept_exactly_and_cheaply) {
    Project *project = project_of(rugged_terrain((Grid){100, 100, 1, 1}, 1, 255));
    Terrain *terrain = &project->terrain;
    for (size_t i = 0; i < grid_samples(&terrain->grid); i++)
        terrain->held[0][i] = roundf(terrain->held[0][i]);
    Trip unaware = make_whole_trip(project);
    terrain->facts[0].step_m = 1;
    Trip trip = make_whole_trip(project);
    assert_near(worst_error_m(&trip.read->terrain, terrain), 0, 0);
    assert_true(trip.bytes.size < unaware.bytes.size);
    trip_free(&unaware);
    trip_free(&trip);
    project_close(project);
}

// A pit of 10 x 10 cells of 4 m², 3 m deep, and a heap of one cell, on a slope that rises eastward.
static Project *dug_slope(void) {
    Terrain terrain = level_terrain((Grid){90, 60, 2, 2}, 2, 100);
    for (int col = 0; col < 90; col++) {
        set_block(&terrain, 0, (Region){col, 0, 1, 60}, 5.0F + (float)col);
        set_block(&terrain, 1, (Region){col, 0, 1, 60}, 5.0F + (float)col);
        if (col >= 20 && col < 30)
            set_block(&terrain, 1, (Region){col, 20, 1, 10}, 2.0F + (float)col);
    }
    set_block(&terrain, 1, (Region){70, 40, 1, 1}, 5 + 70 + 9);
    Project *project = project_of(terrain);
    add_square(&project->zones, "pit", 14.5, 35.5);
    return project;
}

TEST(reduced_maps_keep_their_place_and_the_figures_of_the_full_ones) {
    Project *project = dug_slope();
    View view = view_defaults().view;
    view.walkable_deg = 20;
    Trip trip = make_trip(project, &view, 30);
    const Terrain *small = &trip.read->terrain;
    assert_int_equal(small->grid.cols, 30);
    assert_true(small->is_reduced);
    Surface surface = surface_at(small, 1, 1);
    Ground ground;
    assert_true(surface_ground(&surface, 11, -7, &ground));
    assert_near(ground.height_m, 5 + 44.5 + 11 / 2.0, 2e-3);
    const Outline *zone = &trip.read->zones.items[0];
    assert_string_equal(zone->name, "pit");
    assert_near(grid_x(&small->grid, zone->low.x), grid_x(&project->terrain.grid, 14.5), 1e-4);

    const Findings *findings = measurements_find(&trip.read->measured, (MapPair){0, 1});
    require(findings && findings->has_figures);
    assert_near(findings->comparison.change.loss_m3, 1200, 1e-6);
    assert_near(findings->comparison.change.gain_m3, 36, 1e-6);
    assert_near(findings->comparison.zones[0].change.loss_m3, 1200, 1e-6);
    assert_near(findings->comparison.zones[0].change.area_m2, 21 * 21 * 4, 1e-6);
    assert_near(findings->peaks[PEAK_GAIN].change_m, 9, 1e-6);
    assert_int_equal(findings->peaks[PEAK_GAIN].col, 23);
    assert_near(trip.read->measured.steep_shares[0], 1, 1e-9);
    trip_free(&trip);
    project_close(project);
}

TEST(a_zone_smaller_than_a_reduced_cell_is_found_and_one_off_the_maps_is_left_out) {
    Project *project = dug_slope();
    add_square(&project->zones, "far", 200, 300);
    add_square(&project->zones, "small", 20.5, 23.5);
    View view = view_defaults().view;
    Trip trip = make_trip(project, &view, 9);
    const Outlines *zones = &trip.read->zones;
    assert_int_equal(zones->count, 2);
    assert_int_equal(zones_find(zones, (Xy){(22 - 4.5) / 10, (22 - 4.5) / 10}), 1);
    assert_int_equal(zones_find(zones, (Xy){(25 - 4.5) / 10, (22 - 4.5) / 10}), 0);
    assert_int_equal(zones_find(zones, (Xy){(37 - 4.5) / 10, (22 - 4.5) / 10}), -1);
    assert_near(trip.read->measured.pairs[0].comparison.zones[1].change.loss_m3, 9 * 4 * 3, 1e-6);
    trip_free(&trip);
    project_close(project);
}

TEST(a_zone_drawn_on_a_single_map_is_measured_from_its_toe) {
    Project *project = project_of(level_terrain((Grid){40, 40, 2, 2}, 1, 10));
    set_block(&project->terrain, 0, (Region){15, 15, 5, 5}, 7);
    add_square(&project->zones, "pile", 9.5, 29.5);
    View view = view_defaults().view;
    Trip trip = make_trip(project, &view, 10);
    const Findings *findings = measurements_find(&trip.read->measured, TOES_PAIR);
    require(findings && findings->has_figures);
    assert_near(findings->comparison.zones[0].change.gain_m3, 25 * 4 * 7, 1e-3);
    trip_free(&trip);
    project_close(project);
}

TEST(the_totals_tell_of_voids_that_a_reduction_hides) {
    Project *project = dug_slope();
    for (int col = 1; col < 90; col += 5)
        set_block(&project->terrain, 1, (Region){col, 0, 1, 60}, NAN);
    View view = view_defaults().view;
    Trip trip = make_trip(project, &view, 9);
    assert_int_equal(void_count(&trip.read->terrain), 0);
    assert_contains(totals_text(&trip.read->measured.pairs[0].comparison, false).text, "20% void");
    trip_free(&trip);
    project_close(project);
}

// Red rises eastward from 0 to 250, and the south half is empty.
static Picture ramp_of_red(int side) {
    Picture picture = {.cols = side, .rows = side, .channels = 4, .white = 255};
    Error error;
    assert_ok(picture_allocate(&picture, &error), error);
    for (int row = 0; row < side / 2; row++)
        for (int col = 0; col < side; col++) {
            picture_set_sample(&picture, 4 * index_of(col, row, side),
                               (unsigned)lround(250.0 * col / (side - 1)));
            picture_set_sample(&picture, 4 * index_of(col, row, side) + 3, 255);
        }
    return picture;
}

static Project *dressed_slope(void) {
    Project *project = dug_slope();
    project->materials = (Materials){.drapes = {.count = 1, .pictures = {ramp_of_red(26)}},
                                     .splat = ramp_of_red(26)};
    return project;
}

// With 9 samples to 90, the outermost lie 4.5 of the 89 cells in.
TEST(a_drape_stays_on_its_ground) {
    Project *project = dressed_slope();
    View view = view_defaults().view;
    Trip trip = make_trip(project, &view, 9);
    const Materials *materials = &trip.read->materials;
    assert_near(*pixel_at(&materials->splat, 0, 3), 250 * 4.5 / 89, 1);
    assert_near(*pixel_at(&materials->splat, 25, 3), 250 * 84.5 / 89, 1);
    assert_near(*pixel_at(&materials->drapes.pictures[0], 25, 3), 250 * 84.5 / 89, 6);
    assert_int_equal(pixel_at(&materials->drapes.pictures[0], 25, 3)[3], 255);
    assert_memory_equal(pixel_at(&materials->drapes.pictures[0], 25, 15), "\0\0\0\0", 4);
    trip_free(&trip);
    project_close(project);
}

TEST(a_parcel_that_is_cut_anywhere_is_refused) {
    Project *project = dressed_slope();
    View view = view_defaults().view;
    Trip trip = make_trip(project, &view, 9);
    keep_seed(trip.bytes.data, trip.bytes.size);
    for (size_t size = 0; size < trip.bytes.size; size++) {
        Request request = {.parcel = {.data = (uint8_t *)trip.bytes.data, .size = size}};
        Log log = {0};
        Error error;
        assert_null(project_open(&request, &log, &error));
        assert_string_equal(error.text, "its maps are damaged or cut off");
    }
    trip_free(&trip);
    project_close(project);
}

RUN_TESTS(CASE(heights_come_back_within_the_stated_rounding_and_voids_stay),
          CASE(a_map_of_whole_numbers_is_kept_exactly_and_cheaply),
          CASE(reduced_maps_keep_their_place_and_the_figures_of_the_full_ones),
          CASE(a_zone_smaller_than_a_reduced_cell_is_found_and_one_off_the_maps_is_left_out),
          CASE(a_zone_drawn_on_a_single_map_is_measured_from_its_toe),
          CASE(the_totals_tell_of_voids_that_a_reduction_hides), CASE(a_drape_stays_on_its_ground),
          CASE(a_parcel_that_is_cut_anywhere_is_refused))
