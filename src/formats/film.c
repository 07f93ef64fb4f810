#include "formats/film.h"

#include "base/paths.h"

enum { MAX_ARGUMENTS = 48 };

// Players assume BT.709 for HD, while ffmpeg would convert by BT.601. The tags are set on the
// frames, since new releases take them from there and pass over the encoder's options.
#define VIDEO_COLOUR                                                                               \
    "-vf", ("scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"                            \
            "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1")

// clang-format off
static const char *const encodings[][MAX_ARGUMENTS / 2] = {
    [FILM_MP4] = {"-c:v", "libx264", "-crf", "18", VIDEO_COLOUR, "-movflags", "+faststart",
                  "-f", "mp4"},
    [FILM_WEBM] = {"-c:v", "libvpx-vp9", "-crf", "26", "-b:v", "0", "-cpu-used", "4", VIDEO_COLOUR,
                   "-f", "webm"},
    // An ordered dither stays put from frame to frame, which keeps the file small.
    [FILM_GIF] = {"-lavfi", "paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle",
                  "-loop", "0", "-f", "gif"},
    [FILM_PALETTE] = {"-vf", "palettegen", "-c:v", "png", "-f", "image2pipe"},
};
// clang-format on

FilmKind film_kind(const char *path) {
    if (path_has_extension(path, ".mp4"))
        return FILM_MP4;
    if (path_has_extension(path, ".webm"))
        return FILM_WEBM;
    if (path_has_extension(path, ".gif"))
        return FILM_GIF;
    return FILM_NONE;
}

// Zero is empty. There is always a NULL after the last.
typedef struct {
    const char *words[MAX_ARGUMENTS];
    int count;
} Arguments;

// `words` ends in NULL.
static void append(Arguments *arguments, const char *const *words) {
    while (*words)
        arguments->words[arguments->count++] = *words++;
}

// After "file:" no name can be taken for an option or an address.
static Path as_file_url(const char *path) {
    return path_with_ending("file:", path);
}

bool film_start(Child *ffmpeg, const char *path, const FilmFormat *format, Error *error) {
    char size[32], rate[32];
    snprintf(size, sizeof size, "%dx%d", format->width, format->height);
    snprintf(rate, sizeof rate, "%.10g", format->fps);
    Path output = as_file_url(path);
    Path palette = as_file_url(format->palette ? format->palette : "");

    Arguments arguments = {0};
    append(&arguments, (const char *[]){"ffmpeg", "-loglevel", "error", "-xerror", "-y", NULL});
    append(&arguments, (const char *[]){"-f", "rawvideo", "-pix_fmt", "rgb24", "-s", size, NULL});
    append(&arguments, (const char *[]){"-framerate", rate, "-i", "pipe:0", NULL});
    if (format->kind == FILM_GIF)
        append(&arguments, (const char *[]){"-f", "png_pipe", "-i", palette.text, NULL});
    append(&arguments, encodings[format->kind]);
    append(&arguments, (const char *[]){output.text, NULL});
    return child_start(ffmpeg, arguments.words,
                       "films need ffmpeg, which is not installed; install it, or write PNG frames "
                       "to a name such as frames/%04d.png",
                       error);
}
