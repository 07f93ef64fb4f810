#include "jobs/align.h"

// A map of change is drawn on the map before, so it follows that one, and has its lift from it.
static bool fit_moves(Project *project, Move *moves, Log *log, Error *error) {
    const Terrain *terrain = &project->terrain;
    Candidates ground = project_ground(project);
    Fit fit = (Fit)project->request.load.survey.fit;
    project->alignments[0] = (Alignment){.before = {NAN, NAN}, .after = {NAN, NAN}};
    for (int map = 1; map < terrain->map_count; map++) {
        Alignment *alignment = &project->alignments[map];
        if (terrain->facts[map].is_change) {
            *alignment = project->alignments[map - 1];
            alignment->stable = (Stable){0};
            moves[map].shift = alignment->move.shift;
            notices_add(&log->notices,
                        "%s: is a change to the map before, so it moves with that one",
                        terrain->facts[map].path);
            continue;
        }
        if (!alignment_fit(alignment, terrain, map, &ground, fit, log, error))
            return false;
        moves[map] = alignment->move;
    }
    return true;
}

static bool any_moves(const Move *moves, int count) {
    for (int map = 0; map < count; map++)
        if (moves[map].shift.x != 0 || moves[map].shift.y != 0 || !plane_is_zero(&moves[map].lift))
            return true;
    return false;
}

static bool load_moved(Project *project, const Move *moves, Log *log, Error *error) {
    Terrain *terrain = &project->terrain;
    Grid grid = terrain->grid;
    LoadOptions options = project->request.load;
    options.moves = moves;
    terrain_free(terrain);

    Notices told = log->notices; // the same again are not wanted
    log->notices = (Notices){0};
    bool ok = terrain_load(terrain, &project->request.maps, &options, log, error);
    notices_free(&log->notices);
    log->notices = told;
    if (!ok)
        return false;
    if (terrain->grid.cols != grid.cols || terrain->grid.rows != grid.rows)
        return fail(error, "%s: a map changed while it was being aligned", terrain->facts[0].path);
    return true;
}

bool align_project(Project *project, Log *log, Error *error) {
    Move moves[MAX_MAPS] = {0};
    if (!fit_moves(project, moves, log, error))
        return false;
    project->is_aligned = true;
    return !any_moves(moves, project->terrain.map_count) || load_moved(project, moves, log, error);
}
