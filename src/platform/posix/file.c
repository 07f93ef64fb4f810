#define _DARWIN_C_SOURCE
#define _XOPEN_SOURCE 700
#include "platform/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/paths.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static bool read_at(void *handle, size_t offset, void *out, size_t size, Error *error) {
    const int *descriptor = handle;
    for (size_t done = 0; done < size;) {
        ssize_t count = pread(*descriptor, (char *)out + done, size - done, (off_t)(offset + done));
        if (count < 0 && errno == EINTR)
            continue;
        if (count < 0)
            return fail(error, "%s", strerror(errno));
        if (count == 0)
            return fail(error, "the file was cut off while it was being read");
        done += (size_t)count;
    }
    return true;
}

static void close_descriptor(void *handle) {
    close(*(int *)handle);
    free(handle);
}

bool file_open(File *file, const char *path, Error *error) {
    static const FileMethods methods = {.read = read_at, .close = close_descriptor};
    *file = (File){0};
    // O_NONBLOCK: opening a named pipe must not wait for a writer.
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return fail(error, "%s; check the %s", strerror(errno),
                    errno == EACCES ? "permissions" : "path");
    struct stat status = {0};
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        close(descriptor);
        return fail(error, "is a %s, not a file",
                    S_ISDIR(status.st_mode) ? "folder" : "pipe or device");
    }
    int *handle = allocate(1, sizeof *handle, error);
    if (!handle) {
        close(descriptor);
        return false;
    }
    *handle = descriptor;
    *file = (File){.size = (size_t)status.st_size, .methods = &methods, .handle = handle};
    return true;
}

FileStamp file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return (FileStamp){0};
    uint64_t modified_ns =
        (uint64_t)status.st_mtim.tv_sec * 1000000000U + (uint64_t)status.st_mtim.tv_nsec;
    return (FileStamp){.device = (uint64_t)status.st_dev,
                       .inode = status.st_ino,
                       .size = (uint64_t)status.st_size,
                       .modified_ns = modified_ns};
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool file_name_is_taken(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_remove(const char *path) {
    return unlink(path) == 0;
}

static bool add_entries(DIR *listing, const char *folder, Paths *entries, Error *error) {
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        if (!paths_add(entries, path_join(folder, entry->d_name).text, error))
            return false;
    }
    return true;
}

bool folder_list(const char *folder, Paths *entries, Error *error) {
    DIR *listing = opendir(folder);
    if (!listing)
        return fail(error, "%s", strerror(errno));
    bool ok = add_entries(listing, folder, entries, error);
    closedir(listing);
    return ok;
}

Path file_real_path(const char *path) {
    Path folder = path_anchored(path);
    for (char *slash = strrchr(folder.text, '/'); slash; slash = strrchr(folder.text, '/')) {
        *slash = '\0';
        char *real = realpath(*folder.text ? folder.text : "/", NULL);
        if (!real)
            continue;
        Path whole = path_join(real, path_anchored(path).text + (slash - folder.text) + 1);
        free(real);
        return whole;
    }
    return path_of(path);
}
