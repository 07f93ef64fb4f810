#include "ui/zone_names.h"

#include "scene/frustum.h"
#include "ui/panels.h"
#include "ui/wipe_marks.h"

enum {
    FEW_ZONES = 12, // so many are named however small they look
    MOST_NAMES = 60,
    MOST_TRIES = 400 // each of which may read the maps
};

static const float TEXT_SIZE = 11, MAX_WIDTH = 180, GAP = 3;

// How far from its place the ground that is seen there may be, before a hill counts as in the way.
static const double SIGHT_PX = 12;

typedef struct {
    Canvas *canvas;
    const Scenery *scenery;
    View view; // of one side of any wipe
    Surface surface;
    Frustum frustum;
    float left, right; // of that side
    size_t given;      // the vertices that the canvas came with
    Rect taken[MOST_NAMES];
    int count, tries;
} Namer;

static bool rects_touch(Rect a, Rect b) {
    return a.x < b.x + b.width + GAP && b.x < a.x + a.width + GAP && a.y < b.y + b.height + GAP &&
           b.y < a.y + a.height + GAP;
}

static Rect bounds_of_triangle(const CanvasVertex *corners, float scale) {
    float left = min_float(corners[0].x, min_float(corners[1].x, corners[2].x));
    float top = min_float(corners[0].y, min_float(corners[1].y, corners[2].y));
    float right = max_float(corners[0].x, max_float(corners[1].x, corners[2].x));
    float bottom = max_float(corners[0].y, max_float(corners[1].y, corners[2].y));
    return (Rect){left / scale, top / scale, (right - left) / scale, (bottom - top) / scale};
}

static bool is_free(const Namer *namer, Rect rect) {
    const Canvas *canvas = namer->canvas;
    if (rect.x < namer->left || rect.y < 0 || rect.x + rect.width > namer->right ||
        rect.y + rect.height > canvas->height)
        return false;
    for (int i = 0; i < namer->count; i++)
        if (rects_touch(rect, namer->taken[i]))
            return false;
    for (size_t i = 0; i < namer->given; i += 3)
        if (rects_touch(rect, bounds_of_triangle(canvas->vertices + i, canvas->scale)))
            return false;
    return true;
}

static bool is_in_sight(const Namer *namer, Vec3 point, Xy pixel, double pixel_m) {
    if (namer->frustum.is_orthographic)
        return true;
    Vec3 origin, direction, hit;
    camera_ray(&namer->view.camera, namer->view.size, pixel.x, pixel.y, &origin, &direction);
    return scenery_pick(namer->scenery, &namer->surface, origin, direction, &hit) &&
           vec3_length(vec3_sub(hit, point)) < SIGHT_PX * pixel_m;
}

// Whether the zone looks large enough for its name, where a pixel spans so much.
static bool is_worth_naming(const Namer *namer, const ZoneName *name, float width, double pixel_m) {
    return namer->scenery->zones.name_count <= FEW_ZONES ||
           name->span_m > 1.2 * width * namer->canvas->scale * pixel_m;
}

// What can be told without reading the ground.
static bool may_show(const Namer *namer, const ZoneName *name, float width, Vec3 point) {
    Box column = terrain_bounds(namer->scenery->terrain, namer->view.exaggeration);
    column.low.x = column.high.x = point.x;
    column.low.z = column.high.z = point.z;
    return frustum_distance_outside(&namer->frustum, column) <= 0 &&
           is_worth_naming(namer, name, width, frustum_least_pixel_m(&namer->frustum, column));
}

// Returns whether the name is drawn there.
static bool try_place(Namer *namer, const ZoneName *name, float width, Xy place) {
    const Grid *grid = &namer->scenery->terrain->grid;
    const View *view = &namer->view;
    Vec3 point = {grid_x(grid, place.x), 0, grid_z(grid, place.y)};
    if (!may_show(namer, name, width, point))
        return false;
    namer->tries++;
    Ground ground;
    if (!surface_ground(&namer->surface, point.x, point.z, &ground))
        return false;
    point.y = ground.height_m;
    double depth_m = vec3_dot(vec3_sub(point, view->camera.eye), namer->frustum.axes.forward);
    double pixel_m = camera_pixel_m(&view->camera, view->size, depth_m);
    Xy pixel;
    if (!camera_project(&view->camera, view->size, point, &pixel) ||
        !is_worth_naming(namer, name, width, pixel_m))
        return false;
    float scale = namer->canvas->scale;
    Rect rect = {.x = (float)pixel.x / scale - width / 2,
                 .y = (float)pixel.y / scale - TEXT_SIZE,
                 .width = width,
                 .height = 2 * TEXT_SIZE};
    // The name of a small zone stands above it, so as not to hide it.
    if (name->span_m < 1.2 * width * scale * pixel_m)
        rect.y -= TEXT_SIZE + min_float((float)(name->span_m / pixel_m) / scale / 3, 2 * TEXT_SIZE);
    if (!is_free(namer, rect) || !is_in_sight(namer, point, pixel, pixel_m))
        return false;
    TextStyle style = {
        .size = TEXT_SIZE, .colour = INK, .align = ALIGN_CENTRE, .max_width = MAX_WIDTH};
    namer->taken[namer->count++] =
        panel_label(namer->canvas, (Point){rect.x + width / 2, rect.y}, style, name->text);
    return true;
}

// Returns whether it is drawn.
static bool try_name(Namer *namer, const ZoneName *name) {
    float text_width = canvas_text_width(namer->canvas, TEXT_SIZE, name->text);
    float width = min_float(text_width, MAX_WIDTH) + 2 * TEXT_SIZE;
    for (int i = 0; i < name->place_count; i++)
        if (try_place(namer, name, width, name->places[i]))
            return true;
    return false;
}

static void try_each_side(Namer *namer, const View *view, const ZoneName *name) {
    const Terrain *terrain = namer->scenery->terrain;
    float width = namer->canvas->width;
    float cut = view_is_wiped(view) ? wipe_divider_x(namer->canvas, view) : width;
    for (WipeSide side = 0; side < (view_is_wiped(view) ? WIPE_SIDES : 1); side++) {
        namer->view = view_of_side(view, terrain->map_count, side);
        namer->surface = view_surface(&namer->view, terrain);
        namer->left = side == WIPE_LEFT ? 0 : cut;
        namer->right = side == WIPE_LEFT ? cut : width;
        if (try_name(namer, name))
            return;
    }
}

void zone_names_draw(Canvas *canvas, const Scenery *scenery, const View *view) {
    const ZoneMarks *zones = &scenery->zones;
    if (zones->name_count == 0 || modes[view->mode].is_data)
        return;
    Namer namer = {.canvas = canvas,
                   .scenery = scenery,
                   .frustum = frustum_of(&view->camera, view->size),
                   .given = canvas->count};
    Box bounds = terrain_bounds(scenery->terrain, view->exaggeration);
    double least_pixel_m = frustum_least_pixel_m(&namer.frustum, bounds);
    for (const ZoneName *name = zones->names; name < zones->names + zones->name_count; name++) {
        if (namer.count == MOST_NAMES || namer.tries >= MOST_TRIES ||
            !is_worth_naming(&namer, name, 2 * TEXT_SIZE, least_pixel_m))
            return;
        try_each_side(&namer, view, name);
    }
}
