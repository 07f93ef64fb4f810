// A figure of the change between two maps, made with no GL: north up and softly lit, with a title,
// a legend and a scale bar. It is shown each block of the difference once, and keeps only as much
// as its pixels can show.
#pragma once

#include "formats/picture.h"
#include "measure/change.h"
#include "scene/change_scale.h"

typedef struct ChangeMap ChangeMap;

// Changes within the threshold get no colour.
ChangeMap *change_map_create(const Pair *pair, const Change *change, ChangeScale scale,
                             double threshold_m, Error *error);

// Takes NULL.
void change_map_free(ChangeMap *map);

// Any thread may call it, in any order.
void change_map_add(ChangeMap *map, const DifferenceBlock *block);

// Whether or not it succeeds, call picture_free.
bool change_map_draw(const ChangeMap *map, Picture *picture, Error *error);
