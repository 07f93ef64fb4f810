// The tracts vote on a plane. Those far from it have changed, and so has all that joins them on the
// same side of it, down to one standard deviation: a threshold with hysteresis, which takes the
// thin rim of a change along with its middle. What is left must look like noise.
#include "measure/agreement.h"

#include "base/memory.h"
#include "measure/statistics.h"
#include "measure/votes.h"

enum { LEAST_VOTES = 20, LEAST_CALM_VOTES = 100 };

// Calm is judged so many tracts each way, at about so many places.
enum { CALM_REACH = 4, CALM_VOTES = 6000 };

// The calmest are this share of the ground. They overrule the rest if those scatter so many times
// more.
static const double CALM_SHARE = 0.06, OVERRULING = 2.5;

// Even real change is calm somewhere, so ground that overrules must look all the more like noise.
static const double CALM_SMOOTHNESS = 1.25;

// In standard deviations.
static const double BLUNDER = 8, SURELY_CHANGED = 4.5, CHANGED = 3, JOINED = 1;

// Of a patch, that must be past CHANGED for all of it to count.
static const double CHANGED_SHARE = 0.25;

// Shares of the candidates.
static const double LEAST_SHARE = 0.1, CLEAR_SHARE = 0.5, BLUNDER_SHARE = 0.2;

// Noise differs nearly as much between neighbours as over the whole map, and real change does not.
// These bound the ratio of the two. Zones say where the change is, so what they leave is trusted
// further.
static const double CLEAR_SMOOTHNESS = 2, MOST_SMOOTHNESS = 4, MOST_SMOOTHNESS_BESIDE_ZONES = 12;

// Each array has room for every tract.
typedef struct {
    const Tracts *tracts;
    Xy shift;
    uint8_t *agrees;
    Vote *votes; // by tract; d is NaN in one that has no say
    Vote *cast;  // those that have
    int cast_count;
    float *scratch;
    int *patch;
    bool *is_flooded;
} Search;

// In standard deviations, with its sign.
static double score_of(const Search *search, const Consensus *consensus, int index) {
    return vote_residual(&search->votes[index], &consensus->plane) / consensus->scatter_m;
}

// Lists in `patch` a tract and all that are joined to it on its side of the plane, and returns how
// many they are.
static int flood(const Search *search, const Consensus *consensus, int seed) {
    const Tracts *tracts = search->tracts;
    double sign = copysign(1, score_of(search, consensus, seed));
    int count = 0;
    search->is_flooded[seed] = true;
    search->patch[count++] = seed;
    for (int done = 0; done < count; done++) {
        int index = search->patch[done];
        int col = index % tracts->cols;
        int neighbours[4] = {col > 0 ? index - 1 : -1, col + 1 < tracts->cols ? index + 1 : -1,
                             index - tracts->cols, index + tracts->cols};
        for (int i = 0; i < 4; i++) {
            int next = neighbours[i];
            if (next < 0 || next >= tracts->count || search->is_flooded[next] ||
                !(sign * score_of(search, consensus, next) > JOINED))
                continue;
            search->is_flooded[next] = true;
            search->patch[count++] = next;
        }
    }
    return count;
}

// A broad swell of noise has a peak or two past the threshold. To clear it for their sake would
// hide the very error that matters most.
static void clear_patch(const Search *search, const Consensus *consensus, int count) {
    int changed = 0;
    for (int i = 0; i < count; i++)
        changed += fabs(score_of(search, consensus, search->patch[i])) > CHANGED;
    double least = changed >= CHANGED_SHARE * count ? JOINED : SURELY_CHANGED;
    for (int i = 0; i < count; i++)
        if (fabs(score_of(search, consensus, search->patch[i])) > least)
            search->agrees[search->patch[i]] = 0;
}

static void clear_changes(const Search *search, const Consensus *consensus) {
    int count = search->tracts->count;
    for (int i = 0; i < count; i++) {
        search->agrees[i] = (bool)!isnan(search->votes[i].d_m);
        search->is_flooded[i] = false;
    }
    for (int i = 0; i < count; i++)
        if (!search->is_flooded[i] && fabs(score_of(search, consensus, i)) > CHANGED)
            clear_patch(search, consensus, flood(search, consensus, i));
}

// Each tract has a weight of 1.
static Moments moments_of_agreeing(const Search *search) {
    Moments moments = {0};
    for (int i = 0; i < search->tracts->count; i++)
        if (search->agrees[i])
            moments_add(&moments, search->votes[i].at, search->votes[i].d_m, 1);
    return moments;
}

