// A parallel loop starts its own threads, which take indices from a shared counter, as does the
// caller. There is no pool, so each call should hold well over a thread's start-up of work.
#define _XOPEN_SOURCE 700
#include "platform/threads.h"

#include <stdlib.h>
#include <time.h>

#include "base/maths.h"
#include "platform/system.h"

enum { MAX_HELPERS = 63 };

static _Thread_local bool is_behind;

// Shared by all loops, so that nested ones do not start cores times cores threads.
static atomic_int helpers_running;

typedef struct {
    void (*work)(void *, int);
    void *context;
    int count;
    bool is_behind;
    atomic_int next;
} Loop;

// macOS gives a new thread a stack of 512 KiB, where the others give as much as the main thread's.
static bool start_thread(pthread_t *thread, void *(*run)(void *), void *context) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
#ifdef __APPLE__
    pthread_attr_setstacksize(&attributes, 8 << 20);
#endif
    bool is_started = pthread_create(thread, &attributes, run, context) == 0;
    pthread_attr_destroy(&attributes);
    return is_started;
}

static void run_loop(Loop *loop) {
    for (;;) {
        int index = atomic_fetch_add(&loop->next, 1);
        if (index >= loop->count)
            return;
        loop->work(loop->context, index);
    }
}

static void *run_helper(void *loop) {
    is_behind = ((Loop *)loop)->is_behind;
    run_loop(loop);
    atomic_fetch_sub(&helpers_running, 1);
    return NULL;
}

// Fails if `most` are running already, in all loops together.
static bool start_helper(pthread_t *thread, Loop *loop, int most) {
    bool has_spare_core = atomic_fetch_add(&helpers_running, 1) < most;
    if (has_spare_core && start_thread(thread, run_helper, loop))
        return true;
    atomic_fetch_sub(&helpers_running, 1);
    return false;
}

void parallel_for(int count, void (*work)(void *, int), void *context) {
    Loop loop = {.work = work, .context = context, .count = count, .is_behind = is_behind};
    pthread_t helpers[MAX_HELPERS];
    int wanted = min_int(count - 1, MAX_HELPERS);
    int most = system_threads() - (is_behind ? 2 : 1);
    int started = 0;
    while (started < wanted && start_helper(&helpers[started], &loop, most))
        started++;
    run_loop(&loop);
    for (int i = 0; i < started; i++)
        pthread_join(helpers[i], NULL);
}

typedef struct {
    bool (*work)(void *, int, Error *);
    void *context;
    Lock lock;               // over writes to the two below
    atomic_int first_failed; // the count, while none has
    Error *error;
} FallibleLoop;

static void try_one(void *context, int index) {
    FallibleLoop *loop = context;
    if (index > loop->first_failed)
        return;
    Error error;
    if (loop->work(loop->context, index, &error))
        return;
    lock_take(&loop->lock);
    if (index < loop->first_failed) {
        loop->first_failed = index;
        *loop->error = error;
    }
    lock_release(&loop->lock);
}

bool parallel_try(int count, bool (*work)(void *, int, Error *), void *context, Error *error) {
    FallibleLoop loop = {.work = work,
                         .context = context,
                         .lock = LOCK_INITIALISER,
                         .first_failed = count,
                         .error = error};
    parallel_for(count, try_one, &loop);
    return loop.first_failed == count;
}

static void *run_task(void *context) {
    Task *task = context;
    task->work(task->context);
    task->is_done = true;
    return NULL;
}

static void *run_task_behind(void *task) {
    is_behind = true;
    system_lower_thread();
    return run_task(task);
}

static void start(Task *task, void *(*run)(void *)) {
    task->has_thread = start_thread(&task->thread, run, task);
    if (!task->has_thread)
        run_task(task);
}

void task_start(Task *task, void (*work)(void *), void *context) {
    *task = (Task){.work = work, .context = context};
    start(task, run_task);
}

void task_start_behind(Task *task, void (*work)(void *), void *context) {
    *task = (Task){.work = work, .context = context};
    start(task, run_task_behind);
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
