// The plane that the tightest cluster of some values lies on, even if that is a small part of them.
#pragma once

#include "base/error.h"
#include "terrain/move.h"

// The mean change of a tract.
typedef struct {
    Xy at;
    float d_m;
    float scale; // how many times the usual scatter it is expected to have
} Vote;

typedef struct {
    Plane plane;
    double scatter_m; // a standard deviation, at a scale of 1
    double share;     // of the votes, that lie within three of those
} Consensus;

// The scatter is never below `least_scatter_m`, which is positive. There are some votes.
bool consensus_find(Consensus *consensus, const Vote *votes, int count, double least_scatter_m,
                    Error *error);

// How far a vote is above a plane, at a scale of 1.
static inline double vote_residual(const Vote *vote, const Plane *plane) {
    return (vote->d_m - plane_at(plane, vote->at.x, vote->at.y)) / vote->scale;
}
