#include "render/programs.h"

#include <stdio.h>
#include <string.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "base/text.h"

enum { MAX_PIECES = 32, NAME_SIZE = 64 };

// A shader's text as the pieces that glShaderSource joins.
typedef struct {
    const GLchar *texts[MAX_PIECES];
    GLint lengths[MAX_PIECES];
    int count;
} Pieces;

static void add_piece(Pieces *pieces, const char *text, size_t length) {
    pieces->texts[pieces->count] = text;
    pieces->lengths[pieces->count++] = (GLint)length;
}

// GLSL has no #include. Only .vert and .frag files may use this one.
static bool add_file(Pieces *pieces, const char *name, Error *error) {
    static const char directive[] = "#include \"";
    const char *text = (const char *)embedded_file(name).data;
    if (!text)
        return fail(error, "shader %s is not built in", name);
    for (const char *found; (found = strstr(text, directive));) {
        char included[NAME_SIZE];
        const char *start = found + strlen(directive);
        snprintf(included, sizeof included, "%.*s", (int)strcspn(start, "\""), start);
        Bytes bytes = embedded_file(included);
        if (!bytes.data || pieces->count + 3 > MAX_PIECES)
            return fail(error, "shader %s cannot include %s", name, included);
        add_piece(pieces, text, (size_t)(found - text));
        add_piece(pieces, (const char *)bytes.data, bytes.size);
        text = start + strcspn(start, "\n");
    }
    add_piece(pieces, text, strlen(text));
    return true;
}

static bool attach(GLuint program, GLenum stage, const char *name, const char *defines,
                   Error *error) {
    static const char version[] = "#version 330 core\n";
    char file[NAME_SIZE];
    snprintf(file, sizeof file, "%s.%s", name, stage == GL_VERTEX_SHADER ? "vert" : "frag");
    Pieces pieces = {0};
    add_piece(&pieces, version, strlen(version));
    add_piece(&pieces, defines, strlen(defines));
    if (!add_file(&pieces, file, error))
        return false;
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, pieces.count, pieces.texts, pieces.lengths);
    glCompileShader(shader);
    GLint compiled = 0;
    char log[MESSAGE_SIZE] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || fail(error, "the OpenGL driver rejects shader %s: %s", file, log);
}

static bool link_program(GLuint program, const char *name, Error *error) {
    GLint linked = 0;
    char log[MESSAGE_SIZE] = "";
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || fail(error, "the OpenGL driver cannot link shader %s: %s", name, log);
}

static GLuint build(const char *name, const char *defines, Error *error) {
    GLuint program = glCreateProgram();
    if (attach(program, GL_VERTEX_SHADER, name, defines, error) &&
        attach(program, GL_FRAGMENT_SHADER, name, defines, error) &&
        link_program(program, name, error))
        return program;
    glDeleteProgram(program);
    return 0;
}

void define(Defines *defines, const char *name, int value) {
    text_append(defines->text, sizeof defines->text, "#define %s %d\n", name, value);
}

GLuint programs_use(Programs *programs, const char *name, const Defines *defines, Error *error) {
    size_t at = 0;
    while (at < programs->count && (strcmp(programs->items[at].name, name) != 0 ||
                                    strcmp(programs->items[at].defines.text, defines->text) != 0))
        at++;
    if (at == programs->count) {
        bool has_room =
            reserve(&programs->items, &programs->capacity, at + 1, sizeof(Program), error);
        GLuint id = has_room ? build(name, defines->text, error) : 0;
        if (!id)
            return 0;
        programs->items[programs->count++] = (Program){name, *defines, id};
    }
    glUseProgram(programs->items[at].id);
    return programs->items[at].id;
}

void programs_free(Programs *programs) {
    for (size_t i = 0; i < programs->count; i++)
        glDeleteProgram(programs->items[i].id);
    free(programs->items);
    *programs = (Programs){0};
}
