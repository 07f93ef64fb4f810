// Opening dropped files, and reloading changed ones.
#include "viewer/state.h"

static const double POLL_S = 0.15, NOTICE_S = 12;

static void tell(App *app, const char *text, Advice given, double until_s) {
    Notice notice = {.advice = given};
    text_append(notice.text, sizeof notice.text, "%s", text);
    char words[MESSAGE_SIZE];
    app->tell(&notice, words);
    messages_add(&app->messages, words, until_s);
    app->needs_frame = true;
}

void app_tell(App *app, const char *text) {
    tell(app, text, advice(REMEDY_NONE), glfwGetTime() + NOTICE_S);
}

void app_tell_all(App *app, const Notices *notices) {
    for (int i = 0; i < notices->count; i++)
        tell(app, notices->items[i].text, notices->items[i].advice, glfwGetTime() + NOTICE_S);
}

static void tell_failure(App *app, Error *error) {
    messages_clear(&app->messages);
    tell(app, error->text, error->advice, INFINITY);
}

// Most reading options describe particular files, and would misread others.
static LoadOptions options_for_dropped(const App *app) {
    const LoadOptions *given = &app->launch->load;
    if (app->launch->maps.count == 0)
        return *given;
    return (LoadOptions){.height_m = given->height_m.count == 1 ? given->height_m : (PerMap){0},
                         .max_size = given->max_size};
}

static void on_drop(GLFWwindow *window, int count, const char **paths) {
    App *app = glfwGetWindowUserPointer(window);
    Request recipe = {.load = options_for_dropped(app)};
    Error error;
    bool ok = count > 0;
    for (int i = 0; ok && i < count; i++)
        ok = paths_add(&recipe.maps, paths[i], &error);
    world_free(app->reload.dropped);
    app->reload.dropped = ok ? world_create(&recipe, &error) : NULL;
    paths_free(&recipe.maps);
    if (count > 0 && !app->reload.dropped)
        tell_failure(app, &error);
}

void reload_attach(App *app) {
    glfwSetDropCallback(app->window, on_drop);
}

static void start_next(App *app) {
    Reload *reload = &app->reload;
    World *next = reload->dropped;
    reload->is_dropped = next != NULL;
    reload->dropped = NULL;
    if (!next && glfwGetTime() >= reload->next_poll_s) {
        reload->next_poll_s = glfwGetTime() + POLL_S;
        Error error;
        if (!loader_sees_change(&reload->loader, app->world))
            return;
        next = world_create(&app->world->recipe, &error);
        if (!next)
            tell_failure(app, &error);
    }
    if (next) {
        loader_start(&reload->loader, next);
        app->needs_frame = true;
    }
}

static void show(App *app, World *world) {
    world_free(app->world);
    app->world = world;
    if (app->reload.is_dropped) {
        app->timeline = (Timeline){.map_count = world->project->terrain.map_count,
                                   .no_flat = app->timeline.no_flat,
                                   .playing = true,
                                   .speed = app->timeline.speed,
                                   .position = 1};
        app->walking = false;
        if (app->view.mode == MODE_CHANGE && world->project->terrain.map_count < 2)
            app->view.mode = MODE_SHADED;
        app->view.camera =
            view_framing(&app->view, &world->project->terrain, app->options->top, false);
    }
    messages_clear(&app->messages);
    app_tell_all(app, &world->log.notices);
    app->needs_frame = true;
}

// The old world stays on show while the new one goes to the GPU, over as many frames as it takes.
static void upload(App *app) {
    World *world = app->reload.uploading;
    View view = app->view;
    view.position = app->reload.is_dropped ? 1 : view.position;
    bool is_done, ok = renderer_change(app->renderer, &world->project->scenery, &view,
                                       &app->quality, &is_done, &world->error);
    if (ok && !is_done)
        return;
    app->reload.uploading = NULL;
    if (ok) {
        show(app, world);
    } else {
        tell_failure(app, &world->error);
        world_free(world);
    }
}

double reload_update(App *app) {
    Reload *reload = &app->reload;
    bool succeeded;
    World *loaded = loader_take(&reload->loader, &succeeded);
    if (loaded && succeeded) {
        reload->uploading = loaded;
    } else if (loaded) {
        tell_failure(app, &loaded->error);
        world_free(loaded);
    }
    if (reload->uploading)
        upload(app);
    else if (!reload->loader.loading)
        start_next(app);
    return reload->uploading ? 0 : (reload->loader.loading ? POLL_S / 8 : POLL_S);
}

void reload_free(Reload *reload) {
    loader_free(&reload->loader);
    world_free(reload->dropped);
    world_free(reload->uploading);
}
