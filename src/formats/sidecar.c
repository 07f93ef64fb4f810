// The JSON file that Unreal keeps beside a raw heightmap.
#include <cJSON.h>

#include "formats/raw.h"

enum { ABSENT = 0, INVALID = -1 };

// ABSENT, INVALID, or a whole number of a sensible size.
static int whole_number(const cJSON *object, const char *key) {
    const cJSON *item = cJSON_GetObjectItem(object, key);
    if (!item)
        return ABSENT;
    if (!cJSON_IsNumber(item))
        return INVALID;
    double value = item->valuedouble;
    return value >= 1 && value <= 1e9 && value == floor(value) ? (int)value : INVALID;
}

static RawType type_of_bits(int bits) {
    switch (bits) {
    case 8:
        return RAW_U8;
    case 16:
        return RAW_U16;
    case 32:
        return RAW_F32;
    default:
        return RAW_UNKNOWN;
    }
}

bool sidecar_parse(const char *json, RawLayout *layout, Error *error) {
    cJSON *root = cJSON_Parse(json);
    if (!root)
        return fail_advising(error, advice(REMEDY_BAD_SIDECAR), "the sidecar is not valid JSON");
    int cols = whole_number(root, "width");
    int rows = whole_number(root, "height");
    int bits = whole_number(root, "bbp"); // as Unreal's manual spells it
    if (bits == ABSENT)
        bits = whole_number(root, "bpp"); // and as its source does
    cJSON_Delete(root);
    if (cols == ABSENT && bits == ABSENT)
        return true;
    RawType type = type_of_bits(bits);
    if (cols < 1 || rows < 1 || (bits != ABSENT && type == RAW_UNKNOWN))
        return fail_advising(
            error, advice(REMEDY_BAD_SIDECAR),
            "the sidecar needs whole numbers for width and height, and 8, 16 or 32 for bbp");
    layout->cols = cols;
    layout->rows = rows;
    if (bits != ABSENT)
        layout->type = type;
    return true;
}
