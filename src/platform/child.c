#define _XOPEN_SOURCE 700
#include "platform/child.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static pthread_mutex_t running_lock = PTHREAD_MUTEX_INITIALIZER;
static pid_t running;

// It gets a process group of its own, so that Ctrl-C reaches it only through us, in good order.
static int spawn(const char *const *arguments, int input, int messages) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
    pthread_mutex_lock(&running_lock);
    int failure = posix_spawnp(&running, arguments[0], &actions, &attributes,
                               (char *const *)arguments, environ);
    running = failure ? 0 : running;
    pthread_mutex_unlock(&running_lock);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool child_start(Child *child, const char *const *arguments, const char *if_missing, Error *error) {
    *child = (Child){.name = arguments[0], .messages = tmpfile()};
    int ends[2];
    if (!child->messages || pipe(ends) != 0)
        return fail(error, "cannot start %s: %s", child->name, strerror(errno));
    signal(SIGPIPE, SIG_IGN);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    child->input = fdopen(ends[1], "wb");
    int failure = child->input ? spawn(arguments, ends[0], fileno(child->messages)) : errno;
    close(ends[0]);
    if (failure == ENOENT)
        return fail(error, "%s", if_missing);
    return !failure || fail(error, "cannot start %s: %s", child->name, strerror(failure));
}

// It is reaped under the lock, so that its id is never signalled after it could be used again.
static int reap(void) {
    siginfo_t ended;
    int status = 0;
    waitid(P_PID, (id_t)running, &ended, WEXITED | WNOWAIT);
    pthread_mutex_lock(&running_lock);
    waitpid(running, &status, 0);
    running = 0;
    pthread_mutex_unlock(&running_lock);
    return status;
}

bool child_finish(Child *child, Error *error) {
    bool took_all = !ferror(child->input);
    took_all = fclose(child->input) == 0 && took_all;
    child->input = NULL;
    int status = reap();
    char said[400] = "";
    rewind(child->messages);
    if (fgets(said, sizeof said, child->messages))
        return fail(error, "%s failed: %.*s", child->name, (int)strcspn(said, "\n"), said);
    if (WIFSIGNALED(status))
        return fail(error, "%s was ended by signal %d", child->name, WTERMSIG(status));
    return (took_all && status == 0) ||
           fail(error, "%s ended early, with status %d", child->name, WEXITSTATUS(status));
}

void child_abandon(Child *child) {
    if (child->input && running) {
        kill(-running, SIGKILL);
        reap();
    }
    if (child->input)
        fclose(child->input);
    if (child->messages)
        fclose(child->messages);
    *child = (Child){0};
}

void child_abandon_all(void) {
    pthread_mutex_lock(&running_lock);
    if (running) {
        kill(-running, SIGKILL);
        waitpid(running, NULL, 0);
    }
}
