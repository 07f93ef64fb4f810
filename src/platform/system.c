// The facts that are found in the same way on every system.
#include "platform/system.h"

#include <stdlib.h>

#include "base/maths.h"

enum { MAX_THREADS = 1024 };

int system_threads(void) {
    const char *wanted = getenv("TERRAMORPH_THREADS");
    long count = wanted ? strtol(wanted, NULL, 10) : 0;
    if (count < 1)
        count = system_cores();
    return (int)clamp((double)count, 1, MAX_THREADS);
}
