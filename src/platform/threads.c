#define _XOPEN_SOURCE 700
#include "platform/threads.h"

#include <stdlib.h>
#include <time.h>

#include "platform/system.h"

enum { MAX_HELPERS = 63 };

// Shared by all loops, so that nested ones do not start cores times cores threads.
static atomic_int helpers_running;

typedef struct {
    void (*work)(void *, int);
    void *context;
    int count;
    atomic_int next;
} Loop;

static void run_loop(Loop *loop) {
    for (int i; (i = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->work(loop->context, i);
}

static void *run_helper(void *loop) {
    run_loop(loop);
    atomic_fetch_sub(&helpers_running, 1);
    return NULL;
}

static bool start_helper(pthread_t *thread, Loop *loop, int most) {
    if (atomic_fetch_add(&helpers_running, 1) < most &&
        !pthread_create(thread, NULL, run_helper, loop))
        return true;
    atomic_fetch_sub(&helpers_running, 1);
    return false;
}

void parallel_for(int count, void (*work)(void *, int), void *context) {
    Loop loop = {.work = work, .context = context, .count = count};
    pthread_t helpers[MAX_HELPERS];
    int started = 0, most = system_threads() - 1;
    while (started < count - 1 && started < MAX_HELPERS &&
           start_helper(&helpers[started], &loop, most))
        started++;
    run_loop(&loop);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}

typedef struct {
    bool (*work)(void *, int, Error *);
    void *context;
    pthread_mutex_t lock;
    atomic_int first_failed;
    Error *error;
} Attempt;

static void attempt_one(void *context, int index) {
    Attempt *attempt = context;
    Error error;
    if (index > attempt->first_failed || attempt->work(attempt->context, index, &error))
        return;
    pthread_mutex_lock(&attempt->lock);
    if (index < attempt->first_failed) {
        attempt->first_failed = index;
        *attempt->error = error;
    }
    pthread_mutex_unlock(&attempt->lock);
}

bool parallel_try(int count, bool (*work)(void *, int, Error *), void *context, Error *error) {
    Attempt attempt = {work, context, PTHREAD_MUTEX_INITIALIZER, count, error};
    parallel_for(count, attempt_one, &attempt);
    return attempt.first_failed == count;
}

void lock_take(Lock *lock) {
    pthread_mutex_lock(&lock->mutex);
}

void lock_release(Lock *lock) {
    pthread_mutex_unlock(&lock->mutex);
}

void lock_wait(Lock *lock) {
    pthread_cond_wait(&lock->changed, &lock->mutex);
}

void lock_wake(Lock *lock) {
    pthread_cond_broadcast(&lock->changed);
}

static void *run_task(void *context) {
    Task *task = context;
    task->work(task->context);
    task->is_done = true;
    return NULL;
}

void task_start(Task *task, void (*work)(void *), void *context) {
    *task = (Task){.work = work, .context = context};
    task->has_thread = pthread_create(&task->thread, NULL, run_task, task) == 0;
    if (!task->has_thread)
        run_task(task);
}

bool task_wait(Task *task, double seconds) {
    const struct timespec nap = {.tv_nsec = 250000};
    double deadline_s = system_seconds() + seconds;
    while (!task->is_done && system_seconds() < deadline_s)
        nanosleep(&nap, NULL);
    return task->is_done;
}

void task_finish(Task *task) {
    if (task->has_thread)
        pthread_join(task->thread, NULL);
    task->has_thread = false;
}
