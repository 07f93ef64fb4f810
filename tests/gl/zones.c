// The borders and names of zones, and change since the first map.
#include "drawing.h"
#include "ui/readout.h"
#include "ui/zone_names.h"

// In columns and rows.
static void add_box(Outlines *zones, Xy low, Xy high) {
    Error error;
    Outline *zone = outlines_add(zones, "Pile", &error);
    assert_ok(zone, error);
    Stroke *ring = outline_add_stroke(zone, 5, &error);
    assert_ok(ring, error);
    memcpy(ring->points, (Xy[]){low, {high.x, low.y}, high, {low.x, high.y}, low}, 5 * sizeof(Xy));
    outline_settle(zone);
}

static void open_with_zones(Stage *stage, const Terrain *terrain, const Outlines *zones) {
    stage_open(stage, terrain);
    Error error;
    assert_ok(zone_marks_build(&stage->scenery.zones, zones, &terrain->grid, &error), error);
}

// Both colours of a border have little blue, and ground that has not changed is nearly white.
static View pale_view(double position, Camera camera) {
    View view = plain_view(position, camera, (Size){200, 200});
    view.mode = MODE_CHANGE;
    view.range_m[0] = view.range_m[1] = 1e6;
    view.shadows = SHADOWS_OFF;
    view.sun_deg[1] = 90;
    view.background = BACKGROUND_WHITE;
    return view;
}

static bool is_yellow(const Picture *picture, int x, int y) {
    const uint8_t *rgb = pixel_at(picture, x, y);
    return rgb[0] > 130 && rgb[0] > rgb[2] + 70;
}

TEST(a_border_is_as_wide_at_any_zoom_and_in_its_place) {
    Terrain terrain = level_terrain((Grid){65, 65, 1, 1}, 2, 1);
    Outlines zones = {0};
    add_box(&zones, (Xy){32.3, -1e6}, (Xy){1e6, 1e6});
    Stage stage;
    open_with_zones(&stage, &terrain, &zones);
    for (int zoom = 0; zoom < 4; zoom++) {
        double pixel_m = 0.2 * pow(0.1, zoom);
        Camera camera = camera_above((Vec3){0.3 - 10.5 * pixel_m, 5, 0}, 1, 45);
        camera.ortho_height_m = 200 * pixel_m;
        View view = pale_view(1, camera);
        Picture picture = stage_picture(&stage, &view);
        int ground = pixel_at(&picture, 0, 0)[2];
        for (int y = 0; y < 200; y++)
            for (int x = 0; x < 200; x++) {
                assert_int_equal(is_yellow(&picture, x, y), x == 110);
                assert_int_equal(abs(pixel_at(&picture, x, y)[2] - ground) > 4, abs(x - 110) <= 2);
            }
        picture_free(&picture);
    }
    stage_close(&stage);
    outlines_free(&zones);
    terrain_free(&terrain);
}

// A pixel that shows ground on a border must be painted, whichever variant drew its patch, and one
// that shows other ground must not, whatever lies behind it.
TEST(borders_lie_on_the_ground_that_is_seen) {
    Terrain terrain = rugged_terrain((Grid){257, 257, 1, 1}, 2, 25);
    Outlines zones = {0};
    for (int col = 0; col < 256; col += 32)
        add_box(&zones, (Xy){col, -9}, (Xy){col + 16, 300});
    Stage stage;
    open_with_zones(&stage, &terrain, &zones);
    View view = pale_view(1.4, camera_look_at((Vec3){20, 130, 170}, (Vec3){0, 0, 0}, 40));
    view.exaggeration = 2;
    Picture picture = stage_picture(&stage, &view);
    float *distances = stage_distances(&stage, &view);
    int on_border = 0, painted = 0;
    for (int y = 0; y < 200; y++)
        for (int x = 0; x < 200; x++) {
            double depth_m = distances[index_of(x, y, 200)];
            Vec3 eye, ray;
            camera_ray(&view.camera, view.size, x + 0.5, y + 0.5, &eye, &ray);
            Vec3 at =
                vec3_step(eye, ray, depth_m / vec3_dot(ray, camera_axes(&view.camera).forward));
            if (depth_m == 0 || fabs(at.x) > 120 || fabs(at.z) > 120)
                continue;
            double away_m = fabs(remainder(at.x, 16));
            bool is_on = away_m < 0.2 * camera_pixel_m(&view.camera, view.size, depth_m);
            on_border += is_on;
            painted += is_on && is_yellow(&picture, x, y);
            assert_false(away_m > 5 && is_yellow(&picture, x, y));
        }
    assert_between(on_border, 200, 2000);
    assert_between((double)painted / on_border, 0.97, 1);
    free(distances);
    picture_free(&picture);
    stage_close(&stage);
    outlines_free(&zones);
    terrain_free(&terrain);
}

