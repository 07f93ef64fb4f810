// Playback. Position 0 is the flat plane, 1 to N the maps, and N+1 the flat plane again.
#pragma once

#include "terrain/terrain.h"

#define MIN_SPEED 0.001
#define MAX_SPEED 1000.0

typedef struct {
    int map_count;
    bool no_flat; // play 1 to N and back
    bool playing;
    bool returning; // on the way back from N
    double speed;   // positions a second
    double position;
    bool is_dated;
    double times[MAX_MAPS]; // of the maps, if it is; see timeline_time
} Timeline;

// Spaces the maps by their dates, if they have any.
void timeline_set_dates(Timeline *timeline, const Terrain *terrain);

// When a position comes, leaving out any easing. Time too runs from 0 to N+1, with the first map at
// 1 and the last at N, and without dates the two are the same.
double timeline_time(const Timeline *timeline, double position);

// The reverse. Of maps that share a date, it gives the first.
double timeline_position(const Timeline *timeline, double time);

// The stretch that playback covers.
double timeline_first(const Timeline *timeline);
double timeline_last(const Timeline *timeline);

// What the user can drag along: that stretch, unless it has no length or the position is outside
// it.
typedef struct {
    int first, last;
} Stops;

Stops timeline_stops(const Timeline *timeline);

// Zero when there is nothing to play: one map, and no flat plane.
double timeline_loop_seconds(const Timeline *timeline);

// Plays on: in true time if it is dated, else easing in and out of each whole position. Many short
// steps equal one long one.
void timeline_advance(Timeline *timeline, double seconds);

// Goes to a position, or the nearest that exists, and pauses.
void timeline_seek(Timeline *timeline, double position);

void timeline_scale_speed(Timeline *timeline, double factor);

// The map, counted from 0, that playback will need after those that it is blending now.
int timeline_next_map(const Timeline *timeline);
