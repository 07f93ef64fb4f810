#include "jobs/opening.h"

static void open_and_prepare(void *context) {
    Opening *opening = context;
    Project *project = project_open(&opening->request, opening->log, &opening->error);
    if (!project)
        return;
    if (!project_prepare(project, opening->log, &opening->error)) {
        project_close(project);
        return;
    }
    if (project->terrain.is_preview)
        notices_free(&opening->log->notices);
    opening->project = project;
}

static void make_idle(Opening *opening) {
    request_free(&opening->request);
    *opening = (Opening){0};
}

bool opening_start(Opening *opening, const Request *request, Urgency urgency, Log *log,
                   Error *error) {
    *opening = (Opening){.is_started = true, .log = log};
    if (!request_copy(&opening->request, request, error)) {
        make_idle(opening);
        return false;
    }
    if (urgency == OPEN_BEHIND)
        task_start_behind(&opening->task, open_and_prepare, opening);
    else
        task_start(&opening->task, open_and_prepare, opening);
    return true;
}

Project *opening_finish(Opening *opening, Error *error) {
    task_finish(&opening->task);
    Project *project = opening->project;
    if (!project)
        *error = opening->error;
    make_idle(opening);
    return project;
}
