#include "io/r16.h"

#include <string.h>

#include "base/maths.h"
#include "base/memory.h"

// The user named only the .r16, so another file that happens to have the sidecar's name is spared.
static bool check_sidecar(const char *path, Error *error) {
    char text[512] = "";
    FILE *file = file_stamp(path).size > 0 ? fopen(path, "rb") : NULL;
    if (!file)
        return true;
    bool is_sidecar = fread(text, 1, sizeof text - 1, file) > 0 && strstr(text, "\"bbp\"");
    fclose(file);
    return is_sidecar ||
           fail(error,
                "%s: is in the way of the sidecar; move it, or choose another name for the output",
                path);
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
               Error *error) {
    write_little_endian(file, picture->samples, area_of(picture->cols, picture->rows));
    char *name = path_with_extension(path, ".json");
    if (!name)
        return fail_memory(error);
    FILE *sidecar = check_sidecar(name, error) ? outputs_open(outputs, name, error) : NULL;
    if (sidecar)
        fprintf(sidecar, "{\n  \"width\": %d,\n  \"height\": %d,\n  \"bbp\": 16\n}\n",
                picture->cols, picture->rows);
    free(name);
    return sidecar != NULL;
}
