// What the files of viewer/ share.
#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "jobs/opening.h"
#include "platform/dialog.h"
#include "render/renderer.h"
#include "ui/messages.h"
#include "ui/panels.h"
#include "viewer/actions.h"
#include "viewer/hotspots.h"
#include "viewer/measurer.h"
#include "viewer/pace.h"
#include "viewer/ruler.h"
#include "viewer/visit.h"

typedef enum { DRAG_NONE, DRAG_LOOK, DRAG_ORBIT, DRAG_PAN, DRAG_HOTSPOT } Drag;

typedef struct {
    Xy at;         // in the window's coordinates
    bool is_known; // false until the first report after the cursor appears or changes mode
    bool is_outside;
    bool is_captured;
    Drag drag;
    int drag_button;
    Xy pressed_at;
    bool has_moved;   // since the press, by more than a click may
    bool has_dragged; // the hotspot has been told of that before
    Hotspot grabbed;
    Xy clicked_at;
    double clicked_s; // 0 if the next click cannot be the second of two
    double tip_s;     // when it will have rested long enough for a tip
} Mouse;

typedef enum {
    LOAD_FIRST,    // with a view of its own: the command line, or a scene. It may come as a preview
    LOAD_DROPPED,  // other maps under the present look; and so may these
    LOAD_WHOLE,    // the maps whose preview is on show
    LOAD_AGAIN,    // the maps on show, whose files have changed
    LOAD_ADJUSTED, // the maps on show, read with other options
} LoadKind;

typedef enum { ADJUSTMENT_NONE, ADJUSTMENT_WAITING, ADJUSTMENT_LOADING } Adjustment;

// Other maps to show.
typedef struct {
    LoadKind kind;
    const Options *source; // NULL if there is no order
    OwnFile scene, drawing;
} Order;

typedef struct {
    Order waiting; // for the worker
    Order order;   // what the worker or the renderer has
    double started_s;
    Opening opening;
    Log log;
    Watch watch;
    Project *incoming; // has left the worker, and is on its way to the GPU
    Visit before;      // to go back to, while a preview of other maps is on show
    Ruler ruler_before;
    bool wants_to_stop;

    Adjustment adjustment;
    LoadOptions adjusted; // what the panel shows meanwhile
    Notices told;         // of the maps on show

    bool is_stranded; // there are no maps, and none on their way
    Error failure;    // which is why
} Loading;

// A line of text that is being typed.
typedef struct Field {
    void (*commit)(Viewer *viewer, const struct Field *field); // NULL if there is none
    Setting setting;                                           // if it is a setting's
    char text[MESSAGE_SIZE];
    int caret; // in bytes; -1 while all is selected
    bool is_edited;
} Field;

typedef enum { DOCK_CLOSED, DOCK_SETTINGS, DOCK_HELP } DockKind;

// The panel at the left edge.
typedef struct {
    DockKind kind;
    bool hides_settings; // the help was opened over them
    Tab tab;
    double scroll;   // in rows
    double held_row; // by a drag, counted from the top of the window
    float row_height;
    int spare_rows; // that do not fit
    Setting listed; // whose list is open; it has no option if none is
    Rect list_box;
} Dock;

typedef struct {
    bool is_wanted;
    GLFWwindow *context; // NULL unless a worker is drawing one
    Task task;
    const Project *project;
    View view;
    const char *shaders;
    Path path;
    bool is_ok;
    Error error;
} Screenshot;

typedef struct {
    const char *folder; // that the renderer was given
    Watch watch;
    char fault[MESSAGE_SIZE]; // empty if there is none
} LiveShaders;

// A mark on the largest loss or gain.
typedef struct {
    bool is_sought;
    PeakKind kind;
    Vec3 place;
    char text[96];
    double until_s;
} Pin;

// What the renderer holds of the scene.
typedef struct {
    View view;
    bool is_current;  // cleared when the scene changes in a way that the view does not tell
    double changed_s; // when it last did either
    double share;     // of the window's resolution
    bool is_refined;
    Pace pace;
    double swap_s, full_frame_s;
    bool compiles_slowly;
} ScenePicture;

struct Viewer {
    const Options *launch;
    const Voice *voice;
    Paths texts;      // that were typed or made, and that options point to
    Options **opened; // for each drop; likewise kept to the end
    size_t opened_count, opened_capacity;

