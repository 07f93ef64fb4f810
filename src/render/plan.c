#include "render/plan.h"

#include "base/memory.h"
#include "platform/system.h"

// How long a progressive frame waits for tiles, and how long it then spends on uploading. With a
// map that was not fetched ahead it would be drawn from next to nothing, so there a stall is the
// lesser evil.
static const double PATIENCE_S = 0.004, NEW_MAP_PATIENCE_S = 0.15, UPLOADS_S = 0.002;

Plan *plan_create(const Scenery *scenery, Error *error) {
    Plan *plan = allocate(1, sizeof *plan, error);
    if (!plan)
        return NULL;
    plan->scenery = scenery;
    plan->fetcher.pyramid = &scenery->pyramid;
    return plan;
}

void plan_free(Plan *plan) {
    if (!plan)
        return;
    fetcher_free(&plan->fetcher);
    lod_free(&plan->lod);
    gpu_tiles_free(&plan->gpu);
    walls_free(&plan->walls);
    borders_free(&plan->borders);
    free(plan);
}

// Each step of a plan works with the tiles at hand, and leaves those that it missed in the fetcher.
typedef bool Step(Plan *plan, const Shot *shot, Error *error);

static bool choose_patches(Plan *plan, const Shot *shot, Error *error) {
    gpu_tiles_choose_maps(&plan->gpu, &plan->pose);
    MapPair maps = plan->gpu.maps;
    Pages *pages = &plan->lod.pages;
    pages->companion = maps.before == plan->pose.maps[0] ? maps.after : maps.before;
    pages->has_companion = pages->companion != plan->pose.maps[1];
    return lod_select(&plan->lod, &plan->fetcher, shot, error);
}

static bool assign_tiles(Plan *plan, const Shot *shot, Error *error) {
    plan->gpu.wants_change = modes[shot->view->mode].compares;
    plan->gpu.compared = view_pair(shot->view, plan->scenery->terrain->map_count);
    plan->gpu.earlier = view_growth(shot->view, plan->scenery->terrain->map_count).earlier;
    if (!gpu_tiles_assign(&plan->gpu, &plan->lod, &plan->fetcher, shot->quality, error))
        return false;
    plan->is_loading |= plan->gpu.is_behind;
    return true;
}

static bool build_walls(Plan *plan, const Shot *shot, Error *error) {
    return walls_build(&plan->walls, &plan->lod, &plan->fetcher, shot->view, error);
}

// Repeats a step until it misses nothing, or time is up.
static bool settle(Plan *plan, Step *step, const Shot *shot, double deadline_s, Error *error) {
    Fetcher *fetcher = &plan->fetcher;
    for (;;) {
        fetcher->missed.count = 0;
        if (!step(plan, shot, error))
            return false;
        if (fetcher->missed.count == 0 || (plan->has_failed && shot->quality->is_progressive))
            return true;
        double left_s = deadline_s - system_seconds();
        bool has_more;
        if (!fetcher_load(fetcher, left_s, &has_more, error)) {
            plan->has_failed = true;
            return false;
        }
        if (!has_more || left_s <= 0) {
            plan->is_loading = true;
            return true;
        }
    }
}

static bool has_map(const Pose *pose, int map) {
    return pose->maps[0] == map || pose->maps[1] == map;
}

static double patience_s(const Plan *plan, const Pose *pose, const Quality *quality) {
    if (!quality->is_progressive)
        return INFINITY;
    bool is_known =
        plan->is_made && has_map(&plan->pose, pose->maps[0]) && has_map(&plan->pose, pose->maps[1]);
    return is_known || plan->is_unseen ? PATIENCE_S : NEW_MAP_PATIENCE_S;
}

// Within the room that the GPU has been found to have. A still is cut into smaller parts instead.
static Quality affordable(const Plan *plan, const Quality *wanted) {
    Quality quality = *wanted;
    size_t tiles = 2 * plan->gpu.room;
    if (tiles == 0 || !quality.is_progressive)
        return quality;
    if (quality.most_tiles == 0 || quality.most_tiles > tiles)
        quality.most_tiles = tiles;
    if (quality.most_triangles > 0 && quality.most_pages > tiles / 2)
        quality.most_pages = tiles / 2 + 1;
    return quality;
}

bool plan_make(Plan *plan, const Shot *wanted, Error *error) {
    Quality quality = affordable(plan, wanted->quality);
    const Shot *shot = &(Shot){.view = wanted->view, .part = wanted->part, .quality = &quality};
    Pose pose = view_surface(shot->view, plan->scenery->terrain).pose;
    double deadline_s = system_seconds() + patience_s(plan, &pose, &quality);
    // Once there is a picture, only the shape is worth a stall, and not the shading.
    double tiles_deadline_s =
        plan->is_made && quality.is_progressive ? system_seconds() + PATIENCE_S : deadline_s;
    fetcher_end_frame(&plan->fetcher);
    if (!quality.is_refined) // or the bands would drive out the tiles of the live frame
        gpu_tiles_end_frame(&plan->gpu);
    plan->fetcher.is_ahead = plan->is_unseen;
    plan->pose = pose;
    plan->is_made = true;
    plan->is_loading = false;
    if (!settle(plan, choose_patches, shot, deadline_s, error))
        return false;
    if (plan->lod.is_overflowing && !shot->quality->is_progressive)
        return true; // it will be drawn in smaller parts
    if (!borders_sort(&plan->borders, &plan->lod, plan->scenery, shot, error))
        return false;
    if (!settle(plan, build_walls, shot, deadline_s, error))
        return false;
    plan->gpu.uploads_until_s = fmax(tiles_deadline_s, system_seconds()) + UPLOADS_S;
    return settle(plan, assign_tiles, shot, tiles_deadline_s, error);
}

bool plan_prefetch(Plan *plan, int map, Error *error) {
    if (plan->is_loading || plan->has_failed || has_map(&plan->pose, map))
        return true;
    Fetcher *fetcher = &plan->fetcher;
    fetcher->is_ahead = true;
    const Pages *pages = &plan->lod.pages;
    for (size_t i = 0; i < pages->count; i++) {
        TileKey key = {.map = map, .id = pages->items[i]->id};
        const Tile *unused;
        if (pages->items[i]->tiles[0] && !fetcher_hold(fetcher, key, false, &unused, error))
            return false;
    }
    plan->gpu.uploads_until_s = system_seconds() + UPLOADS_S;
    if (!gpu_tiles_prefetch(&plan->gpu, fetcher, &plan->pose, map, error))
        return false;
    bool has_more;
    plan->has_failed = !fetcher_load(fetcher, 0, &has_more, error);
    return !plan->has_failed;
}
