// The one-file example, in a real window, against the program's own hillshade.
#include "support.h"

// The screen is shot until it is no longer black, and again once the window is surely whole.
static const char SCRIPT[] = "'" BINARY_DIR "/example' 0.25 & pid=$!\n"
                             "shoot() { import -window root -depth 8 PNG24:example.png; }\n"
                             "until shoot && [ \"$(identify -format %k example.png)\" -gt 50 ]; do "
                             "kill -0 $pid || exit 1; done\n"
                             "shoot\n"
                             "xdotool mousemove 100 100 keydown Escape\n"
                             "wait $pid\n";

TEST(the_example_draws_what_the_program_does) {
    need_program("Xvfb");
    need_program("xdotool");
    need_program("import");
    write_text("shoot.sh", SCRIPT);
    shell(0,
          "Xvfb -displayfd 3 -screen 0 960x540x24 -nolisten tcp -noreset 3>display 2>/dev/null & "
          "until [ -s display ]; do sleep 0.05; done; "
          "DISPLAY=:$(cat display) timeout 100 sh ./shoot.sh; status=$?; kill $!; exit $status");
    Vec3 sun = vec3_unit((Vec3){-2, 1.5, -1});
    shell(0,
          "terramorph render --at 1.25 --mode hillshade --detail 0 --antialias 1 --size 960x540 "
          "--eye 0,90,170 --target 0,%.9f,%.9f --sun %.9f,%.9f -o program.png",
          90 - sin(0.5), 170 - cos(0.5), degrees(atan2(sun.x, -sun.z)), degrees(asin(sun.y)));
    Picture got = read_picture("example.png"), want = read_picture("program.png");
    int lit = 0, wrong = 0;
    for (int y = 0; y < want.rows; y++)
        for (int x = 0; x < want.cols; x++) {
            int light = pixel_at(&want, x, y)[0];
            lit += light > 0;
            wrong += light > 0 && fabs(pixel_at(&got, x, y)[0] - (25.5 + 0.9 * light)) > 2;
        }
    assert_between(lit, 200000, 450000);
    assert_between(wrong, 0, 0.002 * lit);
    assert_near(pixel_at(&got, 0, 0)[2], 0.8 * 255, 1);
    picture_free(&got);
    picture_free(&want);
}

RUN_TESTS(CASE(the_example_draws_what_the_program_does))
