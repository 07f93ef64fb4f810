// Where cells are all alike, a leg's length follows from theirs. Where a projection or degrees make
// them differ, it is cut into short pieces, and their chords on the ellipsoid are added up.
#include "measure/track.h"

#include <stdio.h>

#include "base/memory.h"

// A piece is at most a degree of a line round the globe, so its chord is short by 13 parts in a
// million. The legs of a route with very many share the pieces.
enum { PIECES_IN_LEG = 360, MOST_PIECES = 1 << 17 };

static bool add_node(Track *track, TrackNode node, Error *error) {
    if (!reserve(&track->nodes, &track->capacity, (size_t)track->count + 1, sizeof node, error))
        return false;
    track->nodes[track->count++] = node;
    return true;
}

// On a map of less than half the globe, a leg from 179 to -179 degrees goes the short way.
static Xy end_of_leg(const Terrain *terrain, Xy start, Xy given) {
    const Georef *georef = &terrain->georef;
    if (georef->to_map.per_col.x * terrain->grid.cols < georef->crs.period / 2)
        given.x += turns_toward(given.x, start.x, georef->crs.period);
    return given;
}

static bool add_leg(Track *track, Xy start, Xy end, int pieces, Error *error) {
    for (int piece = 1; piece < pieces; piece++) {
        double share = (double)piece / pieces;
        Xy at = xy_lerp(start, end, share);
        if (!add_node(track, (TrackNode){.at = at}, error))
            return false;
    }
    return add_node(track, (TrackNode){.at = end, .is_vertex = true}, error);
}

// From the centre of the ellipsoid. NaN for a place that it does not have.
static Vec3 position_of(const Crs *crs, Xy lonlat) {
    if (fabs(lonlat.y) > PI / 2 + 1e-9)
        return (Vec3){NAN, NAN, NAN};
    return geodesy_geocentric(crs, lonlat);
}

// In radians, for free().
static Xy *lonlats_of(const Track *track, const Crs *crs, Error *error) {
    Xy *points = allocate((size_t)track->count, sizeof *points, error);
    if (!points)
        return NULL;
    for (int i = 0; i < track->count; i++)
        points[i] = track->nodes[i].at;
    geodesy_lonlats(crs, points, track->count);
    return points;
}

// `lonlats` is NULL if all cells are alike.
static void add_up(Track *track, const Terrain *terrain, const Route *route, const Xy *lonlats) {
    const Crs *crs = &terrain->georef.crs;
    Xy metres_per_unit = {terrain->grid.cell_x / route->to_coordinates.per_col.x,
                          terrain->grid.cell_z / route->to_coordinates.per_row.y};
    for (int i = 1; i < track->count; i++) {
        TrackNode *last = &track->nodes[i - 1], *node = &track->nodes[i];
        double length_m = NAN;
        if (lonlats)
            length_m = vec3_length(
                vec3_sub(position_of(crs, lonlats[i]), position_of(crs, lonlats[i - 1])));
        if (isnan(length_m))
            length_m = hypot((node->at.x - last->at.x) * metres_per_unit.x,
                             (node->at.y - last->at.y) * metres_per_unit.y);
        node->distance_m = last->distance_m + length_m;
    }
}

bool track_measure(Track *track, const Terrain *terrain, const Route *route, Error *error) {
    *track = (Track){0};
    bool scale_varies = terrain->areas.m2 != NULL;
    int pieces = scale_varies ? clamp_int(MOST_PIECES / route->count, 1, PIECES_IN_LEG) : 1;
    Xy start = route->points[0];
    if (!add_node(track, (TrackNode){.at = start, .is_vertex = true}, error))
        return false;
    for (int i = 1; i < route->count; i++) {
        Xy end = end_of_leg(terrain, start, route->points[i]);
        if (xy_same(end, start))
            continue;
        if (!add_leg(track, start, end, pieces, error))
            return false;
        start = end;
    }
    Xy *lonlats = scale_varies ? lonlats_of(track, &terrain->georef.crs, error) : NULL;
    if (scale_varies && !lonlats)
        return false;
    add_up(track, terrain, route, lonlats);
    free(lonlats);
    return true;
}

void track_free(Track *track) {
    free(track->nodes);
    *track = (Track){0};
}

Xy track_point(const Track *track, double distance_m, int *node) {
    while (*node + 1 < track->count && track->nodes[*node + 1].distance_m <= distance_m)
        ++*node;
    const TrackNode *from = &track->nodes[*node], *to = from + 1;
    if (*node + 1 == track->count)
        return from->at;
    // Multiplying first keeps round coordinates round.
    double past_m = distance_m - from->distance_m, length_m = to->distance_m - from->distance_m;
    return (Xy){from->at.x + (to->at.x - from->at.x) * past_m / length_m,
                from->at.y + (to->at.y - from->at.y) * past_m / length_m};
}

SpanText span_text(const Terrain *terrain, const Affine *to_coordinates) {
    Xy north_west = to_coordinates->origin;
    Xy south_east =
        affine_apply(to_coordinates, (Xy){terrain->grid.cols - 1, terrain->grid.rows - 1});
    SpanText span = {""};
    snprintf(span.text, sizeof span.text, "x %.10g to %.10g and y %.10g to %.10g", north_west.x,
             south_east.x, south_east.y, north_west.y);
    if (terrain->georef.crs.kind != CRS_NONE && *terrain->georef.crs.name)
        text_append(span.text, sizeof span.text, " in %s", terrain->georef.crs.name);
    return span;
}
