// The choice of patches, with no GL.
#include "drawing.h"
#include "render/lod/lod.h"
#include "render/lod/walls.h"

// A choice of patches, and what it is made from. It must stay where it was opened.
typedef struct {
    Scenery scenery;
    Fetcher fetcher;
    Quality quality;
    Lod lod;
} Choice;

static void choice_open(Choice *choice, const Terrain *terrain) {
    *choice = (Choice){.scenery = scenery_of(terrain), .quality = PLAIN_QUALITY};
    choice->fetcher.pyramid = &choice->scenery.pyramid;
}

static void choice_close(Choice *choice) {
    lod_free(&choice->lod);
    fetcher_free(&choice->fetcher);
    scenery_free(&choice->scenery);
}

// With the tiles at hand. Then it fetches at most so many of those that it missed, and says if any.
static bool choose_once(Choice *choice, const View *view, int most_fetched) {
    Shot shot = {.view = view, .part = whole_picture(view->size), .quality = &choice->quality};
    Error error;
    bool has_more;
    fetcher_end_frame(&choice->fetcher);
    assert_ok(lod_select(&choice->lod, &choice->fetcher, &shot, &error), error);
    Batch *missed = &choice->fetcher.missed;
    missed->count = min_int(missed->count, most_fetched);
    assert_ok(fetcher_load(&choice->fetcher, INFINITY, &has_more, &error), error);
    return has_more;
}

