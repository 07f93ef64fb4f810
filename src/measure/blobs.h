// A set of samples, taken as a round Gaussian blob of the same area at its centroid. The covariance
// of the means of two blobs has a closed form, so that a few of them can stand for any shape.
#pragma once

#include "measure/stable.h"

// Sums, which merge. Zero has no samples.
typedef struct {
    double samples;
    Xy place; // of their columns and rows
    double d_m, steepness;
} Blob;

static inline void blob_merge(Blob *blob, const Blob *more) {
    blob->samples += more->samples;
    blob->place = xy_add(blob->place, more->place);
    blob->d_m += more->d_m;
    blob->steepness += more->steepness;
}

static inline Xy blob_centre(const Blob *blob) {
    return (Xy){blob->place.x / blob->samples, blob->place.y / blob->samples};
}

// For an error whose covariance at a distance h, in samples, is exp(-h² / 2 range²). At
// NUGGET_RANGE the mean of n samples has a variance of 1 / n, as if they were independent.
double blob_covariance(const Blob *a, const Blob *b, double range);
static const double NUGGET_RANGE = 0.3989422804; // 1 / sqrt(2 pi)

// One for each square of a grid. Zero is empty.
typedef struct {
    int cols, rows;
    Blob *items; // for free()
} Blobs;

// One for each tract: of its stable ground, or if `stable` is NULL, of all that both maps have.
bool blobs_of_tracts(Blobs *blobs, const Tracts *tracts, const Stable *stable, Error *error);

// How many have samples.
int blobs_filled(const Blobs *blobs);

// Merges them two by two each way.
void blobs_halve(Blobs *blobs);

// Halves them until no more than so many have samples, and puts those in one row.
void blobs_reduce(Blobs *blobs, int most);
