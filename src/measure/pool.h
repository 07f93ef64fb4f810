// Working memory that threads borrow in turn, so that a pass takes the same on any number of cores.
#pragma once

#include "platform/threads.h"

enum { POOL_SIZE = 16 };

typedef struct {
    size_t bytes; // of each buffer
    Lock lock;
    void *buffers[POOL_SIZE]; // NULL until they are needed
    bool is_lent[POOL_SIZE];
} Pool;

Pool pool_of(size_t bytes);

// Waits for a buffer. It is zeroed when it is new, and after that as the last borrower left it.
void *pool_borrow(Pool *pool, Error *error);
void pool_return(Pool *pool, const void *buffer);

void pool_free(Pool *pool);
