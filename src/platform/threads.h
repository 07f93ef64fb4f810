// Work on other cores. POSIX threads, which MinGW has too.
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/error.h"

// Calls work(context, i) for each i below count, in any order, on the cores that are spare, and
// returns when all are done. Calls may nest. With no thread to be had it runs them itself.
void parallel_for(int count, void (*work)(void *context, int index), void *context);

// The same for work that can fail. After a failure no more is started, and the error is that of
// the lowest index that failed.
bool parallel_try(int count, bool (*work)(void *context, int index, Error *error), void *context,
                  Error *error);

// Start with LOCK_INITIALISER. It must stay where it is while it is in use, and needs no freeing.
#ifdef _WIN32
typedef struct {
    void *mutex, *changed; // an SRWLOCK and a CONDITION_VARIABLE; MinGW's own would need freeing
} Lock;

#define LOCK_INITIALISER                                                                           \
    { NULL, NULL }
#else
typedef struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} Lock;

#define LOCK_INITIALISER                                                                           \
    { PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER }
#endif

void lock_take(Lock *lock);
void lock_release(Lock *lock);

// Releases a lock that is held, sleeps until lock_wake or for no reason, and takes it again.
void lock_wait(Lock *lock);
void lock_wake(Lock *lock);

// Work that goes on while its caller does. It must stay where it is until it is finished.
typedef struct {
    void (*work)(void *context);
    void *context;
    pthread_t thread;
    bool has_thread;
    atomic_bool is_done;
} Task;

// With no thread to be had, it does the work at once.
void task_start(Task *task, void (*work)(void *context), void *context);

// The same for work that must not hold up the frames: it leaves a core out of its parallel loops,
// and on Linux and Windows also yields most of a busy one.
void task_start_behind(Task *task, void (*work)(void *context), void *context);

// Waits for a started task, but no longer than so long. Returns whether it is done.
bool task_wait(Task *task, double seconds);

// Waits for the work, after which its results may be read. Safe on a zeroed or finished task.
void task_finish(Task *task);
