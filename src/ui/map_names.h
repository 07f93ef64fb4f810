// The names of maps where there is little room. What is cut is never what tells them apart.
#pragma once

#include "terrain/terrain.h"
#include "ui/canvas.h"

typedef struct {
    char text[256];
} MapName;

// The start of any name, with an ellipsis if it has more letters.
MapName name_cut(const char *name, int letters);

// Of at most so many letters, the ellipses among them.
MapName map_name_cut(const Terrain *terrain, int map, int letters);

// The longest of those that fits the style's max_width.
MapName map_name_fitted(Canvas *canvas, const Terrain *terrain, int map, TextStyle style);

// As in "after.tif minus before.tif", likewise. The letters are those of each name.
MapName pair_name_cut(const Terrain *terrain, MapPair pair, int letters);
MapName pair_name_fitted(Canvas *canvas, const Terrain *terrain, MapPair pair, TextStyle style);
