// One loop of the timeline, as numbered pictures or encoded by ffmpeg.
#pragma once

#include "jobs/still.h"

// Whether a file's name asks for a film of either kind, and whether for an encoded one.
bool path_is_film(const char *path);
bool film_is_encoded(const char *path);

typedef struct {
    const char *path;
    View view;         // of the first frame
    Timeline timeline; // at its start
    double fps;
    double orbit_deg; // over the whole loop
} Film;

// Frame k shows time k / fps, so that the film loops without a repeated frame.
bool film_write(const Painter *painter, const Film *film, Outputs *outputs, Notices *notices,
                Error *error);
