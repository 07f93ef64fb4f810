// The 95% interval of the mean change over some ground.
#pragma once

#include "measure/variogram.h"

// The ground, as blobs that all have samples.
typedef struct {
    const Blob *blobs;
    int count;
    Xy rise_m; // its mean rise for a column and a row
} Footprint;

// How the maps stand to each other.
typedef struct {
    bool is_detrended;          // a tilt was fitted on stable ground and taken out
    Xy shift;                   // that they still show, in columns and rows
    Symmetric shift_covariance; // of the shift that was taken out
} Registration;

// Zero is empty.
typedef struct {
    Registration registration;
    Variogram variogram;
    double bias_m;   // that the stable ground shows: its offset, and the pull of any rim
    Moments moments; // of the stable ground
    Xy rise_m;       // as in a footprint
    Blobs stable;
    // By component, the covariances of the stable ground's mean error and its two first moments.
    double covariances[MAX_UNKNOWNS][3][3];
} ErrorModel;

// The stable ground is found. Whether or not it succeeds, call error_model_free.
bool error_model_fit(ErrorModel *model, const Tracts *tracts, const Stable *stable,
                     Registration registration, Error *error);
void error_model_free(ErrorModel *model);

// Half its width. NaN if the stable ground is too small and too far off to tell.
double interval_m(const ErrorModel *model, const Footprint *footprint);

// The least mean change on stable ground that is worth telling: twice the interval that its noise
// would give it by chance, and an eighth of its scatter.
double notable_offset_m(const ErrorModel *model);

// The mean rise of a set of tracts: of the stable ones, or if `stable` is NULL, of all.
Xy tracts_rise_m(const Tracts *tracts, const Stable *stable);
