// Names as Windows users write them.
#include "base/text.h"
#include "options/scene_file.h"
#include "program.h"

// The maps of a command line, with a space after each.
static Path maps_of(const char *word) {
    Options options;
    Error error;
    assert_ok(options_parse(&options, 3, (const char *[]){"terramorph", "info", word}, &error),
              error);
    Path list = {""};
    for (int i = 0; i < options.maps.count; i++)
        text_append(list.text, sizeof list.text, "%s ", options.maps.items[i]);
    options_free(&options);
    return list;
}

TEST(every_spelling_of_a_path_comes_to_one_form) {
    assert_string_equal(maps_of("C:\\maps\\a.png").text, "C:/maps/a.png ");
    assert_string_equal(maps_of("\\\\?\\C:\\maps\\a.png").text, "C:/maps/a.png ");
    assert_string_equal(maps_of("..\\a.png").text, "../a.png ");
    assert_string_equal(maps_of("z:a.png").text,
                        path_with_ending(file_real_path("a.png").text, " ").text);
    // Only as text, so that no server is asked.
    assert_string_equal(win32_plain_path(L"\\\\?\\UNC\\server\\share\\a").text, "//server/share/a");
    assert_true(wcscmp(win32_path("//server/share/b/../a").text, L"\\\\?\\UNC\\server\\share\\a") ==
                0);
}

TEST(maps_are_named_and_dated_by_their_folders) {
    shell(0, "mkdir 2019 2021");
    write_rugged_png("2019/dem.png", 9, 9);
    write_rugged_png("2021/dem.png", 9, 9);
    const Run *run = in_cmd(0, "terramorph info --json --dates auto %s 2021\\dem.png",
                            with_backslashes("2019/dem.png").text);
    assert_contains(run->out, "\"2019/dem.png\"");
    assert_contains(run->out, "\"date\": \"2021");
}

TEST(wildcards_give_maps_in_explorer_s_order) {
    shell(0, "mkdir a b c && touch day10.png Day2.png day1.png day1.pngx .day.png a/dem b/dem "
             "survey-2020.tif");
    assert_string_equal(maps_of("*.PNG").text, "day1.png Day2.png day10.png ");
    assert_string_equal(maps_of("day?.png").text, "day1.png Day2.png ");
    assert_string_equal(maps_of(".\\*\\dem").text, "./a/dem ./b/dem ");
    assert_string_equal(maps_of("*~*").text, "*~* "); // which its short name would match
    assert_contains(in_cmd(1, "terramorph info *.r16")->err, "*.r16: No such file");
}

TEST(a_wildcard_in_an_option_stays_text) {
    write_rugged_png("a.png", 9, 9);
    assert_contains(in_cmd(0, "terramorph info --json *.png --names *.png")->out, "\"*.png\"");
}

TEST(long_and_foreign_names_are_read_and_written) {
    Path folder = path_of("Höhe 地形 🗻");
    while (strlen(folder.text) < 400)
        folder = path_join(folder.text, "a folder with a name of forty characters");
    write_rugged_png("a.png", 9, 9);
    shell(0, "mkdir -p '%s' && cp a.png '%s/рельеф.png'", folder.text, folder.text);
    Path whole = with_backslashes(folder.text);
    in_cmd(0, "terramorph export \"%s\\*.png\" -o \"%s\\地図.obj\"", whole.text, whole.text);
    shell(0, "terramorph export a.png -o a.obj && cmp a.obj '%s/地図.obj'", folder.text);
    assert_contains(in_cmd(1, "terramorph info 地形.png")->err,
                    "terramorph: 地形.png: No such file");
}

TEST(an_input_is_known_by_any_spelling) {
    write_rugged_png("a.png", 9, 9);
    assert_contains(in_cmd(1, "terramorph export a.png -o %s", with_backslashes("A.PNG").text)->err,
                    "is one of the inputs");
}

TEST(a_scene_may_have_backslashes_and_drives) {
    shell(0, "mkdir -p scenes/maps");
    write_rugged_png("scenes/maps/a.png", 9, 9);
    write_rugged_png("b.png", 9, 9);
    char text[3 * PATH_SIZE];
    snprintf(text, sizeof text, "maps\\a.png\r\n..\\b.png\r\n\"%s\"\r\n--height 7\r\n",
             with_backslashes("b.png").text);
    write_text("scenes/s.txt", text);
    Path wanted = path_of("scenes/maps/a.png scenes/../b.png ");
    text_append(wanted.text, sizeof wanted.text, "%s ", file_real_path("b.png").text);
    assert_string_equal(maps_of("scenes\\s.txt").text, wanted.text);
    in_cmd(0, "terramorph info scenes\\s.txt");
}

static void save_scene(const char *const *words, int count, const char *path) {
    Options options;
    Error error;
    assert_ok(options_parse(&options, count, words, &error), error);
    options.scene = path;
    FILE *file = fopen(path, "wb");
    require(file);
    scene_file_write(file, &options);
    fclose(file);
    options_free(&options);
}

TEST(a_scene_that_is_saved_here_opens_on_linux) {
    shell(0, "mkdir scenes 'my maps'");
    write_rugged_png("my maps/a.png", 9, 9);
    write_rugged_png("scenes/b.png", 9, 9);
    Path b = with_backslashes("scenes/b.png");
    save_scene((const char *[]){"terramorph", "my maps\\a.png", b.text}, 3, "scenes/s.txt");
    assert_contains(text_of_file("scenes/s.txt"), "\n'../my maps/a.png'\nb.png\n");
    shell(0, "'%s' info scenes/s.txt >linux && terramorph info scenes/s.txt | cmp - linux", NATIVE);
}

TEST(a_map_on_another_drive_keeps_its_letter) {
    save_scene((const char *[]){"terramorph", "C:\\maps\\a.png"}, 2, "s.txt");
    assert_contains(text_of_file("s.txt"), "\nC:/maps/a.png\n");
}

RUN_TESTS(CASE(every_spelling_of_a_path_comes_to_one_form),
          CASE(maps_are_named_and_dated_by_their_folders),
          CASE(wildcards_give_maps_in_explorer_s_order), CASE(a_wildcard_in_an_option_stays_text),
          CASE(long_and_foreign_names_are_read_and_written),
          CASE(an_input_is_known_by_any_spelling), CASE(a_scene_may_have_backslashes_and_drives),
          CASE(a_scene_that_is_saved_here_opens_on_linux),
          CASE(a_map_on_another_drive_keeps_its_letter))