TEST(each_of_thousands_is_drawn_but_not_in_a_data_mode) {
    Terrain terrain = level_terrain((Grid){400, 400, 1, 1}, 2, 1);
    Outlines zones = {0};
    for (int row = 2; row < 400; row += 8)
        for (int col = 2; col < 400; col += 8)
            add_box(&zones, (Xy){col, row}, (Xy){col + 4, row + 4});
    Stage stage;
    open_with_zones(&stage, &terrain, &zones);
    View plan = plan_view(&terrain, 1, MODE_HILLSHADE), view = pale_view(1, plan.camera);
    view.size = plan.size;
    Picture picture = stage_picture(&stage, &view);
    for (int row = 2; row < 400; row += 8)
        for (int col = 2; col < 400; col += 8)
            assert_true(is_yellow(&picture, col, row + 2) &&
                        !is_yellow(&picture, col + 2, row + 2));
    Picture with = stage_picture(&stage, &plan), without = draw_picture(&terrain, &plan);
    assert_true(share_different(&with, &without, 0) == 0);
    picture_free(&picture);
    picture_free(&with);
    picture_free(&without);
    stage_close(&stage);
    outlines_free(&zones);
    terrain_free(&terrain);
}

static size_t name_vertices(const Scenery *scenery, const View *view) {
    Canvas canvas;
    Error error;
    assert_ok(canvas_create(&canvas, &error), error);
    canvas_begin(&canvas, view->size.width, view->size.height, 1);
    zone_names_draw(&canvas, scenery, view);
    size_t count = canvas.count;
    canvas_free(&canvas);
    return count;
}

TEST(a_name_is_hidden_by_a_hill_or_by_another) {
    Terrain terrain = level_terrain((Grid){65, 65, 1, 1}, 2, 30);
    set_block(&terrain, 1, (Region){0, 45, 65, 3}, 30);
    Outlines zones = {0};
    add_box(&zones, (Xy){30, 30}, (Xy){34, 34});
    Stage stage;
    open_with_zones(&stage, &terrain, &zones);
    View view = pale_view(1, camera_look_at((Vec3){0, 40, 60}, (Vec3){0, 0, 0}, 45));
    size_t one_name = name_vertices(&stage.scenery, &view);
    assert_true(one_name > 0);
    view.position = 2;
    assert_int_equal(name_vertices(&stage.scenery, &view), 0);
    stage_close(&stage);

    add_box(&zones, (Xy){30, 30}, (Xy){34, 34});
    open_with_zones(&stage, &terrain, &zones);
    view.position = 1;
    assert_int_equal(name_vertices(&stage.scenery, &view), one_name);
    stage_close(&stage);
    outlines_free(&zones);
    terrain_free(&terrain);
}

// The last map is over the first and under the second.
TEST(change_is_counted_from_the_first_map_where_it_has_ground) {
    Terrain terrain = level_terrain((Grid){40, 40, 1, 1}, 3, 5);
    set_block(&terrain, 1, grid_region(&terrain.grid), 5);
    set_block(&terrain, 2, grid_region(&terrain.grid), 2);
    set_block(&terrain, 0, (Region){0, 0, 10, 10}, NAN);
    set_block(&terrain, 1, (Region){30, 0, 10, 10}, NAN);
    Stage stage;
    stage_open(&stage, &terrain);
    View view = plan_view(&terrain, 2.5, MODE_CHANGE);
    view.range_m[0] = view.range_m[1] = 4;
    for (int i = 0; i < 3; i++) {
        view.since = i == 1 ? SINCE_PREVIOUS : SINCE_FIRST;
        view.position = i == 2 ? 3 : 2.5;
        Picture picture = stage_picture(&stage, &view);
        const uint8_t *middle = pixel_at(&picture, 20, 20), *corner = pixel_at(&picture, 4, 4);
        assert_true(i == 1 ? middle[0] > middle[2] + 30 : middle[2] > middle[0] + 30);
        assert_int_equal(corner[0] == corner[2] && corner[0] < 110, i != 1);
        assert_int_equal(abs(pixel_at(&picture, 35, 4)[2] - middle[2]) < 4, i == 2);
        Table readout = readout_at(&stage.scenery, &view, (Point){20, 20}, 24);
        assert_string_equal(readout.rows[4].value, i == 1 ? "-3.0000 m" : "+2.0000 m");
        picture_free(&picture);
    }
    stage_close(&stage);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(a_border_is_as_wide_at_any_zoom_and_in_its_place),
          CASE(borders_lie_on_the_ground_that_is_seen),
          CASE(each_of_thousands_is_drawn_but_not_in_a_data_mode),
          CASE(a_name_is_hidden_by_a_hill_or_by_another),
          CASE(change_is_counted_from_the_first_map_where_it_has_ground))
