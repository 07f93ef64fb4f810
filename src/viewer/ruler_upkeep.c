// Keeps what depends on the drawing in step with it: the profile, the project's zones, any
// alignment, and the knowledge of whether it is saved.
#include "base/memory.h"
#include "terrain/coordinates.h"
#include "viewer/state.h"

// The plot has no more pixels than this, and a long line on a large map is read from the disk.
enum { MOST_STATIONS = 400 };

// A line that cannot be measured, such as one of no length, is left with no profile.
static void measure_line(Viewer *viewer, const Xy *points, int count) {
    const Terrain *terrain = &viewer->visit.project->terrain;
    Route route = {.points = points, .count = count, .to_coordinates = coordinates_of_map(terrain)};
    Track track;
    Error ignored;
    if (track_measure(&track, terrain, &route, &ignored)) {
        double cell_m = fmin(terrain->grid.cell_x, terrain->grid.cell_z);
        double step_m = fmax(cell_m, track_length_m(&track) / MOST_STATIONS);
        if (!profile_measure(&viewer->ruler.profile, terrain, &route, step_m, NULL, &ignored))
            profile_free(&viewer->ruler.profile);
    }
    track_free(&track);
}

// While a line is open it ends at the pointer, so that its figures follow the mouse.
static void update_profile(Viewer *viewer) {
    Ruler *ruler = &viewer->ruler;
    Outline *line = ruler_shape(viewer);
    bool follows_pointer = ruler->is_open && viewer->needs_frame;
    if (!ruler->is_profile_stale && !follows_pointer)
        return;
    ruler->is_profile_stale = false;
    profile_free(&ruler->profile);
    if (!line || !line->is_line || viewer->visit.project->terrain.is_preview)
        return;
    int count = line->strokes[0].count;
    Error ignored;
    Xy *points = allocate((size_t)count + 1, sizeof *points, &ignored);
    if (!points)
        return;
    memcpy(points, line->strokes[0].points, (size_t)count * sizeof *points);
    if (ruler->is_open && !mouse_hotspot(viewer) && mouse_is_on_picture(viewer))
        count += ruler_pick(viewer, &points[count]);
    if (count >= 2)
        measure_line(viewer, points, count);
    free(points);
}

// Zones are left out of the ground that an alignment rests on, so it is fitted again when one
// moves.
void ruler_update(Viewer *viewer) {
    Ruler *ruler = &viewer->ruler;
    Project *project = viewer->visit.project;
    update_profile(viewer);
    if (ruler->moved_zones) {
        measurer_forget_zones(&viewer->measurer);
        ruler->owes_alignment = settings_now(viewer).options.load.survey.aligns;
        ruler->is_misaligned = project->is_aligned;
        ruler->moved_zones = false;
    }
    if (ruler->is_ahead && !viewer->screenshot.context) {
        Error error;
        if (!project_follow_drawing(project, &error))
            viewer_tell_error(viewer, &error, false);
        ruler->is_ahead = false;
        viewer->needs_frame = true;
        viewer->picture.is_current = false;
    }
    if (ruler->owes_alignment && viewer->mouse.drag != DRAG_HOTSPOT) {
        Settings settings = settings_now(viewer);
        loading_adjust(viewer, &settings.options.load);
        ruler->owes_alignment = false;
    }
}

bool ruler_is_settled(const Viewer *viewer) {
    const Ruler *ruler = &viewer->ruler;
    return !ruler->is_ahead && !ruler->is_misaligned;
}

// Saving and loading

bool ruler_is_saved(const Viewer *viewer) {
    return drawing_same(ruler_drawing(viewer), &viewer->ruler.saved, OUTLINE_BOTH);
}

void ruler_mark_saved(Viewer *viewer) {
    Error ignored; // it then counts as not saved
    drawing_free(&viewer->ruler.saved);
    if (!drawing_copy(&viewer->ruler.saved, ruler_drawing(viewer), &ignored))
        drawing_free(&viewer->ruler.saved);
}

bool ruler_may_discard(Viewer *viewer, Deed deed) {
    Ruler *ruler = &viewer->ruler;
    if (!viewer->visit.project || ruler_drawing(viewer)->shapes.count == 0 ||
        ruler_is_saved(viewer))
        return true;
    if (ruler->warned_of == deed && glfwGetTime() < ruler->warned_until_s)
        return true;
    ruler->warned_of = deed;
    ruler->warned_until_s = glfwGetTime() + MESSAGE_S;
    viewer->hides_overlay = false;
    viewer_tell(viewer,
                "what you drew is not saved; save the scene (Ctrl+S), or %s again to lose it",
                deed == DEED_QUIT ? "quit" : "open");
    return false;
}

void ruler_prolong_warning(Ruler *ruler, Deed deed) {
    if (ruler->warned_of == deed && ruler->warned_until_s > 0)
        ruler->warned_until_s = glfwGetTime() + MESSAGE_S;
}

void ruler_reset(Viewer *viewer) {
    ruler_free(&viewer->ruler);
    ruler_mark_saved(viewer);
    ruler_select(viewer, ruler_drawing(viewer)->shapes.count - 1);
}

// The project came with a copy, but the user may have drawn on since that was made.
void ruler_carry(Viewer *viewer, Drawing *old) {
    Ruler *ruler = &viewer->ruler;
    const Terrain *terrain = &viewer->visit.project->terrain;
    drawing_carry(old, terrain);
    for (int i = 0; i < ruler->undo_count; i++)
        drawing_carry(&ruler->undos[i].drawing, terrain);
    ruler->is_misaligned = false;
    ruler->moved_zones = !drawing_same(old, ruler_drawing(viewer), OUTLINE_POLYGONS);
    drawing_free(ruler_drawing(viewer));
    *ruler_drawing(viewer) = *old;
    *old = (Drawing){0};
    profile_free(&ruler->profile);
    ruler->is_ahead = ruler->is_profile_stale = true;
}

void ruler_free(Ruler *ruler) {
    for (int i = 0; i < ruler->undo_count; i++)
        drawing_free(&ruler->undos[i].drawing);
    drawing_free(&ruler->saved);
    profile_free(&ruler->profile);
    memset(ruler, 0, sizeof *ruler);
    ruler->selected = NO_SHAPE;
}
