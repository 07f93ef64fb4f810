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
static pid_t running; // 0 if there is none

// It gets a process group of its own, so that Ctrl-C reaches it only through us, in good order.
// Returns an errno, or 0.
static int spawn(const char *const *arguments, int input, int messages) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);

    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);

    pthread_mutex_lock(&running_lock);
    int failure = posix_spawnp(&running, arguments[0], &actions, &attributes,
                               (char *const *)arguments, environ);
    if (failure)
        running = 0;
    pthread_mutex_unlock(&running_lock);

    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static bool fail_to_start(const Child *child, int cause, Error *error) {
    return fail(error, "cannot start %s: %s", child->name, strerror(cause));
}

bool child_start(Child *child, const char *const *arguments, const char *if_missing, Error *error) {
    *child = (Child){.name = arguments[0], .messages = tmpfile()};
    int ends[2];
    if (!child->messages || pipe(ends) != 0)
        return fail_to_start(child, errno, error);
    int read_end = ends[0], write_end = ends[1];
    signal(SIGPIPE, SIG_IGN);
    fcntl(write_end, F_SETFD, FD_CLOEXEC);
    child->input = fdopen(write_end, "wb");
    int failure = child->input ? spawn(arguments, read_end, fileno(child->messages)) : errno;
    close(read_end);
    if (!child->input)
        close(write_end);
    if (failure == ENOENT)
        return fail(error, "%s", if_missing);
    if (failure)
        return fail_to_start(child, failure, error);
    return true;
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
    bool is_written = !ferror(child->input);
    bool is_closed = fclose(child->input) == 0;
    child->input = NULL;
    int status = reap();
    char said[400] = "";
    rewind(child->messages);
    if (fgets(said, sizeof said, child->messages))
        return fail(error, "%s failed: %.*s", child->name, (int)strcspn(said, "\n"), said);
    if (WIFSIGNALED(status))
        return fail(error, "%s was ended by signal %d", child->name, WTERMSIG(status));
    if (!is_written || !is_closed || status != 0)
        return fail(error, "%s ended early, with status %d", child->name, WEXITSTATUS(status));
    return true;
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
