// Scene files: as the window writes them, and as people type them.
#include "options/scene_file.h"
#include "options/words.h"
#include "platform/stream.h"
#include "support.h"

static void write_maps(void) {
    shell(0, "mkdir -p site/maps elsewhere");
    write_heights_png("site/maps/my map.png", (float[]){0, 0, 1, 1}, 2, 2, 1);
    write_heights_png("site/maps/b.png", (float[]){0, 1, 1, 1}, 2, 2, 1);
}

static void write_scene(const char *text) {
    write_text("site/s.txt", text);
    keep_seed(text, strlen(text));
}

static double highest(const char *arguments) {
    return json_value(shell(0, "cd elsewhere && terramorph info --json %s", arguments)->out, "max");
}

TEST(a_scene_reads_the_same_however_it_is_typed) {
    static const char *const scenes[] = {
        "'maps/my map.png' --height 50",
        "\xEF\xBB\xBF# Bob's\r\n\"maps/my map.png\"\r\n\r\n--height=50   # metres\r\n",
        "maps/my\\ map.png \\\n\t--height \\ \r\n  50 \\",
        "--height 1\r--height\r50\r--\rmaps/my' 'map.png\r",
        "maps/my$'\\040'map.png --height 50 --title 'a # b' --fps 12 --threshold 3 --size 9x9",
    };
    write_maps();
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        write_scene(scenes[i]);
        assert_near(highest("--scene ../site/s.txt"), 50, 1e-4);
        assert_near(highest("../site/s.txt"), 50, 1e-4);
    }
}

TEST(the_command_line_outranks_it) {
    write_maps();
    write_scene("'maps/my map.png' maps/b.png --height 50 --texture gone.png --shadows");
    assert_near(highest("--height 7 --scene ../site/s.txt"), 7, 1e-5);
    assert_null(
        strstr(shell(0, "terramorph info --scene site/s.txt site/maps/b.png")->out, "my map"));
    const char *const words[] = {"terramorph", "--texture", "a.png", "--no-shadows",
                                 "--scene=site/s.txt"};
    Options options;
    Error error;
    assert_ok(options_parse(&options, COUNT_OF(words), words, &error), error);
    assert_int_equal(options.view.materials.textures.count, 1);
    assert_int_equal(options.view.view.shadows, SHADOWS_OFF);
    options_free(&options);
}

TEST(a_camera_on_the_command_line_replaces_the_whole_of_its_own) {
    write_maps();
    write_scene("maps/b.png --eye 5,6,7 --target 0,0,0 --size 32x32");
    shell(0, "terramorph render site/s.txt --top -o a.png && terramorph render site/maps/b.png "
             "--top --size 32x32 -o b.png && cmp a.png b.png");
}

TEST(diff_measures_the_pair_that_the_window_showed) {
    write_maps();
    write_scene("'maps/my map.png' maps/b.png maps/b.png --height 8,8,16 --pair 3,1");
    const char *json = shell(0, "terramorph diff site/s.txt --json -o a.csv -o a.png")->out;
    assert_near(json_value(json, "loss_m3"), 32, 1e-4);
    assert_null(strstr(json, "steps"));
}

// The size is the window's, and would silently resample a heightmap.
TEST(every_command_takes_what_concerns_it) {
    write_maps();
    write_scene("'maps/my map.png' maps/b.png --height 8 --size 32x18 --at 2 --mode slope --line "
                "-0.5,0.5,0.5,0.5");
    assert_near(json_value(shell(0, "terramorph diff --scene site/s.txt --json")->out, "gain_m3"),
                8, 1e-5);
    assert_contains(shell(0, "terramorph profile --scene site/s.txt")->out, "\n1,0.5,0.5,0,8");
    assert_near(strtod(shell(0, "echo 0.5 -0.5 | terramorph probe --scene site/s.txt")->out, NULL),
                8, 1e-5);
    assert_contains(shell(0, "terramorph export --scene site/s.txt -o h.r16")->out, "2 x 2");
    shell(0, "terramorph bench --scene site/s.txt --frames 1 && terramorph render --scene "
             "site/s.txt -o a.png");
    Picture picture = read_picture("a.png");
    assert_int_equal(picture.cols, 32);
    picture_free(&picture);
}

