// Level of detail, as the real shaders draw it.
#include "drawing.h"

static const Size SMALL = {240, 136};

static void check_view(Stage *stage, const View *view) {
    const Terrain *terrain = stage->scenery.terrain;
    float *distances = stage_distances(stage, view);
    assert_between(worst_screen_error(terrain, view, distances), 0, view->detail_px);
    assert_int_equal(count_cracks(terrain, view, distances), 0);
    free(distances);
}

TEST(any_view_of_any_grid_is_within_the_bound_and_has_no_cracks) {
    for (int i = 0; i < 4; i++) {
        Grid grid = {150 + random_below(300), 150 + random_below(300), 2, random_between(1, 3)};
        Terrain terrain = rugged_terrain(grid, 2, 70);
        set_block(&terrain, 1, (Region){grid.cols / 3, grid.rows / 3, 40, 25}, 70);
        if (i == 3)
            punch_voids(&terrain);
        Stage stage;
        stage_open(&stage, &terrain);
        for (int k = 0; k < 5; k++) {
            View view = random_view(&terrain, SMALL);
            view.detail_px = k ? 2 : 6;
            check_view(&stage, &view);
        }
        stage_close(&stage);
        terrain_free(&terrain);
    }
}

// The step runs one cell inside a node. Its level neighbour has no error of its own, but if it
// stays coarse, closing the seam between them slides a vertex along the step's foot, and bends the
// step.
TEST(a_node_answers_for_a_cliff_just_beyond_its_seam) {
    Terrain terrain = level_terrain((Grid){65, 65, 1, 1}, 1, 10);
    set_block(&terrain, 0, (Region){33, 0, 32, 65}, 10);
    Scenery scenery = scenery_of(&terrain);
    Error error;
    const Tile *tile = pyramid_acquire(&scenery.pyramid, (TileKey){.id.level = 1}, &error);
    assert_ok(tile, error);
    static const double errors_m[] = {0, 5, 5, 0};
    for (int i = 0; i < COUNT_OF(errors_m); i++)
        assert_near(tile->nodes[node_index((NodeId){1, 2 + i, 3})].error_m, errors_m[i], 0);
    pyramid_release(&scenery.pyramid, tile);
    scenery_free(&scenery);
    terrain_free(&terrain);
}

// How far the ground under any pixel has moved between two frames, in pixels across the slope.
static double worst_jump(const View *view, const float *before, const float *after) {
    double worst = 0;
    int width = view->size.width;
    for (size_t i = (size_t)width; i < area_of(width, view->size.height - 1); i++) {
        float low = before[i], high = before[i];
        for (int k = 0; k < 4; k++) {
            size_t step = k < 2 ? 1 : (size_t)width;
            float near = before[k % 2 ? i + step : i - step];
            low = min_float(low, near);
            high = max_float(high, near);
        }
        double pixel_m = camera_pixel_m(&view->camera, view->size, before[i]);
        if (low > 0 && high - low < 8 * pixel_m)
            worst = fmax(worst, fabsf(after[i] - before[i]) / fmax(high - low, pixel_m));
    }
    return worst;
}

// Over a time from 0 to 1, the ground rises and morphs and the camera closes in.
static View flight_at(double time) {
    Vec3 eye = vec3_scale((Vec3){10, 130, 130}, 1 - 0.3 * time);
    View view = plain_view(0.3 + 1.5 * time, camera_look_at(eye, (Vec3){0}, 45), SMALL);
    view.detail_px = 1.5;
    return view;
}

static size_t triangles_at(Stage *stage, double time) {
    View view = flight_at(time);
    free(stage_distances(stage, &view));
    return renderer_facts(stage->renderer).triangles;
}

