// The levels of detail of a map, and searches through them.
#include "support.h"

static Pyramid built(const Terrain *terrain, PyramidOptions options) {
    Pyramid pyramid;
    Error error;
    assert_ok(pyramid_build(&pyramid, terrain, &options, &error), error);
    return pyramid;
}

static const Tile *acquired(const Pyramid *pyramid, int map, TileId id) {
    Error error;
    const Tile *tile = pyramid_acquire(pyramid, (TileKey){.map = map, .id = id}, &error);
    assert_ok(tile, error);
    return tile;
}

static void check_same_tile(const Tile *a, const Tile *b) {
    size_t count = area_of(a->texels.cols, a->texels.rows);
    require(a->bytes == b->bytes);
    assert_memory_equal(a->heights, b->heights, count * sizeof(float));
    assert_memory_equal(a->nodes, b->nodes, sizeof a->nodes);
    assert_memory_equal(a->slopes[0], b->slopes[0], count * sizeof(SlopeTexel));
    if (a->voids)
        assert_memory_equal(a->voids, b->voids, count);
}

TEST(a_tile_is_the_same_from_memory_from_the_scratch_file_and_from_the_map) {
    Terrain terrain =
        rugged_terrain((Grid){1300 + random_below(99), 530 + random_below(9), 1, 2}, 2, 90);
    punch_voids(&terrain);
    Pyramid roomy = built(&terrain, (PyramidOptions){0});
    Pyramid cramped = built(&terrain, (PyramidOptions){.kept_bytes = 1, .cache_bytes = 1});
    assert_true(roomy.kept.first_level == 1 && !roomy.kept.file.is_open);
    assert_true(cramped.kept.first_level == ALWAYS_KEPT_LEVEL && cramped.kept.file.is_open);
    for (int level = 1; level < roomy.kept.level_count; level++)
        for (int i = 0; i < 4; i++) {
            TileId id =
                tile_over(level, i * (terrain.grid.cols - 2) / 3, i % 2 * (terrain.grid.rows - 2));
            const Tile *a = acquired(&roomy, i / 2, id), *b = acquired(&cramped, i / 2, id);
            check_same_tile(a, b);
            pyramid_release(&roomy, a);
            pyramid_release(&cramped, b);
        }
    assert_null(pyramid_find(&cramped, (TileKey){.id.level = 1}));
    pyramid_free(&roomy);
    pyramid_free(&cramped);
    terrain_free(&terrain);
}

// The height of a tile's own triangles over a sample of the grid.
static double drawn_height(const Tile *tile, const Grid *grid, int level, int col, int row) {
    int west = min_int(col, grid->cols - 2) >> level << level;
    int north = min_int(row, grid->rows - 2) >> level << level;
    int east = min_int(west + (1 << level), grid->cols - 1);
    int south = min_int(north + (1 << level), grid->rows - 1);
    CellCorners heights = {.nw = tile->heights[tile_texel(tile, level, west, north)],
                           .ne = tile->heights[tile_texel(tile, level, east, north)],
                           .sw = tile->heights[tile_texel(tile, level, west, south)],
                           .se = tile->heights[tile_texel(tile, level, east, south)]};
    return cell_interpolate(heights, (double)(col - west) / (east - west),
                            (double)(row - north) / (south - north));
}

static void check_node(const Terrain *terrain, const Tile *tile, NodeId id) {
    const Node *node = &tile->nodes[node_index(id)];
    Region samples = node_samples(&terrain->grid, id);
    Bounds bounds = {.low = INFINITY, .high = -INFINITY};
    double error_m = 0;
    for (int row = samples.row; row < samples.row + samples.rows; row++)
        for (int col = samples.col; col < samples.col + samples.cols; col++) {
            float height = terrain->held[0][index_of(col, row, terrain->grid.cols)];
            bounds.low = min_float(height, bounds.low);
            bounds.high = max_float(height, bounds.high);
            bounds.covers |= isnan(height) ? COVERS_VOID : COVERS_GROUND;
            error_m = fmax(error_m,
                           fabs(height - drawn_height(tile, &terrain->grid, id.level, col, row)));
        }
    assert_true(node->bounds.low == bounds.low && node->bounds.high == bounds.high);
    assert_int_equal(node->bounds.covers, bounds.covers);
    assert_between(error_m, 0, node->error_m + 1e-4);
}

