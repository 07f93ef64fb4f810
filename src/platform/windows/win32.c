#include "platform/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <string.h>
#include <wchar.h>

#include "base/memory.h"
#include "base/text.h"

enum { FIRST_WINDOWS_CAUSE = 1 << 16, MOST_BYTES_AT_ONCE = 1 << 26 };

Wide win32_text(const char *text) {
    Wide wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, wide.text, PATH_SIZE))
        wide.text[0] = L'\0';
    return wide;
}

static Wide prefixed(const wchar_t *prefix, const wchar_t *rest) {
    Wide path = {L""};
    size_t prefix_length = wcslen(prefix), rest_length = wcslen(rest);
    if (prefix_length + rest_length < PATH_SIZE) {
        wmemcpy(path.text, prefix, prefix_length);
        wmemcpy(path.text + prefix_length, rest, rest_length);
    }
    return path;
}

// After the prefix Windows no longer follows "." and "..", nor takes '/', so that is done first.
Wide win32_path(const char *path) {
    Wide full;
    DWORD length = GetFullPathNameW(win32_text(path).text, PATH_SIZE, full.text, NULL);
    if (length == 0 || length >= PATH_SIZE)
        return (Wide){L""};
    if (wcsncmp(full.text, L"\\\\?\\", 4) == 0 || wcsncmp(full.text, L"\\\\.\\", 4) == 0)
        return full;
    if (wcsncmp(full.text, L"\\\\", 2) == 0)
        return prefixed(L"\\\\?\\UNC", full.text + 1);
    return prefixed(L"\\\\?\\", full.text);
}

Path win32_plain_path(const wchar_t *path) {
    Path plain;
    if (!WideCharToMultiByte(CP_UTF8, 0, path, -1, plain.text, PATH_SIZE, NULL, NULL))
        return path_of("");
    for (char *slash = strchr(plain.text, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
    if (text_starts_with(plain.text, "//?/UNC/"))
        return path_with_ending("/", plain.text + strlen("//?/UNC"));
    const char *drive = plain.text + strlen("//?/");
    if (text_starts_with(plain.text, "//?/") && path_is_absolute(drive))
        return path_of(drive);
    return plain;
}

HANDLE win32_open(const char *path, DWORD access, DWORD disposition, DWORD flags) {
    HANDLE handle = CreateFileW(win32_path(path).text, access,
                                FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                disposition, flags, NULL);
    if (handle != INVALID_HANDLE_VALUE)
        return handle;
    win32_set_errno();
    return NULL;
}

Path win32_temporary_folder(void) {
    Wide folder = {L""};
    GetTempPathW(PATH_SIZE, folder.text);
    return win32_plain_path(folder.text);
}

HANDLE win32_open_temporary(void) {
    static atomic_uint made;
    HANDLE handle;
    do {
        Path path = win32_temporary_folder();
        text_append(path.text, sizeof path.text, "terramorph-%lu-%u.tmp", GetCurrentProcessId(),
                    atomic_fetch_add(&made, 1));
        handle = win32_open(path.text, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                            FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
    } while (!handle && errno == EEXIST);
    return handle;
}

bool win32_fail_temporary(int cause, Error *error) {
    return fail(error, "%s: cannot hold a temporary file (%s); make room, or set TMP",
                win32_temporary_folder().text, win32_reason(cause));
}

FILE *win32_stream(HANDLE handle, const char *mode) {
    if (!handle)
        return NULL;
    int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0) {
        CloseHandle(handle);
        return NULL;
    }
    FILE *stream = _fdopen(descriptor, mode);
    if (!stream)
        _close(descriptor);
    return stream;
}

HANDLE win32_handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr): it is one
}

static OVERLAPPED place_at(uint64_t offset) {
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

int64_t win32_read_at(HANDLE handle, uint64_t offset, void *out, size_t size) {
    size_t done = 0;
    while (done < size) {
        OVERLAPPED place = place_at(offset + done);
        DWORD wanted = (DWORD)min(size - done, MOST_BYTES_AT_ONCE), count = 0;
        if (!ReadFile(handle, (char *)out + done, wanted, &count, &place) &&
            GetLastError() != ERROR_HANDLE_EOF) {
            win32_set_errno();
            return -1;
        }
        if (count == 0)
            break;
        done += count;
    }
    return (int64_t)done;
}

bool win32_write_at(HANDLE handle, uint64_t offset, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        OVERLAPPED place = place_at(offset + done);
        DWORD wanted = (DWORD)min(size - done, MOST_BYTES_AT_ONCE), count;
        if (!WriteFile(handle, (const char *)data + done, wanted, &count, &place)) {
            win32_set_errno();
            return false;
        }
        done += count;
    }
    return true;
}

int win32_set_errno(void) {
    static const struct {
        DWORD code;
        int cause;
    } causes[] = {{ERROR_FILE_NOT_FOUND, ENOENT}, {ERROR_PATH_NOT_FOUND, ENOENT},
                  {ERROR_ACCESS_DENIED, EACCES},  {ERROR_FILE_EXISTS, EEXIST},
                  {ERROR_ALREADY_EXISTS, EEXIST}, {ERROR_DISK_FULL, ENOSPC}};
    DWORD code = GetLastError();
    errno = FIRST_WINDOWS_CAUSE + LOWORD(code);
    for (int i = 0; i < COUNT_OF(causes); i++)
        if (causes[i].code == code)
            errno = causes[i].cause;
    return errno;
}

const char *win32_reason(int cause) {
    static _Thread_local char reason[MESSAGE_SIZE / 2];
    if (cause < FIRST_WINDOWS_CAUSE)
        return strerror(cause);
    DWORD code = (DWORD)(cause - FIRST_WINDOWS_CAUSE);
    if (code == ERROR_SHARING_VIOLATION)
        return "another program has it open";
    // It comes in the process's code page, which the manifest makes UTF-8.
    DWORD length = FormatMessageA(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL,
                                  code, 0, reason, sizeof reason, NULL);
    if (length == 0)
        snprintf(reason, sizeof reason, "Windows error %lu", code);
    while (length > 0 && strchr(". \r\n", reason[length - 1]))
        reason[--length] = '\0';
    return reason;
}
