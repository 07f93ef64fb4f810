#include "drawing.h"

#include <glad/gl.h>

View plain_view(double position, Camera camera, Size size) {
    View view = view_defaults().view;
    view.position = position;
    view.camera = camera;
    view.size = size;
    view.samples = 1;
    view.mode = MODE_NORMALS;
    return view;
}

View plan_view(const Terrain *terrain, double position, Mode mode) {
    View view = plain_view(position, (Camera){.fov_deg = 45},
                           (Size){terrain->grid.cols, terrain->grid.rows});
    view.camera = view_framing(&view, terrain, true, false);
    view.mode = mode;
    return view;
}

View random_view(const Terrain *terrain, Size size) {
    const Grid *grid = &terrain->grid;
    double position = random_between(0.5, terrain->map_count + 0.5),
           side_m = grid_longer_side_m(grid);
    Surface surface = surface_at(terrain, position, 1);
    int col = random_below(grid->cols / 3), row = random_below(grid->rows);
    col = random_below(2) ? col : grid->cols - 1 - col;
    double ground_m =
        fmax(height_of_sample(&surface, col, row), terrain->floor_m); // also in a void
    Vec3 eye = {grid_x(grid, col), ground_m + side_m * random_between(0.01, 0.2),
                grid_z(grid, row)};
    return plain_view(position, camera_look_at(eye, (Vec3){0, terrain->floor_m, 0}, 50), size);
}

void stage_open(Stage *stage, const Terrain *terrain) {
    static Headless headless;
    Error error;
    if (!headless.context && !headless.uses_window)
        assert_ok(headless_open(&headless, &error), error);
    stage->quality = PLAIN_QUALITY;
    stage->quality.lights_on_gpu = !renderer_is_software();
    stage->scenery = scenery_of(terrain);
    stage->renderer = renderer_create(&stage->scenery, &error);
    assert_ok(stage->renderer, error);
}

void stage_close(Stage *stage) {
    renderer_free(stage->renderer);
    scenery_free(&stage->scenery);
}

Picture stage_picture(Stage *stage, const View *view) {
    Size size = view->size;
    size_t channels = view->background == BACKGROUND_TRANSPARENT ? 4 : 3;
    Picture picture = {size.width, size.height, (int)channels, 255,
                       calloc(area_of(size.width, size.height), channels)};
    RowStore store = {.pixels = picture.samples, .row_bytes = channels * (size_t)size.width};
    Error error;
    require(store.pixels);
    assert_ok(renderer_draw_picture(stage->renderer, view, &stage->quality, NULL,
                                    row_store_sink(&store), &error),
              error);
    return picture;
}

float *stage_distances(Stage *stage, const View *view) {
    Size size = view->size;
    RowStore store = {.pixels = calloc(area_of(size.width, size.height), sizeof(float)),
                      .row_bytes = sizeof(float) * (size_t)size.width};
    Error error;
    require(store.pixels);
    assert_ok(renderer_draw_distances(stage->renderer, view, &stage->quality,
                                      row_store_sink(&store), &error),
              error);
    return store.pixels;
}

Picture read_framebuffer(Size size) {
    Picture picture = {size.width, size.height, 3, 255,
                       calloc(area_of(size.width, size.height), 3)};
    require(picture.samples);
    for (int y = 0; y < size.height; y++)
        glReadPixels(0, size.height - 1 - y, size.width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     (void *)pixel_at(&picture, 0, y));
    return picture;
}

Picture stage_frame(Stage *stage, const View *view, const Canvas *canvas) {
    Error error;
    assert_ok(renderer_draw(stage->renderer, view, &stage->quality, &error), error);
    if (canvas)
        assert_ok(renderer_draw_canvas(stage->renderer, canvas, view->size, &error), error);
    assert_ok(renderer_wait(&error), error);
    return read_framebuffer(view->size);
}

Picture stage_settled_frame(Stage *stage, const View *view) {
    for (;;) {
        Picture picture = stage_frame(stage, view, NULL);
        if (!renderer_facts(stage->renderer).is_settling)
            return picture;
        picture_free(&picture);
    }
}

Picture draw_picture(const Terrain *terrain, const View *view) {
    Stage stage;
    stage_open(&stage, terrain);
    Picture picture = stage_picture(&stage, view);
    stage_close(&stage);
    return picture;
}

float *draw_distances(const Terrain *terrain, const View *view) {
    Stage stage;
    stage_open(&stage, terrain);
    float *distances = stage_distances(&stage, view);
    stage_close(&stage);
    return distances;
}

