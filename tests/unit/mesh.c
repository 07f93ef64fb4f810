// The mesher, and the shapes that are built on it.
#include "mesh/model.h"
#include "mesh/seamless.h"
#include "mesh/solid.h"
#include "mesh/triangulate.h"
#include "support.h"

static const Pose BOTH[2] = {{.maps = {0, 0}, .weights = {1, 0}},
                             {.maps = {1, 1}, .weights = {1, 0}}};

typedef bool Method(const MeshOptions *options, Triangulation *result, Error *error);

// For every map of the terrain.
static bool try_method(Method *method, const Terrain *terrain, MeshOptions options,
                       Triangulation *mesh, Error *error) {
    options.terrain = terrain;
    options.poses = BOTH;
    options.pose_count = terrain->map_count;
    *mesh = (Triangulation){0};
    return method(&options, mesh, error);
}

static Triangulation meshed_by(Method *method, const Terrain *terrain, MeshOptions options) {
    Triangulation mesh;
    Error error;
    assert_ok(try_method(method, terrain, options, &mesh, &error), error);
    return mesh;
}

static Triangulation triangulated(const Terrain *terrain, MeshOptions options) {
    return meshed_by(terrain_triangulate, terrain, options);
}

// Quicker than rugged_terrain for a large grid.
static Terrain flat_terrain(int cols, int rows) {
    Terrain terrain = {.grid = {cols, rows, 1, 1}, .map_count = 1, .top_m = 100};
    terrain.held[0] = calloc(area_of(cols, rows), sizeof(float));
    require(terrain.held[0]);
    return terrain;
}

static double held_at(const Terrain *terrain, int map, Site site) {
    return terrain->held[map][index_of(site.x, site.y, terrain->grid.cols)];
}

// 0 if the sample is outside the triangle. It must not be void if it is inside.
static double sample_error(const Terrain *terrain, const Site corners[3], Site site) {
    double weights[3];
    for (int i = 0; i < 3; i++) {
        int64_t turn = site_turn(corners[(i + 1) % 3], corners[(i + 2) % 3], site);
        if (turn > 0)
            return 0;
        weights[i] = (double)turn / (double)site_turn(corners[0], corners[1], corners[2]);
    }
    double worst = 0;
    for (int map = 0; map < terrain->map_count; map++) {
        double error = held_at(terrain, map, site);
        for (int i = 0; i < 3; i++)
            error -= weights[i] * held_at(terrain, map, corners[i]);
        require(!isnan(error));
        worst = fmax(worst, fabs(error));
    }
    return worst;
}

static double triangle_error(const Terrain *terrain, const Site corners[3]) {
    Site low = corners[0], high = corners[0];
    for (int i = 1; i < 3; i++) {
        low = (Site){min_int(low.x, corners[i].x), min_int(low.y, corners[i].y)};
        high = (Site){max_int(high.x, corners[i].x), max_int(high.y, corners[i].y)};
    }
    double worst = 0;
    for (int y = low.y; y <= high.y; y++)
        for (int x = low.x; x <= high.x; x++)
            worst = fmax(worst, sample_error(terrain, corners, (Site){x, y}));
    return worst;
}

static int64_t half_cells_of_ground(const Terrain *terrain) {
    int64_t count = 0;
    for (int y = 0; y < terrain->grid.rows - 1; y++)
        for (int x = 0; x < terrain->grid.cols - 1; x++) {
            double north_east = 0, south_west = 0;
            for (int map = 0; map < terrain->map_count; map++) {
                double diagonal = held_at(terrain, map, (Site){x, y}) +
                                  held_at(terrain, map, (Site){x + 1, y + 1});
                north_east += diagonal + held_at(terrain, map, (Site){x + 1, y});
                south_west += diagonal + held_at(terrain, map, (Site){x, y + 1});
            }
            count += !isnan(north_east) + !isnan(south_west);
        }
    return count;
}

// Also requires that the triangles face up and cover the ground exactly.
static double mesh_error(const Terrain *terrain, const Triangulation *mesh) {
    int64_t half_cells = 0;
    double worst = 0;
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        Site sites[3];
        for (size_t i = 0; i < 3; i++)
            sites[i] = mesh->sites[mesh->corners[3 * triangle + i]];
        require(site_turn(sites[0], sites[1], sites[2]) < 0);
        half_cells -= site_turn(sites[0], sites[1], sites[2]);
        worst = fmax(worst, triangle_error(terrain, sites));
    }
    assert_int_equal(half_cells, half_cells_of_ground(terrain));
    return worst;
}

