#include "render/gl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "render/slots.h"

// Like the functions that glad loads, it is the process's.
static Driver driver;

static int limit_of(GLenum name) {
    GLint limit = 0;
    glGetIntegerv(name, &limit);
    return limit;
}

static bool names_software(const char *name) {
    static const char *const marks[] = {"llvmpipe", "softpipe", "Software", "SwiftShader",
                                        "Basic Render Driver"};
    for (int i = 0; i < COUNT_OF(marks); i++)
        if (strstr(name, marks[i]))
            return true;
    return false;
}

static bool has_extension(const char *name) {
    for (int i = 0; i < limit_of(GL_NUM_EXTENSIONS); i++)
        if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0)
            return true;
    return false;
}

static bool is_taken_for_software(const char *name) {
    const char *told = getenv("TERRAMORPH_RENDERER");
    if (told && strcmp(told, "gpu") == 0)
        return false;
    return (told && strcmp(told, "software") == 0) || names_software(name);
}

bool gl_load(GLADloadfunc find) {
    if (!gladLoadGL(find) || !GLAD_GL_VERSION_3_3)
        return false;
    const char *name = (const char *)glGetString(GL_RENDERER);
    driver = (Driver){.most_texels = limit_of(GL_MAX_TEXTURE_SIZE),
                      .most_pixels = limit_of(GL_MAX_RENDERBUFFER_SIZE),
                      .most_samples = max_int(limit_of(GL_MAX_SAMPLES), 1)};
    snprintf(driver.name, sizeof driver.name, "%s", name ? name : "unknown");
    driver.is_software = is_taken_for_software(driver.name);
    driver.is_webgl = text_starts_with((const char *)glGetString(GL_VERSION), "OpenGL ES");
    driver.filters_floats = !driver.is_webgl || has_extension("GL_OES_texture_float_linear");
    driver.draws_floats = !driver.is_webgl || has_extension("GL_EXT_color_buffer_float");
    // llvmpipe offers it, and takes seconds over a frame.
    if (has_extension("GL_EXT_texture_filter_anisotropic") && !names_software(driver.name))
        driver.most_anisotropy = limit_of(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT);
    return true;
}

const Driver *gl_driver(void) {
    return &driver;
}

GLuint texture_create(TextureFormat format, int cols, int rows, GLint filter, const void *data) {
    GLuint texture;
    glGenTextures(1, &texture);
    slot_bind(SLOT_SPARE, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                    filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, format.internal, cols, rows, 0, format.layout, format.type,
                 data);
    return texture;
}

GLuint texture_create_mipmapped(TextureFormat format, int cols, int rows, GLint wrap,
                                const void *data) {
    GLuint texture = texture_create(format, cols, rows, GL_LINEAR_MIPMAP_LINEAR, data);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    texture_sharpen();
    return texture;
}

void texture_sharpen(void) {
    if (driver.most_anisotropy > 0)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT,
                        min_int(8, driver.most_anisotropy));
    else if (!driver.is_webgl) // lean toward the finer level instead
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, -0.6F);
}

void texture_free(GLuint *texture) {
    glDeleteTextures(1, texture);
    *texture = 0;
}

bool texture_check(GLuint *texture, Error *error) {
    if (gl_check(error))
        return true;
    texture_free(texture);
    return false;
}

Sheet sheet_create(TextureFormat format, int cols, int rows, GLint filter) {
    Sheet sheet = {
        .texture = texture_create(format, cols, rows, filter, NULL), .cols = cols, .rows = rows};
    glGenFramebuffers(1, &sheet.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, sheet.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, sheet.texture, 0);
    return sheet;
}

bool sheet_fit(Sheet *sheet, int cols, int rows, Error *error) {
    if (sheet->cols == cols && sheet->rows == rows)
        return true;
    sheet_free(sheet);
    *sheet = sheet_create(FORMAT_RGBA8, cols, rows, GL_NEAREST);
    if (gl_check(error))
        return true;
    sheet_free(sheet);
    return false;
}

void sheet_free(Sheet *sheet) {
    glDeleteFramebuffers(1, &sheet->framebuffer);
    texture_free(&sheet->texture);
    *sheet = (Sheet){0};
}

Geometry geometry_create(void) {
    Geometry geometry;
    glGenVertexArrays(1, &geometry.array);
    glGenBuffers(1, &geometry.vertices);
    glGenBuffers(1, &geometry.indices);
    glBindVertexArray(geometry.array);
    glBindBuffer(GL_ARRAY_BUFFER, geometry.vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry.indices);
    return geometry;
}

void geometry_free(Geometry *geometry) {
    glDeleteVertexArrays(1, &geometry->array);
    glDeleteBuffers(1, &geometry->vertices);
    glDeleteBuffers(1, &geometry->indices);
    *geometry = (Geometry){0};
}

void buffer_stream(GLuint buffer, const void *data, size_t bytes) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, data, GL_STREAM_DRAW);
}

void attribute(GLuint location, GLint size, GLenum type, size_t stride, size_t offset) {
    const void *start = buffer_offset(offset);
    glEnableVertexAttribArray(location);
    if (type == GL_INT)
        glVertexAttribIPointer(location, size, type, (GLsizei)stride, start);
    else
        glVertexAttribPointer(location, size, type, type == GL_UNSIGNED_BYTE, (GLsizei)stride,
                              start);
}

bool gl_check(Error *error) {
    GLenum first = glGetError();
    if (first == GL_NO_ERROR)
        return true;
    for (int i = 0; i < 8; i++)
        glGetError(); // each kind of error has its own flag to clear
    if (first == GL_OUT_OF_MEMORY) {
        error_set(error, ERROR_GPU_MEMORY, "out of graphics memory");
        return false;
    }
    return fail(error, "OpenGL reported error 0x%04X", first);
}
