// How finely a parcel keeps its heights.
#include "formats/deflate.h"
#include "jobs/parcel/contents.h"
#include "jobs/parcel/parcel.h"
#include "ui/readout.h"

// For each of PARCEL_SAMPLES, with all else that the parcel holds. In base 64, and beside the
// viewer and a still, that keeps a page under 6 MB.
static const double BITS_A_SAMPLE = 11;

// Whatever room the pictures take, the heights get this much.
static const double FEWEST_BITS = 6;

// Rounding must not show in the readout, in the light, or in the colours of the change.
static double finest_step_needed_m(const Project *project) {
    const Terrain *terrain = &project->terrain;
    double step_m = pow(10, -readout_decimals(terrain)) / 4;
    double most_m = fmin(terrain->grid.cell_x, terrain->grid.cell_z) / 256;
    for (size_t i = 0; i < project->measured.count; i++)
        if (project->measured.pairs[i].scale.knee_m > 0)
            most_m = fmin(most_m, project->measured.pairs[i].scale.knee_m / 16);
    return step_m <= most_m ? step_m : step_m / exp2(ceil(log2(step_m / most_m)));
}

bool parcel_write(FILE *file, Project *sealed, double *rounding_m, Error *error) {
    const Terrain *terrain = &sealed->terrain;
    Transfer transfer = {.file = file, .deflate = bytes_deflate, .error = error};
    transfer_contents(&transfer, sealed);
    double samples = (double)grid_samples(&terrain->grid) * terrain->map_count;
    double bits = BITS_A_SAMPLE * fmax(samples, PARCEL_SAMPLES) - 8.0 * (double)transfer.written;
    double most_bits = fmax(bits, FEWEST_BITS * fmax(samples, PARCEL_SAMPLES)) / samples;
    *rounding_m = heights_write(&transfer, terrain, finest_step_needed_m(sealed), most_bits);
    return !transfer.has_failed;
}
