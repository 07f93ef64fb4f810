#include "formats/world_file.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/paths.h"
#include "base/text.h"
#include "formats/formats.h"
#include "formats/store.h"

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
    char *text = store_read_text(path, error);
    bool ok = text && world_file_parse(text, &source->georef.to_map, error) &&
              source_add_file(source, path, error);
    source->georef.is_placed = source->georef.has_cell = ok;
    free(text);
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
    Path sibling;
    for (int i = 0; i < COUNT_OF(names); i++)
        if (store_find_sibling(path, names[i], &sibling))
            return read_from(source, sibling.text, error);
    return true;
}
