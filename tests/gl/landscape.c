// Styles, water, what surrounds the terrain, and the filtering of change.
#include "drawing.h"
#include "scene/style.h"

static int blueness(const uint8_t *pixel) {
    return pixel[2] - pixel[0];
}

static int style_named(const char *name) {
    int style = 0;
    while (strcmp(styles[style].name, name) != 0)
        style++;
    return style;
}

static View landscape_view(Vec3 eye, Vec3 target) {
    View view = plain_view(1, camera_look_at(eye, target, 45), (Size){120, 90});
    view.mode = MODE_SHADED;
    return view;
}

// Its floor is at 0, and its west half rises to 20 m at the border. The base is 2 m thick.
static Terrain coast(void) {
    Terrain terrain = level_terrain((Grid){101, 101, 1, 1}, 1, 20);
    for (int col = 0; col < 50; col++)
        set_block(&terrain, 0, (Region){col, 0, 1, 101}, (float)(50 - col) * 0.4F);
    return terrain;
}

TEST(every_style_has_its_own_look_and_the_moon_a_black_sky) {
    Terrain terrain = rugged_terrain((Grid){65, 65, 1, 1}, 1, 15);
    Stage stage;
    stage_open(&stage, &terrain);
    View view = landscape_view((Vec3){0, 20, 40}, (Vec3){0, 10, 0});
    Picture last = {0};
    for (; styles[view.style].name; view.style++) {
        Picture picture = stage_picture(&stage, &view);
        const uint8_t *sky = pixel_at(&picture, 60, 0), *ground = pixel_at(&picture, 60, 80);
        const Atmosphere *atmosphere = &styles[view.style].atmosphere;
        assert_int_equal(sky[2] < 3, atmosphere->air == 0);
        if (atmosphere->colour == 0)
            assert_near(blueness(ground), 0, 3);
        if (last.samples)
            assert_between(share_different(&picture, &last, 8), 0.4, 1);
        picture_free(&last);
        last = picture;
    }
    picture_free(&last);
    stage_close(&stage);
    terrain_free(&terrain);
}

TEST(the_shore_lies_at_the_true_level_of_the_blend_however_it_is_stretched) {
    Terrain terrain = coast();
    for (int i = 0; i < 4; i++) {
        View view = view_defaults().view;
        view.exaggeration = i < 2 ? 1 : 3;
        view.position = i % 2 ? 0.5 : 1;
        view.size = (Size){101, 101};
        view.samples = 1;
        view.camera = view_framing(&view, &terrain, true, false);
        view.style = style_named("clay");
        view.shadows = SHADOWS_OFF;
        Picture dry = draw_picture(&terrain, &view);
        view.water_m = 6;
        Picture wet = draw_picture(&terrain, &view);
        int shore = i % 2 ? 20 : 35;
        assert_memory_equal(pixel_at(&wet, 0, 50), pixel_at(&dry, 0, 50), 3 * (size_t)shore);
        for (int col = shore + 2; col < 101; col++)
            assert_between(blueness(pixel_at(&wet, col, 50)), 15, 255);
        assert_true(pixel_at(&wet, shore + 2, 50)[1] > pixel_at(&wet, 80, 50)[1]); // shallows
        picture_free(&dry);
        picture_free(&wet);
    }
    terrain_free(&terrain);
}

TEST(the_sea_reaches_the_horizon_from_the_shore_and_a_lake_does_not) {
    Terrain terrain = coast();
    View view = landscape_view((Vec3){-20, 15, 0}, (Vec3){100, 15, 0});
    view.water_m = 5;
    float *distances = draw_distances(&terrain, &view);
    double pixel = camera_pixel_m(&view.camera, view.size, 1);
    assert_near(distances[index_of(60, 44, 120)], 0, 0);
    for (int y = 45; y < 90; y += 11) { // beyond the map, and over its bed
        double wanted_m = 10 / ((y - 44.5) * pixel);
        assert_near(distances[index_of(60, y, 120)], wanted_m, 0.002 * wanted_m);
    }
    free(distances);

    set_block(&terrain, 0, (Region){0, 0, 101, 1}, 6);
    set_block(&terrain, 0, (Region){0, 100, 101, 1}, 6);
    set_block(&terrain, 0, (Region){100, 0, 1, 101}, 6);
    distances = draw_distances(&terrain, &view);
    assert_near(distances[index_of(60, 50, 120)], 0, 0);
    free(distances);
    terrain_free(&terrain);
}

