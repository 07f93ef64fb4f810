#include "render/programs.h"

#include <stdio.h>
#include <string.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "base/text.h"

enum { MAX_FILES = 10, MAX_PIECES = 4 * MAX_FILES, NAME_SIZE = 64, LINES_PER_FILE = 10000 };

// A shader's text as the pieces that glShaderSource joins. #line directives give each file its own
// range of line numbers, since Mesa drops a directive's file number.
typedef struct {
    const GLchar *texts[MAX_PIECES];
    GLint lengths[MAX_PIECES];
    char directives[MAX_PIECES][32];
    int count;
    char files[MAX_FILES][NAME_SIZE];
    int file_count;
} Pieces;

static void add_piece(Pieces *pieces, const char *text, size_t length) {
    pieces->texts[pieces->count] = text;
    pieces->lengths[pieces->count++] = (GLint)length;
}

static void add_lines(Pieces *pieces, int file, int first_line, const char *text, size_t length) {
    char *directive = pieces->directives[pieces->count];
    snprintf(directive, sizeof pieces->directives[0], "#line %d\n",
             file * LINES_PER_FILE + first_line);
    add_piece(pieces, directive, strlen(directive));
    add_piece(pieces, text, length);
}

// GLSL has no #include. Only the first file, a .vert or a .frag, may use this one.
static bool add_files(Pieces *pieces, Error *error) {
    static const char directive[] = "#include \"";
    const char *text = (const char *)embedded_file(pieces->files[0]).data;
    if (!text)
        return fail(error, "shaders/%s: is not built in", pieces->files[0]);
    int line = 1;
    for (const char *found; (found = strstr(text, directive));) {
        if (pieces->file_count == MAX_FILES)
            return fail(error, "shaders/%s: includes too many files", pieces->files[0]);
        const char *start = found + strlen(directive);
        char *name = pieces->files[pieces->file_count];
        snprintf(name, NAME_SIZE, "%.*s", (int)strcspn(start, "\""), start);
        Bytes bytes = embedded_file(name);
        if (!bytes.data)
            return fail(error, "shaders/%s: cannot include %s", pieces->files[0], name);
        add_lines(pieces, 0, line, text, (size_t)(found - text));
        add_lines(pieces, pieces->file_count++, 1, (const char *)bytes.data, bytes.size);
        for (; text < found; text++)
            line += *text == '\n';
        text = start + strcspn(start, "\n");
    }
    add_lines(pieces, 0, line, text, strlen(text));
    return true;
}

// Drivers word their logs differently, but all give a 0 and then the line, before the complaint.
static bool fail_to_compile(const Pieces *pieces, const char *log, Error *error) {
    const char *zero = strchr(log, '0');
    char *rest = NULL;
    long line = zero && zero[1] ? strtol(zero + 2, &rest, 10) : 0;
    if (line <= 0 || line / LINES_PER_FILE >= pieces->file_count)
        return fail(error, "shaders/%s: the OpenGL driver rejects it: %s", pieces->files[0], log);
    rest += strspn(rest, "0123456789(): ");
    return fail(error, "shaders/%s:%ld: %.*s", pieces->files[line / LINES_PER_FILE],
                line % LINES_PER_FILE, (int)strcspn(rest, "\n"), rest);
}

static bool attach(GLuint program, GLenum stage, const char *name, const char *defines,
                   Error *error) {
    static const char version[] = "#version 330 core\n";
    Pieces pieces = {.file_count = 1};
    snprintf(pieces.files[0], NAME_SIZE, "%s.%s", name,
             stage == GL_VERTEX_SHADER ? "vert" : "frag");
    add_piece(&pieces, version, strlen(version));
    add_piece(&pieces, defines, strlen(defines));
    if (!add_files(&pieces, error))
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
    return compiled || fail_to_compile(&pieces, log, error);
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
