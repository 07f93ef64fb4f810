// Pictures to lay over the terrain.
#pragma once

#include "base/log.h"
#include "formats/picture.h"
#include "formats/source.h"
#include "terrain/terrain.h"

// None, one for all the maps, or one for each. Zero is none.
typedef struct {
    int count;
    // 8-bit RGBA, north up, with the corner pixels on the terrain's corner samples. Where the file
    // has nothing, all four channels are 0.
    Picture pictures[MAX_MAPS];
    Paths files; // every file that was read
} Drapes;

// A picture that is georeferenced, as the terrain is, goes where its coordinates say; any other is
// stretched over the maps. Whether or not it succeeds, call drapes_free.
bool drapes_load(Drapes *drapes, const Terrain *terrain, const Paths *paths, Log *log,
                 Error *error);
void drapes_free(Drapes *drapes);

// Lays a splat map over the terrain likewise: its four channels are the weights of four layers.
// It adds every file that it reads to `files`. Whether or not it succeeds, call picture_free.
bool splat_load(Picture *splat, const Terrain *terrain, const char *path, Paths *files, Log *log,
                Error *error);

// For pictures that are not stretched: tells if the most that one holds is far from its type's
// white.
void notice_misfit_depth(const Source *source, const char *path, double most, Notices *notices);

static inline int drapes_index(const Drapes *drapes, int map) {
    return drapes->count > 1 ? map : 0;
}
