// It holds only what the viewer shows, and no folder of any file.
#include "jobs/parcel/contents.h"

#include "base/memory.h"
#include "jobs/parcel/parcel.h"

// The terrain

static void transfer_grid(Transfer *transfer, Grid *grid, int map_count) {
    int most_samples = MOST_PARCEL_SAMPLES / max_int(map_count, 1);
    transfer_int(transfer, &grid->cols, 2, most_samples / 2);
    transfer_int(transfer, &grid->rows, 2, most_samples / max_int(grid->cols, 1));
    transfer_doubles(transfer, grid->cell_x);
    transfer_doubles(transfer, grid->cell_z);
}

static void transfer_georef(Transfer *transfer, Georef *georef) {
    int kind = (int)georef->crs.kind;
    transfer_bool(transfer, &georef->is_placed);
    transfer_doubles(transfer, georef->to_map);
    transfer_int(transfer, &kind, CRS_NONE, CRS_GEOGRAPHIC);
    georef->crs.kind = (CrsKind)kind;
}

static void transfer_facts(Transfer *transfer, MapFacts *facts) {
    transfer_text(transfer, &facts->path);
    transfer_text(transfer, &facts->name);
    transfer_bytes(transfer, facts->date, sizeof facts->date - 1);
    transfer_doubles(transfer, facts->day);
}

static void transfer_terrain(Transfer *transfer, Terrain *terrain) {
    transfer_int(transfer, &terrain->map_count, 1, MAX_MAPS);
    transfer_grid(transfer, &terrain->grid, terrain->map_count);
    transfer_georef(transfer, &terrain->georef);
    transfer_doubles(transfer, terrain->to_whole);
    transfer_doubles(transfer, terrain->base_m);
    transfer_doubles(transfer, terrain->floor_m);
    transfer_doubles(transfer, terrain->lowest_m);
    transfer_doubles(transfer, terrain->lowest_ground_m);
    transfer_doubles(transfer, terrain->median_ground_m);
    transfer_doubles(transfer, terrain->top_m);
    transfer_bool(transfer, &terrain->cell_is_assumed);
    transfer_bool(transfer, &terrain->height_is_assumed);
    transfer_bool(transfer, &terrain->is_reduced);
    for (int map = 0; map < terrain->map_count; map++)
        transfer_facts(transfer, &terrain->facts[map]);
}

// What it is dressed in

static void transfer_names(Transfer *transfer, Request *request) {
    transfer_paths(transfer, &request->maps);
    transfer_paths(transfer, &request->materials.textures);
    transfer_paths(transfer, &request->materials.layers);
    transfer_paths(transfer, &request->materials.splat);
    transfer_paths(transfer, &request->materials.ramp);
}

static void transfer_ramp(Transfer *transfer, Ramp *ramp) {
    int count = (int)ramp->count;
    transfer_count(transfer, &count, sizeof(double));
    if (!transfer_follow(transfer, reserve(&ramp->stops, &ramp->capacity, (size_t)count,
                                           sizeof(RampStop), transfer->error)))
        return;
    ramp->count = (size_t)count;
    for (int i = 0; i < count; i++) {
        RampStop *stop = &ramp->stops[i];
        if (transfer_reads(transfer))
            *stop = (RampStop){.order = i};
        transfer_doubles(transfer, stop->value);
        transfer_bool(transfer, &stop->is_percent);
        transfer_bytes(transfer, stop->rgb, sizeof stop->rgb);
    }
}

static void transfer_materials(Transfer *transfer, Materials *materials) {
    transfer_int(transfer, &materials->drapes.count, 0, MAX_MAPS);
    for (int i = 0; i < materials->drapes.count; i++)
        transfer_photograph(transfer, &materials->drapes.pictures[i]);
    transfer_int(transfer, &materials->layer_count, 0, MAX_LAYERS);
    for (int i = 0; i < materials->layer_count; i++)
        transfer_photograph(transfer, &materials->layers[i]);
    transfer_exact_picture(transfer, &materials->splat);
    transfer_ramp(transfer, &materials->ramp);
}

// Zones and lines

// As floats, which place a point to a thousandth of a cell on the largest grid.
static void transfer_stroke(Transfer *transfer, Outline *outline, int index) {
    bool reads = transfer_reads(transfer);
    int count = reads ? 0 : outline->strokes[index].count;
    transfer_count(transfer, &count, 2 * sizeof(float));
    if (!transfer_expect(transfer, count > 0))
        return;
    Stroke *stroke =
        reads ? outline_add_stroke(outline, count, transfer->error) : &outline->strokes[index];
    if (!transfer_follow(transfer, stroke != NULL))
        return;
    transfer_bool(transfer, &stroke->is_hole);
    for (int i = 0; i < count; i++) {
        float point[2] = {(float)stroke->points[i].x, (float)stroke->points[i].y};
        transfer_bytes(transfer, point, sizeof point);
        stroke->points[i] = (Xy){point[0], point[1]};
    }
}

