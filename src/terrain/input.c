#include "terrain/input.h"

#include <float.h>

#include "base/memory.h"

enum { CACHED_SAMPLES = 1 << 16 };

static inline float made_finite(float value) {
    return fabsf(value) > FLT_MAX ? copysignf(FLT_MAX, value) : value;
}

VECTORISED static void convert(double gain, double shift, float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        float metres = (float)(values[i] * gain + shift);
        values[i] = made_finite(metres);
    }
}

// Resampling can overflow, so only copies may be left as they are.
void input_convert(const Input *input, float *values, size_t count) {
    Conversion conversion = input->conversion;
    bool changes_nothing = conversion.gain == 1 && conversion.shift == 0;
    if (!changes_nothing || input->resampler.method != RESAMPLE_COPY)
        convert(conversion.gain, conversion.shift, values, count);
}

void add_change(const float *heights, const float *change, float *out, size_t count) {
    for (size_t i = 0; i < count; i++) {
        float changed = heights[i] + (isnan(change[i]) ? 0 : change[i]);
        out[i] = made_finite(changed);
    }
}

void input_release(Input *input) {
    stored_free(&input->stored);
    source_close(&input->sketch);
    source_release(&input->source);
}

void input_close(Input *input) {
    scratch_close(&input->finished.file);
    resampler_close(&input->resampler);
    input_release(input);
    source_close(&input->source);
}

// Where the file allows, in strips that stay in the processor's cache until they are converted.
static bool read_alone(const Input *input, Region region, float *out, Progress *progress,
                       Error *error) {
    int rows = region.rows;
    if (input_is_verbatim(input) && input->source.block_rows == 0)
        rows = max_int(CACHED_SAMPLES / region.cols, 1);
    for (int row = 0; row < region.rows; row += rows) {
        Region strip = region;
        strip.row += row;
        strip.rows = min_int(rows, region.rows - row);
        float *values = out + index_of(0, row, region.cols);
        if (!resampler_read(&input->resampler, &input->stored, strip, values, progress, error))
            return fail_in(error, input->name);
        input_convert(input, values, region_samples(strip));
        plane_add(&input->lift, strip, values);
    }
    return true;
}

bool inputs_read(const Input *inputs, int map, Region region, float *out, Progress *progress,
                 Error *error) {
    if (inputs[map].finished.file.is_open) {
        if (!scratch_grid_read(&inputs[map].finished, region, out, error))
            return fail_in(error, inputs[map].name);
        return true;
    }
    if (!inputs[map].is_change)
        return read_alone(&inputs[map], region, out, progress, error);
    if (!inputs_read(inputs, map - 1, region, out, progress, error))
        return false;
    float *change = allocate(region_samples(region), sizeof *change, error);
    if (!change)
        return false;
    bool ok = read_alone(&inputs[map], region, change, progress, error);
    if (ok)
        add_change(out, change, out, region_samples(region));
    free(change);
    return ok;
}
