// The tracts vote on a plane. Those far from it have changed, and so has all that joins them on the
// same side of it, down to one standard deviation: a threshold with hysteresis, which takes the
// thin rim of a change along with its middle. What is left must look like noise.
#include "measure/agreement.h"

#include "base/memory.h"
#include "measure/statistics.h"
#include "measure/verdict.h"
#include "measure/votes.h"

enum { LEAST_VOTES = 20, LEAST_CALM_VOTES = 100 };

// Calm is judged so many tracts each way, at about so many places.
enum { CALM_REACH = 4, CALM_VOTES = 6000 };

// The calmest are this share of the ground. They overrule the rest if those scatter so many times
// more.
static const double CALM_SHARE = 0.06, OVERRULING = 2.5;

// Faint change is sought in tracts so many times wider. This share of those must scatter no more
// than so many times their roughness.
enum { WIDER = 4 };
static const double FAINT_SHARE = 0.25, FAINT_SCATTER = 1.4;
static const double BROAD = 0.1; // the least share that such change covers

// In standard deviations.
static const double BLUNDER = 8, SURELY_CHANGED = 4.5, CHANGED = 3, JOINED = 1;

// Of a patch, that must be past CHANGED for all of it to count.
static const double CHANGED_SHARE = 0.25;

// Shares of the candidates.
static const double LEAST_SHARE = 0.1, BLUNDER_SHARE = 0.2;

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
    bool *is_faint; // it has changed, as only a wider view shows
    int faint_count;
} StableSearch;

// In standard deviations, with its sign.
static double score_of(const StableSearch *search, const Consensus *consensus, int index) {
    return vote_residual(&search->votes[index], &consensus->plane) / consensus->scatter_m;
}

