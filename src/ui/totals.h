// The volumes of a pair in one line, which claims no more than is known.
#pragma once

#include "measure/comparison.h"
#include "ui/panels.h"

typedef struct {
    char text[160];
} Totals;

// The net volume and its interval. With `has_room`, the loss and gain too, and how much of each is
// noise.
Totals totals_text(const Comparison *comparison, bool has_room);

// A zone's area and volumes. One that `is_from_toe` is of a single map, against a plane.
Table totals_of_zone(const ZoneChange *zone, bool is_from_toe, bool is_doubtful);
