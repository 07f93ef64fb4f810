// As much of GLFW as the viewer uses, on the page's one canvas. Emscripten has a GLFW of its own,
// but that knows no touch, resizing, HiDPI or keyboard layouts. web/input.js sends the events.
//
// A window's coordinates are CSS pixels, and its framebuffer's are the screen's, as on a Mac.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <emscripten.h>
#include <emscripten/html5.h>
#include <stdbool.h>
#include <stdio.h>

#define CANVAS "#view"

struct GLFWwindow {
    void *user;
    int width, height, pixel_width, pixel_height;
    float scale;
    double x, y;
    char key_names[GLFW_KEY_LAST + 1][8]; // what each has been seen to type
    GLFWframebuffersizefun on_resize;
    GLFWcursorposfun on_move;
    GLFWcursorenterfun on_enter;
    GLFWmousebuttonfun on_button;
    GLFWscrollfun on_wheel;
    GLFWkeyfun on_key;
    GLFWcharfun on_character;
};

struct GLFWmonitor {
    GLFWvidmode mode;
};

static GLFWwindow canvas;
static GLFWmonitor screen;

// Events. Only the size may come before the viewer has opened.

EMSCRIPTEN_KEEPALIVE void input_resize(int width, int height, int pixel_width, int pixel_height,
                                       float scale) {
    canvas.width = width;
    canvas.height = height;
    canvas.pixel_width = pixel_width;
    canvas.pixel_height = pixel_height;
    canvas.scale = scale;
    if (canvas.on_resize)
        canvas.on_resize(&canvas, pixel_width, pixel_height);
}

EMSCRIPTEN_KEEPALIVE void input_move(double x, double y) {
    canvas.x = x;
    canvas.y = y;
    canvas.on_move(&canvas, x, y);
}

EMSCRIPTEN_KEEPALIVE void input_enter(bool is_inside) {
    canvas.on_enter(&canvas, is_inside);
}

EMSCRIPTEN_KEEPALIVE void input_button(int button, int action, int modifiers) {
    canvas.on_button(&canvas, button, action, modifiers);
}

EMSCRIPTEN_KEEPALIVE void input_wheel(double notches) {
    canvas.on_wheel(&canvas, 0, notches);
}

// `name` is what the key types, or empty.
EMSCRIPTEN_KEEPALIVE void input_key(int key, const char *name, int action, int modifiers) {
    if (*name)
        snprintf(canvas.key_names[key], sizeof *canvas.key_names, "%s", name);
    canvas.on_key(&canvas, key, 0, action, modifiers);
}

EMSCRIPTEN_KEEPALIVE void input_character(unsigned character) {
    canvas.on_character(&canvas, character);
}

#define CALLBACK_SETTER(setter, type, field)                                                       \
    type setter(GLFWwindow *window, type callback) {                                               \
        type before = window->field;                                                               \
        window->field = callback;                                                                  \
        return before;                                                                             \
    }

CALLBACK_SETTER(glfwSetFramebufferSizeCallback, GLFWframebuffersizefun, on_resize)
CALLBACK_SETTER(glfwSetCursorPosCallback, GLFWcursorposfun, on_move)
CALLBACK_SETTER(glfwSetCursorEnterCallback, GLFWcursorenterfun, on_enter)
CALLBACK_SETTER(glfwSetMouseButtonCallback, GLFWmousebuttonfun, on_button)
CALLBACK_SETTER(glfwSetScrollCallback, GLFWscrollfun, on_wheel)
CALLBACK_SETTER(glfwSetKeyCallback, GLFWkeyfun, on_key)
CALLBACK_SETTER(glfwSetCharCallback, GLFWcharfun, on_character)

// The window

int glfwInit(void) {
    return GLFW_TRUE;
}

// There can be only one, and web/page.js has chosen its attributes.
GLFWwindow *glfwCreateWindow(int width, int height, const char *title, GLFWmonitor *monitor,
                             GLFWwindow *share) {
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context(CANVAS, &wanted);
    if (emscripten_webgl_make_context_current(context) != EMSCRIPTEN_RESULT_SUCCESS || !context)
        return NULL;
    return &canvas;
}

