// Files that are open here, and that their editors must still be able to save.
#include "editor.h"

TEST(a_map_that_is_read_on_demand_can_be_saved_over) {
    shell(0, "head -c 8192 /dev/urandom >a.r16 && head -c 2048 /dev/urandom >b.r16");
    assert_can_be_saved_over("a.r16", "b.r16");
}

TEST(a_file_that_was_replaced_is_not_read_as_the_old_one) {
    write_text("a", "old");
    write_text("b", "new");
    File file;
    Error error;
    assert_ok(file_open(&file, "a", &error), error);
    save_by_rename("a", "b");
    char text[3];
    assert_false(file_read(&file, 0, text, sizeof text, &error));
    assert_contains(error.text, "changed");
    file_close(&file);
}

TEST(what_cannot_be_read_says_why) {
    HANDLE alone = CreateFileA("a.png", GENERIC_WRITE, 0, NULL, CREATE_NEW, 0, NULL);
    File file;
    Error error;
    assert_false(file_open(&file, "a.png", &error));
    CloseHandle(alone);
    assert_string_equal(error.text, "another program has it open");
    assert_false(file_open(&file, ".", &error));
    assert_contains(error.text, "folder");
    assert_false(file_open(&file, "NUL", &error));
    assert_contains(error.text, "device");
}

RUN_TESTS(CASE(a_map_that_is_read_on_demand_can_be_saved_over),
          CASE(a_file_that_was_replaced_is_not_read_as_the_old_one),
          CASE(what_cannot_be_read_says_why))