// Finds instants at which the patches change, and compares the frames just before and after.
TEST(nothing_pops_from_frame_to_frame) {
    Terrain terrain = rugged_terrain((Grid){257, 257, 1, 1}, 2, 60);
    Stage stage;
    stage_open(&stage, &terrain);
    int changes = 0;
    for (int step = 0; step < 25; step++) {
        double times[2] = {step / 25.0, (step + 1) / 25.0};
        size_t at_first = triangles_at(&stage, times[0]);
        changes += triangles_at(&stage, times[1]) != at_first;
        for (int i = 0; i < 14; i++) {
            double middle = (times[0] + times[1]) / 2;
            times[triangles_at(&stage, middle) != at_first] = middle;
        }
        View views[2] = {flight_at(times[0]), flight_at(times[1])};
        float *before = stage_distances(&stage, &views[0]),
              *after = stage_distances(&stage, &views[1]);
        assert_between(worst_jump(&views[0], before, after), 0, 0.1);
        free(before);
        free(after);
    }
    assert_between(changes, 8, 25);
    stage_close(&stage);
    terrain_free(&terrain);
}

TEST(a_spike_of_one_sample_is_kept) {
    Terrain terrain = level_terrain((Grid){513, 513, 1, 1}, 2, 100);
    set_block(&terrain, 1, (Region){301, 203, 1, 1}, 100);
    View view = plain_view(2, camera_look_at((Vec3){45, 50, 247}, (Vec3){45, 50, -53}, 25),
                           (Size){301, 301});
    float *distances = draw_distances(&terrain, &view);
    assert_near(distances[index_of(150, 60, 301)], 300, 1);
    free(distances);
    terrain_free(&terrain);
}

TEST(relief_too_low_for_triangles_keeps_its_shading) {
    Terrain terrain = level_terrain((Grid){257, 257, 1, 1}, 1, 1);
    for (size_t i = 0; i < grid_samples(&terrain.grid); i++)
        terrain.held[0][i] = (float)(0.3 + 0.3 * sin((double)(i % 257) * 0.6));
    Stage stage;
    stage_open(&stage, &terrain);
    View view = plan_view(&terrain, 1, MODE_NORMALS);
    Picture coarse = stage_picture(&stage, &view);
    assert_between((double)renderer_facts(stage.renderer).triangles, 2, 10000);
    view.detail_px = 0;
    Picture exact = stage_picture(&stage, &view);
    assert_between(share_different(&coarse, &exact, 2), 0, 0.02);
    assert_true(pixel_at(&coarse, 21, 100)[0] < 110 && pixel_at(&coarse, 26, 100)[0] > 145);
    picture_free(&coarse);
    picture_free(&exact);
    stage_close(&stage);
    terrain_free(&terrain);
}

TEST(each_of_many_maps_is_drawn_from_its_own_tiles) {
    Terrain terrain = level_terrain((Grid){70, 70, 1, 1}, MAX_MAPS, MAX_MAPS);
    for (int map = 0; map < MAX_MAPS; map++)
        set_block(&terrain, map, (Region){0, 0, 70, 70}, (float)map + 1);
    Stage stage;
    stage_open(&stage, &terrain);
    for (int i = 0; i < 60; i++) {
        View view = plain_view(random_between(0, MAX_MAPS),
                               camera_look_at((Vec3){0, 100, 0}, (Vec3){0}, 20), (Size){9, 9});
        float *distances = stage_distances(&stage, &view);
        assert_near(distances[40], 100 - view.position, 1e-3);
        Error error;
        assert_ok(renderer_prefetch(stage.renderer, random_below(MAX_MAPS), &error), error);
        free(distances);
    }
    stage_close(&stage);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(any_view_of_any_grid_is_within_the_bound_and_has_no_cracks),
          CASE(a_node_answers_for_a_cliff_just_beyond_its_seam),
          CASE(nothing_pops_from_frame_to_frame), CASE(a_spike_of_one_sample_is_kept),
          CASE(relief_too_low_for_triangles_keeps_its_shading),
          CASE(each_of_many_maps_is_drawn_from_its_own_tiles))
