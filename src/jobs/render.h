// Draws a project to a still or a film, with no display.
#pragma once

#include "jobs/project.h"

typedef struct {
    double fps;
    double orbit_deg; // over the whole of a film; a still is turned at once
    bool labels;      // caption the maps with their names
} FilmOptions;

typedef struct {
    ViewOptions view;
    FilmOptions film;
    const char *path;       // its name says what to write; see jobs/film.h
    const char *depth_path; // of a still; may be NULL
} RenderOptions;

// Adds a notice if the camera stands where its picture will look like a fault.
void render_check_camera(const Terrain *terrain, const RenderOptions *options, Notices *notices);

// Starts OpenGL, prepares the project, and writes all the files or none.
bool render_write(Project *project, const RenderOptions *options, Log *log, Error *error);
