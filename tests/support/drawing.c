#include "drawing.h"

#include "terrain/raycast.h"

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

Renderer *start_renderer(const Terrain *terrain) {
    static Headless headless;
    Error error;
    if (!headless.context && !headless.uses_window)
        assert_ok(headless_open(&headless, &error), error);
    Renderer *renderer = renderer_create(terrain, &error);
    assert_ok(renderer, error);
    return renderer;
}

Picture draw_picture(const Terrain *terrain, const View *view) {
    Renderer *renderer = start_renderer(terrain);
    Picture picture;
    Error error;
    assert_ok(renderer_draw(renderer, view, &error) && renderer_read(renderer, &picture, &error),
              error);
    renderer_free(renderer);
    return picture;
}

float *draw_distances(const Terrain *terrain, const View *view) {
    Renderer *renderer = start_renderer(terrain);
    Error error;
    float *distances = renderer_draw_distances(renderer, view, &error);
    assert_ok(distances, error);
    renderer_free(renderer);
    return distances;
}

static Vec3 on_screen(const View *view, Vec3 point) {
    Axes axes = camera_axes(&view->camera);
    Vec3 p = vec3_sub(point, view->camera.eye);
    double pixel = camera_pixel_m(&view->camera, view->size, vec3_dot(p, axes.forward));
    return (Vec3){vec3_dot(p, axes.right) / pixel, vec3_dot(p, axes.up) / pixel, 0};
}

double worst_screen_error(const Terrain *terrain, const View *view, const float *distances) {
    Surface surface = view_surface(view, terrain);
    Vec3 forward = camera_axes(&view->camera).forward, origin, direction;
    double worst = 0;
    int drawn = 0;
    for (int y = 0; y < view->size.height; y++)
        for (int x = 0; x < view->size.width; x++) {
            double depth = distances[index_of(x, y, view->size.width)];
            camera_ray(&view->camera, view->size, x + 0.5, y + 0.5, &origin, &direction);
            Vec3 point = vec3_step(origin, direction, depth / vec3_dot(direction, forward));
            Ground ground;
            if (depth == 0 || !surface_ground(&surface, point.x, point.z, &ground))
                continue;
            Vec3 exact = {point.x, ground.height_m, point.z};
            worst =
                fmax(worst, vec3_length(vec3_sub(on_screen(view, point), on_screen(view, exact))));
            drawn++;
        }
    require(drawn > view->size.width * view->size.height / 50);
    return worst;
}

// Whether rays a few pixels to each side all meet the ground about this far away.
static bool is_amid_ground(const Surface *surface, const View *view, int x, int y, double depth) {
    for (int i = 0; i < 49; i++) {
        div_t offset = div(i, 7);
        Vec3 origin, direction, hit;
        camera_ray(&view->camera, view->size, x + offset.rem - 2.5, y + offset.quot - 2.5, &origin,
                   &direction);
        if (!surface_raycast(surface, origin, direction, &hit) ||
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
