// All that is measured of a pair of maps: the change, whole and by zone, the ground that stayed
// put, and the error bars that follow from that. docs/measuring.md gives the methods.
#pragma once

#include "measure/change.h"
#include "measure/stable.h"

typedef struct {
    Change change;      // but for its typical and extreme changes
    double net_ci95_m3; // half the width of the 95% interval of the net volume; NaN if unknown
} ZoneChange;

// Zero is empty.
typedef struct {
    Pair pair;
    Change change;
    Medians medians;
    double net_ci95_m3; // as in a zone
    Stable stable;
    const Outlines *outlines; // of the zones, borrowed; never NULL once it is measured
    ZoneChange *zones;        // one for each of those
} Comparison;
