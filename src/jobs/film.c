#include "jobs/film.h"

#include <string.h>

#include "formats/film.h"
#include "measure/steepness.h"

enum { PALETTE_FRAMES = 12, LEFTOVER_SEARCH = 1000 };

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

// A film on its way to its file.
typedef struct {
    const Film *film;
    View measured;   // it has the scale of change, and the steep shares that are known so far
    Painter painter; // with the share of one frame
} Filming;

static bool compares_as_before(const View *views, int key) {
    for (const View *other = views; other < views + key; other++)
        if (view_wants_fit(other) && other->since == views[key].since &&
            other->pair[0] == views[key].pair[0] && other->pair[1] == views[key].pair[1])
            return true;
    return false;
}

// One scale serves the whole film, whatever its keys compare.
static bool measure_views(Filming *filming, Error *error) {
    const Project *project = filming->painter.project;
    const Flight *flight = &filming->film->reel.flight;
    filming->measured = filming->film->reel.view; // which is the first key's
    if (!project_measure_view(project, &filming->measured, true, filming->painter.progress, error))
        return false;
    for (int key = 1; key < filming->film->options.course.count; key++) {
        View view = flight->views[key];
        if (!view_wants_fit(&view) || compares_as_before(flight->views, key))
            continue;
        if (!project_measure_view(project, &view, false, filming->painter.progress, error))
            return false;
        filming->measured.fitted = change_scale_joined(filming->measured.fitted, view.fitted);
    }
    return true;
}

// A path may change what counts as steep.
static bool fill_steep_share(Filming *filming, View *view, Error *error) {
    const Terrain *terrain = filming->film->reel.terrain;
    double *shares = filming->measured.steep_shares;
    if (view->walkable_deg != filming->measured.walkable_deg)
        for (int map = 0; map < terrain->map_count; map++)
            shares[map] = NAN;
    filming->measured.walkable_deg = view->walkable_deg;
    int map = view_nearest_map(view, terrain->map_count);
    if (isnan(shares[map]) &&
        !steep_share_measure(&shares[map], terrain, map, view->walkable_deg, NULL, error))
        return false;
    view->steep_shares[map] = shares[map];
    return true;
}

static bool view_of_frame(Filming *filming, int frame, View *view, Error *error) {
    *view = reel_view(&filming->film->reel, frame);
    view->fitted = filming->measured.fitted;
    return !view_tells_steep_share(view) || fill_steep_share(filming, view, error);
}

// An encoder that is given the same pattern would play them after this film's.
static void notice_leftover_frames(const Filming *filming, Notices *notices) {
    for (int frame = filming->film->reel.frames;
         frame < filming->film->reel.frames + LEFTOVER_SEARCH; frame++) {
        Path path = frame_path(filming->film->path, frame);
        if (!file_exists(path.text))
            continue;
        notices_add(notices,
                    "%s: is left over from a longer film, as are any frames after it; this one "
                    "has %d, so remove them before you join it",
                    path.text, filming->film->reel.frames);
        return;
    }
}

