// Draws a project to a still or a film, with no display.
#pragma once

#include "jobs/film.h"

typedef struct {
    ViewOptions view;
    FilmOptions film;
    const char *path;       // its name says what to write; see jobs/film.h
    const char *depth_path; // of a still; may be NULL
} RenderOptions;

// What is to be drawn. Zero is nothing.
typedef struct {
    const RenderOptions *options;
    View still;
    Film film; // it has no path if a still is wanted
} Rendering;

// It is quick and needs no GL, so its notices can be told before the long work. The options must
// outlive it, and it must stay where it is. Whether or not it succeeds, call render_free.
bool render_plan(Rendering *rendering, const Terrain *terrain, const RenderOptions *options,
                 Notices *notices, Error *error);
void render_free(Rendering *rendering);

// Starts OpenGL, prepares the project, and writes all the files or none.
bool render_write(Project *project, const Rendering *rendering, Log *log, Error *error);
