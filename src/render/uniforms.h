// Sets uniforms by name. A driver that works on a thread of its own must catch up before it can
// answer a question, so it is asked only once where each one is.
#pragma once

#include "render/gl.h"

enum { MOST_UNIFORMS = 256 };

// A linked program. Start with `{.id = id}`.
typedef struct {
    GLuint id;
    struct {
        const char *name;
        GLint location;
    } uniforms[MOST_UNIFORMS];
} Program;

// The program must be in use, and need not have the uniform. A name is known by its address, so it
// must be a literal.
void uniform_int(Program *program, const char *name, int value);
void uniform_int2(Program *program, const char *name, int x, int y);
void uniform_float(Program *program, const char *name, double value);
void uniform_float2(Program *program, const char *name, double x, double y);
void uniform_vec3(Program *program, const char *name, Vec3 value);
void uniform_float4(Program *program, const char *name, double x, double y, double z, double w);
void uniform_matrix(Program *program, const char *name, float matrix[4][4]);
