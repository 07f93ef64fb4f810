// A software renderer's live frames defer the shading and keep the sky. Neither may show.
#include "drawing.h"

static void open_cheap(Stage *stage, const Terrain *terrain, bool takes_shortcuts) {
    setenv("TERRAMORPH_RENDERER", "software", 1);
    stage_open(stage, terrain);
    stage->quality.is_cheap = true;
    if (takes_shortcuts)
        return;
    Error error; // they are not taken with the user's shaders
    assert_ok(renderer_read_shaders(stage->renderer, SOURCE_DIR "/shaders", SHADERS_STRICT, &error),
              error);
}

// Ridges may differ in their mipmap, and so may the grain. Returns the share that differs at all.
static double compare(Stage *plain, Stage *quick, const View *view) {
    Picture expected = stage_frame(plain, view, NULL), found = stage_frame(quick, view, NULL);
    double share = share_different(&expected, &found, 0);
    assert_between(share_different(&expected, &found, 12), 0, 0.01);
    for (size_t i = 0; i < area_of(found.cols, found.rows) && view->mode == MODE_NORMALS; i++)
        assert_int_equal(((uint8_t *)found.samples)[3 * i + 1] > 0,
                         ((uint8_t *)expected.samples)[3 * i + 1] > 0); // no pixel is left unshaded
    picture_free(&expected);
    picture_free(&found);
    return share;
}

TEST(deferred_shading_gives_the_same_picture) {
    static const Mode shown[] = {MODE_NORMALS, MODE_SHADED, MODE_NORMALS, MODE_CHANGE};
    for (int has_voids = 0; has_voids < 2; has_voids++) {
        Terrain terrain = rugged_terrain((Grid){600, 330, 2, 3}, 2, 110);
        if (has_voids)
            punch_voids(&terrain);
        Stage plain, quick;
        open_cheap(&plain, &terrain, false);
        open_cheap(&quick, &terrain, true);
        double differing = 0;
        for (int i = 0; i < 8; i++) {
            View view = random_view(&terrain, (Size){321, 181});
            view.mode = shown[i % COUNT_OF(shown)];
            view.range_m[0] = view.range_m[1] = 60;
            view.wipe = i >= 6 ? 0.4 : NAN;
            differing += compare(&plain, &quick, &view);
        }
        assert_true(differing > 0); // or the shortcut was never taken
        stage_close(&plain);
        stage_close(&quick);
        terrain_free(&terrain);
    }
}

TEST(patches_beyond_the_last_lot_are_still_drawn) {
    Terrain terrain = rugged_terrain((Grid){70001, 3, 1, 2000}, 1, 3);
    Stage plain, quick;
    open_cheap(&plain, &terrain, false);
    open_cheap(&quick, &terrain, true);
    View view =
        plain_view(1, camera_look_at((Vec3){0, 40000, 9000}, (Vec3){0}, 3), (Size){2000, 60});
    plain.quality.texel_px = quick.quality.texel_px = 0.01; // a lot for each of 274 tiles
    compare(&plain, &quick, &view);
    stage_close(&plain);
    stage_close(&quick);
    terrain_free(&terrain);
}

TEST(the_kept_sky_follows_all_but_the_morph) {
    Terrain terrain = rugged_terrain((Grid){60, 60, 1, 1}, 2, 10);
    Stage stage;
    open_cheap(&stage, &terrain, true);
    View view =
        plain_view(1, camera_look_at((Vec3){0, 20, 60}, (Vec3){0, 15, 0}, 45), (Size){80, 50});
    view.mode = MODE_SHADED;
    for (int change = 0; change < 5; change++) {
        view.sun_deg[1] -= change == 1 ? 25 : 0;
        view.camera.pitch += change == 2 ? 0.1 : 0;
        view.style += change == 3;
        view.size.width += change == 4 ? 9 : 0;
        view.position = 1;
        Picture painted = stage_frame(&stage, &view, NULL);
        Picture fresh = draw_picture(&terrain, &view);
        assert_between(share_different(&painted, &fresh, 12), 0, 0.05);
        for (int frame = 0; frame < 3; frame++) {
            view.position = frame % 2 ? 2 : 1;
            Picture kept = stage_frame(&stage, &view, NULL);
            assert_int_equal(share_different(&painted, &kept, 0) > 0, frame % 2);
            picture_free(&kept);
        }
        picture_free(&painted);
        picture_free(&fresh);
    }
    stage_close(&stage);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(deferred_shading_gives_the_same_picture),
          CASE(patches_beyond_the_last_lot_are_still_drawn),
          CASE(the_kept_sky_follows_all_but_the_morph))
