// The text of shaders, built in or from a folder, with their #include lines expanded, which GLSL
// cannot do. It makes no GL call.
#pragma once

#include "base/paths.h"

// The shaders that a folder held at one moment. Zero is none, which leaves those that are built in.
typedef struct {
    Paths paths;
    Paths texts; // one for each
} ShaderFiles;

// Adds the paths of a folder's shaders, in order of name.
bool shader_files_list(const char *folder, Paths *paths, Error *error);

// Fails if the folder has none. Whether or not it succeeds, call shader_files_free.
bool shader_files_read(ShaderFiles *files, const char *folder, Error *error);
void shader_files_free(ShaderFiles *files);

// From a line of the expanded text on, until the next such run.
typedef struct {
    int first_line;
    int line_in_file;
    char file[256];
} LineRun;

// Zero is empty.
typedef struct {
    char *text;
    size_t length, text_capacity;
    int lines;
    LineRun *runs;
    size_t run_count, run_capacity;
} ShaderSource;

// Puts `preamble` before the file of that name, such as "ground.frag". What the files lack is taken
// from the built-in shaders. Whether or not it succeeds, call shader_source_free.
bool shader_source_expand(ShaderSource *source, const ShaderFiles *files, const char *preamble,
                          const char *name, Error *error);
void shader_source_free(ShaderSource *source);

// Turns a driver's log of compiling it into "FILE:LINE: cause".
void shader_source_blame(const ShaderSource *source, const char *log, Error *error);
