// The real shaders against the CPU's surface.
#include "drawing.h"

static void compare_plan(const Terrain *terrain, const View *view) {
    Picture picture = draw_picture(terrain, view);
    Surface surface = view_surface(view, terrain);
    for (int row = 0; row < picture.rows; row++)
        for (int col = 0; col < picture.cols; col++) {
            Vec3 at, down;
            Ground ground;
            camera_ray(&view->camera, view->size, col + 0.5, row + 0.5, &at, &down);
            require(surface_ground(&surface, at.x, at.z, &ground));
            assert_near(grid_col(&terrain->grid, at.x), col, 0.006);
            Vec3 normal = slope_normal(ground.slope);
            const uint8_t *got = pixel_at(&picture, col, row);
            if (view->mode == MODE_HILLSHADE) {
                assert_near(got[0], 255 * fmax(vec3_dot(normal, view_sun(view)), 0), 1.5);
                continue;
            }
            assert_near(got[0], 127.5 * (normal.x + 1), 1.5);
            assert_near(got[1], 127.5 * (normal.y + 1), 1.5);
            assert_near(got[2], 127.5 * (normal.z + 1), 1.5);
        }
    picture_free(&picture);
}

TEST(normals_and_light_are_right_at_every_weight) {
    Terrain terrain = rugged_terrain((Grid){75, 41, 3, 3}, 3, 60);
    for (int i = 0; i < 12; i++) {
        View view = plan_view(&terrain, i < 5 ? i : random_between(0, 4),
                              i % 2 ? MODE_HILLSHADE : MODE_NORMALS);
        view.detail_px = 0;
        view.exaggeration = random_between(0.5, 4);
        view.sun_deg[0] = random_between(0, 360);
        view.camera = view_framing(&view, &terrain, true, false);
        compare_plan(&terrain, &view);
    }
    terrain_free(&terrain);
}

TEST(a_ramp_of_oblong_cells_is_lit_evenly_to_its_edges) {
    Terrain terrain = rugged_terrain((Grid){4, 3, 5, 2}, 1, 19);
    for (int row = 0; row < 3; row++)
        for (int col = 0; col < 4; col++)
            terrain.held[0][index_of(col, row, 4)] = (float)(5 * col + 2 * row);
    View view =
        plain_view(1, camera_look_at((Vec3){-20, 30, -20}, (Vec3){0, 9, 0}, 45), (Size){99, 99});
    Picture picture = draw_picture(&terrain, &view);
    int drawn = 0;
    for (int i = 0; i < 99 * 99; i++) {
        const uint8_t *got = pixel_at(&picture, i % 99, i / 99);
        drawn += got[1] > 0;
        assert_true(got[1] == 0 ||
                    (abs(got[0] - 54) <= 1 && abs(got[1] - 201) <= 1 && abs(got[2] - 54) <= 1));
    }
    assert_true(drawn > 500);
    picture_free(&picture);
    terrain_free(&terrain);
}

// A sample with no neighbour to its east or west has no slope that way.
static bool is_near_stranded_sample(const Surface *surface, int col, int row) {
    const Grid *grid = &surface->terrain->grid;
    for (int r = max_int(row - 2, 0); r <= min_int(row + 2, grid->rows - 1); r++)
        for (int c = max_int(col - 2, 0); c <= min_int(col + 2, grid->cols - 1); c++)
            if (!is_void_in_any(surface->terrain, c, r) && slope_of_sample(surface, c, r).x == 0)
                return true;
    return false;
}

TEST(holes_are_cut_per_triangle_and_leave_no_rim) {
    Terrain terrain = rugged_terrain((Grid){41, 31, 2, 2}, 2, 20);
    for (int i = 0; i < 2 * 41 * 31; i++)
        terrain.held[i % 2][i / 2] = (float)(8000 + i / 2 % 41 * 2);
    terrain.floor_m = 8000;
    terrain.top_m = 8080;
    punch_voids(&terrain);
    View view = plan_view(&terrain, 1.5, MODE_NORMALS);
    view.size = (Size){41 * 6, 31 * 6};
    Picture picture = draw_picture(&terrain, &view);
    Surface surface = view_surface(&view, &terrain);
    for (int y = 0; y < picture.rows; y++)
        for (int x = 0; x < picture.cols; x++) {
            Vec3 origin, direction;
            camera_ray(&view.camera, view.size, x + 0.5, y + 0.5, &origin, &direction);
            Ground ground;
            bool is_on_diagonal = x % 6 == y % 6;
            if (!is_on_diagonal && !is_near_stranded_sample(&surface, x / 6, y / 6))
                assert_near(pixel_at(&picture, x, y)[0],
                            surface_ground(&surface, origin.x, origin.z, &ground) ? 37.3 : 0, 1);
        }
    picture_free(&picture);
    terrain_free(&terrain);
}

TEST(depths_are_exact_on_a_tiny_map_and_a_vast_one) {
    for (int vast = 0; vast < 2; vast++) {
        double cell = vast ? 2000 : 0.2, position = random_between(1, 2);
        Terrain terrain = rugged_terrain((Grid){101, 90, cell, cell}, 2, 10 * cell);
        Surface surface = surface_at(&terrain, position, 1);
        Vec3 eye = {0, height_of_sample(&surface, 50, 80) + (vast ? 1.86 : 0.5),
                    grid_z(&terrain.grid, 80)};
        View view =
            plain_view(position, camera_look_at(eye, (Vec3){0, 2 * cell, 0}, 60), (Size){320, 200});
        view.detail_px = 0;
        float *distances = draw_distances(&terrain, &view);
        assert_between(worst_screen_error(&terrain, &view, distances), 0, 0.1);
        assert_int_equal(count_cracks(&terrain, &view, distances), 0);
        free(distances);
        terrain_free(&terrain);
    }
}

RUN_TESTS(CASE(normals_and_light_are_right_at_every_weight),
          CASE(a_ramp_of_oblong_cells_is_lit_evenly_to_its_edges),
          CASE(holes_are_cut_per_triangle_and_leave_no_rim),
          CASE(depths_are_exact_on_a_tiny_map_and_a_vast_one))
