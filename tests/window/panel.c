// The settings and the wipe, by the mouse; and the keys on other layouts.
#include "window.h"

#define NORTHWARD "--eye 0,60,80 --target 0,60,0 --at 1"

TEST(height_and_cell_change_with_no_restart_and_the_camera_goes_along) {
    write_level("a.png", 0.2F);
    window_start("a.png --cell 1000 --at 1 --eye 30,90,40 --target 0,90,0");
    window_send("key g");
    window_click(SETTINGS_BUTTON);
    window_type(VALUE_OF_ROW(1), "600 m");
    window_await_ground(120);
    window_drag(110, ROW_Y(1), 200, 20);
    window_await_ground(2000);
    window_type(VALUE_OF_ROW(2), "2000");
    Seen seen = window_await_option("--height 10000 --cell 2000,2000");
    assert_true(seen.eye.x == 60 && seen.eye.z == 80);

    window_type(VALUE_OF_ROW(2), "2,5");
    window_await_message("could be one number or two");
    window_click(220, ROW_Y(1));
    window_await_ground(60); // 15% of the side again
}

TEST(a_camera_above_the_summits_draws_back_as_they_grow) {
    write_level("a.png", 1);
    window_start("a.png --cell 1000 --height 100 --at 1 --eye 0,200,900 --target 0,0,0");
    window_click(SETTINGS_BUTTON);
    window_type(VALUE_OF_ROW(1), "400");
    Seen seen = window_await_option("--height 400");
    assert_near(vec3_length(vec3_sub(seen.eye, (Vec3){0, 600, 2700})), 0, 1e-3);
}

// In a mode that the sun does not light, only the overlay can change. Level ground fills the view,
// as it looks the same in the coarser frames of a busy machine.
TEST(the_suns_angles_show_while_it_moves) {
    write_level("a.png", 0.2F);
    window_start(
        "a.png --cell 1000 --height 100 --at 1 --mode normals --eye 0,200,1 --target 0,0,0");
    Picture before = window_screen();
    window_send("keydown l");
    Picture after = window_screen();
    window_send("keyup l");
    assert_between(share_different(&before, &after, 8), 0.01, 0.2);
    picture_free(&before);
    picture_free(&after);
}

TEST(a_setting_that_the_maps_cannot_take_is_refused_and_forgotten) {
    window_start("--at 1");
    window_click(SETTINGS_BUTTON);
    window_click(VALUE_OF_ROW(4));
    window_click(100, 258); // the last of the units
    window_await_message("is the first map, so it cannot be a change");
    window_type(VALUE_OF_ROW(1), "9");
    assert_null(strstr(window_await_option("--height 9").line, "--units"));
}

TEST(lists_switches_and_sliders_set_the_look) {
    window_start("--at 1 --height 100");
    window_click(SETTINGS_BUTTON);
    window_click(LOOK_TAB);
    window_click(VALUE_OF_ROW(1));
    window_click(100, ROW_Y(1) + 36);
    window_type(VALUE_OF_ROW(2), "12.5");
    window_click(80, ROW_Y(6));
    assert_contains(window_view().line, "--wireframe --style desert --water 12.5");
    window_drag(90, ROW_Y(2), 20, ROW_Y(2));
    assert_null(strstr(window_view().line, "--water"));
    window_send("click 5");
    window_view();
    window_view();
    window_type(VALUE_OF_ROW(6), "Wasp hill 2");
    Seen seen = window_view();
    assert_contains(seen.line, "--title 'Wasp hill 2'");
    assert_near(seen.at, 1, 0); // none of those letters was taken for a key
}

TEST(the_wipe_is_dragged_and_the_panel_picks_the_pair) {
    write_level("a.png", 0.2F);
    write_level("b.png", 0.4F);
    write_level("c.png", 0.8F);
    window_start(
        "a.png b.png c.png --cell 1000 --height 100 --at 1 --eye 30,25,40 --target 0,25,0");
    window_click(WIPE_BUTTON);
    assert_near(window_await_option("--wipe 0.5").eye.y, 41, 0.01); // above both
    window_drag(240, 100, 360, 100);
    window_click(SETTINGS_BUTTON);
    window_click(CHANGE_TAB);
    window_click(VALUE_OF_ROW(2));
    window_click(100, ROW_Y(2) + 52);
    Seen seen = window_await_option("--wipe 0.75");
    assert_contains(seen.line, "--pair 1,3");
    assert_near(seen.eye.y, 81, 0.01);
    assert_contains(window_title(), "a.png to c.png (3 maps)");
}

static Vec3 target_of(const Seen *seen, double height_m) {
    return vec3_step(seen->eye, seen->heading, (height_m - seen->eye.y) / seen->heading.y);
}

