#include "platform/scratch.h"

#include <errno.h>

#include "platform/windows/win32.h"

#include <winioctl.h>

enum { MOST_BYTES_AT_ONCE = 1 << 26 };

static bool fail_scratch(int cause, Error *error) {
    return fail(error, "%s: cannot hold a temporary file (%s); make room, or set TMP",
                win32_temporary_folder().text, win32_reason(cause));
}

bool scratch_can_spare(uint64_t bytes) {
    ULARGE_INTEGER room;
    if (!GetDiskFreeSpaceExW(win32_path(win32_temporary_folder().text).text, &room, NULL, NULL))
        return false;
    return bytes <= room.QuadPart / 4;
}

bool scratch_open(Scratch *scratch, Error *error) {
    HANDLE handle = win32_open_temporary();
    if (!handle)
        return fail_scratch(errno, error);
    // Or a write far ahead waits for all before it to be filled with zeros. Not every disk can.
    DWORD returned;
    DeviceIoControl(handle, FSCTL_SET_SPARSE, NULL, 0, NULL, 0, &returned, NULL);
    *scratch = (Scratch){.handle = handle, .is_open = true};
    return true;
}

void scratch_close(Scratch *scratch) {
    if (scratch->is_open)
        CloseHandle(scratch->handle);
    *scratch = (Scratch){0};
}

bool scratch_write(const Scratch *scratch, uint64_t offset, const void *data, size_t size,
                   Error *error) {
    for (size_t done = 0; done < size;) {
        uint64_t at = offset + done;
        OVERLAPPED place = {.Offset = (DWORD)at, .OffsetHigh = (DWORD)(at >> 32)};
        DWORD wanted = (DWORD)min(size - done, MOST_BYTES_AT_ONCE), count;
        if (!WriteFile(scratch->handle, (const char *)data + done, wanted, &count, &place))
            return fail_scratch(win32_set_errno(), error);
        done += count;
    }
    return true;
}

bool scratch_read(const Scratch *scratch, uint64_t offset, void *data, size_t size, Error *error) {
    int64_t count = win32_read_at(scratch->handle, offset, data, size);
    if (count != (int64_t)size)
        return fail_scratch(count < 0 ? errno : EIO, error);
    return true;
}
