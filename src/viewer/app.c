// The main loop.
#include "viewer/app.h"

#include "base/memory.h"
#include "render/context/window.h"
#include "viewer/state.h"

// A longer gap is a stall, such as a hidden window on Wayland, and not time to be played.
static const double LONGEST_STEP_S = 0.5;

static void on_exposed(GLFWwindow *window) {
    App *app = glfwGetWindowUserPointer(window);
    app->needs_frame = true;
}

static void on_resized(GLFWwindow *window, int width, int height) {
    (void)width, (void)height;
    on_exposed(window);
}

static void on_minimised(GLFWwindow *window, int minimised) {
    (void)minimised;
    on_exposed(window);
}

// Returns whether anything moves on by itself.
static bool update(App *app, double seconds) {
    bool steered = keys_apply_held(app, seconds);
    timeline_advance(&app->timeline, seconds);
    app->view.position = app->timeline.position;
    Pilot pilot = app_pilot(app);
    pilot_settle(&pilot);
    if (app->wants_view_printed)
        snapshot_print_view(app);
    app->wants_view_printed = false;
    return steered || app->timeline.playing;
}

static bool draw(App *app, Error *error) {
    const Project *project = app->world->project;
    app->view.fitted_range_m =
        project->pairs[view_pair(&app->view, project->terrain.map_count)].change.range_m;
    if (app->wants_screenshot)
        snapshot_save_picture(app);
    double start = glfwGetTime();
    if (!renderer_draw(app->renderer, &app->view, &app->quality, error))
        return false;

    hud_draw(app);
    if (!renderer_draw_canvas(app->renderer, &app->canvas, error))
        return false;
    renderer_present(app->renderer);
    glfwSwapBuffers(app->window);
    app->wants_screenshot = false;
    app->needs_frame = renderer_facts(app->renderer).is_settling;
    double took = glfwGetTime() - start;
    app->frame_seconds = app->frame_seconds > 2 * took || app->frame_seconds == 0
                             ? took
                             : lerp(app->frame_seconds, took, 0.1);
    return renderer_prefetch(app->renderer, timeline_next_map(&app->timeline), error);
}

// Takes the picture's size from the window. False if it is minimised.
static bool measure_window(App *app) {
    Size size;
    glfwGetFramebufferSize(app->window, &size.width, &size.height);
    if (size.width <= 0 || size.height <= 0 || glfwGetWindowAttrib(app->window, GLFW_ICONIFIED))
        return false;
    app->view.size = size;
    return true;
}

static bool run(App *app, Error *error) {
    double last = glfwGetTime();
    while (!glfwWindowShouldClose(app->window)) {
        double now = glfwGetTime();
        bool is_visible = measure_window(app);
        double idle_s = reload_update(app);
        app->needs_frame |= messages_expire(&app->messages, now);
        bool is_moving = update(app, is_visible ? fmin(now - last, LONGEST_STEP_S) : 0);
        last = now;
        if (is_visible && (is_moving || app->needs_frame) && !draw(app, error))
            return false;
        if (idle_s == 0 || (is_visible && (is_moving || app->needs_frame))) {
            glfwPollEvents();
        } else {
            glfwWaitEventsTimeout(idle_s);
            last = glfwGetTime() - fmin(app->frame_seconds, 0.02); // so that one tap moves a little
        }
    }
    return true;
}

static bool open_window(App *app, Error *error) {
    Size size = app->options->view.size;
    app->window = window_open(size.width, size.height, true, error);
    if (!app->window)
        return false;
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(app->window, app);
    glfwSetWindowRefreshCallback(app->window, on_exposed);
    glfwSetFramebufferSizeCallback(app->window, on_resized);
    glfwSetWindowIconifyCallback(app->window, on_minimised);
    keys_attach(app);
    mouse_attach(app);
    reload_attach(app);
    return canvas_create(&app->canvas, error);
}

// The maps are read first, so that a bad file is reported with no window flashing by.
static bool load_world(App *app, Error *error) {
    World *world = app->world = world_create(app->launch, error);
    if (!world)
        return false;
    bool ok = world_read(world) && window_connect(&world->error) && open_window(app, &world->error);
    if (!ok || !world_prepare(world)) {
        app_tell_all(app, &world->log.notices);
        *error = world->error;
        return false;
    }
    app_tell_all(app, &world->log.notices);
    return true;
}

static bool start(App *app, Error *error) {
    if (!load_world(app, error))
        return false;
    app->view = view_resolve(app->options, &app->world->project->terrain, false);
    app->quality = quality_for(FOR_WINDOW);
    app->timeline = view_timeline(app->options, app->world->project->terrain.map_count);
    app->needs_frame = true;
    app->renderer = renderer_create(&app->world->project->scenery, error);
    return app->renderer != NULL;
}

bool app_run(const Paths *maps, const LoadOptions *load, const ViewOptions *view, Tell *tell,
             Error *error) {
    Request launch = {*maps, view->textures, *load};
    App app = {.tell = tell, .options = view, .launch = &launch};
    bool ok = start(&app, error) && run(&app, error);
    canvas_free(&app.canvas);
    renderer_free(app.renderer);
    window_disconnect();
    reload_free(&app.reload);
    world_free(app.world);
    return ok;
}

void app_print_keys(FILE *file) {
    Table table = {0};
    keys_describe(&table);
    for (int i = 0; i < table.count; i++)
        fprintf(file, "  %-26s %s\n", table.rows[i].label, table.rows[i].value);
}
