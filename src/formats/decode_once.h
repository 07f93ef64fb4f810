// For a format that is decoded whole by its first read, so that limits are checked before that.
#pragma once

#include "formats/source.h"

// Zero is not yet decoded.
typedef struct {
    bool is_tried, is_decoded;
    Error failure;
} DecodeOnce;

// Only the first call decodes. Later ones give its outcome, good or bad, and change nothing, which
// is what lets many threads read the source.
static inline bool decode_once(DecodeOnce *once, bool (*decode)(Source *, Error *), Source *source,
                               Error *error) {
    if (!once->is_tried) {
        once->is_decoded = decode(source, &once->failure);
        once->is_tried = true;
    }
    if (!once->is_decoded)
        *error = once->failure;
    return once->is_decoded;
}
