// Drawing on the ground, saving it all, and opening files.
#include "window.h"

// From the top at 480x270, a pixel is a metre and the origin is at 240,135.
#define PLAN "a.r16 b.r16 --height 2 --cell 1 --top --at 2"

static void write_maps(void) {
    shell(0, "head -c 145800 /dev/zero >a.r16 && tr '\\0' '\\377' <a.r16 >b.r16");
}

static void save(const char *name) {
    char message[64];
    snprintf(message, sizeof message, "saved %s", name);
    long before = strtol(shell(ANY_STATUS, "grep -c '%s' stderr", message)->out, NULL, 10);
    window_send("key ctrl+s");
    for (int tries = 0;
         strtol(shell(ANY_STATUS, "grep -c '%s' stderr", message)->out, NULL, 10) == before;
         tries++) {
        require(tries < 300);
        sleep_seconds(0.05);
    }
}

static void draw_square(void) {
    window_click(MEASURE_BUTTON);
    window_click(200, 100);
    window_click(260, 100);
    window_click(260, 160);
    window_click(200, 160);
    window_click(200, 100);
}

static double zone_gain_m3(void) {
    const char *json = shell(0, "terramorph diff --scene terramorph-scene.txt --json")->out;
    require(strstr(json, "zone 1"));
    return json_value(strstr(json, "zone 1"), "gain_m3");
}

TEST(a_zone_is_drawn_dragged_undone_and_stretched_with_the_cell) {
    write_maps();
    window_start(PLAN);
    draw_square();
    save("terramorph-scene.txt");
    assert_near(zone_gain_m3(), 2 * 60 * 60, 1e-3);
    window_drag(260, 160, 260, 200);
    save("terramorph-scene.txt");
    assert_near(zone_gain_m3(), 2 * 60 * 80, 2 * 20);
    window_send("key ctrl+z");
    window_click(SETTINGS_BUTTON);
    window_type(VALUE_OF_ROW(2), "3");
    save("terramorph-scene.txt");
    assert_near(zone_gain_m3(), 2 * 180 * 180, 1e-2);

    window_send("key Delete");
    save("terramorph-scene.txt");
    assert_string_equal(shell(0, "ls terramorph-*")->out, "terramorph-scene.txt\n");
}

TEST(a_line_is_the_one_that_profile_takes) {
    write_maps();
    window_start(PLAN);
    window_send("key b");
    window_click(200, 100);
    window_click(230, 140);
    window_click(150, 150);
    window_send("key BackSpace Return");
    save("terramorph-scene.txt");
    const char *last =
        shell(0, "terramorph profile --scene terramorph-scene.txt | tail -n 1 | tr -d '\\r\\n'")
            ->out;
    double numbers[5];
    require(text_numbers(last, ",", numbers, 5) == 5);
    static const double wanted[] = {50, -10, -5, 0, 2};
    for (int i = 0; i < COUNT_OF(wanted); i++)
        assert_near(numbers[i], wanted[i], 0.01);
}

TEST(it_comes_back_to_the_same_picture) {
    write_rugged_png("a.png", 60, 40);
    write_rugged_png("b.png", 60, 40);
    window_start("a.png b.png --at 1.5 --water 3 --walkable 30");
    window_send("key v c bracketright l");
    window_drag(300, 100, 330, 130);
    draw_square();
    save("terramorph-scene.txt");
    window_send("key F12");
    window_await_message("saved terramorph-0001.png");
    Seen before = window_view();
    shell(0, "mkdir moved && mv a.png b.png terramorph-scene.* moved");
    window_restart("--scene moved/terramorph-scene.txt");
    assert_near(vec3_length(vec3_sub(window_view().eye, before.eye)), 0, 1e-6);
    window_send("key F12");
    window_await_message("saved terramorph-0002.png");
    shell(0, "terramorph render --scene moved/terramorph-scene.txt -o again.png");
    Picture pictures[] = {read_picture("terramorph-0001.png"), read_picture("terramorph-0002.png"),
                          read_picture("again.png")};
    for (int i = 1; i < COUNT_OF(pictures); i++)
        assert_between(share_different(&pictures[0], &pictures[i], 2), 0, 0.001);
    for (int i = 0; i < COUNT_OF(pictures); i++)
        picture_free(&pictures[i]);
}

