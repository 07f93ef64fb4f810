// Least trimmed squares, by concentration steps from many starts, finds the plane that fits a small
// core of the votes best. A band round it then widens until the scatter of what it holds no longer
// grows. If the votes are one cluster it ends up with all of them.
#include "measure/consensus.h"

#include "base/memory.h"
#include "measure/statistics.h"

enum { MOST_VOTES = 3000, STARTS = 32, CONCENTRATIONS = 5, MOST_WIDENINGS = 40 };

static const double CORE_SHARE = 0.125;
static const double BAND = 3; // standard deviations each way

typedef struct {
    Vote votes[MOST_VOTES];
    int count;
    double least_scatter_m;
    float distances[MOST_VOTES], ranked[MOST_VOTES];
} Poll;

// Of the votes within a distance of the plane, the distance that this share do not pass.
static double measure_from(Poll *poll, const Plane *plane, double within_m, double share) {
    int count = 0;
    for (int i = 0; i < poll->count; i++) {
        poll->distances[i] = (float)fabs(vote_residual(&poll->votes[i], plane));
        if (poll->distances[i] <= within_m)
            poll->ranked[count++] = poll->distances[i];
    }
    return quantile_of(poll->ranked, count, share);
}

// Of the votes that were last measured to be within a distance. Each has a weight of 1.
static Moments moments_within(const Poll *poll, double within_m) {
    Moments moments = {0};
    for (int i = 0; i < poll->count; i++)
        if (poll->distances[i] <= within_m)
            moments_add(&moments, poll->votes[i].at, poll->votes[i].d_m, 1);
    return moments;
}

// Its scatter is how far the core reaches.
static Consensus concentrate(Poll *poll, Plane plane, int steps) {
    double reach_m = measure_from(poll, &plane, INFINITY, CORE_SHARE);
    for (int step = 0; step < steps; step++) {
        Moments core = moments_within(poll, reach_m);
        plane = moments_plane(&core);
        reach_m = measure_from(poll, &plane, INFINITY, CORE_SHARE);
    }
    return (Consensus){.plane = plane, .scatter_m = reach_m};
}

static Consensus widen(Poll *poll, Consensus consensus) {
    consensus.scatter_m = fmax(consensus.scatter_m, poll->least_scatter_m);
    for (int step = 0; step < MOST_WIDENINGS; step++) {
        double band_m = BAND * consensus.scatter_m;
        double scatter_m = NMAD_FACTOR * measure_from(poll, &consensus.plane, band_m, 0.5);
        Moments inside = moments_within(poll, band_m);
        consensus.share = inside.weight / poll->count;
        if (inside.weight == 0)
            break;
        consensus.plane = moments_plane(&inside);
        consensus.scatter_m = fmax(scatter_m, poll->least_scatter_m);
    }
    return consensus;
}

// Spreads numbers evenly and with no pattern of rows: multiples of the golden ratio, less their
// whole parts.
static int scattered_index(int number, int count) {
    return (int)((uint64_t)((uint32_t)number * 0x9E3779B9U) * (uint64_t)count >> 32);
}

// Level through one vote, or through three.
static Plane starting_plane(const Poll *poll, int start) {
    Moments picked = {0};
    for (int i = 0; i < (start % 2 ? 3 : 1); i++) {
        const Vote *vote = &poll->votes[scattered_index(start * (2 * i + 1) + i, poll->count)];
        moments_add(&picked, vote->at, vote->d_m, 1);
    }
    return moments_plane(&picked);
}

static bool is_near_zero(const Poll *poll, const Consensus *consensus) {
    Xy middle = poll->votes[0].at;
    for (int i = 1; i < poll->count; i++)
        middle = xy_lerp(middle, poll->votes[i].at, 1.0 / (i + 1));
    return fabs(plane_at(&consensus->plane, middle.x, middle.y)) <= BAND * consensus->scatter_m;
}

static Consensus decide(Poll *poll) {
    Consensus tightest = {.scatter_m = INFINITY};
    for (int start = 0; start < STARTS; start++) {
        Consensus tried = concentrate(poll, starting_plane(poll, start), CONCENTRATIONS);
        if (start == 0 || tried.scatter_m < tightest.scatter_m)
            tightest = tried;
    }
    tightest = widen(poll, tightest);

    // Under an even layer of fill or snow, two clusters are as tight as each other. The one where
    // the maps agree as they are is the likelier to be the stable one.
    Consensus as_they_are = widen(poll, concentrate(poll, (Plane){0}, 0));
    bool is_as_tight = as_they_are.scatter_m <= 1.5 * tightest.scatter_m;
    if (is_as_tight && as_they_are.share >= CORE_SHARE && is_near_zero(poll, &as_they_are))
        return as_they_are;
    return tightest;
}

bool consensus_find(Consensus *consensus, const Vote *votes, int count, double least_scatter_m,
                    Error *error) {
    Poll *poll = allocate(1, sizeof *poll, error);
    if (!poll)
        return false;
    poll->count = min_int(count, MOST_VOTES);
    poll->least_scatter_m = least_scatter_m;
    for (int i = 0; i < poll->count; i++)
        poll->votes[i] = votes[count > MOST_VOTES ? scattered_index(i, count) : i];
    *consensus = decide(poll);
    free(poll);
    return true;
}