// By Euler's formula, a mesh of a whole rectangle has no cracks only if its counts agree.
static void assert_no_cracks(const Terrain *terrain, const Triangulation *mesh) {
    size_t on_border = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        on_border += site_sides(mesh->sites[i], grid_region(&terrain->grid)) > 0;
    assert_int_equal(mesh->triangle_count, 2 * mesh->vertex_count - on_border - 2);
}

TEST(the_bound_holds_at_every_sample_of_every_map_around_voids) {
    for (int i = 0; i < 10; i++) {
        Grid grid = {i < 2 ? 600 : 8 + random_below(120), i < 2 ? 530 : 8 + random_below(120), 1,
                     1};
        Terrain terrain = rugged_terrain(grid, 2, 100);
        if (i % 2)
            punch_voids(&terrain);
        double bound = i > 7 ? 0 : random_between(0.3, 4);
        Triangulation mesh = triangulated(&terrain, (MeshOptions){.max_error_m = bound});
        double worst = mesh_error(&terrain, &mesh);
        assert_between(worst, bound / 2, bound);
        assert_near(mesh.error_m, worst, 1e-3);
        if (i % 2 == 0)
            assert_no_cracks(&terrain, &mesh);
        triangulation_free(&mesh);
        terrain_free(&terrain);
    }
}

TEST(a_budget_is_spent_and_the_error_reached_is_true) {
    Terrain terrain = rugged_terrain((Grid){130, 90, 1, 1}, 2, 100);
    double last = INFINITY;
    for (size_t budget = 2; budget < 10000; budget *= 8) {
        Triangulation mesh = triangulated(&terrain, (MeshOptions){.max_triangles = budget});
        assert_between((double)mesh.triangle_count, (double)budget - 1, (double)budget);
        assert_near(mesh.error_m, mesh_error(&terrain, &mesh), 1e-3);
        assert_true(mesh.error_m < last);
        last = mesh.error_m;
        triangulation_free(&mesh);
    }
    terrain_free(&terrain);
}

TEST(a_seamless_mesh_spends_its_budget_nearly_as_well_as_one_tile) {
    Terrain terrain = rugged_terrain((Grid){1100, 530, 1, 1}, 2, 100);
    for (size_t budget = 2; budget < 50000; budget *= 25) {
        MeshOptions options = {.max_triangles = budget};
        Triangulation mesh = meshed_by(mesh_seamless, &terrain, options);
        assert_between((double)mesh.triangle_count, (double)budget - 1, (double)budget);
        assert_near(mesh.error_m, mesh_error(&terrain, &mesh), 1e-3);
        assert_no_cracks(&terrain, &mesh);
        Triangulation best = triangulated(&terrain, options);
        assert_between(mesh.error_m, 0, 1.6 * best.error_m);
        triangulation_free(&best);
        triangulation_free(&mesh);
    }
    terrain_free(&terrain);
}

// The budget is small enough for the pool of candidates to overflow.
TEST(a_seamless_mesh_does_not_depend_on_the_number_of_threads) {
    Terrain terrain = rugged_terrain((Grid){1100, 530, 1, 1}, 1, 100);
    Triangulation meshes[2];
    for (int i = 0; i < 2; i++) {
        setenv("TERRAMORPH_THREADS", i == 0 ? "1" : "6", true);
        meshes[i] = meshed_by(mesh_seamless, &terrain, (MeshOptions){.max_triangles = 20000});
    }
    unsetenv("TERRAMORPH_THREADS");
    assert_int_equal(meshes[0].vertex_count, meshes[1].vertex_count);
    assert_memory_equal(meshes[0].sites, meshes[1].sites, meshes[0].vertex_count * sizeof(Site));
    for (int i = 0; i < 2; i++)
        triangulation_free(&meshes[i]);
    terrain_free(&terrain);
}

