// What the files that call Windows share: wide text, paths of any length, and errors.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/paths.h" // before windows.h, whose ERROR_CANCELLED is a macro

#include <windows.h>

typedef struct {
    wchar_t text[PATH_SIZE];
} Wide;

// From UTF-8. Empty if it does not fit.
Wide win32_text(const char *text);

// From the root, and with the \\?\ before it that lifts the limit of 260 characters.
Wide win32_path(const char *path);

// The reverse of either, in the form of base/paths.h.
Path win32_plain_path(const wchar_t *path);

// As CreateFile, but it denies nothing to other programs. NULL with errno set.
HANDLE win32_open(const char *path, DWORD access, DWORD disposition, DWORD flags);

// The folder for temporary files, and a new file there that vanishes when it is closed.
Path win32_temporary_folder(void);
HANDLE win32_open_temporary(void);

// Says that the folder cannot hold one, for this errno. Returns false.
bool win32_fail_temporary(int cause, Error *error);

// A binary stream that takes over a handle, even if it fails. It takes NULL. NULL with errno set.
FILE *win32_stream(HANDLE handle, const char *mode);

HANDLE win32_handle_of(FILE *stream);

// Reads up to `size` bytes, and gives fewer only at the end of the file. -1 with errno set.
int64_t win32_read_at(HANDLE handle, uint64_t offset, void *out, size_t size);

// Writes all of them. False with errno set.
bool win32_write_at(HANDLE handle, uint64_t offset, const void *data, size_t size);

// Sets errno from GetLastError, and returns it. A code with no errno of its own is kept, as a large
// number that only win32_reason can put in words.
int win32_set_errno(void);

// As strerror. The text lasts until this thread's next call.
const char *win32_reason(int cause);
