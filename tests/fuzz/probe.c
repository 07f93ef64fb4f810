// The points that `probe` reads.
#include "cli/commands.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static float heights[6] = {1, 5, 2, 8, 3, 0};
    static const Terrain terrain = {.grid = {3, 2, 2, 3}, .map_count = 1, .held = {heights}};
    char *text = text_of(data, size);
    FILE *in = fmemopen(text, size, "r"), *out = fopen("/dev/null", "w");
    insist(in && out);
    Surface surface = surface_at(&terrain, 1, 1);
    Error error = {0};
    Coords coords = size % 2 ? COORDS_MAP : COORDS_WORLD;
    insist(probe_lines(&surface, coords, in, out, &error) || *error.text);
    fclose(in);
    fclose(out);
    free(text);
    return 0;
}
