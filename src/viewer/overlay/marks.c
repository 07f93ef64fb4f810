// What is fixed to the picture or to the ground, and can be dragged over it.
#include "terrain/coordinates.h"
#include "ui/wipe_marks.h"
#include "viewer/overlay/overlay.h"

static const float GRIP_RADIUS = 13, DIVIDER_REACH = 5, CORNER_REACH = 8;
static const Colour RIM = {10, 12, 18, 220};

// A shape from a GIS may have too many corners to drag by hand. Its first is enough to select it.
enum { MOST_CORNERS = 200 };

// The wipe

static void drag_divider(Viewer *viewer, const Hotspot *hotspot) {
    (void)hotspot;
    View *view = &viewer->visit.view;
    if (view_is_wiped(view))
        view->wipe = clamp(round(1e4 * mouse_pixel(viewer).x / view->size.width) / 1e4, 0, 1);
}

static void draw_wipe(Viewer *viewer) {
    Canvas *canvas = &viewer->canvas;
    const View *view = &viewer->visit.view;
    Point centre = {wipe_divider_x(canvas, view), 0.62F * canvas->height};
    Hotspot line = {.rect = {centre.x - DIVIDER_REACH, 0, 2 * DIVIDER_REACH, canvas->height},
                    .on_drag = drag_divider};
    Hotspot grip = {.rect = rect_around(centre, GRIP_RADIUS), .on_drag = drag_divider};
    bool is_hovered = !viewer->ruler.is_on && hotspots_add(&viewer->hotspots, line);
    is_hovered |= hotspots_add(&viewer->hotspots, grip);
    wipe_draw_divider(canvas, view);
    float size = panel_text_size(canvas);
    wipe_draw_names(canvas, &viewer->visit.project->terrain, view, centre.y - size, GRIP_RADIUS + 4,
                    size);
    canvas_disc(canvas, centre, GRIP_RADIUS, is_hovered ? ACCENT : INK);
    for (int way = -1; way <= 1; way += 2) {
        float base = centre.x + 2.5F * (float)way;
        canvas_triangle(canvas, (Point){base, centre.y - 5}, (Point){base, centre.y + 5},
                        (Point){base + 6 * (float)way, centre.y}, RIM);
    }
}

// The ground

// False if it is behind the eye, or so far out of the picture that it is not worth drawing to.
static bool project(const Viewer *viewer, Vec3 place, Point *point) {
    const Visit *visit = &viewer->visit;
    const Canvas *canvas = &viewer->canvas;
    Xy pixel;
    if (!view_project_ground(&visit->view, &visit->project->terrain, place, &pixel))
        return false;
    *point = (Point){(float)pixel.x / canvas->scale, (float)pixel.y / canvas->scale};
    return fabsf(point->x) < 4 * canvas->width && fabsf(point->y) < 4 * canvas->height;
}

static bool project_coordinates(const Viewer *viewer, Xy at, Point *point) {
    const Terrain *terrain = &viewer->visit.project->terrain;
    Affine to_coordinates = coordinates_of_map(terrain);
    return project(viewer, coordinates_to_world(terrain, &to_coordinates, at), point);
}

static void draw_dot(Canvas *canvas, Point at, float radius, Colour colour) {
    canvas_disc(canvas, at, radius + 1.5F, RIM);
    canvas_disc(canvas, at, radius, colour);
}

void marks_draw_spot(Viewer *viewer, Point at) {
    draw_dot(&viewer->canvas, at, 2.5F, INK);
}

void marks_draw_dot(Viewer *viewer, Xy at) {
    Point point;
    if (project_coordinates(viewer, at, &point))
        draw_dot(&viewer->canvas, point, 4, INK);
}

// The renderer draws it where the ground is seen. This goes on behind hills, and to the pointer.
static void draw_selected_line(Viewer *viewer) {
    Colour colour = INK;
    colour.a = viewer->ruler.is_open ? 255 : 130;
    const Profile *profile = &viewer->ruler.profile;
    Point last = {0};
    bool has_last = false;
    for (int i = 0; i < profile->count; i++) {
        Point next = {0};
        bool has_next = project_coordinates(viewer, profile->stations[i].at, &next);
        if (has_last && has_next)
            canvas_line(&viewer->canvas, last, next, 1.2F, colour);
        last = next;
        has_last = has_next;
    }
}

static void click_corner(Viewer *viewer, const Hotspot *hotspot) {
    ruler_click_corner(viewer, hotspot->index, hotspot->part);
}

static void drag_corner(Viewer *viewer, const Hotspot *hotspot) {
    ruler_drag_corner(viewer, hotspot->index, hotspot->part, !viewer->mouse.has_dragged);
}

// While the tool is on, a click on another shape's corner is a click on the ground.
static void draw_corners(Viewer *viewer, int index) {
    const Outline *shape = &viewer->visit.project->drawing.shapes.items[index];
    bool is_selected = index == viewer->ruler.selected;
    if (viewer->ruler.is_on && !is_selected)
        return;
    int corners = shape_corners(shape) > MOST_CORNERS ? 1 : shape_corners(shape);
    for (int corner = corners - 1; corner >= 0; corner--) {
        Point at;
        if (!project_coordinates(viewer, shape->strokes[0].points[corner], &at))
            continue;
        Hotspot hotspot = {.rect = rect_around(at, CORNER_REACH),
                           .on_drag = drag_corner,
                           .on_click = click_corner,
                           .shows_ground = true,
                           .index = index,
                           .part = corner};
        bool is_hovered = hotspots_add(&viewer->hotspots, hotspot);
        float radius = (is_selected ? 4.0F : 2.5F) + (is_hovered ? 2.0F : 0.0F);
        draw_dot(&viewer->canvas, at, radius, is_selected && corner == 0 ? ACCENT : INK);
    }
}

static void draw_pin(Viewer *viewer) {
    Canvas *canvas = &viewer->canvas;
    Point at;
    if (!project(viewer, viewer->pin.place, &at))
        return;
    TextStyle style = {.size = panel_text_size(canvas), .colour = INK, .align = ALIGN_CENTRE};
    canvas_rect(canvas, (Rect){at.x - 1, at.y - 24, 2, 24}, INK);
    draw_dot(canvas, at, 3, ACCENT);
    panel_label(canvas, (Point){at.x, at.y - 24 - 2 * style.size}, style, viewer->pin.text);
}

void marks_draw(Viewer *viewer) {
    const Visit *visit = &viewer->visit;
    if (view_is_wiped(&visit->view))
        draw_wipe(viewer);
    draw_selected_line(viewer);
    for (int i = 0; !visit->project->terrain.is_preview && i < visit->project->drawing.shapes.count;
         i++)
        draw_corners(viewer, i);
    if (glfwGetTime() < viewer->pin.until_s)
        draw_pin(viewer);
}
