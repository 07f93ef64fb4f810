// The later map is sampled by a cubic spline, whose weights are the same at every site.
#include "measure/shift_sites.h"

#include <float.h>

#include "base/memory.h"
#include "measure/statistics.h"
#include "terrain/extent.h"

enum { SPAN = 4, MOST_SITES = 40000 };

// Choosing sites

static Xy slope_at(const float *at, int cols) {
    return (Xy){(at[1] - at[-1]) / 2.0, (at[cols] - at[-cols]) / 2.0};
}

// False if a void is in the way, or the ground is the same at both points.
static bool make_site(Site *site, const Window *window, int col, int row) {
    int way = (col + row) % 2;
    if (col + 1 + (way ? 0 : SPAN) >= window->cols || row + 1 + (way ? SPAN : 0) >= window->rows)
        return false;
    const float *first = window->before + index_of(col, row, window->cols);
    const float *second = first + (way ? index_of(0, SPAN, window->cols) : SPAN);
    Xy from = slope_at(first, window->cols), to = slope_at(second, window->cols);
    *site = (Site){.window = window,
                   .col = col,
                   .row = row,
                   .way = way,
                   .rise_m = *second - *first,
                   .before = xy_sub(to, from)};
    return isfinite(site->rise_m) && isfinite(site->before.x + site->before.y) &&
           (site->before.x != 0 || site->before.y != 0);
}

// Keeps this share of the possible sites, evenly, and returns how many those are.
static int choose_sites(Sites *sites, double share) {
    const Level *level = sites->level;
    int possible = 0;
    uint32_t threshold = (uint32_t)(share * UINT32_MAX);
    for (const Window *window = level->windows; window < level->windows + level->count; window++)
        for (int row = 1; row < window->rows; row++)
            for (int col = 1; col < window->cols; col++) {
                Site site;
                if (!make_site(&site, window, col, row))
                    continue;
                uint32_t draw = (uint32_t)++possible * 0x9E3779B9U; // 2^32 over the golden ratio
                if (share > 0 && draw <= threshold && sites->count < MOST_SITES)
                    sites->items[sites->count++] = site;
            }
    return possible;
}

static Xy place_of(const Site *site) {
    return (Xy){site->window->corner.x + site->col, site->window->corner.y + site->row};
}

static void describe_sites(Sites *sites) {
    Extent bounds = NOWHERE;
    for (int i = 0; i < sites->count; i++) {
        const Site *site = &sites->items[i];
        extent_add(&bounds, place_of(site).x, place_of(site).y);
        float height_m = site->window->before[index_of(site->col, site->row, site->window->cols)];
        sites->rounding_m = fmax(sites->rounding_m, FLT_EPSILON * fabsf(height_m));
        sites->scratch[i] = (float)xy_dot(site->before, site->before);
    }
    sites->median_steepness = quantile_of(sites->scratch, sites->count, 0.5) * (1 - FLT_EPSILON);
    sites->longest = sqrtf(quantile_of(sites->scratch, sites->count, 0.95));
    for (Site *site = sites->items; site < sites->items + sites->count; site++) {
        double across = (place_of(site).x - bounds.low.x) / (bounds.high.x - bounds.low.x + 1);
        double down = (place_of(site).y - bounds.low.y) / (bounds.high.y - bounds.low.y + 1);
        site->district =
            (int)(down * DISTRICTS_ACROSS) * DISTRICTS_ACROSS + (int)(across * DISTRICTS_ACROSS);
    }
}

Sites *sites_create(const Level *level, Error *error) {
    Sites *sites = allocate(1, sizeof *sites, error);
    if (!sites)
        return NULL;
    *sites = (Sites){.level = level,
                     .items = allocate(MOST_SITES, sizeof(Site), error),
                     .scratch = allocate(MOST_SITES, sizeof(float), error)};
    if (!sites->items || !sites->scratch) {
        sites_free(sites);
        return NULL;
    }
    choose_sites(sites, fmin((double)MOST_SITES / choose_sites(sites, 0), 1));
    describe_sites(sites);
    return sites;
}

