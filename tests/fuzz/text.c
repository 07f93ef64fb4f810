// Grids and points in text. Each reader gets every input, whatever it looks like.
#include "formats/formats.h"
#include "formats/text/columns.h"
#include "fuzz.h"

static Source source_of(Bytes bytes) {
    return (Source){.channels = 1, .scale = 1, .file = file_from_memory(bytes)};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bytes bytes = {data, size};
    if (size == 0)
        return 0;
    text_grid_matches(bytes);
    columns_match(bytes);

    Error error = {0};
    Source grid = source_of(bytes);
    bool is_open = text_grid_open(&grid, "absent", &error);
    drain(&grid, is_open, &error);

    error = (Error){0};
    Source points = source_of(bytes);
    is_open = points_open(&points, "absent", &(Band){.number = (int)(size % 4)}, &error);
    if (is_open)
        insist(points.cols >= 2 && points.rows >= 2 && georef_check(&points.georef, &error));
    drain(&points, is_open, &error);
    return 0;
}
