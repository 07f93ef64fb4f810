#include "platform/scratch.h"

#include <errno.h>

#include "platform/windows/win32.h"

#include <winioctl.h>

bool scratch_can_spare(uint64_t bytes) {
    ULARGE_INTEGER room;
    if (!GetDiskFreeSpaceExW(win32_path(win32_temporary_folder().text).text, &room, NULL, NULL))
        return false;
    return bytes <= room.QuadPart / 4;
}

bool scratch_open(Scratch *scratch, Error *error) {
    HANDLE handle = win32_open_temporary();
    if (!handle)
        return win32_fail_temporary(errno, error);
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
    if (!win32_write_at(scratch->handle, offset, data, size))
        return win32_fail_temporary(errno, error);
    return true;
}

bool scratch_read(const Scratch *scratch, uint64_t offset, void *data, size_t size, Error *error) {
    int64_t count = win32_read_at(scratch->handle, offset, data, size);
    if (count != (int64_t)size)
        return win32_fail_temporary(count < 0 ? errno : EIO, error);
    return true;
}
