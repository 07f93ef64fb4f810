// What the libFuzzer targets share.
#pragma once

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "formats/source.h"
#include "formats/source_read.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void insist(bool condition) {
    if (!condition)
        abort();
}

// With a zero after it, for free().
static inline char *text_of(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    insist(text);
    return memcpy(text, data, size);
}

// Reads every sample, unless there are so many that it would only slow the search, and closes.
static inline void drain(Source *source, bool is_open, Error *error) {
    static float samples[1 << 16];
    if (is_open && area_of(source->cols, source->rows) <= (size_t)COUNT_OF(samples))
        is_open = source_read(source, (Region){0, 0, source->cols, source->rows},
                              &(ReadOptions){.nodata = NAN}, samples, error);
    insist(is_open || *error->text);
    source_close(source);
}