TEST(a_model_shows_its_water_in_a_cut_face_over_a_dry_wall) {
    Terrain terrain = coast();
    View view = landscape_view((Vec3){25, 30, 130}, (Vec3){25, 3, 50});
    view.camera.fov_deg = 10;
    Picture dry = draw_picture(&terrain, &view);
    view.water_m = 6;
    Picture wet = draw_picture(&terrain, &view);
    float *distances = draw_distances(&terrain, &view);
    assert_between(blueness(pixel_at(&wet, 60, 45)), 30, 255);
    assert_near(distances[index_of(60, 45, 120)], hypot(80, 27), 0.1);
    assert_memory_equal(pixel_at(&wet, 0, 68), pixel_at(&dry, 0, 68), 3 * (size_t)120 * 22);
    free(distances);
    picture_free(&dry);
    picture_free(&wet);
    terrain_free(&terrain);
}

TEST(the_water_stands_at_its_level_whatever_the_relief_and_the_span) {
    Terrain terrain = coast();
    set_block(&terrain, 0, (Region){0, 0, 1, 1}, 3000);
    terrain.top_m = 3000;
    View view = landscape_view((Vec3){30, 11, 0}, (Vec3){30, 0, -1e-6});
    view.water_m = 1;
    view.span_m[0] = -11000;
    view.span_m[1] = 9000;
    float *distances = draw_distances(&terrain, &view);
    assert_near(distances[index_of(60, 45, 120)], 10, 0.005);
    free(distances);
    terrain_free(&terrain);
}

TEST(a_level_sea_is_deep_and_hides_the_border_though_a_pit_lies_lower) {
    Terrain terrain = level_terrain((Grid){101, 101, 1, 1}, 1, 20);
    set_block(&terrain, 0, (Region){5, 5, 9, 9}, 20);
    View view = landscape_view((Vec3){25, 40, 50}, (Vec3){25, 0, 49});
    view.camera.yaw = 0.2;
    view.samples = 4;
    view.water_m = 0;
    for (int has_pit = 0; has_pit < 2; has_pit++) {
        Picture picture = draw_picture(&terrain, &view);
        for (int y = 0; y < 90; y++)
            for (int x = 0; x < 120; x++)
                for (int channel = 0; channel < 3; channel++)
                    assert_near(pixel_at(&picture, x, y)[channel],
                                pixel_at(&picture, 60, 89)[channel], 12);
        picture_free(&picture);
        set_block(&terrain, 0, (Region){9, 9, 1, 1}, -20);
        terrain.lowest_m = terrain.lowest_ground_m = -20;
        view.camera = camera_look_at((Vec3){25, 40, 70}, (Vec3){20, 0, 50}, 20);
    }
    terrain_free(&terrain);
}

TEST(a_void_margin_makes_no_sea_of_a_lake_but_wide_voids_at_sea_level_are_one) {
    Terrain terrain = level_terrain((Grid){101, 101, 1, 1}, 1, 6);
    View view = landscape_view((Vec3){0, 15, 0}, (Vec3){100, 15, 0});
    view.water_m = 5;
    for (int margin = 2; margin <= 20; margin += 18) {
        set_block(&terrain, 0, (Region){0, 0, 101, 101}, NAN);
        set_block(&terrain, 0, (Region){margin, margin, 101 - 2 * margin, 101 - 2 * margin}, 6);
        set_block(&terrain, 0, (Region){40, 40, 20, 20}, 0);
        float *distances = draw_distances(&terrain, &view);
        assert_int_equal(distances[index_of(60, 50, 120)] > 0, margin == 20);
        free(distances);
    }
    terrain_free(&terrain);
}