// NULL on failure.
static Outline *read_name(Transfer *transfer, Outlines *outlines) {
    char *name = NULL;
    transfer_text(transfer, &name);
    Outline *outline = name ? outlines_add(outlines, name, transfer->error) : NULL;
    free(name);
    return outline;
}

static void transfer_outline(Transfer *transfer, Outlines *outlines, int index) {
    Outline *outline =
        transfer_reads(transfer) ? read_name(transfer, outlines) : &outlines->items[index];
    if (!transfer_follow(transfer, outline != NULL))
        return;
    if (!transfer_reads(transfer))
        transfer_text(transfer, &outline->name);
    int strokes = outline->count;
    transfer_bool(transfer, &outline->is_line);
    transfer_count(transfer, &strokes, sizeof(int32_t));
    for (int i = 0; i < strokes && !transfer->has_failed; i++)
        transfer_stroke(transfer, outline, i);
    outline_settle(outline);
}

static void transfer_outlines(Transfer *transfer, Outlines *outlines) {
    int count = outlines->count;
    transfer_count(transfer, &count, sizeof(int32_t));
    for (int i = 0; i < count && !transfer->has_failed; i++)
        transfer_outline(transfer, outlines, i);
}

// Figures

static void transfer_change(Transfer *transfer, Change *change) {
    transfer_bytes(transfer, &change->samples, sizeof change->samples);
    transfer_doubles(transfer, change->loss_m3);
    transfer_doubles(transfer, change->gain_m3);
    transfer_doubles(transfer, change->area_m2);
    transfer_doubles(transfer, change->void_area_m2);
}

static void transfer_comparison(Transfer *transfer, Comparison *comparison, int zone_count) {
    transfer_change(transfer, &comparison->change);
    transfer_doubles(transfer, comparison->net_ci95_m3);
    transfer_bool(transfer, &comparison->stable.is_found);
    transfer_bool(transfer, &comparison->stable.is_doubtful);
    transfer_doubles(transfer, comparison->stable.loss_m3);
    transfer_doubles(transfer, comparison->stable.gain_m3);
    if (zone_count == 0 || transfer->has_failed)
        return;
    if (transfer_reads(transfer))
        comparison->zones = allocate((size_t)zone_count, sizeof(ZoneChange), transfer->error);
    if (!transfer_follow(transfer, comparison->zones != NULL))
        return;
    for (int i = 0; i < zone_count; i++) {
        transfer_change(transfer, &comparison->zones[i].change);
        transfer_doubles(transfer, comparison->zones[i].net_ci95_m3);
        transfer_doubles(transfer, comparison->zones[i].off_map_area_m2);
    }
}

static void transfer_findings(Transfer *transfer, Project *project, size_t index) {
    const Terrain *terrain = &project->terrain;
    MapPair maps = transfer_reads(transfer) ? (MapPair){0} : project->measured.pairs[index].maps;
    transfer_int(transfer, &maps.before, TOES_PAIR.before, terrain->map_count - 1);
    transfer_int(transfer, &maps.after, 0, terrain->map_count - 1);
    if (transfer_reads(transfer))
        transfer_expect(transfer, !measurements_find(&project->measured, maps));
    if (transfer->has_failed)
        return;
    Findings *findings = measurements_add(&project->measured, maps, transfer->error);
    if (!transfer_follow(transfer, findings != NULL))
        return;
    findings->is_settled = findings->has_scale = findings->has_peaks = true;
    transfer_doubles(transfer, findings->scale);
    transfer_bool(transfer, &findings->has_figures);
    if (findings->has_figures)
        transfer_comparison(transfer, &findings->comparison, project->zones.count);
    for (PeakKind kind = 0; kind < PEAK_KINDS; kind++) {
        Peak *peak = &findings->peaks[kind];
        transfer_doubles(transfer, peak->change_m);
        transfer_int(transfer, &peak->col, 0, terrain->grid.cols - 1);
        transfer_int(transfer, &peak->row, 0, terrain->grid.rows - 1);
    }
}

static void transfer_measurements(Transfer *transfer, Project *project) {
    Measurements *measured = &project->measured;
    int count = (int)measured->count;
    transfer_int(transfer, &count, 0, MAX_MAPS);
    for (size_t i = 0; i < (size_t)count; i++)
        transfer_findings(transfer, project, i);
    for (int map = 0; map < project->terrain.map_count; map++) {
        transfer_doubles(transfer, measured->steep_deg[map]);
        transfer_doubles(transfer, measured->steep_shares[map]);
    }
}

void transfer_contents(Transfer *transfer, Project *project) {
    transfer_terrain(transfer, &project->terrain);
    transfer_names(transfer, &project->request);
    transfer_outlines(transfer, &project->zones);
    transfer_outlines(transfer, &project->lines);
    transfer_measurements(transfer, project);
    transfer_materials(transfer, &project->materials);
}