void sites_free(Sites *sites) {
    if (!sites)
        return;
    free(sites->items);
    free(sites->scratch);
    free(sites);
}

// Sampling the later map

// The Catmull-Rom weights of four samples, from `first`, for a value and for its derivative.
typedef struct {
    int first;
    double value[4], slope[4];
} Taps;

static Taps taps_at(double at) {
    double t = at - floor(at);
    return (Taps){.first = (int)floor(at) - 1,
                  .value = {t * (-0.5 + t * (1 - t / 2)), 1 + t * t * (-2.5 + 1.5 * t),
                            t * (0.5 + t * (2 - 1.5 * t)), t * t * (t - 1) / 2},
                  .slope = {-0.5 + t * (2 - 1.5 * t), t * (-5 + 4.5 * t), 0.5 + t * (4 - 4.5 * t),
                            t * (1.5 * t - 1)}};
}

static void sample_site(Site *site, const Taps *across, const Taps *down) {
    const Window *window = site->window;
    int col = site->col + across->first, row = site->row + down->first;
    site->residual_m = NAN;
    if (col < 0 || row < 0 || col + 4 + (site->way ? 0 : SPAN) > window->cols ||
        row + 4 + (site->way ? SPAN : 0) > window->rows)
        return;
    size_t second = site->way ? index_of(0, SPAN, window->cols) : SPAN;
    double rise_m = 0;
    site->after = (Xy){0};
    for (int y = 0; y < 4; y++) {
        const float *line = window->after + index_of(col, row + y, window->cols);
        double value = 0, slope = 0;
        for (size_t x = 0; x < 4; x++) {
            double rise = line[x + second] - line[x];
            value += across->value[x] * rise;
            slope += across->slope[x] * rise;
        }
        rise_m += down->value[y] * value;
        site->after.x += down->value[y] * slope;
        site->after.y += down->slope[y] * value;
    }
    if (fabs(rise_m) < FLT_MAX / 4)
        site->residual_m = (float)(rise_m - site->rise_m);
}

int sites_try(Sites *sites, Xy shift) {
    const Level *level = sites->level;
    Taps across = taps_at((level->shifted.x - shift.x) / level->scale);
    Taps down = taps_at((level->shifted.y - shift.y) / level->scale);
    int count = 0;
    for (Site *site = sites->items; site < sites->items + sites->count; site++) {
        sample_site(site, &across, &down);
        count += !isnan(site->residual_m);
    }
    return count;
}

static Xy no_longer_than(Xy v, double longest) {
    double length = sqrt(xy_dot(v, v));
    return length > longest ? (Xy){v.x * longest / length, v.y * longest / length} : v;
}

// The slopes of one way's sites, summed for a correlation.
typedef struct {
    int count;
    Xy before, after;
    double both, before_squares, after_squares;
} SlopeSums;

static void add_slopes(SlopeSums *sums, Xy before, Xy after) {
    sums->count++;
    sums->before = xy_add(sums->before, before);
    sums->after = xy_add(sums->after, after);
    sums->both += xy_dot(before, after);
    sums->before_squares += xy_dot(before, before);
    sums->after_squares += xy_dot(after, after);
}

// Slopes are taken about their means each way, or a bowl would match itself at every shift.
double sites_match(Sites *sites, Xy shift) {
    if (sites_try(sites, shift) < max_int(LEAST_SITES, sites->count / 8))
        return 0;
    SlopeSums ways[2] = {0};
    for (const Site *site = sites->items; site < sites->items + sites->count; site++)
        if (!isnan(site->residual_m))
            add_slopes(&ways[site->way], no_longer_than(site->before, sites->longest),
                       no_longer_than(site->after, sites->longest));
    double both = 0, before = 0, after = 0;
    for (const SlopeSums *way = ways; way < ways + 2; way++) {
        int count = max_int(way->count, 1);
        both += way->both - xy_dot(way->before, way->after) / count;
        before += way->before_squares - xy_dot(way->before, way->before) / count;
        after += way->after_squares - xy_dot(way->after, way->after) / count;
    }
    return before > 0 && after > 0 ? both / sqrt(before * after) : 0;
}
