// Reads a file without holding on to it. Windows lets no program rename over a file that is open,
// whatever sharing was allowed, and that is how most editors save. So a timer closes the handle
// soon after it was opened, and the next read opens it again, if it is still the same file.
#include "platform/file.h"

#include <errno.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "platform/threads.h"
#include "platform/windows/stamp.h"
#include "platform/windows/win32.h"

enum { HOLD_MS = 50, TICKS_IN_MS = 10000 };

typedef struct {
    char *path; // from the root
    FileStamp stamp;
    PTP_TIMER timer;
    Lock lock;     // over the handle
    HANDLE handle; // NULL between reads
} Reader;

static void CALLBACK let_go(PTP_CALLBACK_INSTANCE instance, void *context, PTP_TIMER timer) {
    (void)instance, (void)timer;
    Reader *reader = context;
    lock_take(&reader->lock);
    if (reader->handle)
        CloseHandle(reader->handle);
    reader->handle = NULL;
    lock_release(&reader->lock);
}

static void hold(Reader *reader, HANDLE handle) {
    reader->handle = handle;
    LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)HOLD_MS * TICKS_IN_MS};
    FILETIME due = {.dwLowDateTime = from_now.LowPart, .dwHighDateTime = (DWORD)from_now.HighPart};
    SetThreadpoolTimer(reader->timer, &due, 0, 0);
}

static bool open_again(Reader *reader, Error *error) {
    HANDLE handle = win32_open(reader->path, GENERIC_READ, OPEN_EXISTING, 0);
    if (!handle)
        return fail(error, "%s", win32_reason(errno));
    if (!file_stamp_same(stamp_of_handle(handle), reader->stamp)) {
        CloseHandle(handle);
        return fail(error, "the file changed while it was being read");
    }
    hold(reader, handle);
    return true;
}

static bool read_locked(Reader *reader, size_t offset, void *out, size_t size, Error *error) {
    if (!reader->handle && !open_again(reader, error))
        return false;
    int64_t count = win32_read_at(reader->handle, offset, out, size);
    if (count < 0)
        return fail(error, "%s", win32_reason(errno));
    if ((size_t)count < size)
        return fail(error, "the file was cut off while it was being read");
    return true;
}

// Windows takes the reads of one handle in turn anyway.
static bool read_at(void *handle, size_t offset, void *out, size_t size, Error *error) {
    Reader *reader = handle;
    lock_take(&reader->lock);
    bool ok = read_locked(reader, offset, out, size, error);
    lock_release(&reader->lock);
    return ok;
}

static void close_reader(void *handle) {
    Reader *reader = handle;
    if (reader->timer) {
        SetThreadpoolTimer(reader->timer, NULL, 0, 0);
        WaitForThreadpoolTimerCallbacks(reader->timer, TRUE);
        CloseThreadpoolTimer(reader->timer);
    }
    let_go(NULL, reader, NULL);
    free(reader->path);
    free(reader);
}

static Reader *create_reader(const char *path, Error *error) {
    Reader *reader = allocate(1, sizeof *reader, error);
    if (!reader)
        return NULL;
    *reader = (Reader){.path = text_copy(file_real_path(path).text),
                       .timer = CreateThreadpoolTimer(let_go, reader, NULL),
                       .lock = LOCK_INITIALISER};
    if (reader->path && reader->timer)
        return reader;
    close_reader(reader);
    (void)fail_memory(error);
    return NULL;
}

static bool fail_to_open(const char *path, int cause, Error *error) {
    if (file_is_folder(path))
        return fail(error, "is a folder, not a file");
    const char *remedy = "";
    if (cause == ENOENT || cause == EACCES)
        remedy = cause == EACCES ? "; check the permissions" : "; check the path";
    return fail(error, "%s%s", win32_reason(cause), remedy);
}

bool file_open(File *file, const char *path, Error *error) {
    static const FileMethods methods = {.read = read_at, .close = close_reader};
    *file = (File){0};
    // A wildcard that matched nothing is still in the name, which Windows would call invalid.
    if (strpbrk(path_name(path), "*?"))
        return fail_to_open(path, ENOENT, error);
    HANDLE handle = win32_open(path, GENERIC_READ, OPEN_EXISTING, 0);
    if (!handle)
        return fail_to_open(path, errno, error);
    if (GetFileType(handle) != FILE_TYPE_DISK) {
        CloseHandle(handle);
        return fail(error, "is a pipe or device, not a file");
    }
    Reader *reader = create_reader(path, error);
    if (!reader) {
        CloseHandle(handle);
        return false;
    }
    reader->stamp = stamp_of_handle(handle);
    hold(reader, handle);
    *file = (File){.size = reader->stamp.size, .methods = &methods, .handle = reader};
    return true;
}
