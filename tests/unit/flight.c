// The view between the keys of a path, and the lift that keeps its camera out of the ground.
#include "jobs/reel.h"
#include "options/path_file.h"
#include "support.h"

// A film of a path, or with no text of the options alone. It points into itself.
typedef struct {
    Options options;
    Reel reel;
} Planned;

static void plan(Planned *film, const Terrain *terrain, const char *text) {
    Error error;
    Options *options = &film->options;
    options->path = "path.txt";
    for (int map = 0; map < terrain->map_count; map++)
        assert_ok(paths_add(&options->maps, "map", &error), error);
    assert_ok(path_text_read(options, text, &(OptionSet){0}, &error), error);
    assert_ok(reel_plan(&film->reel, &options->view, &options->film, terrain, &error), error);
}

static void unplan(Planned *film) {
    reel_free(&film->reel);
    options_free(&film->options);
    film->options = options_defaults();
}

static View at(const Planned *film, double time_s) {
    return flight_view(&film->reel.flight, time_s);
}

static Terrain plain(int maps) {
    return level_terrain((Grid){41, 41, 10, 10}, maps, 50);
}

static double apart(Vec3 a, Vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

TEST(the_spline_has_the_values_of_pchip) {
    // Secants of 2 and 1/2, over 1 s and 2 s: (5 + 4) / (5 / 2 + 4 / 0.5).
    Knot knots[] = {{0, NAN}, {0, 0}, {1, 2}, {3, 3}, {4, 1}};
    assert_near(spline_slope(knots[1], knots[2], knots[3]), 6.0 / 7, 1e-15);
    assert_near(cubic_value(spline_cubic(knots), 0.5), 1 - 3.0 / 28, 1e-15);
    assert_near(cubic_value(spline_cubic(knots + 1), 2), 2.5 + 3.0 / 14, 1e-15);
}

TEST(numbers_glide_and_what_is_off_or_no_number_switches_at_its_key) {
    Terrain terrain = plain(2);
    Planned film = {.options = options_defaults()};
    plan(&film, &terrain,
         "1 --sun 350,10 --fov 40 --snow none\n"
         "3 --sun 30,50 --fov 60 --water 4 --contours 2 --snow 9 --mode slope --exaggerate 3\n"
         "5 --water 8 --reset contours,mode\n");
    assert_near(at(&film, 0).sun_deg[0], 350, 0);
    View view = at(&film, 2);
    assert_near(fmod(view.sun_deg[0], 360), 10, 1e-12);
    assert_near(view.sun_deg[1], 30, 1e-12);
    assert_near(view.camera.fov_deg, 50, 1e-12);
    assert_near(view.exaggeration, 2, 1e-12);
    view = at(&film, 2.999);
    assert_true(isnan(view.water_m) && isinf(view.snow_m) && view.contour_m == 0);
    assert_int_equal(view.mode, MODE_SHADED);
    view = at(&film, 4);
    assert_near(view.water_m, 6, 1e-12);
    assert_true(view.contour_m == 2 && view.mode == MODE_SLOPE && view.sun_deg[0] == 30);
    view = at(&film, 5);
    assert_true(view.contour_m == 0 && view.mode == MODE_SHADED && view.snow_m == 9);
    unplan(&film);
    terrain_free(&terrain);
}

static Vec3 random_point(double reach) {
    return (Vec3){random_between(-reach, reach), 300 + random_between(-reach, reach),
                  random_between(-reach, reach)};
}

// Some legs keep the eye, some the target, and some both; and some keys look straight down.
static void write_random_path(char *text, size_t size, int keys) {
    Vec3 eye = random_point(200), target = random_point(200);
    double time_s = 0;
    *text = '\0';
    for (int key = 0; key < keys; key++) {
        if (random_below(4) > 0)
            eye = random_point(200);
        if (random_below(2) > 0)
            target = random_point(random_below(2) ? 200 : 20);
        if (random_below(8) == 0)
            target = (Vec3){eye.x, eye.y - 50, eye.z};
        text_append(text, size, "%g --eye %g,%g,%g --target %g,%g,%g\n", time_s, eye.x, eye.y,
                    eye.z, target.x, target.y, target.z);
        time_s += random_between(0.5, 5);
    }
}

// The second difference over a short time, which for a kink is the jump in speed.
static double jerk_at(const Planned *film, double time_s) {
    const double step_s = 1e-6;
    Vec3 sums[3] = {0};
    for (int i = -1; i <= 1; i++) {
        Camera camera = at(film, time_s + i * step_s).camera;
        Axes axes = camera_axes(&camera);
        const Vec3 parts[3] = {vec3_scale(camera.eye, 0.01), axes.forward, axes.up};
        for (int part = 0; part < 3; part++)
            sums[part] = vec3_step(sums[part], parts[part], (i == 0 ? -2 : 1) / step_s);
    }
    return vec3_length(sums[0]) + vec3_length(sums[1]) + vec3_length(sums[2]);
}

TEST(the_camera_passes_through_its_keys_with_no_kink_jump_or_overshoot) {
    Terrain terrain = plain(1);
    Planned film = {.options = options_defaults()};
    for (int round = 0; round < 40; round++) {
        char text[2048];
        write_random_path(text, sizeof text, 8);
        plan(&film, &terrain, text);
        const CourseKey *keys = film.options.film.course.keys;
        for (int key = 0; key < 8; key++) {
            View still = view_resolve(&keys[key].options, &terrain, false);
            View frame = at(&film, keys[key].time_s);
            assert_memory_equal(&frame.camera, &still.camera, sizeof(Camera));
            assert_between(jerk_at(&film, keys[key].time_s), 0, 0.01);
        }
        for (int leg = 0; leg < 7; leg++) {
            const double *from = keys[leg].options.eye, *to = keys[leg + 1].options.eye;
            Camera last = at(&film, keys[leg].time_s).camera;
            for (int step = 1; step <= 100; step++) {
                double time_s = lerp(keys[leg].time_s, keys[leg + 1].time_s, step / 100.0);
                Camera next = at(&film, time_s).camera;
                assert_between(next.eye.x, fmin(last.eye.x, to[0]) - 1e-9,
                               fmax(last.eye.x, to[0]) + 1e-9);
                assert_between(next.eye.y, fmin(from[1], to[1]) - 1e-9,
                               fmax(from[1], to[1]) + 1e-9);
                assert_between(apart(camera_axes(&next).right, camera_axes(&last).right), 0, 0.2);
                last = next;
            }
        }
        unplan(&film);
    }
    terrain_free(&terrain);
}

TEST(a_subject_stays_in_the_middle_a_look_back_turns_evenly_and_equal_keys_hold) {
    Terrain terrain = plain(1);
    Planned film = {.options = options_defaults()};
    plan(&film, &terrain,
         "0 --eye 0,900,3000 --target 0,0,0\n2 --eye 400,200,0\n5 --eye 0,90,-300\n6\n8 --eye "
         "9,99,-9");
    Camera camera = at(&film, 1.3).camera, held = at(&film, 5).camera;
    assert_near(apart(camera_axes(&camera).forward, vec3_unit(vec3_scale(camera.eye, -1))), 0,
                1e-12);
    camera = at(&film, 5.37).camera;
    assert_near(apart(camera.eye, held.eye), 0, 0);
    assert_near(apart(camera_target(&camera), camera_target(&held)), 0, 1e-12);
    unplan(&film);

    plan(&film, &terrain, "0 --eye 0,90,0 --target 0,90,-10\n4 --target 0,90,5000");
    assert_near(degrees(at(&film, 1).camera.yaw), 180 * 5 / 32.0, 1e-9);
    assert_near(at(&film, 2).camera.pitch, 0, 0);
    unplan(&film);

    plan(&film, &terrain, "0 --eye 0,90,0 --target -1,90,1\n4 --target 1,90,1");
    assert_near(fabs(degrees(at(&film, 2).camera.yaw)), 180, 1e-9);
    unplan(&film);
    terrain_free(&terrain);
}

TEST(it_is_orthographic_from_one_top_key_to_the_next) {
    Terrain terrain = plain(1);
    Planned film = {.options = options_defaults()};
    plan(&film, &terrain,
         "0 --eye 0,90,200 --target 0,0,0\n2 --top --fov 90 --eye 0,150,0\n"
         "4 --eye 40,400,0 --exaggerate 2\n6 --eye 0,190,200 --target 0,0,0");
    assert_near(at(&film, 1.999).camera.ortho_height_m, 0, 0);
    assert_near(degrees(at(&film, 1.999).camera.pitch), -90, 0.01);
    assert_near(at(&film, 2).camera.ortho_height_m, 200, 1e-9);
    assert_between(at(&film, 3).camera.ortho_height_m, 300, 500);
    assert_near(at(&film, 3).camera.eye.x, 20, 1e-9);
    assert_near(at(&film, 4).camera.ortho_height_m, 600, 1e-9);
    assert_near(at(&film, 6).camera.ortho_height_m, 0, 0);
    unplan(&film);
    terrain_free(&terrain);
}

static void date_maps(Terrain *terrain, const double days[3]) {
    for (int map = 0; map < 3; map++) {
        snprintf(terrain->facts[map].date, sizeof terrain->facts[map].date, "1970");
        terrain->facts[map].day = days[map];
    }
}

static void assert_positions(Planned *film, const Terrain *terrain, const char *text, int frames,
                             const double *positions) {
    film->options.film.fps = 1;
    plan(film, terrain, text);
    assert_int_equal(film->reel.frames, frames);
    for (int frame = 0; frame < frames; frame++)
        assert_near(reel_view(&film->reel, frame).position, positions[frame], 1e-12);
    unplan(film);
}

TEST(the_morph_follows_the_keys_the_dates_the_duration_or_the_speed) {
    Terrain terrain = plain(3);
    Planned film = {.options = options_defaults()};
    assert_positions(&film, &terrain, "0 --speed 0.5\n3", 4, (double[]){0, 0.5, 1, 1.5});
    film.options.view.view.position = 2;
    assert_positions(&film, &terrain, "0\n1.5", 3, (double[]){2, 2, 2});
    film.options.film.duration_s = 2;
    assert_positions(&film, &terrain, "0 --at 1\n9 --at 2", 3, (double[]){1, 1.5, 2});
    film.options.film.duration_s = 4;
    assert_positions(&film, &terrain, "", 4, (double[]){0, 1, 2, 3});
    film.options.film.once = true;
    assert_positions(&film, &terrain, "0 --at 3\n4", 5, (double[]){1, 1.5, 2, 2.5, 3});

    date_maps(&terrain, (double[]){0, 10, 40});
    assert_positions(&film, &terrain, "0 --at 1\n4 --at 3", 5,
                     (double[]){1, 2, 2 + 1 / 3.0, 2 + 2 / 3.0, 3});
    date_maps(&terrain, (double[]){0, 10, 10});
    film.options.film.once = true;
    film.options.view.speed = 1;
    assert_positions(&film, &terrain, "", 3, (double[]){1, 1.5, 3});
    terrain_free(&terrain);
}

// Each second for 12 s, 10 m above the ground but for a ridge at 6 s; with keys at both ends.
static Lift lift_over_ridge(int key) {
    Sounding soundings[13];
    for (int i = 0; i < COUNT_OF(soundings); i++)
        soundings[i] = (Sounding){
            .time_s = i, .headroom_m = i == 6 ? -7 : 10, .is_key = i % 12 == 0 || i == key};
    Lift lift;
    Error error;
    LiftRequest request = {.soundings = soundings, .count = COUNT_OF(soundings), .clearance_m = 1};
    assert_ok(lift_fit(&lift, &request, &error), error);
    return lift;
}

TEST(the_lift_climbs_before_a_ridge_but_not_before_a_key) {
    Lift lift = lift_over_ridge(0);
    static const double wanted_m[] = {0, 0, 0, 5, 10, 10, 10, 10, 10, 5, 0, 0, 0};
    for (int i = 0; i < COUNT_OF(wanted_m); i++)
        assert_near(lift_at(&lift, i), wanted_m[i], 1e-12);
    assert_near(lift.first_s, 6, 0);
    assert_near(lift.highest_m, 10, 0);
    lift_free(&lift);
    lift = lift_over_ridge(5);
    assert_near(lift_at(&lift, 4.5), 0, 0);
    assert_near(lift_at(&lift, 5), 0, 0);
    assert_near(lift_at(&lift, 6), 10, 0);
    lift_free(&lift);
}

static void assert_above_ground(const Reel *reel) {
    for (int frame = 0; frame < reel->frames; frame++) {
        View view = reel_view(reel, frame);
        for (WipeSide side = 0; side < WIPE_SIDES; side++) {
            View own = view_of_side(&view, reel->terrain->map_count, side);
            Surface surface = surface_at(reel->terrain, own.position, own.exaggeration);
            Ground ground = {0};
            surface_ground(&surface, view.camera.eye.x, view.camera.eye.z, &ground);
            assert_true(view.camera.eye.y > ground.height_m);
        }
    }
}

TEST(no_frame_is_under_moving_ground_and_keys_above_it_stay) {
    Terrain terrain = rugged_terrain((Grid){81, 81, 5, 5}, 2, 60);
    punch_voids(&terrain);
    Planned film = {.options = options_defaults()};
    for (int round = 0; round < 20; round++) {
        char text[2048] = "";
        for (int key = 0; key < 6; key++)
            text_append(text, sizeof text, "%d --eye %g,%g,%g --at %g --exaggerate %g %s\n", key,
                        random_between(-250, 250), random_between(-10, 90),
                        random_between(-250, 250), random_between(0, 3), random_between(0.5, 4),
                        random_below(4) ? "--reset wipe" : "--wipe 0.5");
        plan(&film, &terrain, text);
        assert_above_ground(&film.reel);
        for (int key = 0; key < 6; key++) {
            View given = at(&film, key), frame = reel_view(&film.reel, 30 * key);
            if (lift_headroom_m(&given, &terrain) > 0)
                assert_memory_equal(&frame.camera, &given.camera, sizeof(Camera));
        }
        unplan(&film);
    }

    plan(&film, &terrain, "0 --at 1 --eye -99,-5,0\n2 --eye 0,-1,0\n5\n7 --eye 99,-90,0");
    for (int frame = 60; frame <= 150; frame++)
        assert_near(reel_view(&film.reel, frame).camera.eye.y,
                    reel_view(&film.reel, 60).camera.eye.y, 0);
    unplan(&film);
    terrain_free(&terrain);
}

TEST(a_low_orbit_is_lifted_with_no_jitter_keeps_its_target_and_still_loops) {
    Terrain terrain = rugged_terrain((Grid){81, 81, 5, 5}, 2, 60);
    Planned film = {.options = options_defaults()};
    film.options.film.orbit_deg = 360;
    memcpy(film.options.view.eye, (double[]){0, -1, 150}, sizeof(double[3]));
    memcpy(film.options.view.target, (double[]){0, -5, 0}, sizeof(double[3]));
    plan(&film, &terrain, "");
    assert_above_ground(&film.reel);
    int frames = film.reel.frames;
    for (int frame = 0; frame < frames; frame++) {
        Camera camera = reel_view(&film.reel, frame).camera;
        assert_near(apart(camera_target(&camera), (Vec3){0, -5, 0}), 0, 1e-9);
        double bend_m = reel_view(&film.reel, (frame + 1) % frames).camera.eye.y +
                        reel_view(&film.reel, (frame + frames - 1) % frames).camera.eye.y -
                        2 * camera.eye.y;
        assert_near(bend_m, 0, 6 * film.reel.lift.highest_m / (60 * 60)); // over cells of 2 s
    }
    unplan(&film);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(the_spline_has_the_values_of_pchip),
          CASE(numbers_glide_and_what_is_off_or_no_number_switches_at_its_key),
          CASE(the_camera_passes_through_its_keys_with_no_kink_jump_or_overshoot),
          CASE(a_subject_stays_in_the_middle_a_look_back_turns_evenly_and_equal_keys_hold),
          CASE(it_is_orthographic_from_one_top_key_to_the_next),
          CASE(the_morph_follows_the_keys_the_dates_the_duration_or_the_speed),
          CASE(the_lift_climbs_before_a_ridge_but_not_before_a_key),
          CASE(no_frame_is_under_moving_ground_and_keys_above_it_stay),
          CASE(a_low_orbit_is_lifted_with_no_jitter_keeps_its_target_and_still_loops))
