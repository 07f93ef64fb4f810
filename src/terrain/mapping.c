#include "terrain/mapping.h"

#include "base/memory.h"
#include "formats/crs.h"
#include "platform/threads.h"

enum {
    MOST_IDLE = 64,
    STEP_PROBES = 8,  // a side
    PART_PROBES = 33, // a side
};

// Of a step: short enough to measure a reprojection at one place.
static const double NUDGE = 1.0 / 64;

// Each serves one thread at a time and is slow to make, so those that are not in use wait here.
struct Reprojections {
    Georef from, to;
    Lock lock;
    Reprojection *idle[MOST_IDLE];
    int idle_count;
};

static Reprojection *borrow(Reprojections *pool, Error *error) {
    lock_take(&pool->lock);
    Reprojection *idle = pool->idle_count > 0 ? pool->idle[--pool->idle_count] : NULL;
    lock_release(&pool->lock);
    return idle ? idle : reprojection_create(&pool->from, &pool->to, error);
}

static void give_back(Reprojections *pool, Reprojection *reprojection) {
    lock_take(&pool->lock);
    if (pool->idle_count < MOST_IDLE)
        pool->idle[pool->idle_count++] = reprojection;
    else
        reprojection_free(reprojection);
    lock_release(&pool->lock);
}

Lattice lattice_for_part(const Lattice *lattice, const Source *source, Region part) {
    Affine to_part = {.origin = {-part.col / (part.cols - 1.0), -part.row / (part.rows - 1.0)},
                      .per_col.x = (source->cols - 1.0) / (part.cols - 1),
                      .per_row.y = (source->rows - 1.0) / (part.rows - 1)};
    Lattice adjusted = *lattice;
    adjusted.to_whole = affine_compose(&to_part, &lattice->to_whole);
    return adjusted;
}

// Moves the lattice to the source's turn round the globe, and forgets the others if it meets none.
static void choose_turn(Mapping *mapping, const Lattice *lattice) {
    Affine *to_source = &mapping->to_source;
    double half_span = to_source->per_col.x * (lattice->cols - 1) / 2;
    double middle = to_source->origin.x + half_span;
    double turns = turns_toward(middle, (mapping->cols - 1) / 2.0, mapping->period);
    to_source->origin.x += turns;
    double west = middle + turns - fabs(half_span);
    double east = middle + turns + fabs(half_span);
    bool stays_on_source = west >= -SNAP && east <= mapping->cols - 1 + SNAP;
    bool meets_no_other = west > mapping->cols - mapping->period && east < mapping->period - 1 &&
                          mapping->period >= mapping->cols + 0.5;
    if (stays_on_source || meets_no_other)
        mapping->period = 0;
}

bool mapping_open(Mapping *mapping, const Source *source, const Lattice *lattice, Error *error) {
    *mapping = (Mapping){.cols = source->cols, .rows = source->rows, .to_source = AFFINE_IDENTITY};
    const Georef *own = &source->georef;
    if (!own->is_placed || !lattice->georef.is_placed) {
        Affine stretch = {.per_col.x = source->cols - 1, .per_row.y = source->rows - 1};
        mapping->to_source = affine_compose(&stretch, &lattice->to_whole);
        return true;
    }
    bool shares_crs = crs_agree(&own->crs, &lattice->georef.crs);
    const Crs *crs = shares_crs ? &lattice->georef.crs : &own->crs;
    if (own->to_map.per_col.y == 0 && own->to_map.per_row.x == 0)
        mapping->period = fabs(crs->period / own->to_map.per_col.x);
    if (shares_crs) {
        Affine from_map = affine_invert(&own->to_map);
        mapping->to_source = affine_compose(&from_map, &lattice->georef.to_map);
        choose_turn(mapping, lattice);
        return true;
    }
    mapping->reprojections = allocate(1, sizeof *mapping->reprojections, error);
    if (!mapping->reprojections)
        return false;
    *mapping->reprojections =
        (Reprojections){.from = lattice->georef, .to = *own, .lock = LOCK_INITIALISER};
    return true;
}

void mapping_close(Mapping *mapping) {
    Reprojections *pool = mapping->reprojections;
    if (pool) {
        for (int i = 0; i < pool->idle_count; i++)
            reprojection_free(pool->idle[i]);
        free(pool);
    }
    *mapping = (Mapping){0};
}

Mapping mapping_with_margin(const Mapping *mapping, int margin) {
    Mapping wider = *mapping;
    wider.cols += 2 * margin;
    wider.rows += 2 * margin;
    wider.to_source.origin.x += margin;
    wider.to_source.origin.y += margin;
    return wider;
}

