#define _LARGEFILE64_SOURCE // GDAL gives the status of a file as a struct stat64
#include "formats/archive.h"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <cpl_vsi.h>

#include "formats/gdal/setup.h"

static const char *const DAMAGED = "the archive is damaged, cut off or encrypted";

EntryKind archive_entry_kind(const char *path) {
    if (!*path_name(path)) // GDAL would take an archive with one file in it for that file
        return ENTRY_FOLDER;
    gdal_start();
    VSIStatBufL status;
    bool exists = VSIStatExL(path, &status, VSI_STAT_EXISTS_FLAG | VSI_STAT_NATURE_FLAG) == 0;
    gdal_forget();
    if (!exists)
        return ENTRY_NONE;
    return VSI_ISDIR(status.st_mode) ? ENTRY_FOLDER : ENTRY_FILE;
}

static bool read_at(void *handle, size_t offset, void *out, size_t size, Error *error) {
    gdal_forget();
    bool is_read =
        VSIFSeekL(handle, offset, SEEK_SET) == 0 && VSIFReadL(out, 1, size, handle) == size;
    return gdal_check(is_read, DAMAGED, error);
}

static void close_handle(void *handle) {
    VSIFCloseL(handle);
}

// Reading it through gives its length, which a .gz does not state, and tests its checksum.
bool archive_open(File *file, const char *path, Error *error) {
    static const FileMethods methods = {.read = read_at, .close = close_handle};
    gdal_start();
    VSILFILE *handle = VSIFOpenL(path, "rb");
    if (!handle)
        return gdal_check(false, DAMAGED, error);
    *file = (File){.methods = &methods, .handle = handle};
    uint8_t block[1 << 16];
    for (size_t got; (got = VSIFReadL(block, 1, sizeof block, handle)) > 0;)
        file->size += got;
    return gdal_check(true, DAMAGED, error);
}

bool archive_list(const char *folder, Paths *entries, Error *error) {
    gdal_start();
    char **names = VSIReadDirRecursive(CPLCleanTrailingSlash(folder));
    if (!names)
        return gdal_check(false, DAMAGED, error);
    bool ok = true;
    for (char **name = names; ok && *name; name++)
        if (*path_name(*name)) // a folder's name ends in a slash
            ok = paths_add(entries, path_join(folder, *name).text, error);
    CSLDestroy(names);
    return ok;
}
