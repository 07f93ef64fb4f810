#include "render/shader_source.h"

#include <stdio.h>
#include <string.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "formats/store.h"

enum { DEEPEST_INCLUDE = 8, MOST_BYTES = 4 << 20 };

// Files

bool shader_files_list(const char *folder, Paths *paths, Error *error) {
    static const char *const endings[] = {".vert", ".frag", ".glsl", ".h", NULL};
    Paths entries = {0};
    bool ok = folder_list(folder, &entries, error);
    paths_sort(&entries);
    for (int i = 0; ok && i < entries.count; i++) {
        bool is_hidden = *path_name(entries.items[i]) == '.'; // as an editor's lock is
        if (!is_hidden && path_has_any_extension(entries.items[i], endings))
            ok = paths_add(paths, entries.items[i], error);
    }
    paths_free(&entries);
    return ok;
}

bool shader_files_read(ShaderFiles *files, const char *folder, Error *error) {
    *files = (ShaderFiles){0};
    if (!shader_files_list(folder, &files->paths, error))
        return fail_in(error, folder);
    if (files->paths.count == 0)
        return fail(error, "%s: has no shaders; copy some from terramorph's folder of them",
                    folder);
    for (int i = 0; i < files->paths.count; i++) {
        char *text = store_read_text(files->paths.items[i], error);
        if (!text)
            return fail_in(error, files->paths.items[i]);
        bool ok = paths_add(&files->texts, text + text_byte_order_mark(text), error);
        free(text);
        if (!ok)
            return false;
    }
    return true;
}

void shader_files_free(ShaderFiles *files) {
    paths_free(&files->paths);
    paths_free(&files->texts);
}

// Expanding

// A place in a file.
typedef struct {
    const char *text; // from there on; NULL if there is no such file
    char path[sizeof(LineRun){0}.file];
    int line;
} Cursor;

static Cursor open_shader(const ShaderFiles *files, const char *name) {
    Cursor cursor = {.line = 1};
    for (int i = 0; i < files->texts.count; i++) {
        if (strcmp(path_name(files->paths.items[i]), name) != 0)
            continue;
        cursor.text = files->texts.items[i];
        text_append(cursor.path, sizeof cursor.path, "%s", files->paths.items[i]);
        return cursor;
    }
    cursor.text = (const char *)embedded_file(name).data;
    text_append(cursor.path, sizeof cursor.path, "the built-in %s", name);
    return cursor;
}

static bool begin_run(ShaderSource *source, const Cursor *cursor, Error *error) {
    if (!reserve(&source->runs, &source->run_capacity, source->run_count + 1, sizeof(LineRun),
                 error))
        return false;
    LineRun *run = &source->runs[source->run_count++];
    *run = (LineRun){.first_line = source->lines + 1, .line_in_file = cursor->line};
    memcpy(run->file, cursor->path, sizeof run->file);
    return true;
}

// Some drivers refuse what is not ASCII, even in a comment.
static bool add_line(ShaderSource *source, const char *line, size_t length, Error *error) {
    if (!reserve(&source->text, &source->text_capacity, source->length + length + 2, 1, error))
        return false;
    for (size_t i = 0; i < length; i++)
        source->text[source->length++] = (char)((unsigned char)line[i] < 0x80 ? line[i] : '?');
    source->text[source->length++] = '\n';
    source->text[source->length] = '\0';
    source->lines++;
    return true;
}

static bool expand(ShaderSource *source, const ShaderFiles *files, Cursor cursor, int depth,
                   Error *error);

static bool include(ShaderSource *source, const ShaderFiles *files, Cursor from, const char *name,
                    int depth, Error *error) {
    Cursor included = open_shader(files, name);
    if (!included.text)
        return fail(error, "%s:%d: there is no %s to include", from.path, from.line, name);
    if (depth == DEEPEST_INCLUDE || source->length > MOST_BYTES)
        return fail(error, "%s:%d: the includes go round in a circle", from.path, from.line);
    if (!expand(source, files, included, depth + 1, error))
        return false;
    from.line++;
    return begin_run(source, &from, error);
}

static bool expand(ShaderSource *source, const ShaderFiles *files, Cursor cursor, int depth,
                   Error *error) {
    if (!begin_run(source, &cursor, error))
        return false;
    for (; *cursor.text; cursor.line++) {
        char start[160] = "", name[128];
        size_t length = strcspn(cursor.text, "\r\n");
        memcpy(start, cursor.text, length < sizeof start ? length : sizeof start - 1);
        bool ok = sscanf(start, " #include \"%127[^\"]", name) == 1
                      ? include(source, files, cursor, name, depth, error)
                      : add_line(source, cursor.text, length, error);
        if (!ok)
            return false;
        cursor.text += length;
        cursor.text += *cursor.text == '\r';
        cursor.text += *cursor.text == '\n';
    }
    return true;
}

bool shader_source_expand(ShaderSource *source, const ShaderFiles *files, const char *preamble,
                          const char *name, Error *error) {
    *source = (ShaderSource){0};
    Cursor start = {.text = preamble, .path = "the preamble", .line = 1};
    Cursor file = open_shader(files, name);
    if (!file.text)
        return fail(error, "%s: there is no such shader", name);
    return expand(source, files, start, 0, error) && expand(source, files, file, 0, error);
}

void shader_source_free(ShaderSource *source) {
    free(source->text);
    free(source->runs);
    *source = (ShaderSource){0};
}

// Errors

// A log may begin with warnings.
static const char *first_error(const char *log) {
    const char *word = strstr(log, "error");
    if (!word)
        word = strstr(log, "ERROR");
    if (!word)
        return log;
    while (word > log && word[-1] != '\n')
        word--;
    return word;
}

// Mesa writes "0:12(3): error: ...", NVIDIA "0(12) : error ...", and others "ERROR: 0:12: ...".
void shader_source_blame(const ShaderSource *source, const char *log, Error *error) {
    const char *said = first_error(log);
    const char *place = said + strcspn(said, "0\n");
    char *end = NULL;
    long line =
        place[0] == '0' && (place[1] == ':' || place[1] == '(') ? strtol(place + 2, &end, 10) : 0;
    if (line > 0) {
        said = end + strcspn(end, ":\n");
        said += strspn(said, ": ");
    }
    const LineRun *run = &source->runs[source->run_count - 1];
    int length = (int)strcspn(said, "\n");
    if (line <= 0) {
        error_set(error, ERROR_FAILED, "%s: %.*s", run->file, length, said);
        return;
    }
    while (run->first_line > line)
        run--;
    error_set(error, ERROR_FAILED, "%s:%ld: %.*s", run->file,
              line - run->first_line + run->line_in_file, length, said);
}