static bool write_numbered(Filming *filming, Outputs *outputs, Notices *notices, Error *error) {
    for (int frame = 0; frame < filming->film->reel.frames; frame++) {
        View view;
        if (!view_of_frame(filming, frame, &view, error))
            return false;
        Path path = frame_path(filming->film->path, frame);
        if (!still_write(&filming->painter, &view, path.text, outputs, error))
            return false;
    }
    notice_leftover_frames(filming, notices);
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

static bool feed(Filming *filming, Encoder *encoder, int count, const char *draft, Error *error) {
    if (!film_start(&encoder->ffmpeg, draft, &encoder->format, error))
        return fail_in(error, filming->film->path);
    RowSink sink = {.take = send_rows, .context = encoder};
    for (int i = 0; i < count; i++) {
        int frame = (int)((int64_t)i * (filming->film->reel.frames - 1) / max_int(count - 1, 1));
        View view;
        if (!view_of_frame(filming, frame, &view, error))
            return false;
        view.size = (Size){.width = encoder->format.width, .height = encoder->format.height};
        if (!still_draw(&filming->painter, &view, sink, error))
            return false;
        if (ferror(encoder->ffmpeg.input))
            break;
    }
    if (!child_finish(&encoder->ffmpeg, error))
        return fail_in(error, filming->film->path);
    return true;
}

// Encodes so many frames, spread evenly from first to last, into the newest draft of a set.
static bool encode(Filming *filming, FilmFormat format, int count, const Outputs *outputs,
                   Error *error) {
    Encoder encoder = {.format = format};
    bool ok = feed(filming, &encoder, count, outputs_draft_path(outputs), error);
    child_abandon(&encoder.ffmpeg);
    return ok;
}

// The palette is fitted to a few frames first, since ffmpeg would otherwise hold them all.
static bool encode_gif(Filming *filming, FilmFormat format, const Outputs *outputs,
                       Outputs *scratch, Error *error) {
    int palette_frames = min_int(filming->film->reel.frames, PALETTE_FRAMES);
    filming->painter.share = 1.0 / (filming->film->reel.frames + palette_frames);
    if (!outputs_open(scratch, filming->film->path, error))
        return false;
    FilmFormat palette = format;
    palette.kind = FILM_PALETTE;
    if (!encode(filming, palette, palette_frames, scratch, error))
        return false;
    format.palette = outputs_draft_path(scratch);
    return encode(filming, format, filming->film->reel.frames, outputs, error);
}

static bool write_encoded(Filming *filming, Outputs *outputs, Error *error) {
    const Film *film = filming->film;
    if (!outputs_open(outputs, film->path, error))
        return false;
    FilmFormat format = {.kind = film_kind(film->path),
                         .width = film->view.view.size.width,
                         .height = film->view.view.size.height,
                         .fps = film->options.fps};
    if (format.kind == FILM_GIF) {
        Outputs scratch = {0};
        bool ok = encode_gif(filming, format, outputs, &scratch, error);
        outputs_discard(&scratch);
        return ok;
    }
    // Video keeps one colour for each two pixels by two.
    format.width += format.width % 2;
    format.height += format.height % 2;
    return encode(filming, format, filming->film->reel.frames, outputs, error);
}

bool film_plan(Film *film, const Terrain *terrain, Notices *notices, Error *error) {
    FilmOptions *options = &film->options;
    if (film_kind(film->path) == FILM_GIF && options->fps > FASTEST_GIF_FPS) {
        notices_advise(notices, advice_about(REMEDY_GIF_RATE, "%g", options->fps),
                       "%s: has %d frames a second, since browsers slow a faster GIF down",
                       film->path, FASTEST_GIF_FPS);
        options->fps = FASTEST_GIF_FPS;
    }
    if (!reel_plan(&film->reel, &film->view, options, terrain, error))
        return fail_in(error, film->path);
    const Lift *lift = &film->reel.lift;
    if (lift->highest_m > 0)
        notices_advise(notices, advice(REMEDY_HIGHER_FLIGHT),
                       "the camera would meet the ground at %.1f s, so it is lifted by up to %g m",
                       lift->first_s, round_figure(lift->highest_m));
    return true;
}

void film_free(Film *film) {
    reel_free(&film->reel);
}

bool film_write(const Painter *painter, const Film *film, Outputs *outputs, Notices *notices,
                Error *error) {
    Filming filming = {.film = film, .painter = *painter};
    if (!measure_views(&filming, error))
        return false;
    progress_begin(painter->progress, "Rendering");
    filming.painter.share = 1.0 / film->reel.frames;
    if (film_is_encoded(film->path))
        return write_encoded(&filming, outputs, error);
    return write_numbered(&filming, outputs, notices, error);
}
