#include "jobs/export/page_still.h"

#include "jobs/still.h"
#include "render/context/headless.h"
#include "scene/colours.h"

// The share of a plan's light that comes from the sky.
static const double AMBIENT = 0.3;

static View view_of_still(const Export *export, const Project *sealed) {
    ViewOptions options = *export->options->view;
    Size size = export->options->settings.size;
    if (size.width > 0)
        options.view.size = size;
    if (options.view.background == BACKGROUND_TRANSPARENT) // as the viewer shows it
        options.view.background = BACKGROUND_WHITE;
    View view = view_resolve(&options, &sealed->terrain, false);
    const Measurements *measured = &sealed->measured;
    view.fitted = (ChangeScale){0};
    for (size_t i = 0; i < measured->count; i++)
        view.fitted = change_scale_joined(view.fitted, measured->pairs[i].scale);
    memcpy(view.steep_shares, measured->steep_shares, sizeof view.steep_shares);
    return view;
}

static bool draw_view(Picture *still, const View *view, const Project *sealed, Error *error) {
    *still = (Picture){
        .cols = view->size.width, .rows = view->size.height, .channels = 3, .white = UINT8_MAX};
    RowStore store = {.row_bytes = 3 * (size_t)still->cols};
    Canvas canvas = {0};
    Painter painter = {.project = sealed, .quality = quality_for(FOR_STILL), .canvas = &canvas};
    painter.renderer = renderer_create(&sealed->scenery, error);
    bool ok = painter.renderer && canvas_create(&canvas, error) && picture_allocate(still, error);
    store.pixels = still->samples;
    if (ok)
        ok = still_draw(&painter, view, row_store_sink(&store), error);
    canvas_free(&canvas);
    renderer_free(painter.renderer);
    return ok;
}

// White in a hole.
static Vec3 light_of_plan(const Palette *palette, const Surface *surface, double x, double z) {
    Ground ground;
    if (!surface_ground(surface, x, z, &ground))
        return (Vec3){1, 1, 1};
    double sun = fmax(vec3_dot(slope_normal(ground.slope), view_sun(palette->view)), 0);
    return vec3_scale(palette_colour(palette, ground, 0, 0), AMBIENT + sun);
}

static bool draw_plan(Picture *still, View view, const Project *sealed, Error *error) {
    const Terrain *terrain = &sealed->terrain;
    const Grid *own = &terrain->grid;
    Xy extent_m = {(own->cols - 1) * own->cell_x, (own->rows - 1) * own->cell_z};
    double per_m = fmin(view.size.width / extent_m.x, view.size.height / extent_m.y);
    Grid grid = grid_resized(own, max_int((int)(per_m * extent_m.x), 2),
                             max_int((int)(per_m * extent_m.y), 2));
    *still = (Picture){.cols = grid.cols, .rows = grid.rows, .channels = 3, .white = UINT8_MAX};
    if (!picture_allocate(still, error))
        return false;
    view.mode = MODE_SHADED; // since it has no legend
    Palette palette = palette_of(&view, terrain, &sealed->materials);
    Surface surface = palette_surface(&palette, view.position);
    uint8_t *out = still->samples;
    for (int row = 0; row < grid.rows; row++)
        for (int col = 0; col < grid.cols; col++) {
            Vec3 light = light_of_plan(&palette, &surface, grid_x(&grid, col), grid_z(&grid, row));
            const double channels[] = {light.x, light.y, light.z};
            for (int i = 0; i < 3; i++)
                *out++ = (uint8_t)clamp(UINT8_MAX * light_to_srgb(channels[i]) + 0.5, 0, UINT8_MAX);
        }
    return true;
}

bool page_still_write(FILE *file, const Export *export, const Project *sealed, Error *error) {
    View view = view_of_still(export, sealed);
    Picture still = {0};
    Headless headless;
    bool ok;
    if (headless_open(&headless, error)) {
        ok = draw_view(&still, &view, sealed, error);
        headless_close(&headless);
    } else {
        notices_add(&export->log->notices,
                    "%s: there is no OpenGL here, so its still is a plan; the viewer is the same",
                    export->options->path);
        ok = draw_plan(&still, view, sealed, error);
    }
    if (ok)
        ok = jpeg_write(file, &still, error);
    picture_free(&still);
    return ok;
}
