#include "viewer/measurer.h"

#include "measure/steepness.h"

// The worker

static bool run_job(Measurer *measurer) {
    const Project *project = measurer->project;
    MapPair maps = measurer->job.maps;
    Progress *progress = &measurer->progress;
    Error *error = &measurer->error;
    if (measurer->job.kind == JOB_STEEP)
        return steep_share_measure(&measurer->found_share, &project->terrain, maps.after,
                                   measurer->job.limit_deg, progress, error);
    if (measurer->job.kind == JOB_PEAKS) {
        Pair pair = {.terrain = &project->terrain, .before = maps.before, .after = maps.after};
        return peaks_find(measurer->found.peaks, &pair, progress, error);
    }
    return project_compare(project, maps, &measurer->zones, &measurer->found.comparison, progress,
                           error);
}

static void work(void *context) {
    Measurer *measurer = context;
    measurer->is_ok = measurer->is_ok && run_job(measurer);
}

// Choosing jobs

static MapPair measured_pair(const View *view, const Terrain *terrain) {
    return terrain->map_count > 1 ? view_pair(view, terrain->map_count) : TOES_PAIR;
}

const Findings *measurer_findings(const Measurer *measurer, const View *view,
                                  const Terrain *terrain) {
    return measurements_find(&measurer->known, measured_pair(view, terrain));
}

static bool is_settled(const Measurer *measurer, MapPair maps) {
    const Findings *findings = measurements_find(&measurer->known, maps);
    return findings && findings->is_settled;
}

static bool lacks_steep_share(const Measurer *measurer, const View *view, int map) {
    return view_tells_steep_share(view) && measurer->known.steep_deg[map] != view->walkable_deg;
}

static MeasuringJob steep_job(const View *view, int map) {
    return (MeasuringJob){.kind = JOB_STEEP, .maps.after = map, .limit_deg = view->walkable_deg};
}

// What is on show comes first, and then the rest in the order of playback.
static MeasuringJob next_job(const Measurer *measurer, const Project *project, const View *view,
                             bool wants_peaks) {
    int maps = project->terrain.map_count, nearest = view_nearest_map(view, maps);
    MapPair shown = measured_pair(view, &project->terrain);
    const Findings *findings = measurements_find(&measurer->known, shown);
    if (wants_peaks && !(findings && findings->has_peaks))
        return (MeasuringJob){.kind = JOB_PEAKS, .maps = shown};
    if (lacks_steep_share(measurer, view, nearest))
        return steep_job(view, nearest);
    bool has_drawn_zone = project->zones.count > project->filed_zone_count;
    if ((maps > 1 || has_drawn_zone) && !is_settled(measurer, shown))
        return (MeasuringJob){.kind = JOB_COMPARE, .maps = shown};
    MapPair pairs[MAX_MAPS];
    int count = view_pairs(view, maps, pairs);
    for (int i = 0; i < count; i++) {
        MapPair pair = pairs[(view_step(view, maps) + i) % count];
        if (!is_settled(measurer, pair))
            return (MeasuringJob){.kind = JOB_COMPARE, .maps = pair};
    }
    for (int map = 0; map < maps; map++)
        if (lacks_steep_share(measurer, view, map))
            return steep_job(view, map);
    return (MeasuringJob){.kind = JOB_NONE};
}

void measurer_pursue(Measurer *measurer, const Project *project, const View *view,
                     bool wants_peaks) {
    MeasuringJob job = next_job(measurer, project, view, wants_peaks);
    const MeasuringJob *running = &measurer->job;
    if (measurer_is_busy(measurer)) {
        bool is_outdated = running->kind == JOB_STEEP && running->limit_deg != view->walkable_deg;
        if (is_outdated || (job.kind == JOB_PEAKS && running->kind != JOB_PEAKS))
            measurer_cancel(measurer);
        return;
    }
    if (job.kind == JOB_NONE)
        return;
    measurer->job = job;
    measurer->project = project;
    measurer->progress = (Progress){.is_cancelled = false};
    measurer->is_ok = job.kind != JOB_COMPARE ||
                      outlines_add_all(&measurer->zones, &project->zones, &measurer->error);
    task_start(&measurer->task, work, measurer);
}

// Results

