#define _GNU_SOURCE
#include "platform/system.h"

#include <limits.h>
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
#include "base/text.h"

// Beside one busy thread, it leaves a task 30% of a core.
enum { NICENESS_BEHIND = 4 };

const char *const SYSTEM_OPENGL_ADVICE =
    "update the graphics driver, or try LIBGL_ALWAYS_SOFTWARE=1";

static double seconds_of(struct timespec time) {
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double system_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return seconds_of(now);
}

#ifdef __linux__
// Seconds from boot to the start of this process, or NaN. See proc(5).
static double process_start_s(void) {
    enum { NAME_FIELD = 2, START_TIME_FIELD = 22 };
    FILE *file = fopen("/proc/self/stat", "r");
    if (!file)
        return NAN;
    char line[1024];
    bool is_read = fgets(line, sizeof line, file) != NULL;
    fclose(file);
    if (!is_read)
        return NAN;
    const char *at = strrchr(line, ')'); // ends the name, which may hold blanks
    for (int field = NAME_FIELD; at && field < START_TIME_FIELD; field++)
        at = strchr(at + 1, ' ');
    return at ? strtod(at, NULL) / (double)sysconf(_SC_CLK_TCK) : NAN;
}
#endif

double system_process_seconds(void) {
#ifdef __linux__
    double start_s = process_start_s();
    struct timespec now;
    if (!isnan(start_s) && clock_gettime(CLOCK_BOOTTIME, &now) == 0)
        return seconds_of(now) - start_s;
#endif
    return (double)clock() / CLOCKS_PER_SEC;
}

#ifdef __linux__
// Not getrusage, whose figure outlives exec, and so counts a large program that started this one.
double system_peak_memory(void) {
    static const char key[] = "VmHWM:";
    FILE *file = fopen("/proc/self/status", "r");
    if (!file)
        return NAN;
    double kib = NAN;
    char line[256];
    while (fgets(line, sizeof line, file))
        if (strncmp(line, key, strlen(key)) == 0)
            kib = strtod(line + strlen(key), NULL);
    fclose(file);
    return kib * 1024;
}
#else
double system_peak_memory(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss; // bytes, on macOS
}
#endif

void system_keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    // A block is reused only within its arena, so threads share a few.
    mallopt(M_ARENA_MAX, (system_threads() + 1) / 2);
#endif
}

void system_allow_many_files(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return;
#ifdef __APPLE__
    limit.rlim_cur = OPEN_MAX; // it refuses its own maximum
#else
    limit.rlim_cur = limit.rlim_max;
#endif
    setrlimit(RLIMIT_NOFILE, &limit);
}

long system_cores(void) {
#ifdef __linux__
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return CPU_COUNT(&cores);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

// On Linux niceness is each thread's own, and those that it starts inherit it.
void system_lower_thread(void) {
#ifdef __linux__
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS_BEHIND);
#endif
}

bool system_holds_open_files(void) {
    return false;
}

Path system_data_folder(void) {
    return path_of("");
}

// The number after `key` at the start of a line, or NaN.
static double number_after(const char *line, const char *key) {
    if (!text_starts_with(line, key))
        return NAN;
    const char *start = line + strlen(key);
    char *end;
    double number = strtod(start, &end);
    return end > start ? number : NAN;
}

// The same for the first line of a file that has one.
static double number_in(const char *path, const char *key) {
    FILE *file = fopen(path, "r");
    if (!file)
        return NAN;
    double number = NAN;
    char line[128];
    while (isnan(number) && fgets(line, sizeof line, file))
        number = number_after(line, key);
    fclose(file);
    return number;
}

// What a limit on the address space leaves, in bytes.
static double address_space_left(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return INFINITY;
    double used = 1024 * number_in("/proc/self/status", "VmSize:");
    return (double)limit.rlim_cur - (isnan(used) ? 0 : used);
}

double system_available_memory(void) {
    double in_machine = 1024 * (number_in("/proc/meminfo", "MemAvailable:") +
                                number_in("/proc/meminfo", "SwapFree:"));
    double in_container = number_in("/sys/fs/cgroup/memory.max", "");
    // fmin passes over a NaN, so a figure that this system does not give is left out.
    double available = fmin(address_space_left(), fmin(in_machine, in_container));
    return fmax(available, 0);
}

bool system_is_terminal(FILE *file) {
    return isatty(fileno(file));
}

static void prefer_huge_pages(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)2 << 20;
    size_t skipped = page - (uintptr_t)memory % page; // to the first whole page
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
