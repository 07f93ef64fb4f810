// The move that brings a later map onto the first, fitted on stable ground.
#pragma once

#include "measure/stable.h"
#include "terrain/load.h"

// Zero is a map that stays put.
typedef struct {
    Move move;
    Symmetric shift_covariance; // in columns and rows
    bool has_tilt;
    double area_m2, share; // of the stable ground; the share is of the ground that both maps have
    Stable stable;         // as it was found, with the shift made
    Medians before, after; // of the change on it; NaN if there is none
} Alignment;

// The terrain is not yet moved. What the ground cannot fix is left at 0, with a notice. Whether
// or not it succeeds, call alignment_free.
bool alignment_fit(Alignment *alignment, const Terrain *terrain, int map,
                   const Candidates *candidates, Fit fit, Log *log, Error *error);

void alignment_free(Alignment *alignment);

// A move in the world's terms: metres at the centre of the grid, and metres added for each metre.
typedef struct {
    double east_m, north_m, up_m, tilt_east, tilt_north;
} MoveInMetres;

MoveInMetres move_in_metres(const Move *move, const Grid *grid);