static void await_target(Vec3 wanted, double within_m) {
    for (int tries = 0;; tries++) {
        Seen seen = window_view();
        if (vec3_length(vec3_sub(target_of(&seen, wanted.y), wanted)) < within_m)
            return;
        require(tries < 300);
    }
}

TEST(it_flies_to_the_largest_loss_and_to_a_double_click) {
    static float heights[41 * 41];
    for (int i = 0; i < COUNT_OF(heights); i++)
        heights[i] = 10;
    write_r32("a.r32", heights, COUNT_OF(heights));
    heights[index_of(30, 5, 41)] = 9.5F;
    write_r32("b.r32", heights, COUNT_OF(heights));
    window_start("a.r32 b.r32 --cell 1 --at 1");
    window_click(SETTINGS_BUTTON);
    window_click(CHANGE_TAB);
    window_click(120, ROW_Y(0));
    await_target((Vec3){10, 9.5, -15}, 1e-4);

    window_restart("a.r32 b.r32 --cell 1 --at 1 --top");
    window_send("mousemove 294 108 click --repeat 2 --delay 30 1");
    await_target((Vec3){54 * 41 / 270.0, 10, -27 * 41 / 270.0}, 0.01);
}

TEST(the_wheel_in_a_right_drag_sets_the_speed_and_does_not_zoom) {
    window_start(NORTHWARD);
    window_send("mousemove 300 150 mousedown 3 click --repeat 30 --delay 1 5 mouseup 3");
    assert_near(window_view().eye.z, 80, 0);
    window_send("keydown w sleep 0.2 keyup w");
    assert_between(window_view().eye.z, 78, 79.999); // it would have flown 8 m or more
}

static void set_layout(const char *name) {
    need_program("setxkbmap");
    window_view(); // or keys that are still queued would be read in the new layout
    shell(0, "DISPLAY=%s setxkbmap %s", window_display(), name);
}

// Keys are given by their codes: 25 is where a US keyboard has W, 10 its 1, 19 its 0, and 31 its I.
TEST(keys_go_by_place_or_by_what_they_type_on_any_layout) {
    window_start(NORTHWARD);
    window_send("key shift"); // so that the server has made xdotool's keyboard its own
    set_layout("fr");
    window_send("keydown 25 sleep 0.1 keyup 25 key m");
    Seen seen = window_view();
    assert_true(seen.eye.z < 80);
    assert_contains(seen.line, "--mode change");

    window_send("key 2");
    set_layout("cz");
    window_send("key 10");
    set_layout("de");
    window_send("keydown shift key 19 keyup shift");
    seen = window_view();
    assert_near(seen.speed, 0.25 * 1.25 * 1.25, 1e-9);
    assert_near(seen.at, 2, 0);

    set_layout("us dvorak");
    window_send("key alt+31");
    seen = window_view();
    assert_contains(seen.line, "--contours");
    assert_null(strstr(seen.line, "--sun"));
}

TEST(escape_leaves_one_thing_at_a_time) {
    window_start("--at 1");
    window_send("key v b h Escape Escape");
    assert_contains(window_view().line, "--wipe");
    window_send("key Escape");
    assert_null(strstr(window_view().line, "--wipe"));
    window_send("key Escape");
    assert_int_equal(window_await_exit(), 0);
}

TEST(exaggeration_steps_back_to_where_it_began_and_the_top_view_to_the_camera) {
    window_start(NORTHWARD);
    window_send("keydown d sleep 0.1 keyup d");
    Seen before = window_view();
    window_send("key t bracketright bracketright");
    assert_contains(window_await_option("--top").line, "--exaggerate 2 ");
    window_send("key bracketleft bracketleft t");
    assert_string_equal(window_view().line, before.line);
}

RUN_TESTS(WINDOW_CASE(a_camera_above_the_summits_draws_back_as_they_grow),
          WINDOW_CASE(the_suns_angles_show_while_it_moves),
          WINDOW_CASE(height_and_cell_change_with_no_restart_and_the_camera_goes_along),
          WINDOW_CASE(a_setting_that_the_maps_cannot_take_is_refused_and_forgotten),
          WINDOW_CASE(lists_switches_and_sliders_set_the_look),
          WINDOW_CASE(the_wipe_is_dragged_and_the_panel_picks_the_pair),
          WINDOW_CASE(it_flies_to_the_largest_loss_and_to_a_double_click),
          WINDOW_CASE(the_wheel_in_a_right_drag_sets_the_speed_and_does_not_zoom),
          WINDOW_CASE(keys_go_by_place_or_by_what_they_type_on_any_layout),
          WINDOW_CASE(escape_leaves_one_thing_at_a_time),
          WINDOW_CASE(exaggeration_steps_back_to_where_it_began_and_the_top_view_to_the_camera))