TEST(it_replaces_only_what_it_opened_or_wrote_and_keeps_what_it_does_not_use) {
    write_maps();
    write_text("terramorph-scene.txt", "precious");
    write_text("terramorph-scene-2.geojson", "precious");
    window_start(PLAN);
    draw_square();
    save("terramorph-scene-2.txt");
    save("terramorph-scene-2.txt");
    assert_string_equal(shell(0, "cat terramorph-scene.txt terramorph-scene-2.geojson")->out,
                        "preciousprecious");
    assert_contains(shell(0, "cat terramorph-scene-2.txt")->out,
                    "--drawing terramorph-scene-2-2.geojson");

    write_text("mine.txt", "a.r16 b.r16 # for the report\n--threshold 0.5");
    window_restart("--scene mine.txt");
    window_send("key x");
    save("mine.txt");
    assert_contains(shell(0, "cat mine.txt")->out,
                    "--wireframe\n# for the report\n--threshold 0.5\n");
    write_text("mine.txt", "edited meanwhile");
    save("mine-2.txt");
    assert_string_equal(shell(0, "cat mine.txt")->out, "edited meanwhile");
}

TEST(escape_does_not_stop_the_alignment_that_a_new_zone_needs) {
    write_rugged_png("a.png", 600, 600);
    window_start("a.png a.png --offset 0,1 --height 50 --cell 1 --align --top --at 2");
    window_send("key b");
    window_click(200, 100);
    window_click(260, 100);
    window_click(260, 160);
    window_send("mousemove 200 100 click 1 sleep 0.05 key Escape");
    save("terramorph-scene.txt");
    shell(1, "grep 'stopped loading' stderr");
    assert_near(zone_gain_m3(), 0, 1);
}

TEST(a_drawing_that_is_not_saved_is_not_lost_to_one_escape) {
    write_maps();
    window_start(PLAN);
    draw_square();
    window_send("key Escape Escape");
    window_await_message("what you drew is not saved");
    window_view();
    window_send("key Escape");
    assert_int_equal(window_await_exit(), 0);
}

// A stand-in for zenity, which answers with the file "answer".
static void start_with_dialog(pid_t (*start)(const char *), const char *arguments) {
    write_text("zenity", "#!/bin/sh\necho chatter >&2\ncat answer\n");
    char *path = text_copy(getenv("PATH"));
    setenv("PATH", shell(0, "chmod +x zenity; printf %%s \"$PWD:$PATH\"")->out, 1);
    start(arguments);
    setenv("PATH", path, 1);
    free(path);
}

// Its maps are replaced by a preview, and then come back.
TEST(a_drawing_outlasts_a_load_that_is_stopped_and_is_still_unsaved) {
    write_maps();
    write_vast_raw("vast.r16");
    write_text("answer", "vast.r16\n");
    start_with_dialog(window_start, PLAN);
    draw_square();
    window_send("key ctrl+o");
    window_await_message("or open again to lose it");
    window_send("key ctrl+o");
    for (int tries = 0; vec3_length(window_view().eye) < 1e5; tries++)
        require(tries < 1000);
    window_send("key Escape");
    window_await_message("stopped loading");
    window_send("key Escape Escape");
    window_await_message("or quit again to lose it");
    save("terramorph-scene.txt");
    assert_near(zone_gain_m3(), 2 * 60 * 60, 1e-3);
}

TEST(the_file_dialog_opens_maps_and_scenes) {
    write_r32("it's $a.r32", (float[]){500, 500, 500, 500}, 4);
    write_r32("b.r32", (float[]){700, 700, 700, 700}, 4);
    write_text("answer", "it's $a.r32\nb.r32\n");
    start_with_dialog(window_start, "--at 1");
    window_click(SETTINGS_BUTTON);
    window_click(OPEN_BUTTON);
    for (int tries = 0; window_view().eye.y < 500; tries++)
        require(tries < 1000);
    write_text("s.txt", "b.r32 --cell 10 --style moon --at 1 --eye 1,900,2");
    write_text("answer", "s.txt\n");
    window_send("key ctrl+o");
    assert_near(window_await_option("--style moon").eye.y, 900, 0);
    assert_null(strstr(shell(0, "cat stderr")->out, "chatter"));
}

