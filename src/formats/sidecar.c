// The JSON file that Unreal keeps beside a raw heightmap.
#include <cJSON.h>

#include "formats/raw.h"

// 0 if it is absent, and -1 if it is not a whole number of a sensible size.
static int whole_number(const cJSON *object, const char *key) {
    const cJSON *item = cJSON_GetObjectItem(object, key);
    if (!item)
        return 0;
    double value = cJSON_IsNumber(item) ? item->valuedouble : -1;
    return value >= 1 && value <= 1e9 && value == floor(value) ? (int)value : -1;
}

bool sidecar_parse(const char *json, RawLayout *layout, Error *error) {
    cJSON *root = cJSON_Parse(json);
    if (!root)
        return fail_advising(error, advice(REMEDY_BAD_SIDECAR), "the sidecar is not valid JSON");
    int cols = whole_number(root, "width"), rows = whole_number(root, "height"),
        bits = whole_number(root, "bbp");
    cJSON_Delete(root);
    if (cols == 0 && bits == 0)
        return true;
    if (cols < 1 || rows < 1 || (bits != 0 && bits != 8 && bits != 16 && bits != 32))
        return fail_advising(
            error, advice(REMEDY_BAD_SIDECAR),
            "the sidecar needs whole numbers for width and height, and 8, 16 or 32 for bbp");
    layout->cols = cols;
    layout->rows = rows;
    if (bits)
        layout->type = bits == 8 ? RAW_U8 : (bits == 16 ? RAW_U16 : RAW_F32);
    return true;
}
