// The program from outside: usage, errors, and outputs that are whole or absent.
#include "cli/remedies.h"
#include "support.h"

TEST(bad_usage_exits_2_and_names_the_option) {
    static const char *const cases[][2] = {
        {"info --frobnicate", "--frobnicate: unknown option"},
        {"info --sun 1,2", "--sun: not an option of this command"},
        {"exprot a.png -o a.glb", "but of: render, diff, profile, export"},
        {"probe --at 1979", "from 0 to 3"},
        {"info --height", "--height: needs a value"},
        {"info --height nan", "--height: 'nan'"},
        {"info --height 1,2,3", "3 values for 2 maps"},
        {"info --cell=0", "--cell: '0'"},
        {"info --json=1", "takes no value"},
        {"probe --at 3.1", "from 0 to 3"},
        {"render", "-o FILE"},
        {"render -o a.doc", "a.doc"},
        {"render -o %d.doc", "must end in"},
        {"render -o a.mp4 --speed 0.001 --fps 1000", "a million; raise --speed or lower --fps"},
        {"info --extent all", "overlap or union"},
        {"info --band 1,2,3", "3 values for 2 maps"},
        {"render -o a.png --size 0x10", "--size"},
        {"render -o a.png --sun 0,91", "--sun"},
        {"render -o a.png --mode pretty", "normals or sky"},
        {"render -o a.png --eye 1,2", "X,Y,Z"},
        {"render -o a.png --eye 1,2,3 --target 1,2,3", "--target"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(shell(2, "terramorph %s", cases[i][0])->err, cases[i][1]);
}

TEST(failures_exit_1_with_the_cause_and_the_remedy) {
    assert_string_equal(shell(1, "terramorph info -- -absent.bmp")->err,
                        "terramorph: -absent.bmp: No such file or directory; check the path\n");
    assert_contains(shell(1, "terramorph")->err, "terramorph render");
    assert_contains(shell(1, "terramorph exprot")->err, "No such file or command");
    assert_contains(shell(1, "MESA_GL_VERSION_OVERRIDE=2.1 __EGL_VENDOR_LIBRARY_FILENAMES=none "
                             "terramorph render -o a.png")
                        ->err,
                    "no OpenGL 3.3");
    assert_contains(shell(1, "terramorph render -o absent/a.png")->err,
                    "absent/a.png: cannot write");
    assert_contains(shell(1, "terramorph info >/dev/full")->err, "standard output");
    assert_contains(shell(1, "printf '0 0\\n1 2 3\\n' | terramorph probe")->err, "line 2");
    assert_string_equal(shell(0, "ls -A")->out, "");
}

TEST(every_remedy_has_words_and_so_has_a_lack_of_memory) {
    for (Remedy remedy = REMEDY_NONE + 1; remedy < REMEDY_COUNT; remedy++) {
        Sentence sentence =
            notice_sentence(&(Notice){.text = "a.tif: odd", .advice = advice_about(remedy, "7")});
        assert_contains(sentence.text, "a.tif: odd; ");
        assert_null(strchr(sentence.text, '{'));
    }
    Error error;
    assert_false(fail_memory(&error));
    assert_contains(error_sentence(&error).text, "out of memory; take a part with --crop");
    error.advice = advice(REMEDY_SMALLER_SIZE);
    assert_string_equal(error_sentence(&error).text, "out of memory; give a smaller --size");
}

TEST(help_and_version) {
    assert_contains(shell(0, "terramorph --help")->out, "walk or fly");
    assert_contains(shell(0, "terramorph render -h")->out, "--depth FILE.pfm");
    assert_contains(shell(0, "terramorph --version")->out, "terramorph 2.0.0\n");
}

TEST(probe_takes_blanks_and_commas_and_the_last_option_wins) {
    write_heights_png("a.png", (float[]){0, 1, 0, 1}, 2, 2, 1);
    const Run *run = shell(0, "printf '0 0\\r\\n\\n 2, -1\\n9,9' | terramorph probe --height 1 "
                              "a.png --cell 4 --height=3");
    assert_string_equal(run->out, "1.5 -0.6 0.8 0\n3 -0.6 0.8 0\nnan nan nan nan\n");
}

TEST(file_names_stay_text) {
    write_rugged_png("q\"\\\t\xC3\xBC\xFF.png", 9, 9);
    assert_contains(shell(0, "terramorph info --json q*")->out,
                    "\"q\\\"\\\\\\u0009\xC3\xBC\\ufffd.png\"");
}

TEST(an_output_never_replaces_an_input_or_half_replaces_anything) {
    write_rugged_png("a.png", 64, 64);
    shell(0, "cp a.png kept; ln -s a.png link.png; echo precious >out.png");
    assert_contains(shell(1, "terramorph render a.png -o link.png")->err, "one of the inputs");
    assert_contains(
        shell(1, "ulimit -f 8; MESA_SHADER_CACHE_DISABLE=true terramorph render a.png -o out.png")
            ->err,
        "out.png: cannot write");
    shell(1, "terramorph render a.png -o out.png --depth absent/d.pfm");
    assert_string_equal(shell(0, "cmp a.png kept && cat out.png && ls -A")->out,
                        "precious\na.png\nkept\nlink.png\nout.png\n");
}

TEST(stills_are_png_or_jpeg_smoothed_and_wired_on_request) {
    shell(0, "t='terramorph render --size 161x91'; $t -o a.png && $t -o b.png --antialias 1 && $t "
             "-o c.png --wireframe && $t -o d.JPG");
    assert_string_equal(shell(0, "head -c 10 d.JPG | tail -c 4")->out, "JFIF");
    Picture smooth = read_picture("a.png"), rough = read_picture("b.png"),
            wired = read_picture("c.png");
    assert_true(smooth.cols == 161 && smooth.rows == 91);
    assert_between(share_different(&smooth, &rough, 16), 0.005, 0.2);
    assert_between(share_different(&smooth, &wired, 16), 0.05, 0.7);
    picture_free(&smooth);
    picture_free(&rough);
    picture_free(&wired);
}

TEST(the_demo_maps_are_what_their_generator_makes) {
    shell(0,
          "generate-demo . && for map in Heightmap01.bmp Heightmap02.bmp; do cmp $map "
          "'%s/assets/'$map || exit 1; done",
          SOURCE_DIR);
    assert_contains(shell(0, "terramorph info --json")->out, "\"cols\": 192, \"rows\": 192");
}

TEST(a_plan_has_its_border_samples_and_a_still_can_be_orbited) {
    write_heights_png("a.png", (float[9]){0}, 3, 3, 1);
    shell(0, "terramorph render a.png --top --size 3x3 --mode normals -o plan.png");
    Picture plan = read_picture("plan.png");
    for (int i = 0; i < 9; i++)
        assert_int_equal(pixel_at(&plan, i % 3, i / 3)[1], 255);
    shell(0, "t='terramorph render --size 64x36 --target 0,0,0'; $t --eye 0,99,200 --orbit 180 -o "
             "a.png && $t --eye 0,99,-200 -o b.png");
    Picture turned = read_picture("a.png"), placed = read_picture("b.png");
    assert_between(share_different(&turned, &placed, 2), 0, 0.005);
    picture_free(&plan);
    picture_free(&turned);
    picture_free(&placed);
}

RUN_TESTS(CASE(every_remedy_has_words_and_so_has_a_lack_of_memory),
          CASE(a_plan_has_its_border_samples_and_a_still_can_be_orbited),
          CASE(bad_usage_exits_2_and_names_the_option),
          CASE(failures_exit_1_with_the_cause_and_the_remedy), CASE(help_and_version),
          CASE(probe_takes_blanks_and_commas_and_the_last_option_wins), CASE(file_names_stay_text),
          CASE(an_output_never_replaces_an_input_or_half_replaces_anything),
          CASE(stills_are_png_or_jpeg_smoothed_and_wired_on_request),
          CASE(the_demo_maps_are_what_their_generator_makes))
