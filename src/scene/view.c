#include "scene/view.h"

// Of the terrain's mean side.
static const double BASE_THICKNESS = 0.02;

// From the eye to the terrain's box, in its longer sides.
static const double LANDSCAPE_WITHIN = 0.12, MODEL_FROM = 0.3;

ViewOptions view_defaults(void) {
    ViewOptions options = {
        .view = {.position = NAN,
                 .camera.fov_deg = 45,
                 .size = {1280, 720},
                 .sun_deg = {290, 30},
                 .exaggeration = 1,
                 .span_m = {NAN, NAN},
                 .snow_m = NAN,
                 .water_m = NAN,
                 .wipe = NAN,
                 .layers = {.count = 1, .sizes_m = {8}},
                 .detail_px = 2},
        .eye = {NAN},
        .target = {NAN},
        .speed = 0.25,
    };
    for (int map = 0; map < MAX_MAPS; map++)
        options.view.steep_shares[map] = NAN;
    return options;
}

Camera view_framing(const View *view, const Terrain *terrain, bool top, bool all_round) {
    Box box = view_bounds(view, terrain);
    if (!top)
        return camera_framing(box, view->size, view->camera.fov_deg, all_round);
    // Half a cell beyond the outer samples, so that pixel centres can fall on samples; less a hair,
    // so that the outer ones fall on the ground and not on its very edge.
    const double hair = 0.01;
    const Grid *grid = &terrain->grid;
    Vec3 half = {(grid->cols - hair) * grid->cell_x / 2, 0, (grid->rows - hair) * grid->cell_z / 2};
    box = (Box){{-half.x, box.low.y, -half.z}, {half.x, box.high.y, half.z}};
    return camera_top(box, view->size, view->camera.fov_deg);
}

static Vec3 given_or(const double xyz[3], Vec3 otherwise) {
    return isnan(xyz[0]) ? otherwise : (Vec3){xyz[0], xyz[1], xyz[2]};
}

static Camera chosen_camera(const ViewOptions *options, const Terrain *terrain, bool all_round) {
    const View *view = &options->view;
    Camera framing = view_framing(view, terrain, options->top, all_round);
    Box box = terrain_bounds(terrain, view->exaggeration);
    bool has_eye = !isnan(options->eye[0]);
    Vec3 eye = given_or(options->eye, framing.eye);
    if (options->top)
        return has_eye ? camera_above(eye, box.high.y, framing.fov_deg) : framing;
    if (!has_eye && isnan(options->target[0]))
        return framing;
    return camera_look_at(eye, given_or(options->target, box_centre(box)), framing.fov_deg);
}

View view_resolve(const ViewOptions *options, const Terrain *terrain, bool all_round) {
    View view = options->view;
    view.position = view_still_position(options);
    view.camera = chosen_camera(options, terrain, all_round);
    bool is_plan = options->top && view.size.width == terrain->grid.cols &&
                   view.size.height == terrain->grid.rows;
    if (is_plan && view.samples == 0)
        view.samples = 1; // more would blend the outer samples with the background
    return view;
}

Timeline view_timeline(const ViewOptions *options, const Terrain *terrain) {
    Timeline timeline = {.map_count = terrain->map_count,
                         .no_flat = options->no_flat,
                         .playing = true,
                         .speed = options->speed};
    timeline_set_dates(&timeline, terrain);
    timeline.position = timeline_first(&timeline);
    if (!isnan(options->view.position))
        timeline_seek(&timeline, options->view.position);
    return timeline;
}

Vec3 view_sun(const View *view) {
    return vec3_from_angles(radians(view->sun_deg[0]), radians(view->sun_deg[1]));
}

bool view_has_shadows(const View *view) {
    const ModeTraits *traits = &modes[view->mode];
    if (view->shadows == SHADOWS_BY_MODE)
        return traits->has_shadows;
    return traits->is_sunlit && view->shadows == SHADOWS_ON;
}

int view_step(const View *view, int map_count) {
    return max_int(min_int((int)ceil(view->position), map_count) - 2, 0);
}

static MapPair pair_of_step(const View *view, int step) {
    if (view->pair[0] > 0)
        return (MapPair){.before = view->pair[0] - 1, .after = view->pair[1] - 1};
    return (MapPair){.before = since_map(view->since, step), .after = step + 1};
}

