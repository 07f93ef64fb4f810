#include "formats/gdal/unzipped.h"

#include <cpl_vsi.h>

#include "formats/archive.h"

static Path real_name(const char *name) {
    Path zipped = path_with_ending(name, ".gz");
    VSILFILE *file = VSIFOpenL(zipped.text, "rb");
    if (!file)
        return path_of(name);
    VSIFCloseL(file);
    return path_with_ending(GZIP_PREFIX, zipped.text);
}

static int on_stat(void *user, const char *name, VSIStatBufL *status, int flags) {
    (void)user;
    return VSIStatExL(real_name(name).text, status, flags);
}

static void *on_open(void *user, const char *name, const char *access) {
    (void)user;
    return *access == 'r' ? VSIFOpenL(real_name(name).text, "rb") : NULL;
}

static vsi_l_offset on_tell(void *file) {
    return VSIFTellL(file);
}

static int on_seek(void *file, vsi_l_offset offset, int whence) {
    return VSIFSeekL(file, offset, whence);
}

static size_t on_read(void *file, void *out, size_t size, size_t count) {
    return VSIFReadL(out, size, count, file);
}

static int on_eof(void *file) {
    return VSIFEofL(file);
}

static int on_close(void *file) {
    return VSIFCloseL(file);
}

void unzipped_install(void) {
    VSIFilesystemPluginCallbacksStruct *callbacks = VSIAllocFilesystemPluginCallbacksStruct();
    callbacks->stat = on_stat;
    callbacks->open = on_open;
    callbacks->tell = on_tell;
    callbacks->seek = on_seek;
    callbacks->read = on_read;
    callbacks->eof = on_eof;
    callbacks->close = on_close;
    VSIInstallPluginHandler(UNZIPPED_PREFIX, callbacks);
    VSIFreeFilesystemPluginCallbacksStruct(callbacks);
}
