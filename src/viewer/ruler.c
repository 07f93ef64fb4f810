// Drawing and editing lines and zones. They live in the project's drawing; every edit first puts a
// copy of that on the stack of undos.
#include "base/memory.h"
#include "terrain/coordinates.h"
#include "viewer/state.h"

// The plot has no more pixels than this, and a long line on a large map is read from the disk.
enum { MOST_STATIONS = 400 };

static const double REACH_POINTS = 10; // of a click, from a line

static Drawing *drawing_of(const Viewer *viewer) {
    return &viewer->visit.project->drawing;
}

static Outline *selected_shape(const Viewer *viewer) {
    int selected = viewer->ruler.selected;
    return selected == NO_SHAPE ? NULL : &drawing_of(viewer)->shapes.items[selected];
}

// The ground under the pointer, in the drawing's coordinates.
static bool pick(const Viewer *viewer, Xy *at) {
    const Terrain *terrain = &viewer->visit.project->terrain;
    Vec3 hit;
    if (terrain->is_preview || !mouse_pick(viewer, &hit))
        return false;
    Affine to_coordinates = coordinates_of_map(terrain);
    *at = affine_apply(&to_coordinates,
                       (Xy){grid_col(&terrain->grid, hit.x), grid_row(&terrain->grid, hit.z)});
    return true;
}

static void note_change(Viewer *viewer, bool moves_zone) {
    Ruler *ruler = &viewer->ruler;
    ruler->is_ahead = ruler->is_profile_stale = true;
    ruler->moved_zones |= moves_zone;
    ruler->warned_until_s = 0;
    ruler->has_deleted = false;
    viewer->needs_frame = true;
}

// Call it before each edit, which must not be made if it fails.
static bool remember(Viewer *viewer, Error *error) {
    Ruler *ruler = &viewer->ruler;
    RulerStep step = {.selected = ruler->selected, .is_open = ruler->is_open};
    if (!drawing_copy(&step.drawing, drawing_of(viewer), error)) {
        drawing_free(&step.drawing);
        return false;
    }
    if (ruler->undo_count == MOST_UNDOS) {
        drawing_free(&ruler->undos[0].drawing);
        memmove(ruler->undos, ruler->undos + 1, (size_t)--ruler->undo_count * sizeof step);
    }
    ruler->undos[ruler->undo_count++] = step;
    return true;
}

// Drawing

void ruler_select(Viewer *viewer, int shape) {
    viewer->ruler.selected = shape;
    viewer->ruler.has_deleted = false;
    viewer->ruler.is_profile_stale = true;
}

void ruler_toggle(Viewer *viewer) {
    if (viewer->ruler.is_on) {
        ruler_finish(viewer);
        return;
    }
    if (viewer->visit.project->terrain.is_preview) {
        viewer_flash(viewer, "a preview cannot be measured");
        return;
    }
    viewer->ruler.is_on = true;
    viewer->hides_overlay = false;
    ruler_select(viewer, NO_SHAPE);
}

static bool add_point(Viewer *viewer, Xy at, Error *error) {
    Ruler *ruler = &viewer->ruler;
    if (!remember(viewer, error))
        return false;
    if (ruler->is_open)
        return shape_insert(selected_shape(viewer), shape_corners(selected_shape(viewer)), at,
                            error);
    if (!drawing_add_line(drawing_of(viewer), at, error))
        return false;
    ruler->selected = drawing_of(viewer)->shapes.count - 1;
    ruler->is_open = true;
    return true;
}

void ruler_add_point(Viewer *viewer) {
    Xy at;
    Error error;
    if (!pick(viewer, &at))
        viewer_flash(viewer, "there is no ground there");
    else if (add_point(viewer, at, &error))
        note_change(viewer, false);
    else
        viewer_tell_error(viewer, &error, false);
}

void ruler_finish(Viewer *viewer) {
    Ruler *ruler = &viewer->ruler;
    if (ruler->is_open && shape_corners(selected_shape(viewer)) < 2) {
        outlines_remove(&drawing_of(viewer)->shapes, ruler->selected);
        ruler->selected = NO_SHAPE;
    }
    ruler->is_on = ruler->is_open = false;
    ruler->is_profile_stale = true;
}

static void close_zone(Viewer *viewer) {
    Error error;
    if (!remember(viewer, &error) ||
        !drawing_close(drawing_of(viewer), viewer->ruler.selected, &error)) {
        viewer_tell_error(viewer, &error, false);
        return;
    }
    ruler_finish(viewer);
    note_change(viewer, true);
}

// Editing

// A hotspot is a frame old, so its shape may have gone.
static bool has_corner(const Viewer *viewer, int shape, int corner) {
    const Outlines *shapes = &drawing_of(viewer)->shapes;
    bool is_other = viewer->ruler.is_open && shape != viewer->ruler.selected;
    return !is_other && shape < shapes->count && corner < shape_corners(&shapes->items[shape]);
}