static Vec3 on_screen(const View *view, Vec3 point) {
    Axes axes = camera_axes(&view->camera);
    Vec3 p = vec3_sub(point, view->camera.eye);
    double pixel = camera_pixel_m(&view->camera, view->size, vec3_dot(p, axes.forward));
    return (Vec3){vec3_dot(p, axes.right) / pixel, vec3_dot(p, axes.up) / pixel, 0};
}

// Infinity for the sky.
static double exact_distance(const Surface *surface, const View *view, double x, double y) {
    Vec3 origin, direction, hit;
    camera_ray(&view->camera, view->size, x, y, &origin, &direction);
    return raycast(surface, origin, direction, &hit) ? vec3_length(vec3_sub(hit, origin))
                                                     : INFINITY;
}

// A rasteriser rounds vertices to 1/256 of a pixel. A triangle that is seen edge on may be thinner
// than that, and win a pixel whose centre it does not hold; the depth is then taken far along its
// plane. At such a pixel the exact distance itself jumps within that rounding.
static bool is_on_sliver(const Surface *surface, const View *view, int x, int y) {
    const double rounding_px = 1.0 / 256;
    double above = exact_distance(surface, view, x + 0.5, y + 0.5 - rounding_px);
    double below = exact_distance(surface, view, x + 0.5, y + 0.5 + rounding_px);
    return fabs(above - below) > 0.01 * fmin(above, below);
}

double worst_screen_error(const Terrain *terrain, const View *view, const float *distances) {
    Surface surface = view_surface(view, terrain);
    Vec3 forward = camera_axes(&view->camera).forward;
    double worst = 0;
    int drawn = 0;
    for (int y = 0; y < view->size.height; y++)
        for (int x = 0; x < view->size.width; x++) {
            double depth = distances[index_of(x, y, view->size.width)];
            Vec3 origin, direction;
            camera_ray(&view->camera, view->size, x + 0.5, y + 0.5, &origin, &direction);
            Vec3 point = vec3_step(origin, direction, depth / vec3_dot(direction, forward));
            Ground ground;
            if (depth == 0 || !surface_ground(&surface, point.x, point.z, &ground))
                continue;
            drawn++;
            Vec3 exact = {point.x, ground.height_m, point.z};
            double error_px = vec3_length(vec3_sub(on_screen(view, point), on_screen(view, exact)));
            if (error_px > worst && !(view->detail_px == 0 && is_on_sliver(&surface, view, x, y)))
                worst = error_px;
        }
    require(drawn > view->size.width * view->size.height / 50);
    return worst;
}

// A hole may be smaller than a pixel, and slip between the rays.
static bool is_near_void(const Terrain *terrain, Vec3 at) {
    const Grid *grid = &terrain->grid;
    int col = (int)grid_col(grid, at.x), row = (int)grid_row(grid, at.z), reach = 3;
    for (int r = max_int(row - reach, 0); r <= min_int(row + reach, grid->rows - 1); r++)
        for (int c = max_int(col - reach, 0); c <= min_int(col + reach, grid->cols - 1); c++)
            if (is_void_in_any(terrain, c, r))
                return true;
    return false;
}

// Whether rays a few pixels to each side all meet whole ground about this far away.
static bool is_amid_ground(const Surface *surface, const View *view, int x, int y, double depth) {
    for (int i = 0; i < 49; i++) {
        div_t offset = div(i, 7);
        Vec3 origin, direction, hit;
        camera_ray(&view->camera, view->size, x + offset.rem - 2.5, y + offset.quot - 2.5, &origin,
                   &direction);
        if (!raycast(surface, origin, direction, &hit) || is_near_void(surface->terrain, hit) ||
            vec3_dot(vec3_sub(hit, origin), camera_axes(&view->camera).forward) > 1.1 * depth)
            return false;
    }
    return true;
}

int count_cracks(const Terrain *terrain, const View *view, const float *distances) {
    Surface surface = view_surface(view, terrain);
    int cracks = 0, width = view->size.width;
    for (int y = 1; y < view->size.height; y++)
        for (int x = 0; x < width; x++) {
            float here = distances[index_of(x, y, width)],
                  above = distances[index_of(x, y - 1, width)];
            cracks += above > 0 && (here == 0 || here > 1.2 * above) &&
                      is_amid_ground(&surface, view, x, y, above);
        }
    return cracks;
}
