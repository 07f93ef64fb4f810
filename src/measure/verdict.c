#include "measure/verdict.h"

static const double CLEAR_SHARE = 0.5;

// Noise differs nearly as much between neighbours as over the whole map, and real change does not.
// These bound the ratio of the two. Zones say where the change is, so what they leave is trusted
// further.
static const double CLEAR_SMOOTHNESS = 1.25, CLEAR_SMOOTHNESS_BESIDE_ZONES = 2;
static const double MOST_SMOOTHNESS = 4, MOST_SMOOTHNESS_BESIDE_ZONES = 12;

// The scatter about the plane, over that between places a short way apart.
static double smoothness_of(const Inliers *inliers) {
    const Tracts *tracts = inliers->tracts;
    const Plane *plane = &inliers->consensus.plane;
    double least_m = inliers->least_scatter_m;
    int lag = max_int(4 / tracts->side, divide_up((int)sqrt(tracts->count), 64));
    double whole = 0, count = 0, near = 0, near_count = 0, fine = 0, fine_count = 0;
    for (int i = 0; i < tracts->count; i++) {
        if (!inliers->agrees[i])
            continue;
        const Vote *vote = &inliers->votes[i];
        double residual_m = vote_residual(vote, plane) * vote->scale;
        whole += residual_m * residual_m;
        count++;
        fine += tracts->items[i].of[TRACT_SQUARES] / 2;
        fine_count += tracts->items[i].of[TRACT_PAIRS];
        int others[2] = {i % tracts->cols + lag < tracts->cols ? i + lag : tracts->count,
                         i + lag * tracts->cols};
        for (int k = 0; k < 2; k++) {
            if (others[k] >= tracts->count || !inliers->agrees[others[k]])
                continue;
            const Vote *other = &inliers->votes[others[k]];
            near += pow(vote_residual(other, plane) * other->scale - residual_m, 2) / 2;
            near_count++;
        }
    }
    double within_tracts = fine / fmax(fine_count, 1) + least_m * least_m;
    return sqrt((whole / count + within_tracts) / (near / fmax(near_count, 1) + within_tracts));
}

// Two unrelated terrains differ by something smooth, and have no slopes in common. On a level pad
// the slopes are unrelated too, but there the difference is as rough as noise.
static bool is_other_ground(const Inliers *inliers) {
    double shared = 0, steepness = 0, squares = 0, pairs = 0;
    for (int i = 0; i < inliers->tracts->count; i++) {
        const float *sums = inliers->tracts->items[i].of;
        if (!inliers->agrees[i])
            continue;
        shared += sums[TRACT_SHARED_STEEPNESS] / sums[TRACT_CANDIDATES];
        steepness += sums[TRACT_STEEPNESS] / sums[TRACT_SAMPLES];
        squares += sums[TRACT_SQUARES];
        pairs += sums[TRACT_PAIRS];
    }
    double noise_m = fmax(10 * sqrt(squares / pairs / 2), 2 * inliers->least_scatter_m);
    return shared < steepness / 2 && inliers->consensus.scatter_m > noise_m;
}

Agreement verdict_on(const Inliers *inliers) {
    double smoothness = smoothness_of(inliers);
    bool has_zones = candidates_have_zones(&inliers->tracts->candidates);
    if (smoothness > (has_zones ? MOST_SMOOTHNESS_BESIDE_ZONES : MOST_SMOOTHNESS))
        return AGREEMENT_NONE;
    if (!has_zones && is_other_ground(inliers))
        return AGREEMENT_NONE;
    // Even real change is calm somewhere, so ground that overrules must look all the more like
    // noise.
    if (inliers->is_overruled)
        return smoothness > CLEAR_SMOOTHNESS ? AGREEMENT_NONE : AGREEMENT_DOUBTFUL;
    double clear = has_zones ? CLEAR_SMOOTHNESS_BESIDE_ZONES : CLEAR_SMOOTHNESS;
    return inliers->share < CLEAR_SHARE || smoothness > clear ? AGREEMENT_DOUBTFUL
                                                              : AGREEMENT_CLEAR;
}
