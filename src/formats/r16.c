#include "formats/r16.h"

#include <string.h>

#include "base/bytes.h" // which asserts that memory is little-endian
#include "base/memory.h"
#include "formats/raw.h"
#include "formats/store.h"

static bool is_same_layout(const RawLayout *a, const RawLayout *b) {
    return a->cols == b->cols && a->rows == b->rows && a->type == b->type;
}

// The user named only the .r16, so another file that happens to have the sidecar's name is spared.
static bool read_old_sidecar(const char *path, RawLayout *old, Error *error) {
    if (file_stamp(path).size == 0)
        return true;
    Error ignored;
    char *text = store_read_text(path, &ignored);
    bool is_sidecar = text && (strstr(text, "\"bbp\"") || strstr(text, "\"bpp\""));
    if (is_sidecar)
        sidecar_parse(text, old, &ignored);
    free(text);
    if (!is_sidecar)
        return fail(
            error,
            "%s: is in the way of the sidecar; move it, or choose another name for the output",
            path);
    return true;
}

// Finds another raw file of the same name that needs the old sidecar, or that the new one would
// change.
static bool find_dependant(const char *path, const RawLayout *old, const RawLayout *wanted,
                           Path *found) {
    static const char *const endings[] = {".raw",    ".r8",    ".r16",    ".r32",
                                          ".raw.gz", ".r8.gz", ".r16.gz", ".r32.gz"};
    for (int i = 0; i < COUNT_OF(endings); i++) {
        if (!store_find_sibling(path, endings[i], found) || file_same(found->text, path))
            continue;
        Path name = *found;
        if (path_has_extension(found->text, ".gz"))
            name = path_with_extension(found->text, "");
        if (raw_takes_sidecar(name.text, old))
            return true;
        RawLayout alone = {0};
        bool stays = raw_complete(&alone, name.text, file_stamp(found->text).size) &&
                     is_same_layout(&alone, wanted);
        if (raw_takes_sidecar(name.text, wanted) && !stays)
            return true;
    }
    return false;
}

bool r16_write_sidecar(Outputs *outputs, const char *path, int cols, int rows, Notices *notices,
                       Error *error) {
    Path sidecar = path_with_extension(path, ".json");
    RawLayout wanted = {.cols = cols, .rows = rows, .type = RAW_U16};
    RawLayout old = {0};
    if (!read_old_sidecar(sidecar.text, &old, error))
        return false;
    if (is_same_layout(&old, &wanted))
        return true;
    Path dependant;
    if (find_dependant(path, &old, &wanted, &dependant)) {
        if (raw_takes_sidecar(path, &old))
            return fail(error, "%s: would be misread by %s, which %s needs; choose another name",
                        path, sidecar.text, dependant.text);
        notices_advise(notices, advice_about(REMEDY_READ_AS_RAW, "%dx%d", cols, rows),
                       "%s: gets no sidecar, as %s would change how %s reads", path, sidecar.text,
                       dependant.text);
        return true;
    }
    FILE *file = outputs_open(outputs, sidecar.text, error);
    if (!file)
        return false;
    fprintf(file, "{\n  \"width\": %d,\n  \"height\": %d,\n  \"bbp\": 16,\n  \"bpp\": 16\n}\n",
            cols, rows);
    return true;
}

void r16_write_samples(FILE *file, const uint16_t *samples, size_t count) {
    fwrite(samples, sizeof *samples, count, file);
}
