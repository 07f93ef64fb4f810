// The heights of every map along a line, on the surface of terrain/surface.h.
#pragma once

#include "measure/track.h"

typedef struct {
    double distance_m;
    Xy at; // in the route's coordinates
} Station;

// Zero is empty.
typedef struct {
    const Terrain *terrain;
    Track track;
    int count; // two or more
    Station *stations;
    double *heights_m; // see profile_heights
} Profile;

// A station stands every `step_m` from the start, or every cell if that is 0, and one at the end.
// Fails if the route has no length, or has no station on the grid, or too many. Whether or not it
// succeeds, call profile_free.
bool profile_measure(Profile *profile, const Terrain *terrain, const Route *route, double step_m,
                     Progress *progress, Error *error);
void profile_free(Profile *profile);

// One for each station. NaN in a void and off the grid.
static inline const double *profile_heights(const Profile *profile, int map) {
    return profile->heights_m + index_of(0, map, profile->count);
}
