#include "formats/world_file.h"

#include <stdio.h>
#include <string.h>

#include "formats/formats.h"
#include "formats/store.h"

// For photo.jpg it is photo.jgw, photo.jpgw or photo.wld.
static bool find_world_file(const char *path, Path *found) {
    const char *own = path_extension(path);
    size_t length = strlen(own);
    if (length >= 3 && length <= 8) {
        char w = own[1] >= 'a' ? 'w' : 'W';
        char extension[16];
        snprintf(extension, sizeof extension, ".%c%c%c", own[1], own[length - 1], w);
        if (store_find_sibling(path, extension, found))
            return true;
        snprintf(extension, sizeof extension, "%.8s%c", own, w);
        if (store_find_sibling(path, extension, found))
            return true;
    }
    return store_find_sibling(path, ".wld", found);
}

bool world_file_read(Source *source, const char *path, Error *error) {
    Path found;
    if (!find_world_file(path, &found))
        return true;
    char *text = store_read_text(found.text, error);
    if (!text)
        return fail_in(error, found.text);
    bool ok = world_file_parse(text, &source->georef.to_map, error);
    free(text);
    if (!ok)
        return fail_in(error, found.text);
    source->georef.is_placed = true;
    source->georef.has_cell = true;
    return source_add_file(source, found.text, error);
}
