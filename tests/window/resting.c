// What the window shows once nothing moves.
#include "window.h"

static void expect_as_rendered(void) {
    window_await_sleep();
    Picture shown = window_screen();
    shell(0, "terramorph render %s --size 480x270 -o still.png", window_view().line);
    Picture still = read_picture("still.png");
    assert_between(share_different(&shown, &still, 3), 0, 0.003);
    picture_free(&shown);
    picture_free(&still);
}

TEST(at_rest_it_shows_what_render_gives_and_again_after_it_has_moved) {
    window_start("--at 1.5");
    window_send("key u");
    expect_as_rendered();
    window_send("key 2 keydown w keydown j sleep 0.3 keyup w keyup j");
    expect_as_rendered();
}

RUN_TESTS(WINDOW_CASE(at_rest_it_shows_what_render_gives_and_again_after_it_has_moved))
