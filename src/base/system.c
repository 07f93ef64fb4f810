#define _GNU_SOURCE
#include "base/system.h"

#include <sched.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

double system_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int system_threads(void) {
    const char *wanted = getenv("TERRAMORPH_THREADS");
    long count = wanted ? strtol(wanted, NULL, 10) : 0;
#ifdef __linux__
    cpu_set_t cores;
    if (count < 1 && sched_getaffinity(0, sizeof cores, &cores) == 0)
        count = CPU_COUNT(&cores);
#endif
    if (count < 1)
        count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : (int)(count < 1024 ? count : 1024);
}

bool system_is_terminal(FILE *file) {
    return isatty(fileno(file));
}

void system_prefer_huge_pages(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)2 << 20;
    size_t skipped = page - (uintptr_t)memory % page;
    if (size >= 2 * page)
        madvise((char *)memory + skipped, (size - skipped) / page * page, MADV_HUGEPAGE);
#else
    (void)memory, (void)size;
#endif
}