TEST(a_node_bounds_its_samples_and_its_error_at_every_level) {
    Terrain terrain =
        rugged_terrain((Grid){4200 + random_below(999), 40 + random_below(99), 1, 1}, 1, 300);
    punch_voids(&terrain);
    Pyramid pyramid = built(&terrain, (PyramidOptions){0});
    assert_int_equal(pyramid.kept.level_count, 12);
    for (NodeId id = {0}; id.level < pyramid.kept.level_count; id.level++)
        for (id.col = 0, id.row = 0; node_exists(&terrain.grid, id); id.col++, id.row = 0) {
            const Tile *tile = acquired(&pyramid, 0, node_tile(id));
            for (; node_exists(&terrain.grid, id); id.row++)
                check_node(&terrain, tile, id);
            pyramid_release(&pyramid, tile);
        }
    pyramid_free(&pyramid);
    terrain_free(&terrain);
}

// Or patches of different tiles would not meet.
TEST(a_vertex_in_a_void_has_one_height_in_every_tile_and_level) {
    Terrain terrain = rugged_terrain((Grid){1030, 70, 1, 1}, 1, 50);
    set_block(&terrain, 0, (Region){490, 10, 100, 45}, NAN);
    Pyramid pyramid = built(&terrain, (PyramidOptions){0});
    const Tile *west = acquired(&pyramid, 0, (TileId){0, 1, 0});
    for (int level = 0; level <= 4; level++) {
        const Tile *east = acquired(&pyramid, 0, tile_over(level, 512, 0));
        for (int row = 0; row < 70; row += 1 << level)
            assert_near(east->heights[tile_texel(east, level, 512, row)],
                        west->heights[tile_texel(west, 0, 512, row)], 0);
        pyramid_release(&pyramid, east);
    }
    pyramid_release(&pyramid, west);
    pyramid_free(&pyramid);
    terrain_free(&terrain);
}

TEST(building_can_be_cancelled) {
    Terrain terrain = level_terrain((Grid){600, 20, 1, 1}, 1, 1);
    Progress progress = {.is_cancelled = true};
    Pyramid pyramid;
    Error error;
    assert_false(
        pyramid_build(&pyramid, &terrain, &(PyramidOptions){.progress = &progress}, &error));
    assert_int_equal(error.kind, ERROR_CANCELLED);
    pyramid_free(&pyramid);
    terrain_free(&terrain);
}

TEST(picking_finds_what_a_ray_through_every_cell_does) {
    Terrain terrain = rugged_terrain((Grid){700, 333, 2, 3}, 2, 140);
    punch_voids(&terrain);
    Scenery scenery = scenery_of(&terrain);
    int hits = 0;
    for (int i = 0; i < 300; i++) {
        Surface surface = surface_at(&terrain, i % 10 ? random_between(0, 3) : 0, 1.5);
        Vec3 eye = {random_between(-900, 900), random_between(100, 300), random_between(-600, 600)};
        Vec3 aim = {random_between(-700, 700), 0, random_between(-500, 500)};
        Vec3 way = i % 7 ? vec3_unit(vec3_sub(aim, eye)) : (Vec3){0, -1, 0};
        Vec3 want = {0}, got = {0};
        bool is_hit = raycast(&surface, eye, way, &want);
        assert_int_equal(scenery_pick(&scenery, &surface, eye, way, &got), is_hit);
        assert_near(vec3_length(vec3_sub(got, want)), 0, 1e-6);
        hits += is_hit;
    }
    assert_between(hits, 150, 299);
    scenery_free(&scenery);
    terrain_free(&terrain);
}

TEST(the_nearest_ground_is_that_of_both_maps) {
    Terrain terrain = level_terrain((Grid){1001, 101, 1, 1}, 2, 1);
    set_block(&terrain, 0, (Region){0, 0, 600, 101}, NAN);
    set_block(&terrain, 1, (Region){500, 0, 300, 101}, NAN);
    Scenery scenery = scenery_of(&terrain);
    static const double cases[][2] = {{1, 100}, {1.5, 300}, {2, -1}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Surface surface = surface_at(&terrain, cases[i][0], 1);
        Vec3 nearest;
        require(scenery_nearest_ground(&scenery, &surface, (Vec3){20, 9, 7.2}, &nearest));
        assert_true(nearest.x == cases[i][1] && nearest.z == 7);
    }
    scenery_free(&scenery);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(a_tile_is_the_same_from_memory_from_the_scratch_file_and_from_the_map),
          CASE(a_node_bounds_its_samples_and_its_error_at_every_level),
          CASE(a_vertex_in_a_void_has_one_height_in_every_tile_and_level),
          CASE(building_can_be_cancelled), CASE(picking_finds_what_a_ray_through_every_cell_does),
          CASE(the_nearest_ground_is_that_of_both_maps))