TEST(the_distance_to_a_cut_face_is_the_same_from_under_the_level) {
    Terrain terrain = coast();
    for (int eye_m = 5; eye_m <= 7; eye_m += 2) {
        View view = landscape_view((Vec3){-5, eye_m, 90}, (Vec3){-5, 4, 50});
        view.background = BACKGROUND_WHITE;
        view.camera.fov_deg = 2;
        view.water_m = 6;
        float *distances = draw_distances(&terrain, &view);
        assert_near(distances[index_of(60, 45, 120)], hypot(40, eye_m - 4), 0.05);
        free(distances);
    }
    terrain_free(&terrain);
}

TEST(the_suns_glitter_has_no_dark_specks_and_is_the_same_each_time) {
    Terrain terrain = coast();
    View view = landscape_view((Vec3){20, 8, 0}, (Vec3){40, 3, 0});
    view.water_m = 6;
    view.sun_deg[0] = 90;
    view.sun_deg[1] = 14;
    Picture first = draw_picture(&terrain, &view), again = draw_picture(&terrain, &view);
    assert_near(share_different(&first, &again, 0), 0, 0);
    int darkest = 255, lightest = 0;
    for (int y = 25; y < 60; y++)
        for (int x = 40; x < 80; x++) {
            darkest = min_int(darkest, pixel_at(&first, x, y)[0]);
            lightest = max_int(lightest, pixel_at(&first, x, y)[0]);
        }
    assert_true(darkest > 25 && lightest == 255);
    picture_free(&first);
    picture_free(&again);
    terrain_free(&terrain);
}

TEST(beyond_the_map_a_landscape_has_land_that_fades_into_the_horizon) {
    Terrain terrain = coast();
    View view = landscape_view((Vec3){49, 2, 0}, (Vec3){100, 2, 0});
    Picture picture = draw_picture(&terrain, &view);
    assert_near(pixel_at(&picture, 60, 45)[1], pixel_at(&picture, 60, 44)[1], 45);
    assert_between(blueness(pixel_at(&picture, 60, 85)), -255, -10);
    picture_free(&picture);
    terrain_free(&terrain);
}

TEST(a_model_has_an_underside_but_for_its_holes) {
    Terrain terrain = coast();
    set_block(&terrain, 0, (Region){60, 35, 30, 30}, NAN);
    View view = landscape_view((Vec3){0, -202, 0}, (Vec3){0, 0, -1e-6});
    float *distances = draw_distances(&terrain, &view);
    assert_near(distances[index_of(45, 45, 120)], 200, 0.01);
    assert_near(distances[index_of(73, 45, 120)], 0, 0);
    assert_near(distances[index_of(30, 45, 120)], 0, 0);
    free(distances);
    terrain_free(&terrain);
}

TEST(white_has_a_soft_shadow_and_transparent_edges_keep_their_colour) {
    Terrain terrain = level_terrain((Grid){101, 101, 1, 1}, 1, 0);
    View view = landscape_view((Vec3){0, 200, 0}, (Vec3){0, 0, 0});
    view.style = style_named("clay");
    view.background = BACKGROUND_WHITE;
    Picture white = draw_picture(&terrain, &view);
    assert_int_equal(pixel_at(&white, 119, 45)[0], 255);
    assert_between(pixel_at(&white, 88, 45)[0], 150, 240);
    assert_true(pixel_at(&white, 88, 45)[0] <
                pixel_at(&white, 31, 45)[0]); // the sun is in the west
    for (int x = 88; x < 119; x++)
        assert_between(pixel_at(&white, x + 1, 45)[0] - pixel_at(&white, x, 45)[0], 0, 40);

    view.background = BACKGROUND_TRANSPARENT;
    view.samples = 4;
    view.camera.yaw = 0.3;
    Picture clear = draw_picture(&terrain, &view);
    int partial = 0;
    for (int i = 0; i < 120 * 90; i++) {
        const uint8_t *pixel = pixel_at(&clear, i % 120, i / 120);
        partial += pixel[3] > 0 && pixel[3] < 255;
        if (pixel[3] > 0)
            assert_near(pixel[0], pixel_at(&clear, 60, 45)[0], 4);
    }
    assert_true(partial > 50 && pixel_at(&clear, 0, 0)[3] == 0 &&
                pixel_at(&clear, 60, 45)[3] == 255);
    picture_free(&white);
    picture_free(&clear);
    terrain_free(&terrain);
}

