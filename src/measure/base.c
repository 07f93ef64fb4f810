#include "measure/base.h"

#include "base/memory.h"
#include "measure/statistics.h"
#include "terrain/regions.h"
#include "terrain/surface.h"

enum { STRETCHES = 24, LEAST_POINTS = 48, MOST_POINTS = 20000 };

// Past this share of its border in voids or off the map, a toe would be a guess.
static const double MOST_VOID = 0.5;

// Stretches side by side stray together, so the border counts as so many independent ones, and the
// hidden ground as so many more.
static const double BORDER_WORTH = 8, HIDDEN_WORTH = 5;

static double edge_length(const Stroke *ring, int end) {
    return xy_distance(ring->points[end], ring->points[end - 1]);
}

// In samples. A hole may be cut round something on top of the pile, so it is no part of the border.
static double border_length(const Outline *zone) {
    double length = 0;
    for (const Stroke *ring = zone->strokes; ring < zone->strokes + zone->count; ring++)
        for (int i = 1; i < ring->count && !ring->is_hole; i++)
            length += edge_length(ring, i);
    return length;
}

// Evenly spaced points of a border, each added to the whole and to its stretch.
typedef struct {
    Surface surface;
    int count, done;
    double step, ahead; // to the next point, from the start of this edge
    Moments whole, stretches[STRETCHES];
} Walk;

static void walk_edge(Walk *walk, Xy from, Xy to, double length) {
    const Terrain *terrain = walk->surface.terrain;
    for (; walk->ahead < length && walk->done < walk->count; walk->done++) {
        double share = walk->ahead / length;
        walk->ahead += walk->step;
        Xy at = xy_lerp(from, to, share);
        Ground ground;
        if (!surface_ground(&walk->surface, grid_x(&terrain->grid, at.x),
                            grid_z(&terrain->grid, at.y), &ground))
            continue;
        double height_m = ground.height_m - terrain->base_m;
        moments_add(&walk->whole, at, height_m, 1);
        moments_add(&walk->stretches[walk->done * STRETCHES / walk->count], at, height_m, 1);
    }
    walk->ahead -= length;
}

// From how far the means of the stretches lie off the plane, which took three degrees of freedom.
static double interval_of(const Walk *walk, const Plane *plane) {
    double squares = 0;
    int count = 0;
    for (const Moments *stretch = walk->stretches; stretch < walk->stretches + STRETCHES;
         stretch++) {
        if (stretch->weight == 0)
            continue;
        squares += pow(stretch->mean_m - plane_at(plane, stretch->centre.x, stretch->centre.y), 2);
        count++;
    }
    if (count < STRETCHES / 2)
        return NAN;
    double variance_m2 = squares / (count - 3) * (1 / BORDER_WORTH + 1 / HIDDEN_WORTH);
    return student_95(BORDER_WORTH - 3) * sqrt(variance_m2);
}

static Toe fit_toe(const Terrain *terrain, const Outline *zone) {
    double length = border_length(zone);
    Walk walk = {.surface = surface_at(terrain, 1, 1),
                 .count = (int)clamp(2 * length, LEAST_POINTS, MOST_POINTS)};
    walk.step = length / walk.count;
    walk.ahead = walk.step / 2;
    for (const Stroke *ring = zone->strokes; ring < zone->strokes + zone->count; ring++)
        for (int i = 1; i < ring->count && !ring->is_hole; i++)
            walk_edge(&walk, ring->points[i - 1], ring->points[i], edge_length(ring, i));
    Toe toe = {.plane = moments_plane(&walk.whole),
               .void_share = 1 - walk.whole.weight / walk.count};
    toe.is_fitted = toe.void_share <= MOST_VOID;
    toe.ci95_m = interval_of(&walk, &toe.plane);
    return toe;
}

bool base_fit_toes(Base *base, const Terrain *terrain, const Outlines *zones, Error *error) {
    *base = (Base){.zones = zones, .toes = allocate((size_t)zones->count, sizeof(Toe), error)};
    if (!base->toes)
        return false;
    for (int i = 0; i < zones->count; i++)
        if (zone_reach(&zones->items[i], grid_region(&terrain->grid)).cols > 0)
            base->toes[i] = fit_toe(terrain, &zones->items[i]);
    return terrain_check(terrain, error);
}

static void lay_toe(const Base *base, int zone, Region region, float *out, int *inside) {
    Region reach = zone_reach(&base->zones->items[zone], region);
    if (reach.cols == 0 || !base->toes[zone].is_fitted)
        return;
    zone_mask(&base->zones->items[zone], reach, inside);
    for (int row = reach.row; row < reach.row + reach.rows; row++)
        for (int col = reach.col; col < reach.col + reach.cols; col++)
            if (inside[region_index(reach, col, row)])
                out[region_index(region, col, row)] =
                    (float)plane_at(&base->toes[zone].plane, col, row);
}

bool base_read(const Base *base, const Terrain *terrain, Region region, float *out, Error *error) {
    size_t count = region_samples(region);
    if (!base->toes) {
        for (size_t i = 0; i < count; i++)
            out[i] = (float)(base->level_m - terrain->base_m);
        return true;
    }
    int *inside = allocate(count, sizeof *inside, error);
    if (!inside)
        return false;
    fill_with_voids(out, count);
    for (int zone = base->zones->count - 1; zone >= 0; zone--)
        lay_toe(base, zone, region, out, inside);
    free(inside);
    return true;
}
