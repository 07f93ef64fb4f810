// The real window, driven by xdotool through wine's X11 driver.
#include "base/text.h"
#include "editor.h"
#include "viewer/viewer.h"

#include <shlobj.h>

#define WINDOW_CLASS "GLFW30"
#define DIALOG_CLASS "#32770"
#define SMALL "--size 480x270 "

// Wine knows the X window. A search by xdotool fails if any window closes while it looks.
static void send_to(const char *class_name, const char *script) {
    size_t id = (size_t)GetPropA(program_await_window(class_name), "__wine_x11_whole_window");
    await(shell(ANY_STATUS, "timeout 10 xdotool windowfocus --sync %zu", id)->status == 0);
    shell(0, "xdotool mousemove --window %zu 240 200 %s", id, script);
}

static void press(const char *keys) {
    send_to(WINDOW_CLASS, path_with_ending("key ", keys).text);
}

static bool has_title(HWND window, const char *wanted) {
    wchar_t title[MESSAGE_SIZE] = L"";
    GetWindowTextW(window, title, COUNT_OF(title));
    return wcscmp(title, win32_text(wanted).text) == 0;
}

static void quit(HWND window) {
    PostMessageW(window, WM_CLOSE, 0, 0);
    assert_int_equal(program_await_exit(), 0);
}

// P's line, without its end. It is empty if the answer is slow, as it is while the maps load.
static Path printed_view(void) {
    size_t size_before = strlen(text_of_file("stdout"));
    press("p");
    for (int naps = 0; naps < 50 && !strchr(text_of_file("stdout") + size_before, '\n'); naps++)
        Sleep(20);
    Path line = path_of(text_of_file("stdout") + size_before);
    line.text[strcspn(line.text, "\n")] = '\0';
    return line;
}

static bool stands_on(double ground_m) {
    Path line = printed_view();
    const char *eye = strstr(line.text, "--eye");
    const char *comma = eye ? strchr(eye, ',') : NULL;
    return comma && fabs(strtod(comma + 1, NULL) - 1.86 - ground_m) < 0.01;
}

static bool saves_scene(void) {
    press("ctrl+s");
    Sleep(200);
    return file_exists("terramorph-scene.txt");
}

TEST(a_double_click_opens_the_demo_and_no_console) {
    program_start(FROM_DESKTOP, WINDOW_PROGRAM, "");
    HWND window = program_await_window(WINDOW_CLASS);
    assert_true(has_title(window, "terramorph"));
    DWORD process;
    GetWindowThreadProcessId(window, &process);
    assert_false(AttachConsole(process));
    await(saves_scene());
    press("p"); // which has nowhere to print, and must not turn into a failure
    press("Escape");
    assert_int_equal(program_await_exit(), 0);
}

TEST(maps_that_are_dropped_on_the_icon_open) {
    write_rugged_png("Höhe 1.png", 9, 9);
    write_rugged_png("地形.png", 9, 9);
    char arguments[3 * PATH_SIZE];
    snprintf(arguments, sizeof arguments, SMALL "\"%s\\Höhe 1.png\" %s\\地形.png",
             file_real_path(".").text, file_real_path(".").text);
    program_start(FROM_DESKTOP, WINDOW_PROGRAM, arguments);
    HWND window = program_await_window(WINDOW_CLASS);
    await(has_title(window, "Höhe 1.png to 地形.png - terramorph"));
    quit(window);
}

TEST(the_printed_view_can_be_pasted_into_cmd) {
    program_start(TO_FILES, CONSOLE_PROGRAM, SMALL "--at 1 --title \"it's 5% & $2\"");
    HWND window = program_await_window(WINDOW_CLASS);
    await(*printed_view().text);
    send_to(WINDOW_CLASS, "mousedown 1 mousemove_relative 60 0 mouseup 1 key 2");
    Path line;
    await(strstr((line = printed_view()).text, "--at 2 "));
    press("F12");
    await(file_exists("terramorph-0001.png"));
    quit(window);
    in_cmd(0, "terramorph render %s -o pasted.png", line.text);
    Picture shot = read_picture("terramorph-0001.png"), pasted = read_picture("pasted.png");
    assert_between(share_different(&shot, &pasted, 8), 0, 0.002);
    picture_free(&shot);
    picture_free(&pasted);
}

TEST(a_map_that_its_editor_saves_is_reloaded) {
    write_level("a.png", 0.1F);
    write_level("b.png", 0.4F);
    write_level("c.png", 0.8F);
    program_start(TO_FILES, CONSOLE_PROGRAM,
                  SMALL "a.png --cell 1000 --height 100 --at 1 --eye 30,90,40 --target 0,90,0");
    HWND window = program_await_window(WINDOW_CLASS);
    await(*printed_view().text);
    press("g");
    await(stands_on(10));
    save_in_place("a.png", "b.png");
    await(stands_on(40));
    save_by_rename("a.png", "c.png");
    await(stands_on(80));
    quit(window);
}

