// terramorph bench
#include "base/json.h"
#include "base/memory.h"
#include "cli/commands.h"
#include "cli/studio.h"
#include "platform/system.h"

typedef struct {
    int frames;
    double *ms, *triangles; // for each frame; sorted at the end
    double first_frame_ms;
} Timings;

static double median(const double *sorted, int count) {
    return (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
}

static bool time_frames(Studio *studio, Timings *timings, Error *error) {
    View view = studio->view;
    Quality quality = quality_for(FOR_BENCH);
    for (int frame = 0; frame < timings->frames; frame++) {
        view.position = 1 + (double)frame / max_int(timings->frames - 1, 1);
        double start = system_seconds();
        if (!renderer_draw(studio->renderer, &view, &quality, error))
            return false;
        renderer_wait();
        timings->ms[frame] = 1000 * (system_seconds() - start);
        if (frame == 0)
            timings->first_frame_ms = 1000 * system_process_seconds();
        timings->triangles[frame] = (double)renderer_facts(studio->renderer).triangles;
    }
    qsort(timings->ms, (size_t)timings->frames, sizeof(double), compare_doubles);
    qsort(timings->triangles, (size_t)timings->frames, sizeof(double), compare_doubles);
    return true;
}

static void print(const Timings *timings, bool as_json) {
    const struct {
        const char *key, *label, *unit;
        double value;
    } rows[] = {
        {"frames", "Frames", "", timings->frames},
        {"median_ms", "Median frame", " ms", median(timings->ms, timings->frames)},
        {"p99_ms", "99th percentile", " ms", timings->ms[(int)ceil(0.99 * timings->frames) - 1]},
        {"triangles", "Triangles", "", median(timings->triangles, timings->frames)},
        {"first_frame_ms", "First frame", " ms", timings->first_frame_ms},
        {"peak_mib", "Peak memory", " MiB", system_peak_memory() / (1 << 20)},
    };
    if (!as_json) {
        printf("%-16s %s\n", "Renderer", renderer_name());
        for (int i = 0; i < COUNT_OF(rows); i++)
            printf("%-16s %.*f%s\n", rows[i].label, *rows[i].unit ? 1 : 0, rows[i].value,
                   rows[i].unit);
        return;
    }
    Json json = {.file = stdout};
    json_open(&json, NULL, '{');
    json_string(&json, "renderer", renderer_name());
    for (int i = 0; i < COUNT_OF(rows); i++)
        json_number(&json, rows[i].key, round(rows[i].value * 1000) / 1000);
    json_close(&json, '}');
    putchar('\n');
}

bool command_bench(const Options *options, Error *error) {
    Timings timings = {.frames = options->frames};
    timings.ms = allocate(2 * (size_t)timings.frames, sizeof(double), error);
    if (!timings.ms)
        return false;
    timings.triangles = timings.ms + timings.frames;
    Studio studio;
    bool ok = studio_open(&studio, options, error) && time_frames(&studio, &timings, error);
    if (ok)
        print(&timings, options->json);
    studio_close(&studio);
    free(timings.ms);
    return ok;
}
