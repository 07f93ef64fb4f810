#include "render/uniforms.h"

// A hash table, with linear probing.
static GLint locate(Program *program, const char *name) {
    for (size_t probe = 0; probe < MOST_UNIFORMS; probe++) {
        size_t at = ((uintptr_t)name + probe) % MOST_UNIFORMS;
        if (!program->uniforms[at].name) {
            program->uniforms[at].name = name;
            program->uniforms[at].location = glGetUniformLocation(program->id, name);
        }
        if (program->uniforms[at].name == name)
            return program->uniforms[at].location;
    }
    return glGetUniformLocation(program->id, name);
}

void uniform_int(Program *program, const char *name, int value) {
    glUniform1i(locate(program, name), value);
}

void uniform_int2(Program *program, const char *name, int x, int y) {
    glUniform2i(locate(program, name), x, y);
}

void uniform_float(Program *program, const char *name, double value) {
    glUniform1f(locate(program, name), (float)value);
}

void uniform_float2(Program *program, const char *name, double x, double y) {
    glUniform2f(locate(program, name), (float)x, (float)y);
}

void uniform_vec3(Program *program, const char *name, Vec3 value) {
    glUniform3f(locate(program, name), (float)value.x, (float)value.y, (float)value.z);
}

void uniform_float4(Program *program, const char *name, double x, double y, double z, double w) {
    glUniform4f(locate(program, name), (float)x, (float)y, (float)z, (float)w);
}

void uniform_matrix(Program *program, const char *name, float matrix[4][4]) {
    glUniformMatrix4fv(locate(program, name), 1, GL_FALSE, (const GLfloat *)matrix);
}
