// The choice of patches, with no GL.
#include "drawing.h"
#include "render/lod/lod.h"
#include "render/lod/walls.h"

static Quality quality;

static void select_patches(Lod *lod, const Scenery *scenery, const View *view) {
    Error error;
    assert_ok(lod_select(lod, scenery, view, &quality, &error), error);
}

static View overview(const Terrain *terrain, double position) {
    View view = plain_view(position, (Camera){.fov_deg = 45}, (Size){640, 360});
    view.camera = view_framing(&view, terrain, false, false);
    return view;
}

// The patch over each cell, counted from 1, for free().
static int *map_patches(const Lod *lod, const Grid *grid) {
    int *owners = calloc(grid_samples(grid), sizeof *owners);
    require(owners);
    for (size_t i = 0; i < lod->count; i++) {
        Patch patch = lod->patches[i];
        int span = PATCH_CELLS * patch.stride;
        for (int row = patch.row; row < min_int(patch.row + span, grid->rows - 1); row++)
            for (int col = patch.col; col < min_int(patch.col + span, grid->cols - 1); col++) {
                require(owners[index_of(col, row, grid->cols)] == 0);
                owners[index_of(col, row, grid->cols)] = (int)i + 1;
            }
    }
    return owners;
}

TEST(patches_never_overlap_and_neighbours_differ_by_one_level_at_most) {
    for (int i = 0; i < 12; i++) {
        Grid grid = {30 + random_below(400), 30 + random_below(400), 2, random_between(1, 4)};
        Terrain terrain = rugged_terrain(grid, 2, 60);
        set_block(&terrain, 1, (Region){0, 0, grid.cols / 2, grid.rows}, 5);
        Scenery scenery = scenery_of(&terrain);
        View view = random_view(&terrain, (Size){320, 180});
        Lod lod = {0};
        select_patches(&lod, &scenery, &view);
        require(lod.count > 0);
        int *owners = map_patches(&lod, &grid);
        for (size_t at = 0; at < area_of(grid.cols, grid.rows - 1); at++)
            for (size_t other = at + 1; other <= at + (size_t)grid.cols;
                 other += (size_t)grid.cols - 1)
                if (owners[at] && owners[other])
                    assert_between((double)lod.patches[owners[at] - 1].stride /
                                       lod.patches[owners[other] - 1].stride,
                                   0.5, 2);
        free(owners);
        lod_free(&lod);
        scenery_free(&scenery);
        terrain_free(&terrain);
    }
}

TEST(the_cost_follows_the_picture_and_not_the_map) {
    Terrain terrain = rugged_terrain((Grid){1025, 1025, 1, 1}, 2, 120);
    Scenery scenery = scenery_of(&terrain);
    View view = overview(&terrain, 1.5);
    Lod lod = {0};
    select_patches(&lod, &scenery, &view);
    assert_between((double)lod_triangles(&lod), 1000, 60000);
    view.position = 0;
    select_patches(&lod, &scenery, &view);
    assert_between((double)lod_triangles(&lod), 2, 1000);
    view.detail_px = 0;
    select_patches(&lod, &scenery, &view);
    assert_int_equal(lod_triangles(&lod), 2 * 1024 * 1024);
    lod_free(&lod);
    scenery_free(&scenery);
    terrain_free(&terrain);
}

TEST(ground_behind_a_ridge_or_behind_the_camera_is_left_out) {
    Terrain terrain = rugged_terrain((Grid){257, 257, 1, 1}, 1, 10);
    set_block(&terrain, 0, (Region){0, 150, 257, 40}, 30);
    terrain.top_m = 30;
    Scenery scenery = scenery_of(&terrain);
    View view =
        plain_view(1, camera_look_at((Vec3){3, 20, 100}, (Vec3){3, 20, 0}, 45), (Size){640, 360});
    Lod lod = {0};
    select_patches(&lod, &scenery, &view);
    require(lod.count > 0);
    int *owners = map_patches(&lod, &terrain.grid);
    for (int row = 0; row < 256; row++)
        if (row < 128 || row >= 240)
            assert_int_equal(owners[index_of(128, row, 257)], 0);
    assert_true(owners[index_of(128, 189, 257)] > 0);
    free(owners);
    lod_free(&lod);
    scenery_free(&scenery);
    terrain_free(&terrain);
}

TEST(on_noise_the_detail_gives_way_to_a_limit_and_comes_back) {
    Terrain terrain = level_terrain((Grid){513, 513, 1, 1}, 1, 70);
    for (size_t i = 0; i < grid_samples(&terrain.grid); i++)
        terrain.held[0][i] = (float)random_between(0, 70);
    Scenery scenery = scenery_of(&terrain);
    View view = overview(&terrain, 1);
    quality.most_triangles = 50000;
    Lod lod = {0};
    select_patches(&lod, &scenery, &view);
    assert_true(lod_triangles(&lod) <= 50000 && lod.detail_px > 4);
    view.position = 0;
    for (int frame = 0; frame < 200; frame++)
        select_patches(&lod, &scenery, &view);
    quality.most_triangles = 0;
    assert_true(lod.detail_px == 2 && !lod.is_settling);
    lod_free(&lod);
    scenery_free(&scenery);
    terrain_free(&terrain);
}

TEST(walls_stand_only_on_the_sides_that_face_the_eye) {
    Terrain terrain = rugged_terrain((Grid){50, 41, 2, 2}, 1, 15);
    Scenery scenery = scenery_of(&terrain);
    View view = plain_view(1, camera_look_at((Vec3){0, 80, 200}, (Vec3){0}, 45), (Size){640, 360});
    view.mode = MODE_SHADED;
    view.detail_px = 0;
    Lod lod = {0};
    Walls walls = {0};
    Error error;
    select_patches(&lod, &scenery, &view);
    assert_ok(walls_build(&walls, &scenery, &lod, &view, &error), error);
    assert_int_equal(walls.count, 6 * 49);
    for (size_t i = 0; i < walls.count; i++)
        assert_true(walls.vertices[i].position[2] == 40 - 200 && walls.vertices[i].outward[1] == 1);
    walls_free(&walls);
    lod_free(&lod);
    scenery_free(&scenery);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(patches_never_overlap_and_neighbours_differ_by_one_level_at_most),
          CASE(the_cost_follows_the_picture_and_not_the_map),
          CASE(ground_behind_a_ridge_or_behind_the_camera_is_left_out),
          CASE(on_noise_the_detail_gives_way_to_a_limit_and_comes_back),
          CASE(walls_stand_only_on_the_sides_that_face_the_eye))
