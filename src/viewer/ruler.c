// Drawing and editing lines and zones. They live in the project's drawing; every edit first puts a
// copy of that on the stack of undos.
#include "terrain/coordinates.h"
#include "viewer/state.h"

static const double REACH_POINTS = 10; // of a click, from a line

Drawing *ruler_drawing(const Viewer *viewer) {
    return &viewer->visit.project->drawing;
}

Outline *ruler_shape(const Viewer *viewer) {
    int selected = viewer->ruler.selected;
    return selected == NO_SHAPE ? NULL : &ruler_drawing(viewer)->shapes.items[selected];
}

bool ruler_pick(const Viewer *viewer, Xy *at) {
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
    if (!drawing_copy(&step.drawing, ruler_drawing(viewer), error)) {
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
        return shape_append(ruler_shape(viewer), at, error);
    if (!drawing_add_line(ruler_drawing(viewer), at, error))
        return false;
    ruler->selected = ruler_drawing(viewer)->shapes.count - 1;
    ruler->is_open = true;
    return true;
}

void ruler_add_point(Viewer *viewer) {
    Xy at;
    Error error;
    if (!ruler_pick(viewer, &at))
        viewer_flash(viewer, "there is no ground there");
    else if (add_point(viewer, at, &error))
        note_change(viewer, false);
    else
        viewer_tell_error(viewer, &error, false);
}

void ruler_finish(Viewer *viewer) {
    Ruler *ruler = &viewer->ruler;
    if (ruler->is_open && shape_corners(ruler_shape(viewer)) < 2) {
        outlines_remove(&ruler_drawing(viewer)->shapes, ruler->selected);
        ruler->selected = NO_SHAPE;
    }
    ruler->is_on = ruler->is_open = false;
    ruler->is_profile_stale = true;
}

static void close_zone(Viewer *viewer) {
    Error error;
    if (!remember(viewer, &error) ||
        !drawing_close(ruler_drawing(viewer), viewer->ruler.selected, &error)) {
        viewer_tell_error(viewer, &error, false);
        return;
    }
    ruler_finish(viewer);
    note_change(viewer, true);
}

// Editing

// A hotspot is a frame old, so its shape may have gone.
static bool has_corner(const Viewer *viewer, int shape, int corner) {
    const Outlines *shapes = &ruler_drawing(viewer)->shapes;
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
    int shape = drawing_find(ruler_drawing(viewer), &visit->project->terrain, hit,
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
    int corners = shape_corners(ruler_shape(viewer));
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
    if (!ruler_pick(viewer, &at))
        return;
    shape_move(ruler_shape(viewer), corner, at);
    note_change(viewer, !ruler_shape(viewer)->is_line);
}

void ruler_rename(Viewer *viewer, const char *name) {
    if (!ruler_shape(viewer) || name[strspn(name, " ")] == '\0')
        return;
    Error error;
    if (remember(viewer, &error) && shape_rename(ruler_shape(viewer), name, &error))
        note_change(viewer, false);
    else
        viewer_tell_error(viewer, &error, false);
}

void ruler_delete(Viewer *viewer) {
    Ruler *ruler = &viewer->ruler;
    if (!ruler_shape(viewer) || viewer->visit.project->terrain.is_preview)
        return;
    Error error;
    if (!remember(viewer, &error)) {
        viewer_tell_error(viewer, &error, false);
        return;
    }
    note_change(viewer, !ruler_shape(viewer)->is_line);
    outlines_remove(&ruler_drawing(viewer)->shapes, ruler->selected);
    ruler->selected = NO_SHAPE;
    ruler->is_on = ruler->is_open = false;
    ruler->has_deleted = true;
}

void ruler_undo(Viewer *viewer) {
    Ruler *ruler = &viewer->ruler;
    if (ruler->undo_count == 0)
        return;
    RulerStep step = ruler->undos[--ruler->undo_count];
    bool moves_zone = !drawing_same(&step.drawing, ruler_drawing(viewer), OUTLINE_POLYGONS);
    bool stays_on = ruler->is_on && step.selected == NO_SHAPE;
    drawing_free(ruler_drawing(viewer));
    *ruler_drawing(viewer) = step.drawing;
    ruler->selected = step.selected;
    ruler->is_open = step.is_open;
    ruler->is_on = step.is_open || stays_on;
    note_change(viewer, moves_zone);
}