// Wine may lose a Control that comes just as the focus does.
static bool shows_dialog(void) {
    press("ctrl+o");
    for (int naps = 0; naps < 100 && !program_window(DIALOG_CLASS); naps++)
        Sleep(20);
    return program_window(DIALOG_CLASS);
}

static bool answers(HWND window) {
    return SendMessageTimeoutW(window, WM_NULL, 0, 0, SMTO_NORMAL, 20000, NULL);
}

TEST(the_file_dialog_opens_maps_and_stops_no_frames) {
    write_rugged_png("a.png", 9, 9);
    write_rugged_png("b.png", 9, 9);
    program_start(TO_FILES, CONSOLE_PROGRAM, SMALL "--at 1 a.png");
    HWND window = program_await_window(WINDOW_CLASS);
    await(*printed_view().text);
    await(shows_dialog());
    // Only the frames look at the files, so they are still going on if this is noticed.
    write_text("broken", "no picture");
    save_in_place("a.png", "broken");
    await(strstr(text_of_file("stderr"), "a.png: not a heightmap"));
    send_to(DIALOG_CLASS, "type b.png && xdotool key Return");
    await(has_title(window, "b.png - terramorph"));
    // It also closes with the dialog up.
    await(shows_dialog());
    assert_true(answers(window));
    quit(window);
}

static void set_dots_per_inch(DWORD dots) {
    require(RegSetKeyValueW(HKEY_CURRENT_USER, L"Control Panel\\Desktop", L"LogPixels", REG_DWORD,
                            &dots, sizeof dots) == ERROR_SUCCESS);
}

TEST(a_dense_screen_gets_as_many_more_pixels) {
    set_dots_per_inch(192);
    program_start(TO_FILES, CONSOLE_PROGRAM, SMALL "--at 1");
    HWND window = program_await_window(WINDOW_CLASS);
    set_dots_per_inch(96);
    await(strstr(printed_view().text, "--size 960x540"));
    quit(window);
}

// What Explorer hands to a window. Its names end in a zero each, and the list in another.
static HGLOBAL dropped_files(const wchar_t *names, size_t size) {
    HGLOBAL memory = GlobalAlloc(GHND, sizeof(DROPFILES) + size);
    DROPFILES *drop = GlobalLock(memory);
    *drop = (DROPFILES){.pFiles = sizeof *drop, .fWide = TRUE};
    memcpy(drop + 1, names, size);
    GlobalUnlock(memory);
    return memory;
}

static void tell_notice(const Notice *notice, char words[MESSAGE_SIZE]) {
    snprintf(words, MESSAGE_SIZE, "%s", notice->text);
}

static void tell_error(const Error *error, char words[MESSAGE_SIZE]) {
    *words = '\0';
    fail_at(__FILE__, __LINE__, "%s", error->text);
}

static bool turns(Viewer *viewer) {
    double idle_s;
    Error error;
    assert_ok(viewer_frame(viewer, &idle_s, &error), error);
    return true;
}

// The viewer runs in this process, since wine does not carry a drop from one to another.
TEST(maps_that_are_dropped_on_the_window_open) {
    shell(0, "mkdir früh spät");
    write_rugged_png("a.png", 9, 9);
    shell(0, "cp a.png früh && cp a.png spät");
    Options options;
    Error error;
    const char *words[] = {"terramorph", "--size", "160x90"};
    assert_ok(options_parse(&options, COUNT_OF(words), words, &error), error);
    Voice voice = {.tell_notice = tell_notice, .tell_error = tell_error};
    Viewer *viewer = viewer_open(&options, &voice, &error);
    assert_ok(viewer, error);
    HWND window = FindWindowA(WINDOW_CLASS, "terramorph");
    await(turns(viewer) && IsWindowVisible(window));
    assert_true(GetWindowLongW(window, GWL_EXSTYLE) & WS_EX_ACCEPTFILES);
    static const wchar_t names[] = L"früh\\a.png\0spät\\a.png\0";
    SendMessageW(window, WM_DROPFILES, (WPARAM)dropped_files(names, sizeof names), 0);
    await(turns(viewer) && has_title(window, "früh/a.png to spät/a.png - terramorph"));
    viewer_close(viewer);
    options_free(&options);
}

RUN_TESTS(PROGRAM_CASE(a_double_click_opens_the_demo_and_no_console),
          PROGRAM_CASE(maps_that_are_dropped_on_the_icon_open),
          PROGRAM_CASE(the_printed_view_can_be_pasted_into_cmd),
          PROGRAM_CASE(a_map_that_its_editor_saves_is_reloaded),
          PROGRAM_CASE(the_file_dialog_opens_maps_and_stops_no_frames),
          PROGRAM_CASE(a_dense_screen_gets_as_many_more_pixels),
          CASE(maps_that_are_dropped_on_the_window_open))