    GLFWwindow *window;
    Region windowed;    // where it was before it went full screen
    Renderer *renderer; // NULL until there is a project
    Quality quality;
    ScenePicture picture;
    Canvas canvas;
    LiveShaders shaders;

    Visit visit;
    Loading loading;
    Measurer measurer;
    Ruler ruler;
    Pin pin;
    Screenshot screenshot;
    Dialog dialog;
    bool dialog_adds;
    bool has_told_fault; // of the project on show

    Messages messages;
    char flash[96]; // what a key has just done
    double flash_until_s;
    Hotspots hotspots;
    Dock dock;
    Field field;
    bool hides_overlay;

    Mouse mouse;
    bool held[GLFW_KEY_LAST + 1];
    bool tapped[GLFW_KEY_LAST + 1]; // since the last frame, so that a slow frame loses no press

    bool is_shown, has_drawn;
    bool needs_frame, wants_view_printed, wants_scene_saved;
    int failed_frames; // in a row
    bool was_idle;
    double last_update_s, last_draw_s, next_progress_s;
    double frame_seconds; // smoothed
};

// Whether it runs in a browser, where the project is sealed and there are no files.
static inline bool viewer_is_page(const Viewer *viewer) {
    return viewer->launch->parcel.data != NULL;
}

static const double MESSAGE_S = 12; // for which a message is on show

// state.c
// These say something on stderr and in the window. An error that stays does so until a load ends.
void viewer_tell_notice(Viewer *viewer, const Notice *notice);
void viewer_tell_error(Viewer *viewer, const Error *error, bool stays);
void viewer_tell(Viewer *viewer, const char *format, ...) PRINTF_LIKE(2);
void viewer_tell_saved(Viewer *viewer, const char *path);
Path viewer_path_to_tell(const Viewer *viewer, const char *path);
// A few words in the status, for a moment.
void viewer_flash(Viewer *viewer, const char *format, ...) PRINTF_LIKE(2);
// A copy that lasts as long as the viewer. NULL on failure.
const char *viewer_keep_text(Viewer *viewer, const char *text, Error *error);
// Unless the user is first to be told of a drawing that is not saved.
void viewer_quit(Viewer *viewer);

// loading.c
// Has other maps loaded, in place of any that are on their way. The options must last.
void loading_order(Viewer *viewer, LoadKind kind, const Options *source);
// Has the maps on show read again with these options.
void loading_adjust(Viewer *viewer, const LoadOptions *options);
// Moves any load on. It fails only if that leaves nothing to show.
bool loading_update(Viewer *viewer, Error *error);
// Starts the worker on the first order, before there is a window.
bool loading_launch(Viewer *viewer, Error *error);
// Whether the user is waiting for maps.
bool loading_is_busy(const Viewer *viewer);
// Whether a load could be stopped with whole maps left to show.
bool loading_can_stop(const Viewer *viewer);
// Waits for the worker.
void loading_free(Loading *loading);

// arrival.c
// What the window will show once the incoming project has arrived.
Visit arrival_visit(const Viewer *viewer);

// files.c
void files_attach(Viewer *viewer);
// Opens maps or a scene, as a drop does.
void files_open(Viewer *viewer, const Paths *paths);
// With the dialog: for files in place of the maps on show, or for maps to put after them.
void files_ask(Viewer *viewer);
void files_ask_for_more(Viewer *viewer);
// Takes the dialog's answer, if there is one.
void files_update(Viewer *viewer);
void files_free(Viewer *viewer);

// settings.c
// The window's state as options. They borrow its paths.
Settings settings_now(const Viewer *viewer);
// Makes them its state. If they do not suit the maps it says why, and changes nothing.
bool settings_apply(Viewer *viewer, const Settings *settings);
// The same for one option's text, which must last unless it is a number. Its new value is flashed.
void settings_type(Viewer *viewer, const char *option, const char *text);
void settings_toggle(Viewer *viewer, const char *option);
// Those that give the very picture that is on show, in round digits.
Options settings_on_show(const Viewer *viewer);

// saving.c
// The first waits while the maps on show are a preview, or are being read with other options.
void scene_save(Viewer *viewer);
void scene_save_now(Viewer *viewer);

// recording.c
// Adds the view to the path file, and says so.
void recording_add_key(Viewer *viewer);

// scene_picture.c
// Draws the scene if it must, and shows it under the overlay. The frame's work began at `start_s`.
bool scene_picture_show(Viewer *viewer, double start_s, Error *error);
// Whether the same view would be drawn better now.
bool scene_picture_wants_frame(const Viewer *viewer);
// Spends a moment on refining it, or on shaders. `idle_s` is how long until there is more to do.
bool scene_picture_improve(Viewer *viewer, bool has_drawn, double *idle_s, Error *error);

