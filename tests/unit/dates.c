// Dates and names of maps, and the timeline in true time.
#include "base/date_search.h"
#include "support.h"
#include "terrain/labels.h"
#include "ui/timeline_bar.h"

static int days_of(const char *text) {
    Date date;
    require(date_parse(text, &date) && date_exists(date));
    return date_to_days(date);
}

TEST(days_are_counted_as_posix_counts_them) {
    assert_int_equal(days_of("1970"), 0);
    assert_int_equal(days_of("1954"), -5844);
    assert_int_equal(days_of("2019-06"), 18048);
    assert_int_equal(days_of("2000-02-29"), 11016);
    for (int day = days_of("0001"); day <= days_of("9999-12-31"); day += 1 + random_below(200))
        assert_int_equal(days_of(date_text(date_from_days(day + 0.9)).text), day);
    assert_string_equal(date_text(date_from_days(1e30)).text, "9999-12-31");

    Date date;
    static const char *const malformed[] = {"", "19", "2019-6", "20190601", "2019-06-01x", "2019-"};
    for (int i = 0; i < COUNT_OF(malformed); i++)
        assert_false(date_parse(malformed[i], &date));
    static const char *const impossible[] = {"0000",       "2019-00",    "2019-13",
                                             "1900-02-29", "2019-06-31", "2019-06-00"};
    for (int i = 0; i < COUNT_OF(impossible); i++)
        assert_true(date_parse(impossible[i], &date) && !date_exists(date));
}

