// A film, as numbered pictures or encoded by ffmpeg.
#pragma once

#include "jobs/reel.h"
#include "jobs/still.h"

// Whether a file's name asks for a film of either kind, and whether for an encoded one.
bool path_is_film(const char *path);
bool film_is_encoded(const char *path);

// Start with all but the reel.
typedef struct {
    const char *path;
    ViewOptions view;
    FilmOptions options;
    Reel reel;
} Film;

// Decides its frames, with no GL. It must then stay where it is. Whether or not it succeeds, call
// film_free.
bool film_plan(Film *film, const Terrain *terrain, Notices *notices, Error *error);
void film_free(Film *film);

bool film_write(const Painter *painter, const Film *film, Outputs *outputs, Notices *notices,
                Error *error);
