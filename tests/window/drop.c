// Files dropped on the window, by the XDND protocol as a file manager speaks it.
#include <X11/Xlib.h>
#include <unistd.h>

#include "window.h"

static void send_message(Display *x, Window to, const char *type, const long data[5]) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = to,
                                .message_type = XInternAtom(x, type, False),
                                .format = 32}};
    memcpy(event.xclient.data.l, data, sizeof event.xclient.data.l);
    XSendEvent(x, to, False, NoEventMask, &event);
}

static void await_event(Display *x, int type, XEvent *event) {
    for (int tries = 0; !XCheckTypedEvent(x, type, event); tries++) {
        require(tries < 3000);
        sleep_seconds(0.01);
    }
}

static void drop(const char *uris) {
    Window target = window_id();
    Display *x = XOpenDisplay(window_display());
    require(x);
    Window source = XCreateSimpleWindow(x, DefaultRootWindow(x), 0, 0, 1, 1, 0, 0, 0);
    Atom list = XInternAtom(x, "text/uri-list", False);
    XSetSelectionOwner(x, XInternAtom(x, "XdndSelection", False), source, CurrentTime);
    send_message(x, target, "XdndEnter", (long[5]){(long)source, 5L << 24, (long)list});
    send_message(x, target, "XdndDrop", (long[5]){(long)source});

    XEvent event;
    await_event(x, SelectionRequest, &event);
    XSelectionRequestEvent asked = event.xselectionrequest;
    XChangeProperty(x, target, asked.property, list, 8, PropModeReplace,
                    (const unsigned char *)uris, (int)strlen(uris));
    event.xselection = (XSelectionEvent){.type = SelectionNotify,
                                         .requestor = target,
                                         .selection = asked.selection,
                                         .target = list,
                                         .property = asked.property};
    XSendEvent(x, target, False, NoEventMask, &event);
    await_event(x, ClientMessage, &event); // XdndFinished
    XCloseDisplay(x);
}

TEST(dropped_maps_replace_the_demo_and_a_bad_one_replaces_nothing) {
    write_r32("a b.r32", (float[]){500, 500, 500, 500}, 4);
    write_r32("c.r32", (float[]){700, 700, 700, 700}, 4);
    write_text("notes.txt", "no heights here");
    char folder[256], uris[1024];
    require(getcwd(folder, sizeof folder));
    window_start("--at 1");

    snprintf(uris, sizeof uris, "file://%s/a%%20b.r32\r\nfile://%s/c.r32\r\n", folder, folder);
    drop(uris);
    for (int tries = 0; window_view().eye.y < 500; tries++)
        require(tries < 1000);
    window_send("key 2 g");
    window_await_ground(700);

    snprintf(uris, sizeof uris, "file://%s/notes.txt\r\n", folder);
    drop(uris);
    window_await_message("notes.txt: not a heightmap");
    window_send("key 1 m");
    window_await_ground(500);
    assert_contains(window_view().line, "--mode change");

    snprintf(uris, sizeof uris, "file://%s/c.r32\r\n", folder);
    drop(uris);
    for (int tries = 0; strstr(window_view().line, "--mode") != NULL; tries++)
        require(tries < 1000); // one map has no change to show
}

TEST(dropped_maps_keep_the_style_but_not_the_heights_of_other_maps) {
    write_r32("high.r32", (float[]){1000, 1000, 2000, 2000}, 4);
    write_r32("low.r32", (float[]){0, 0, 1, 1}, 4);
    char folder[256], uris[1024];
    require(getcwd(folder, sizeof folder));
    window_start("high.r32 --units m --style desert --water 1200 --snow 1500 --span 900,2100 "
                 "--names Peak --dates 2019 --title Alps --since first");
    assert_contains(window_view().line, "--water 1200");
    assert_contains(window_view().line, "--names Peak --dates 2019 --since first");

    snprintf(uris, sizeof uris, "file://%s/low.r32\r\n", folder);
    drop(uris);
    for (int tries = 0; window_view().eye.y > 500; tries++)
        require(tries < 1000);
    Seen seen = window_view();
    assert_contains(seen.line, "--style desert");
    assert_true(!strstr(seen.line, "--water") && !strstr(seen.line, "--snow") &&
                !strstr(seen.line, "--span"));
    assert_true(!strstr(seen.line, "--names") && !strstr(seen.line, "--dates") &&
                !strstr(seen.line, "--title") && !strstr(seen.line, "--since"));
}

TEST(escape_turns_back_from_the_preview_of_a_drop) {
    write_vast_raw("vast.r16");
    char folder[256], uris[1024];
    require(getcwd(folder, sizeof folder));
    window_start("--at 1.5 --mode change");
    Seen before = window_view();

    snprintf(uris, sizeof uris, "file://%s/vast.r16\r\n", folder);
    drop(uris);
    for (int tries = 0; vec3_length(window_view().eye) < 1e5; tries++)
        require(tries < 1000);
    window_send("key Escape");
    window_await_message("stopped loading");
    assert_string_equal(window_view().line, before.line);
}

RUN_TESTS(WINDOW_CASE(dropped_maps_keep_the_style_but_not_the_heights_of_other_maps),
          WINDOW_CASE(escape_turns_back_from_the_preview_of_a_drop),
          WINDOW_CASE(dropped_maps_replace_the_demo_and_a_bad_one_replaces_nothing))
