// Makes the small copy of a project. Its grid has the same centre and its cells cover the same
// ground, so a point of the world is the same place in both.
#include "base/memory.h"
#include "jobs/parcel/parcel.h"
#include "jobs/parcel/shrink.h"
#include "measure/steepness.h"

typedef struct {
    const Project *whole;
    Project *sealed;
    Affine to_whole, from_whole; // columns and rows
    Outlines zones;              // those that reach the maps, on the whole grid
    Progress *progress;
} Sealing;

// The terrain

static void copy_frame(Sealing *sealing, int most_side) {
    const Terrain *whole = &sealing->whole->terrain;
    Grid grid = grid_shrunk_to(most_side, whole->grid.cols, whole->grid.rows);
    Xy step = {(double)whole->grid.cols / grid.cols, (double)whole->grid.rows / grid.rows};
    grid.cell_x = whole->grid.cell_x * step.x;
    grid.cell_z = whole->grid.cell_z * step.y;
    sealing->to_whole = (Affine){
        .origin = {(step.x - 1) / 2, (step.y - 1) / 2}, .per_col.x = step.x, .per_row.y = step.y};
    sealing->from_whole = affine_invert(&sealing->to_whole);
    sealing->sealed->terrain =
        (Terrain){.grid = grid,
                  .map_count = whole->map_count,
                  .base_m = whole->base_m,
                  .georef = {.is_placed = whole->georef.is_placed,
                             .to_map = affine_compose(&whole->georef.to_map, &sealing->to_whole),
                             .crs.kind = whole->georef.crs.kind},
                  .to_whole = affine_compose(&whole->to_whole, &sealing->to_whole),
                  .cell_is_assumed = whole->cell_is_assumed,
                  .height_is_assumed = whole->height_is_assumed,
                  .is_reduced = step.x > 1 || step.y > 1,
                  .floor_m = whole->floor_m,
                  .lowest_m = whole->lowest_m,
                  .top_m = whole->top_m,
                  .lowest_ground_m = whole->lowest_ground_m,
                  .median_ground_m = whole->median_ground_m};
}

static bool copy_map(const Sealing *sealing, int map, Error *error) {
    const Terrain *whole = &sealing->whole->terrain;
    Terrain *terrain = &sealing->sealed->terrain;
    const MapFacts *from = &whole->facts[map];
    MapFacts *facts = &terrain->facts[map];
    *facts = (MapFacts){.path = text_copy(path_name(from->path)),
                        .name = text_copy(from->name),
                        .day = from->day,
                        .step_m = from->step_m,
                        .voids = from->voids};
    text_append(facts->date, sizeof facts->date, "%s", from->date);
    if (!facts->path || !facts->name)
        return fail_memory(error);
    terrain->held[map] =
        shrink_map(whole, map, &terrain->grid, &sealing->to_whole, sealing->progress, error);
    return terrain->held[map] != NULL;
}

static bool copy_maps(const Sealing *sealing, Error *error) {
    progress_begin(sealing->progress, "Packing");
    for (int map = 0; map < sealing->whole->terrain.map_count; map++)
        if (!copy_map(sealing, map, error))
            return false;
    progress_end(sealing->progress);
    return true;
}

// What it is dressed in

static bool copy_names(Paths *names, const Paths *paths, Error *error) {
    for (int i = 0; i < paths->count; i++)
        if (!paths_add(names, path_name(paths->items[i]), error))
            return false;
    return true;
}

static bool copy_request(Request *copy, const Request *request, Error *error) {
    const MaterialFiles *files = &request->materials;
    return copy_names(&copy->maps, &request->maps, error) &&
           copy_names(&copy->materials.textures, &files->textures, error) &&
           copy_names(&copy->materials.layers, &files->layers, error) &&
           copy_names(&copy->materials.splat, &files->splat, error) &&
           copy_names(&copy->materials.ramp, &files->ramp, error);
}

static bool copy_ramp(Ramp *copy, const Ramp *ramp, Error *error) {
    if (!reserve(&copy->stops, &copy->capacity, ramp->count, sizeof(RampStop), error))
        return false;
    for (; copy->count < ramp->count; copy->count++)
        copy->stops[copy->count] = ramp->stops[copy->count];
    return true;
}

// The drapes together get as many pixels as the maps may have samples.
static bool copy_materials(const Sealing *sealing, Error *error) {
    const Materials *from = &sealing->whole->materials;
    Materials *materials = &sealing->sealed->materials;
    const Terrain *terrain = &sealing->sealed->terrain;
    double pixels = fmax((double)grid_samples(&terrain->grid) * terrain->map_count, PARCEL_SAMPLES);
    Trim trim = {.x = sealing->to_whole.origin.x / (sealing->whole->terrain.grid.cols - 1),
                 .y = sealing->to_whole.origin.y / (sealing->whole->terrain.grid.rows - 1)};
    materials->drapes.count = from->drapes.count;
    for (int i = 0; i < from->drapes.count; i++)
        if (!shrink_drape(&materials->drapes.pictures[i], &from->drapes.pictures[i], trim,
                          pixels / from->drapes.count, error))
            return false;
    materials->layer_count = from->layer_count;
    for (int i = 0; i < from->layer_count; i++)
        if (!shrink_layer(&materials->layers[i], &from->layers[i], pixels / 8, error))
            return false;
    if (from->splat.samples &&
        !shrink_drape(&materials->splat, &from->splat, trim, pixels / 8, error))
        return false;
    return copy_ramp(&materials->ramp, &from->ramp, error);
}

