#define _XOPEN_SOURCE 700
#include "platform/process.h"

#include <pthread.h>
#include <signal.h>
#include <stddef.h>

#include "base/memory.h"
#include "platform/child.h"
#include "platform/output.h"

// A signal that the parent chose to ignore, as nohup does, stays ignored.
static sigset_t ending_signals(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t set;
    sigemptyset(&set);
    for (int i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction action;
        if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&set, signals[i]);
    }
    return set;
}

// A thread that waits for the signal may take locks and walk lists, which a handler may not.
static void *await_ending(void *unused) {
    (void)unused;
    sigset_t set = ending_signals();
    int received;
    if (sigwait(&set, &received) != 0)
        return NULL;
    child_abandon_all(); // first, or it could write its output again
    outputs_abandon_all();
    // Die of the same signal, so that the parent sees the cause.
    signal(received, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
    raise(received);
    return NULL;
}

void process_handle_signals(void) {
    signal(SIGXFSZ, SIG_IGN);
    sigset_t set = ending_signals();
    pthread_t thread;
    pthread_sigmask(SIG_BLOCK, &set, NULL);
    if (pthread_create(&thread, NULL, await_ending, NULL) == 0)
        pthread_detach(thread);
    else
        pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}
