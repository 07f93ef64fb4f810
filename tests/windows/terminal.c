// The program in cmd, in a console, and with neither.
#include "base/quote.h"
#include "base/text.h"
#include "platform/shell.h"
#include "platform/stream.h"
#include "program.h"

#include <shlobj.h>

TEST(cmd_waits_and_has_the_status) {
    assert_contains(in_cmd(0, "terramorph --version")->out, "terramorph " TERRAMORPH_VERSION "\n");
    assert_contains(in_cmd(1, "terramorph info none.png")->err, "none.png: No such file");
    assert_contains(in_cmd(2, "terramorph info --cel 2")->err, "did you mean --cell?");
    in_cmd(0, "terramorph export -o a.obj && copy a.obj b.obj");
    assert_true(file_exists("b.obj"));
}

// A byte of 26 ends a file of text, to the C library.
TEST(pipes_carry_plain_bytes) {
    write_text("points", "0 0\r\n# \x1A\r\n5 5\r\n");
    in_cmd(0, "terramorph probe <points >answers");
    shell(0, "'%s' probe <points | cmp - answers && [ $(wc -l <answers) = 2 ]", NATIVE);
    const Run *run = in_cmd(0, "echo 0 0| terramorph probe");
    assert_true(*run->out && text_starts_with(text_of_file("answers"), run->out));
}

// As a script in Python would start it, which tries no other ending.
TEST(the_window_program_takes_streams_too) {
    program_start(TO_FILES, WINDOW_PROGRAM, "info");
    assert_int_equal(program_await_exit(), 0);
    assert_contains(text_of_file("stdout"), "192");
    program_start(TO_FILES, WINDOW_PROGRAM, "info none.png");
    assert_int_equal(program_await_exit(), 1);
    assert_contains(text_of_file("stderr"), "none.png");
}

static bool screen_shows(const wchar_t *part) {
    wchar_t text[2000] = L"";
    DWORD count;
    HANDLE screen = CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE,
                                FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    require(ReadConsoleOutputCharacterW(screen, text, COUNT_OF(text) - 1, (COORD){0}, &count));
    CloseHandle(screen);
    return wcsstr(text, part);
}

TEST(a_console_shows_any_letter_and_is_left_as_it_was) {
    program_start(IN_CONSOLE, "cmd.exe",
                  "/k \"chcp 850 & \"" CONSOLE_PROGRAM "\" info Höhe-рельеф.png & echo ended\"");
    await(screen_shows(L"ended"));
    assert_true(screen_shows(L"terramorph: Höhe-рельеф.png: No such file"));
    assert_int_equal(GetConsoleOutputCP(), 850);
}

TEST(the_window_program_borrows_a_console) {
    program_start(IN_CONSOLE, "cmd.exe", "/k \"\"" WINDOW_PROGRAM "\" info none.png\"");
    await(screen_shows(L"terramorph: none.png: No such file"));
}

static BOOL CALLBACK add_text(HWND control, LPARAM unused) {
    (void)unused;
    wchar_t text[MESSAGE_SIZE] = L"";
    SendMessageW(control, WM_GETTEXT, COUNT_OF(text), (LPARAM)text);
    FILE *file = fopen("box", "ab");
    require(file);
    fputs(win32_plain_path(text).text, file);
    fclose(file);
    return TRUE;
}

TEST(with_no_console_an_error_is_in_a_box) {
    write_text("Höhe.png", "no picture");
    program_start(FROM_DESKTOP, WINDOW_PROGRAM, "Höhe.png");
    HWND box = program_await_window("#32770");
    EnumChildWindows(box, add_text, 0);
    assert_contains(text_of_file("box"), "Höhe.png: not a heightmap");
    PostMessageW(box, WM_CLOSE, 0, 0);
    assert_int_equal(program_await_exit(), 1);
}

