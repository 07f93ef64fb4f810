// The view at any time along a course.
#pragma once

#include "scene/course.h"
#include "scene/dolly.h"

// Times that are closer than this are one, so that a frame is not rounded off its key.
#define SAME_TIME_S 1e-9

// Zero is none.
typedef struct {
    const Terrain *terrain;
    const Course *course;
    Timeline timeline;
    View *views; // of the keys
    Dolly dolly;
} Flight;

// The course has a key or more, and like the terrain must outlive the flight. `all_round` is
// view_resolve's. Whether or not it succeeds, call flight_free.
bool flight_plan(Flight *flight, const Course *course, const Terrain *terrain, bool all_round,
                 Error *error);
void flight_free(Flight *flight);

// At a key it is that key's very view, and so it is before the first and after the last. Between
// keys the camera and the course's channels move, and all else is as at the key before.
View flight_view(const Flight *flight, double time_s);
