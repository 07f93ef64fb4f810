// The light map, as the GPU paints it and as the CPU does.
#include "drawing.h"
#include "render/look/light_map.h"

typedef struct {
    LightMap map;
    Quality quality;
} Painter;

// Upright, four bytes a texel, for free().
static uint8_t *paint(Painter *painter, const Scenery *scenery, const View *view) {
    static Programs programs;
    LightRequest request = {.pyramid = &scenery->pyramid,
                            .quality = &painter->quality,
                            .lighting = lighting_of(view, scenery->terrain)};
    Error error;
    assert_ok(light_map_update(&painter->map, &request, &programs, &error), error);
    const LightLayout *layout = &painter->map.layers.layout;
    uint8_t *texels = calloc(grid_samples(&layout->grid), 4);
    require(texels);
    glBindTexture(GL_TEXTURE_2D, light_map_texture(&painter->map));
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    assert_ok(gl_check(&error), error);
    if (painter->map.is_transposed)
        assert_ok(light_turn_plane(&texels, 4, layout, true, &error), error);
    return texels;
}

static View random_lighting(const Terrain *terrain, int turn) {
    View view = view_defaults().view;
    view.position = random_between(0.5, terrain->map_count + 0.5);
    view.exaggeration = random_between(1, 3);
    view.sun_deg[0] = 45 * turn + (turn % 3 ? random_between(0, 45) : 0);
    view.sun_deg[1] = random_between(2, 20);
    view.water_m = turn % 4 == 1 ? 0.3 * terrain->top_m : NAN;
    return view;
}

// Returns how many texels were in shadow.
static int compare_painters(const Terrain *terrain, int most_cells) {
    Stage stage;
    stage_open(&stage, terrain);
    Painter cpu = {.quality.light_cells = most_cells}, gpu = cpu;
    gpu.quality.lights_on_gpu = true;
    int dark = 0;
    for (int turn = 0; turn < 8; turn++) {
        View view = random_lighting(terrain, turn);
        uint8_t *expected = paint(&cpu, &stage.scenery, &view);
        uint8_t *found = paint(&gpu, &stage.scenery, &view);
        size_t count = grid_samples(&cpu.map.layers.layout.grid);
        for (size_t i = 0; i < 4 * count; i += 4) {
            dark += expected[i] == 0;
            assert_near(found[i], expected[i], 1);
            assert_near(found[i + 1], expected[i + 1], 1);
            assert_int_equal(found[i + 2], expected[i + 2]);
        }
        free(expected);
        free(found);
    }
    light_map_free(&cpu.map);
    light_map_free(&gpu.map);
    stage_close(&stage);
    return dark;
}

TEST(the_gpu_paints_what_the_cpu_does) {
    static const struct {
        Grid grid;
        int maps, most_cells;
    } cases[] = {
        {{91, 64, 2, 3}, 6, 512},   // more maps than are kept, and texels between the samples
        {{700, 45, 1, 1}, 2, 1024}, // three levels of blocks one way, and one the other
        {{300, 301, 1, 1}, 2, 100}, // a coarser level of the maps
        {{2, 9, 5, 5}, 1, 8},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Terrain terrain = rugged_terrain(cases[i].grid, cases[i].maps, 60);
        if (i % 2 == 0)
            punch_voids(&terrain);
        assert_true(compare_painters(&terrain, cases[i].most_cells) > 5);
        terrain_free(&terrain);
    }
}

TEST(the_cpu_paints_the_same_on_any_number_of_cores_and_after_any_sun) {
    Terrain terrain = rugged_terrain((Grid){900, 620, 1, 1}, 2, 150);
    punch_voids(&terrain);
    Stage stage;
    stage_open(&stage, &terrain);
    Painter turning = {.quality.light_cells = 1024};
    for (int turn = 0; turn < 4; turn++) {
        View view = random_lighting(&terrain, 2 * turn + 1);
        setenv("TERRAMORPH_THREADS", "4", 1);
        uint8_t *found = paint(&turning, &stage.scenery, &view);
        setenv("TERRAMORPH_THREADS", "1", 1);
        Painter fresh = {.quality = turning.quality};
        uint8_t *expected = paint(&fresh, &stage.scenery, &view);
        assert_memory_equal(found, expected, 4 * grid_samples(&terrain.grid));
        free(found);
        free(expected);
        light_map_free(&fresh.map);
    }
    light_map_free(&turning.map);
    stage_close(&stage);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(the_gpu_paints_what_the_cpu_does),
          CASE(the_cpu_paints_the_same_on_any_number_of_cores_and_after_any_sun))
