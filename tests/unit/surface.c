// The exact surface, and rays against it.
#include "support.h"

static Terrain one_cell(float nw, float ne, float sw, float se) {
    Terrain terrain = rugged_terrain((Grid){2, 2, 1, 1}, 1, 10);
    memcpy(terrain.held[0], (float[]){nw, ne, sw, se}, 4 * sizeof(float));
    return terrain;
}

static Ground ground_at(const Terrain *terrain, double position, double x, double z) {
    Surface surface = surface_at(terrain, position, 1);
    Ground ground;
    require(surface_ground(&surface, x, z, &ground));
    return ground;
}

TEST(cells_split_from_north_west_to_south_east) {
    Terrain terrain = one_cell(0, 8, 4, 0);
    assert_near(ground_at(&terrain, 1, 0, 0).height_m, 0, 1e-12);
    assert_near(ground_at(&terrain, 1, 0.25, -0.25).height_m, 4, 1e-12);
    assert_near(ground_at(&terrain, 1, -0.25, 0.25).height_m, 2, 1e-12);
    assert_near(ground_at(&terrain, 1, 0.5, -0.5).height_m, 8, 1e-12);
    Surface surface = surface_at(&terrain, 1, 1);
    Ground ground;
    assert_false(surface_ground(&surface, 0.5001, 0, &ground));
    assert_false(surface_ground(&surface, NAN, 1e300, &ground));
    terrain_free(&terrain);
}

TEST(slopes_blend_and_normals_do_not) {
    Terrain terrain = one_cell(0, 4, 0, 4); // 76 degrees
    assert_near(degrees(acos(slope_normal(ground_at(&terrain, 0.5, 0, 0).slope).y)), 63.435, 1e-3);
    terrain_free(&terrain);
}

TEST(the_timeline_runs_from_the_floor_through_each_map_and_back) {
    Terrain terrain = rugged_terrain((Grid){5, 3, 7, 2}, 3, 100);
    terrain.floor_m = -20;
    double keys[] = {-20, terrain.held[0][7], terrain.held[1][7], terrain.held[2][7], -20};
    for (int quarter = 0; quarter <= 16; quarter++) {
        int whole = min_int(quarter / 4, 3);
        assert_near(ground_at(&terrain, quarter / 4.0, 0, 0).height_m,
                    lerp(keys[whole], keys[whole + 1], quarter / 4.0 - whole), 1e-9);
    }
    terrain_free(&terrain);
}

TEST(a_plane_has_one_slope_up_to_its_edges) {
    Terrain terrain = rugged_terrain((Grid){6, 4, 5, 2}, 1, 100);
    for (int row = 0; row < 4; row++)
        for (int col = 0; col < 6; col++)
            terrain.held[0][index_of(col, row, 6)] = (float)(10 * col + 3 * row);
    Surface surface = surface_at(&terrain, 1, 3);
    for (int i = 0; i < 24; i++) {
        assert_near(slope_of_sample(&surface, i % 6, i / 6).x, 6, 1e-12);
        assert_near(slope_of_sample(&surface, i % 6, i / 6).z, 4.5, 1e-12);
    }
    terrain_free(&terrain);
}

TEST(a_ray_stops_at_the_first_ground) {
    Terrain terrain = rugged_terrain((Grid){70, 45, 2, 3}, 2, 40);
    Surface surface = surface_at(&terrain, 1.3, 2);
    for (int i = 0; i < 300; i++) {
        Vec3 eye = {random_between(-60, 60), random_between(81, 120), random_between(-60, 60)}, hit;
        Vec3 aim = {i % 9 ? random_between(-60, 60) : eye.x, -1,
                    i % 6 ? random_between(-60, 60) : eye.z};
        require(raycast(&surface, eye, vec3_unit(vec3_sub(aim, eye)), &hit));
        Ground ground;
        for (int step = 0; step <= 200; step++) {
            Vec3 p = vec3_step(eye, vec3_sub(hit, eye), step / 200.0);
            require(surface_ground(&surface, p.x, p.z, &ground) && p.y > ground.height_m - 1e-6);
        }
        assert_near(hit.y, ground.height_m, 1e-6);
        assert_false(raycast(&surface, eye, (Vec3){0.6, 0.8, 0}, &hit));
    }
    terrain_free(&terrain);
}

RUN_TESTS(CASE(cells_split_from_north_west_to_south_east), CASE(slopes_blend_and_normals_do_not),
          CASE(the_timeline_runs_from_the_floor_through_each_map_and_back),
          CASE(a_plane_has_one_slope_up_to_its_edges), CASE(a_ray_stops_at_the_first_ground))
