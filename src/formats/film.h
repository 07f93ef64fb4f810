// Films, encoded by ffmpeg. Errors leave the film's name to the caller.
#pragma once

#include "platform/child.h"

typedef enum {
    FILM_NONE,
    FILM_MP4,
    FILM_WEBM,
    FILM_GIF,
    FILM_PALETTE // not a film, but a PNG of the 256 colours that suit the frames best
} FilmKind;

// A GIF's delays are whole hundredths of a second, and browsers play a delay of 1 as 10. At a lower
// rate ffmpeg rounds each frame's time and not its delay, so the errors do not add up.
enum { FASTEST_GIF_FPS = 50 };

FilmKind film_kind(const char *path);

typedef struct {
    FilmKind kind;
    int width, height; // even, for MP4 and WebM
    double fps;
    const char *palette; // for a GIF
} FilmFormat;

// Starts ffmpeg. Write frames of 8-bit RGB to its input, and then finish it, as platform/child.h
// says.
bool film_start(Child *ffmpeg, const char *path, const FilmFormat *format, Error *error);
