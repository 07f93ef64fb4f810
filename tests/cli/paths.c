// Path files: what is read from them, what is refused, and the films that they give.
#include "options/path_file.h"
#include "support.h"

#define RENDER "terramorph render --size 48x27 --antialias 1 --mode normals "

static Options parse_path(const char *path) {
    Options options;
    Error error;
    const char *words[] = {"terramorph", "render", "--path", path};
    assert_ok(options_parse(&options, COUNT_OF(words), words, &error), error);
    return options;
}

static void assert_same_picture(const char *first, const char *second) {
    Picture a = read_picture(first), b = read_picture(second);
    assert_between(share_different(&a, &b, 0), 0, 0);
    picture_free(&a);
    picture_free(&b);
}

// The files in tests/kept were saved by the window, and must never be edited.
TEST(a_path_of_the_first_format_is_read_whole) {
    size_t size;
    uint8_t *text = read_file(SOURCE_DIR "/tests/kept/terramorph-path.txt", &size);
    keep_seed(text, size);
    free(text);
    Options options = parse_path(SOURCE_DIR "/tests/kept/terramorph-path.txt");
    const Course *course = &options.film.course;
    assert_int_equal(course->count, 5);
    assert_int_equal(options.notices.count, 0);
    assert_string_equal(options.load.dates, "2025-06,2026");
    for (int key = 0; key < course->count; key++) {
        const View *view = &course->keys[key].options.view;
        assert_near(course->keys[key].time_s, 2 * key, 0);
        assert_string_equal(view->title, "Bob's pit");
        assert_near(view->water_m, 101.5, 0);
        assert_near(view->position, key < 2 ? 1 : 2, 0);
        assert_near(view->exaggeration, key < 2 ? 1 : 1.5, 0);
        assert_near(view->contour_m, key == 2 || key == 3 ? 0.5 : 0, 0);
        assert_int_equal(view->wireframe, key == 2);
        assert_int_equal(view->mode, key == 3 ? MODE_CHANGE : MODE_SHADED);
        assert_int_equal(view_is_wiped(view), key == 3);
        assert_int_equal(course->keys[key].options.top, key == 3);
    }
    assert_near(course->keys[1].options.eye[0], -28.92368652, 0);
    assert_near(course->keys[1].options.target[2], 0.7366835524, 0);
    options_free(&options);
}

TEST(a_file_reads_the_same_however_it_was_saved) {
    static const char *const texts[] = {
        "0 --title 'a # b'\n1.5 --fov 50 --reset title\n",
        BYTE_ORDER_MARK "0\t--title \"a # b\" \r\n\r\n# note\r\n  1.5 --fov=50 --reset=title",
        "0.0 --title a\\ \\#\\ b # start\r+15e-1 --reset --title --fov 50\r"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        write_text("p.txt", texts[i]);
        keep_seed(texts[i], strlen(texts[i]));
        Options options = parse_path("p.txt");
        const CourseKey *keys = options.film.course.keys;
        assert_int_equal(options.film.course.count, 2);
        assert_string_equal(keys[0].options.view.title, "a # b");
        assert_null(keys[1].options.view.title);
        assert_true(keys[1].time_s == 1.5 && keys[1].options.view.camera.fov_deg == 50);
        options_free(&options);
    }
}

TEST(a_bad_line_is_named_by_its_number) {
    static const char *const cases[][2] = {
        {"--at 2", "'--at' is not a time"},
        {"2,5 --at 2", "'2,5' is not a time"},
        {"1 --at 2", "1 s is not later than the key before, which is at 1 s"},
        {"-1", "the time must be from 0"},
        {"2 --at 4", "--at: 4 is past the end"},
        {"2 --eye 1,2,3 --target 1,2,3", "--target: is the same point"},
        {"2 --eye 1, 2, 3", "--eye: '1,' will not do"},
        {"2 --fov\n50", "--fov: needs a value"},
        {"2 --exagerate 2", "--exagerate: unknown option; did you mean --exaggerate?"},
        {"2 a.png", "'a.png' is not an option"},
        {"2 –at 2", "'–at' is not an option; maps go on the command line, and a value with a space "
                    "goes in quotes; it has a typographic dash"},
        {"2 --fps 9", "--fps: is not part of a view"},
        {"2 -o a.png", "--output: is not part of a view"},
        {"2 --height 1,2,3", "--height: 3 values for 2 maps"},
        {"2 --title Bob's", "a ' is not closed"},
        {"2 --reset", "--reset: '' is no option"},
        {"2 --reset water,height", "--reset: --height cannot change during a film"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "1 --at 1\r\n# note\r\n\r\n%s\n", cases[i][0]);
        write_text("p.txt", text);
        Options options;
        Error error;
        const char *words[] = {"terramorph", "render", "--path", "p.txt"};
        assert_false(options_parse(&options, COUNT_OF(words), words, &error));
        options_free(&options);
        snprintf(text, sizeof text, "p.txt: line 4: %s", cases[i][1]);
        assert_contains(error.text, text);
        assert_int_equal(error.kind, ERROR_USAGE);
    }
    write_text("p.txt", "# nothing yet");
    assert_contains(shell(2, RENDER "--path p.txt -o f.mp4")->err, "p.txt: has no keys");
    assert_contains(shell(1, RENDER "--path absent -o f.mp4")->err, "absent: ");
    write_text("p.txt", "0");
    assert_contains(shell(2, RENDER "--path p.txt -o f.png")->err, "--path is for a film");
    assert_contains(shell(1, "ln -s p.txt 0.png; " RENDER "--path p.txt -o %%d.png")->err,
                    "0.png: is one of the inputs");
}

