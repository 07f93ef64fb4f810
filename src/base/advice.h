// What a user can do about an error or a notice. The code that meets the trouble names the remedy;
// only cli/remedies.c knows which options that takes.
#pragma once

#include "base/text.h"

typedef enum {
    REMEDY_NONE,

    // Reading and writing files
    REMEDY_BANDS,
    REMEDY_CHOOSE_BAND,
    REMEDY_NOT_METRES,
    REMEDY_GAPS_READ_AS_ZERO,
    REMEDY_FEWER_TRIANGLES,
    REMEDY_OTHER_BAND,
    REMEDY_READ_AS_RAW,
    REMEDY_SIDECAR_LAYOUT,
    REMEDY_OTHER_LAYOUT,
    REMEDY_SWAP_BYTES,
    REMEDY_BAD_SIDECAR,
    REMEDY_ONLY_BAND,
    REMEDY_COLUMN_UNIT,
    REMEDY_UNKNOWN_COLUMN_UNIT,
    REMEDY_CUT_OFF_RAW,
    REMEDY_UNKNOWN_FORMAT,

    // Putting maps on one grid
    REMEDY_SET_EXTENT,
    REMEDY_CROP_COORDINATES,
    REMEDY_CROP_TOO_SMALL,
    REMEDY_SAME_GROUND,
    REMEDY_DATUMS,
    REMEDY_MATCH_KINDS,
    REMEDY_HEIGHT_UNUSED,
    REMEDY_WRONG_CRS,
    REMEDY_NOT_DEGREES,
    REMEDY_ARE_DEGREES,
    REMEDY_STATE_UNIT,
    REMEDY_NOT_FEET,
    REMEDY_ARE_DEPTHS,
    REMEDY_NOT_DEPTHS,
    REMEDY_MAY_BE_DEPTHS,
    REMEDY_STATE_CELL,
    REMEDY_CELLS_AS_IN_GIS,
    REMEDY_IMPOSSIBLE_CELL,
    REMEDY_OTHER_CHANNEL,
    REMEDY_WEB_TILE,
    REMEDY_COLOUR,
    REMEDY_NOT_A_MARKER,
    REMEDY_MARKER,
    REMEDY_OTHER_UNITS,
    REMEDY_REDUCE,
    REMEDY_CROP,
    REMEDY_FIRST_IS_CHANGE,
    REMEDY_REDUCED,
    REMEDY_STATE_DATES,
    REMEDY_SMOOTH_UNUSED,

    // Meshing
    REMEDY_MORE_TRIANGLES,
    REMEDY_FILL_HOLES,

    // Measuring, drawing and exporting
    REMEDY_ALIGN,
    REMEDY_ALIGN_IF_STABLE,
    REMEDY_FIT_SHIFT,
    REMEDY_FIT_UNUSED,
    REMEDY_GIVE_STABLE,
    REMEDY_CHECK_STABLE,
    REMEDY_IS_CHANGE,
    REMEDY_ZONE_FIELD,
    REMEDY_OUTLINE_CRS,
    REMEDY_NOT_A_DRAWING,
    REMEDY_MAP_CRS,
    REMEDY_SMALLER_SIZE,
    REMEDY_TEXTURE_UNUSED,
    REMEDY_EXAGGERATION_UNUSED,
    REMEDY_WIDER_SPAN,
    REMEDY_ISLAND,
    REMEDY_TRUE_METRES,
    REMEDY_FEWER_FRAMES,
    REMEDY_EYE_TOO_LOW,
    REMEDY_CAMERA_AXES,
    REMEDY_NO_DISPLAY,
    REMEDY_LINE_COORDINATES,
    REMEDY_LONGER_STEP,

    REMEDY_COUNT
} Remedy;

// Zero is none.
typedef struct {
    Remedy remedy;
    char detail[400]; // what its wording leaves open, such as the value to give
} Advice;

static inline Advice advice(Remedy remedy) {
    return (Advice){.remedy = remedy};
}

Advice advice_about(Remedy remedy, const char *format, ...) PRINTF_LIKE(2);
