#include "cli/film.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/terminal.h"
#include "formats/film.h"

enum { MAX_FRAMES = 1000000, PALETTE_FRAMES = 12, LEFTOVER_SEARCH = 1000 };

// The place in a name for the frame's number, such as %04d.
typedef struct {
    const char *start, *end; // NULL if there is none
    int width;
} Numbering;

typedef struct {
    Studio *studio;
    const Options *options;
    Timeline start;
    double loop_s;
    int frames;
    Progress *progress;
    double share; // of each frame that is drawn
} Film;

// A form with a leading zero comes first. The others are text where a letter follows, as in
// "my%20dem.png".
static Numbering find_numbering(const char *path) {
    Numbering found = {0};
    for (const char *start = path; (start = strchr(start, '%')); start++) {
        size_t digits = strspn(start + 1, "0123456789");
        if (digits > 3 || start[1 + digits] != 'd')
            continue;
        Numbering here = {start, start + digits + 2, digits ? (int)strtol(start + 1, NULL, 10) : 0};
        if (start[1] == '0')
            return here;
        if (!found.start && !text_is_letter(*here.end))
            found = here;
    }
    return found;
}

static Path frame_path(const char *pattern, int frame) {
    Numbering numbering = find_numbering(pattern);
    Path path;
    snprintf(path.text, sizeof path.text, "%.*s%0*d%s", (int)(numbering.start - pattern), pattern,
             numbering.width, frame, numbering.end);
    return path;
}

bool output_is_numbered(const char *path) {
    return find_numbering(path).start && film_kind(path) == FILM_NONE;
}

bool output_is_film(const char *path) {
    return output_is_numbered(path) || film_kind(path) != FILM_NONE;
}

static View view_of_frame(const Film *film, int frame) {
    double seconds = frame / film->options->film.fps;
    Timeline timeline = film->start;
    timeline_advance(&timeline, seconds);
    View view = film->studio->view;
    view.position = timeline.position;
    if (film->options->film.orbit_deg != 0)
        camera_orbit(&view.camera, radians(film->options->film.orbit_deg) * seconds / film->loop_s,
                     0);
    return view;
}

static bool write_numbered(Film *film, Outputs *outputs, Error *error) {
    for (int frame = 0; frame < film->frames; frame++) {
        View view = view_of_frame(film, frame);
        Path path = frame_path(film->options->output, frame);
        if (!studio_write(film->studio, &view, path.text, outputs, error))
            return false;
        progress_advance(film->progress, film->share, error);
    }
    return true;
}

// An encoder that is given the same pattern would play them after this film's.
static void notice_leftover_frames(const Film *film) {
    for (int frame = film->frames; frame < film->frames + LEFTOVER_SEARCH; frame++) {
        Path path = frame_path(film->options->output, frame);
        if (!file_exists(path.text))
            continue;
        Notices notices = {0};
        notices_add(&notices,
                    "%s: is left over from a longer film, as are any frames after it; this one "
                    "has %d, so remove them before you join it",
                    path.text, film->frames);
        notices_report(&notices);
        return;
    }
}

// Sends so many frames, spread evenly over the loop.
static bool encode(Film *film, FilmFormat format, int count, const char *path, Error *error) {
    Child ffmpeg;
    bool ok = film_start(&ffmpeg, path, &format, error);
    for (int i = 0; ok && i < count && !ferror(ffmpeg.input); i++) {
        View view = view_of_frame(film, (int)((int64_t)i * film->frames / count));
        Picture picture;
        ok = studio_draw(film->studio, &view, &picture, error);
        if (ok)
            fwrite(picture.samples, 3, area_of(picture.cols, picture.rows), ffmpeg.input);
        picture_free(&picture);
        progress_advance(film->progress, film->share, error);
    }
    ok = ok && child_finish(&ffmpeg, error);
    child_abandon(&ffmpeg);
    return ok || fail_in(error, film->options->output);
}

// A GIF's palette is fitted to a few frames first, since ffmpeg would otherwise hold them all.
static bool write_encoded(Film *film, Outputs *outputs, Error *error) {
    const char *path = film->options->output;
    Size *size = &film->studio->view.size;
    FilmKind kind = film_kind(path);
    if (kind != FILM_GIF)
        *size = (Size){size->width + size->width % 2, size->height + size->height % 2};
    FilmFormat format = {FILM_PALETTE, size->width, size->height, film->options->film.fps, NULL};
    Outputs scratch = {0};
    bool ok = outputs_open(outputs, path, error);
    if (ok && kind == FILM_GIF) {
        int count = min_int(film->frames, PALETTE_FRAMES);
        film->share = 1.0 / (film->frames + count);
        ok = outputs_open(&scratch, path, error) &&
             encode(film, format, count, outputs_draft_path(&scratch), error);
        format.palette = ok ? outputs_draft_path(&scratch) : NULL;
    }
    format.kind = kind;
    ok = ok && encode(film, format, film->frames, outputs_draft_path(outputs), error);
    outputs_discard(&scratch);
    return ok;
}

bool write_film(Studio *studio, const Options *options, Outputs *outputs, Error *error) {
    ViewOptions playing = options->view;
    playing.view.position = NAN;
    if (!isnan(options->view.view.position))
        report("a film plays the whole loop from its start, so --at does nothing");
    Film film = {.progress = &terminal_log()->progress,
                 .studio = studio,
                 .options = options,
                 .start = view_timeline(&playing, studio->project->terrain.map_count)};
    // One map with --no-flat has nothing to play, but can still be circled.
    film.loop_s = fmax(timeline_loop_seconds(&film.start), 1 / playing.speed);
    double frames = fmax(ceil(film.loop_s * options->film.fps - 1e-6), 1);
    if (frames > MAX_FRAMES)
        return fail_usage(
            error, "%s: %.0f frames is past the limit of a million; raise --speed or lower --fps",
            options->output, frames);
    film.frames = (int)frames;
    film.share = 1 / frames;
    progress_begin(film.progress, "Rendering");
    bool is_numbered = output_is_numbered(options->output);
    bool ok = (is_numbered ? write_numbered : write_encoded)(&film, outputs, error);
    progress_end(film.progress);
    if (ok && is_numbered)
        notice_leftover_frames(&film);
    return ok;
}
