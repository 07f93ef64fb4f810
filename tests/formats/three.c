// The .glb as three.js draws it in Chromium, beside terramorph's own hillshade.
#include "support.h"

#define EYE "0,130,90"
#define TARGET "0,0,10"
#define SIZE "320x200"

// The sun makes up for the clay, which gives back 0.3 of it. `release` is a package of
// tests/package.json.
static void draw_in_three(const char *release, const char *model, double seconds) {
    need_node_modules();
    need_program("chromium");
    shell(0,
          "node '%s/tests/support/play_gltf.mjs' %s %s three.png " SIZE " %g " EYE " " TARGET
          " 250,35 3.333",
          SOURCE_DIR, release, model, seconds);
}

// The mean difference, in 255ths, between that and the demo at a position. Its material has a faint
// sheen that varies by release, so the two are first brought to one exposure.
static double misfit_at(double position) {
    shell(0,
          "terramorph render --at %g --mode hillshade --sun 250,35 --eye " EYE " --target " TARGET
          " --size " SIZE " --detail 0 --antialias 1 -o own.png",
          position);
    Picture three = read_picture("three.png"), own = read_picture("own.png");
    int count = own.cols * own.rows;
    double three_sum = 0, own_sum = 0, misfit = 0;
    for (int i = 0; i < count; i++) {
        three_sum += *pixel_at(&three, i, 0);
        own_sum += *pixel_at(&own, i, 0);
    }
    double exposure = three_sum / own_sum;
    assert_between(exposure, 0.9, 1.1);
    for (int i = 0; i < count; i++)
        misfit += fabs(*pixel_at(&three, i, 0) / exposure - *pixel_at(&own, i, 0)) / count;
    print_message("at %g: exposure %.3f, misfit %.2f\n", position, exposure, misfit);
    picture_free(&three);
    picture_free(&own);
    return misfit;
}

// Each step takes four seconds. r184 is one of those that cannot morph colours with no alpha.
TEST(the_morph_is_right_half_way) {
    shell(0, "terramorph export --style clay -o m.glb");
    static const char *const releases[] = {"three", "three-r184"};
    for (int i = 0; i < COUNT_OF(releases); i++) {
        draw_in_three(releases[i], "m.glb", 6);
        assert_between(misfit_at(1.5), 0, 3);
    }
    assert_between(misfit_at(1.25), 5, 255);
}

TEST(a_baked_normal_map_gives_a_reduced_mesh_its_light_back) {
    shell(0, "e='terramorph export --style clay --at 2 --max-triangles 2000'; $e -o plain.glb && "
             "$e --bake -o baked.glb");
    draw_in_three("three", "plain.glb", 0);
    double melted = misfit_at(2);
    draw_in_three("three", "baked.glb", 0);
    assert_between(misfit_at(2), 0, 0.5 * melted);
}

RUN_TESTS(CASE(the_morph_is_right_half_way),
          CASE(a_baked_normal_map_gives_a_reduced_mesh_its_light_back))
