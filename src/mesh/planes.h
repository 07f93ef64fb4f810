// The heights that a mesh must fit in one part of the grid, and the holes that it must leave there.
#pragma once

#include "mesh/triangulation.h"

// Floats after the last plane, so that a vector may be loaded from any sample.
enum { PLANES_PADDING = 8 };

// Zero is empty.
typedef struct {
    Region region;
    int count;      // one for each pose
    float *heights; // metres above the terrain's base. The first plane is NaN wherever any is.
    bool has_voids;
} Planes;

// Reads a region and the samples around it. Whether or not it succeeds, call planes_free.
bool planes_read(Planes *planes, const MeshOptions *options, Region region, Error *error);
void planes_free(Planes *planes);

static inline const float *planes_at(const Planes *planes, int plane, Site site) {
    const Region *region = &planes->region;
    return planes->heights + index_of(site.x - region->col,
                                      plane * region->rows + site.y - region->row, region->cols);
}

// Which are void, of a sample and the six that share a triangle with it:
//
//     NW--N
//     | \ | \   (NE and SW
//     W---+---E  share none)
//       \ | \ |
//         S--SE
typedef unsigned NearVoids;
enum { NEAR_HERE = 1, NEAR_E = 2, NEAR_SE = 4, NEAR_S = 8, NEAR_W = 16, NEAR_NW = 32, NEAR_N = 64 };

NearVoids planes_near_voids(const Planes *planes, Site site);

// Whether a sample is valid and a corner of a hole. With all of these as vertices, each step of a
// hole's outline is a Delaunay edge, and so is never crossed.
static inline bool is_on_outline(NearVoids voids) {
    return voids != 0 && !(voids & NEAR_HERE);
}

// False if every half cell around the sample is a hole.
bool may_touch_ground(NearVoids voids);

// Whether a triangle that crosses no outline lies in a hole, given the voids near its first corner.
bool is_in_hole(NearVoids voids, Site a, Site b, Site c);
