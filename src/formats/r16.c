#include "formats/r16.h"

#include <string.h>

#include "base/maths.h"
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
    bool is_sidecar = text && strstr(text, "\"bbp\"");
    if (is_sidecar)
        sidecar_parse(text, old, &ignored);
    free(text);
    return is_sidecar ||
           fail(error,
                "%s: is in the way of the sidecar; move it, or choose another name for the output",
                path);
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
        Path name =
            path_has_extension(found->text, ".gz") ? path_with_extension(found->text, "") : *found;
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

static bool write_sidecar(Outputs *outputs, const char *path, const RawLayout *layout,
                          Notices *notices, Error *error) {
    Path name = path_with_extension(path, ".json"), dependant;
    RawLayout old = {0};
    if (!read_old_sidecar(name.text, &old, error))
        return false;
    if (is_same_layout(&old, layout))
        return true;
    if (find_dependant(path, &old, layout, &dependant)) {
        if (raw_takes_sidecar(path, &old))
            return fail(error, "%s: would be misread by %s, which %s needs; choose another name",
                        path, name.text, dependant.text);
        notices_advise(notices,
                       advice_about(REMEDY_READ_AS_RAW, "%dx%d", layout->cols, layout->rows),
                       "%s: gets no sidecar, as %s would change how %s reads", path, name.text,
                       dependant.text);
        return true;
    }
    FILE *file = outputs_open(outputs, name.text, error);
    if (!file)
        return false;
    fprintf(file, "{\n  \"width\": %d,\n  \"height\": %d,\n  \"bbp\": 16\n}\n", layout->cols,
            layout->rows);
    return true;
}

static void write_little_endian(FILE *file, const uint16_t *samples, size_t count) {
    uint8_t bytes[8192];
    for (size_t i = 0, used = 0; i < count; i++) {
        bytes[used++] = (uint8_t)samples[i];
        bytes[used++] = (uint8_t)(samples[i] >> 8);
        if (used == sizeof bytes || i + 1 == count) {
            fwrite(bytes, 1, used, file);
            used = 0;
        }
    }
}

bool r16_write(Outputs *outputs, FILE *file, const char *path, const Picture *picture,
               Notices *notices, Error *error) {
    write_little_endian(file, picture->samples, area_of(picture->cols, picture->rows));
    RawLayout layout = {.cols = picture->cols, .rows = picture->rows, .type = RAW_U16};
    return write_sidecar(outputs, path, &layout, notices, error);
}
