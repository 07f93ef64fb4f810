#define _LARGEFILE64_SOURCE // GDAL gives the status of a file as a struct stat64
#include "formats/archive.h"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <cpl_vsi.h>

#include "base/memory.h"
#include "formats/gdal/setup.h"
#include "platform/threads.h"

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

// A raw file is read from many threads, and GDAL's handle has one position.
typedef struct {
    VSILFILE *file;
    Lock lock;
} Entry;

static bool read_at(void *handle, size_t offset, void *out, size_t size, Error *error) {
    Entry *entry = handle;
    gdal_forget();
    lock_take(&entry->lock);
    bool is_read = VSIFSeekL(entry->file, offset, SEEK_SET) == 0 &&
                   VSIFReadL(out, 1, size, entry->file) == size;
    lock_release(&entry->lock);
    return gdal_check(is_read, DAMAGED, error);
}

static void close_entry(void *handle) {
    Entry *entry = handle;
    if (entry->file)
        VSIFCloseL(entry->file);
    free(entry);
}

// Reading it through gives its length, which a .gz does not state, and tests its checksum.
bool archive_open(File *file, const char *path, Error *error) {
    static const FileMethods methods = {.read = read_at, .close = close_entry, .unpacks = true};
    gdal_start();
    Entry *entry = allocate(1, sizeof *entry, error);
    if (!entry)
        return false;
    *entry = (Entry){.file = VSIFOpenL(path, "rb"), .lock = LOCK_INITIALISER};
    *file = (File){.methods = &methods, .handle = entry};
    if (!entry->file)
        return gdal_fail(DAMAGED, error);
    uint8_t block[1 << 16];
    for (size_t got; (got = VSIFReadL(block, 1, sizeof block, entry->file)) > 0;)
        file->size += got;
    return gdal_check(true, DAMAGED, error);
}

static bool add_files(const char *folder, char **names, Paths *entries, Error *error) {
    for (char **name = names; *name; name++) {
        bool is_folder = !*path_name(*name); // its name ends in a slash
        if (!is_folder && !paths_add(entries, path_join(folder, *name).text, error))
            return false;
    }
    return true;
}

bool archive_list(const char *folder, Paths *entries, Error *error) {
    gdal_start();
    char **names = VSIReadDirRecursive(CPLCleanTrailingSlash(folder));
    if (!names)
        return gdal_fail(DAMAGED, error);
    bool ok = add_files(folder, names, entries, error);
    CSLDestroy(names);
    return ok;
}