TEST(walkable_marks_only_ground_whose_true_slope_is_steeper) {
    Terrain terrain = coast(); // 21.8 degrees in the west
    View view = plan_view(&terrain, 1, MODE_SHADED);
    view.exaggeration = 1.5;
    Picture plain = draw_picture(&terrain, &view);
    for (int limit_deg = 21; limit_deg <= 22; limit_deg++) {
        view.walkable_deg = limit_deg;
        Picture marked = draw_picture(&terrain, &view);
        assert_near(share_different(&plain, &marked, 4), limit_deg == 21 ? 0.5 : 0, 0.02);
        picture_free(&marked);
    }
    picture_free(&plain);
    terrain_free(&terrain);
}

// From level 0 of the pyramid to level 3, whose samples would all fall on the same stripe.
TEST(distant_change_is_the_mean_and_voids_on_a_slope_add_none) {
    Terrain terrain = level_terrain((Grid){513, 513, 1, 1}, 2, 600);
    for (int col = 0; col < 513; col++) {
        set_block(&terrain, 0, (Region){col, 0, 1, 513}, (float)col);
        set_block(&terrain, 1, (Region){col, 0, 1, 256}, (float)(col + (col % 2 ? -1 : 1)));
        set_block(&terrain, 1, (Region){col, 256, 1, 257}, col % 8 == 7 ? NAN : (float)col);
    }
    for (int side = 64; side <= 256; side *= 2) {
        View view = plain_view(2, (Camera){.fov_deg = 45}, (Size){side, side});
        view.camera = view_framing(&view, &terrain, true, false);
        view.mode = MODE_CHANGE;
        view.range_m[0] = view.range_m[1] = 1;
        view.detail_px = 50;
        Picture picture = draw_picture(&terrain, &view);
        for (int x = 4; x < side - 4; x++) {
            assert_near(blueness(pixel_at(&picture, x, side / 4)), -5, 8);
            if (side == 64)
                assert_near(blueness(pixel_at(&picture, x, 3 * side / 4)), -5, 8);
        }
        picture_free(&picture);
    }
    terrain_free(&terrain);
}

TEST(slopes_that_face_the_sun_do_not_burn_out_in_the_change_mode) {
    Terrain terrain = level_terrain((Grid){60, 9, 1, 1}, 2, 60);
    for (int col = 0; col < 60; col++)
        for (int map = 0; map < 2; map++)
            set_block(&terrain, map, (Region){col, 0, 1, 9}, (float)(col * col) / 120);
    View view = plan_view(&terrain, 2, MODE_CHANGE);
    view.sun_deg[0] = 270;
    Picture picture = draw_picture(&terrain, &view);
    for (int col = 5; col < 35; col += 10)
        assert_between(pixel_at(&picture, col + 10, 4)[0], pixel_at(&picture, col, 4)[0] + 1, 240);
    picture_free(&picture);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(every_style_has_its_own_look_and_the_moon_a_black_sky),
          CASE(the_shore_lies_at_the_true_level_of_the_blend_however_it_is_stretched),
          CASE(the_sea_reaches_the_horizon_from_the_shore_and_a_lake_does_not),
          CASE(a_model_shows_its_water_in_a_cut_face_over_a_dry_wall),
          CASE(the_water_stands_at_its_level_whatever_the_relief_and_the_span),
          CASE(a_level_sea_is_deep_and_hides_the_border_though_a_pit_lies_lower),
          CASE(a_void_margin_makes_no_sea_of_a_lake_but_wide_voids_at_sea_level_are_one),
          CASE(the_distance_to_a_cut_face_is_the_same_from_under_the_level),
          CASE(the_suns_glitter_has_no_dark_specks_and_is_the_same_each_time),
          CASE(beyond_the_map_a_landscape_has_land_that_fades_into_the_horizon),
          CASE(a_model_has_an_underside_but_for_its_holes),
          CASE(white_has_a_soft_shadow_and_transparent_edges_keep_their_colour),
          CASE(walkable_marks_only_ground_whose_true_slope_is_steeper),
          CASE(distant_change_is_the_mean_and_voids_on_a_slope_add_none),
          CASE(slopes_that_face_the_sun_do_not_burn_out_in_the_change_mode))
