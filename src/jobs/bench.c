#include "jobs/bench.h"

#include <stdio.h>

#include "base/memory.h"
#include "jobs/opening.h"
#include "platform/system.h"
#include "render/context/headless.h"
#include "render/renderer.h"

// Zero is closed.
typedef struct {
    const ViewOptions *options;
    Log *log;
    Headless headless;
    Project *first; // may be a preview
    Project *whole; // if it was one
    Renderer *renderer;
    View view;
    Quality quality;
} Bench;

static void bench_close(Bench *bench) {
    renderer_free(bench->renderer);
    headless_close(&bench->headless);
    project_close(bench->first);
    project_close(bench->whole);
}

// The change mode is left at its default range, on which the time of a frame does not depend.
static void aim_at(Bench *bench, const Project *project) {
    bench->view = view_resolve(bench->options, &project->terrain, false);
    bench->view.position = 1;
}

static bool draw_frame(Bench *bench, Error *error) {
    if (!renderer_draw(bench->renderer, &bench->view, &bench->quality, error))
        return false;
    return renderer_wait(error);
}

static bool draw_first_frame(Bench *bench, const Request *request, Error *error) {
    Request quick = *request;
    quick.load.wants_preview = true;
    Opening opening;
    if (!opening_start(&opening, &quick, OPEN_AT_ONCE, bench->log, error))
        return false;
    bool has_context = headless_open_egl(&bench->headless);
    bench->first = opening_finish(&opening, error);
    if (!bench->first)
        return false;
    if (!has_context && !headless_open(&bench->headless, error))
        return false;

    bench->renderer = renderer_create(&bench->first->scenery, error);
    if (!bench->renderer)
        return false;
    if (!renderer_read_shaders(bench->renderer, bench->options->shaders, SHADERS_STRICT, error))
        return false;
    bench->quality = quality_for(FOR_BENCH);
    aim_at(bench, bench->first);
    return draw_frame(bench, error);
}

static bool replace_preview(Bench *bench, const Request *request, Error *error) {
    Opening opening;
    if (!opening_start(&opening, request, OPEN_AT_ONCE, bench->log, error))
        return false;
    bench->whole = opening_finish(&opening, error);
    if (!bench->whole)
        return false;
    aim_at(bench, bench->whole);
    for (bool is_done = false; !is_done;)
        if (!renderer_change(bench->renderer, &bench->whole->scenery, &bench->view, &bench->quality,
                             &is_done, error))
            return false;
    project_close(bench->first);
    bench->first = NULL;
    return draw_frame(bench, error);
}

static bool settle(Bench *bench, const Request *request, Timings *timings, Error *error) {
    if (!draw_first_frame(bench, request, error))
        return false;
    timings->first_frame_ms = 1000 * system_process_seconds();
    if (bench->first->terrain.is_preview && !replace_preview(bench, request, error))
        return false;
    while (renderer_facts(bench->renderer).is_settling)
        if (!draw_frame(bench, error))
            return false;
    timings->settled_ms = 1000 * system_process_seconds();
    return true;
}

static bool sweep(Bench *bench, int frames, double *ms, double *triangles, Error *error) {
    bench->quality.is_progressive = false;
    for (int frame = 0; frame < frames; frame++) {
        bench->view.position = 1 + (double)frame / max_int(frames - 1, 1);
        double start_s = system_seconds();
        if (!draw_frame(bench, error))
            return false;
        ms[frame] = 1000 * (system_seconds() - start_s);
        triangles[frame] = (double)renderer_facts(bench->renderer).triangles;
    }
    return true;
}

static bool time_frames(Bench *bench, int frames, Timings *timings, Error *error) {
    double *ms = allocate(2 * (size_t)frames, sizeof *ms, error);
    if (!ms)
        return false;
    double *triangles = ms + frames;
    bool ok = sweep(bench, frames, ms, triangles, error);
    timings->median_ms = median_of(ms, frames);
    timings->p99_ms = ms[(int)ceil(0.99 * frames) - 1];
    timings->triangles = median_of(triangles, frames);
    free(ms);
    return ok;
}

// It starts half-way up from the plane, with the shaders compiled, as they are in a window that has
// been open for a few seconds.
static bool take_tour(Bench *bench, const Request *request, Timings *timings, Error *error) {
    bench->view.position = 0.5;
    do {
        if (!draw_frame(bench, error))
            return false;
    } while (renderer_facts(bench->renderer).is_settling);
    double start_s = system_seconds();
    while (!renderer_is_rehearsed(bench->renderer))
        renderer_rehearse(bench->renderer);
    timings->compiling_ms = 1000 * (system_seconds() - start_s);
    TourStart start = {.renderer = bench->renderer,
                       .project = bench->whole ? &bench->whole : &bench->first,
                       .request = request,
                       .view = bench->view,
                       .quality = bench->quality,
                       .speed = bench->options->speed};
    return renderer_wait(error) && tour_run(&start, &timings->tour, error);
}

bool bench_run(const Request *request, const ViewOptions *view, BenchOptions options,
               Timings *timings, Log *log, Error *error) {
    Bench bench = {.options = view, .log = log};
    bool ok = settle(&bench, request, timings, error);
    if (ok && options.tours)
        ok = take_tour(&bench, request, timings, error);
    if (ok)
        ok = time_frames(&bench, options.frames, timings, error);
    if (ok)
        snprintf(timings->renderer, sizeof timings->renderer, "%s", renderer_name());
    timings->peak_mib = system_peak_memory() / (1 << 20);
    bench_close(&bench);
    return ok;
}
