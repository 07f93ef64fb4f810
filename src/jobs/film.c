#include "jobs/film.h"

#include <string.h>

#include "formats/film.h"

enum { MAX_FRAMES = 1000000, PALETTE_FRAMES = 12, LEFTOVER_SEARCH = 1000 };

// The place in a name for the frame's number, such as %04d.
typedef struct {
    const char *start, *end; // NULL if there is none
    int width;
} Numbering;

// A form with a leading zero comes first. The others are text where a letter follows, as in
// "my%20dem.png".
static Numbering find_numbering(const char *path) {
    Numbering found = {0};
    for (const char *start = strchr(path, '%'); start; start = strchr(start + 1, '%')) {
        size_t digits = strspn(start + 1, "0123456789");
        if (digits > 3 || start[1 + digits] != 'd')
            continue;
        Numbering here = {
            .start = start, .end = start + digits + 2, .width = (int)strtol(start + 1, NULL, 10)};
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

bool film_is_encoded(const char *path) {
    return film_kind(path) != FILM_NONE;
}

bool path_is_film(const char *path) {
    return film_is_encoded(path) || find_numbering(path).start;
}

// One map that is played with no flat plane has no loop, but can still be circled.
static double length_s(const Film *film) {
    return fmax(timeline_loop_seconds(&film->timeline), 1 / film->timeline.speed);
}

static View view_of_frame(const Film *film, int frame) {
    double seconds = frame / film->fps;
    Timeline timeline = film->timeline;
    timeline_advance(&timeline, seconds);
    View view = film->view;
    view.position = timeline.position;
    view.time_s = seconds;
    if (film->orbit_deg != 0)
        camera_orbit(&view.camera, radians(film->orbit_deg) * seconds / length_s(film), 0);
    return view;
}

// A film on its way to its file.
typedef struct {
    const Film *film;
    int frames;
    Painter painter; // with the share of one frame
} Shoot;

// An encoder that is given the same pattern would play them after this film's.
static void notice_leftover_frames(const Shoot *shoot, Notices *notices) {
    for (int frame = shoot->frames; frame < shoot->frames + LEFTOVER_SEARCH; frame++) {
        Path path = frame_path(shoot->film->path, frame);
        if (!file_exists(path.text))
            continue;
        notices_add(notices,
                    "%s: is left over from a longer film, as are any frames after it; this one "
                    "has %d, so remove them before you join it",
                    path.text, shoot->frames);
        return;
    }
}

static bool write_numbered(const Shoot *shoot, Outputs *outputs, Notices *notices, Error *error) {
    for (int frame = 0; frame < shoot->frames; frame++) {
        View view = view_of_frame(shoot->film, frame);
        Path path = frame_path(shoot->film->path, frame);
        if (!still_write(&shoot->painter, &view, path.text, outputs, error))
            return false;
    }
    notice_leftover_frames(shoot, notices);
    return true;
}

typedef struct {
    Child ffmpeg;
    FilmFormat format;
} Encoder;

// A write fails only if ffmpeg has ended, and then child_finish knows why.
static bool send_rows(void *context, const void *pixels, int first_row, int rows, Error *error) {
    (void)first_row, (void)error;
    const Encoder *encoder = context;
    fwrite(pixels, 3, area_of(encoder->format.width, rows), encoder->ffmpeg.input);
    return true;
}

static bool feed(const Shoot *shoot, Encoder *encoder, int count, const char *draft, Error *error) {
    if (!film_start(&encoder->ffmpeg, draft, &encoder->format, error))
        return fail_in(error, shoot->film->path);
    RowSink sink = {.take = send_rows, .context = encoder};
    for (int i = 0; i < count; i++) {
        View view = view_of_frame(shoot->film, (int)((int64_t)i * shoot->frames / count));
        view.size = (Size){.width = encoder->format.width, .height = encoder->format.height};
        if (!still_draw(&shoot->painter, &view, sink, error))
            return false;
        if (ferror(encoder->ffmpeg.input))
            break;
    }
    if (!child_finish(&encoder->ffmpeg, error))
        return fail_in(error, shoot->film->path);
    return true;
}

// Encodes so many frames, spread evenly over the loop, into the newest draft of a set.
static bool encode(const Shoot *shoot, FilmFormat format, int count, const Outputs *outputs,
                   Error *error) {
    Encoder encoder = {.format = format};
    bool ok = feed(shoot, &encoder, count, outputs_draft_path(outputs), error);
    child_abandon(&encoder.ffmpeg);
    return ok;
}

// The palette is fitted to a few frames first, since ffmpeg would otherwise hold them all.
static bool encode_gif(Shoot *shoot, FilmFormat format, const Outputs *outputs, Outputs *scratch,
                       Error *error) {
    int palette_frames = min_int(shoot->frames, PALETTE_FRAMES);
    shoot->painter.share = 1.0 / (shoot->frames + palette_frames);
    if (!outputs_open(scratch, shoot->film->path, error))
        return false;
    FilmFormat palette = format;
    palette.kind = FILM_PALETTE;
    if (!encode(shoot, palette, palette_frames, scratch, error))
        return false;
    format.palette = outputs_draft_path(scratch);
    return encode(shoot, format, shoot->frames, outputs, error);
}

static bool write_encoded(Shoot *shoot, Outputs *outputs, Error *error) {
    const Film *film = shoot->film;
    if (!outputs_open(outputs, film->path, error))
        return false;
    FilmFormat format = {.kind = film_kind(film->path),
                         .width = film->view.size.width,
                         .height = film->view.size.height,
                         .fps = film->fps};
    if (format.kind == FILM_GIF) {
        Outputs scratch = {0};
        bool ok = encode_gif(shoot, format, outputs, &scratch, error);
        outputs_discard(&scratch);
        return ok;
    }
    // Video keeps one colour for each two pixels by two.
    format.width += format.width % 2;
    format.height += format.height % 2;
    return encode(shoot, format, shoot->frames, outputs, error);
}

bool film_write(const Painter *painter, const Film *film, Outputs *outputs, Notices *notices,
                Error *error) {
    double frames = fmax(ceil(length_s(film) * film->fps - 1e-6), 1);
    if (frames > MAX_FRAMES)
        return fail_usage_advising(error, advice(REMEDY_FEWER_FRAMES),
                                   "%s: %.0f frames is past the limit of a million", film->path,
                                   frames);
    Shoot shoot = {.film = film, .frames = (int)frames, .painter = *painter};
    shoot.painter.share = 1 / frames;
    if (film_is_encoded(film->path))
        return write_encoded(&shoot, outputs, error);
    return write_numbered(&shoot, outputs, notices, error);
}
