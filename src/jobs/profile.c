#include "jobs/profile.h"

#include "base/csv.h"
#include "jobs/probe.h"
#include "platform/output.h"
#include "terrain/coordinates.h"
#include "ui/figures/profile_plot.h"

bool profile_can_write(const char *path) {
    return path_has_extension(path, ".csv") || path_has_extension(path, ".png");
}

// Write errors are left in the stream.
static void write_table(FILE *file, const Profile *profile) {
    const Terrain *terrain = profile->terrain;
    Csv csv = {.file = file};
    csv_text(&csv, "distance_m");
    csv_text(&csv, "x");
    csv_text(&csv, "y");
    for (int map = 0; map < terrain->map_count; map++)
        csv_text(&csv, terrain->facts[map].name);
    csv_end_row(&csv);
    for (int i = 0; i < profile->count && !ferror(file); i++) {
        csv_number(&csv, profile->stations[i].distance_m);
        csv_number(&csv, profile->stations[i].at.x);
        csv_number(&csv, profile->stations[i].at.y);
        for (int map = 0; map < terrain->map_count; map++)
            csv_number(&csv, profile_heights(profile, map)[i]);
        csv_end_row(&csv);
    }
}

static bool write_plot(FILE *file, const Profile *profile, const FigureOptions *options,
                       Error *error) {
    Picture picture;
    bool ok = profile_plot_draw(profile, options, &picture, error);
    if (ok)
        ok = png_write(file, &picture, error);
    picture_free(&picture);
    return ok;
}

static bool write_each(Outputs *outputs, const Profile *profile, const ProfileOptions *options,
                       Error *error) {
    for (int i = 0; i < options->outputs->count; i++) {
        const char *path = options->outputs->items[i];
        FILE *file = outputs_open(outputs, path, error);
        if (!file)
            return false;
        if (path_has_extension(path, ".csv"))
            write_table(file, profile);
        else if (!write_plot(file, profile, &options->figure, error))
            return fail_in(error, path);
    }
    return outputs_commit(outputs, error);
}

static bool write_outputs(const Project *project, const Profile *profile,
                          const ProfileOptions *options, Error *error) {
    Paths inputs = {0};
    Outputs outputs = {.inputs = &inputs};
    bool ok = paths_add_all(&inputs, &project->files, error);
    if (ok)
        ok = paths_add_all(&inputs, &options->line->files, error);
    if (ok)
        ok = write_each(&outputs, profile, options, error);
    outputs_discard(&outputs);
    paths_free(&inputs);
    return ok;
}

static bool is_all_void(const Profile *profile, int map) {
    for (int i = 0; i < profile->count; i++)
        if (!isnan(profile_heights(profile, map)[i]))
            return false;
    return true;
}

static void notice_doubts(const Profile *profile, Notices *notices) {
    const Terrain *terrain = profile->terrain;
    probe_notice_reduction(terrain, notices);
    for (int map = 0; map < terrain->map_count; map++)
        if (is_all_void(profile, map))
            notices_add(notices, "%s: is void all along the line", terrain->facts[map].path);
}

bool profile_project(const Project *project, const ProfileOptions *options, Log *log,
                     Error *error) {
    const Terrain *terrain = &project->terrain;
    const Stroke *stroke = &options->line->items[0].strokes[0];
    Route route = {.points = stroke->points,
                   .count = stroke->count,
                   .to_coordinates = coordinates_of_map(terrain)};
    if (!options->is_drawn)
        route.to_coordinates =
            coordinates_of_outlines(terrain, options->line, options->line_name, &log->notices);
    Profile profile;
    bool ok = profile_measure(&profile, terrain, &route, options->step_m, &log->progress, error);
    if (ok)
        notice_doubts(&profile, &log->notices);
    if (ok && options->outputs->count > 0)
        ok = write_outputs(project, &profile, options, error);
    else if (ok)
        write_table(options->stream, &profile);
    profile_free(&profile);
    return ok;
}
