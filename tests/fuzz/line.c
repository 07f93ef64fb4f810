// The coordinates of a profile's line, and the profile along them.
#include "jobs/line.h"
#include "fuzz.h"
#include "measure/profile.h"
#include "terrain/coordinates.h"

static void measure(const Stroke *stroke) {
    static float heights[6] = {1, 5, 2, 8, 3, 0};
    static const Terrain terrain = {.grid = {3, 2, 2, 3}, .map_count = 1, .held = {heights}};
    Route route = {.points = stroke->points,
                   .count = stroke->count,
                   .to_coordinates = coordinates_of_map(&terrain)};
    Profile profile;
    Error error = {0};
    insist(profile_measure(&profile, &terrain, &route, 1000, NULL, &error) || *error.text);
    profile_free(&profile);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    Outlines line;
    Error error = {0};
    if (line_parse(&line, text, &error)) {
        insist(line.count == 1 && line.items[0].strokes[0].count >= 2);
        measure(&line.items[0].strokes[0]);
    } else {
        insist(*error.text);
    }
    outlines_free(&line);
    free(text);
    return 0;
}
