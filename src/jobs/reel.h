// What each frame of a film shows: its length, its morph and its camera. No GL.
#pragma once

#include "scene/flight.h"
#include "scene/lift.h"
#include "ui/captions.h"

typedef struct {
    double fps;
    double duration_s; // 0 to take it from the course, else from the speed
    double orbit_deg;  // over the whole of a film; a still is turned at once
    bool once;         // from the first map to the last
    Labels labels;
    Course course; // it has no keys if the camera follows none
} FilmOptions;

// Zero is none.
typedef struct {
    const FilmOptions *options;
    const Terrain *terrain;
    View view;         // unless there is a course
    Flight flight;     // if there is
    Timeline timeline; // at the start
    bool plays;        // the timeline gives the position, and not the course
    bool is_loop;      // so its end is left out, being its start again
    double length_s;
    int frames;
    Lift lift;
} Reel;

// The options and the terrain must outlive it. Whether or not it succeeds, call reel_free.
bool reel_plan(Reel *reel, const ViewOptions *view, const FilmOptions *options,
               const Terrain *terrain, Error *error);
void reel_free(Reel *reel);

// Frame k shows time k / fps, but none shows a time past the end.
View reel_view(const Reel *reel, int frame);