MapPair view_pair(const View *view, int map_count) {
    return pair_of_step(view, view_step(view, map_count));
}

Growth view_growth(const View *view, int map_count) {
    int step = view_step(view, map_count);
    double share = view_grows_change(view) ? clamp(view->position - (step + 1), 0, 1) : 1;
    if (share == 1 || view->since == SINCE_PREVIOUS)
        return (Growth){.share = share};
    return (Growth){.share = share, .earlier = {.before = 0, .after = step}};
}

int view_pairs(const View *view, int map_count, MapPair pairs[MAX_MAPS]) {
    int count = view->pair[0] > 0 ? 1 : map_count - 1;
    for (int step = 0; step < count; step++)
        pairs[step] = pair_of_step(view, step);
    return count;
}

View view_of_side(const View *view, int map_count, WipeSide side) {
    View one = *view;
    if (!view_is_wiped(view))
        return one;
    MapPair pair = view_pair(view, map_count);
    one.wipe = NAN;
    one.pair[0] = pair.before + 1;
    one.pair[1] = pair.after + 1;
    one.position = one.pair[side];
    return one;
}

View view_at_pixel(const View *view, int map_count, double x) {
    bool is_right = view_is_wiped(view) && x >= view_wipe_col(view);
    return view_of_side(view, map_count, is_right ? WIPE_RIGHT : WIPE_LEFT);
}

static bool project_ground(const View *view, const Terrain *terrain, Vec3 place, Xy *pixel) {
    Surface surface = view_surface(view, terrain);
    Ground ground;
    bool has_ground = surface_ground(&surface, place.x, place.z, &ground);
    place.y = has_ground ? ground.height_m : terrain->floor_m;
    return camera_project(&view->camera, view->size, place, pixel);
}

bool view_project_ground(const View *view, const Terrain *terrain, Vec3 place, Xy *pixel) {
    View left = view_of_side(view, terrain->map_count, WIPE_LEFT);
    bool is_ahead = project_ground(&left, terrain, place, pixel);
    if (!view_is_wiped(view) || (is_ahead && pixel->x < view_wipe_col(view)))
        return is_ahead;
    View right = view_of_side(view, terrain->map_count, WIPE_RIGHT);
    return project_ground(&right, terrain, place, pixel);
}

Surface view_surface(const View *view, const Terrain *terrain) {
    if (!modes[view->mode].compares || !mode_suits(view->mode, terrain->map_count))
        return surface_at(terrain, view->position, view->exaggeration);
    Surface surface = {.terrain = terrain};
    Pose *pose = &surface.pose;
    for (int i = 0; i < 2; i++) {
        pose->maps[i] = view_step(view, terrain->map_count) + i;
        pose->weights[i] =
            fmax(1 - fabs(view->position - (pose->maps[i] + 1)), 0) * view->exaggeration;
    }
    MapPair pair = view_pair(view, terrain->map_count);
    for (int i = 0; i < 2; i++)
        if (pose->weights[i] == 0 && pose->maps[i] != pair.before && pose->maps[i] != pair.after)
            pose->maps[i] = pose->maps[1 - i];
    return surface;
}

Box view_bounds(const View *view, const Terrain *terrain) {
    Box box = terrain_bounds(terrain, view->exaggeration);
    box.low.y -= BASE_THICKNESS * sqrt((box.high.x - box.low.x) * (box.high.z - box.low.z));
    return box;
}

double view_openness(const View *view, const Terrain *terrain) {
    Box box = view_bounds(view, terrain);
    Vec3 eye = view->camera.eye;
    if (view->background != BACKGROUND_SKY || view->camera.ortho_height_m > 0)
        return 0;
    double away_m = vec3_length(vec3_sub(box_nearest(box, eye), eye));
    return smoothstep(MODEL_FROM, LANDSCAPE_WITHIN, away_m / grid_longer_side_m(&terrain->grid));
}

// By bytes, so that NaN equals NaN, and no field can be forgotten.
bool view_same(const View *a, const View *b) {
    const char *first = (const char *)a, *second = (const char *)b;
    size_t time = offsetof(View, time_s), rest = time + sizeof a->time_s;
    return memcmp(first, second, time) == 0 &&
           memcmp(first + rest, second + rest, sizeof *a - rest) == 0;
}
