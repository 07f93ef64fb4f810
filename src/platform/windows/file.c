// Names and folders. Opening and reading are in reader.c.
#include "platform/file.h"

#include <errno.h>
#include <wchar.h>

#include "base/text.h"
#include "platform/windows/stamp.h"
#include "platform/windows/win32.h"

enum { NS_IN_TICK = 100 };

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

FileStamp stamp_of_handle(void *handle) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (!GetFileInformationByHandle(handle, &facts))
        return (FileStamp){0};
    FILETIME written = facts.ftLastWriteTime;
    return (FileStamp){.device = facts.dwVolumeSerialNumber,
                       .inode = joined(facts.nFileIndexHigh, facts.nFileIndexLow),
                       .size = joined(facts.nFileSizeHigh, facts.nFileSizeLow),
                       .modified_ns =
                           joined(written.dwHighDateTime, written.dwLowDateTime) * NS_IN_TICK};
}

// With no access asked for, it opens even a file that another program keeps to itself.
FileStamp file_stamp(const char *path) {
    HANDLE handle = win32_open(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (!handle)
        return (FileStamp){0};
    FileStamp stamp = stamp_of_handle(handle);
    CloseHandle(handle);
    return stamp;
}

bool file_exists(const char *path) {
    return file_name_is_taken(path);
}

bool file_name_is_taken(const char *path) {
    return GetFileAttributesW(win32_path(path).text) != INVALID_FILE_ATTRIBUTES;
}

bool file_is_folder(const char *path) {
    DWORD attributes = GetFileAttributesW(win32_path(path).text);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}

bool file_remove(const char *path) {
    if (DeleteFileW(win32_path(path).text))
        return true;
    win32_set_errno();
    return false;
}

static bool add_entry(const char *folder, const wchar_t *name, Paths *entries, Error *error) {
    if (wcscmp(name, L".") == 0 || wcscmp(name, L"..") == 0)
        return true;
    return paths_add(entries, path_join(folder, win32_plain_path(name).text).text, error);
}

bool folder_list(const char *folder, Paths *entries, Error *error) {
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(win32_path(path_join(folder, "*").text).text, &entry);
    if (listing == INVALID_HANDLE_VALUE) {
        if (GetLastError() == ERROR_FILE_NOT_FOUND) // an empty drive has not even a "."
            return true;
        return fail(error, "%s", win32_reason(win32_set_errno()));
    }
    bool ok = add_entry(folder, entry.cFileName, entries, error);
    while (ok && FindNextFileW(listing, &entry))
        ok = add_entry(folder, entry.cFileName, entries, error);
    if (ok && GetLastError() != ERROR_NO_MORE_FILES)
        ok = fail(error, "%s", win32_reason(win32_set_errno()));
    FindClose(listing);
    return ok;
}

// Windows takes ".." by the spelling, and not through links.
Path file_real_path(const char *path) {
    Path real = win32_plain_path(win32_path(path).text);
    real.text[0] = text_upper(real.text[0]); // the drive's letter
    return real;
}
