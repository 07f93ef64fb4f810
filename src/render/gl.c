#include "render/gl.h"

#include <stdio.h>
#include <string.h>

#include "base/embedded.h"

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

GLuint program_create(const char *name, const char *defines, Error *error) {
    GLuint program = glCreateProgram();
    if (attach(program, GL_VERTEX_SHADER, name, defines, error) &&
        attach(program, GL_FRAGMENT_SHADER, name, defines, error) &&
        link_program(program, name, error))
        return program;
    glDeleteProgram(program);
    return 0;
}

void uniform_int(GLuint program, const char *name, int value) {
    glUniform1i(glGetUniformLocation(program, name), value);
}

void uniform_int2(GLuint program, const char *name, int x, int y) {
    glUniform2i(glGetUniformLocation(program, name), x, y);
}

void uniform_float(GLuint program, const char *name, double value) {
    glUniform1f(glGetUniformLocation(program, name), (float)value);
}

void uniform_float2(GLuint program, const char *name, double x, double y) {
    glUniform2f(glGetUniformLocation(program, name), (float)x, (float)y);
}

void uniform_vec3(GLuint program, const char *name, Vec3 value) {
    glUniform3f(glGetUniformLocation(program, name), (float)value.x, (float)value.y,
                (float)value.z);
}

void uniform_texture(GLuint program, const char *name, int unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    uniform_int(program, name, unit);
}

GLuint texture_create(TextureFormat format, int cols, int rows, GLint filter, const void *data) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                    filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, format.internal, cols, rows, 0, format.layout, format.type,
                 data);
    return texture;
}

void texture_free(GLuint *texture) {
    glDeleteTextures(1, texture);
    *texture = 0;
}

Geometry geometry_create(void) {
    Geometry geometry;
    glGenVertexArrays(1, &geometry.array);
    glGenBuffers(1, &geometry.vertices);
    glGenBuffers(1, &geometry.indices);
    glBindVertexArray(geometry.array);
    glBindBuffer(GL_ARRAY_BUFFER, geometry.vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry.indices);
    return geometry;
}

void geometry_free(Geometry *geometry) {
    glDeleteVertexArrays(1, &geometry->array);
    glDeleteBuffers(1, &geometry->vertices);
    glDeleteBuffers(1, &geometry->indices);
    *geometry = (Geometry){0};
}

void attribute(GLuint location, GLint size, GLenum type, size_t stride, size_t offset) {
    const void *start = (const void *)offset; // NOLINT(performance-no-int-to-ptr): as GL wants it
    glEnableVertexAttribArray(location);
    if (type == GL_INT)
        glVertexAttribIPointer(location, size, type, (GLsizei)stride, start);
    else
        glVertexAttribPointer(location, size, type, type == GL_UNSIGNED_BYTE, (GLsizei)stride,
                              start);
}

int gl_limit(GLenum name) {
    GLint limit = 0;
    glGetIntegerv(name, &limit);
    return limit;
}

bool gl_check(Error *error) {
    GLenum first = glGetError();
    for (int i = 0; first != GL_NO_ERROR && i < 8; i++)
        glGetError(); // each kind of error has its own flag to clear
    if (first == GL_OUT_OF_MEMORY)
        return fail(error, "out of graphics memory; try a smaller grid, such as --max-size 2048, "
                           "or a smaller --size");
    return first == GL_NO_ERROR || fail(error, "OpenGL reported error 0x%04X", first);
}
