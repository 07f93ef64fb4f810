// The window's small plot of a profile: every map, and the morphing surface as it moves among them.
#pragma once

#include "measure/profile.h"
#include "scene/view.h"
#include "ui/canvas.h"

// The true height of the surface at a timeline position, at one station. NaN in a void.
double profile_height_at(const Profile *profile, double position, int station);

// As in "120 m long · rise +12.0 m · grade 10.0%", for the surface at a position. The rise is from
// the start to the end, and the grade is that over the length.
typedef struct {
    char text[160];
} ProfileSummary;

ProfileSummary profile_summary(const Profile *profile, double position, bool has_room);

// That its key takes, under the plot.
float profile_chart_key_height(const Canvas *canvas, const Terrain *terrain);

// If the pointer is over the plot, the key gives the heights there. Returns that station, or -1.
int profile_chart_draw(Canvas *canvas, Rect area, const Profile *profile, const View *view,
                       Point pointer);
