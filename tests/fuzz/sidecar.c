// The small files beside a map: Unreal's JSON, and world files.
#include "formats/geojson.h"
#include "formats/raw.h"
#include "formats/world_file.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    RawLayout layout = {0};
    Affine to_map;
    Error error;
    if (sidecar_parse(text, &layout, &error))
        insist(layout.cols >= 0 && (layout.cols > 0) == (layout.rows > 0));
    if (world_file_parse(text, &to_map, &error))
        insist(isfinite(to_map.origin.x) && affine_determinant(&to_map) != 0);
    insist(geojson_map_size_m(text).x >= 0);
    free(text);
    return 0;
}
