// Playback. Position 0 is the flat plane, 1 to N the maps, and N+1 the flat plane again.
#pragma once

#include <stdbool.h>

#define MIN_SPEED 0.001
#define MAX_SPEED 1000.0

typedef struct {
    int map_count;
    bool no_flat; // play 1 to N and back
    bool playing;
    bool returning; // on the way back from N
    double speed;   // positions a second
    double position;
} Timeline;

// The stretch that playback covers.
double timeline_first(const Timeline *timeline);
double timeline_last(const Timeline *timeline);

// Zero when there is nothing to play: one map, and no flat plane.
double timeline_loop_seconds(const Timeline *timeline);

// Plays on, easing in and out of each whole position. Many short steps equal one long one.
void timeline_advance(Timeline *timeline, double seconds);

// Goes to a position, or the nearest that exists, and pauses.
void timeline_seek(Timeline *timeline, double position);

void timeline_scale_speed(Timeline *timeline, double factor);

// The map, counted from 0, that playback will need after those that it is blending now.
int timeline_next_map(const Timeline *timeline);
