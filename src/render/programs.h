// Shader programs, each compiled when first used. A program has many variants, chosen with #if,
// because a software renderer runs both sides of a branch.
#pragma once

#include "render/shader_source.h"
#include "render/uniforms.h"

// The #define lines that choose a variant. Zero is none.
typedef struct {
    char text[2560];
} Defines;

void define(Defines *defines, const char *name, int value);

typedef struct {
    const char *name;
    Defines defines;
    Program program;
    int edition; // of the files that it was last tried with
    bool reads_time;
    uint64_t last_use;
} Variant;

// Each takes megabytes of a software renderer's memory, and the settings combine into thousands. A
// frame needs about ten, and all the modes together about forty.
enum { MOST_PROGRAMS = 64 };

// Zero is empty, and uses the built-in shaders.
typedef struct {
    Variant items[MOST_PROGRAMS]; // the one that has lain unused longest gives way
    int count;
    uint64_t uses, builds;

    ShaderFiles files, last_good; // the second are the latest before those that gave no fault
    int edition;                  // counts the files that it has been given
    bool forgives;                // a program that they break stays as it was, and leaves a fault
    bool has_fault;
    Error fault;     // the first that these files gave
    bool reads_time; // some program that was used did, since this was last cleared
} Programs;

// Takes the files over. Each program is compiled from them when it is next used.
void programs_take_files(Programs *programs, ShaderFiles *files);

// Puts shaders/NAME.vert and NAME.frag in use. The name must outlive the set. Returns NULL on
// failure.
Program *programs_use(Programs *programs, const char *name, const Defines *defines, Error *error);
void programs_free(Programs *programs);
