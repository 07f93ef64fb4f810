// What the overlay says, and how large it is.
#include "base/units.h"
#include "drawing.h"
#include "terrain/coordinates.h"
#include "ui/map_names.h"
#include "ui/profile_chart.h"
#include "ui/readout.h"
#include "ui/timeline_bar.h"

static void name_maps(Terrain *terrain, const char *const *names) {
    for (int map = 0; names[map]; map++) {
        free(terrain->facts[map].name);
        terrain->facts[map].name = text_copy(names[map]);
    }
}

TEST(a_cut_name_keeps_what_tells_it_from_the_others) {
    Terrain terrain = level_terrain((Grid){2, 2, 1, 1}, 3, 1);
    name_maps(&terrain,
              (const char *[]){"island_terrain_erosion_pass_01_height.png",
                               "island_terrain_erosion_pass_02_height.png", "short.png", NULL});
    assert_string_equal(map_name_cut(&terrain, 0, 12).text, "…on_pass_01…");
    assert_string_equal(map_name_cut(&terrain, 1, 3).text, "…2…");
    assert_string_equal(map_name_cut(&terrain, 2, 12).text, "short.png");
    name_maps(&terrain, (const char *[]){"001/Output_of_the_build.png",
                                         "002/Output_of_the_build.png", "éééééééééé", NULL});
    assert_string_equal(map_name_cut(&terrain, 1, 8).text, "002/Out…");
    assert_string_equal(map_name_cut(&terrain, 2, 4).text, "ééé…");
    terrain_free(&terrain);
}

TEST(two_names_never_become_one_however_they_are_cut) {
    Terrain terrain = level_terrain((Grid){2, 2, 1, 1}, 2, 1);
    for (int i = 0; i < 500; i++) {
        char first[64] = "", second[64];
        int length = 1 + random_below(60);
        for (int at = 0; at < length; at++)
            first[at] = "ab_."[random_below(4)];
        memcpy(second, first, sizeof second);
        second[random_below(length)] = 'X';
        name_maps(&terrain, (const char *[]){first, second, NULL});
        int letters = 3 + random_below(30);
        MapName cut = map_name_cut(&terrain, 1, letters);
        assert_contains(cut.text, "X");
        for (const char *at = cut.text; *at; letters--)
            text_next_character(&at);
        assert_true(letters >= 0);
    }
    terrain_free(&terrain);
}

TEST(nothing_reads_as_minus_zero_and_a_series_names_its_pair) {
    assert_string_equal(fixed_text(-0.04, 1, true).text, "0.0");
    assert_string_equal(fixed_text(-0.06, 1, true).text, "-0.1");
    Terrain terrain = level_terrain((Grid){21, 21, 1, 1}, 3, 20);
    name_maps(&terrain, (const char *[]){"a", "b", "c", NULL});
    set_block(&terrain, 2, grid_region(&terrain.grid), -1e-5F);
    Vec3 place = {-0.01, 0, -0.01};
    View view =
        plain_view(1, camera_look_at((Vec3){place.x, 200, place.z}, place, 45), (Size){100, 100});
    view.pair[0] = 1;
    view.pair[1] = 3;
    Scenery scenery = scenery_of(&terrain);
    Table table = readout_at(&scenery, &view, (Point){50, 50}, 24);
    assert_string_equal(table.rows[0].value, "0.0, 0.0 m");
    assert_string_equal(table.rows[3].value, "0.000 m");
    assert_string_equal(table.rows[4].label, "c minus a");
    assert_string_equal(table.rows[4].value, "0.000 m");
    scenery_free(&scenery);
    terrain_free(&terrain);
}

TEST(with_no_flat_plane_the_maps_have_the_whole_bar) {
    TimelineBar bar = {.track = {.x = 100, .width = 400}};
    Timeline timeline = {.map_count = 2, .no_flat = true, .position = 1};
    assert_near(timeline_bar_position(&bar, &timeline, 100), 1, 0);
    assert_near(timeline_bar_position(&bar, &timeline, 200), 1.25, 1e-9);
    assert_near(timeline_bar_position(&bar, &timeline, 900), 2, 0);
    timeline.position = 0;
    assert_near(timeline_bar_position(&bar, &timeline, 300), 1.5, 1e-9);
    timeline = (Timeline){.map_count = 1, .no_flat = true, .position = 1};
    assert_near(timeline_bar_position(&bar, &timeline, 300), 1, 0);
}

TEST(the_overlay_grows_with_the_window_and_always_fits) {
    assert_near(panel_scale((Size){1280, 720}, 1), 1, 0);
    assert_near(panel_scale((Size){2560, 1440}, 1), 1.75, 0);
    assert_near(panel_scale((Size){3840, 2160}, 2), 2.5, 0);
    assert_near(panel_scale((Size){1280, 720}, 2), 2, 0);
    assert_near(panel_scale((Size){480, 270}, 2), 1, 0);
    assert_near(panel_scale((Size){1170, 2532}, 3), 3, 0);
}

TEST(a_line_gives_the_rise_and_grade_of_the_morphing_ground) {
    Terrain terrain = level_terrain((Grid){21, 21, 2, 2}, 2, 20);
    for (int col = 0; col < 21; col++)
        set_block(&terrain, 1, (Region){col, 0, 1, 21}, (float)col);
    Route route = {.points = (Xy[]){{-15, -20}, {15, 20}},
                   .count = 2,
                   .to_coordinates = coordinates_of_map(&terrain)};
    Profile profile;
    Error error;
    assert_ok(profile_measure(&profile, &terrain, &route, 0, NULL, &error), error);
    assert_string_equal(profile_summary(&profile, 2, false).text,
                        "50.00 m, rise +15.000 m, +30.0%");
    assert_string_equal(profile_summary(&profile, 1.2, false).text,
                        "50.00 m, rise +3.000 m, +6.0%");
    assert_near(profile_height_at(&profile, 2.5, 0), 1.25, 1e-9);
    profile_free(&profile);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(a_cut_name_keeps_what_tells_it_from_the_others),
          CASE(two_names_never_become_one_however_they_are_cut),
          CASE(nothing_reads_as_minus_zero_and_a_series_names_its_pair),
          CASE(with_no_flat_plane_the_maps_have_the_whole_bar),
          CASE(the_overlay_grows_with_the_window_and_always_fits),
          CASE(a_line_gives_the_rise_and_grade_of_the_morphing_ground))
