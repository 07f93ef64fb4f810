// What reading is on every system.
#include "platform/file.h"

#include <string.h>

#include "base/memory.h"

File file_from_memory(Bytes bytes) {
    return (File){.size = bytes.size, .memory = bytes.data};
}

void file_close(File *file) {
    if (file->methods)
        file->methods->close(file->handle);
    *file = (File){0};
}

bool file_read(const File *file, size_t offset, void *out, size_t size, Error *error) {
    if (offset > file->size || size > file->size - offset)
        return fail(error, "the file is cut off");
    if (file->methods)
        return file->methods->read(file->handle, offset, out, size, error);
    if (size > 0)
        memcpy(out, file->memory + offset, size);
    return true;
}

uint8_t *file_read_all(const File *file, Error *error) {
    uint8_t *data = allocate(file->size + 1, 1, error);
    if (!data)
        return NULL;
    if (!file_read(file, 0, data, file->size, error)) {
        free(data);
        return NULL;
    }
    return data;
}

bool file_same(const char *a, const char *b) {
    FileStamp first = file_stamp(a), second = file_stamp(b);
    return first.inode != 0 && first.inode == second.inode && first.device == second.device;
}
