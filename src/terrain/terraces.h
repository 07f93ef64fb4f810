// Terraces: the steps that are left in gentle ground when its heights are rounded to whole numbers.
#pragma once

#include "formats/source_read.h"

// The steps that a map's values may come in, as bits. Start with steps_possible, pass all the
// values through steps_kept, and ask steps_largest.
typedef unsigned Steps;

Steps steps_possible(const Source *source, ColourCode colour_code);
Steps steps_kept(Steps steps, const float *values, size_t count);

// In stored values, which span `range`. 0 if they come in no steps.
double steps_largest(Steps steps, const Source *source, ColourCode colour_code, Range range);

// How far a sample's result depends on others, each way.
enum { TERRACES_REACH = 84 };

// Smooths an array of stored values in place. None moves by more than half a step or leaves the
// range, voids stay, and a plane stays as it is.
bool terraces_remove(float *values, int cols, int rows, float step, Range range, Error *error);
