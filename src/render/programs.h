// Shader programs, each compiled when first used. A program has many variants, chosen with #if,
// because a software renderer runs both sides of a branch.
#pragma once

#include "render/gl.h"

// The #define lines that choose a variant. Zero is none.
typedef struct {
    char text[2560];
} Defines;

void define(Defines *defines, const char *name, int value);

typedef struct {
    const char *name;
    Defines defines;
    GLuint id;
} Program;

// Zero is empty.
typedef struct {
    Program *items;
    size_t count, capacity;
} Programs;

// Puts shaders/NAME.vert and NAME.frag in use. The name must
// outlive the set. Returns 0 on failure.
GLuint programs_use(Programs *programs, const char *name, const Defines *defines, Error *error);
void programs_free(Programs *programs);
