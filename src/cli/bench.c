// terramorph bench
#include "jobs/bench.h"
#include "base/json.h"
#include "base/memory.h"
#include "cli/commands.h"

typedef struct {
    const char *key, *label;
    const char *unit; // NULL for a count
    double value;
} Figure;

static void print_table(const char *renderer, const Figure *figures, int count) {
    printf("%-16s %s\n", "Renderer", renderer);
    for (int i = 0; i < count; i++) {
        if (figures[i].unit)
            printf("%-16s %.1f %s\n", figures[i].label, figures[i].value, figures[i].unit);
        else
            printf("%-16s %.0f\n", figures[i].label, figures[i].value);
    }
}

static void print_json(const char *renderer, const Figure *figures, int count) {
    Json json = {.file = stdout};
    json_open(&json, NULL, '{');
    json_string(&json, "renderer", renderer);
    for (int i = 0; i < count; i++)
        json_number(&json, figures[i].key, round(figures[i].value * 1000) / 1000);
    json_close(&json, '}');
    putchar('\n');
}

bool command_bench(const Options *options, Error *error) {
    Request request = options_request(options);
    Timings timings = {0};
    bool ok = bench_run(&request, &options->view, options->bench, &timings, terminal_log(), error);
    notices_report(&terminal_log()->notices);
    if (!ok)
        return false;
    const double *worst_ms = timings.tour.worst_ms;
    const Figure figures[] = {
        {"frames", "Frames", NULL, options->bench.frames},
        {"median_ms", "Median frame", "ms", timings.median_ms},
        {"p99_ms", "99th percentile", "ms", timings.p99_ms},
        {"triangles", "Triangles", NULL, timings.triangles},
        {"first_frame_ms", "First frame", "ms", timings.first_frame_ms},
        {"settled_ms", "Settled", "ms", timings.settled_ms},
        {"peak_mib", "Peak memory", "MiB", timings.peak_mib},
        {"compiling_ms", "Compiling ahead", "ms", timings.compiling_ms},
        {"tour_median_ms", "Tour: median", "ms", timings.tour.ordinary_ms},
        {"worst_map_ms", "  worst: maps", "ms", worst_ms[LEG_MAPS]},
        {"worst_sun_ms", "  worst: sun", "ms", worst_ms[LEG_SUN]},
        {"worst_mode_ms", "  worst: modes", "ms", worst_ms[LEG_MODES]},
        {"worst_reload_ms", "  worst: reload", "ms", worst_ms[LEG_RELOAD]},
    };
    const int of_tour = 2 + LEG_COUNT;
    int count = COUNT_OF(figures) - (options->bench.tours ? 0 : of_tour);
    if (options->json)
        print_json(timings.renderer, figures, count);
    else
        print_table(timings.renderer, figures, count);
    return true;
}
