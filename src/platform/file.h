// Reading files. Errors give the cause and leave the name to the caller.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/bytes.h"
#include "base/paths.h"

// How to read a file: one of the system's, or one that it does not see, as in an archive.
typedef struct {
    bool (*read)(void *handle, size_t offset, void *out, size_t size, Error *error);
    void (*close)(void *handle);
    bool unpacks; // so going back means unpacking again
} FileMethods;

// An open regular file, or bytes in memory or a handle that stand for one. Zero is closed.
typedef struct {
    size_t size;
    const uint8_t *memory;
    const FileMethods *methods;
    void *handle;
} File;

static inline bool file_is_packed(const File *file) {
    return file->methods && file->methods->unpacks;
}

// While it is open but not being read, other programs may still write, replace or remove it. On
// Windows, reads fail after any of those.
bool file_open(File *file, const char *path, Error *error);
File file_from_memory(Bytes bytes);
void file_close(File *file);

// Reads exactly `size` bytes.
bool file_read(const File *file, size_t offset, void *out, size_t size, Error *error);

// The whole file and a terminating zero, for free().
uint8_t *file_read_all(const File *file, Error *error);

// What tells one state of a file from the next. All zero if it does not exist.
typedef struct {
    uint64_t device, inode, size, modified_ns;
} FileStamp;

FileStamp file_stamp(const char *path);
bool file_exists(const char *path);

// By anything at all, even a link that leads nowhere.
bool file_name_is_taken(const char *path);
bool file_is_folder(const char *path);

// Sets errno if it fails.
bool file_remove(const char *path);

// Adds the path of each entry, hidden ones too, in no order.
bool folder_list(const char *folder, Paths *entries, Error *error);

// Whether both exist and are one file, by whatever names and links.
bool file_same(const char *a, const char *b);

static inline bool file_stamp_same(FileStamp a, FileStamp b) {
    return a.device == b.device && a.inode == b.inode && a.size == b.size &&
           a.modified_ns == b.modified_ns;
}

// From the root, and such that ".." after one of its folders leads to the one before: on POSIX,
// that is through any links. The last of them need not exist.
Path file_real_path(const char *path);
