// What live frames ask of the driver, seen by standing in for some of its functions.
#include <glad/gl.h>

#include "base/text.h"
#include "drawing.h"

enum { MOST_TEXTURES = 1 << 16 };

static struct {
    int uploads, questions, links;
    size_t texels[MOST_TEXTURES]; // of each texture
    size_t held, room;            // in all; past the room, if it is not 0, memory runs out
    int refusals;
    GLenum error;
} seen;

static struct {
    PFNGLTEXIMAGE2DPROC tex_image;
    PFNGLTEXSUBIMAGE2DPROC tex_sub_image;
    PFNGLDELETETEXTURESPROC delete_textures;
    PFNGLGETERRORPROC get_error;
    PFNGLGETINTEGERVPROC get_integer;
    PFNGLGETSTRINGPROC get_string;
    PFNGLGETUNIFORMLOCATIONPROC get_location;
    PFNGLLINKPROGRAMPROC link;
    PFNGLSHADERSOURCEPROC source;
} real;

static void tex_image(GLenum target, GLint level, GLint internal, GLsizei cols, GLsizei rows,
                      GLint border, GLenum layout, GLenum type, const void *data) {
    seen.uploads++;
    if (seen.room > 0 && seen.held + area_of(cols, rows) > seen.room) {
        seen.error = GL_OUT_OF_MEMORY;
        seen.refusals++;
        return;
    }
    GLint texture;
    real.get_integer(GL_TEXTURE_BINDING_2D, &texture);
    require(texture < MOST_TEXTURES);
    seen.texels[texture] += area_of(cols, rows);
    seen.held += area_of(cols, rows);
    real.tex_image(target, level, internal, cols, rows, border, layout, type, data);
}

static void tex_sub_image(GLenum target, GLint level, GLint col, GLint row, GLsizei cols,
                          GLsizei rows, GLenum layout, GLenum type, const void *data) {
    seen.uploads++;
    real.tex_sub_image(target, level, col, row, cols, rows, layout, type, data);
}

static void delete_textures(GLsizei count, const GLuint *textures) {
    for (int i = 0; i < count; i++) {
        seen.held -= seen.texels[textures[i]];
        seen.texels[textures[i]] = 0;
    }
    real.delete_textures(count, textures);
}

static GLenum get_error(void) {
    seen.questions++;
    GLenum error = seen.error ? seen.error : real.get_error();
    seen.error = GL_NO_ERROR;
    return error;
}

static void get_integer(GLenum name, GLint *value) {
    seen.questions++;
    real.get_integer(name, value);
}

static const GLubyte *get_string(GLenum name) {
    seen.questions++;
    return real.get_string(name);
}

static GLint get_location(GLuint program, const GLchar *name) {
    seen.questions++;
    return real.get_location(program, name);
}

static void link_program(GLuint program) {
    seen.links++;
    real.link(program);
}

// Mesa takes a macro that is not defined for 0, and other compilers refuse it.
static void check_conditions(const char *text) {
    for (const char *at = strstr(text, "\n#"); at; at = strstr(at + 1, "\n#")) {
        if (!text_starts_with(at, "\n#if ") && !text_starts_with(at, "\n#elif "))
            continue;
        for (const char *word = at + 2; *word != '\n'; word++) {
            int length = (int)strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
            if (length == 0)
                continue;
            char definition[64];
            snprintf(definition, sizeof definition, "#define %.*s ", length, word);
            if (!strstr(text, definition))
                fail_at(__FILE__, __LINE__, "there is no %s", definition);
            word += length - 1;
        }
    }
}

static void shader_source(GLuint shader, GLsizei count, const GLchar *const *texts,
                          const GLint *lengths) {
    check_conditions(texts[0]);
    real.source(shader, count, texts, lengths);
}

#define STAND_IN(function, field, with) (real.field = (function), (function) = (with))

// With the quality of a window on a GPU.
static void open_watched(Stage *stage, const Terrain *terrain) {
    setenv("TERRAMORPH_RENDERER", "gpu", 1);
    stage_open(stage, terrain);
    stage->quality = quality_for(FOR_WINDOW);
    stage->quality.samples = 1;
    stage->quality.light_cells = stage->quality.sky_cells = 128;
    seen.room = 0;
    if (real.link)
        return;
    STAND_IN(glTexImage2D, tex_image, tex_image);
    STAND_IN(glTexSubImage2D, tex_sub_image, tex_sub_image);
    STAND_IN(glDeleteTextures, delete_textures, delete_textures);
    STAND_IN(glGetError, get_error, get_error);
    STAND_IN(glGetIntegerv, get_integer, get_integer);
    STAND_IN(glGetString, get_string, get_string);
    STAND_IN(glGetUniformLocation, get_location, get_location);
    STAND_IN(glShaderSource, source, shader_source);
    STAND_IN(glLinkProgram, link, link_program);
}

static void draw(Stage *stage, const View *view) {
    Error error;
    assert_ok(renderer_draw(stage->renderer, view, &stage->quality, &error), error);
}

