// A figure of the change from the first map to the second, made with no GL.
#pragma once

#include "formats/picture.h"
#include "measure/change.h"

// North up and softly lit, with a title, a legend and a scale bar. Changes within the threshold get
// no colour. Whether or not it succeeds, call picture_free.
bool change_map_draw(const Terrain *terrain, const Change *change, double threshold_m,
                     Picture *picture, Error *error);