bool mapping_is_upright(const Mapping *mapping) {
    const Affine *to_source = &mapping->to_source;
    return !mapping->reprojections && to_source->per_col.y == 0 && to_source->per_row.x == 0;
}

bool mapping_locate(const Mapping *mapping, PointRow points, double *xs, double *ys, Error *error) {
    for (int i = 0; i < points.count; i++) {
        xs[i] = points.first.x + i * points.step;
        ys[i] = points.first.y;
    }
    if (mapping->reprojections) {
        Reprojection *reprojection = borrow(mapping->reprojections, error);
        if (!reprojection)
            return false;
        reprojection_apply(reprojection, xs, ys, points.count);
        give_back(mapping->reprojections, reprojection);
    }
    for (int i = 0; i < points.count; i++) {
        Xy at = affine_apply(&mapping->to_source, (Xy){xs[i], ys[i]});
        xs[i] = at.x;
        ys[i] = at.y;
    }
    return true;
}

static bool steps_at(const Mapping *mapping, Xy at, Xy *steps, Error *error) {
    double xs[3], ys[3];
    PointRow along = {.first = at, .step = NUDGE, .count = 2};
    PointRow below = {.first = {at.x, at.y + NUDGE}, .count = 1};
    if (!mapping_locate(mapping, along, xs, ys, error) ||
        !mapping_locate(mapping, below, xs + 2, ys + 2, error))
        return false;
    *steps = (Xy){hypot(xs[1] - xs[0], ys[1] - ys[0]) / NUDGE,
                  hypot(xs[2] - xs[0], ys[2] - ys[0]) / NUDGE};
    return true;
}

// The median, since a step over a pole or round the back of the globe may be of any length.
bool mapping_steps(const Mapping *mapping, Extent box, Xy *steps, Error *error) {
    if (!mapping->reprojections) {
        *steps = affine_steps(&mapping->to_source);
        return true;
    }
    double along[STEP_PROBES * STEP_PROBES], down[STEP_PROBES * STEP_PROBES];
    int count = 0;
    for (int row = 0; row < STEP_PROBES; row++)
        for (int col = 0; col < STEP_PROBES; col++) {
            Xy at = {lerp(box.low.x, box.high.x, (col + 0.5) / STEP_PROBES),
                     lerp(box.low.y, box.high.y, (row + 0.5) / STEP_PROBES)};
            Xy here;
            if (!steps_at(mapping, at, &here, error))
                return false;
            if (isnan(here.x + here.y))
                continue;
            along[count] = here.x;
            down[count++] = here.y;
        }
    *steps = (Xy){median_of(along, count), median_of(down, count)};
    return true;
}

// Of `count` samples, the first within a span, and how many are.
static void clip_span(double low, double high, int count, int *first, int *inside) {
    *first = (int)clamp(floor(low), 0, count);
    *inside = (int)clamp(ceil(high) + 1, *first, count) - *first;
}

bool mapping_part(const Mapping *mapping, const Lattice *lattice, double margin, Region *part,
                  Error *error) {
    Extent met = NOWHERE;
    for (int row = 0; row < PART_PROBES; row++) {
        PointRow points = {.first.y = (lattice->rows - 1.0) * row / (PART_PROBES - 1),
                           .step = (lattice->cols - 1.0) / (PART_PROBES - 1),
                           .count = PART_PROBES};
        double xs[PART_PROBES], ys[PART_PROBES];
        if (!mapping_locate(mapping, points, xs, ys, error))
            return false;
        for (int i = 0; i < PART_PROBES; i++) {
            if (isnan(xs[i])) {
                *part = (Region){.cols = mapping->cols, .rows = mapping->rows};
                return true;
            }
            xs[i] += turns_toward(xs[i], (mapping->cols - 1) / 2.0, mapping->period);
            extent_add(&met, xs[i], ys[i]);
        }
    }
    Xy reach = {margin, margin};
    if (mapping->reprojections || mapping->period > 0) { // for what lies between the probes
        reach.x += (met.high.x - met.low.x) / 8;
        reach.y += (met.high.y - met.low.y) / 8;
    }
    clip_span(met.low.x - reach.x, met.high.x + reach.x, mapping->cols, &part->col, &part->cols);
    clip_span(met.low.y - reach.y, met.high.y + reach.y, mapping->rows, &part->row, &part->rows);
    return true;
}