// The scatter about the plane, over that between places a short way apart.
static double smoothness_of(const Search *search, const Plane *plane, double least_m) {
    const Tracts *tracts = search->tracts;
    int lag = max_int(4 / tracts->side, divide_up((int)sqrt(tracts->count), 64));
    double whole = 0, count = 0, near = 0, near_count = 0, fine = 0, fine_count = 0;
    for (int i = 0; i < tracts->count; i++) {
        if (!search->agrees[i])
            continue;
        const Vote *vote = &search->votes[i];
        double residual_m = vote_residual(vote, plane) * vote->scale;
        whole += residual_m * residual_m;
        count++;
        fine += tracts->items[i].of[TRACT_SQUARES] / 2;
        fine_count += tracts->items[i].of[TRACT_PAIRS];
        int others[2] = {i % tracts->cols + lag < tracts->cols ? i + lag : tracts->count,
                         i + lag * tracts->cols};
        for (int k = 0; k < 2; k++) {
            if (others[k] >= tracts->count || !search->agrees[others[k]])
                continue;
            const Vote *other = &search->votes[others[k]];
            near += pow(vote_residual(other, plane) * other->scale - residual_m, 2) / 2;
            near_count++;
        }
    }
    double within_tracts = fine / fmax(fine_count, 1) + least_m * least_m;
    return sqrt((whole / count + within_tracts) / (near / fmax(near_count, 1) + within_tracts));
}

static Moments settle(const Search *search, Consensus *consensus) {
    Moments agreeing = {0};
    for (int round = 0; round < 2; round++) {
        clear_changes(search, consensus);
        agreeing = moments_of_agreeing(search);
        consensus->plane = moments_plane(&agreeing);
    }
    return agreeing;
}

// The variance among the agreeing tracts round one; NaN if they are few.
static float unrest_at(const Search *search, const Plane *plane, int index) {
    const Tracts *tracts = search->tracts;
    Region round = {index % tracts->cols - CALM_REACH, index / tracts->cols - CALM_REACH,
                    2 * CALM_REACH + 1, 2 * CALM_REACH + 1};
    Region part = region_overlap(round, (Region){.cols = tracts->cols, .rows = tracts->rows});
    double count = 0, sum = 0, squares = 0;
    for (int row = part.row; row < part.row + part.rows; row++)
        for (int col = part.col; col < part.col + part.cols; col++) {
            size_t at = index_of(col, row, tracts->cols);
            if (!search->agrees[at])
                continue;
            const Vote *vote = &search->votes[at];
            double residual_m = vote->d_m - plane_at(plane, vote->at.x, vote->at.y);
            count++;
            sum += residual_m;
            squares += residual_m * residual_m;
        }
    if (2 * count < round.cols * round.rows)
        return NAN;
    return (float)((squares - sum * sum / count) / count) / powf(search->votes[index].scale, 2);
}

// When most of the ground changed, the band may widen until it holds all. The stable part is then
// still the calmest, so the calmest of the agreeing tracts vote again, alone. They are left in
// `cast`.
static bool poll_the_calmest(Search *search, const Consensus *all, double least_m, Consensus *calm,
                             Error *error) {
    int count = 0, stride = search->tracts->count / CALM_VOTES | 1;
    for (int i = 0; i < search->tracts->count; i += stride) {
        search->scratch[count] = search->agrees[i] ? unrest_at(search, &all->plane, i) : NAN;
        count += !isnan(search->scratch[count]);
    }
    float most = quantile_of(search->scratch, count, CALM_SHARE);
    search->cast_count = 0;
    for (int i = 0; i < search->tracts->count; i += stride)
        if (search->agrees[i] && unrest_at(search, &all->plane, i) <= most)
            search->cast[search->cast_count++] = search->votes[i];
    *calm = *all;
    if (search->cast_count < LEAST_CALM_VOTES)
        return true;
    return consensus_find(calm, search->cast, search->cast_count, least_m, error);
}

// Whether the calm ground lies off the plane of all, and is not just the quiet middle of its noise.
static bool disagree(const Search *search, const Consensus *all, const Consensus *calm) {
    double squares = 0, count = 0;
    for (const Vote *vote = search->cast; vote < search->cast + search->cast_count; vote++) {
        if (fabs(vote_residual(vote, &calm->plane)) > CHANGED * calm->scatter_m)
            continue;
        double apart_m = plane_at(&calm->plane, vote->at.x, vote->at.y) -
                         plane_at(&all->plane, vote->at.x, vote->at.y);
        squares += apart_m * apart_m;
        count++;
    }
    return sqrt(squares / count) > all->scatter_m / 2;
}

// Two unrelated terrains differ by something smooth, and have no slopes in common. On a level pad
// the slopes are unrelated too, but there the difference is as rough as noise.
static bool is_other_ground(const Search *search, double scatter_m) {
    double shared = 0, steepness = 0, squares = 0, pairs = 0;
    for (int i = 0; i < search->tracts->count; i++) {
        const float *sums = search->tracts->items[i].of;
        if (!search->agrees[i])
            continue;
        shared += sums[TRACT_SHARED_STEEPNESS] / sums[TRACT_CANDIDATES];
        steepness += sums[TRACT_STEEPNESS] / sums[TRACT_SAMPLES];
        squares += sums[TRACT_SQUARES];
        pairs += sums[TRACT_PAIRS];
    }
    return shared < steepness / 2 && scatter_m > 10 * sqrt(squares / pairs / 2);
}

