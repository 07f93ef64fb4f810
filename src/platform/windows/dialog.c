// The system's dialog does not return until it is answered, so it has a thread of its own and the
// frames go on.
#define COBJMACROS
#include "platform/dialog.h"

#include "base/memory.h"
#include "platform/windows/win32.h"

#include <shobjidl.h>

enum { CLOSING_MS = 50 };

typedef struct {
    Wide title, folder;
    HWND owner;
    HANDLE thread;
    DWORD thread_id;
    // The thread's, until it has ended.
    Paths chosen;
    bool is_ok;
    Error error;
} Asking;

static bool fail_dialog(Error *error) {
    return fail(error, "the file dialog failed; drop files on the window instead");
}

static bool add_item(IShellItemArray *items, DWORD index, Paths *chosen, Error *error) {
    IShellItem *item;
    if (FAILED(IShellItemArray_GetItemAt(items, index, &item)))
        return fail_dialog(error);
    wchar_t *path = NULL;
    HRESULT result = IShellItem_GetDisplayName(item, SIGDN_FILESYSPATH, &path);
    IShellItem_Release(item);
    if (FAILED(result))
        return fail_dialog(error);
    bool ok = paths_add(chosen, win32_plain_path(path).text, error);
    CoTaskMemFree(path);
    return ok;
}

static bool read_answer(IFileOpenDialog *box, Paths *chosen, Error *error) {
    IShellItemArray *items;
    if (FAILED(IFileOpenDialog_GetResults(box, &items)))
        return fail_dialog(error);
    DWORD count = 0;
    IShellItemArray_GetCount(items, &count);
    bool ok = true;
    for (DWORD i = 0; ok && i < count; i++)
        ok = add_item(items, i, chosen, error);
    IShellItemArray_Release(items);
    return ok;
}

static bool show(IFileOpenDialog *box, Asking *asking) {
    IFileOpenDialog_SetTitle(box, asking->title.text);
    // Maps that were named from the current folder must go on reloading.
    IFileOpenDialog_SetOptions(box, FOS_ALLOWMULTISELECT | FOS_FILEMUSTEXIST | FOS_FORCEFILESYSTEM |
                                        FOS_NOCHANGEDIR);
    IShellItem *folder;
    if (SUCCEEDED(SHCreateItemFromParsingName(asking->folder.text, NULL, &IID_IShellItem,
                                              (void **)&folder))) {
        IFileOpenDialog_SetFolder(box, folder);
        IShellItem_Release(folder);
    }
    HRESULT result = IFileOpenDialog_Show(box, asking->owner);
    if (result == HRESULT_FROM_WIN32(ERROR_CANCELLED))
        return true;
    if (FAILED(result))
        return fail_dialog(&asking->error);
    return read_answer(box, &asking->chosen, &asking->error);
}

static bool ask(Asking *asking) {
    IFileOpenDialog *box;
    if (FAILED(CoCreateInstance(&CLSID_FileOpenDialog, NULL, CLSCTX_INPROC_SERVER,
                                &IID_IFileOpenDialog, (void **)&box)))
        return fail_dialog(&asking->error);
    bool ok = show(box, asking);
    IFileOpenDialog_Release(box);
    return ok;
}

static DWORD WINAPI run(void *context) {
    Asking *asking = context;
    HRESULT started = CoInitializeEx(NULL, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
    asking->is_ok = ask(asking);
    if (SUCCEEDED(started))
        CoUninitialize();
    return 0;
}

// The shell takes neither forward slashes nor the prefix of a long path.
static Wide folder_for_shell(const char *beside) {
    Wide folder = {L""};
    GetFullPathNameW(win32_text(path_folder(beside).text).text, PATH_SIZE, folder.text, NULL);
    return folder;
}

bool dialog_open(Dialog *dialog, const char *title, const char *beside, Error *error) {
    Asking *asking = allocate(1, sizeof *asking, error);
    if (!asking)
        return false;
    asking->title = win32_text(title);
    asking->folder = folder_for_shell(beside);
    asking->owner = GetActiveWindow();
    asking->thread = CreateThread(NULL, 0, run, asking, 0, &asking->thread_id);
    if (!asking->thread) {
        free(asking);
        return fail_dialog(error);
    }
    *dialog = (Dialog){.answer = asking};
    return true;
}

bool dialog_poll(Dialog *dialog, Paths *chosen, Error *error) {
    const Asking *asking = dialog->answer;
    if (!asking || WaitForSingleObject(asking->thread, 0) == WAIT_TIMEOUT)
        return true;
    bool ok = asking->is_ok;
    if (ok)
        ok = paths_add_all(chosen, &asking->chosen, error);
    else
        *error = asking->error;
    dialog_close(dialog);
    return ok;
}

static BOOL CALLBACK ask_to_close(HWND window, LPARAM unused) {
    (void)unused;
    if (IsWindowVisible(window))
        PostMessageW(window, WM_CLOSE, 0, 0);
    return TRUE;
}

// The dialog may not be up yet, and as it closes it sends messages to its owner, which is this
// thread's and must answer.
void dialog_close(Dialog *dialog) {
    Asking *asking = dialog->answer;
    if (!asking)
        return;
    while (MsgWaitForMultipleObjects(1, &asking->thread, FALSE, CLOSING_MS, QS_SENDMESSAGE) !=
           WAIT_OBJECT_0) {
        MSG message;
        PeekMessageW(&message, NULL, 0, 0, PM_NOREMOVE | PM_QS_SENDMESSAGE);
        EnumThreadWindows(asking->thread_id, ask_to_close, 0);
    }
    CloseHandle(asking->thread);
    paths_free(&asking->chosen);
    free(asking);
    *dialog = (Dialog){0};
}
