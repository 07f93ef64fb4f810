// What `cmake --install` puts in place.
#include "options/table.h"
#include "support.h"

static void install(void) {
    shell(0, "cmake --install '%s' --prefix \"$PWD/usr\"", BINARY_DIR);
}

static const char *completions(const char *words) {
    return shell(0,
                 "bash -c '. usr/share/bash-completion/completions/terramorph; "
                 "COMP_WORDS=(terramorph %s); "
                 "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _terramorph x \"${COMP_WORDS[-1]}\" "
                 "\"${COMP_WORDS[-2]}\"; echo \"${COMPREPLY[@]}\"'",
                 words)
        ->out;
}

TEST(the_binary_needs_no_other_file_and_the_man_page_has_every_option) {
    install();
    shell(0, "usr/bin/terramorph render --size 32x18 --labels -o a.png");
    const char *page = shell(0, "tr -d '\\\\' <usr/share/man/man1/terramorph.1")->out;
    for (const Option *option = option_table; option->name; option++)
        assert_contains(page, option->help);
    assert_contains(shell(0, "cat usr/share/applications/*")->out,
                    "Exec=terramorph --desktop -- %F");
    shell(0, "usr/bin/terramorph render --size 32x18 --shaders usr/share/doc/terramorph/shaders -o "
             "b.png");
}

TEST(completion_knows_commands_options_and_values) {
    install();
    write_text("render.png", "");
    assert_string_equal(completions("ren"), "render render.png\n");
    assert_string_equal(completions("diff --t"), "--title --threshold\n");
    assert_string_equal(completions("a.png --t"), "--title --target --top --texture\n");
    assert_string_equal(completions("render --mode s"), "shaded slope sky\n");
    assert_string_equal(completions("export --style a"), "alpine arctic\n");
}

RUN_TESTS(CASE(the_binary_needs_no_other_file_and_the_man_page_has_every_option),
          CASE(completion_knows_commands_options_and_values))
