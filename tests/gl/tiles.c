// Tiles, parts and qualities: none of them may show in the picture.
#include "drawing.h"

static View low_view(const Terrain *terrain, Size size, Mode mode) {
    Vec3 eye = {grid_x(&terrain->grid, 20), 1.3 * terrain->top_m, 9};
    View view = plain_view(1.4, camera_look_at(eye, (Vec3){0, 0, -20}, 45), size);
    view.mode = mode;
    return view;
}

TEST(normals_are_right_across_the_borders_of_tiles) {
    Terrain terrain = rugged_terrain((Grid){530, 270, 2, 2}, 2, 150);
    View view = plan_view(&terrain, 1.3, MODE_NORMALS);
    Surface surface = view_surface(&view, &terrain);
    for (int detail = 0; detail <= 2; detail += 2) {
        view.detail_px = detail;
        Picture picture = draw_picture(&terrain, &view);
        for (int row = 0; row < picture.rows; row++)
            for (int col = 0; col < picture.cols; col++) {
                Vec3 normal = slope_normal(slope_of_sample(&surface, col, row));
                assert_near(pixel_at(&picture, col, row)[0], 127.5 * (normal.x + 1), 2);
                assert_near(pixel_at(&picture, col, row)[2], 127.5 * (normal.z + 1), 2);
            }
        picture_free(&picture);
    }
    terrain_free(&terrain);
}

TEST(a_distant_pixel_has_the_mean_slope_of_its_samples) {
    enum { PER_PIXEL = 8 };
    Terrain terrain = rugged_terrain((Grid){2400, 64, 1, 1}, 1, 600);
    View view = plan_view(&terrain, 1, MODE_NORMALS);
    view.size = (Size){2400 / PER_PIXEL, 64 / PER_PIXEL};
    Stage stage;
    stage_open(&stage, &terrain);
    stage.quality.texel_px = 1.01;
    Picture picture = stage_picture(&stage, &view);
    Surface surface = view_surface(&view, &terrain);
    for (int y = 0; y < picture.rows; y++)
        for (int x = 0; x < picture.cols; x++) {
            Slope mean = {0};
            for (int i = 0; i < PER_PIXEL * PER_PIXEL; i++) {
                Slope slope = slope_of_sample(&surface, x * PER_PIXEL + i % PER_PIXEL,
                                              y * PER_PIXEL + i / PER_PIXEL);
                mean.x += slope.x / (PER_PIXEL * PER_PIXEL);
                mean.z += slope.z / (PER_PIXEL * PER_PIXEL);
            }
            assert_near(pixel_at(&picture, x, y)[0], 127.5 * (slope_normal(mean).x + 1), 2);
            assert_near(pixel_at(&picture, x, y)[2], 127.5 * (slope_normal(mean).z + 1), 2);
        }
    picture_free(&picture);
    stage_close(&stage);
    terrain_free(&terrain);
}

TEST(each_map_keeps_its_own_voids) {
    Terrain terrain = level_terrain((Grid){300, 9, 1, 1}, 3, 1);
    set_block(&terrain, 1, (Region){280, 0, 10, 9}, NAN);
    Stage stage;
    stage_open(&stage, &terrain);
    for (int half = 0; half <= 8; half++) {
        View view = plan_view(&terrain, half / 2.0, MODE_NORMALS);
        Picture picture = stage_picture(&stage, &view);
        assert_int_equal(pixel_at(&picture, 285, 4)[1], half >= 3 && half <= 5 ? 0 : 255);
        assert_int_equal(pixel_at(&picture, 29, 4)[1], 255);
        picture_free(&picture);
    }
    stage_close(&stage);
    terrain_free(&terrain);
}

TEST(a_large_base_changes_no_pixel) {
    Terrain terrain = rugged_terrain((Grid){90, 70, 0.1, 0.1}, 2, 1);
    View view = plan_view(&terrain, 1.5, MODE_SHADED);
    Picture low = draw_picture(&terrain, &view);
    terrain.base_m = terrain.floor_m = terrain.lowest_m = terrain.lowest_ground_m = 3396190;
    terrain.top_m += terrain.base_m;
    view = plan_view(&terrain, 1.5, MODE_SHADED);
    Picture high = draw_picture(&terrain, &view);
    assert_near(share_different(&low, &high, 1), 0, 0);
    picture_free(&low);
    picture_free(&high);
    terrain_free(&terrain);
}

