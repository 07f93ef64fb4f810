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

static bool attach(GLuint program, GLenum stage, const Program *wanted, const ShaderFiles *files,
                   Error *error) {
    char name[64], preamble[sizeof(Defines) + 32];
    snprintf(name, sizeof name, "%s.%s", wanted->name, stage == GL_VERTEX_SHADER ? "vert" : "frag");
    snprintf(preamble, sizeof preamble, "#version 330 core\n%s", wanted->defines.text);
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

static bool assemble(GLuint id, const Program *wanted, const ShaderFiles *files, Error *error) {
    if (!attach(id, GL_VERTEX_SHADER, wanted, files, error))
        return false;
    if (!attach(id, GL_FRAGMENT_SHADER, wanted, files, error))
        return false;
    return link_program(id, wanted->name, error);
}

// On failure the program stays as it was.
static bool build(Program *program, const ShaderFiles *files, Error *error) {
    GLuint id = glCreateProgram();
    if (!assemble(id, program, files, error)) {
        glDeleteProgram(id);
        return false;
    }
    slots_connect(id);
    glDeleteProgram(program->id);
    program->id = id;
    program->reads_time = glGetUniformLocation(id, "u_time") >= 0;
    return true;
}

static bool bring_up_to_date(Programs *programs, Program *program, Error *error) {
    if (program->id && program->edition == programs->edition)
        return true;
    program->edition = programs->edition;
    if (build(program, &programs->files, error))
        return true;
    if (!programs->forgives)
        return false;
    if (!programs->has_fault)
        programs->fault = *error;
    programs->has_fault = true;
    if (program->id || build(program, &programs->last_good, error))
        return true;
    return build(program, &(ShaderFiles){0}, error);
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

static Program *find_or_add(Programs *programs, const char *name, const Defines *defines) {
    Program *place = programs->items;
    for (Program *program = place; program < programs->items + programs->count; program++) {
        if (strcmp(program->name, name) == 0 && strcmp(program->defines.text, defines->text) == 0)
            return program;
        if (program->last_use < place->last_use)
            place = program;
    }
    if (programs->count < MOST_PROGRAMS)
        place = &programs->items[programs->count++];
    glDeleteProgram(place->id);
    *place = (Program){.name = name, .defines = *defines};
    return place;
}

GLuint programs_use(Programs *programs, const char *name, const Defines *defines, Error *error) {
    Program *program = find_or_add(programs, name, defines);
    program->last_use = ++programs->uses;
    if (!bring_up_to_date(programs, program, error))
        return 0;
    programs->reads_time |= program->reads_time;
    glUseProgram(program->id);
    return program->id;
}

void programs_free(Programs *programs) {
    for (int i = 0; i < programs->count; i++)
        glDeleteProgram(programs->items[i].id);
    shader_files_free(&programs->files);
    shader_files_free(&programs->last_good);
    *programs = (Programs){0};
}
