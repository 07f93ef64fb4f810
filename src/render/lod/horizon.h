// Occlusion horizon culling: finds ground that is hidden behind nearer ground.
//
// Boxes are offered from near to far. For each of many bearings around the eye, the horizon keeps
// the steepest line of sight that is known to have gone into the ground.
#pragma once

#include <stdbool.h>

#include "base/maths.h"

enum { HORIZON_BEARINGS = 4096 };

typedef struct {
    Vec3 eye;
    float gradients[HORIZON_BEARINGS];
    float limits[HORIZON_BEARINGS]; // on what may raise those: none, or -INFINITY behind a hole
} Horizon;

// Where a box stands as seen from the eye.
typedef struct {
    int first, last; // bearings; `last` may be past a full turn
    float low, high; // the least gradient to its bottom, and the greatest to its top
    bool surrounds_eye;
} HorizonSpan;

void horizon_begin(Horizon *horizon, Vec3 eye);
HorizonSpan horizon_span(const Horizon *horizon, const Box *box);
bool horizon_hides(const Horizon *horizon, const HorizonSpan *span);

// Takes all that is under the box to be solid.
void horizon_add_ground(Horizon *horizon, const HorizonSpan *span);

// A line of sight may go through a hole and on under the ground, so nothing behind one is trusted.
void horizon_add_hole(Horizon *horizon, const HorizonSpan *span);
