// Paths and words in the spellings of Windows, which every system meets in scenes.
#include "options/words.h"
#include "platform/stream.h"
#include "support.h"

TEST(a_drive_or_a_share_is_a_root) {
    assert_true(path_is_absolute("C:/a") && path_is_absolute("//server/share/a"));
    assert_false(path_is_absolute("C:a") || path_is_absolute("GTIFF_DIR:/a") ||
                 path_is_absolute(""));
    assert_string_equal(path_anchored("d:/a").text, "d:/a");
    assert_string_equal(path_relative("C:/maps/a", "C:/scenes/s").text, "../maps/a");
    assert_string_equal(path_relative("D:/maps/a", "C:/scenes/s").text, "D:/maps/a");
    assert_string_equal(path_relative("//pc/one/a", "//pc/one/b/s").text, "../a");
    assert_string_equal(path_relative("//pc/one/a", "//pc/two/s").text, "//pc/one/a");
    assert_string_equal(path_relative("/maps/a", "/scenes/s").text, "../maps/a");
}

TEST(a_path_that_was_copied_from_explorer_keeps_its_backslashes) {
    Words words;
    Error error;
    assert_ok(
        words_split(&words, "\"\\\\pc\\my maps\\a\" \\\\10.0.0.1\\b C:\\maps\\c d\\\\e", &error),
        error);
    const char *const wanted[] = {"\\\\pc\\my maps\\a", "\\\\10.0.0.1\\b", "C:\\maps\\c", "d\\e"};
    assert_int_equal(words.texts.count, COUNT_OF(wanted));
    for (int i = 0; i < COUNT_OF(wanted); i++)
        assert_string_equal(words.texts.items[i], wanted[i]);
    words_free(&words);
}

TEST(words_are_quoted_for_cmd_and_powershell_alike) {
    static const char *const cases[][2] = {
        {"-1.5", "-1.5"},
        {"", "\"\""},
        {"1,2", "\"1,2\""},
        {"a & b\\", "\"a & b\\\\\""},
        {"$(calc)", "--% \"$(calc)\""},
        {"%PATH%", "--% \"\"%\"PATH\"%\"\""},
        {"5\" & \xE2\x80\x9C\n", "\"5'' & '' \""},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Capture word;
        Error error;
        assert_ok(capture_begin(&word, &error), error);
        word_print_for_windows(word.stream, cases[i][0]);
        assert_ok(capture_end(&word, &error), error);
        assert_string_equal(word.data, cases[i][1]);
        capture_free(&word);
    }
}

RUN_TESTS(CASE(a_drive_or_a_share_is_a_root),
          CASE(a_path_that_was_copied_from_explorer_keeps_its_backslashes),
          CASE(words_are_quoted_for_cmd_and_powershell_alike))
