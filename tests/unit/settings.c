// The panel's rows, with no window: each is an option of the table.
#include "options/printer.h"
#include "options/setting.h"
#include "support.h"

static Terrain terrain;

// Three maps from 0 to 100 m.
static Settings fresh(void) {
    terrain_free(&terrain);
    terrain = level_terrain((Grid){11, 11, 2, 2}, 3, 100);
    Settings settings = {.options = options_defaults(), .terrain = &terrain};
    settings.options.view.view.position = 1;
    return settings;
}

#define assert_option(name, settings, wanted)                                                      \
    assert_string_equal(option_text(setting_named(name).option, &(settings).options).text, wanted)

static void type(const char *name, Settings *settings, const char *text) {
    Error error;
    assert_ok(setting_type(setting_named(name), settings, text, &error), error);
}

static void slide(Setting setting, Settings *settings, double share) {
    Error error;
    assert_ok(setting_slide(setting, settings, share, &error), error);
}

static void change(Setting setting, Settings *settings) {
    Error error;
    Widget widget = setting_widget(setting);
    if (widget == WIDGET_SWITCH)
        setting_toggle(setting, settings);
    else if (widget == WIDGET_SLIDER)
        slide(setting, settings, 0.93);
    else if (widget == WIDGET_LIST)
        assert_ok(setting_choose(setting, settings, 1, &error), error);
    else
        assert_ok(setting_type(setting, settings, "2020", &error), error);
}

TEST(every_row_is_an_option_of_the_window_that_it_can_change_and_put_back) {
    int total = 0;
    for (Tab tab = TAB_MAPS; tab < TAB_COUNT; tab++) {
        Setting rows[MAX_SETTINGS];
        int count = settings_of_tab(tab, rows);
        assert_between(count, 1, MAX_SETTINGS - 1);
        for (int i = 0; i < count; i++, total++) {
            Settings settings = fresh();
            assert_true(option_applies(rows[i].option, COMMAND_WINDOW));
            assert_int_equal(setting_control(rows[i])->place, i + 1);
            assert_true(setting_is_default(rows[i], &settings));
            change(rows[i], &settings);
            assert_false(setting_is_default(rows[i], &settings));
            setting_reset(rows[i], &settings);
            assert_true(setting_is_default(rows[i], &settings));
        }
    }
    assert_true(total >= 30);
    terrain_free(&terrain);
}

TEST(a_slider_gives_round_values_and_stays_where_it_is_put) {
    Settings settings = fresh();
    slide(setting_named("--water"), &settings, 0.4321);
    assert_option("--water", settings, "43");
    slide(setting_named("--water"), &settings, -3);
    assert_string_equal(setting_phrase(setting_named("--water"), &settings).text, "off");
    slide(setting_named("--snow"), &settings, 1);
    assert_option("--snow", settings, "none");
    slide(setting_named("--exaggerate"), &settings, 0.505);
    assert_option("--exaggerate", settings, "1");
    for (int i = 0; i < 200; i++) {
        Setting setting = setting_named(i % 2 ? "--height" : "--walkable");
        double share = random_between(0.03, 1);
        slide(setting, &settings, share);
        assert_near(setting_share(setting, &settings), share, 0.01);
    }
    terrain_free(&terrain);
}

TEST(a_slider_keeps_the_proportions_of_several_values) {
    Settings settings = fresh();
    type("--height", &settings, "10; 20; 40");
    slide(setting_named("--height"), &settings, 0.5);
    assert_option("--height", settings, "100,200,400");
    type("--height", &settings, setting_text(setting_named("--height"), &settings).text);
    assert_option("--height", settings, "100,200,400");
    slide((Setting){setting_named("--sun").option, 1}, &settings, 0.5);
    assert_option("--sun", settings, "290,45");
    terrain_free(&terrain);
}

TEST(a_number_is_typed_as_people_do_and_a_doubtful_one_is_refused) {
    Settings settings = fresh();
    static const char *const ways[] = {"612.5", " 612.5 m ", "612.5m", "6.125e2"};
    for (int i = 0; i < COUNT_OF(ways); i++) {
        type("--height", &settings, "");
        type("--height", &settings, ways[i]);
        assert_option("--height", settings, "612.5");
    }
    static const char *const refused[] = {"2,5",  "1,200", "1 200", "1,200.5", "1.200,5",
                                          "3 km", "3 cm",  "-4",    "nan"};
    for (int i = 0; i < COUNT_OF(refused); i++) {
        Error error;
        Settings tried = settings;
        assert_false(setting_type(setting_named("--cell"), &tried, refused[i], &error));
        assert_contains(error.text, "'");
    }
    terrain_free(&terrain);
}

TEST(shadows_switch_off_and_on_in_any_mode) {
    Settings settings = fresh();
    View *view = &settings.options.view.view;
    setting_toggle(setting_named("--shadows"), &settings);
    assert_int_equal(view->shadows, SHADOWS_OFF);
    setting_toggle(setting_named("--shadows"), &settings);
    assert_int_equal(view->shadows, SHADOWS_BY_MODE);
    view->mode = MODE_SLOPE;
    setting_toggle(setting_named("--shadows"), &settings);
    assert_int_equal(view->shadows, SHADOWS_ON);
    terrain_free(&terrain);
}

TEST(any_two_maps_can_be_the_pair) {
    Settings settings = fresh();
    Setting before = setting_named("--pair"), after = {before.option, 1};
    Error error;
    assert_ok(setting_choose(after, &settings, 2, &error), error);
    assert_option("--pair", settings, "1,3");
    assert_ok(setting_choose(before, &settings, 2, &error), error);
    assert_option("--pair", settings, "3,1");
    terrain_free(&terrain);
}

RUN_TESTS(CASE(every_row_is_an_option_of_the_window_that_it_can_change_and_put_back),
          CASE(a_slider_gives_round_values_and_stays_where_it_is_put),
          CASE(a_slider_keeps_the_proportions_of_several_values),
          CASE(a_number_is_typed_as_people_do_and_a_doubtful_one_is_refused),
          CASE(shadows_switch_off_and_on_in_any_mode), CASE(any_two_maps_can_be_the_pair))
