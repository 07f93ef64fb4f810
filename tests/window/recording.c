// Y, which records the keys of a path.
#include "window.h"

#define PATH "terramorph-path.txt"

static void assert_frame_is_view(const char *frame, const Seen *seen) {
    shell(0, "terramorph render %.*s --size 48x27 -o still.png", (int)strcspn(seen->line, "\n"),
          seen->line);
    Picture a = read_picture(frame), b = read_picture("still.png");
    assert_between(share_different(&a, &b, 0), 0, 0);
    picture_free(&a);
    picture_free(&b);
}

TEST(y_records_the_views_that_p_prints_and_goes_on_from_an_edited_file) {
    window_start("--height 60 --at 1 --mode normals --wireframe --antialias 1");
    Seen first = window_view();
    window_send("key y");
    window_await_message("added key 1, at 0 s; film it with: terramorph render --path " PATH);

    shell(0, "printf '6 --water 9 --top --no-shadows # mine' >>" PATH " && cp " PATH " edited");
    window_drag(300, 100, 330, 130);
    window_send("key 2 x");
    Seen last = window_view();
    window_send("key y");
    window_await_message("added key 3, at 8 s");
    shell(0, "head -c $(wc -c <edited) " PATH " | cmp - edited");
    assert_contains(shell(0, "tail -n 1 " PATH)->out,
                    "8 --reset top,no-shadows,wireframe,water --at 2");
    assert_string_equal(
        shell(0, "terramorph render --path " PATH " --size 48x27 --fps 0.125 -o %%d.png")->err, "");
    assert_frame_is_view("0.png", &first);
    assert_frame_is_view("1.png", &last);

    write_text(PATH, "0 --at 1\r\n2 --att 2\r\n");
    window_send("key y");
    window_await_message(PATH ": line 2: --att: unknown option");
    assert_string_equal(shell(0, "cat " PATH)->out, "0 --at 1\r\n2 --att 2\r\n");

    write_text(PATH, "0 --at 1 --height 70\r\n");
    window_send("key y");
    window_await_message("--height is not as at the earlier keys");
    assert_string_equal(shell(0, "grep -c '\r$' " PATH)->out, "2\n");
}

RUN_TESTS(WINDOW_CASE(y_records_the_views_that_p_prints_and_goes_on_from_an_edited_file))
