// How far a film's camera is raised to stay out of the ground. The whole flight is known ahead, so
// it climbs before a ridge and sinks after it, and does not follow the ground.
#pragma once

#include "scene/spline.h"
#include "scene/view.h"

// How high the eye is over what it must stay above: the ground of both sides of any wipe, or where
// there is none, the floor. It is infinite for a view from the top.
double lift_headroom_m(const View *view, const Terrain *terrain);

// The camera at one moment, before it is lifted.
typedef struct {
    double time_s;
    double headroom_m;
    bool is_key;
} Sounding;

// Zero is none.
typedef struct {
    Knot *knots;
    int count;
    double highest_m;
    double first_s; // when the camera would first have been too low
} Lift;

typedef struct {
    const Sounding *soundings; // at times that rise, and close together
    int count;
    double clearance_m; // to keep; but at most half of what any key has that is above the ground
    bool is_loop;       // the last moment is the first again
} LiftRequest;

// The lift clears every sounding, has a continuous slope, and is 0 at each key that is above the
// ground. Whether or not it succeeds, call lift_free.
bool lift_fit(Lift *lift, const LiftRequest *request, Error *error);
void lift_free(Lift *lift);

double lift_at(const Lift *lift, double time_s);
