// The timeline and the camera.
#include "render/lod/clipping.h"
#include "scene/glide.h"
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

static Pilot pilot_over(const Scenery *scenery, Camera *camera, double position, bool walking) {
    return (Pilot){.camera = camera,
                   .scenery = scenery,
                   .surface = surface_at(scenery->terrain, position, 1),
                   .bounds = terrain_bounds(scenery->terrain, 1),
                   .walking = walking};
}

TEST(a_walker_stays_on_the_map_and_a_flyer_above_it) {
    Terrain terrain = rugged_terrain((Grid){21, 11, 1, 1}, 2, 8);
    Scenery scenery = scenery_of(&terrain);
    Camera camera = camera_look_at((Vec3){500, 3, 0}, (Vec3){0, 0, 0}, 45);
    for (int i = 0; i < 2000; i++) {
        Pilot pilot = pilot_over(&scenery, &camera, random_between(0, 3), i % 100 < 50);
        camera_turn(&camera, random_between(-0.3, 0.3), random_between(-0.3, 0.3));
        pilot_move(&pilot, (Vec3){0, -1, 1}, true, random_between(0, 0.1));
        pilot_settle(&pilot);
        Ground ground;
        bool over_ground = surface_ground(&pilot.surface, camera.eye.x, camera.eye.z, &ground);
        if (pilot.walking)
            assert_true(over_ground && fabs(camera.eye.y - ground.height_m - 1.86) < 1e-9);
        else
            assert_true(camera.eye.y > (over_ground ? ground.height_m : 0));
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
    Pilot pilot = pilot_over(&scenery, &camera, 1, true);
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
        Pilot pilot = pilot_over(&scenery, &camera, 0, false);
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
    Pilot pilot = pilot_over(&scenery, &camera, 1, true);
    pilot_land(&pilot);
    pilot_settle(&pilot);
    assert_near(vec3_length(vec3_sub(camera.eye, (Vec3){-35, EYE_HEIGHT_M, 35})), 0, 1e-9);
    scenery_free(&scenery);
    terrain_free(&terrain);
}

TEST(an_orbit_stops_above_the_level_of_its_target) {
    Terrain terrain = level_terrain((Grid){101, 101, 1, 1}, 1, 1);
    Scenery scenery = scenery_of(&terrain);
    Camera camera = camera_look_at((Vec3){0, 300, 400}, (Vec3){0}, 45);
    Pilot pilot = pilot_over(&scenery, &camera, 1, false);
    for (int i = 0; i < 20; i++)
        pilot_orbit(&pilot, 0, 0.2);
    assert_near(camera.eye.y, 500 * sin(radians(3)), 1e-9);
    assert_near(vec3_length(camera_target(&camera)), 0, 1e-9);
    scenery_free(&scenery);
    terrain_free(&terrain);
}

// Level up to column 50, and from there a bank of 45 degrees.
TEST(steep_ground_stops_a_walker_who_can_still_leave_it_downhill) {
    Terrain terrain = level_terrain((Grid){101, 11, 1, 1}, 1, 50);
    for (int col = 51; col <= 100; col++)
        set_block(&terrain, 0, (Region){col, 0, 1, 11}, (float)col - 50);
    Scenery scenery = scenery_of(&terrain);
    Camera camera = camera_look_at((Vec3){-10, 2, 0}, (Vec3){0, 2, 0}, 45);
    Pilot pilot = pilot_over(&scenery, &camera, 1, true);
    pilot.steepest = 0.5; // which the slope, blending from 0 to 1, passes at column 50
    assert_true(pilot_move(&pilot, (Vec3){0, 0, 1}, true, 3));
    assert_between(camera.eye.x, -0.25, 0);

    camera.eye.x = 10;
    assert_true(pilot_finds_too_steep(&pilot, camera.eye));
    pilot_move(&pilot, (Vec3){0, 0, 1}, true, 1);
    assert_near(camera.eye.x, 10, 0);
    pilot_move(&pilot, (Vec3){0, 0, -1}, true, 2);
    assert_true(camera.eye.x < -5);

    pilot.steepest = 1.01;
    assert_false(pilot_move(&pilot, (Vec3){0, 0, 1}, true, 4));
    assert_true(camera.eye.x > 20);
    scenery_free(&scenery);
    terrain_free(&terrain);
}

TEST(a_flight_ends_looking_at_its_point_at_any_frame_rate) {
    Terrain terrain = level_terrain((Grid){101, 101, 1, 1}, 1, 1);
    Scenery scenery = scenery_of(&terrain);
    for (int steps = 1; steps < 100; steps += 40) {
        Camera camera = camera_look_at((Vec3){-300, 20, 300}, (Vec3){0}, 45);
        Pilot pilot = pilot_over(&scenery, &camera, 1, false);
        Glide glide = glide_between(camera, pilot_destination(&pilot, (Vec3){10, 0, -20}, 30));
        while (glide_advance(&glide, &camera, 1.0 / steps))
            assert_true(camera.eye.y >= 15 - 1e-9);
        assert_near(vec3_length(vec3_sub(camera_target(&camera), (Vec3){10, 0, -20})), 0, 1e-9);
        assert_near(camera.eye.y, 15, 1e-9);
    }
    scenery_free(&scenery);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(an_orbit_stops_above_the_level_of_its_target),
          CASE(steep_ground_stops_a_walker_who_can_still_leave_it_downhill),
          CASE(a_flight_ends_looking_at_its_point_at_any_frame_rate),
          CASE(a_walk_from_beyond_the_map_starts_inside_it),
          CASE(playback_eases_loops_and_ignores_the_frame_rate),
          CASE(without_the_flat_plane_it_goes_there_and_back),
          CASE(framing_holds_every_corner_and_the_planes_hold_every_depth),
          CASE(looking_straight_down_has_north_up),
          CASE(a_walker_stays_on_the_map_and_a_flyer_above_it),
          CASE(a_walker_stops_at_a_hole_even_in_one_long_step),
          CASE(zooming_keeps_the_point_under_the_cursor))
