#include "render/context/window.h"

#include <glad/gl.h>
#include <locale.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

static const char *last_glfw_error(void) {
    const char *description = NULL;
    glfwGetError(&description);
    return description ? description : "no reason given";
}

bool window_connect(Error *error) {
    if (!glfwInit())
        return fail(error, "no display (%s); `terramorph render -o picture.png` draws without one",
                    last_glfw_error());
    // GLFW took on the user's locale to open the input method. Files must read the same in any,
    // and GDAL compares their keywords by it: in Turkish, CELLSIZE is not cellsize.
    setlocale(LC_CTYPE, "C");
    return true;
}

GLFWwindow *window_open(int width, int height, bool visible, Error *error) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, visible);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "terramorph");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "terramorph");
    // Frames are drawn off screen, so the window needs nothing but colour.
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    GLFWwindow *window = glfwCreateWindow(width, height, "terramorph", NULL, NULL);
    if (window) {
        glfwMakeContextCurrent(window);
        if (gladLoadGL(glfwGetProcAddress) && GLAD_GL_VERSION_3_3)
            return window;
    }
    error_set(error, ERROR_FAILED,
              "no OpenGL 3.3 (%s); update the graphics driver, or try LIBGL_ALWAYS_SOFTWARE=1",
              last_glfw_error());
    return NULL;
}

void window_disconnect(void) {
    glfwTerminate();
}