void measurer_adopt(Measurer *measurer, Measurements *measured) {
    measurer->known = *measured;
    *measured = (Measurements){0};
}

// A job that failed counts as done, so that it is not tried for ever.
static bool keep_result(Measurer *measurer, Error *error) {
    MeasuringJob job = measurer->job;
    if (job.kind == JOB_STEEP) {
        measurer->known.steep_deg[job.maps.after] = job.limit_deg;
        measurer->known.steep_shares[job.maps.after] =
            measurer->is_ok ? measurer->found_share : NAN;
        return true;
    }
    Findings *findings = measurements_add(&measurer->known, job.maps, error);
    if (!findings)
        return false;
    if (job.kind == JOB_PEAKS) {
        findings->has_peaks = true;
        if (measurer->is_ok)
            memcpy(findings->peaks, measurer->found.peaks, sizeof findings->peaks);
        return true;
    }
    comparison_free(&findings->comparison);
    findings->comparison = measurer->found.comparison;
    measurer->found.comparison = (Comparison){0};
    findings->is_settled = findings->has_scale = true;
    findings->has_figures = measurer->is_ok;
    if (measurer->is_ok)
        findings->scale = scale_fitted_to(&findings->comparison.change);
    return true;
}

static void end_job(Measurer *measurer) {
    comparison_free(&measurer->found.comparison);
    outlines_free(&measurer->zones);
    measurer->job.kind = JOB_NONE;
}

bool measurer_collect(Measurer *measurer, bool *has_news, Error *error) {
    *has_news = false;
    if (!measurer_is_busy(measurer) || !measurer->task.is_done)
        return true;
    task_finish(&measurer->task);
    *has_news = !measurer->progress.is_cancelled;
    *error = measurer->error;
    bool ok = !*has_news || (keep_result(measurer, error) && measurer->is_ok);
    end_job(measurer);
    return ok;
}

bool measurer_has_served(const Measurer *measurer, const View *view, const Terrain *terrain) {
    MapPair pairs[MAX_MAPS];
    int count = view_wants_fit(view) ? view_pairs(view, terrain->map_count, pairs) : 0;
    for (int i = 0; i < count; i++) {
        const Findings *findings = measurements_find(&measurer->known, pairs[i]);
        if (!findings || !findings->has_scale)
            return false;
    }
    return !lacks_steep_share(measurer, view, view_nearest_map(view, terrain->map_count));
}

// Until a pair is measured there is a stand-in, which the legend states as truly as any other.
static ChangeScale fitted_scale(const Measurer *measurer, const View *view,
                                const Terrain *terrain) {
    MapPair pairs[MAX_MAPS];
    int count = view_pairs(view, terrain->map_count, pairs);
    ChangeScale scale = {0};
    bool has_measured = false;
    for (int i = 0; i < count; i++) {
        const Findings *findings = measurements_find(&measurer->known, pairs[i]);
        if (!findings || !findings->has_scale)
            continue;
        scale = change_scale_joined(scale, findings->scale);
        has_measured = true;
    }
    if (has_measured)
        return scale;
    double relief_m = fmax(terrain_relief_m(terrain), 1e-3);
    return measurer->stand_in.gain_m > 0 ? measurer->stand_in
                                         : change_scale_fitted(relief_m / 200, relief_m / 4);
}

void measurer_fill_view(const Measurer *measurer, View *view, const Terrain *terrain) {
    view->fitted = fitted_scale(measurer, view, terrain);
    for (int map = 0; map < terrain->map_count; map++) {
        bool is_known = measurer->known.steep_deg[map] == view->walkable_deg;
        view->steep_shares[map] = is_known ? measurer->known.steep_shares[map] : NAN;
    }
}

void measurer_cancel(Measurer *measurer) {
    measurer->progress.is_cancelled = true;
}

void measurer_forget_zones(Measurer *measurer) {
    if (measurer->job.kind == JOB_COMPARE)
        measurer_cancel(measurer);
    for (size_t i = 0; i < measurer->known.count; i++)
        measurer->known.pairs[i].is_settled = measurer->known.pairs[i].has_figures = false;
}

void measurer_free(Measurer *measurer) {
    task_finish(&measurer->task);
    end_job(measurer);
    measurements_free(&measurer->known);
    *measurer = (Measurer){0};
}