TEST(a_map_from_another_folder_is_added_under_the_same_settings) {
    shell(0, "mkdir 001 002");
    write_heights_png("001/Out.png", (float[]){1, 1, 1, 1}, 2, 2, 5);
    write_heights_png("002/Out.png", (float[]){2, 2, 2, 2}, 2, 2, 5);
    write_text("answer", "002/Out.png\n");
    start_with_dialog(window_start, "001/Out.png --height 50 --cell 100 --water 3 --at 1");
    window_click(SETTINGS_BUTTON);
    window_click(120, ROW_Y(0));
    assert_contains(window_await_option("--at 2").line, "--water 3");
    window_send("key g");
    window_await_ground(20);
    assert_contains(window_title(), "001/Out.png to 002/Out.png");
}

TEST(a_click_in_a_zone_selects_it_and_the_mouse_can_undo_its_deletion) {
    write_maps();
    window_start(PLAN);
    draw_square();
    window_send("key Escape");
    window_click(230, 130);
    window_click(410, 69);
    save("terramorph-scene.txt");
    assert_false(file_exists("terramorph-scene.geojson"));
    window_click(412, 69);
    save("terramorph-scene.txt");
    assert_near(zone_gain_m3(), 2 * 60 * 60, 1e-3);
}

TEST(from_the_desktop_a_bad_file_shows_why_in_a_window) {
    write_text("bad.png", "no picture");
    write_text("bad.txt", "--height tall");
    write_r32("b.r32", (float[]){700, 700, 700, 700}, 4);
    write_text("answer", "b.r32\n");
    window_start_loading("--desktop -- bad.txt");
    window_await_message("bad.txt: line 1");
    window_await_first_frame();
    window_send("key Escape");
    assert_int_equal(window_await_exit(), 2);

    start_with_dialog(window_start_loading, "--desktop -- bad.png");
    window_await_message("bad.png: ");
    int reddish = 0;
    for (int tries = 0; reddish < 50; tries++) {
        require(tries < 300);
        sleep_seconds(0.05);
        Picture screen = window_screen_now();
        reddish = 0;
        for (int i = 0; i < screen.cols * screen.rows; i++)
            reddish += pixel_at(&screen, i, 0)[0] > pixel_at(&screen, i, 0)[2] + 50;
        picture_free(&screen);
    }
    window_send("click 1");
    window_await_message("b.r32");
    assert_true(window_view().eye.y > 700);
}

TEST(a_saved_shader_is_reloaded_and_its_fault_told_once) {
    shell(0, "mkdir mine && cp '%s/shaders/ground.frag' mine", SOURCE_DIR);
    window_start("--at 1 --shaders mine");
    window_send("key u");
    Picture before = window_screen();
    shell(0, "sed -i '1s/^/oops /' mine/ground.frag");
    window_await_message("mine/ground.frag:");
    shell(0, "sed 's/vec4(colour, 1.0)/vec4(1.0)/' '%s/shaders/ground.frag' >mine/ground.frag",
          SOURCE_DIR);
    for (int tries = 0;; tries++) {
        Picture after = window_screen();
        double changed = share_different(&before, &after, 100);
        picture_free(&after);
        if (changed > 0.2)
            break;
        require(tries < 300);
    }
    picture_free(&before);
    assert_string_equal(shell(0, "wc -l <stderr")->out, "1\n");
}

RUN_TESTS(WINDOW_CASE(a_map_from_another_folder_is_added_under_the_same_settings),
          WINDOW_CASE(a_click_in_a_zone_selects_it_and_the_mouse_can_undo_its_deletion),
          WINDOW_CASE(a_drawing_outlasts_a_load_that_is_stopped_and_is_still_unsaved),
          WINDOW_CASE(escape_does_not_stop_the_alignment_that_a_new_zone_needs),
          WINDOW_CASE(a_zone_is_drawn_dragged_undone_and_stretched_with_the_cell),
          WINDOW_CASE(a_line_is_the_one_that_profile_takes),
          WINDOW_CASE(it_comes_back_to_the_same_picture),
          WINDOW_CASE(it_replaces_only_what_it_opened_or_wrote_and_keeps_what_it_does_not_use),
          WINDOW_CASE(a_drawing_that_is_not_saved_is_not_lost_to_one_escape),
          WINDOW_CASE(the_file_dialog_opens_maps_and_scenes),
          WINDOW_CASE(from_the_desktop_a_bad_file_shows_why_in_a_window),
          WINDOW_CASE(a_saved_shader_is_reloaded_and_its_fault_told_once))