static void settle(Stage *stage, const View *view) {
    Picture picture = stage_settled_frame(stage, view);
    picture_free(&picture);
}

TEST(morphing_and_turning_the_sun_upload_no_texture_and_ask_no_question) {
    Terrain terrain = rugged_terrain((Grid){200, 120, 1, 1}, 2, 30);
    Stage stage;
    open_watched(&stage, &terrain);
    View view = plan_view(&terrain, 1.5, MODE_SHADED);
    view.detail_px = 0;
    stage.quality.skyline = SKYLINE_NEVER;
    settle(&stage, &view);
    seen.uploads = seen.questions = 0;
    for (int frame = 1; frame < 12; frame++) {
        view.position = 1 + frame / 12.0;
        view.sun_deg[0] = 30 * frame;
        draw(&stage, &view);
    }
    assert_int_equal(seen.uploads, 0);
    assert_int_equal(seen.questions, 0);
    stage_close(&stage);
    terrain_free(&terrain);
}

TEST(after_a_rehearsal_no_mode_or_place_compiles_a_shader) {
    Terrain terrain = rugged_terrain((Grid){200, 120, 1, 1}, 2, 30);
    Stage stage;
    open_watched(&stage, &terrain);
    stage.quality.skyline = SKYLINE_NEVER;
    View view = plain_view(0.5, camera_look_at((Vec3){0, 300, 300}, (Vec3){0}, 45), (Size){96, 54});
    view.mode = MODE_SHADED;
    Picture before = stage_settled_frame(&stage, &view);
    while (!renderer_is_rehearsed(stage.renderer))
        renderer_rehearse(stage.renderer);
    Picture after = read_framebuffer(view.size);
    assert_near(share_different(&before, &after, 0), 0, 0);
    seen.links = 0;
    for (int i = 0; i < 5 * MODE_COUNT; i++) {
        view = random_view(&terrain, view.size);
        view.mode = (Mode)(i % MODE_COUNT);
        draw(&stage, &view);
    }
    assert_int_equal(seen.links, 0);
    picture_free(&before);
    picture_free(&after);
    stage_close(&stage);
    terrain_free(&terrain);
}

// The view takes 32 tiles at its best.
static Picture draw_in_room(const Terrain *terrain, bool is_live, double tiles) {
    Stage stage;
    open_watched(&stage, terrain);
    View view = plan_view(terrain, 1.5, MODE_NORMALS);
    seen.room = seen.held + (size_t)(tiles * 1.67 * MOST_TILE_SIDE * MOST_TILE_SIDE);
    seen.refusals = 0;
    if (!is_live)
        stage.quality = quality_for(FOR_STILL);
    Picture picture = is_live ? stage_settled_frame(&stage, &view) : stage_picture(&stage, &view);
    int refusals = seen.refusals;
    for (int frame = 0; frame < 3 && is_live; frame++)
        draw(&stage, &view);
    assert_int_equal(seen.refusals, refusals); // it has learnt
    assert_int_equal(refusals > 0, tiles < 32);
    stage_close(&stage);
    return picture;
}

TEST(when_memory_runs_short_a_live_frame_is_coarser_and_a_still_is_the_same) {
    Terrain terrain = rugged_terrain((Grid){1000, 900, 1, 1}, 2, 40);
    Picture best = draw_in_room(&terrain, false, 100);
    Picture still = draw_in_room(&terrain, false, 12);
    assert_between(share_different(&best, &still, 1), 0, 0.001);
    Picture live = draw_in_room(&terrain, true, 16);
    assert_between(share_different(&best, &live, 1), 0.01, 1);
    assert_between(share_different(&best, &live, 40), 0, 0.01);
    picture_free(&best);
    picture_free(&still);
    picture_free(&live);
    terrain_free(&terrain);
}

TEST(with_no_memory_at_all_it_says_so_and_recovers_its_detail) {
    Terrain terrain = rugged_terrain((Grid){60, 60, 1, 1}, 2, 10);
    Stage stage;
    open_watched(&stage, &terrain);
    View view = plan_view(&terrain, 1.5, MODE_SHADED);
    for (size_t texels = 1; texels < 100000; texels *= 3) {
        seen.room = seen.held + texels;
        Error error;
        assert_false(renderer_draw(stage.renderer, &view, &stage.quality, &error));
        assert_int_equal(error.kind, ERROR_GPU_MEMORY);
    }
    seen.room = 0;
    Picture picture = stage_settled_frame(&stage, &view);
    assert_near(renderer_facts(stage.renderer).detail_px, view.detail_px, 0);
    picture_free(&picture);
    stage_close(&stage);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(morphing_and_turning_the_sun_upload_no_texture_and_ask_no_question),
          CASE(after_a_rehearsal_no_mode_or_place_compiles_a_shader),
          CASE(when_memory_runs_short_a_live_frame_is_coarser_and_a_still_is_the_same),
          CASE(with_no_memory_at_all_it_says_so_and_recovers_its_detail))
