// A small stand-in for a large source, made of evenly spaced samples of it. Nothing is averaged, so
// it is for looking at and for judging how to read a file, never for measuring.
#pragma once

#include "formats/source.h"

typedef struct {
    Region part;         // of the source; its corner samples are the sketch's
    int most_side;       // of the sketch
    double most_touched; // samples that may be decoded, for which it is made coarser; 0 for any
    bool may_use_overview;
    int only_channel; // from 1: no other will be read. 0 if any may be
} SketchOptions;

// The sketch reads through the source, which must outlive it. Whether or not it succeeds, call
// source_close.
bool sketch_open(Source *sketch, Source *source, const SketchOptions *options, Error *error);
