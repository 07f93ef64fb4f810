#define _LARGEFILE64_SOURCE // GDAL gives the status of a file as a struct stat64
#define _XOPEN_SOURCE 700
#include "formats/gdal/own_files.h"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <errno.h>

#include "platform/file.h"
#include "platform/stream.h"

// A file that is read, or else a stream that may be written too.
typedef struct {
    File file;
    FILE *stream;
    uint64_t size, position;
    bool is_at_end; // a read has met the end
} Opened;

static int on_stat(void *user, const char *name, VSIStatBufL *status, int flags) {
    (void)user, (void)flags;
    if (!file_exists(name)) {
        errno = ENOENT;
        return -1;
    }
    FileStamp stamp = file_stamp(name);
    status->st_mode = file_is_folder(name) ? S_IFDIR : S_IFREG;
    status->st_size = (int64_t)stamp.size;
    status->st_mtime = (int64_t)(stamp.modified_ns / 1000000000U); // only ever compared
    return 0;
}

// GDAL removes the file itself, but only if there is such a callback.
static int on_unlink(void *user, const char *name) {
    (void)user;
    return file_remove(name) ? 0 : -1;
}

static char **on_read_dir(void *user, const char *folder, int most) {
    (void)user, (void)most;
    Paths entries = {0};
    Error ignored;
    char **names = NULL;
    if (folder_list(folder, &entries, &ignored)) {
        names = CPLCalloc((size_t)entries.count + 1, sizeof *names);
        for (int i = 0; i < entries.count; i++)
            names[i] = CPLStrdup(path_name(entries.items[i]));
    }
    paths_free(&entries);
    return names;
}

static void *on_open(void *user, const char *name, const char *access) {
    (void)user;
    Opened opened = {0};
    if (*access == 'r' && !strchr(access, '+')) {
        Error ignored; // GDAL tries many names that do not exist, and goes by errno
        if (!file_open(&opened.file, name, &ignored))
            return NULL;
        opened.size = opened.file.size;
    } else {
        opened.stream = stream_open(name, *access == 'w' ? STREAM_EMPTY : STREAM_AS_IT_IS);
        if (!opened.stream)
            return NULL;
        opened.size = file_stamp(name).size;
    }
    return memcpy(CPLMalloc(sizeof opened), &opened, sizeof opened);
}

static vsi_l_offset on_tell(void *handle) {
    return ((const Opened *)handle)->position;
}

static int on_seek(void *handle, vsi_l_offset offset, int whence) {
    Opened *opened = handle;
    if (whence == SEEK_SET)
        opened->position = 0;
    else if (whence == SEEK_END)
        opened->position = opened->size;
    opened->position += offset;
    opened->is_at_end = false;
    return 0;
}

static bool read_exactly(Opened *opened, void *out, size_t size, Error *error) {
    if (!opened->stream)
        return file_read(&opened->file, opened->position, out, size, error);
    if (!stream_seek(opened->stream, opened->position) ||
        fread(out, 1, size, opened->stream) != size)
        return fail(error, "%s", strerror(errno));
    return true;
}

// A failure is reported as well as returned, since some drivers take a short read for zeros.
static size_t on_read(void *handle, void *out, size_t size, size_t count) {
    Opened *opened = handle;
    size_t left = opened->position < opened->size ? opened->size - opened->position : 0;
    opened->is_at_end = size * count > left;
    size_t bytes = opened->is_at_end ? left : size * count;
    if (bytes == 0)
        return 0;
    Error error;
    if (!read_exactly(opened, out, bytes, &error)) {
        CPLError(CE_Failure, CPLE_FileIO, "%s", error.text);
        opened->is_at_end = true;
        return 0;
    }
    opened->position += bytes;
    return bytes / size;
}

static size_t on_write(void *handle, const void *data, size_t size, size_t count) {
    Opened *opened = handle;
    if (!opened->stream || !stream_seek(opened->stream, opened->position))
        return 0;
    size_t written = fwrite(data, size, count, opened->stream);
    opened->position += written * size;
    if (opened->position > opened->size)
        opened->size = opened->position;
    return written;
}

static int on_eof(void *handle) {
    return ((const Opened *)handle)->is_at_end;
}

static int on_flush(void *handle) {
    const Opened *opened = handle;
    return opened->stream ? fflush(opened->stream) : 0;
}

static int on_close(void *handle) {
    Opened *opened = handle;
    int status = opened->stream ? fclose(opened->stream) : 0;
    file_close(&opened->file);
    CPLFree(opened);
    return status;
}

void own_files_install(void) {
    VSIFilesystemPluginCallbacksStruct *callbacks = VSIAllocFilesystemPluginCallbacksStruct();
    callbacks->stat = on_stat;
    callbacks->unlink = on_unlink;
    callbacks->read_dir = on_read_dir;
    callbacks->open = on_open;
    callbacks->tell = on_tell;
    callbacks->seek = on_seek;
    callbacks->read = on_read;
    callbacks->write = on_write;
    callbacks->eof = on_eof;
    callbacks->flush = on_flush;
    callbacks->close = on_close;
    VSIInstallPluginHandler("", callbacks); // the empty prefix is that of plain files
    VSIFreeFilesystemPluginCallbacksStruct(callbacks);
    CPLSetConfigOption("SQLITE_USE_OGR_VFS", "YES"); // or SQLite opens a GeoPackage itself
    // Or it lists a folder of thousands of tiles for each of them.
    CPLSetConfigOption("GDAL_DISABLE_READDIR_ON_OPEN", "TRUE");
}
