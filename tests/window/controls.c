// Keys and mouse in the real window.
#include "window.h"

#define LOOKING_NORTH "--eye 0,60,80 --target 0,60,0 --at 1"

static double ground_under(const Seen *seen) {
    const Run *run = shell(0, "echo %.10g %.10g | terramorph probe --at %.10g", seen->eye.x,
                           seen->eye.z, seen->at);
    return strtod(run->out, NULL);
}

TEST(plays_pauses_scrubs_and_quits) {
    window_start("");
    double first = window_view().at;
    assert_true(window_view().at != first);
    window_send("key 2");
    assert_near(window_view().at, 2, 0);
    window_send("keydown Left sleep 0.2 keyup Left key Up plus minus");
    Seen seen = window_view();
    assert_between(seen.at, 0.5, 1.999);
    assert_near(seen.speed, 0.25 * 1.25, 1e-9);
    assert_near(window_view().at, seen.at, 0);
    window_send("key Escape");
    assert_int_equal(window_await_exit(), 0);
}

TEST(the_timeline_can_be_clicked_and_dragged) {
    window_start("--at 0");
    window_send("mousemove 168 234 click 1");
    assert_near(window_view().at, 1, 0);
    window_send("mousedown 1 mousemove 223 100 mouseup 1");
    assert_near(window_view().at, 1.5, 0.01);
}

TEST(flies_along_the_view_but_not_into_the_ground) {
    window_start(LOOKING_NORTH);
    window_send("keydown w keydown d sleep 0.2 keyup w keyup d");
    Seen seen = window_view();
    assert_true(seen.eye.x > 0 && seen.eye.z < 80 && fabs(seen.eye.y - 60) < 1e-6);
    window_send("key g");
    window_view();
    window_send("key g keydown shift keydown q sleep 0.8 keyup q keyup shift");
    seen = window_view();
    assert_between(seen.eye.y - ground_under(&seen), 0.1, 1.8);
}

TEST(walks_at_eye_height_while_the_ground_moves) {
    window_start(LOOKING_NORTH);
    window_send("key g space");
    for (int i = 0; i < 3; i++) {
        window_send("keydown shift keydown w sleep 0.4 keyup w keyup shift");
        Seen seen = window_view();
        assert_near(seen.eye.y - ground_under(&seen), 1.86, 1e-3);
        assert_true(seen.eye.z < 80);
    }
}

TEST(the_mouse_looks_without_a_jump) {
    window_start(LOOKING_NORTH);
    window_send("mousemove 30 60 key Tab");
    assert_near(window_view().heading.z, -1, 1e-6);
    window_send("mousemove_relative 20 0 sleep 0.2 mousemove_relative 20 0 sleep 0.2 key Escape");
    Seen turned = window_view();
    assert_between(turned.heading.x, 0.01, 0.2);
    window_send("mousemove 200 100 sleep 0.1 mousedown 3 mousemove 200 140 mouseup 3");
    assert_near(window_view().heading.y, -0.1, 0.01);
}

TEST(the_mouse_orbits_pans_and_zooms) {
    window_start("--at 0 --eye 0,100,100 --target 0,0,0");
    window_send("mousemove 240 135 mousedown 1 mousemove 300 135 mouseup 1");
    Seen seen = window_view();
    assert_true(seen.eye.x < -10);
    assert_near(vec3_length(seen.eye), 100 * sqrt(2), 1e-3);
    window_send("mousemove 240 135 click 4");
    assert_near(vec3_length(window_view().eye), 85 * sqrt(2), 1e-3);
    window_send("mousedown 2 mousemove 240 175 mouseup 2");
    Seen panned = window_view();
    assert_near(vec3_dot(panned.heading, seen.heading), 1, 1e-9);
    assert_true(panned.eye.y > 86);
}

TEST(a_screenshot_equals_the_printed_view_and_replaces_nothing) {
    write_text("terramorph-0001.png", "precious");
    window_start("--at 1.5");
    window_resize(400, 250);
    window_send("sleep 0.3 key l F12");
    window_await_message("saved terramorph-0002.png");
    shell(0, "terramorph render %s -o again.png", window_view().line);
    Picture shot = read_picture("terramorph-0002.png"), again = read_picture("again.png");
    assert_int_equal(shot.cols, 400);
    assert_between(share_different(&shot, &again, 2), 0, 0.001);
    assert_string_equal(shell(0, "cat terramorph-0001.png")->out, "precious");
    picture_free(&shot);
    picture_free(&again);
}

// Its range is measured on a worker, and its options must all be on the printed line.
TEST(a_screenshot_of_the_change_equals_the_printed_view) {
    write_rugged_png("a.png", 60, 40);
    write_rugged_png("b.png", 60, 40);
    write_rugged_png("a photo.png", 30, 20);
    window_start("a.png b.png a.png --height 9,30,50 --flip --texture 'a photo.png' --at 1");
    window_send("key m 3 F12");
    window_await_message("saved terramorph-0001.png");
    shell(0, "terramorph render a.png b.png a.png %s -o again.png", window_view().line);
    Picture shot = read_picture("terramorph-0001.png");
    Picture again = read_picture("again.png");
    assert_between(share_different(&shot, &again, 2), 0, 0.001);
    picture_free(&shot);
    picture_free(&again);
}

TEST(help_covers_the_picture_and_goes_away) {
    window_start("--at 1");
    window_await_sleep();
    Picture before = window_screen();
    window_send("key h");
    Picture help = window_screen();
    window_send("key h");
    Picture after = window_screen();
    assert_between(share_different(&before, &help, 8), 0.2, 1);
    assert_between(share_different(&before, &after, 8), 0, 0.01);
    picture_free(&before);
    picture_free(&help);
    picture_free(&after);
}

TEST(it_sleeps_when_paused) {
    window_start("--at 1");
    window_await_sleep();
    double ticks = window_busy_ticks(1);
    window_view(); // a process that has died is idle too
    assert_between(ticks, 0, 5);
}

RUN_TESTS(WINDOW_CASE(plays_pauses_scrubs_and_quits),
          WINDOW_CASE(the_timeline_can_be_clicked_and_dragged),
          WINDOW_CASE(flies_along_the_view_but_not_into_the_ground),
          WINDOW_CASE(walks_at_eye_height_while_the_ground_moves),
          WINDOW_CASE(the_mouse_looks_without_a_jump), WINDOW_CASE(the_mouse_orbits_pans_and_zooms),
          WINDOW_CASE(a_screenshot_equals_the_printed_view_and_replaces_nothing),
          WINDOW_CASE(a_screenshot_of_the_change_equals_the_printed_view),
          WINDOW_CASE(help_covers_the_picture_and_goes_away), WINDOW_CASE(it_sleeps_when_paused))
