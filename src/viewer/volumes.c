#include "viewer/volumes.h"

static void measure(void *context) {
    Volumes *volumes = context;
    volumes->result =
        project_change(volumes->project, volumes->pair, &volumes->log, &volumes->error);
}

void volumes_start(Volumes *volumes, Project *project, int wanted_pair) {
    int pairs = project->terrain.map_count - 1;
    for (int i = 0; i < pairs; i++) {
        int pair = (wanted_pair + i) % pairs; // in the order of playback
        if (volumes->is_settled[pair])
            continue;
        volumes->is_busy = true;
        volumes->log = (Log){0};
        volumes->project = project;
        volumes->pair = pair;
        task_start(&volumes->task, measure, volumes);
        return;
    }
}

bool volumes_collect(Volumes *volumes, Error *error) {
    if (!volumes->is_busy || !volumes->task.is_done)
        return true;
    task_finish(&volumes->task);
    notices_free(&volumes->log.notices);
    volumes->is_busy = false;
    if (!volumes->result && volumes->error.kind == ERROR_CANCELLED)
        return true;
    volumes->is_settled[volumes->pair] = true;
    volumes->changes[volumes->pair] = volumes->result;
    if (!volumes->result)
        *error = volumes->error;
    return volumes->result != NULL;
}

void volumes_cancel(Volumes *volumes) {
    volumes->log.progress.is_cancelled = true;
}
