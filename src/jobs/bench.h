// Loads and draws as the window would, with no display, and times it.
#pragma once

#include "jobs/tour.h"

typedef struct {
    char renderer[160];    // the driver's name for its device
    double first_frame_ms; // from the start of the process to the first picture, however coarse
    double settled_ms;     // and to the first that has all of its detail
    double median_ms, p99_ms;
    double triangles; // the median
    double peak_mib;
    double compiling_ms; // of the shaders that a tour needs, before it
    TourTimings tour;
} Timings;

typedef struct {
    int frames;
    bool tours;
} BenchOptions;

// The timed frames come after the view has settled, sweep the timeline from 1 to 2, and each have
// all of their detail. Any tour comes before them, since it must meet maps that are new.
bool bench_run(const Request *request, const ViewOptions *view, BenchOptions options,
               Timings *timings, Log *log, Error *error);
