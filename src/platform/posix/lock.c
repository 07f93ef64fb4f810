#include "platform/threads.h"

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
