// Measures the change across each pair of a project on a worker, one pair at a time.
#pragma once

#include "jobs/project.h"
#include "platform/threads.h"

// Zero has measured nothing. It must stay where it is, and its project stay open, while it is busy.
typedef struct {
    bool is_settled[MAX_MAPS];           // the pair is measured, or could not be
    const Comparison *changes[MAX_MAPS]; // the project's; NULL unless it is measured

    bool is_busy;
    Task task;
    Log log;
    Project *project;
    int pair;
    const Comparison *result;
    Error error;
} Volumes;

// Starts on a pair, or if that is settled on another. It must not be busy.
void volumes_start(Volumes *volumes, Project *project, int wanted_pair);

// Takes the worker's result, if it has one. False if its pair could not be measured.
bool volumes_collect(Volumes *volumes, Error *error);

// Asks the worker to stop. It is busy until it has, and has been collected.
void volumes_cancel(Volumes *volumes);
