// Maps that change on disk while the window shows them.
#include "window.h"

TEST(a_saved_map_is_reloaded_and_a_broken_one_is_not) {
    write_level("a.png", 0.1F);
    window_start("a.png --cell 1000 --height 100 --at 0.5 --eye 30,90,40 --target 0,90,0");
    window_send("key g");
    window_await_ground(5);
    write_level("a.png", 0.4F);
    window_await_ground(20);
    window_await_sleep();
    Picture before = window_screen();

    shell(0, "truncate -s 50 a.png");
    window_await_message("a.png");
    Picture with_message = window_screen();
    assert_between(share_different(&before, &with_message, 8), 0.01, 0.3);
    window_await_ground(20);

    write_level("b.png", 0.8F);
    shell(0, "mv b.png a.png");
    window_await_ground(40);
    Seen seen = window_view();
    assert_true(seen.at == 0.5 && seen.eye.x == 30 && seen.eye.z == 40);
    picture_free(&before);
    picture_free(&with_message);
}

static void write_shouting_grid(int level) {
    shell(0,
          "printf 'NCOLS 2\\nNROWS 2\\nXLLCORNER 0\\nYLLCORNER 0\\nCELLSIZE 1000\\n%d %d %d %d\\n' "
          ">next && mv next A.ASC",
          level, level, level, level);
}

// In Turkish the lower case of I is not i, and the window reads again after GLFW set the locale.
TEST(a_turkish_locale_does_not_stop_a_reload) {
    need_program("localedef");
    shell(0, "localedef -i tr_TR -f UTF-8 ./tr_TR.UTF-8");
    write_shouting_grid(10);
    setenv("LOCPATH", ".", 1);
    setenv("LC_ALL", "tr_TR.UTF-8", 1);
    assert_string_equal(shell(0, "locale charmap")->out, "UTF-8\n");
    window_start("A.ASC --at 1 --eye 30,90,40 --target 0,90,0");
    unsetenv("LC_ALL");
    window_send("key g");
    window_await_ground(10);
    write_shouting_grid(25);
    window_await_ground(25);
}

RUN_TESTS(WINDOW_CASE(a_saved_map_is_reloaded_and_a_broken_one_is_not),
          WINDOW_CASE(a_turkish_locale_does_not_stop_a_reload))
