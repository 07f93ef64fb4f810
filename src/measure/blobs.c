#include "measure/blobs.h"

#include "base/memory.h"

// Averaging a Gaussian covariance over Gaussian blobs adds their variances to its own.
double blob_covariance(const Blob *a, const Blob *b, double range) {
    Xy apart = xy_sub(blob_centre(b), blob_centre(a));
    double variance = range * range + (a->samples + b->samples - 2) / (4 * PI);
    double exponent = xy_dot(apart, apart) / (2 * variance);
    return exponent > 20 ? 0 : range * range / variance * exp(-exponent);
}

static Blob blob_of_tract(const Tracts *tracts, const Stable *stable, int index) {
    const float *sums = tracts->items[index].of;
    if (stable && !stable->has_tract[index])
        return (Blob){0};
    double samples = sums[stable ? TRACT_CANDIDATES : TRACT_SAMPLES];
    Xy centre = tract_centre(tracts, index);
    return (Blob){.samples = samples,
                  .place = {samples * centre.x, samples * centre.y},
                  .d_m = stable ? sums[TRACT_D] : 0,
                  .steepness = sums[stable ? TRACT_SHARED_STEEPNESS : TRACT_STEEPNESS]};
}

bool blobs_of_tracts(Blobs *blobs, const Tracts *tracts, const Stable *stable, Error *error) {
    *blobs = (Blobs){.cols = tracts->cols,
                     .rows = tracts->rows,
                     .items = allocate((size_t)tracts->count, sizeof(Blob), error)};
    if (!blobs->items)
        return false;
    for (int i = 0; i < tracts->count; i++)
        blobs->items[i] = blob_of_tract(tracts, stable, i);
    return true;
}

// In place: each is written no later in the array than those that it is made from.
void blobs_halve(Blobs *blobs) {
    int cols = divide_up(blobs->cols, 2), rows = divide_up(blobs->rows, 2);
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            Blob merged = {0};
            for (int y = 2 * row; y < min_int(2 * row + 2, blobs->rows); y++)
                for (int x = 2 * col; x < min_int(2 * col + 2, blobs->cols); x++)
                    blob_merge(&merged, &blobs->items[index_of(x, y, blobs->cols)]);
            blobs->items[index_of(col, row, cols)] = merged;
        }
    blobs->cols = cols;
    blobs->rows = rows;
}

int blobs_filled(const Blobs *blobs) {
    int count = 0;
    for (int i = 0; i < blobs->cols * blobs->rows; i++)
        count += blobs->items[i].samples > 0;
    return count;
}

void blobs_reduce(Blobs *blobs, int most) {
    while (blobs_filled(blobs) > most)
        blobs_halve(blobs);
    int count = 0;
    for (int i = 0; i < blobs->cols * blobs->rows; i++)
        if (blobs->items[i].samples > 0)
            blobs->items[count++] = blobs->items[i];
    blobs->cols = count;
    blobs->rows = 1;
}
