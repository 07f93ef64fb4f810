#include "platform/threads.h"

#include "platform/windows/win32.h"

static SRWLOCK *mutex_of(Lock *lock) {
    return (SRWLOCK *)&lock->mutex;
}

static CONDITION_VARIABLE *condition_of(Lock *lock) {
    return (CONDITION_VARIABLE *)&lock->changed;
}

void lock_take(Lock *lock) {
    AcquireSRWLockExclusive(mutex_of(lock));
}

void lock_release(Lock *lock) {
    ReleaseSRWLockExclusive(mutex_of(lock));
}

void lock_wait(Lock *lock) {
    SleepConditionVariableSRW(condition_of(lock), mutex_of(lock), INFINITE, 0);
}

void lock_wake(Lock *lock) {
    WakeAllConditionVariable(condition_of(lock));
}
