// A figure of the change between two maps: north up and softly lit, with coordinates, zones, a
// histogram and the stable ground. It is shown each block of the difference once, and keeps only as
// much as its pixels can show.
#pragma once

#include "measure/comparison.h"
#include "scene/change_scale.h"
#include "ui/figures/page.h"

typedef struct ChangeMap ChangeMap;

// Changes within the threshold get no colour. The comparison and the title are borrowed. What the
// figure says of the comparison is read when it is drawn, so its medians may be found meanwhile.
ChangeMap *change_map_create(const Comparison *comparison, ChangeScale scale, double threshold_m,
                             const FigureOptions *options, Error *error);

// Takes NULL.
void change_map_free(ChangeMap *map);

// Any thread may call it, in any order.
bool change_map_add(ChangeMap *map, const DifferenceBlock *block, Error *error);

// Whether or not it succeeds, call picture_free.
bool change_map_draw(const ChangeMap *map, Picture *picture, Error *error);
