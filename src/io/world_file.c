#include "io/world_file.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/paths.h"
#include "base/text.h"

bool world_file_parse(char *text, Affine *to_map, Error *error) {
    double v[6];
    char *cursor = text + text_byte_order_mark(text), *end;
    for (char *comma = text; (comma = strchr(comma, ','));)
        *comma = '.';
    int count = 0;
    for (; count < 6; count++, cursor = end) {
        v[count] = strtod(cursor, &end);
        if (end == cursor || !isfinite(v[count]) || !strchr(" \t\r\n", *end))
            return fail(error, "is not a world file, which holds six numbers, one to a line");
    }
    *to_map = (Affine){{v[4], v[5]}, {v[0], v[1]}, {v[2], v[3]}};
    return isnormal(affine_determinant(to_map)) || fail(error, "gives its pixels no size");
}

static bool read_from(Source *source, const char *path, Error *error) {
    File file = {0};
    char *text = file_open(&file, path, error) ? (char *)file_read_all(&file, error) : NULL;
    bool ok = text && world_file_parse(text, &source->georef.to_map, error) &&
              paths_add(&source->files, path, error);
    source->georef.is_placed = source->georef.has_cell = ok;
    free(text);
    file_close(&file);
    return ok || fail_in(error, path);
}

bool world_file_read(Source *source, const char *path, Error *error) {
    const char *own = path_extension(path);
    size_t length = strlen(own);
    char names[3][16] = {".wld", ".wld", ".wld"};
    if (length >= 3 && length <= 8) {
        char w = own[1] >= 'a' ? 'w' : 'W';
        snprintf(names[0], sizeof names[0], ".%c%c%c", own[1], own[length - 1], w);
        snprintf(names[1], sizeof names[1], "%.8s%c", own, w);
    }
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (!file_has_sibling(path, names[i]))
            continue;
        char *sibling = path_with_extension(path, names[i]);
        bool ok = sibling ? read_from(source, sibling, error) : fail_memory(error);
        free(sibling);
        return ok;
    }
    return true;
}