GLFWwindow *glfwGetCurrentContext(void) {
    return &canvas;
}

void glfwSetWindowUserPointer(GLFWwindow *window, void *pointer) {
    window->user = pointer;
}

void *glfwGetWindowUserPointer(GLFWwindow *window) {
    return window->user;
}

void glfwGetWindowSize(GLFWwindow *window, int *width, int *height) {
    *width = window->width;
    *height = window->height;
}

void glfwGetFramebufferSize(GLFWwindow *window, int *width, int *height) {
    *width = window->pixel_width;
    *height = window->pixel_height;
}

void glfwGetWindowContentScale(GLFWwindow *window, float *xscale, float *yscale) {
    *xscale = window->scale;
    if (yscale)
        *yscale = window->scale;
}

void glfwGetCursorPos(GLFWwindow *window, double *xpos, double *ypos) {
    *xpos = window->x;
    *ypos = window->y;
}

const char *glfwGetKeyName(int key, int scancode) {
    return *canvas.key_names[key] ? canvas.key_names[key] : NULL;
}

double glfwGetTime(void) {
    return emscripten_get_now() / 1000;
}

// The browser shows what was drawn once the frame's callback returns.
void glfwSwapBuffers(GLFWwindow *window) {
    EM_ASM(Module['onDrawn']());
}

// Full screen

GLFWmonitor *glfwGetPrimaryMonitor(void) {
    return &screen;
}

const GLFWvidmode *glfwGetVideoMode(GLFWmonitor *monitor) {
    return &monitor->mode;
}

GLFWmonitor *glfwGetWindowMonitor(GLFWwindow *window) {
    return EM_ASM_INT(return !!document.fullscreenElement) ? &screen : NULL;
}

void glfwSetWindowMonitor(GLFWwindow *window, GLFWmonitor *monitor, int xpos, int ypos, int width,
                          int height, int refreshRate) {
    EM_ASM(Module['onFullScreen']($0), monitor != NULL);
}

// What a canvas has no use for: it is never moved, minimised or closed, and its page has the title.

// clang-format off
void glfwTerminate(void) {}
void glfwWindowHint(int hint, int value) {}
void glfwWindowHintString(int hint, const char *value) {}
void glfwMakeContextCurrent(GLFWwindow *window) {}
void glfwSwapInterval(int interval) {}
void glfwShowWindow(GLFWwindow *window) {}
void glfwDestroyWindow(GLFWwindow *window) {}
void glfwSetWindowTitle(GLFWwindow *window, const char *title) {}
void glfwSetWindowSize(GLFWwindow *window, int width, int height) {}
void glfwSetWindowShouldClose(GLFWwindow *window, int value) {}
void glfwSetInputMode(GLFWwindow *window, int mode, int value) {}
void glfwGetWindowPos(GLFWwindow *window, int *xpos, int *ypos) { *xpos = *ypos = 0; }
void glfwGetMonitorPos(GLFWmonitor *monitor, int *xpos, int *ypos) { *xpos = *ypos = 0; }
int glfwGetWindowAttrib(GLFWwindow *window, int attrib) { return GLFW_FALSE; }
int glfwGetError(const char **description) { return GLFW_NO_ERROR; }
GLFWmonitor **glfwGetMonitors(int *count) { *count = 0; return NULL; }
GLFWglproc glfwGetProcAddress(const char *procname) { return NULL; }
const char *glfwGetClipboardString(GLFWwindow *window) { return NULL; }
GLFWdropfun glfwSetDropCallback(GLFWwindow *window, GLFWdropfun callback) { return NULL; }
GLFWwindowclosefun glfwSetWindowCloseCallback(GLFWwindow *window, GLFWwindowclosefun callback) { return NULL; }
GLFWwindowiconifyfun glfwSetWindowIconifyCallback(GLFWwindow *window, GLFWwindowiconifyfun callback) { return NULL; }
GLFWwindowrefreshfun glfwSetWindowRefreshCallback(GLFWwindow *window, GLFWwindowrefreshfun callback) { return NULL; }
// clang-format on
