#include "mesh/points.h"

#include "base/memory.h"

Points points_empty(const MeshOptions *options) {
    return (Points){.point_size = sizeof(Point) + (size_t)options->pose_count * sizeof(float)};
}

void points_free(Points *points) {
    free(points->bytes);
    *points = (Points){.point_size = points->point_size};
}

static Point *points_grow(Points *points, Error *error) {
    if (!reserve(&points->bytes, &points->capacity, points->count + 1, points->point_size, error))
        return NULL;
    return points_at(points, points->count++);
}

Point *points_take(Points *points, const Planes *planes, Site site, Error *error) {
    Point *point = points_grow(points, error);
    if (!point)
        return NULL;
    *point = (Point){.site = site, .voids = planes_near_voids(planes, site)};
    for (int plane = 0; plane < planes->count; plane++)
        point->heights[plane] = *planes_at(planes, plane, site);
    return point;
}

bool points_add(Points *points, const Point *point, Error *error) {
    Point *copy = points_grow(points, error);
    if (!copy)
        return false;
    memcpy(copy, point, points->point_size);
    return true;
}

bool points_add_all(Points *points, const Points *more, Error *error) {
    for (size_t i = 0; i < more->count; i++)
        if (!points_add(points, points_at(more, i), error))
            return false;
    return true;
}

void points_sort(Points *points, int (*compare)(const void *, const void *)) {
    if (points->count > 0)
        qsort(points->bytes, points->count, points->point_size, compare);
}