TEST(a_seamless_mesh_keeps_holes_and_stops_at_the_bound) {
    Terrain terrain = rugged_terrain((Grid){1100, 530, 1, 1}, 2, 100);
    punch_voids(&terrain);
    set_block(&terrain, 0, (Region){0, 0, 3, 2}, NAN);      // a corner of the map
    set_block(&terrain, 1, (Region){360, 260, 12, 9}, NAN); // and of four tiles
    terrain.held[1][index_of(365, 264, 1100)] = 50;         // with a lone sample in it
    MeshOptions options = {.max_error_m = 2, .max_triangles = 1000000};
    Triangulation mesh = meshed_by(mesh_seamless, &terrain, options);
    double worst = mesh_error(&terrain, &mesh);
    assert_between(worst, 1.9, 2);
    assert_near(mesh.error_m, worst, 1e-3);
    triangulation_free(&mesh);

    Error error;
    options.max_triangles = 100;
    assert_false(try_method(mesh_seamless, &terrain, options, &mesh, &error));
    assert_contains(error.text, "the outline of the ground alone takes");
    assert_int_equal(error.advice.remedy, REMEDY_FILL_HOLES);
    triangulation_free(&mesh);
    terrain_free(&terrain);
}

TEST(plain_ground_pays_nothing_for_its_tiles) {
    Terrain terrain = flat_terrain(2100, 1100);
    Triangulation mesh = triangulated(&terrain, (MeshOptions){.max_error_m = 0.1});
    assert_int_equal(mesh.triangle_count, 2);
    triangulation_free(&mesh);

    set_block(&terrain, 0, (Region){1777, 432, 1, 1}, 80);
    mesh = triangulated(&terrain, (MeshOptions){.max_error_m = 0.1});
    assert_between((double)mesh.triangle_count, 12, 40);
    assert_between(mesh_error(&terrain, &mesh), 0, 0.1);
    triangulation_free(&mesh);
    terrain_free(&terrain);
}

TEST(the_longest_maps_are_meshed_truly) {
    enum { LONGEST = 1 << 20 };
    for (int is_tall = 0; is_tall < 2; is_tall++) {
        Terrain terrain = is_tall ? flat_terrain(3, LONGEST) : flat_terrain(LONGEST, 3);
        for (int i = 0; i < 20; i++)
            terrain.held[0][random_below(3 * LONGEST)] = (float)random_between(1, 100);
        for (size_t budget = 0; budget <= 30; budget += 30) {
            MeshOptions options = {.max_error_m = 0.5, .max_triangles = budget};
            Triangulation mesh = triangulated(&terrain, options);
            assert_between((double)mesh.triangle_count, 29, budget ? 30 : 500);
            assert_near(mesh.error_m, mesh_error(&terrain, &mesh), 1e-3);
            assert_between(mesh.error_m, 0, budget ? 100 : 0.5);
            assert_no_cracks(&terrain, &mesh);
            triangulation_free(&mesh);
        }
        terrain_free(&terrain);
    }
}

// In a Delaunay mesh, the two angles that face an edge sum to no more than a half turn.
TEST(the_predicates_do_not_overflow_on_the_largest_grid) {
    enum { SIDE = 1 << 20 };
    Delaunay mesh;
    Error error;
    assert_ok(delaunay_begin(&mesh, (Region){0, 0, SIDE, SIDE}, &error), error);
    for (int i = 0; i < 200; i++) {
        Site site = {1 + i * 5000 + random_below(5000), random_below(SIDE)};
        assert_ok(delaunay_add(&mesh, site, &error), error);
    }
    for (int32_t edge = 0; edge < 3 * mesh.triangle_count; edge++) {
        const int32_t sides[2] = {edge, mesh.corners[edge].twin};
        if (sides[1] < 0)
            continue;
        double angles = 0;
        for (int i = 0; i < 2; i++) {
            const Corner *corners = delaunay_corners(&mesh, sides[i] / 3);
            Site a = corners[sides[i] % 3].site, b = corners[(sides[i] + 1) % 3].site;
            Site apex = corners[(sides[i] + 2) % 3].site;
            double dot =
                (double)(a.x - apex.x) * (b.x - apex.x) + (double)(a.y - apex.y) * (b.y - apex.y);
            angles += atan2((double)site_turn(a, b, apex), dot);
        }
        assert_between(angles, 0, PI + 1e-9);
    }
    delaunay_free(&mesh);
}

// Of the first map, exaggerated twice.
static Palette doubled_palette(const Terrain *terrain) {
    static View view;
    view = view_defaults().view;
    view.position = 1;
    view.exaggeration = 2;
    return palette_of(&view, terrain, &(Materials){0});
}