// As "Open with" starts it. Wine links Documents to the user's own, so .ci/windows gives it a home.
TEST(started_in_the_system_s_folder_it_saves_in_documents) {
    wchar_t systems[MAX_PATH], documents[MAX_PATH];
    require(GetSystemDirectoryW(systems, MAX_PATH));
    require(SHGetFolderPathW(NULL, CSIDL_PERSONAL, NULL, SHGFP_TYPE_CURRENT, documents) == S_OK);
    Path scratch = file_real_path(".");
    require(SetCurrentDirectoryW(systems));
    program_start(FROM_DESKTOP, WINDOW_PROGRAM, "export -o terramorph-test.stl");
    require(SetCurrentDirectoryA(scratch.text));
    assert_int_equal(program_await_exit(), 0);
    assert_true(
        file_remove(path_join(win32_plain_path(documents).text, "terramorph-test.stl").text));
}

static void check_program(const char *path, const char *subsystem) {
    const Run *run = shell(0, "x86_64-w64-mingw32-objdump -p '%s' | grep -E '^Subsystem|DLL Name'",
                           path + strlen("Z:"));
    assert_contains(run->out, subsystem);
    assert_null(strstr(run->out, "Name: lib")); // as MinGW's are called
    assert_null(strstr(run->out, "zlib"));
    HMODULE program = LoadLibraryExA(path, NULL, LOAD_LIBRARY_AS_DATAFILE);
    assert_non_null(FindResourceA(program, "GLFW_ICON", RT_GROUP_ICON));
    assert_non_null(FindResourceA(program, MAKEINTRESOURCEA(VS_VERSION_INFO), RT_VERSION));
    FreeLibrary(program);
}

TEST(each_program_is_of_its_kind_and_stands_alone) {
    check_program(WINDOW_PROGRAM, "Windows GUI");
    check_program(CONSOLE_PROGRAM, "Windows CUI");
}

static void random_word(char *word, size_t size) {
    static const char *const parts[] = {"a", " ", "\\", "&",      "|", ">", "^",  "(",    ",", ";",
                                        "'", "$", "`",  "%PATH%", "%", "é", "-1", "echo", "="};
    *word = '\0';
    for (int i = random_below(7); i > 0; i--)
        text_append(word, size, "%s", parts[random_below(COUNT_OF(parts))]);
}

TEST(printed_words_pass_through_cmd_as_text) {
    shell(0, "cp '%s' echoes.exe", STAND_IN);
    for (int round = 0; round < 4; round++) {
        Capture line;
        Error error;
        assert_ok(capture_begin(&line, &error), error);
        char wanted[CAPTURE_SIZE] = "";
        for (int i = 0; i < 40; i++) {
            char word[64];
            random_word(word, sizeof word);
            fputc(' ', line.stream);
            shell_print_word(line.stream, word);
            text_append(wanted, sizeof wanted, "%s\n", word);
        }
        assert_ok(capture_end(&line, &error), error);
        in_cmd(0, "echoes%s", line.data);
        assert_string_equal(shell(0,
                                  "grep -vxF -- "
                                  "%s arguments",
                                  STOP_PARSING)
                                ->out,
                            wanted);
        capture_free(&line);
    }
}

TEST(the_sign_for_powershell_is_dropped) {
    write_rugged_png("a.png", 9, 9);
    assert_contains(in_cmd(0, "terramorph info --json a.png --names %s \"$5\"", STOP_PARSING)->out,
                    "\"$5\"");
}

RUN_TESTS(CASE(cmd_waits_and_has_the_status), CASE(pipes_carry_plain_bytes),
          PROGRAM_CASE(the_window_program_takes_streams_too),
          PROGRAM_CASE(a_console_shows_any_letter_and_is_left_as_it_was),
          PROGRAM_CASE(the_window_program_borrows_a_console),
          PROGRAM_CASE(with_no_console_an_error_is_in_a_box),
          PROGRAM_CASE(started_in_the_system_s_folder_it_saves_in_documents),
          CASE(each_program_is_of_its_kind_and_stands_alone),
          CASE(printed_words_pass_through_cmd_as_text), CASE(the_sign_for_powershell_is_dropped))
