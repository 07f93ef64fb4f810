// Which of an EXR's channels hold the heights. Names have the form "Layer.R" or just "R".
#pragma once

#include "base/log.h"
#include "formats/band.h"

typedef struct {
    int first; // among the names
    int count; // 1, or 3 for red, green and blue
} ChannelChoice;

// The order in which people number channels: by layer, with R, G and B first and alpha last. A
// file keeps them alphabetically.
int exr_compare_channels(const char *a, const char *b);

// The names are in that order. The band may name a channel, a layer, or the last part of either.
bool exr_choose_channels(const Paths *names, const Band *band, ChannelChoice *choice,
                         Notices *notices, Error *error);
