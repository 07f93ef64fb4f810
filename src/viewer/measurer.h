// Measures what the window shows on a worker, one job at a time, and keeps the results. Each job
// reads every sample of its maps.
#pragma once

#include "jobs/project.h"
#include "platform/threads.h"

typedef enum { JOB_NONE, JOB_COMPARE, JOB_PEAKS, JOB_STEEP } JobKind;

typedef struct {
    JobKind kind;
    MapPair maps;     // of JOB_STEEP, the later one
    double limit_deg; // of JOB_STEEP
} MeasuringJob;

// Zero has measured nothing. It serves one project, which must stay open while it is busy, and it
// must itself stay where it is.
typedef struct {
    Measurements known;
    ChangeScale stand_in; // until a pair is; may be none

    MeasuringJob job;
    Task task;
    Progress progress;
    const Project *project;
    Outlines zones; // the worker's copy
    Findings found;
    double found_share;
    bool is_ok;
    Error error;
} Measurer;

static inline bool measurer_is_busy(const Measurer *measurer) {
    return measurer->job.kind != JOB_NONE;
}

// Takes over what was measured beforehand, when it has measured nothing itself.
void measurer_adopt(Measurer *measurer, Measurements *measured);

// Of the pair that a view's figures are of. NULL if nothing is known of it yet.
const Findings *measurer_findings(const Measurer *measurer, const View *view,
                                  const Terrain *terrain);

// Starts on what the view needs most, if there is anything, and stops a job that it has no more use
// for. With `wants_peaks`, those of its pair come first.
void measurer_pursue(Measurer *measurer, const Project *project, const View *view,
                     bool wants_peaks);

// Takes the worker's result, if it has one, and says whether it did. False if the job failed.
bool measurer_collect(Measurer *measurer, bool *has_news, Error *error);

// Whether all that the view's colours and legend take from measurements is known.
bool measurer_has_served(const Measurer *measurer, const View *view, const Terrain *terrain);

// Fills that in, as far as it is.
void measurer_fill_view(const Measurer *measurer, View *view, const Terrain *terrain);

// Asks the worker to stop. It is busy until it has, and has been collected.
void measurer_cancel(Measurer *measurer);

// Has every pair measured again, since stable ground lies outside the zones.
void measurer_forget_zones(Measurer *measurer);

// Waits for the worker.
void measurer_free(Measurer *measurer);