TEST(heights_count_from_the_base) {
    Terrain terrain = rugged_terrain((Grid){40, 30, 1, 1}, 1, 100);
    terrain.base_m = terrain.floor_m = terrain.lowest_m = 2000;
    terrain.top_m = 2100;
    Triangulation flat = triangulated(&terrain, (MeshOptions){.max_error_m = 1});
    assert_between(mesh_error(&terrain, &flat), 0.5, 1);
    Mesh mesh = {.vertex_count = flat.vertex_count};
    Error error;
    Palette palette = doubled_palette(&terrain);
    assert_ok(model_still(&mesh, &flat, &palette, NULL, &error), error);
    for (size_t i = 0; i < mesh.vertex_count; i++)
        assert_near(mesh.base.positions[3 * i + 1], 2000 + 2 * held_at(&terrain, 0, flat.sites[i]),
                    1e-3);
    mesh_free(&mesh);
    triangulation_free(&flat);
    terrain_free(&terrain);
}

TEST(a_mesh_has_the_voids_of_its_own_poses) {
    Terrain terrain = rugged_terrain((Grid){10, 10, 1, 1}, 2, 100);
    set_block(&terrain, 1, (Region){4, 4, 1, 1}, NAN);
    const double positions[] = {0, 1, 1.5, 2};
    for (int i = 0; i < COUNT_OF(positions); i++) {
        Pose pose = pose_at(2, positions[i]);
        Triangulation mesh;
        Error error;
        MeshOptions options = {.terrain = &terrain, .poses = &pose, .pose_count = 1};
        assert_ok(terrain_triangulate(&options, &mesh, &error), error);
        assert_int_equal(mesh.triangle_count, positions[i] > 1 ? 162 - 6 : 162);
        triangulation_free(&mesh);
    }
    terrain_free(&terrain);
}

static void cancel_part_way(Progress *progress) {
    if (progress_share(progress) > 0.3)
        progress->is_cancelled = true;
}

TEST(every_method_can_be_cancelled) {
    Terrain terrain = rugged_terrain((Grid){2600, 20, 1, 1}, 1, 100);
    for (int i = 0; i < 3; i++) {
        Progress progress = {.on_change = cancel_part_way};
        MeshOptions options = {
            .max_error_m = 0.01, .max_triangles = i ? 500 : 0, .progress = &progress};
        Triangulation mesh;
        Error error;
        Method *method = i < 2 ? terrain_triangulate : mesh_seamless;
        assert_false(try_method(method, &terrain, options, &mesh, &error));
        assert_int_equal(error.kind, ERROR_CANCELLED);
        triangulation_free(&mesh);
    }
    terrain_free(&terrain);
}

// The blend of the two maps has the voids of both, as the mesh does. The grid has two tiles.
TEST(weighted_target_normals_point_along_the_true_normal_beside_holes_too) {
    Terrain terrain = rugged_terrain((Grid){540, 30, 2, 3}, 2, 60);
    punch_voids(&terrain);
    Triangulation flat = triangulated(&terrain, (MeshOptions){.max_error_m = 0.5});
    Mesh mesh = {.vertex_count = flat.vertex_count};
    Error error;
    Timeline timeline = {.map_count = 2, .playing = true, .speed = 0.25};
    Palette palette = doubled_palette(&terrain);
    assert_ok(model_morphing(&mesh, &flat, &palette, timeline, NULL, &error), error);
    Surface surface = surface_at(&terrain, 1.25, 2);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        double sum[3];
        for (size_t k = 0, at = 3 * i; k < 3; k++, at++)
            sum[k] = mesh.base.normals[at] + 0.75 * mesh.targets[0].normals[at] +
                     0.25 * mesh.targets[1].normals[at];
        Vec3 exact = slope_normal(slope_of_sample(&surface, flat.sites[i].x, flat.sites[i].y));
        assert_near(vec3_dot(vec3_unit((Vec3){sum[0], sum[1], sum[2]}), exact), 1, 1e-9);
    }
    assert_near(mesh.key_times[mesh.key_count - 1], 12, 1e-6);
    assert_between(mesh.base.normals[1], 0.9999995, 0.9999998); // or Blender shades it flat
    mesh_free(&mesh);
    triangulation_free(&flat);
    terrain_free(&terrain);
}

