// The timeline and the camera.
#include "render/lod/clipping.h"
#include "scene/pilot.h"
#include "scene/view.h"
#include "support.h"

static double position_after(Timeline timeline, double seconds, int steps) {
    for (int i = 0; i < steps; i++)
        timeline_advance(&timeline, seconds / steps);
    return timeline.position;
}

TEST(playback_eases_loops_and_ignores_the_frame_rate) {
    Timeline timeline = {.map_count = 2, .playing = true, .speed = 0.25};
    assert_near(position_after(timeline, 6, 1), 1.5, 1e-9);
    assert_near(position_after(timeline, 4.1, 1), 1, 0.002);
    assert_near(position_after(timeline, 14, 1), 0.5, 1e-9);
    for (int i = 0; i < 50; i++) {
        double seconds = random_between(0, 40);
        timeline.no_flat = i % 2;
        assert_near(position_after(timeline, seconds, 1 + random_below(999)),
                    position_after(timeline, seconds, 1), 1e-6);
    }
}

TEST(without_the_flat_plane_it_goes_there_and_back) {
    Timeline timeline = {
        .map_count = 3, .no_flat = true, .playing = true, .speed = 1, .position = 1};
    assert_near(position_after(timeline, 2, 7), 3, 1e-9);
    assert_near(position_after(timeline, 3.5, 7), 1.5, 1e-6);
    timeline.map_count = 1;
    assert_near(position_after(timeline, 3.5, 7), 1, 0);
}

TEST(framing_holds_every_corner_and_the_planes_hold_every_depth) {
    for (int i = 0; i < 100; i++) {
        double side = pow(10, random_between(1, 5.5));
        Box box = {{-side, 50, -side * random_between(0.01, 3)},
                   {side, 50 + side * random_between(0, 2), side}};
        Size size = {100 + random_below(2000), 100 + random_below(2000)};
        Camera camera = camera_framing(box, size, random_between(10, 120), false);
        Clipping clipping = clipping_for(&camera, box);
        Axes axes = camera_axes(&camera);
        for (int corner = 0; corner < 8; corner++) {
            Vec3 p = vec3_sub(box_corner(box, corner), camera.eye);
            double depth = vec3_dot(p, axes.forward), pixel = camera_pixel_m(&camera, size, depth);
            assert_near(vec3_dot(p, axes.right) / pixel, 0, size.width / 2.0);
            assert_near(vec3_dot(p, axes.up) / pixel, 0, size.height / 2.0);
            assert_between(depth, clipping.slices[0].near_m,
                           clipping.slices[clipping.count - 1].far_m);
        }
    }
}

TEST(looking_straight_down_has_north_up) {
    Camera camera = camera_look_at((Vec3){3, 9, 4}, (Vec3){3, 0, 4}, 45);
    assert_near(camera_axes(&camera).up.z, -1, 1e-12);
}

TEST(a_walker_stays_on_the_map_and_a_flyer_above_it) {
    Terrain terrain = rugged_terrain((Grid){21, 11, 1, 1}, 2, 8);
    Scenery scenery = scenery_of(&terrain);
    Camera camera = camera_look_at((Vec3){500, 3, 0}, (Vec3){0, 0, 0}, 45);
    for (int i = 0; i < 2000; i++) {
        Pilot pilot = {&camera, &scenery, surface_at(&terrain, random_between(0, 3), 1),
                       terrain_bounds(&terrain, 1), i % 100 < 50};
        camera_turn(&camera, random_between(-0.3, 0.3), random_between(-0.3, 0.3));
        pilot_move(&pilot, (Vec3){0, -1, 1}, true, random_between(0, 0.1));
        pilot_settle(&pilot);
        Ground ground;
        bool over_ground = surface_ground(&pilot.surface, camera.eye.x, camera.eye.z, &ground);
        if (pilot.walking)
            assert_true(over_ground && fabs(camera.eye.y - ground.height_m - 1.86) < 1e-9);
        else
            assert_true(!over_ground || camera.eye.y > ground.height_m);
    }
    scenery_free(&scenery);
    terrain_free(&terrain);
}

TEST(a_walker_stops_at_a_hole_even_in_one_long_step) {
    Terrain terrain = rugged_terrain((Grid){201, 3, 1, 1}, 1, 1);
    for (int row = 0; row < 3; row++)
        terrain.held[0][index_of(105, row, 201)] = NAN;
    Scenery scenery = scenery_of(&terrain);
    Camera camera = camera_look_at((Vec3){0, 3, 0}, (Vec3){9, 3, 0}, 45);
    Pilot pilot = {&camera, &scenery, surface_at(&terrain, 1, 1), terrain_bounds(&terrain, 1),
                   true};
    pilot_move(&pilot, (Vec3){0, 0, 1}, true, 2);
    assert_between(camera.eye.x, 3.7, 4.00001);
    scenery_free(&scenery);
    terrain_free(&terrain);
}

TEST(zooming_keeps_the_point_under_the_cursor) {
    Terrain terrain = rugged_terrain((Grid){99, 99, 1, 1}, 1, 8);
    Scenery scenery = scenery_of(&terrain);
    for (int top = 0; top < 2; top++) {
        View view = view_defaults().view;
        Camera camera = view_framing(&view, &terrain, top, false);
        Pilot pilot = {&camera, &scenery, surface_at(&terrain, 0, 1), terrain_bounds(&terrain, 1),
                       false};
        Vec3 points[2], origin, direction;
        double height = camera.eye.y;
        for (int i = 0; i < 2; i++) {
            camera_ray(&camera, view.size, 700, 400, &origin, &direction);
            points[i] = vec3_step(origin, direction, -origin.y / direction.y);
            pilot_zoom(&pilot, view.size, 700, 400, 3);
        }
        assert_near(vec3_length(vec3_sub(points[0], points[1])), 0, 1e-6);
        assert_true(camera.eye.y < height / 2);
    }
    scenery_free(&scenery);
    terrain_free(&terrain);
}

TEST(a_walk_from_beyond_the_map_starts_inside_it) {
    Terrain terrain = level_terrain((Grid){101, 101, 1, 1}, 1, 1);
    Scenery scenery = scenery_of(&terrain);
    Camera camera = camera_look_at((Vec3){-300, 200, 300}, (Vec3){0}, 45);
    Pilot pilot = {&camera, &scenery, surface_at(&terrain, 1, 1), terrain_bounds(&terrain, 1),
                   true};
    pilot_land(&pilot);
    pilot_settle(&pilot);
    assert_near(vec3_length(vec3_sub(camera.eye, (Vec3){-35, EYE_HEIGHT_M, 35})), 0, 1e-9);
    scenery_free(&scenery);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(a_walk_from_beyond_the_map_starts_inside_it),
          CASE(playback_eases_loops_and_ignores_the_frame_rate),
          CASE(without_the_flat_plane_it_goes_there_and_back),
          CASE(framing_holds_every_corner_and_the_planes_hold_every_depth),
          CASE(looking_straight_down_has_north_up),
          CASE(a_walker_stays_on_the_map_and_a_flyer_above_it),
          CASE(a_walker_stops_at_a_hole_even_in_one_long_step),
          CASE(zooming_keeps_the_point_under_the_cursor))