static void compare_parts_with_whole(Stage *stage, const View *view) {
    Canvas canvas;
    Error error;
    assert_ok(canvas_create(&canvas, &error), error);
    canvas_begin(&canvas, view->size.width, view->size.height, 1);
    canvas_disc(&canvas, (Point){canvas.width / 2, canvas.height / 2}, 9,
                (Colour){255, 0, 255, 255});
    Picture whole = stage_frame(stage, view, &canvas);
    Picture parts = whole;
    parts.samples = calloc(area_of(whole.cols, whole.rows), 3);
    RowStore store = {.pixels = parts.samples, .row_bytes = 3 * (size_t)whole.cols};
    assert_ok(renderer_draw_picture(stage->renderer, view, &stage->quality, &canvas,
                                    row_store_sink(&store), &error),
              error);
    assert_between(share_different(&whole, &parts, 3), 0, 0.002);
    assert_int_equal(pixel_at(&parts, parts.cols / 2, parts.rows / 2)[1], 0);
    picture_free(&whole);
    picture_free(&parts);
    canvas_free(&canvas);
}

TEST(a_picture_in_parts_is_the_picture_drawn_whole) {
    Terrain terrain = rugged_terrain((Grid){200, 150, 2, 2}, 2, 60);
    Stage stage;
    stage_open(&stage, &terrain);
    View wide = low_view(&terrain, (Size){2101, 50}, MODE_SHADED);
    wide.camera.fov_deg = 2;
    compare_parts_with_whole(&stage, &wide);
    View tall = low_view(&terrain, (Size){60, 1201}, MODE_SHADED);
    tall.camera.fov_deg = 70;
    compare_parts_with_whole(&stage, &tall);
    tall.camera = camera_above((Vec3){0, 300, 0}, 60, 45);
    compare_parts_with_whole(&stage, &tall);
    stage_close(&stage);
    terrain_free(&terrain);
}

TEST(a_picture_that_takes_too_many_tiles_is_cut_smaller_and_keeps_its_detail) {
    Terrain terrain = level_terrain((Grid){20001, 3, 1, 300}, 1, 1);
    for (size_t i = 0; i < grid_samples(&terrain.grid); i++)
        terrain.held[0][i] = (float)random_between(0, 1);
    View view = plan_view(&terrain, 1, MODE_NORMALS);
    view.size = (Size){180, 9};
    view.camera = view_framing(&view, &terrain, true, false);
    view.detail_px = 0;
    Stage stage;
    stage_open(&stage, &terrain);
    float *distances = stage_distances(&stage, &view);
    assert_between((double)renderer_facts(stage.renderer).triangles, 1, 0.6 * 5000 * 32);
    Surface surface = view_surface(&view, &terrain);
    int close = 0;
    for (int x = 0; x < view.size.width; x++) {
        Vec3 at, down;
        Ground ground;
        camera_ray(&view.camera, view.size, x + 0.5, 4.5, &at, &down);
        require(surface_ground(&surface, at.x, at.z, &ground) &&
                distances[index_of(x, 4, 180)] > 0);
        close += fabs(at.y - distances[index_of(x, 4, 180)] - ground.height_m) < 0.25;
    }
    assert_between(close, 140, 180);
    free(distances);
    stage_close(&stage);
    terrain_free(&terrain);
}

// What `bench` and a window with no GPU draw with.
TEST(the_cheap_progressive_quality_settles_close_to_the_best) {
    Terrain terrain = rugged_terrain((Grid){900, 300, 1, 1}, 2, 120);
    punch_voids(&terrain);
    static const struct {
        Mode mode;
        int tolerance;
    } cases[] = {{MODE_NORMALS, 16}, {MODE_SHADED, 24}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        View view = low_view(&terrain, (Size){320, 180}, cases[i].mode);
        Stage stage;
        stage_open(&stage, &terrain);
        stage.quality = quality_for(FOR_BENCH);
        stage.quality.is_cheap = true;
        require(stage.quality.is_progressive);
        Picture cheap = stage_settled_frame(&stage, &view);
        Picture waited = stage_picture(&stage, &view);
        assert_near(share_different(&cheap, &waited, 0), 0, 0);
        stage.quality = quality_for(FOR_STILL);
        Picture best = stage_picture(&stage, &view);
        assert_between(share_different(&cheap, &best, 0), 0.05, 1);
        assert_between(share_different(&cheap, &best, cases[i].tolerance), 0, 0.01);
        picture_free(&cheap);
        picture_free(&waited);
        picture_free(&best);
        stage_close(&stage);
    }
    terrain_free(&terrain);
}

RUN_TESTS(CASE(normals_are_right_across_the_borders_of_tiles),
          CASE(a_distant_pixel_has_the_mean_slope_of_its_samples),
          CASE(each_map_keeps_its_own_voids), CASE(a_large_base_changes_no_pixel),
          CASE(a_picture_in_parts_is_the_picture_drawn_whole),
          CASE(a_picture_that_takes_too_many_tiles_is_cut_smaller_and_keeps_its_detail),
          CASE(the_cheap_progressive_quality_settles_close_to_the_best))
