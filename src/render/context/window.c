#include "render/context/window.h"

#include <locale.h>

#include "platform/system.h"
#include "render/gl.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

static const char *last_glfw_error(void) {
    const char *description = NULL;
    glfwGetError(&description);
    return description ? description : "no reason given";
}

bool window_connect(Error *error) {
    if (!glfwInit())
        return fail_advising(error, advice(REMEDY_NO_DISPLAY), "no display (%s)",
                             last_glfw_error());
    // GLFW took on the user's locale to open the input method. Files must read the same in any,
    // and GDAL compares their keywords by it: in Turkish, CELLSIZE is not cellsize.
    setlocale(LC_CTYPE, "C");
    return true;
}

GLFWwindow *window_open(int width, int height, Error *error) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE); // full screen stays while another has the focus
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "terramorph");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "terramorph");
    // Frames are drawn off screen, so the window needs nothing but colour.
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    GLFWwindow *window = glfwCreateWindow(width, height, "terramorph", NULL, NULL);
    if (window) {
        glfwMakeContextCurrent(window);
        if (gl_load(glfwGetProcAddress))
            return window;
    }
    error_set(error, ERROR_FAILED, "no OpenGL 3.3 (%s); %s", last_glfw_error(),
              SYSTEM_OPENGL_ADVICE);
    return NULL;
}

// The hints are still the first window's.
GLFWwindow *window_open_spare(Error *error) {
    GLFWwindow *window = glfwCreateWindow(1, 1, "", NULL, NULL);
    if (!window)
        error_set(error, ERROR_FAILED, "no second OpenGL context (%s)", last_glfw_error());
    return window;
}

static GLuint binding(GLenum name) {
    GLint bound = 0;
    glGetIntegerv(name, &bound);
    return (GLuint)bound;
}

static GLuint texture_of(const Picture *card) {
    GLuint bound_before = binding(GL_TEXTURE_BINDING_2D);
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, card->cols, card->rows, 0, GL_RGB, GL_UNSIGNED_BYTE,
                 card->samples);
    glBindTexture(GL_TEXTURE_2D, bound_before);
    return texture;
}

void window_show_card(GLFWwindow *window, const Picture *card) {
    GLuint read_before = binding(GL_READ_FRAMEBUFFER_BINDING);
    GLuint texture = texture_of(card);
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);

    int width, height;
    glfwGetFramebufferSize(window, &width, &height);
    int left = (width - card->cols) / 2;
    int bottom = (height - card->rows) / 2;
    glBlitFramebuffer(0, 0, 1, 1, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    // Upside down, since GL counts rows from the bottom.
    glBlitFramebuffer(0, 0, card->cols, card->rows, left, bottom + card->rows, left + card->cols,
                      bottom, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glfwSwapBuffers(window);

    glBindFramebuffer(GL_READ_FRAMEBUFFER, read_before);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteTextures(1, &texture);
}

void window_disconnect(void) {
    glfwTerminate();
}