// Lists in `patch` a tract and all that are joined to it on its side of the plane, and returns how
// many they are.
static int flood(const StableSearch *search, const Consensus *consensus, int seed) {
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
static void clear_patch(const StableSearch *search, const Consensus *consensus, int count) {
    int changed = 0;
    for (int i = 0; i < count; i++)
        changed += fabs(score_of(search, consensus, search->patch[i])) > CHANGED;
    double least = changed >= CHANGED_SHARE * count ? JOINED : SURELY_CHANGED;
    for (int i = 0; i < count; i++)
        if (fabs(score_of(search, consensus, search->patch[i])) > least)
            search->agrees[search->patch[i]] = 0;
}

static void clear_changes(const StableSearch *search, const Consensus *consensus) {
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
static Moments moments_of_agreeing(const StableSearch *search) {
    Moments moments = {0};
    for (int i = 0; i < search->tracts->count; i++)
        if (search->agrees[i])
            moments_add(&moments, search->votes[i].at, search->votes[i].d_m, 1);
    return moments;
}

static Moments refit_plane(const StableSearch *search, Consensus *consensus) {
    Moments agreeing = {0};
    for (int round = 0; round < 2; round++) {
        clear_changes(search, consensus);
        agreeing = moments_of_agreeing(search);
        consensus->plane = moments_plane(&agreeing);
    }
    return agreeing;
}

// The variance among the agreeing tracts round one; NaN if they are few.
static float local_variance_at(const StableSearch *search, const Plane *plane, int index) {
    const Tracts *tracts = search->tracts;
    Region part = tracts_around(tracts, index, CALM_REACH);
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
    if (2 * count < (2 * CALM_REACH + 1) * (2 * CALM_REACH + 1))
        return NAN;
    return (float)((squares - sum * sum / count) / count) / powf(search->votes[index].scale, 2);
}

// When most of the ground changed, the band may widen until it holds all. The stable part is then
// still the calmest, so the calmest of the agreeing tracts vote again, alone. They are left in
// `cast`.
static bool fit_the_calmest(StableSearch *search, const Consensus *all, double least_m,
                            Consensus *calm, Error *error) {
    int count = 0, stride = search->tracts->count / CALM_VOTES | 1;
    for (int i = 0; i < search->tracts->count; i += stride) {
        search->scratch[count] =
            search->agrees[i] ? local_variance_at(search, &all->plane, i) : NAN;
        count += !isnan(search->scratch[count]);
    }
    float most = quantile_of(search->scratch, count, CALM_SHARE);
    search->cast_count = 0;
    for (int i = 0; i < search->tracts->count; i += stride)
        if (search->agrees[i] && local_variance_at(search, &all->plane, i) <= most)
            search->cast[search->cast_count++] = search->votes[i];
    *calm = *all;
    if (search->cast_count < LEAST_CALM_VOTES)
        return true;
    return consensus_find(calm, search->cast, search->cast_count, least_m, error);
}

// Whether the calm ground lies off the plane of all, and is not just the quiet middle of its noise.
static bool disagree(const StableSearch *search, const Consensus *all, const Consensus *calm) {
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

// Leaves those that have a say in `cast`, and returns the least that their scatter can be.
static double gather_votes(StableSearch *search, bool heeds_level_ground) {
    const Tracts *tracts = search->tracts;
    double least_m =
        votes_cast(search->votes, tracts, search->shift, heeds_level_ground, search->scratch);
    search->cast_count = 0;
    for (int i = 0; i < tracts->count; i++) {
        if (search->is_faint[i])
            search->votes[i].d_m = NAN;
        if (!isnan(search->votes[i].d_m))
            search->cast[search->cast_count++] = search->votes[i];
    }
    return least_m;
}

static bool search_among(StableSearch *search, bool heeds_level_ground, Agreement *agreement,
                         Error *error) {
    *agreement = AGREEMENT_NONE;
    double least_m = gather_votes(search, heeds_level_ground);
    int count = search->cast_count;
    if (count < LEAST_VOTES)
        return true;
    Consensus consensus;
    if (!consensus_find(&consensus, search->cast, count, least_m, error))
        return false;
    Moments agreeing = refit_plane(search, &consensus);
    Consensus calm;
    if (!fit_the_calmest(search, &consensus, least_m, &calm, error))
        return false;
    double scatter_ratio = consensus.scatter_m / calm.scatter_m;
    bool is_overruled = scatter_ratio > OVERRULING && disagree(search, &consensus, &calm);
    if (is_overruled) {
        consensus = calm;
        agreeing = refit_plane(search, &consensus);
    }
    Inliers inliers = {.tracts = search->tracts,
                       .agrees = search->agrees,
                       .votes = search->votes,
                       .consensus = consensus,
                       .least_scatter_m = least_m,
                       .share = agreeing.weight / (count + search->faint_count),
                       .is_overruled = is_overruled};
    if (inliers.share >= LEAST_SHARE && agreeing.weight >= LEAST_VOTES)
        *agreement = verdict_on(&inliers);
    return true;
}

// Ground that is dead level in both maps is often water, whose heights were set and not measured.
// It has a say only if the rest agrees on nothing.
static bool search_land_first(StableSearch *search, Agreement *agreement, Error *error) {
    if (!search_among(search, false, agreement, error))
        return false;
    return *agreement != AGREEMENT_NONE || search_among(search, true, agreement, error);
}

static bool clear_blunders(StableSearch *search, Error *error) {
    double least_m = gather_votes(search, true);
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
static bool search_begin(StableSearch *search, const Tracts *tracts, uint8_t *agrees,
                         Error *error) {
    size_t count = (size_t)tracts->count;
    *search = (StableSearch){.tracts = tracts,
                             .agrees = agrees,
                             .votes = allocate(count, sizeof(Vote), error),
                             .cast = allocate(count, sizeof(Vote), error),
                             .scratch = allocate(count, sizeof(float), error),
                             .patch = allocate(count, sizeof(int), error),
                             .is_flooded = allocate(count, sizeof(bool), error),
                             .is_faint = allocate(count, sizeof(bool), error)};
    return search->votes && search->cast && search->scratch && search->patch &&
           search->is_flooded && search->is_faint;
}

static void search_free(StableSearch *search) {
    free(search->votes);
    free(search->cast);
    free(search->scratch);
    free(search->patch);
    free(search->is_flooded);
    free(search->is_faint);
}

// `wide` is a search among wider tracts. It counts only if much of the ground lies on its plane as
// closely as local noise allows, which ground with an error of long range does not.
static bool mark_faint_changes(StableSearch *search, StableSearch *wide, Error *error) {
    double least_m = gather_votes(wide, false);
    if (least_m <= 2 * rounding_m(wide->tracts->terrain)) // with no noise, nothing hides
        return true;
    Consensus consensus;
    if (wide->cast_count < LEAST_CALM_VOTES)
        return true;
    if (!consensus_find(&consensus, wide->cast, wide->cast_count, least_m, error))
        return false;
    double share = refit_plane(wide, &consensus).weight / wide->cast_count;
    if (consensus.scatter_m > FAINT_SCATTER * least_m || share < FAINT_SHARE || share > 1 - BROAD)
        return true;
    const Tracts *tracts = search->tracts;
    for (int i = 0; i < tracts->count; i++) {
        size_t over =
            index_of(i % tracts->cols / WIDER, i / tracts->cols / WIDER, wide->tracts->cols);
        search->is_faint[i] =
            search->agrees[i] && !wide->agrees[over] && !isnan(wide->votes[over].d_m);
        search->faint_count += search->is_faint[i];
    }
    return true;
}

// A thin, broad change hides in the noise of one tract, but not in that of many together.
static bool find_faint_changes(StableSearch *search, Error *error) {
    Tracts tracts;
    StableSearch wide = {0};
    uint8_t *agrees = allocate((size_t)search->tracts->count, 1, error);
    bool ok = tracts_widen(&tracts, search->tracts, search->agrees, WIDER, error) && agrees;
    if (ok)
        ok = search_begin(&wide, &tracts, agrees, error);
    wide.shift = search->shift;
    if (ok)
        ok = mark_faint_changes(search, &wide, error);
    search_free(&wide);
    tracts_free(&tracts);
    free(agrees);
    return ok;
}

static bool search_all_scales(StableSearch *search, Agreement *agreement, Error *error) {
    if (!search_land_first(search, agreement, error))
        return false;
    if (*agreement == AGREEMENT_NONE)
        return true;
    if (!find_faint_changes(search, error))
        return false;
    return search->faint_count == 0 || search_land_first(search, agreement, error);
}

bool agreement_find(const Tracts *tracts, Xy shift, uint8_t *agrees, Agreement *agreement,
                    Error *error) {
    StableSearch search;
    bool ok = search_begin(&search, tracts, agrees, error);
    search.shift = shift;
    if (ok)
        ok = search_all_scales(&search, agreement, error);
    search_free(&search);
    return ok;
}

bool agreement_trim(const Tracts *tracts, uint8_t *agrees, Error *error) {
    StableSearch search;
    bool ok = search_begin(&search, tracts, agrees, error);
    if (ok)
        ok = clear_blunders(&search, error);
    search_free(&search);
    return ok;
}
