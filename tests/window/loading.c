// The window while maps load: the preview, the progress, and the ways to stop.
#include <signal.h>

#include "jobs/project.h"
#include "window.h"

// Text has no preview, so this takes many seconds before there is anything to show.
static const char *slow_maps(void) {
    shell(0, "awk 'BEGIN { for (i = 0; i < 1000000; i++) print 500000 + i %% 1000, "
             "int(i / 1000), i %% 7 }' >a.xyz");
    return "$(yes a.xyz | head -n 64)";
}

// The share of the picture that is not the colour of its first pixel.
static double share_marked(const Picture *picture) {
    int marked = 0;
    for (int y = 0; y < picture->rows; y++)
        for (int x = 0; x < picture->cols; x++)
            marked += memcmp(pixel_at(picture, x, y), pixel_at(picture, 0, 0), 3) != 0;
    return marked / (double)area_of(picture->cols, picture->rows);
}

TEST(a_bad_file_shows_no_window) {
    write_text("a.png", "no picture");
    assert_false(window_appears("a.png", 1));
    window_await_message("terramorph: a.png: ");
}

TEST(a_slow_load_shows_its_progress_and_escape_quits) {
    window_start_loading(slow_maps());
    window_await_first_frame();
    Picture screen = window_screen_now();
    assert_between(share_marked(&screen), 0.01, 0.1); // a bar and two lines of text
    picture_free(&screen);
    window_send("key p g m r 1 w F12 plus click 1 click 4 key Escape");
    assert_int_equal(window_await_exit(), 0);
    assert_string_equal(shell(0, "cat stderr; ls | grep -c png; true")->out, "0\n");
}

TEST(an_interrupt_ends_a_slow_load) {
    kill(window_start_loading(slow_maps()), SIGINT);
    assert_int_equal(window_await_exit(), 128 + SIGINT);
}

TEST(escape_quits_from_the_preview_of_a_launch) {
    write_vast_raw("vast.r16");
    window_start("vast.r16");
    window_send("key Escape");
    assert_int_equal(window_await_exit(), 0);
}

TEST(escape_stops_a_reload_and_keeps_the_old_maps) {
    write_file("a.r16", (uint16_t[]){13107, 13107, 13107, 13107}, 8);
    window_start("a.r16 --cell 1000 --height 100 --at 1 --eye 30,90,40 --target 0,90,0");
    window_send("key g");
    window_await_ground(20);
    window_await_sleep();
    Picture idle = window_screen();
    write_vast_raw("vast.r16");
    shell(0, "mv vast.r16 a.r16");
    double changed = 0;
    for (int tries = 0; changed < 0.01; tries++) { // until the progress shows
        require(tries < 300);
        Picture screen = window_screen();
        changed = share_different(&idle, &screen, 8);
        picture_free(&screen);
    }
    picture_free(&idle);
    window_send("key Escape");
    window_await_message("stopped loading");
    window_await_ground(20);
}

enum { SIDE = 6601, SPIKE_COL = 3307, SPIKE_ROW = 3311 }; // at X 7 and Z 11
#define SPIKED "spiked.raw --height 3825 --at 1"

// Level but for one sample of 3,000 m, which a preview passes over. Being 8-bit, it gets a notice.
static void write_spiked(void) {
    shell(0,
          "truncate -s %zu spiked.raw && printf '\\310' | "
          "dd of=spiked.raw bs=1 seek=%zu conv=notrunc",
          area_of(SIDE, SIDE), index_of(SPIKE_COL, SPIKE_ROW, SIDE));
}

static Vec3 framing_eye(bool wants_preview) {
    Request request = {.load = {.height_m = {1, {3825}}, .wants_preview = wants_preview}};
    Log log = {0};
    Error error;
    assert_ok(paths_add(&request.maps, "spiked.raw", &error), error);
    Project *project = project_open(&request, &log, &error);
    assert_ok(project, error);
    assert_int_equal(project->terrain.is_preview, wants_preview);
    ViewOptions options = view_defaults();
    options.view.size = (Size){480, 270};
    Vec3 eye = view_resolve(&options, &project->terrain, false).camera.eye;
    project_close(project);
    notices_free(&log.notices);
    paths_free(&request.maps);
    return eye;
}

TEST(a_preview_gives_way_to_the_whole_map_which_is_framed_anew) {
    write_spiked();
    Vec3 eye = framing_eye(false);
    require(vec3_length(vec3_sub(eye, framing_eye(true))) > 1);
    window_start(SPIKED);
    for (int tries = 0; vec3_length(vec3_sub(window_view().eye, eye)) > 0.01; tries++) {
        require(tries < 600);
        sleep_seconds(0.1);
    }
}

TEST(the_whole_map_keeps_the_users_camera_and_its_notices_are_said_once) {
    write_spiked();
    window_start(SPIKED " --eye 7,4000,11 --target 7,4000,0");
    window_send("key g");
    window_await_ground(3000);
    Seen seen = window_view();
    assert_true(seen.eye.x == 7 && seen.eye.z == 11);
    const char *said = shell(0, "terramorph info spiked.raw --height 3825 2>&1 >/dev/null | "
                                "cmp - stderr && wc -l <stderr")
                           ->out;
    assert_string_equal(said, "1\n");
}

TEST(a_screenshot_waits_for_the_whole_map) {
    write_vast_raw("vast.r16");
    window_start("vast.r16");
    window_send("key F12");
    window_view(); // so the key has been seen
    assert_false(file_exists("terramorph-0001.png"));
}

TEST(a_large_map_that_is_cut_off_leaves_the_window_open) {
    write_spiked();
    window_start(SPIKED " --eye 7,4000,11 --target 7,4000,0");
    window_send("key g");
    window_await_ground(3000);
    shell(0, "truncate -s 3 spiked.raw");
    window_send("key r g"); // far from any ground that it has read
    window_await_message("spiked.raw: the file was cut off");
    window_view();
    write_file("next", (uint8_t[]){2, 2, 2, 2}, 4);
    shell(0, "mv next spiked.raw");
    for (int tries = 0; vec3_length(window_view().eye) > 100; tries++) {
        require(tries < 600);
        window_send("key r");
    }
    window_send("key g");
    window_await_ground(30);
}

RUN_TESTS(WINDOW_CASE(a_bad_file_shows_no_window),
          WINDOW_CASE(a_slow_load_shows_its_progress_and_escape_quits),
          WINDOW_CASE(an_interrupt_ends_a_slow_load),
          WINDOW_CASE(escape_quits_from_the_preview_of_a_launch),
          WINDOW_CASE(escape_stops_a_reload_and_keeps_the_old_maps),
          WINDOW_CASE(a_preview_gives_way_to_the_whole_map_which_is_framed_anew),
          WINDOW_CASE(the_whole_map_keeps_the_users_camera_and_its_notices_are_said_once),
          WINDOW_CASE(a_screenshot_waits_for_the_whole_map),
          WINDOW_CASE(a_large_map_that_is_cut_off_leaves_the_window_open))