// They are large enough for a legend, whose figures are measured for the later key too.
TEST(lines_from_p_give_the_frames_of_their_stills) {
    shell(0, "mkdir trip");
    write_rugged_png("trip/photo.png", 8, 8);
#define FIXED "--height 60 --speed 0.25 --size 240x120 --antialias 1 --texture photo.png "
#define FIRST FIXED "--at 1.25 --eye 0,150,200 --target 0,0,0 --walkable 20"
#define LAST FIXED "--at 2 --eye 150,120,50 --target 0,9,0 --mode change --walkable 40"
    write_text("trip/p.txt", "0 " FIRST "\n1 " LAST "\n");
    const Run *run = shell(0, "terramorph render --path trip/p.txt --fps 2 -o %%d.png && echo *");
    assert_string_equal(run->out, "0.png 1.png 2.png trip\n");
    assert_string_equal(run->err, "");
    shell(0, "cd trip; terramorph render " FIRST " -o a.png; terramorph render " LAST " -o b.png");
    assert_same_picture("0.png", "trip/a.png");
    assert_same_picture("2.png", "trip/b.png");
}

TEST(no_option_is_passed_over_in_silence) {
    write_text("p.txt", "0 --at 1 --sun 9,9 --cell 2 --height 50 --size 99x99\n"
                        "1 --cell 3 --flip\n2 --cell 4");
    assert_string_equal(
        shell(0, RENDER "--path p.txt --fps 0.5 --height 40 --sun 1,1 --speed 2 -o %%d.png")->err,
        "terramorph: p.txt: line 1: --height differs from the command line's, which the film takes "
        "instead\n"
        "terramorph: p.txt: line 1: the first key replaces what was given for --sun\n"
        "terramorph: p.txt: line 2: --cell cannot change during a film, so the first one holds\n"
        "terramorph: p.txt: line 2: --flip cannot change during a film, so it holds from the "
        "start\n"
        "terramorph: --at sets the morph along the path, so --speed does nothing\n");
    write_text("p.txt", "0 --at 1");
    const char *err = shell(0, RENDER "--path p.txt --once -o a%%d.png")->err;
    assert_contains(err, "p.txt: has one key");
    assert_contains(err, "so --at does nothing");
}

TEST(a_camera_that_is_lifted_gets_one_notice) {
    write_text("p.txt", "0 --at 1 --eye -150,9,0 --target 0,9,-500\n1 --eye 150,9,0");
    static const char *const films[] = {"--path p.txt --fps 2 -o p%d.png",
                                        "--eye 0,2,60 --orbit 360 --fps 0.25 -o o%d.png",
                                        "--eye 0,2,60 --orbit 90 -o still.png"};
    for (int i = 0; i < COUNT_OF(films); i++) {
        const char *err = shell(0, RENDER "%s", films[i])->err;
        assert_contains(err, "ground");
        assert_contains(err, "so it is lifted by");
        assert_ptr_equal(strchr(err, '\n'), err + strlen(err) - 1);
    }
}

TEST(every_option_that_glides_is_of_doubles_and_has_its_channels) {
    write_text("p.txt", "0");
    Options options = parse_path("p.txt");
    assert_between(options.film.course.channel_count, 1, MAX_CHANNELS - 1);
    for (const Option *option = option_table; option->name; option++) {
        if (option_varies(option))
            assert_in_range(option->offset, offsetof(Options, view),
                            offsetof(Options, view) + sizeof(ViewOptions) - 1);
        if (option->in_path == PATH_GLIDES || option->in_path == PATH_TURNS)
            assert_true(option->size % sizeof(double) == 0 && option->min < option->max);
    }
    options_free(&options);
}

RUN_TESTS(CASE(a_path_of_the_first_format_is_read_whole),
          CASE(a_file_reads_the_same_however_it_was_saved), CASE(a_bad_line_is_named_by_its_number),
          CASE(lines_from_p_give_the_frames_of_their_stills),
          CASE(no_option_is_passed_over_in_silence), CASE(a_camera_that_is_lifted_gets_one_notice),
          CASE(every_option_that_glides_is_of_doubles_and_has_its_channels))
