// The mesher, and the shapes that are built on it.
#include "mesh/delaunay.h"
#include "mesh/model.h"
#include "mesh/solid.h"
#include "mesh/triangulate.h"
#include "support.h"
#include "terrain/whole.h"

static const Pose BOTH[2] = {{{0, 0}, {1, 0}}, {{1, 1}, {1, 0}}};

static Triangulation triangulated(const Terrain *terrain, MeshOptions options) {
    options.poses = BOTH;
    options.pose_count = terrain->map_count;
    Triangulation mesh;
    Error error;
    assert_ok(terrain_triangulate(terrain, &options, &mesh, &error), error);
    return mesh;
}

static double triangle_error(const Terrain *terrain, const Site s[3]) {
    int cols = terrain->grid.cols;
    double worst = 0, area = (double)site_turn(s[0], s[1], s[2]);
    for (int y = min_int(s[0].y, min_int(s[1].y, s[2].y));
         y <= max_int(s[0].y, max_int(s[1].y, s[2].y)); y++)
        for (int x = min_int(s[0].x, min_int(s[1].x, s[2].x));
             x <= max_int(s[0].x, max_int(s[1].x, s[2].x)); x++)
            for (int map = 0; map < terrain->map_count; map++) {
                double height = 0;
                for (int i = 0; i < 3; i++) {
                    double weight =
                        (double)site_turn(s[(i + 1) % 3], s[(i + 2) % 3], (Site){x, y}) / area;
                    height += weight < 0
                                  ? NAN
                                  : weight * terrain->held[map][index_of(s[i].x, s[i].y, cols)];
                }
                require(isnan(height) || !is_void_in_any(terrain, x, y));
                worst = fmax(worst, fabs(height - terrain->held[map][index_of(x, y, cols)]));
            }
    return worst;
}

// Also requires that the triangles face up and cover the ground exactly.
static double mesh_error(const Terrain *terrain, const Triangulation *mesh) {
    const Grid *grid = &terrain->grid;
    int64_t halves = 0;
    double worst = 0;
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        Site sites[3];
        for (size_t i = 0; i < 3; i++) {
            div_t at = div((int)mesh->samples[mesh->corners[3 * triangle + i]], grid->cols);
            sites[i] = (Site){at.rem, at.quot};
        }
        require(site_turn(sites[0], sites[1], sites[2]) < 0);
        halves -= site_turn(sites[0], sites[1], sites[2]);
        worst = fmax(worst, triangle_error(terrain, sites));
    }
    for (int row = 0; row < grid->rows - 1; row++)
        for (int col = 0; col < grid->cols - 1; col++)
            halves -= !terrain_is_hole(terrain, col, row, true) +
                      !terrain_is_hole(terrain, col, row, false);
    assert_int_equal(halves, 0);
    return worst;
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

TEST(weighted_target_normals_point_along_the_true_normal) {
    Terrain terrain = rugged_terrain((Grid){40, 30, 2, 3}, 2, 60);
    Triangulation flat = triangulated(&terrain, (MeshOptions){.max_error_m = 2});
    Mesh mesh = {.vertex_count = flat.vertex_count};
    Error error;
    Timeline timeline = {.map_count = 2, .playing = true, .speed = 0.25};
    assert_ok(model_morphing(&mesh, &flat, &terrain, 2, timeline, &error), error);
    Surface surface = surface_at(&terrain, 1.25, 2);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        double sum[3];
        for (size_t k = 0, at = 3 * i; k < 3; k++, at++)
            sum[k] = mesh.base.normals[at] + 0.75 * mesh.targets[0].normals[at] +
                     0.25 * mesh.targets[1].normals[at];
        div_t at = div((int)flat.samples[i], 40);
        Vec3 exact = slope_normal(slope_of_sample(&surface, at.rem, at.quot));
        assert_near(vec3_dot(vec3_unit((Vec3){sum[0], sum[1], sum[2]}), exact), 1, 1e-9);
    }
    assert_near(mesh.key_times[mesh.key_count - 1], 12, 1e-6);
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
    assert_ok(
        solid_build(&mesh, &top, &(SolidOptions){surface_at(&terrain, 1, 1), 0, 1, 3}, &error),
        error);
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
    assert_true(glb_check_size(&(Mesh){.vertex_count = 20000000, .target_count = 2}, &error));
    assert_false(glb_check_size(&(Mesh){.vertex_count = 30000000, .target_count = 2}, &error));
    assert_int_equal(error.advice.remedy, REMEDY_FEWER_TRIANGLES);
}

RUN_TESTS(CASE(the_bound_holds_at_every_sample_of_every_map_around_voids),
          CASE(a_budget_is_spent_and_the_error_reached_is_true),
          CASE(weighted_target_normals_point_along_the_true_normal),
          CASE(a_solid_is_watertight_around_voids_and_has_the_right_volume),
          CASE(a_glb_past_four_gib_is_refused))
