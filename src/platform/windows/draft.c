#include "platform/draft.h"

#include <errno.h>

#include "platform/file.h"
#include "platform/windows/win32.h"

// A virus scanner, the indexer or a window of ours may have a file open for a moment.
enum { MOST_TRIES = 20, PAUSE_MS = 50 };

const char *draft_cause_text(int cause) {
    return win32_reason(cause);
}

// Whether a call that failed should be made again, for which it then has waited.
static bool waits_to_retry(int *tries) {
    DWORD code = GetLastError();
    if ((code != ERROR_SHARING_VIOLATION && code != ERROR_ACCESS_DENIED) || ++*tries == MOST_TRIES)
        return false;
    Sleep(PAUSE_MS);
    return true;
}

// Asking for the right to delete it shows, before the work is done, whether a program holds it.
int draft_check_place(const char *path) {
    if (file_is_folder(path))
        return CAUSE_NOT_A_FILE;
    HANDLE handle;
    int tries = 0;
    do
        handle = win32_open(path, FILE_WRITE_DATA | DELETE, OPEN_EXISTING, 0);
    while (!handle && waits_to_retry(&tries));
    if (!handle)
        return errno == ENOENT ? 0 : errno;
    bool is_file = GetFileType(handle) == FILE_TYPE_DISK;
    CloseHandle(handle);
    return is_file ? 0 : CAUSE_NOT_A_FILE;
}

Path draft_follow_links(const char *path) {
    DWORD attributes = GetFileAttributesW(win32_path(path).text);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return path_of(path);
    HANDLE handle = win32_open(path, 0, OPEN_EXISTING, 0);
    if (!handle)
        return path_of(path);
    Wide place;
    DWORD length = GetFinalPathNameByHandleW(handle, place.text, PATH_SIZE, VOLUME_NAME_DOS);
    CloseHandle(handle);
    return length > 0 && length < PATH_SIZE ? win32_plain_path(place.text) : path_of(path);
}

long draft_process_id(void) {
    return (long)GetCurrentProcessId();
}

// It takes its permissions from the folder. It cannot have the hidden attribute, since ffmpeg could
// then not open it to write.
FILE *draft_create(const char *path, const char *place) {
    (void)place;
    return win32_stream(win32_open(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW, 0), "wb");
}

// A stream remembers that a write failed, but not why. Another write meets the same cause.
static int cause_of_failure(HANDLE handle) {
    static const char block[1 << 16];
    DWORD written;
    return WriteFile(handle, block, sizeof block, &written, NULL) ? EIO : win32_set_errno();
}

int draft_flush(FILE *stream) {
    if (fflush(stream) != 0 || ferror(stream))
        return cause_of_failure(win32_handle_of(stream));
    return FlushFileBuffers(win32_handle_of(stream)) ? 0 : win32_set_errno();
}

int draft_move(const char *path, const char *place) {
    Wide from = win32_path(path), to = win32_path(place);
    int tries = 0;
    while (!MoveFileExW(from.text, to.text, MOVEFILE_REPLACE_EXISTING))
        if (!waits_to_retry(&tries))
            return win32_set_errno();
    return 0;
}
