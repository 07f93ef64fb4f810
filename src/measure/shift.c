// Coarse to fine: each level starts from the shift of the one before. The coarsest tries whole
// samples too, which reaches about a tenth of the map. A large map ends in windows of its own
// samples.
#include "measure/shift.h"

#include "base/memory.h"
#include "measure/shift_fit.h"

enum {
    COARSEST_SIDE = 28,
    SEARCH = 4,        // samples each way, at the coarsest level
    LONGEST_LEAP = 8,  // from the scale of one level to that of the next
    MOST_HALVINGS = 2, // of windows
    DECOYS = 10,
};

// Another start must leave no more than this of the mismatch, so that ground that repeats itself is
// not shifted by a period.
static const double CLEARLY_BETTER = 0.75;

static const double SURE_MATCH = 0.85, STANDS_OUT = 5;

// A shift within so many standard errors of none, or within so many samples, is not made.
static const double SIGNIFICANT = 3, NEGLIGIBLE = 0.002;

// A finer level is believed unless its error is so many times a coarser one's, and large too.
static const double MUCH_WORSE = 3, LARGE_ERROR = 0.05;

typedef struct {
    Xy start; // for the next level
    Shift best;
    bool has_searched;
} Descent;

static double error_of(const Shift *shift) {
    return sqrt(shift->covariance.xx + shift->covariance.yy);
}

static bool is_better(const Shift *finer, const Shift *coarser) {
    if (finer->fixed_ways != coarser->fixed_ways)
        return finer->fixed_ways > coarser->fixed_ways;
    return error_of(finer) <= fmax(MUCH_WORSE * error_of(coarser), LARGE_ERROR);
}

static bool matches_better(double match, double than) {
    return 1 - match < CLEARLY_BETTER * (1 - than);
}

// Ring by ring, so that of equals the nearest wins.
static Xy search_whole_samples(Sites *sites, int scale) {
    Xy best = {0};
    double best_match = sites_match(sites, best);
    for (int ring = 1; ring <= SEARCH; ring++) {
        double to_beat = best_match;
        for (int row = -ring; row <= ring; row++)
            for (int col = -ring; col <= ring; col += abs(row) == ring ? 1 : 2 * ring) {
                Xy shift = {(double)col * scale, (double)row * scale};
                double match = sites_match(sites, shift);
                if (matches_better(match, to_beat) && match > best_match) {
                    best = shift;
                    best_match = match;
                }
            }
    }
    return best;
}

static Shift fit_level(const Descent *descent, const Level *level, Sites *sites) {
    Xy start = descent->has_searched ? descent->start : search_whole_samples(sites, level->scale);
    Shift shift = sites_fit(sites, start);
    bool is_far = hypot(shift.by.x, shift.by.y) > 2 * level->scale;
    if (!is_far || level->shifted.x != 0 || level->shifted.y != 0)
        return shift;
    // A coarse level may have been led off by real change.
    Shift near = sites_fit(sites, (Xy){0});
    return matches_better(sites_match(sites, shift.by), sites_match(sites, near.by)) ? shift : near;
}

// Smooth noise on plain ground matches itself somewhere by chance. So unless a match is near
// perfect, it must be far better than those of shifts that are surely wrong.
static bool stands_out(const Level *level, Sites *sites, Xy shift) {
    double match = sites_match(sites, shift);
    if (match > SURE_MATCH)
        return true;
    double squares = 0;
    for (int i = 0; i < DECOYS; i++) {
        double angle = 2 * PI * i / DECOYS, share = i % 2 ? 0.15 : 0.3;
        Xy decoy = {shift.x + share * level->windows->cols * level->scale * cos(angle),
                    shift.y + share * level->windows->rows * level->scale * sin(angle)};
        squares += pow(sites_match(sites, decoy), 2);
    }
    return match > STANDS_OUT * sqrt(squares / DECOYS);
}

// Fits a level, after so many coarser ones that are made from it.
static bool descend(Descent *descent, const Level *level, int halvings, Error *error) {
    if (halvings > 0) {
        Level half;
        bool ok = level_halve(&half, level, error);
        if (ok)
            ok = descend(descent, &half, halvings - 1, error);
        level_free(&half);
        if (!ok)
            return false;
    }
    Sites *sites = sites_create(level, error);
    if (!sites)
        return false;
    Shift shift = fit_level(descent, level, sites);
    if (shift.fixed_ways > 0 && !stands_out(level, sites, shift.by))
        shift = (Shift){0};
    sites_free(sites);
    double moved = xy_distance(shift.by, descent->start);
    if (shift.fixed_ways == 0)
        return true;
    if (is_better(&shift, &descent->best) || moved > 2 * level->scale)
        descent->best = shift;
    descent->start = descent->best.by;
    descent->has_searched = true;
    return true;
}

static bool descend_to_samples(Descent *descent, const Level *whole, const Pair *pair,
                               const Candidates *candidates, Error *error) {
    int halvings = 0;
    while (min_int(whole->windows->cols, whole->windows->rows) >> (halvings + 1) >= COARSEST_SIDE)
        halvings++;
    if (!descend(descent, whole, halvings, error))
        return false;
    if (whole->scale == 1)
        return true;
    halvings = 0;
    while (halvings < MOST_HALVINGS && LONGEST_LEAP << halvings < whole->scale)
        halvings++;
    Level windows;
    bool ok = level_read_windows(&windows, whole, pair, candidates, descent->start, error);
    if (ok)
        ok = descend(descent, &windows, halvings, error);
    level_free(&windows);
    return ok;
}

// A shift that is not made adds to the error instead.
static Shift without_guesses(Shift shift) {
    if (shift.fixed_ways == 1) {
        double along = xy_dot(shift.by, shift.fixed_axis);
        shift.by = xy_scale(shift.fixed_axis, along);
    }
    double length = hypot(shift.by.x, shift.by.y);
    double score = xy_dot(shift.by, symmetric_solve(shift.covariance, shift.by));
    bool is_exact = error_of(&shift) == 0;
    if (length < NEGLIGIBLE || (!is_exact && score < SIGNIFICANT * SIGNIFICANT)) {
        symmetric_add(&shift.covariance, shift.by, shift.by, 1);
        shift.by = (Xy){0};
    }
    // Whole samples are read exactly, and lose no row at the edge.
    if (hypot(shift.by.x - round(shift.by.x), shift.by.y - round(shift.by.y)) < NEGLIGIBLE)
        shift.by = (Xy){round(shift.by.x), round(shift.by.y)};
    return shift;
}

bool shift_find(Shift *shift, const Pair *pair, const Candidates *candidates, Progress *progress,
                Error *error) {
    Descent descent = {0};
    Level whole;
    progress_begin(progress, "Finding the shift");
    bool ok = level_read_whole(&whole, pair, candidates, progress, error);
    if (ok)
        ok = descend_to_samples(&descent, &whole, pair, candidates, error);
    progress_end(progress);
    level_free(&whole);
    *shift = without_guesses(descent.best);
    return ok;
}
