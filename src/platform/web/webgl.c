#include <GLES3/gl3.h>
#include <emscripten/html5_webgl.h>

enum { UNMASKED_RENDERER_WEBGL = 0x9246 };

// Reading a pixel waits for all that comes before it.
void webgl_finish(void) {
    GLubyte pixel[4];
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
}

const GLubyte *webgl_string(GLenum name) {
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_get_current_context();
    if (name == GL_RENDERER &&
        emscripten_webgl_enable_extension(context, "WEBGL_debug_renderer_info"))
        return glGetString(UNMASKED_RENDERER_WEBGL);
    return glGetString(name);
}
