// Outputs that are whole or absent, and films, with a stand-in for ffmpeg.
#include "base/text.h"
#include "platform/child.h"
#include "platform/stream.h"
#include "program.h"

#define SHORT_FILM "render --size 16x10 --fps 1 --speed 1 --antialias 1"

static void set_path(const char *before) {
    Path path = path_of(before);
    text_append(path.text, sizeof path.text, "C:\\windows\\system32");
    setenv("PATH", path.text, true);
}

static void install_ffmpeg(void) {
    shell(0, "mkdir 'my tools' && cp '%s' 'my tools/ffmpeg.exe'", STAND_IN);
    Path folder = path_with_ending("\"", file_real_path("my tools").text);
    set_path(path_with_ending(folder.text, "\";").text);
}

TEST(ctrl_c_leaves_no_frames) {
    assert_interrupt_leaves_nothing("render --size 64x36 --speed 0.01 -o out\\%04d.png");
}

TEST(ctrl_c_ends_ffmpeg_and_keeps_the_old_film) {
    install_ffmpeg();
    assert_interrupt_leaves_nothing("render --size 64x36 --speed 0.01 -o out\\a.mp4");
}

TEST(a_file_that_another_program_holds_is_kept) {
    write_text("a.csv", "old");
    FILE *held = fopen("a.csv", "rb");
    require(held);
    const Run *run = shell(1, "terramorph diff -o a.png -o a.csv '%s'/assets/*.bmp", SOURCE_DIR);
    fclose(held);
    assert_contains(run->err, "a.csv: cannot write: another program has it open");
    assert_string_equal(shell(0, "ls -A && cat a.csv")->out, "a.csv\nold");
}

TEST(what_is_no_file_is_not_written) {
    assert_contains(shell(1, "mkdir a.obj && terramorph export -o a.obj")->err, "regular file");
    assert_contains(shell(1, "terramorph export -o none/a.obj")->err, "create the folder first");
}

TEST(a_stream_reaches_past_4_gib) {
    FILE *file = stream_open("a", STREAM_EMPTY);
    require(file && stream_seek(file, 5ULL << 30) && fputc('x', file) == 'x' && fclose(file) == 0);
    assert_int_equal(file_stamp("a").size, (5ULL << 30) + 1);
}

TEST(a_film_s_name_stays_text) {
    install_ffmpeg();
    shell(0, "mkdir '%s'", "a & echo %PATH% ^é");
    program_start(TO_FILES, CONSOLE_PROGRAM, SHORT_FILM " -o \"a & echo %PATH% ^é\\-y b.mp4\"");
    assert_int_equal(program_await_exit(), 0);
    assert_contains(text_of_file("arguments"), "\n-s\n16x10\n");
    assert_contains(text_of_file("arguments"), "\nfile:a & echo %PATH% ^é/.terramorph-");
    // The frames came through the pipe as they are.
    shell(0, "'%s' " SHORT_FILM " -o %%d.png", NATIVE);
    size_t size;
    uint8_t *frames = read_file("a & echo %PATH% ^é/-y b.mp4", &size);
    Picture second = read_picture("1.png");
    size_t frame_bytes = 3 * area_of(second.cols, second.rows);
    assert_int_equal(size, 3 * frame_bytes);
    assert_memory_equal(frames + frame_bytes, second.samples, frame_bytes);
    picture_free(&second);
    free(frames);
}

TEST(any_argument_reaches_ffmpeg_as_it_is) {
    enum { WORDS = 300, LONGEST = 8 };
    static const char letters[] = "a \t\\\\\"\"%&^*";
    static char words[WORDS][LONGEST + 1], wanted[CAPTURE_SIZE];
    const char *arguments[WORDS + 2] = {"ffmpeg"};
    for (int i = 0; i < WORDS; i++) {
        for (int at = random_below(LONGEST + 1); at-- > 0;)
            words[i][at] = letters[random_below(COUNT_OF(letters) - 1)];
        arguments[i + 1] = words[i];
        text_append(wanted, sizeof wanted, "%s\n", words[i]);
    }
    install_ffmpeg();
    Child child;
    Error error;
    assert_ok(child_start(&child, arguments, "missing", &error), error);
    assert_ok(child_finish(&child, &error), error);
    child_abandon(&child);
    assert_string_equal(text_of_file("arguments"), wanted);
}

TEST(only_an_exe_on_the_path_is_ffmpeg) {
    shell(0,
          "mkdir tools && cp '%s' ffmpeg.exe && echo 'echo >arguments' | tee tools/ffmpeg.bat "
          ">tools/ffmpeg.cmd",
          STAND_IN);
    set_path(path_with_ending(file_real_path("tools").text, ";;.;").text);
    assert_contains(in_cmd(1, "terramorph " SHORT_FILM " -o a.mp4")->err, "films need ffmpeg");
    assert_false(file_exists("arguments") || file_exists("a.mp4"));
}

TEST(ffmpeg_s_complaint_is_passed_on) {
    install_ffmpeg();
    const Run *run = in_cmd(1, "set STAND_IN_SAYS=no encoder&& terramorph " SHORT_FILM " -o a.mp4");
    assert_string_equal(run->err, "terramorph: a.mp4: ffmpeg failed: no encoder\n");
    assert_string_equal(shell(0, "ls -A")->out, "my tools\nstderr\nstdout\n");
}

RUN_TESTS(PROGRAM_CASE(ctrl_c_leaves_no_frames),
          PROGRAM_CASE(ctrl_c_ends_ffmpeg_and_keeps_the_old_film),
          CASE(a_file_that_another_program_holds_is_kept), CASE(what_is_no_file_is_not_written),
          CASE(a_stream_reaches_past_4_gib), PROGRAM_CASE(a_film_s_name_stays_text),
          CASE(any_argument_reaches_ffmpeg_as_it_is), CASE(only_an_exe_on_the_path_is_ffmpeg),
          CASE(ffmpeg_s_complaint_is_passed_on))