TEST(a_date_is_found_in_a_name_only_if_it_is_plain) {
    static const char *const outcomes[] = {"none", "", "unclear", "several"};
    static const char *const cases[][2] = {
        {"pit_2019-06-01.tif", "2019-06-01"},
        {"mar_20180601_dsm.tif", "2018-06-01"},
        {"2019_06_01", "2019-06-01"},
        {"2019.06.01.tif", "2019-06-01"},
        {"dem 2019-6-1.tif", "2019-06-01"},
        {"IGM_1954.tif", "1954"},
        {"DEM2019.tif", "2019"},
        {"site1_2019-06.tif", "2019-06"},
        {"dem_201906.tif", "2019-06"},
        {"before_1979_30m_metres.dem", "1979"},
        {"dem_2019_10m.tif", "2019"},
        {"dem_2019_0.5m.tif", "2019"},
        {"DJI_20180601T1930.tif", "2018-06-01"},
        {"DJI_20180601_201530.tif", "2018-06-01"},
        {"DJI_20180601193000.tif", "2018-06-01"},
        {"swissalti3d_2019_2600-1200_2_2056_5728.tif", "2019"},
        {"2019_survey_2019-06-01_2048.png", "2019-06-01"},
        {"job_2024/2019-06-01/out/dem.tif", "2019-06-01"},
        {"2019/06/01/dem.tif", "2019-06-01"},
        {"job_2024/tiles_2019/", "2019"},
        {"job_2024/dem_2019.tif", "2019"},
        {"dem_2048.png", "none"},
        {"dem_1920x1080.png", "none"},
        {"dem_2000m.tif", "none"},
        {"dem_EPSG_2019.tif", "none"},
        {"dem_32610_2154.tif", "none"},
        {"tile_x2000_y1900.png", "none"},
        {"dem_190601.tif", "unclear"},
        {"dem_01-06-2019.tif", "unclear"},
        {"dem_01-06-2019-10-30.tif", "unclear"},
        {"dem_06_2019.tif", "unclear"},
        {"2018/dem_01062019.tif", "unclear"},
        {"dem_01Jun2019.tif", "unclear"},
        {"dem_20190631.tif", "unclear"},
        {"dem_201106.tif", "unclear"},
        {"dem_2019_0601.tif", "unclear"},
        {"dem_2019_1_2.tif", "unclear"},
        {"winter_2019-20.tif", "unclear"},
        {"dod_2018_2019.tif", "several"},
        {"20180601-20180621.tif", "several"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        DateSearch search = date_search(cases[i][0]);
        DateText date = date_text(search.date);
        const char *got = search.outcome == SEARCH_FOUND ? date.text : outcomes[search.outcome];
        if (strcmp(got, cases[i][1]) != 0)
            fail_at(__FILE__, __LINE__, "%s gives %s", cases[i][0], got);
        keep_seed(cases[i][0], strlen(cases[i][0]));
    }
}

// With no samples. The paths end in NULL.
static Terrain labelled(const char *const *paths, LoadOptions options) {
    Terrain terrain = {0};
    for (; *paths; paths++)
        terrain.facts[terrain.map_count++].path = text_copy(*paths);
    Error error;
    assert_ok(labels_settle(&terrain, &options, &error), error);
    return terrain;
}

TEST(names_have_as_many_folders_as_tell_them_apart) {
    const char *const paths[] = {"/s/19/out/d.tif", "/s/20/out/d.tif", "d.tif", "/s/tiles/",
                                 "/s/a.png",        "/s/a.png",        "a.r16", NULL};
    static const char *const names[] = {"19/out/d.tif", "20/out/d.tif", "d.tif", "tiles",
                                        "a.png",        "a.png",        "a.r16"};
    Terrain terrain = labelled(paths, (LoadOptions){0});
    for (int map = 0; map < terrain.map_count; map++)
        assert_string_equal(terrain.facts[map].name, names[map]);
    assert_string_equal(label_brief(&terrain, 0).text, "19/out/d");
    assert_string_equal(label_brief(&terrain, 4).text, "a.png");
    terrain_free(&terrain);

    terrain = labelled((const char *[]){"a.tif", "b.tif", NULL},
                       (LoadOptions){.names = "St.Helens, after"});
    assert_string_equal(label_brief(&terrain, 0).text, "St.Helens");
    assert_string_equal(terrain.facts[1].name, "after");
    terrain_free(&terrain);
}

// Of 10, 0 and 20 days, so at times 1, 2, 2 and 4.
static Terrain dated_terrain(void) {
    return labelled((const char *[]){"a", "b", "c", "d", NULL},
                    (LoadOptions){.dates = "2020-02,2020-02-11,2020-02-11,2020-03-02"});
}

static double position_after(Timeline timeline, double seconds, int steps) {
    for (int i = 0; i < steps; i++)
        timeline_advance(&timeline, seconds / steps);
    return timeline.position;
}

TEST(a_dated_timeline_runs_evenly_through_the_days) {
    Terrain terrain = dated_terrain();
    ViewOptions options = view_defaults();
    options.speed = 1;
    Timeline looping = view_timeline(&options, &terrain);
    options.no_flat = true;
    Timeline bouncing = view_timeline(&options, &terrain);
    assert_near(timeline_loop_seconds(&looping), 5, 1e-12);
    for (int steps = 1; steps < 100; steps += 49) {
        assert_near(position_after(looping, 1.25, steps), 1.25, 1e-9);
        assert_near(position_after(looping, 2.5, steps), 3.25, 1e-9);
        assert_near(position_after(looping, 5.25, steps), 0.25, 1e-9);
        assert_near(position_after(bouncing, 3.5, steps), 3.75, 1e-9);
        assert_near(position_after(bouncing, 5.5, steps), 1.5, 1e-9);
    }
    assert_string_equal(label_date_at(&terrain, 0.5).text, "2020-02");
    assert_string_equal(label_date_at(&terrain, 3.9).text, "2020-02-29");
    assert_string_equal(label_date_at(&terrain, 5).text, "2020-03-02");

    TimelineBar bar = {.track = {.x = 100, .width = 500}};
    assert_near(timeline_bar_position(&bar, &looping, 400), 3.5, 1e-6);
    assert_true(timeline_bar_position(&bar, &looping, 497) == 4);
    terrain_free(&terrain);
}

TEST(maps_of_one_date_are_evenly_spaced) {
    Terrain terrain =
        labelled((const char *[]){"a", "b", "c", NULL}, (LoadOptions){.dates = "2020,2020,2020"});
    ViewOptions options = view_defaults();
    assert_near(position_after(view_timeline(&options, &terrain), 9, 7), 2.25, 1e-9);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(days_are_counted_as_posix_counts_them),
          CASE(a_date_is_found_in_a_name_only_if_it_is_plain),
          CASE(names_have_as_many_folders_as_tell_them_apart),
          CASE(a_dated_timeline_runs_evenly_through_the_days),
          CASE(maps_of_one_date_are_evenly_spaced))