// screenshot.c
void screenshot_update(Viewer *viewer);
// Waits for one that is being drawn.
void screenshot_finish(Viewer *viewer);

// shaders.c
// Gives a new renderer or a new visit its shaders.
bool shaders_attach(Viewer *viewer, const Options *source, Error *error);
// Reloads those that were saved, and tells of a fault.
void shaders_update(Viewer *viewer);

// screen.c
void screen_toggle_full(Viewer *viewer);
// Takes that of a scene which was opened in it, unless it fills the screen.
void screen_take_size(Viewer *viewer, const Options *source);
void screen_name_maps(Viewer *viewer);
// Pixels to a point of the overlay.
float screen_scale(const Viewer *viewer);
float screen_system_scale(const Viewer *viewer);

// mouse.c
void mouse_attach(Viewer *viewer);
void mouse_capture(Viewer *viewer, bool captured);
// In the picture's pixels, and in the overlay's points.
Point mouse_pixel(const Viewer *viewer);
Point mouse_point(const Viewer *viewer);
// What it holds or rests on; or NULL.
const Hotspot *mouse_hotspot(const Viewer *viewer);
// Whether it is on the picture, and on nothing of the overlay that hides the ground.
bool mouse_is_on_picture(const Viewer *viewer);
// The ground under it. False if there is none.
bool mouse_pick(const Viewer *viewer, Vec3 *hit);

// keys.c
void keys_attach(Viewer *viewer);
// Acts on the keys that are down, for a time. False if there are none.
bool keys_apply_held(Viewer *viewer, double seconds);
// 1, -1, or 0 for both or neither.
int keys_axis(const Viewer *viewer, int positive, int negative);
bool keys_shift(const Viewer *viewer);

// field.c
// Whatever was being typed is committed first.
void field_begin(Viewer *viewer, Field field, const char *text);
void field_commit(Viewer *viewer);
void field_take_key(Viewer *viewer, int key);
void field_insert(Viewer *viewer, const char *text);
void field_draw(Viewer *viewer, Rect rect);
// Whether a hotspot is that of the field itself.
bool field_holds(const Viewer *viewer, const Hotspot *hotspot);

// ruler.c
Drawing *ruler_drawing(const Viewer *viewer);
// The selected one, or NULL.
Outline *ruler_shape(const Viewer *viewer);
// The ground under the pointer, in the drawing's coordinates. False if there is none.
bool ruler_pick(const Viewer *viewer, Xy *at);
void ruler_toggle(Viewer *viewer);
void ruler_add_point(Viewer *viewer);
// Ends the shape that is being drawn, and the tool.
void ruler_finish(Viewer *viewer);
// Selects the one under the pointer, if any is.
void ruler_click_shape(Viewer *viewer);
// A corner of a shape: a click on it, and a drag of it to the pointer.
void ruler_click_corner(Viewer *viewer, int shape, int corner);
void ruler_drag_corner(Viewer *viewer, int shape, int corner, bool is_start);
void ruler_select(Viewer *viewer, int shape);
void ruler_rename(Viewer *viewer, const char *name);
void ruler_delete(Viewer *viewer);
void ruler_undo(Viewer *viewer);

// ruler_upkeep.c
// For other maps, and for the same ones read again. `old` is the drawing that was on show.
void ruler_reset(Viewer *viewer);
void ruler_carry(Viewer *viewer, Drawing *old);
// Brings the project and the profile up to date with the drawing.
void ruler_update(Viewer *viewer);
bool ruler_is_saved(const Viewer *viewer);
void ruler_mark_saved(Viewer *viewer);
// Whether the drawing may be thrown away. If it is not saved, that takes the same deed twice, the
// second while the warning is still on show.
bool ruler_may_discard(Viewer *viewer, Deed deed);
// For a deed that is under way: the user has heeded any warning, however long they now take.
void ruler_prolong_warning(Ruler *ruler, Deed deed);
// Whether the figures of the project's zones can be measured as `diff` would.
bool ruler_is_settled(const Viewer *viewer);
void ruler_free(Ruler *ruler);

// pin.c
void pin_seek(Viewer *viewer, PeakKind kind);
// Flies there once it is found.
void pin_update(Viewer *viewer);