static double choose(Choice *choice, const View *view) {
    while (choose_once(choice, view, FETCH_BATCH))
        continue;
    return (double)lod_triangles(&choice->lod);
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

static void check_balance(const Lod *lod, const Grid *grid) {
    require(lod->count > 0);
    int *owners = map_patches(lod, grid);
    for (size_t at = 0; at < area_of(grid->cols, grid->rows - 1); at++) {
        const int others[2] = {owners[at + 1], owners[at + (size_t)grid->cols]};
        for (int i = 0; i < 2; i++)
            if (owners[at] && others[i])
                assert_between(
                    lod->patches[owners[at] - 1].level - lod->patches[others[i] - 1].level, -1, 1);
    }
    free(owners);
}

TEST(patches_never_overlap_and_stay_balanced_while_their_tiles_come_one_by_one) {
    int choices = 0;
    for (int i = 0; i < 12; i++) {
        int most = i < 10 ? 400 : 1100;
        Grid grid = {most - random_below(370), most - random_below(370), 2, random_between(1, 4)};
        Terrain terrain = rugged_terrain(grid, 2, most / 4.0);
        set_block(&terrain, 1, (Region){0, 0, grid.cols / 2, grid.rows}, 5);
        View view = random_view(&terrain, (Size){640, 360});
        Choice choice;
        choice_open(&choice, &terrain);
        for (bool has_more = true; has_more; choices++) {
            has_more = choose_once(&choice, &view, 2);
            check_balance(&choice.lod, &grid);
        }
        choice_close(&choice);
        terrain_free(&terrain);
    }
    assert_between(choices, 60, 1000);
}

// The same hills, sampled ever more finely.
static Terrain hills(int side) {
    Terrain terrain =
        level_terrain((Grid){side, side, 1024.0 / (side - 1), 1024.0 / (side - 1)}, 1, 120);
    for (int row = 0; row < side; row++)
        for (int col = 0; col < side; col++) {
            float x = (float)col / (float)(side - 1), z = (float)row / (float)(side - 1);
            terrain.held[0][index_of(col, row, side)] =
                60 + 40 * sinf(23 * x) * sinf(17 * z) + 9 * sinf(71 * x + 53 * z);
        }
    return terrain;
}

TEST(the_cost_follows_the_picture_and_not_the_map) {
    double coarsest = 0;
    for (int side = 257; side <= 2049; side = 2 * side - 1) {
        Terrain terrain = hills(side);
        Choice choice;
        choice_open(&choice, &terrain);
        View view = overview(&terrain, 1);
        double triangles = choose(&choice, &view);
        coarsest = side == 257 ? triangles : coarsest;
        assert_between(triangles, 1000, 1.25 * coarsest);
        assert_between((double)choice.lod.pages.asked_for, 1, 10);
        view.size = (Size){4 * view.size.width, 4 * view.size.height};
        assert_between(choose(&choice, &view), 2 * triangles, 16 * triangles);
        view = overview(&terrain, 0);
        assert_between(choose(&choice, &view), 2, 1500);
        view.detail_px = 0;
        if (side <= 1025)
            assert_near(choose(&choice, &view), 2.0 * (side - 1) * (side - 1), 0);
        choice_close(&choice);
        terrain_free(&terrain);
    }
}

TEST(ground_behind_a_ridge_or_behind_the_camera_is_left_out) {
    Terrain terrain = rugged_terrain((Grid){257, 257, 1, 1}, 1, 10);
    set_block(&terrain, 0, (Region){0, 150, 257, 40}, 30);
    terrain.top_m = 30;
    View view =
        plain_view(1, camera_look_at((Vec3){3, 20, 100}, (Vec3){3, 20, 0}, 45), (Size){640, 360});
    Choice choice;
    choice_open(&choice, &terrain);
    require(choose(&choice, &view) > 0);
    int *owners = map_patches(&choice.lod, &terrain.grid);
    for (int row = 0; row < 256; row++)
        if (row < 128 || row >= 240)
            assert_int_equal(owners[index_of(128, row, 257)], 0);
    assert_true(owners[index_of(128, 189, 257)] > 0);
    free(owners);
    choice_close(&choice);
    terrain_free(&terrain);
}

TEST(on_noise_the_detail_gives_way_to_a_limit_and_comes_back) {
    Terrain terrain = level_terrain((Grid){513, 513, 1, 1}, 1, 70);
    for (size_t i = 0; i < grid_samples(&terrain.grid); i++)
        terrain.held[0][i] = (float)random_between(0, 70);
    View view = overview(&terrain, 1);
    Choice choice;
    choice_open(&choice, &terrain);
    choice.quality.most_triangles = 50000;
    assert_true(choose(&choice, &view) <= 50000 && choice.lod.detail_px > 4);
    view.position = 0;
    for (int frame = 0; frame < 200; frame++)
        choose(&choice, &view);
    assert_true(choice.lod.detail_px == 2 && !choice.lod.is_settling);
    choice_close(&choice);
    terrain_free(&terrain);
}

TEST(even_a_detail_of_zero_gives_way_when_its_tiles_have_no_room) {
    Terrain terrain = hills(1025);
    View view = overview(&terrain, 1);
    view.detail_px = 0;
    Choice choice;
    choice_open(&choice, &terrain);
    choice.quality.most_triangles = 4000000;
    choice.quality.most_pages = 16;
    choose(&choice, &view);
    assert_true(choice.lod.detail_px > 0 && !choice.lod.is_overflowing &&
                choice.lod.pages.asked_for <= 16);
    choice_close(&choice);
    terrain_free(&terrain);
}

TEST(walls_stand_only_on_the_sides_that_face_the_eye) {
    Terrain terrain = rugged_terrain((Grid){50, 41, 2, 2}, 1, 15);
    View view = plain_view(1, camera_look_at((Vec3){0, 80, 200}, (Vec3){0}, 45), (Size){640, 360});
    view.mode = MODE_SHADED;
    view.detail_px = 0;
    Choice choice;
    choice_open(&choice, &terrain);
    choose(&choice, &view);
    Walls walls = {0};
    Error error;
    assert_ok(walls_build(&walls, &choice.lod, &choice.fetcher, &view, &error), error);
    assert_int_equal(walls.count, 6 * 49);
    for (size_t i = 0; i < walls.count; i++)
        assert_true(walls.vertices[i].position[2] == 40 - 200 && walls.vertices[i].outward[1] == 1);
    walls_free(&walls);
    choice_close(&choice);
    terrain_free(&terrain);
}

// Level ground is drawn in coarse patches, whose own tiles would put the rim cells away.
TEST(a_hole_is_walled_where_it_is_cut_once_its_tiles_have_come) {
    Terrain terrain = level_terrain((Grid){201, 201, 1, 1}, 1, 1);
    set_block(&terrain, 0, (Region){0, 102, 201, 99}, NAN);
    View view = plain_view(1, camera_look_at((Vec3){0, 80, 200}, (Vec3){0}, 45), (Size){640, 360});
    view.mode = MODE_SHADED;
    Choice choice;
    choice_open(&choice, &terrain);
    choose(&choice, &view);
    Walls walls = {0};
    Error error;
    int rounds = 0;
    for (bool has_more = true; has_more; rounds++) {
        assert_ok(walls_build(&walls, &choice.lod, &choice.fetcher, &view, &error), error);
        assert_ok(fetcher_load(&choice.fetcher, INFINITY, &has_more, &error), error);
    }
    assert_int_equal(rounds, 2);
    int on_rim = 0;
    for (size_t i = 0; i < walls.count; i++)
        on_rim += walls.vertices[i].outward[1] == 1 && walls.vertices[i].position[2] == 1 - 200;
    assert_int_equal(on_rim, 6 * 200);
    walls_free(&walls);
    choice_close(&choice);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(a_hole_is_walled_where_it_is_cut_once_its_tiles_have_come),
          CASE(patches_never_overlap_and_stay_balanced_while_their_tiles_come_one_by_one),
          CASE(the_cost_follows_the_picture_and_not_the_map),
          CASE(ground_behind_a_ridge_or_behind_the_camera_is_left_out),
          CASE(on_noise_the_detail_gives_way_to_a_limit_and_comes_back),
          CASE(even_a_detail_of_zero_gives_way_when_its_tiles_have_no_room),
          CASE(walls_stand_only_on_the_sides_that_face_the_eye))