// Zones and lines

static void move_outlines(Outlines *outlines, const Affine *move) {
    for (int i = 0; i < outlines->count; i++) {
        Outline *outline = &outlines->items[i];
        for (Stroke *stroke = outline->strokes; stroke < outline->strokes + outline->count;
             stroke++)
            for (int at = 0; at < stroke->count; at++)
                stroke->points[at] = affine_apply(move, stroke->points[at]);
        outline_settle(outline);
    }
}

// Zones that a crop has left out may be somebody else's business.
static bool copy_outlines(Sealing *sealing, Error *error) {
    const Project *whole = sealing->whole;
    Project *sealed = sealing->sealed;
    for (int i = 0; i < whole->zones.count; i++) {
        const Outline *zone = &whole->zones.items[i];
        bool is_on_maps = region_samples(zone_reach(zone, grid_region(&whole->terrain.grid))) > 0;
        if (is_on_maps && !outlines_add_copy(&sealing->zones, zone, error))
            return false;
    }
    if (!outlines_add_all(&sealed->zones, &sealing->zones, error))
        return false;
    if (!drawing_place(&whole->drawing, OUTLINE_LINES, &whole->terrain, &sealed->lines, error))
        return false;
    move_outlines(&sealed->zones, &sealing->from_whole);
    move_outlines(&sealed->lines, &sealing->from_whole);
    sealed->filed_zone_count = sealed->zones.count;
    return true;
}

// Figures

static void move_peak(Peak *peak, const Sealing *sealing) {
    const Grid *grid = &sealing->sealed->terrain.grid;
    Xy at = affine_apply(&sealing->from_whole, (Xy){peak->col, peak->row});
    peak->col = clamp_int((int)lround(at.x), 0, grid->cols - 1);
    peak->row = clamp_int((int)lround(at.y), 0, grid->rows - 1);
}

static bool measure_pair(const Sealing *sealing, MapPair maps, Error *error) {
    const Project *whole = sealing->whole;
    Findings *findings = measurements_add(&sealing->sealed->measured, maps, error);
    if (!findings)
        return false;
    Comparison *comparison = &findings->comparison;
    if (!project_compare(whole, maps, &sealing->zones, comparison, sealing->progress, error))
        return false;
    findings->has_figures = comparison->change.samples > 0;
    findings->scale = scale_fitted_to(&comparison->change);
    if (map_pair_same(maps, TOES_PAIR))
        return true;
    Pair pair = {.terrain = &whole->terrain, .before = maps.before, .after = maps.after};
    if (!peaks_find(findings->peaks, &pair, sealing->progress, error))
        return false;
    for (PeakKind kind = 0; kind < PEAK_KINDS; kind++)
        move_peak(&findings->peaks[kind], sealing);
    return true;
}

static bool measure(const Sealing *sealing, const View *view, Error *error) {
    const Terrain *terrain = &sealing->whole->terrain;
    MapPair pairs[MAX_MAPS];
    int count = view_pairs(view, terrain->map_count, pairs);
    bool has_drawn_zone = sealing->whole->zones.count > sealing->whole->filed_zone_count;
    if (terrain->map_count == 1 && has_drawn_zone && sealing->zones.count > 0)
        pairs[count++] = TOES_PAIR; // as in the window
    for (int i = 0; i < count; i++)
        if (!measure_pair(sealing, pairs[i], error))
            return false;
    Measurements *measured = &sealing->sealed->measured;
    for (int map = 0; view->walkable_deg > 0 && map < terrain->map_count; map++) {
        measured->steep_deg[map] = view->walkable_deg;
        if (!steep_share_measure(&measured->steep_shares[map], terrain, map, view->walkable_deg,
                                 sealing->progress, error))
            return false;
    }
    return true;
}

Project *project_seal(const Project *project, const View *view, int most_side, Log *log,
                      Error *error) {
    Project *sealed = allocate(1, sizeof *sealed, error);
    if (!sealed)
        return NULL;
    sealed->is_sealed = true;
    Sealing sealing = {.whole = project, .sealed = sealed, .progress = &log->progress};
    copy_frame(&sealing, most_side);
    bool ok = copy_request(&sealed->request, &project->request, error) &&
              copy_maps(&sealing, error) && copy_materials(&sealing, error) &&
              copy_outlines(&sealing, error) && measure(&sealing, view, error);
    outlines_free(&sealing.zones);
    if (ok)
        return sealed;
    project_close(sealed);
    return NULL;
}
