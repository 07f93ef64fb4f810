// Small conveniences over OpenGL, for the files of render/ only.
#pragma once

#include <glad/gl.h>

#include "base/error.h"
#include "base/maths.h"

typedef struct {
    char name[160];               // for its device
    bool is_software;             // or TERRAMORPH_RENDERER says that it is to be taken for such
    int most_texels, most_pixels; // along a side of a texture, and of a picture
    int most_samples;
    int most_anisotropy; // 0 if it has none that is of use
    bool is_webgl;       // WebGL 2, in a page: OpenGL ES 3.0, with no state for each draw buffer
    bool filters_floats, draws_floats; // of 32 bits; WebGL may do neither
} Driver;

// Loads the current context's functions, and asks what its driver is. False if it lacks OpenGL 3.3.
bool gl_load(GLADloadfunc find);
const Driver *gl_driver(void);

// To be cheap, one level of the mipmaps is read instead of two.
static inline GLint mipmap_filter(bool is_cheap) {
    return is_cheap ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR;
}

typedef struct {
    GLint internal;
    GLenum layout, type; // of the data that is uploaded
} TextureFormat;

#define FORMAT_R8 ((TextureFormat){GL_R8, GL_RED, GL_UNSIGNED_BYTE})
#define FORMAT_R8UI ((TextureFormat){GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE})
#define FORMAT_RG8 ((TextureFormat){GL_RG8, GL_RG, GL_UNSIGNED_BYTE})
#define FORMAT_RGBA8 ((TextureFormat){GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE})
#define FORMAT_SRGBA8 ((TextureFormat){GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE})
#define FORMAT_R32UI ((TextureFormat){GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT})
#define FORMAT_R16I ((TextureFormat){GL_R16I, GL_RED_INTEGER, GL_SHORT})
#define FORMAT_RG32F ((TextureFormat){GL_RG32F, GL_RG, GL_FLOAT})
#define FORMAT_RGBA16F ((TextureFormat){GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT})
#define FORMAT_RGBA32F ((TextureFormat){GL_RGBA32F, GL_RGBA, GL_FLOAT})
#define FORMAT_R32F ((TextureFormat){GL_R32F, GL_RED, GL_FLOAT})

// For floats that must be filtered, and can do with three digits where they cannot have seven.
static inline TextureFormat format_of_filtered_floats(void) {
    return gl_driver()->filters_floats ? FORMAT_R32F : (TextureFormat){GL_R16F, GL_RED, GL_FLOAT};
}

// A texture that clamps at its edges, left bound. `filter` is for minification. `data` may be NULL.
GLuint texture_create(TextureFormat format, int cols, int rows, GLint filter, const void *data);

// The same with all its mipmaps, kept sharp. `wrap` is for both ways.
GLuint texture_create_mipmapped(TextureFormat format, int cols, int rows, GLint wrap,
                                const void *data);

// Keeps the bound texture sharp where it is seen at a slant.
void texture_sharpen(void);

// Deletes the texture, if any, and zeroes the handle.
void texture_free(GLuint *texture);

// After a texture was made: the same as gl_check, and on failure frees it.
bool texture_check(GLuint *texture, Error *error);

// A texture that is drawn into. Zero is none.
typedef struct {
    GLuint texture, framebuffer;
    int cols, rows;
} Sheet;

// Leaves its framebuffer bound.
Sheet sheet_create(TextureFormat format, int cols, int rows, GLint filter);

// Makes it one of 8-bit colours of this size, unless it is. On failure it is left as none.
bool sheet_fit(Sheet *sheet, int cols, int rows, Error *error);

void sheet_free(Sheet *sheet);

// A vertex array with its buffers. Zero is none.
typedef struct {
    GLuint array, vertices, indices;
} Geometry;

// Leaves the array and its buffers bound, ready for data and attributes.
Geometry geometry_create(void);
void geometry_free(Geometry *geometry);

// Binds a vertex buffer, and gives it new storage with these bytes. The driver keeps the old for
// the draws that still need it, so nothing waits.
void buffer_stream(GLuint buffer, const void *data, size_t bytes);

static inline const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr): as GL wants it
}

// Describes an attribute in the bound buffer. Bytes are read as 0 to 1, and ints stay ints.
void attribute(GLuint location, GLint size, GLenum type, size_t stride, size_t offset);

// False if any call has failed since the last check. It waits for the driver, so a live frame calls
// it only if it has asked for memory.
bool gl_check(Error *error);
