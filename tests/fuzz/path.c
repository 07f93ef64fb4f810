// A path's text. Whatever is read can be flown, and takes one more key.
#include "fuzz.h"
#include "options/path_file.h"
#include "options/path_record.h"
#include "platform/stream.h"

// Only its bounds and its dates are read.
static const Terrain terrain = {.grid = {9, 9, 1, 1},
                                .map_count = 2,
                                .top_m = 5,
                                .facts = {{.date = "1970"}, {.date = "1971", .day = 365}}};

static void fly(const Course *course) {
    Flight flight;
    Error error;
    insist(flight_plan(&flight, course, &terrain, false, &error));
    for (int key = 1; key < course->count; key++) {
        insist(course->keys[key].time_s > course->keys[key - 1].time_s);
        View view =
            flight_view(&flight, lerp(course->keys[key - 1].time_s, course->keys[key].time_s, 0.3));
        const Camera *camera = &view.camera;
        insist(isfinite(vec3_length(camera->eye) + camera->yaw + camera->pitch + camera->fov_deg));
        insist(view.position >= 0 && view.position <= 3 && view.exaggeration > 0);
    }
    flight_free(&flight);
}

// The number of keys, or -1 if the text is refused.
static int count_keys(const char *text) {
    Options options = options_defaults();
    options.path = "path.txt";
    Error error = {0};
    int count = -1;
    if (path_text_read(&options, text, &(OptionSet){0}, &error))
        count = options.film.course.count;
    else
        insist(text_starts_with(error.text, "line "));
    if (count > 0)
        fly(&options.film.course);
    options_free(&options);
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    int count = count_keys(text);
    Options shown = options_defaults();
    Capture longer;
    RecordedKey key;
    Error error;
    insist(capture_begin(&longer, &error));
    bool is_extended = path_text_extend(longer.stream, text, "path.txt", &shown, &key, &error);
    insist(capture_end(&longer, &error));
    insist(is_extended ? count >= 0 && count_keys(longer.data) == count + 1 : longer.size == 0);
    capture_free(&longer);
    free(text);
    return 0;
}
