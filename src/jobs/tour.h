// A scripted tour, which draws as the window does through all that might stall it, and notes the
// worst frame of each leg.
#pragma once

#include "jobs/project.h"
#include "render/renderer.h"

typedef enum {
    LEG_MAPS,   // the morph plays on into maps that have not been drawn yet
    LEG_SUN,    // the sun goes round
    LEG_MODES,  // each mode in turn
    LEG_RELOAD, // the maps are read again, and take the place of those on show
    LEG_COUNT
} Leg;

typedef struct {
    double ordinary_ms; // the median frame of all but the modes' leg
    double worst_ms[LEG_COUNT];
} TourTimings;

// The renderer must have drawn the view. The project is replaced, and stays the caller's to close,
// after the renderer is freed. A leg takes as long as one position at `speed`, or longer.
typedef struct {
    Renderer *renderer;
    Project **project;
    const Request *request; // that opened it
    View view;
    Quality quality;
    double speed;
} TourStart;

bool tour_run(const TourStart *start, TourTimings *timings, Error *error);
