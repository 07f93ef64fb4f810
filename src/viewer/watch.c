#include "viewer/watch.h"

#include "base/memory.h"

// `seed` is the stamp of an earlier list, or 0.
static uint64_t stamp_of(const Paths *paths, uint64_t seed) {
    uint64_t hash = seed;
    for (int i = 0; i < paths->count; i++) {
        FileStamp file = file_stamp(paths->items[i]);
        const uint64_t parts[] = {file.device, file.inode, file.size, file.modified_ns};
        for (int k = 0; k < COUNT_OF(parts); k++)
            hash = (hash + parts[k]) * 0x9E3779B97F4A7C15U; // 2^64 over the golden ratio
    }
    return hash;
}

Watch watch_request(const Request *request) {
    const MaterialFiles *materials = &request->materials;
    const Paths *lists[] = {&request->maps, &materials->textures, &materials->layers,
                            &materials->splat, &materials->ramp};
    Watch watch = {0};
    for (int i = 0; i < COUNT_OF(lists); i++)
        watch.loaded = stamp_of(lists[i], watch.loaded);
    return watch;
}

void watch_found_files(Watch *watch, const Project *project) {
    watch->loaded += stamp_of(&project->files, 0);
}

uint64_t watch_stamp(const Paths *files) {
    return stamp_of(files, 0);
}

bool watch_is_due(Watch *watch, double now_s) {
    if (now_s < watch->next_look_s)
        return false;
    watch->next_look_s = now_s + WATCH_INTERVAL_S;
    return true;
}

bool watch_sees(Watch *watch, uint64_t stamp) {
    bool is_steady = stamp == watch->last_seen;
    watch->last_seen = stamp;
    if (!is_steady || stamp == watch->loaded || stamp == watch->last_reported)
        return false;
    watch->last_reported = stamp;
    return true;
}

bool watch_sees_change(Watch *watch, const Project *project, double now_s) {
    if (!watch_is_due(watch, now_s))
        return false;
    Watch fresh = watch_request(&project->request);
    watch_found_files(&fresh, project);
    return watch_sees(watch, fresh.loaded);
}
