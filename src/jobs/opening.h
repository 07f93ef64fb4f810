// Opens a project and prepares it for drawing on a worker, while the caller starts OpenGL or draws.
#pragma once

#include "jobs/project.h"
#include "platform/threads.h"

// Behind is for a load that nobody asked for, which must not hold up the frames.
typedef enum { OPEN_AT_ONCE, OPEN_BEHIND } Urgency;

// Zero is idle. It must stay where it is until it is finished.
typedef struct {
    bool is_started;
    Task task;
    Request request; // its own copy
    Log *log;
    Project *project;
    Error error;
} Opening;

// Until the opening is finished, only the worker may touch the log's notices.
bool opening_start(Opening *opening, const Request *request, Urgency urgency, Log *log,
                   Error *error);

// Whether opening_finish would return at once.
static inline bool opening_is_done(const Opening *opening) {
    return opening->task.is_done;
}

// Waits for the worker, and leaves the opening idle. The caller owns the project; NULL on failure.
// A preview leaves no notices, since the whole terrain will give them.
Project *opening_finish(Opening *opening, Error *error);
