#define _XOPEN_SOURCE 700
#include "platform/dialog.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/file.h"

extern char **environ;

enum { STATUS_CANCELLED = 1 };

// Its toolkit's chatter is not for our stderr. Returns an errno, or 0.
static int spawn(Dialog *dialog, const char *const *arguments) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(dialog->answer), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t process = 0;
    int failure = posix_spawnp(&process, arguments[0], &actions, &attributes,
                               (char *const *)arguments, environ);
    dialog->process = failure ? 0 : process;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool dialog_open(Dialog *dialog, const char *title, const char *beside, Error *error) {
    *dialog = (Dialog){.answer = tmpfile()};
    if (!dialog->answer)
        return fail(error, "cannot open a file dialog: %s", strerror(errno));
    Path folder = path_without_name(file_real_path(beside).text);
    const char *const zenity[] = {"zenity",         "--file-selection", "--multiple",
                                  "--separator=\n", "--title",          title,
                                  "--filename",     folder.text,        NULL};
    const char *const kdialog[] = {
        "kdialog",           "--title",           title,       "--multiple",
        "--separate-output", "--getopenfilename", folder.text, NULL};
    const char *desktop = getenv("XDG_CURRENT_DESKTOP");
    bool is_kde = desktop && strstr(desktop, "KDE");
    if (spawn(dialog, is_kde ? kdialog : zenity) == 0 ||
        spawn(dialog, is_kde ? zenity : kdialog) == 0)
        return true;
    dialog_close(dialog);
    return fail(error, "there is no file dialog; install zenity or kdialog, or drop files on the "
                       "window");
}

static bool read_answer(FILE *answer, Paths *chosen, Error *error) {
    rewind(answer);
    Path line;
    while (fgets(line.text, sizeof line.text, answer)) {
        line.text[strcspn(line.text, "\n")] = '\0';
        if (*line.text && !paths_add(chosen, line.text, error))
            return false;
    }
    return true;
}

bool dialog_poll(Dialog *dialog, Paths *chosen, Error *error) {
    int status = 0;
    if (!dialog_is_open(dialog) || waitpid(dialog->process, &status, WNOHANG) == 0)
        return true;
    dialog->process = 0;
    bool ok = true;
    if (status == 0)
        ok = read_answer(dialog->answer, chosen, error);
    else if (!WIFEXITED(status) || WEXITSTATUS(status) != STATUS_CANCELLED)
        ok = fail(error, "the file dialog failed; drop files on the window instead");
    dialog_close(dialog);
    return ok;
}

void dialog_close(Dialog *dialog) {
    if (dialog->process > 0) {
        kill(dialog->process, SIGKILL);
        waitpid(dialog->process, NULL, 0);
    }
    if (dialog->answer)
        fclose(dialog->answer);
    *dialog = (Dialog){0};
}
