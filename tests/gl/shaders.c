// Shaders from a folder.
#include "drawing.h"
#include "render/programs.h"

static void edit(const char *name, const char *sed_script) {
    shell(0, "mkdir -p mine && sed '%s' '%s/shaders/%s' >mine/%s", sed_script, SOURCE_DIR, name,
          name);
}

static void paint_ground(const char *colour) {
    char script[128];
    snprintf(script, sizeof script, "s/vec4(colour, 1.0)/vec4(%s, 1.0)/", colour);
    edit("ground.frag", script);
}

static int red_in_middle(Stage *stage, const View *view) {
    Picture picture = stage_picture(stage, view);
    int red = pixel_at(&picture, picture.cols / 2, picture.rows / 2)[0];
    picture_free(&picture);
    return red;
}

static void read_mine(Stage *stage) {
    Error error;
    assert_ok(renderer_read_shaders(stage->renderer, "mine", SHADERS_FORGIVEN, &error), error);
}

TEST(a_broken_shader_leaves_the_last_good_one_even_in_another_mode) {
    Terrain terrain = level_terrain((Grid){9, 9, 1, 1}, 1, 1);
    Stage stage;
    stage_open(&stage, &terrain);
    View view = plan_view(&terrain, 1, MODE_NORMALS);
    paint_ground("0.2, 0.0, 0.0");
    read_mine(&stage);
    assert_int_equal(red_in_middle(&stage, &view), 51);
    assert_null(renderer_shader_fault(stage.renderer));
    assert_false(renderer_facts(stage.renderer).reads_time);

    for (int i = 0; i < 2; i++) {
        write_text("mine/ground.frag", "\n\nnot a shader");
        read_mine(&stage);
        assert_int_equal(red_in_middle(&stage, &view), 51);
        assert_contains(renderer_shader_fault(stage.renderer)->text, "mine/ground.frag:3: ");
        view.mode = MODE_HILLSHADE;
    }

    paint_ground("u_time, 0.0, 0.0");
    read_mine(&stage);
    view.time_s = 0.8;
    assert_int_equal(red_in_middle(&stage, &view), 204);
    assert_null(renderer_shader_fault(stage.renderer));
    assert_true(renderer_facts(stage.renderer).reads_time);
    stage_close(&stage);
    terrain_free(&terrain);
}

TEST(old_variants_give_way_but_one_in_use_stays) {
    Terrain terrain = level_terrain((Grid){9, 9, 1, 1}, 1, 1);
    Stage stage;
    stage_open(&stage, &terrain);
    static Programs programs;
    Error error;
    GLuint kept = programs_use(&programs, "overlay", &(Defines){0}, &error)->id;
    for (int i = 0; i < MOST_PROGRAMS; i++) {
        Defines defines = {0};
        define(&defines, "VARIANT", i);
        assert_ok(programs_use(&programs, "overlay", &defines, &error), error);
        assert_int_equal(programs_use(&programs, "overlay", &(Defines){0}, &error)->id, kept);
    }
    assert_int_equal(programs.count, MOST_PROGRAMS);
    for (int i = 0; i < programs.count; i++)
        assert_string_not_equal(programs.items[i].defines.text, "#define VARIANT 0\n");
    programs_free(&programs);
    stage_close(&stage);
    terrain_free(&terrain);
}

static void assert_blames(const char *name, const char *word) {
    char script[64], wanted[64];
    snprintf(script, sizeof script, "s/%s/? &/; s/$/\\r/", word);
    shell(0, "rm -rf mine");
    edit(name, script);
    snprintf(wanted, sizeof wanted, "terramorph: mine/%s:%ld: ", name,
             strtol(shell(0, "grep -n -m1 '%s' mine/%s", word, name)->out, NULL, 10));
    assert_contains(shell(1, "terramorph render --size 16x9 --shaders mine -o a.png")->err, wanted);
}

TEST(an_error_gives_its_own_file_and_line) {
    assert_blames("surface.glsl", "float height_at");
    assert_blames("ground.vert", "invariant");
    write_text("mine/surface.glsl", "\n#include \"surface.glsl\"");
    assert_contains(shell(1, "terramorph render --shaders mine -o a.png")->err,
                    "mine/surface.glsl:2: the includes go round");
    assert_contains(shell(1, "terramorph render --shaders nowhere -o a.png")->err,
                    "nowhere: No such");
    assert_false(file_exists("a.png"));
}

TEST(the_logs_of_other_drivers_are_understood) {
    static const char *const logs[] = {"0(4) : error C1008: undefined variable\n",
                                       "WARNING: 0:1: odd\nERROR: 0:4: undefined variable\n"};
    ShaderSource source;
    Error error;
    assert_ok(shader_source_expand(&source, &(ShaderFiles){0}, "1\n2\n", "overlay.frag", &error),
              error);
    for (int i = 0; i < COUNT_OF(logs); i++) {
        shader_source_blame(&source, logs[i], &error);
        assert_contains(error.text, "overlay.frag:2: ");
        assert_contains(error.text, "undefined variable");
    }
    shader_source_free(&source);
}

// Each block of GLSL there is one line, to go before the line that the text names.
TEST(the_first_edits_of_the_manual_are_plain_to_see) {
    shell(0, "awk '/^```/ { on = $0 == \"```glsl\"; next } on' '%s/docs/morph.md' >edits",
          SOURCE_DIR);
    shell(0, "terramorph render --size 160x90 -o plain.png");
    static const char *const places[][2] = {{"surface.glsl", "return dot"},
                                            {"ground.frag", "write_pixel"}};
    for (int i = 0; i < COUNT_OF(places); i++) {
        shell(0,
              "rm -rf mine; mkdir mine; awk -v line=\"$(sed -n %dp edits)\" '/%s/ { print line } "
              "1' '%s/shaders/%s' >mine/%s",
              i + 1, places[i][1], SOURCE_DIR, places[i][0], places[i][0]);
        shell(0, "terramorph render --size 160x90 --shaders mine -o edited.png");
        Picture plain = read_picture("plain.png"), edited = read_picture("edited.png");
        assert_between(share_different(&plain, &edited, 20), 0.05, 1);
        picture_free(&plain);
        picture_free(&edited);
    }
}

RUN_TESTS(CASE(old_variants_give_way_but_one_in_use_stays),
          CASE(a_broken_shader_leaves_the_last_good_one_even_in_another_mode),
          CASE(an_error_gives_its_own_file_and_line),
          CASE(the_logs_of_other_drivers_are_understood),
          CASE(the_first_edits_of_the_manual_are_plain_to_see))
