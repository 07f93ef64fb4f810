// A context from EGL, which needs no display.
#include "render/context/egl.h"

#include <glad/egl.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "render/gl.h"

enum { MAX_DEVICES = 16 };

// clang-format off
static const EGLint wanted_config[] = {
    EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
    EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
    EGL_NONE};
static const EGLint wanted_context[] = {
    EGL_CONTEXT_MAJOR_VERSION, 3,
    EGL_CONTEXT_MINOR_VERSION, 3,
    EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
    EGL_NONE};
// clang-format on

static bool create_context(Headless *headless) {
    EGLDisplay display = headless->display;
    if (!gladLoaderLoadEGL(display) || !GLAD_EGL_VERSION_1_4)
        return false;
    if (!eglBindAPI(EGL_OPENGL_API))
        return false;
    EGLConfig config;
    EGLint configs = 0;
    if (!eglChooseConfig(display, wanted_config, &config, 1, &configs) || configs == 0)
        return false;
    headless->context = eglCreateContext(display, config, EGL_NO_CONTEXT, wanted_context);
    if (!headless->context)
        return false;
    if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context))
        return false;
    return gl_load(eglGetProcAddress);
}

static bool try_platform(Headless *headless, EGLenum platform, void *native) {
    EGLDisplay display = eglGetPlatformDisplayEXT(platform, native, NULL);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL))
        return false;
    headless->display = display;
    if (create_context(headless))
        return true;
    headless_close_egl(headless);
    return false;
}

static bool try_gpus(Headless *headless) {
    if (!eglQueryDevicesEXT || !eglQueryDeviceStringEXT)
        return false;
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!eglQueryDevicesEXT(MAX_DEVICES, devices, &count))
        return false;
    for (int i = 0; i < count; i++) {
        const char *extensions = eglQueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
        bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (!is_software && try_platform(headless, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    }
    return false;
}

// Mesa refuses to honour this on a device that was chosen by name, and other drivers ignore it.
static bool wants_software(void) {
    static const char *const yes[] = {"1", "true", "y", "yes", "t", "on"};
    const char *value = getenv("LIBGL_ALWAYS_SOFTWARE");
    for (int i = 0; value && i < COUNT_OF(yes); i++)
        if (text_same(value, yes[i]))
            return true;
    return false;
}

bool headless_open_egl(Headless *headless) {
    *headless = (Headless){0};
    if (!gladLoaderLoadEGL(EGL_NO_DISPLAY) || !eglGetPlatformDisplayEXT)
        return false;
    // GPUs come first: beside NVIDIA's driver, Mesa's surfaceless platform would draw on the CPU.
    return (!wants_software() && try_gpus(headless)) ||
           try_platform(headless, EGL_PLATFORM_SURFACELESS_MESA, NULL);
}

// EGL does not say why a driver did not load.
void headless_explain(Error *error) {
    error_set(error, ERROR_FAILED,
              "no OpenGL 3.3: the driver is missing, too old, or had too little memory to start; "
              "update it, or install Mesa's (on Debian: libegl1 libegl-mesa0 libgl1-mesa-dri)");
}

void headless_close_egl(Headless *headless) {
    if (headless->context) {
        eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(headless->display, headless->context);
    }
    if (headless->display)
        eglTerminate(headless->display);
    *headless = (Headless){0};
}
