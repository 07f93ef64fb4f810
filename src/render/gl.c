#include "render/gl.h"

#include <string.h>

#include "render/slots.h"

void uniform_int(GLuint program, const char *name, int value) {
    glUniform1i(glGetUniformLocation(program, name), value);
}

void uniform_int2(GLuint program, const char *name, int x, int y) {
    glUniform2i(glGetUniformLocation(program, name), x, y);
}

void uniform_float(GLuint program, const char *name, double value) {
    glUniform1f(glGetUniformLocation(program, name), (float)value);
}

void uniform_float2(GLuint program, const char *name, double x, double y) {
    glUniform2f(glGetUniformLocation(program, name), (float)x, (float)y);
}

void uniform_vec3(GLuint program, const char *name, Vec3 value) {
    glUniform3f(glGetUniformLocation(program, name), (float)value.x, (float)value.y,
                (float)value.z);
}

void uniform_float4(GLuint program, const char *name, double x, double y, double z, double w) {
    glUniform4f(glGetUniformLocation(program, name), (float)x, (float)y, (float)z, (float)w);
}

void uniform_matrix(GLuint program, const char *name, float matrix[4][4]) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, (const GLfloat *)matrix);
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
    if (GLAD_GL_EXT_texture_filter_anisotropic && !gl_is_software())
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT,
                        min_int(8, gl_limit(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT)));
    else // too slow in software, so lean toward the finer level instead
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, -0.6F);
}

void texture_free(GLuint *texture) {
    glDeleteTextures(1, texture);
    *texture = 0;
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

void attribute(GLuint location, GLint size, GLenum type, size_t stride, size_t offset) {
    const void *start = buffer_offset(offset);
    glEnableVertexAttribArray(location);
    if (type == GL_INT)
        glVertexAttribIPointer(location, size, type, (GLsizei)stride, start);
    else
        glVertexAttribPointer(location, size, type, type == GL_UNSIGNED_BYTE, (GLsizei)stride,
                              start);
}

int gl_limit(GLenum name) {
    GLint limit = 0;
    glGetIntegerv(name, &limit);
    return limit;
}

const char *gl_device_name(void) {
    const char *name = (const char *)glGetString(GL_RENDERER);
    return name ? name : "unknown";
}

bool gl_is_software(void) {
    const char *name = gl_device_name();
    return strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "Software");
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
