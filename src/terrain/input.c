#include "terrain/input.h"

#include <float.h>

#include "base/memory.h"

VECTORISED static void convert(double gain, double shift, float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        float metres = (float)(values[i] * gain + shift);
        values[i] = min_float(FLT_MAX, max_float(-FLT_MAX, metres));
    }
}

void conversion_apply(Conversion conversion, float *values, size_t count) {
    convert(conversion.gain, conversion.shift, values, count);
}

void add_change(const float *heights, const float *change, float *out, size_t count) {
    for (size_t i = 0; i < count; i++) {
        float changed = heights[i] + (isnan(change[i]) ? 0 : change[i]);
        out[i] = min_float(FLT_MAX, max_float(-FLT_MAX, changed));
    }
}

void input_release(Input *input) {
    stored_free(&input->stored);
    source_close(&input->sketch);
    source_release(&input->source);
}

void input_close(Input *input) {
    resampler_close(&input->resampler);
    input_release(input);
    source_close(&input->source);
}

static bool read_alone(const Input *input, Region region, float *out, Progress *progress,
                       Error *error) {
    if (!resampler_read(&input->resampler, &input->stored, region, out, progress, error))
        return fail_in(error, input->name);
    conversion_apply(input->conversion, out, region_samples(region));
    return true;
}

bool inputs_read(const Input *inputs, int map, Region region, float *out, Progress *progress,
                 Error *error) {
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