void ruler_click_shape(Viewer *viewer) {
    const Visit *visit = &viewer->visit;
    const Camera *camera = &visit->view.camera;
    Vec3 hit;
    if (visit->project->terrain.is_preview || !mouse_pick(viewer, &hit))
        return;
    double pixel_m =
        camera_pixel_m(camera, visit->view.size, vec3_length(vec3_sub(hit, camera->eye)));
    int shape = drawing_find(drawing_of(viewer), &visit->project->terrain, hit,
                             REACH_POINTS * viewer->canvas.scale * pixel_m);
    if (shape != NO_SHAPE)
        ruler_select(viewer, shape);
}

void ruler_click_corner(Viewer *viewer, int shape, int corner) {
    if (!has_corner(viewer, shape, corner))
        return;
    ruler_select(viewer, shape);
    if (!viewer->ruler.is_open)
        return;
    int corners = shape_corners(selected_shape(viewer));
    if (corner == 0 && corners >= 3)
        close_zone(viewer);
    else if (corner == corners - 1 && corners >= 2)
        ruler_finish(viewer);
}

void ruler_drag_corner(Viewer *viewer, int shape, int corner, bool is_start) {
    if (!has_corner(viewer, shape, corner))
        return;
    ruler_select(viewer, shape);
    Error error;
    if (is_start && !remember(viewer, &error)) {
        viewer_tell_error(viewer, &error, false);
        return;
    }
    Xy at;
    if (!pick(viewer, &at))
        return;
    shape_move(selected_shape(viewer), corner, at);
    note_change(viewer, !selected_shape(viewer)->is_line);
}

void ruler_rename(Viewer *viewer, const char *name) {
    if (!selected_shape(viewer) || name[strspn(name, " ")] == '\0')
        return;
    Error error;
    if (remember(viewer, &error) && shape_rename(selected_shape(viewer), name, &error))
        note_change(viewer, false);
    else
        viewer_tell_error(viewer, &error, false);
}

void ruler_delete(Viewer *viewer) {
    Ruler *ruler = &viewer->ruler;
    if (!selected_shape(viewer) || viewer->visit.project->terrain.is_preview)
        return;
    Error error;
    if (!remember(viewer, &error)) {
        viewer_tell_error(viewer, &error, false);
        return;
    }
    note_change(viewer, !selected_shape(viewer)->is_line);
    outlines_remove(&drawing_of(viewer)->shapes, ruler->selected);
    ruler->selected = NO_SHAPE;
    ruler->is_on = ruler->is_open = false;
    ruler->has_deleted = true;
}

void ruler_undo(Viewer *viewer) {
    Ruler *ruler = &viewer->ruler;
    if (ruler->undo_count == 0)
        return;
    RulerStep step = ruler->undos[--ruler->undo_count];
    bool moves_zone = !drawing_same(&step.drawing, drawing_of(viewer), OUTLINE_POLYGONS);
    bool stays_on = ruler->is_on && step.selected == NO_SHAPE;
    drawing_free(drawing_of(viewer));
    *drawing_of(viewer) = step.drawing;
    ruler->selected = step.selected;
    ruler->is_open = step.is_open;
    ruler->is_on = step.is_open || stays_on;
    note_change(viewer, moves_zone);
}

// Keeping up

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
    Outline *line = selected_shape(viewer);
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
        count += pick(viewer, &points[count]);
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
    return drawing_same(drawing_of(viewer), &viewer->ruler.saved, OUTLINE_BOTH);
}

void ruler_mark_saved(Viewer *viewer) {
    Error ignored; // it then counts as not saved
    drawing_free(&viewer->ruler.saved);
    if (!drawing_copy(&viewer->ruler.saved, drawing_of(viewer), &ignored))
        drawing_free(&viewer->ruler.saved);
}

bool ruler_may_discard(Viewer *viewer, Deed deed) {
    Ruler *ruler = &viewer->ruler;
    if (!viewer->visit.project || drawing_of(viewer)->shapes.count == 0 || ruler_is_saved(viewer))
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

void ruler_reset(Viewer *viewer) {
    ruler_free(&viewer->ruler);
    ruler_mark_saved(viewer);
    ruler_select(viewer, drawing_of(viewer)->shapes.count - 1);
}

// The project came with a copy, but the user may have drawn on since that was made.
void ruler_carry(Viewer *viewer, Drawing *old) {
    Ruler *ruler = &viewer->ruler;
    const Terrain *terrain = &viewer->visit.project->terrain;
    drawing_carry(old, terrain);
    for (int i = 0; i < ruler->undo_count; i++)
        drawing_carry(&ruler->undos[i].drawing, terrain);
    ruler->is_misaligned = false;
    ruler->moved_zones = !drawing_same(old, drawing_of(viewer), OUTLINE_POLYGONS);
    drawing_free(drawing_of(viewer));
    *drawing_of(viewer) = *old;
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