// `share` is of the votes, that agree.
static Agreement judge(const Search *search, const Consensus *consensus, double least_m,
                       double share, bool is_overruled) {
    double smoothness = smoothness_of(search, &consensus->plane, least_m);
    bool has_zones = candidates_have_zones(&search->tracts->candidates);
    if (smoothness > (has_zones ? MOST_SMOOTHNESS_BESIDE_ZONES : MOST_SMOOTHNESS))
        return AGREEMENT_NONE;
    if (!has_zones && consensus->scatter_m > 2 * least_m &&
        is_other_ground(search, consensus->scatter_m))
        return AGREEMENT_NONE;
    if (is_overruled)
        return smoothness > CALM_SMOOTHNESS ? AGREEMENT_NONE : AGREEMENT_DOUBTFUL;
    if (share < CLEAR_SHARE || smoothness > (has_zones ? MOST_SMOOTHNESS : CLEAR_SMOOTHNESS))
        return AGREEMENT_DOUBTFUL;
    return AGREEMENT_CLEAR;
}

// Leaves those that have a say in `cast`, and returns the least that their scatter can be.
static double call_votes(Search *search, bool heeds_level_ground) {
    const Tracts *tracts = search->tracts;
    double least_m =
        votes_cast(search->votes, tracts, search->shift, heeds_level_ground, search->scratch);
    search->cast_count = 0;
    for (int i = 0; i < tracts->count; i++)
        if (!isnan(search->votes[i].d_m))
            search->cast[search->cast_count++] = search->votes[i];
    return least_m;
}

static bool search_among(Search *search, bool heeds_level_ground, Agreement *agreement,
                         Error *error) {
    *agreement = AGREEMENT_NONE;
    double least_m = call_votes(search, heeds_level_ground);
    int count = search->cast_count;
    if (count < LEAST_VOTES)
        return true;
    Consensus consensus;
    if (!consensus_find(&consensus, search->cast, count, least_m, error))
        return false;
    Moments agreeing = settle(search, &consensus);
    Consensus calm;
    if (!poll_the_calmest(search, &consensus, least_m, &calm, error))
        return false;
    double restlessness = consensus.scatter_m / calm.scatter_m;
    bool is_overruled = restlessness > OVERRULING && disagree(search, &consensus, &calm);
    if (is_overruled) {
        consensus = calm;
        agreeing = settle(search, &consensus);
    }
    if (agreeing.weight >= fmax(LEAST_SHARE * count, LEAST_VOTES))
        *agreement = judge(search, &consensus, least_m, agreeing.weight / count, is_overruled);
    return true;
}

// Ground that is dead level in both maps is often water, whose heights were set and not measured.
// It has a say only if the rest agrees on nothing.
static bool search_land_first(Search *search, Agreement *agreement, Error *error) {
    if (!search_among(search, false, agreement, error))
        return false;
    return *agreement != AGREEMENT_NONE || search_among(search, true, agreement, error);
}

static bool clear_blunders(Search *search, Error *error) {
    double least_m = call_votes(search, true);
    Consensus consensus;
    if (search->cast_count < LEAST_VOTES)
        return true;
    if (!consensus_find(&consensus, search->cast, search->cast_count, least_m, error))
        return false;
    int count = 0;
    for (int i = 0; i < search->tracts->count; i++)
        if (fabs(score_of(search, &consensus, i)) > BLUNDER)
            search->patch[count++] = i;
    for (int i = 0; i < count && count <= BLUNDER_SHARE * search->cast_count; i++)
        search->agrees[search->patch[i]] = 0;
    return true;
}

// Whether or not it succeeds, call search_free.
static bool search_begin(Search *search, const Tracts *tracts, uint8_t *agrees, Error *error) {
    size_t count = (size_t)tracts->count;
    *search = (Search){.tracts = tracts,
                       .agrees = agrees,
                       .votes = allocate(count, sizeof(Vote), error),
                       .cast = allocate(count, sizeof(Vote), error),
                       .scratch = allocate(count, sizeof(float), error),
                       .patch = allocate(count, sizeof(int), error),
                       .is_flooded = allocate(count, sizeof(bool), error)};
    return search->votes && search->cast && search->scratch && search->patch && search->is_flooded;
}

static void search_free(Search *search) {
    free(search->votes);
    free(search->cast);
    free(search->scratch);
    free(search->patch);
    free(search->is_flooded);
}

bool agreement_find(const Tracts *tracts, Xy shift, uint8_t *agrees, Agreement *agreement,
                    Error *error) {
    Search search;
    bool ok = search_begin(&search, tracts, agrees, error);
    search.shift = shift;
    if (ok)
        ok = search_land_first(&search, agreement, error);
    search_free(&search);
    return ok;
}

bool agreement_trim(const Tracts *tracts, uint8_t *agrees, Error *error) {
    Search search;
    bool ok = search_begin(&search, tracts, agrees, error);
    if (ok)
        ok = clear_blunders(&search, error);
    search_free(&search);
    return ok;
}