TEST(a_fault_is_named_by_its_file_and_line) {
    static const char *const faults[][2] = {
        {"\n\n--hieght 3", "line 3: --hieght: unknown option; did you mean --height?"},
        {"a.png\r\n--height tall", "line 2: --height: 'tall' will not do"},
        {"# fine\nBob's map.png\n'b.png'", "line 2: a ' is not closed"},
        {"--sun 1,2\n--height", "line 2: --height: needs a value"},
        {"--height\n--cell 2", "line 1: --height: '--cell' will not do"},
        {"-o x.png", "line 1: --output: cannot stand in a scene"},
        {"--depth x.pfm", "line 1: --depth: cannot stand in a scene"},
        {"--scene s.txt", "line 1: --scene: cannot stand in a scene"},
        {"# nothing\n", "has no maps and no options"},
        {"a.png --height 1,2", "--height: 2 values for 1 maps"}};
    write_maps();
    for (int i = 0; i < COUNT_OF(faults); i++) {
        write_scene(faults[i][0]);
        const char *said = shell(2, "terramorph info --scene site/s.txt")->err;
        assert_contains(said, "terramorph: site/s.txt: ");
        assert_contains(said, faults[i][1]);
    }
    write_file("wide.txt", "\xFF\xFE-\0-\0", 6);
    assert_contains(shell(1, "terramorph info --scene wide.txt")->err, "wide.txt: is not UTF-8");
    assert_contains(shell(1, "terramorph info --scene gone.txt")->err, "gone.txt: No such file");
}

TEST(no_output_replaces_it) {
    write_maps();
    write_text("site/s.csv", "maps/b.png maps/b.png");
    assert_contains(shell(1, "terramorph diff --scene site/s.csv -o site/s.csv")->err,
                    "is one of the inputs");
}

TEST(a_map_in_text_is_no_scene) {
    write_text("a.txt", "# made with --height 3\n0 0 1\n1 0 2\n0 1 3\n1 1 -4\n");
    assert_false(scene_file_matches("a.txt"));
}

TEST(any_word_comes_back_as_it_was_printed) {
    for (int i = 0; i < 500; i++) {
        static const char letters[] = "a0 '\"\\#$\n\r\t-\xC3\x7F";
        char word[12] = "";
        for (int at = random_below(11) - 1; at >= 0; at--)
            word[at] = letters[random_below(COUNT_OF(letters) - 1)];
        Capture line;
        Words words;
        Error error;
        assert_ok(capture_begin(&line, &error), error);
        word_print(line.stream, word);
        assert_ok(capture_end(&line, &error), error);
        assert_ok(words_split(&words, line.data, &error), error);
        assert_int_equal(words.texts.count, 1);
        assert_string_equal(words.texts.items[0], word);
        words_free(&words);
        capture_free(&line);
    }
}

// Of the map, in a scene at that path.
static void assert_written_as(const char *map, const char *scene, const char *wanted) {
    Options options = options_defaults();
    options.scene = scene;
    Capture text;
    Error error;
    assert_ok(paths_add(&options.maps, map, &error) && capture_begin(&text, &error), error);
    scene_file_write(text.stream, &options);
    assert_ok(capture_end(&text, &error), error);
    char line[PATH_SIZE + 2];
    snprintf(line, sizeof line, "\n%s\n", wanted);
    assert_contains(text.data, line);
    capture_free(&text);
    options_free(&options);
}

TEST(paths_are_written_as_the_scene_sees_them) {
    write_maps();
    shell(0, "ln -s site/maps link");
    assert_written_as("site/maps/b.png", "site/s.txt", "maps/b.png");
    assert_written_as("site/maps/b.png", "elsewhere/s.txt", "../site/maps/b.png");
    assert_written_as("b.png", "link/s.txt", "../../b.png");
    assert_written_as("site/a.zip/in/b.png", "elsewhere/s.txt", "../site/a.zip/in/b.png");
    assert_written_as(file_real_path("site/b.png").text, "s.txt", "site/b.png");
    assert_written_as("/data/b.png", "s.txt", "/data/b.png");
    assert_written_as("site//b.png", "site/s.txt", "b.png");
    assert_written_as("-b.png", "s.txt", "./-b.png");
}

RUN_TESTS(CASE(a_camera_on_the_command_line_replaces_the_whole_of_its_own),
          CASE(diff_measures_the_pair_that_the_window_showed),
          CASE(a_scene_reads_the_same_however_it_is_typed), CASE(the_command_line_outranks_it),
          CASE(every_command_takes_what_concerns_it), CASE(a_fault_is_named_by_its_file_and_line),
          CASE(no_output_replaces_it), CASE(a_map_in_text_is_no_scene),
          CASE(any_word_comes_back_as_it_was_printed),
          CASE(paths_are_written_as_the_scene_sees_them))
