// Flying to the pair's largest loss or gain.
#include "base/units.h"
#include "ui/readout.h"
#include "viewer/state.h"

static const double PIN_S = 10;

// How far off the flight ends: a share of the terrain's longer side, but no more than so many
// cells.
static const double SIDES_AWAY = 0.45, MOST_CELLS_AWAY = 400;

// The timeline rests at the end of its step, so that the pair stays the same and the change shows.
void pin_seek(Viewer *viewer, PeakKind kind) {
    Visit *visit = &viewer->visit;
    timeline_seek(&visit->timeline, view_pair(&visit->view, visit->timeline.map_count).after + 1);
    viewer->pin = (Pin){.is_sought = true, .kind = kind};
}

void pin_update(Viewer *viewer) {
    Pin *pin = &viewer->pin;
    Visit *visit = &viewer->visit;
    const Terrain *terrain = &visit->project->terrain;
    const Findings *findings = measurer_findings(&viewer->measurer, &visit->view, terrain);
    if (!pin->is_sought || !findings || !findings->has_peaks)
        return;
    pin->is_sought = false;
    Peak peak = findings->peaks[pin->kind];
    const char *word = pin->kind == PEAK_LOSS ? "loss" : "gain";
    if (peak.change_m == 0) {
        viewer_flash(viewer, "there is no %s", word);
        return;
    }
    const Grid *grid = &terrain->grid;
    Surface surface = surface_at(terrain, findings->maps.after + 1, visit->view.exaggeration);
    pin->place = (Vec3){grid_x(grid, peak.col), 0, grid_z(grid, peak.row)};
    surface_peek(&surface, (Region){peak.col, peak.row, 1, 1}, &pin->place.y);
    if (isnan(pin->place.y))
        pin->place.y = terrain->floor_m;
    snprintf(pin->text, sizeof pin->text, "Most %s: %s m", word,
             fixed_text(peak.change_m, readout_decimals(terrain), true).text);
    pin->until_s = glfwGetTime() + PIN_S;
    visit->walking = false;
    visit_fly_to(visit, pin->place,
                 fmin(SIDES_AWAY * grid_longer_side_m(grid), MOST_CELLS_AWAY * grid->cell_x));
    viewer->needs_frame = true;
}
