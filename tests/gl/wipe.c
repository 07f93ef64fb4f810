// The wipe, and a pair of the user's choosing.
#include "drawing.h"

static void assert_columns_same(const Picture *a, const Picture *b, int first, int end) {
    for (int y = 0; y < a->rows; y++)
        assert_memory_equal(pixel_at(a, first, y), pixel_at(b, first, y),
                            3 * (size_t)(end - first));
}

// The wide picture is drawn in parts, of which the wipe crosses one.
TEST(each_side_is_its_own_map_with_its_own_light) {
    Terrain terrain = rugged_terrain((Grid){60, 50, 1, 1}, 3, 15);
    Stage stage;
    stage_open(&stage, &terrain);
    static const Size sizes[] = {{200, 120}, {2400, 40}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        View view =
            plain_view(1.5, camera_look_at((Vec3){5, 40, 60}, (Vec3){0}, i ? 1 : 45), sizes[i]);
        view.mode = MODE_SHADED;
        view.detail_px = 0;
        view.pair[0] = 3;
        view.pair[1] = 1;
        view.wipe = 0.4;
        Picture wiped = stage_picture(&stage, &view);
        view.wipe = NAN;
        view.position = 3;
        Picture left = stage_picture(&stage, &view);
        view.position = 1;
        Picture right = stage_picture(&stage, &view);
        assert_true(share_different(&left, &right, 8) > 0.1);
        assert_columns_same(&wiped, &left, 0, 2 * wiped.cols / 5);
        assert_columns_same(&wiped, &right, 2 * wiped.cols / 5, wiped.cols);
        picture_free(&wiped);
        picture_free(&left);
        picture_free(&right);
    }
    stage_close(&stage);
    terrain_free(&terrain);
}

TEST(a_wiped_window_comes_to_rest) {
    Terrain terrain = rugged_terrain((Grid){60, 50, 1, 1}, 2, 15);
    Stage stage;
    stage_open(&stage, &terrain);
    View view = plan_view(&terrain, 1, MODE_SHADED);
    view.wipe = 0.5;
    Quality quality = quality_for(FOR_WINDOW);
    Error error;
    int frames = 0;
    do
        assert_ok(renderer_draw(stage.renderer, &view, &quality, &error), error);
    while (renderer_facts(stage.renderer).is_settling && ++frames < 20000);
    assert_false(renderer_facts(stage.renderer).is_settling);
    stage_close(&stage);
    terrain_free(&terrain);
}

// From the second map to the fourth the ground rises, though every step but one falls.
TEST(a_chosen_pair_colours_the_ground_wherever_the_timeline_is) {
    Terrain terrain = level_terrain((Grid){40, 40, 1, 1}, 5, 9);
    static const float heights_m[] = {9, 3, 8, 6, 1};
    for (int map = 0; map < 5; map++)
        set_block(&terrain, map, grid_region(&terrain.grid), heights_m[map]);
    set_block(&terrain, 3, (Region){0, 0, 10, 10}, NAN);
    Stage stage;
    stage_open(&stage, &terrain);
    for (int quarter = 4; quarter <= 20; quarter += 2) {
        View view = plan_view(&terrain, quarter / 4.0, MODE_CHANGE);
        view.range_m[0] = view.range_m[1] = 4;
        view.pair[0] = quarter % 8 ? 2 : 4;
        view.pair[1] = 6 - view.pair[0];
        Picture picture = stage_picture(&stage, &view);
        const uint8_t *middle = pixel_at(&picture, 20, 20), *corner = pixel_at(&picture, 4, 4);
        assert_true(view.pair[0] == 2 ? middle[2] > middle[0] + 30 : middle[0] > middle[2] + 30);
        assert_true(memcmp(middle, corner, 3) != 0); // grey, or a hole
        picture_free(&picture);
    }
    stage_close(&stage);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(each_side_is_its_own_map_with_its_own_light), CASE(a_wiped_window_comes_to_rest),
          CASE(a_chosen_pair_colours_the_ground_wherever_the_timeline_is))
