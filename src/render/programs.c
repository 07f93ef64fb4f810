#include "render/programs.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "render/slots.h"

enum { LOG_SIZE = 4096 };

static bool compile(GLuint program, GLenum stage, const ShaderSource *source, Error *error) {
    const GLchar *text = source->text;
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    GLint is_compiled = 0;
    char log[LOG_SIZE] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (!is_compiled)
        shader_source_blame(source, log, error);
    return is_compiled;
}

// GLSL ES would otherwise be free to work in 16 bits.
static const char *version_lines(void) {
    if (!gl_driver()->is_webgl)
        return "#version 330 core\n";
    return "#version 300 es\n"
           "precision highp float; precision highp int;\n"
           "precision highp sampler2D; precision highp isampler2D; precision highp usampler2D;\n";
}

static bool attach(GLuint program, GLenum stage, const Variant *wanted, const ShaderFiles *files,
                   Error *error) {
    char name[64], preamble[sizeof(Defines) + 256];
    snprintf(name, sizeof name, "%s.%s", wanted->name, stage == GL_VERTEX_SHADER ? "vert" : "frag");
    snprintf(preamble, sizeof preamble, "%s%s", version_lines(), wanted->defines.text);
    ShaderSource source;
    bool ok = shader_source_expand(&source, files, preamble, name, error);
    if (ok)
        ok = compile(program, stage, &source, error);
    shader_source_free(&source);
    return ok;
}

static bool link_program(GLuint program, const char *name, Error *error) {
    GLint linked = 0;
    char log[LOG_SIZE] = "";
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (linked)
        return true;
    return fail(error, "%s.vert and %s.frag do not link: %.*s", name, name, (int)strcspn(log, "\n"),
                log);
}

static bool assemble(GLuint id, const Variant *wanted, const ShaderFiles *files, Error *error) {
    if (!attach(id, GL_VERTEX_SHADER, wanted, files, error))
        return false;
    if (!attach(id, GL_FRAGMENT_SHADER, wanted, files, error))
        return false;
    return link_program(id, wanted->name, error);
}

// On failure the variant stays as it was.
static bool build(Variant *variant, const ShaderFiles *files, Error *error) {
    GLuint id = glCreateProgram();
    if (!assemble(id, variant, files, error)) {
        glDeleteProgram(id);
        return false;
    }
    slots_connect(id);
    glDeleteProgram(variant->program.id);
    variant->program = (Program){.id = id};
    variant->reads_time = glGetUniformLocation(id, "u_time") >= 0;
    return true;
}

static bool bring_up_to_date(Programs *programs, Variant *variant, Error *error) {
    if (variant->program.id && variant->edition == programs->edition)
        return true;
    variant->edition = programs->edition;
    programs->builds++;
    if (build(variant, &programs->files, error))
        return true;
    if (!programs->forgives)
        return false;
    if (!programs->has_fault)
        programs->fault = *error;
    programs->has_fault = true;
    if (variant->program.id || build(variant, &programs->last_good, error))
        return true;
    return build(variant, &(ShaderFiles){0}, error);
}

void programs_take_files(Programs *programs, ShaderFiles *files) {
    if (programs->has_fault) {
        shader_files_free(&programs->files);
    } else {
        shader_files_free(&programs->last_good);
        programs->last_good = programs->files;
    }
    programs->files = *files;
    *files = (ShaderFiles){0};
    programs->edition++;
    programs->has_fault = false;
}

void define(Defines *defines, const char *name, int value) {
    text_append(defines->text, sizeof defines->text, "#define %s %d\n", name, value);
}

static Variant *find_or_add(Programs *programs, const char *name, const Defines *defines) {
    Variant *place = programs->items;
    for (Variant *variant = place; variant < programs->items + programs->count; variant++) {
        if (strcmp(variant->name, name) == 0 && strcmp(variant->defines.text, defines->text) == 0)
            return variant;
        if (variant->last_use < place->last_use)
            place = variant;
    }
    if (programs->count < MOST_PROGRAMS)
        place = &programs->items[programs->count++];
    glDeleteProgram(place->program.id);
    *place = (Variant){.name = name, .defines = *defines};
    return place;
}

Program *programs_use(Programs *programs, const char *name, const Defines *defines, Error *error) {
    Variant *variant = find_or_add(programs, name, defines);
    variant->last_use = ++programs->uses;
    if (!bring_up_to_date(programs, variant, error))
        return NULL;
    programs->reads_time |= variant->reads_time;
    glUseProgram(variant->program.id);
    return &variant->program;
}

void programs_free(Programs *programs) {
    for (int i = 0; i < programs->count; i++)
        glDeleteProgram(programs->items[i].program.id);
    shader_files_free(&programs->files);
    shader_files_free(&programs->last_good);
    *programs = (Programs){0};
}
