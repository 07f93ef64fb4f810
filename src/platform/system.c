#define _GNU_SOURCE
#include "platform/system.h"

#include <math.h>
#include <sched.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/memory.h"

double system_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double system_process_seconds(void) {
#ifdef __linux__
    char line[1024] = "";
    FILE *file = fopen("/proc/self/stat", "r");
    const char *field = file && fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
    if (file)
        fclose(file);
    for (int skipped = 0; field && skipped < 20; skipped++) // to "starttime"
        field = strchr(field + 1, ' ');
    struct timespec now;
    if (field && clock_gettime(CLOCK_BOOTTIME, &now) == 0)
        return (double)now.tv_sec + (double)now.tv_nsec * 1e-9 -
               strtod(field, NULL) / (double)sysconf(_SC_CLK_TCK);
#endif
    return (double)clock() / CLOCKS_PER_SEC;
}

double system_peak_memory(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return (double)usage.ru_maxrss;
#else
    return (double)usage.ru_maxrss * 1024;
#endif
}

void system_keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
#endif
}

void system_allow_many_files(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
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

// The number after `key` at the start of a line of a file, or NaN.
static double number_in(const char *path, const char *key) {
    FILE *file = fopen(path, "r");
    if (!file)
        return NAN;
    double number = NAN;
    char line[128], *end;
    while (isnan(number) && fgets(line, sizeof line, file))
        if (strncmp(line, key, strlen(key)) == 0) {
            double found = strtod(line + strlen(key), &end);
            number = end > line + strlen(key) ? found : NAN;
        }
    fclose(file);
    return number;
}

// fmin and fmax pass over a NaN, so a figure that this system does not give is left out.
double system_available_memory(void) {
    double available = fmin(INFINITY, 1024 * (number_in("/proc/meminfo", "MemAvailable:") +
                                              number_in("/proc/meminfo", "SwapFree:")));
    available = fmin(available, number_in("/sys/fs/cgroup/memory.max", ""));
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        available = fmin(available, (double)limit.rlim_cur -
                                        fmax(1024 * number_in("/proc/self/status", "VmSize:"), 0));
    return fmax(available, 0);
}

bool system_is_terminal(FILE *file) {
    return isatty(fileno(file));
}

static void prefer_huge_pages(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)2 << 20;
    size_t skipped = page - (uintptr_t)memory % page;
    if (size >= 2 * page)
        madvise((char *)memory + skipped, (size - skipped) / page * page, MADV_HUGEPAGE);
#else
    (void)memory, (void)size;
#endif
}

void *allocate_large(size_t count, size_t item_size, Error *error) {
    void *memory = allocate(count, item_size, error);
    if (memory)
        prefer_huge_pages(memory, count * item_size);
    return memory;
}
