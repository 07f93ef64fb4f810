// Films, and what happens when making one goes wrong.
#include "support.h"

#define SHORT "--size 65x37 --speed 1 --fps 4"

static void assert_only_the_old_film_is_left(void) {
    assert_string_equal(shell(0, "cat out.mp4; ls -A | grep -v bin")->out, "precious\nout.mp4\n");
}

static void fake_ffmpeg(const char *script) {
    shell(0,
          "mkdir -p bin; echo precious >out.mp4; printf '#!/bin/sh\\n%s\\n' >bin/ffmpeg; chmod +x "
          "bin/ffmpeg",
          script);
}

TEST(frames_loop_without_a_repeat_and_equal_stills) {
    shell(0, "terramorph render " SHORT " -o '100%%s-%%04d.png' && terramorph render " SHORT
             " --at 1.5 -o still.png");
    assert_string_equal(shell(0, "ls 100* | sed -n '1p;$p'")->out,
                        "100%s-0000.png\n100%s-0011.png\n");
    Picture frame = read_picture("100%s-0006.png"), still = read_picture("still.png");
    assert_between(share_different(&frame, &still, 1), 0, 0);
    picture_free(&frame);
    picture_free(&still);
    assert_string_equal(
        shell(0, "terramorph render " SHORT
                 " --no-flat --orbit 360 -o n%%04d.png; md5sum n0* | cut -c-32 | sort -u | wc -l")
            ->out,
        "8\n");
}

TEST(a_number_of_any_width_makes_frames_and_old_ones_are_named) {
    const Run *run =
        shell(0, "for name in a%%05d.png b%%d.png c%%2d.jpg my%%20dem.png; do terramorph "
                 "render --size 8x8 --speed 1 --fps 0.5 -o $name || exit; done; echo *");
    assert_string_equal(run->out,
                        "a00000.png a00001.png b0.png b1.png c00.jpg c01.jpg my%20dem.png\n");
    assert_string_equal(run->err, "");
    assert_contains(shell(0, "terramorph render --size 8x8 --speed 1 --fps 0.1 -o a%%05d.png && "
                             "test -e a00001.png")
                        ->err,
                    "a00001.png: is left over from a longer film");
}

TEST(each_format_has_the_right_codec_and_length_whatever_its_name) {
    need_program("ffprobe");
    static const char *const cases[][2] = {{"-a; $(b) %d.mp4", "h264,66,38,yuv420p,12\n"},
                                           {"http:c.webm", "vp9,66,38,yuv420p,12\n"},
                                           {"d.gif", "gif,65,37,bgra,12\n"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Run *run =
            shell(0,
                  "terramorph render " SHORT
                  " --labels -o '%s' && mv ./* film && ffprobe -v error -count_frames -of csv=p=0 "
                  "-show_entries stream=codec_name,width,height,pix_fmt,nb_read_frames film && rm "
                  "film && ls -A",
                  cases[i][0]);
        assert_string_equal(run->out, cases[i][1]);
    }
}

TEST(a_gif_lasts_as_long_as_it_should_with_no_delay_that_browsers_stretch) {
    need_program("ffprobe");
    for (int fps = 30; fps <= 60; fps += 30) {
        const Run *run =
            shell(0,
                  "terramorph render --size 8x8 --mode normals --duration 1 --fps %d "
                  "-o f.gif && ffprobe -v error -min_delay 0 -of csv=p=0 -show_entries "
                  "packet=duration f.gif | sort -n | awk 'NR == 1 { least = $1 } "
                  "{ sum += $1 } END { printf \"%%d,%%d,%%d\", NR, least, sum }'",
                  fps);
        double figures[3];
        require(text_numbers(run->out, ",", figures, 3) == 3);
        assert_near(figures[0], fmin(fps, 50), 0);
        assert_between(figures[1], 2, 3);
        assert_near(figures[2], 100, 1);
        assert_int_equal(strstr(run->err, "--fps 60") != NULL, fps == 60);
    }
}

// New releases of ffmpeg keep only those that are set on the frames.
TEST(a_video_has_its_colour_tags) {
    need_program("ffprobe");
    assert_string_equal(
        shell(0, "for f in f.mp4 f.webm; do terramorph render --size 16x16 --mode normals --fps "
                 "0.1 -o $f && "
                 "ffprobe -v error -of csv=p=0 -show_entries "
                 "stream=color_range,color_space,color_transfer,color_primaries $f; done")
            ->out,
        "tv,bt709,iec61966-2-1,bt709\ntv,bt709,iec61966-2-1,bt709\n");
    fake_ffmpeg("echo \"$@\" >arguments; cat >/dev/null");
    assert_contains(
        shell(0, "PATH=$PWD/bin:$PATH terramorph render --size 16x16 --mode normals --fps 0.1 -o "
                 "f.mp4; cat arguments")
            ->out,
        "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1");
}

TEST(options_that_are_left_with_nothing_to_do_are_named) {
    const char *err =
        shell(0,
              "t='terramorph render --size 8x8 --mode normals --duration 2 --fps 0.1'; $t --once "
              "-o a.png && $t --speed 1 --at 2 --dates 2001,2002 --no-flat -o %%d.png")
            ->err;
    assert_contains(err, "a still, so --once does nothing");
    assert_contains(err, "a still, so --duration does nothing");
    assert_contains(err, "length, so --speed does nothing");
    assert_contains(err, "from its start, so --at does nothing");
    assert_contains(err, "--once plays them forward only");
}

TEST(a_missing_or_dying_ffmpeg_keeps_the_old_film) {
    fake_ffmpeg("echo no space >&2; exit 1");
    assert_contains(shell(1, "PATH=$PWD/bin:$PATH terramorph render " SHORT " -o out.mp4")->err,
                    "out.mp4: ffmpeg failed: no space");
    fake_ffmpeg("head -c 9999 >/dev/null; kill -9 $$");
    assert_contains(shell(1, "PATH=$PWD/bin:$PATH terramorph render " SHORT " -o out.mp4")->err,
                    "signal 9");
    assert_contains(
        shell(1, "PATH=/absent '%s/terramorph' render " SHORT " -o out.mp4", BINARY_DIR)->err,
        "frames/%04d.png");
    assert_only_the_old_film_is_left();
}

TEST(an_interrupt_keeps_the_old_film) {
    fake_ffmpeg("head -c 99999 >/dev/null; kill -INT $PPID; cat >/dev/null");
    shell(130, "PATH=$PWD/bin:$PATH env --default-signal=INT terramorph render --size 64x36 "
               "--speed 0.001 -o out.mp4");
    assert_only_the_old_film_is_left();
}

RUN_TESTS(CASE(frames_loop_without_a_repeat_and_equal_stills),
          CASE(a_number_of_any_width_makes_frames_and_old_ones_are_named),
          CASE(each_format_has_the_right_codec_and_length_whatever_its_name),
          CASE(a_gif_lasts_as_long_as_it_should_with_no_delay_that_browsers_stretch),
          CASE(a_video_has_its_colour_tags),
          CASE(options_that_are_left_with_nothing_to_do_are_named),
          CASE(a_missing_or_dying_ffmpeg_keeps_the_old_film), CASE(an_interrupt_keeps_the_old_film))
