#include "measure/profile.h"

#include "base/memory.h"
#include "base/units.h"
#include "terrain/coordinates.h"
#include "terrain/surface.h"

// A profile is held whole: so many distances, coordinates and heights take 128 MiB.
enum { MOST_NUMBERS = 1 << 24, STATIONS_AT_ONCE = 1024 };

// Whether a box of columns and rows reaches the grid, or does but for rounding.
static bool meets_grid(const Grid *grid, Xy low, Xy high) {
    const double slack = 1e-6;
    return high.x >= -slack && high.y >= -slack && low.x <= grid->cols - 1 + slack &&
           low.y <= grid->rows - 1 + slack;
}

static bool may_cross_grid(const Profile *profile, const Route *route) {
    Xy low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < profile->track.count; i++) {
        Xy sample = coordinates_to_grid(profile->terrain, &route->to_coordinates,
                                        profile->track.nodes[i].at);
        xy_widen(&low, &high, sample);
    }
    return meets_grid(&profile->terrain->grid, low, high);
}

static bool has_station_on_grid(const Profile *profile, const Route *route) {
    for (int i = 0; i < profile->count; i++) {
        Xy sample =
            coordinates_to_grid(profile->terrain, &route->to_coordinates, profile->stations[i].at);
        if (meets_grid(&profile->terrain->grid, sample, sample))
            return true;
    }
    return false;
}

static bool fail_off_map(const Terrain *terrain, const Route *route, Error *error) {
    return fail_advising(error, advice(REMEDY_LINE_COORDINATES),
                         "the line's points are all off %s, which spans %s",
                         terrain->map_count > 1 ? "the maps' common grid" : "the map",
                         span_text(terrain, &route->to_coordinates).text);
}

static bool place_stations(Profile *profile, double step_m, Error *error) {
    double length_m = track_length_m(&profile->track);
    // A last step that only rounding leaves is not taken.
    double steps = fmax(ceil(length_m / step_m - 1e-6), 1);
    int most = MOST_NUMBERS / (3 + profile->terrain->map_count);
    if (steps >= most)
        return fail_advising(
            error, advice_about(REMEDY_LONGER_STEP, "%g", round_figure(length_m / (most - 2))),
            "the line is %s long, so a point every %g m makes too many: the most is %d",
            length_text(length_m).text, step_m, most);
    profile->count = (int)steps + 1;
    profile->stations = allocate((size_t)profile->count, sizeof *profile->stations, error);
    if (!profile->stations)
        return false;
    int node = 0;
    for (int i = 0; i < profile->count; i++) {
        double distance_m = i + 1 < profile->count ? i * step_m : length_m;
        profile->stations[i] = (Station){.distance_m = distance_m,
                                         .at = track_point(&profile->track, distance_m, &node)};
    }
    return true;
}

static bool read_map(Profile *profile, const Route *route, int map, Progress *progress,
                     Error *error) {
    const Terrain *terrain = profile->terrain;
    Surface surface = surface_at(terrain, map + 1, 1);
    double *heights_m = profile->heights_m + index_of(0, map, profile->count);
    for (int start = 0; start < profile->count; start += STATIONS_AT_ONCE) {
        int end = min_int(start + STATIONS_AT_ONCE, profile->count);
        for (int i = start; i < end; i++) {
            Vec3 at =
                coordinates_to_world(terrain, &route->to_coordinates, profile->stations[i].at);
            Ground ground;
            bool is_ground = surface_ground(&surface, at.x, at.z, &ground);
            heights_m[i] = is_ground ? ground.height_m : NAN;
        }
        if (!terrain_check(terrain, error))
            return false;
        double share = (double)(end - start) / profile->count / terrain->map_count;
        if (!progress_advance(progress, share, error))
            return false;
    }
    return true;
}

static bool read_maps(Profile *profile, const Route *route, Progress *progress, Error *error) {
    int maps = profile->terrain->map_count;
    profile->heights_m = allocate(area_of(profile->count, maps), sizeof(double), error);
    if (!profile->heights_m)
        return false;
    for (int map = 0; map < maps; map++)
        if (!read_map(profile, route, map, progress, error))
            return false;
    return true;
}

bool profile_measure(Profile *profile, const Terrain *terrain, const Route *route, double step_m,
                     Progress *progress, Error *error) {
    *profile = (Profile){.terrain = terrain};
    if (!track_measure(&profile->track, terrain, route, error))
        return false;
    double length_m = track_length_m(&profile->track);
    if (length_m == 0)
        return fail(error, "the line has no length: its points are all in one place");
    // Before the stations are counted, since a line in the wrong CRS may be absurdly long.
    if (!isfinite(length_m) || !may_cross_grid(profile, route))
        return fail_off_map(terrain, route, error);
    if (step_m == 0)
        step_m = fmin(terrain->grid.cell_x, terrain->grid.cell_z);
    if (!place_stations(profile, step_m, error))
        return false;
    if (!has_station_on_grid(profile, route))
        return fail_off_map(terrain, route, error);
    progress_begin(progress, "Measuring");
    bool ok = read_maps(profile, route, progress, error);
    progress_end(progress);
    return ok;
}

void profile_free(Profile *profile) {
    track_free(&profile->track);
    free(profile->stations);
    free(profile->heights_m);
    *profile = (Profile){0};
}
