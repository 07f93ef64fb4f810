// Stands in for glad in a page, where OpenGL is WebGL 2 and is linked, not loaded. It gives the few
// names of OpenGL 3.3 that the renderer uses and OpenGL ES 3.0 lacks.
#pragma once

#include <GLES3/gl3.h>

// Those of OpenGL ES 2.0's extensions, which need the header above.
#include <GLES2/gl2ext.h>

typedef void (*(*GLADloadfunc)(const char *name))(void);

#define GLAD_GL_VERSION_3_3 1
#define GL_TEXTURE_LOD_BIAS 0x8501

static inline int gladLoadGL(GLADloadfunc find) {
    (void)find;
    return 1;
}

static inline void glDepthRange(double near, double far) {
    glDepthRangef((float)near, (float)far);
}

// A page draws into one colour buffer at a time, so these two may act on all.
static inline void glEnablei(GLenum capability, GLuint buffer) {
    (void)buffer;
    glEnable(capability);
}

static inline void glColorMaski(GLuint buffer, GLboolean red, GLboolean green, GLboolean blue,
                                GLboolean alpha) {
    (void)buffer;
    glColorMask(red, green, blue, alpha);
}

// A browser's glFinish returns at once, and its GL_RENDERER is "WebKit WebGL". See webgl.c.
void webgl_finish(void);
const GLubyte *webgl_string(GLenum name);
#define glFinish webgl_finish
#define glGetString webgl_string
