// The program is linked twice. terramorph.com is a console program, which a shell prefers and waits
// for, and which has its streams from the start. terramorph.exe is a window program, so a
// double-click opens no console; it has only the streams that its parent redirected, and borrows
// the parent's console, if there is one, for the rest.
#include "platform/console.h"

#include <fcntl.h>
#include <io.h>
#include <wchar.h>

#include "platform/windows/win32.h"

#include <shlobj.h>

enum { BUFFER_BYTES = 1 << 15 };

// There is one console, and this is how it was found. Zero is none.
static struct {
    UINT code_page;
    HANDLE screen; // if stderr goes to it
    DWORD mode;
    bool is_absent;
} found;

static bool is_connected(FILE *stream) {
    return _fileno(stream) >= 0 && GetFileType(win32_handle_of(stream)) != FILE_TYPE_UNKNOWN;
}

// With no console it is given NUL, so that printing does not fail. Only typed input is left as
// text, for its Ctrl+Z; all else is the same bytes as on other systems. MinGW's printf sends an
// unbuffered stream a byte at a time, which would tear UTF-8's characters apart.
static void prepare_stream(FILE *stream, const char *device) {
    if (!is_connected(stream)) // not freopen, which may refuse a stream that has no descriptor
        stream->_file = _open(found.code_page ? device : "NUL", _O_RDWR | _O_NOINHERIT);
    if (stream != stdin || !_isatty(_fileno(stream)))
        _setmode(_fileno(stream), _O_BINARY);
    if (stream != stdin)
        setvbuf(stream, NULL, _IOFBF, BUFFER_BYTES);
}

// "Open with" starts a program in the system's own folder, where no screenshot could be saved.
static void leave_system_folder(void) {
    wchar_t current[MAX_PATH] = L"", systems[MAX_PATH] = L"", documents[MAX_PATH];
    GetCurrentDirectoryW(MAX_PATH, current);
    GetSystemDirectoryW(systems, MAX_PATH);
    if (_wcsicmp(current, systems) != 0)
        return;
    if (SHGetFolderPathW(NULL, CSIDL_PERSONAL, NULL, SHGFP_TYPE_CURRENT, documents) == S_OK)
        SetCurrentDirectoryW(documents);
}

static void prepare_screen(void) {
    SetConsoleOutputCP(CP_UTF8);
    if (!GetConsoleMode(win32_handle_of(stderr), &found.mode))
        return;
    found.screen = win32_handle_of(stderr);
    SetConsoleMode(found.screen, found.mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void console_open(void) {
    AttachConsole(ATTACH_PARENT_PROCESS); // which fails if it has one already
    found.code_page = GetConsoleOutputCP();
    found.is_absent = !found.code_page && !is_connected(stderr);
    prepare_stream(stdin, "CONIN$");
    prepare_stream(stdout, "CONOUT$");
    prepare_stream(stderr, "CONOUT$");
    if (found.code_page)
        prepare_screen();
    if (found.is_absent)
        leave_system_folder();
}

void console_close(void) {
    if (found.screen)
        SetConsoleMode(found.screen, found.mode);
    if (found.code_page)
        SetConsoleOutputCP(found.code_page);
}

bool console_is_absent(void) {
    return found.is_absent;
}

void console_alert(const char *text) {
    if (found.is_absent)
        MessageBoxW(NULL, win32_text(text).text, L"terramorph", MB_ICONERROR | MB_SETFOREGROUND);
}
