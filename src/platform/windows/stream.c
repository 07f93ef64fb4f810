#include "platform/stream.h"

#include <errno.h>

#include "base/memory.h"
#include "platform/windows/win32.h"

FILE *stream_open(const char *path, StreamStart start) {
    DWORD disposition = start == STREAM_EMPTY ? CREATE_ALWAYS : OPEN_EXISTING;
    return win32_stream(win32_open(path, GENERIC_READ | GENERIC_WRITE, disposition, 0), "r+b");
}

bool stream_seek(FILE *file, uint64_t offset) {
    return _fseeki64(file, (int64_t)offset, SEEK_SET) == 0;
}

// Windows has no stream to memory, but it keeps a temporary file there while it can.
bool capture_begin(Capture *capture, Error *error) {
    *capture = (Capture){.stream = win32_stream(win32_open_temporary(), "w+b")};
    if (!capture->stream)
        return win32_fail_temporary(errno, error);
    return true;
}

static bool read_back(Capture *capture, Error *error) {
    if (fflush(capture->stream) != 0 || ferror(capture->stream))
        return win32_fail_temporary(errno, error);
    capture->size = (size_t)_ftelli64(capture->stream);
    capture->data = allocate(capture->size + 1, 1, error);
    if (!capture->data)
        return false;
    HANDLE handle = win32_handle_of(capture->stream);
    if (win32_read_at(handle, 0, capture->data, capture->size) != (int64_t)capture->size)
        return win32_fail_temporary(errno, error);
    return true;
}

bool capture_end(Capture *capture, Error *error) {
    bool ok = read_back(capture, error);
    fclose(capture->stream);
    capture->stream = NULL;
    return ok;
}
