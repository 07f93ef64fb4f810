#include "render/programs.h"

#include <stdio.h>
#include <string.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "base/text.h"
#include "render/slots.h"

// The build has expanded the includes, and made the first line a key to the line numbers.
static bool attach(GLuint program, GLenum stage, const char *name, const char *defines,
                   Error *error) {
    char file[64];
    snprintf(file, sizeof file, "%s.%s", name, stage == GL_VERTEX_SHADER ? "vert" : "frag");
    const char *text = (const char *)embedded_file(file).data;
    if (!text)
        return fail(error, "shaders/%s: is not built in", file);
    const GLchar *pieces[] = {"#version 330 core\n", defines, text};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(pieces), pieces, NULL);
    glCompileShader(shader);
    GLint is_compiled = 0;
    char log[MESSAGE_SIZE] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (is_compiled)
        return true;
    const char *key = text + strlen("// ");
    return fail(error, "shaders/%s: the OpenGL driver rejects it (%.*s): %s", file,
                (int)strcspn(key, "\n"), key, log);
}

static bool link_program(GLuint program, const char *name, Error *error) {
    GLint linked = 0;
    char log[MESSAGE_SIZE] = "";
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (linked)
        return true;
    return fail(error, "the OpenGL driver cannot link shader %s: %s", name, log);
}

static bool assemble(GLuint program, const char *name, const char *defines, Error *error) {
    if (!attach(program, GL_VERTEX_SHADER, name, defines, error))
        return false;
    if (!attach(program, GL_FRAGMENT_SHADER, name, defines, error))
        return false;
    return link_program(program, name, error);
}

static GLuint build(const char *name, const char *defines, Error *error) {
    GLuint program = glCreateProgram();
    if (!assemble(program, name, defines, error)) {
        glDeleteProgram(program);
        return 0;
    }
    slots_connect(program);
    return program;
}

void define(Defines *defines, const char *name, int value) {
    text_append(defines->text, sizeof defines->text, "#define %s %d\n", name, value);
}

static GLuint find_program(const Programs *programs, const char *name, const Defines *defines) {
    for (size_t i = 0; i < programs->count; i++) {
        const Program *program = &programs->items[i];
        if (strcmp(program->name, name) == 0 && strcmp(program->defines.text, defines->text) == 0)
            return program->id;
    }
    return 0;
}

static GLuint add_program(Programs *programs, const char *name, const Defines *defines,
                          Error *error) {
    if (!reserve(&programs->items, &programs->capacity, programs->count + 1, sizeof(Program),
                 error))
        return 0;
    GLuint id = build(name, defines->text, error);
    if (id)
        programs->items[programs->count++] = (Program){.name = name, .defines = *defines, .id = id};
    return id;
}

GLuint programs_use(Programs *programs, const char *name, const Defines *defines, Error *error) {
    GLuint id = find_program(programs, name, defines);
    if (!id)
        id = add_program(programs, name, defines, error);
    if (id)
        glUseProgram(id);
    return id;
}

void programs_free(Programs *programs) {
    for (size_t i = 0; i < programs->count; i++)
        glDeleteProgram(programs->items[i].id);
    free(programs->items);
    *programs = (Programs){0};
}
