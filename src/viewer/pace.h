// Holds a software renderer to 30 frames a second, by choosing the resolution of each frame.
#pragma once

#include "scene/camera.h"

enum { PACED_FRAMES = 9 };

// Zero is ready, at the full resolution.
typedef struct {
    int steps_down;
    double seconds[PACED_FRAMES]; // that the last frames at this step took, the latest first
    int count;
} Pace;

// A share of the window's width and height.
double pace_share(const Pace *pace);
Size pace_size(const Pace *pace, Size window);

// Tells how long a frame of that size took.
void pace_record(Pace *pace, double seconds);
