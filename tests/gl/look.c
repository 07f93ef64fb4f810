// Shadows, colours and lines.
#include "drawing.h"

static bool sees_sun(const Surface *surface, int col, int row, double azimuth_deg,
                     double elevation_deg) {
    const Grid *grid = &surface->terrain->grid;
    Vec3 from = {grid_x(grid, col), height_of_sample(surface, col, row) + 1e-3, grid_z(grid, row)},
         hit;
    return !raycast(surface, from, vec3_from_angles(radians(azimuth_deg), radians(elevation_deg)),
                    &hit);
}

// Samples near a shadow's soft edge are not judged.
static void compare_shadows(const Terrain *terrain, View view, int *lit, int *dark, int *wrong) {
    view.shadows = SHADOWS_OFF;
    Picture plain = draw_picture(terrain, &view);
    view.shadows = SHADOWS_ON;
    Picture cast = draw_picture(terrain, &view);
    Surface surface = view_surface(&view, terrain);
    for (int row = 1; row < cast.rows - 1; row++)
        for (int col = 1; col < cast.cols - 1; col++) {
            double full = pixel_at(&plain, col, row)[0], seen = pixel_at(&cast, col, row)[0] / full;
            if (full < 30)
                continue;
            bool is_lit = true, is_dark = true;
            for (int side = -2; side <= 2; side += 4) {
                is_lit &= sees_sun(&surface, col, row, view.sun_deg[0] + side, view.sun_deg[1] - 3);
                is_dark &=
                    !sees_sun(&surface, col, row, view.sun_deg[0] + side, view.sun_deg[1] + 3);
            }
            *lit += is_lit;
            *dark += is_dark;
            *wrong += (is_lit && seen < 0.5) || (is_dark && seen > 0.5);
        }
    picture_free(&plain);
    picture_free(&cast);
}

TEST(shadows_match_rays_to_the_sun_at_every_weight_and_bearing) {
    Terrain terrain = rugged_terrain((Grid){91, 64, 2, 2}, 2, 50);
    int lit = 0, dark = 0, wrong = 0;
    for (int i = 0; i < 8; i++) {
        View view = plan_view(&terrain, random_between(0.6, 2.4), MODE_HILLSHADE);
        view.sun_deg[0] = 45 * i + (i % 3 ? random_between(0, 45) : 0);
        view.sun_deg[1] = random_between(8, 20);
        compare_shadows(&terrain, view, &lit, &dark, &wrong);
    }
    assert_true(lit > 5000 && dark > 500);
    assert_between(wrong, 0, 0.02 * dark);
    terrain_free(&terrain);
}

TEST(a_shadow_is_as_long_as_the_blended_height_and_open_ground_has_none) {
    Terrain terrain = level_terrain((Grid){121, 21, 1, 1}, 2, 40);
    set_block(&terrain, 1, (Region){0, 0, 11, 21}, 40);
    View view = plan_view(&terrain, 1.5, MODE_HILLSHADE);
    view.shadows = SHADOWS_ON;
    view.sun_deg[0] = 270;
    Picture picture = draw_picture(&terrain, &view);
    for (int col = 13; col < 120; col++) // 20 m under a sun at 30 degrees reach to column 44.6
        if (col < 42 || col > 47)
            assert_near(pixel_at(&picture, col, 10)[0], col < 42 ? 0 : 127.5, 1);
    picture_free(&picture);
    terrain_free(&terrain);
}

static int redness(const Terrain *terrain, double position, int col) {
    View view = plan_view(terrain, position, MODE_CHANGE);
    view.range_m[0] = view.range_m[1] = 2;
    Picture picture = draw_picture(terrain, &view);
    int difference = pixel_at(&picture, col, 10)[0] - pixel_at(&picture, col, 10)[2];
    picture_free(&picture);
    return difference;
}

TEST(loss_is_red_and_gain_blue_for_the_pair_on_show) {
    Terrain terrain = level_terrain((Grid){60, 21, 10, 10}, 3, 2);
    set_block(&terrain, 0, (Region){0, 0, 20, 21}, 2);
    set_block(&terrain, 1, (Region){40, 0, 20, 21}, 2);
    for (int step = 0; step <= 8; step++) {
        bool is_first_pair = step <= 4;
        assert_between(redness(&terrain, step / 2.0, 10), is_first_pair ? 60 : -10,
                       is_first_pair ? 255 : 10);
        assert_near(redness(&terrain, step / 2.0, 30), 0, 10);
        assert_between(redness(&terrain, step / 2.0, 50) * (is_first_pair ? -1 : 1), 60, 255);
    }
    terrain_free(&terrain);
}

