#include "measure/pool.h"

#include "base/memory.h"

Pool pool_of(size_t bytes) {
    return (Pool){.bytes = bytes, .lock = LOCK_INITIALISER};
}

// -1 if all are lent.
static int first_idle(const Pool *pool) {
    for (int i = 0; i < POOL_SIZE; i++)
        if (!pool->is_lent[i])
            return i;
    return -1;
}

void *pool_borrow(Pool *pool, Error *error) {
    lock_take(&pool->lock);
    while (first_idle(pool) < 0)
        lock_wait(&pool->lock);
    int index = first_idle(pool);
    if (!pool->buffers[index])
        pool->buffers[index] = allocate(pool->bytes, 1, error);
    void *buffer = pool->buffers[index];
    pool->is_lent[index] = buffer != NULL;
    lock_release(&pool->lock);
    return buffer;
}

void pool_return(Pool *pool, const void *buffer) {
    lock_take(&pool->lock);
    for (int i = 0; i < POOL_SIZE; i++)
        if (pool->buffers[i] == buffer)
            pool->is_lent[i] = false;
    lock_wake(&pool->lock);
    lock_release(&pool->lock);
}

void pool_free(Pool *pool) {
    for (int i = 0; i < POOL_SIZE; i++) {
        free(pool->buffers[i]);
        pool->buffers[i] = NULL;
    }
}
