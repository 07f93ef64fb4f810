// The error of a difference as stable ground shows it: a sum of independent components, each
// correlated over twice the range of the one before.
#pragma once

#include "measure/blobs.h"

typedef struct {
    int count;
    double ranges[MAX_UNKNOWNS];   // as blob_covariance takes them
    double sills_m2[MAX_UNKNOWNS]; // their variances, on ground of the usual steepness
    double growths[MAX_UNKNOWNS];  // the share by which each grows, for a unit more of steepness
    double usual_steepness;        // of stable ground
    double most_steepness;         // past which it has too little to show how the error grows
    double reach;                  // the longest distance that it was measured over, in samples
    NormalEquations fit;           // of the sills, which tells how well they are known
} Variogram;

// If a plane has been fitted to the stable ground and taken out, `is_detrended` says so.
bool variogram_fit(Variogram *variogram, const Tracts *tracts, const Stable *stable,
                   bool is_detrended, Error *error);