// The second map is 5 m lower in the west, and 5 m higher in the east.
TEST(vertices_take_the_colours_of_the_change) {
    Terrain terrain = level_terrain((Grid){4, 2, 1, 1}, 2, 100);
    set_block(&terrain, 1, (Region){0, 0, 1, 2}, -5);
    set_block(&terrain, 1, (Region){3, 0, 1, 2}, 5);
    Triangulation flat = triangulated(&terrain, (MeshOptions){0});
    View view = view_defaults().view;
    view.position = 1;
    view.mode = MODE_CHANGE;
    view.range_m[0] = view.range_m[1] = 5;
    Palette palette = palette_of(&view, &terrain, &(Materials){0});
    Mesh mesh = {.vertex_count = flat.vertex_count};
    Error error;
    assert_ok(model_still(&mesh, &flat, &palette, NULL, &error), error);
    const double reds[] = {0.21586, 0.87137, 0.87137,
                           0.00439}; // of 128, 240 and 14, in linear light
    for (size_t i = 0; i < 4; i++) {
        assert_near(mesh.base.colours[4 * i], reds[i], 1e-5);
        assert_near(mesh.base.colours[4 * i + 3], 1, 0);
    }
    mesh_free(&mesh);
    triangulation_free(&flat);
    terrain_free(&terrain);
}

static int count_edges(const Mesh *mesh, uint32_t from, uint32_t to) {
    int count = 0;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        count += mesh->corners[i] == from && mesh->corners[i - i % 3 + (i + 1) % 3] == to;
    return count;
}

static Vec3 corner_of(const Mesh *mesh, size_t corner) {
    const float *p = mesh->base.positions + 3 * (size_t)mesh->corners[corner];
    return (Vec3){p[0], p[1], p[2]};
}

TEST(a_solid_is_watertight_around_voids_and_has_the_right_volume) {
    Terrain terrain = rugged_terrain((Grid){31, 21, 2, 2}, 1, 1);
    set_block(&terrain, 0, (Region){0, 0, 31, 21}, 0);
    punch_voids(&terrain);
    set_block(&terrain, 0, (Region){15, 10, 1, 1}, 6); // a pyramid of one cell times its height
    Triangulation top = triangulated(&terrain, (MeshOptions){.fills_voids = true});
    Mesh mesh = {0};
    Error error;
    SolidOptions options = {.surface = surface_at(&terrain, 1, 1), .mm_per_m = 1, .base_mm = 3};
    assert_ok(solid_build(&mesh, &top, &options, &error), error);
    double volume = 0;
    for (size_t i = 0; i < 3 * mesh.triangle_count; i++) {
        uint32_t from = mesh.corners[i], to = mesh.corners[i - i % 3 + (i + 1) % 3];
        require(count_edges(&mesh, from, to) == 1 && count_edges(&mesh, to, from) == 1);
        if (i % 3 == 0)
            volume += vec3_dot(corner_of(&mesh, i),
                               vec3_cross(corner_of(&mesh, i + 1), corner_of(&mesh, i + 2))) /
                      6;
    }
    assert_near(volume, 60 * 40 * 3 + 4 * 6, 1e-6);
    mesh_free(&mesh);
    triangulation_free(&top);
    terrain_free(&terrain);
}

TEST(a_glb_past_four_gib_is_refused) {
    Error error;
    assert_true(glb_check_size(&(Mesh){.vertex_count = 20000000, .target_count = 2}, true, &error));
    assert_false(
        glb_check_size(&(Mesh){.vertex_count = 30000000, .target_count = 2}, true, &error));
    assert_int_equal(error.advice.remedy, REMEDY_FEWER_TRIANGLES);
}

RUN_TESTS(CASE(the_bound_holds_at_every_sample_of_every_map_around_voids),
          CASE(a_budget_is_spent_and_the_error_reached_is_true),
          CASE(a_seamless_mesh_spends_its_budget_nearly_as_well_as_one_tile),
          CASE(a_seamless_mesh_does_not_depend_on_the_number_of_threads),
          CASE(a_seamless_mesh_keeps_holes_and_stops_at_the_bound),
          CASE(plain_ground_pays_nothing_for_its_tiles), CASE(the_longest_maps_are_meshed_truly),
          CASE(the_predicates_do_not_overflow_on_the_largest_grid),
          CASE(heights_count_from_the_base), CASE(a_mesh_has_the_voids_of_its_own_poses),
          CASE(every_method_can_be_cancelled),
          CASE(weighted_target_normals_point_along_the_true_normal_beside_holes_too),
          CASE(a_solid_is_watertight_around_voids_and_has_the_right_volume),
          CASE(vertices_take_the_colours_of_the_change), CASE(a_glb_past_four_gib_is_refused))
