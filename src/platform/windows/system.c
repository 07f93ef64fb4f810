#include "platform/system.h"

#include <math.h>

#include "base/memory.h"
#include "platform/windows/win32.h"

#include <psapi.h>

const char *const SYSTEM_OPENGL_ADVICE = "install the driver from the maker of the graphics card";

double system_seconds(void) {
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (double)now.QuadPart / (double)rate.QuadPart;
}

static int64_t ticks_of(FILETIME time) {
    return (int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

double system_process_seconds(void) {
    FILETIME start, end, in_kernel, in_user, now;
    GetProcessTimes(GetCurrentProcess(), &start, &end, &in_kernel, &in_user);
    GetSystemTimePreciseAsFileTime(&now);
    return (double)(ticks_of(now) - ticks_of(start)) * 100e-9;
}

double system_peak_memory(void) {
    PROCESS_MEMORY_COUNTERS counters;
    if (!GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters))
        return NAN;
    return (double)counters.PeakWorkingSetSize;
}

// The heap has no such setting.
void system_keep_freed_memory(void) {
}

// Files are read through handles, of which a process may have millions.
void system_allow_many_files(void) {
}

long system_cores(void) {
    DWORD_PTR ours, all;
    if (!GetProcessAffinityMask(GetCurrentProcess(), &ours, &all) || ours == 0)
        return (long)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return __builtin_popcountll(ours);
}

void system_lower_thread(void) {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

bool system_holds_open_files(void) {
    return true;
}

Path system_data_folder(void) {
    Wide program = {L""};
    GetModuleFileNameW(NULL, program.text, PATH_SIZE);
    return path_join(path_without_name(win32_plain_path(program.text).text).text, "share");
}

// Windows promises no more than its memory and its page file hold.
double system_available_memory(void) {
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    return GlobalMemoryStatusEx(&status) ? (double)status.ullAvailPageFile : INFINITY;
}

// Only a console that takes escape sequences, as console_open asks it to.
bool system_is_terminal(FILE *file) {
    DWORD mode;
    return GetConsoleMode(win32_handle_of(file), &mode) &&
           (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// Large pages need a privilege that users lack.
void *allocate_large(size_t count, size_t item_size, Error *error) {
    return allocate(count, item_size, error);
}