static Picture draw_change(const Terrain *terrain, double position, Since since, bool grows) {
    View view = plan_view(terrain, position, MODE_CHANGE);
    view.range_m[0] = view.range_m[1] = 8;
    view.since = since;
    view.change_grows = grows;
    return draw_picture(terrain, &view);
}

TEST(change_that_grows_has_the_colour_of_what_has_happened_so_far) {
    static const struct {
        double position;
        Since since;
        float change_m;
    } cases[] = {{0.5, SINCE_FIRST, 0},      {1.25, SINCE_FIRST, 1}, {2, SINCE_PREVIOUS, 4},
                 {2.25, SINCE_PREVIOUS, -2}, {2.25, SINCE_FIRST, 2}, {3.5, SINCE_FIRST, -4}};
    Region all = {0, 0, 16, 16};
    Terrain series = level_terrain((Grid){16, 16, 10, 10}, 3, 8);
    Terrain pair = level_terrain(series.grid, 2, 8);
    set_block(&series, 0, all, 4);
    set_block(&series, 1, all, 8);
    set_block(&pair, 0, all, 4);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        set_block(&pair, 1, all, 4 + cases[i].change_m);
        Picture grown = draw_change(&series, cases[i].position, cases[i].since, true);
        Picture whole = draw_change(&pair, 1.5, SINCE_PREVIOUS, false);
        assert_between(share_different(&grown, &whole, 1), 0, 0);
        picture_free(&grown);
        picture_free(&whole);
    }
    terrain_free(&series);
    terrain_free(&pair);
}

TEST(contours_lie_at_whole_heights_and_move_with_the_morph) {
    Terrain terrain = level_terrain((Grid){101, 9, 1, 1}, 1, 10);
    for (int col = 0; col <= 100; col++)
        set_block(&terrain, 0, (Region){col, 0, 1, 9}, (float)col / 10);
    for (int spacing = 20; spacing <= 40; spacing += 20) {
        View view = plan_view(&terrain, 20.0 / spacing, MODE_HILLSHADE);
        view.contour_m = 2;
        Picture picture = draw_picture(&terrain, &view);
        int bare = pixel_at(&picture, 10, 4)[0];
        for (int col = 5; col < 95; col++)
            assert_int_equal(pixel_at(&picture, col, 4)[0] < bare - 20, col % spacing == 0);
        picture_free(&picture);
    }
    terrain_free(&terrain);
}

TEST(the_plane_is_green_the_summit_white_and_the_sky_blue) {
    Terrain terrain = level_terrain((Grid){65, 65, 10, 10}, 1, 100);
    set_block(&terrain, 0, (Region){16, 16, 33, 33}, 100);
    for (int position = 0; position < 2; position++) {
        View view = plain_view(position, camera_look_at((Vec3){0, 130, 100}, (Vec3){0, 130, 0}, 90),
                               (Size){64, 64});
        view.mode = MODE_SHADED;
        Picture picture = draw_picture(&terrain, &view);
        const uint8_t *sky = pixel_at(&picture, 32, 1), *ground = pixel_at(&picture, 32, 62);
        assert_true(sky[2] > sky[0] + 30);
        assert_true(position ? ground[2] > 170 : ground[1] > ground[2] + 20);
        picture_free(&picture);
    }
    terrain_free(&terrain);
}

RUN_TESTS(CASE(shadows_match_rays_to_the_sun_at_every_weight_and_bearing),
          CASE(a_shadow_is_as_long_as_the_blended_height_and_open_ground_has_none),
          CASE(loss_is_red_and_gain_blue_for_the_pair_on_show),
          CASE(change_that_grows_has_the_colour_of_what_has_happened_so_far),
          CASE(contours_lie_at_whole_heights_and_move_with_the_morph),
          CASE(the_plane_is_green_the_summit_white_and_the_sky_blue))
