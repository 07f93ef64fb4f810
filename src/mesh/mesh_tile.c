// The outlines of holes are fixed first, then any frozen sides by Douglas and Peucker's method, and
// greedy insertion does the rest.
#include "mesh/mesh_tile.h"

#include "base/memory.h"

static bool add_outlines(TileMesher *mesher, Progress *progress, Error *error) {
    Region region = mesher->greedy.region;
    for (int y = region.row; y < region.row + region.rows; y++) {
        if (!progress_advance(progress, 0, error))
            return false;
        for (int x = region.col; x < region.col + region.cols; x++) {
            Site site = {x, y};
            if (!is_on_outline(planes_near_voids(&mesher->planes, site)))
                continue;
            bool is_corner = site_sides(site, region) == 2;
            if (!is_corner && !delaunay_add(&mesher->greedy.mesh, site, error))
                return false;
        }
    }
    return true;
}

// A part of a side, which runs east or south.
typedef struct {
    Site start, step;
    int length; // in steps
} Stretch;

static Site along(Stretch stretch, int steps) {
    return (Site){stretch.start.x + stretch.step.x * steps,
                  stretch.start.y + stretch.step.y * steps};
}

static Stretch part_of(Stretch stretch, int from, int to) {
    return (Stretch){.start = along(stretch, from), .step = stretch.step, .length = to - from};
}

// The most that a line between the ends misses a valid sample by, and after how many steps.
static double worst_on_stretch(const Planes *planes, Stretch stretch, int *steps) {
    double worst_m = 0;
    for (int plane = 0; plane < planes->count; plane++) {
        double start = *planes_at(planes, plane, stretch.start);
        double end = *planes_at(planes, plane, along(stretch, stretch.length));
        for (int i = 1; i < stretch.length; i++) {
            double line = lerp(start, end, (double)i / stretch.length);
            double error_m = fabs(*planes_at(planes, plane, along(stretch, i)) - line);
            if (error_m > worst_m && !isnan(*planes_at(planes, 0, along(stretch, i)))) {
                worst_m = error_m;
                *steps = i;
            }
        }
    }
    return worst_m;
}

static bool simplify_stretch(TileMesher *mesher, Stretch stretch, Error *error) {
    int worst_at = 0;
    double worst_m = worst_on_stretch(&mesher->planes, stretch, &worst_at);
    if (worst_m <= mesher->greedy.tolerance_m) {
        mesher->side_error_m = fmax(mesher->side_error_m, worst_m);
        return true;
    }
    if (!delaunay_add(&mesher->greedy.mesh, along(stretch, worst_at), error))
        return false;
    if (!simplify_stretch(mesher, part_of(stretch, 0, worst_at), error))
        return false;
    return simplify_stretch(mesher, part_of(stretch, worst_at, stretch.length), error);
}

// Outlines have already cut the side into stretches.
static bool simplify_side(TileMesher *mesher, Stretch side, Error *error) {
    int from = 0;
    for (int to = 1; to <= side.length; to++) {
        if (to < side.length && !is_on_outline(planes_near_voids(&mesher->planes, along(side, to))))
            continue;
        if (!simplify_stretch(mesher, part_of(side, from, to), error))
            return false;
        from = to;
    }
    return true;
}

static bool freeze_sides(TileMesher *mesher, Error *error) {
    Region region = mesher->greedy.region;
    const Site east = {1, 0}, south = {0, 1};
    const Stretch sides[] = {
        {.start = region_corner(region, 0), .step = east, .length = region.cols - 1},
        {.start = region_corner(region, 3), .step = east, .length = region.cols - 1},
        {.start = region_corner(region, 0), .step = south, .length = region.rows - 1},
        {.start = region_corner(region, 1), .step = south, .length = region.rows - 1}};
    for (int i = 0; i < COUNT_OF(sides); i++)
        if (!simplify_side(mesher, sides[i], error))
            return false;
    mesher->window = (Region){region.col + 1, region.row + 1, region.cols - 2, region.rows - 2};
    return true;
}

WorstSample tile_mesher_scan(const TileMesher *mesher, int32_t triangle) {
    const Planes *planes = &mesher->planes;
    const Corner *corners = delaunay_corners(&mesher->greedy.mesh, triangle);
    Site a = corners[0].site, b = corners[1].site, c = corners[2].site;
    if (planes->has_voids && is_in_hole(planes_near_voids(planes, a), a, b, c))
        return IN_HOLE;
    return scan_triangle(planes, mesher->window, a, b, c);
}

static bool scan(TileMesher *mesher, int32_t triangle, Error *error) {
    return greedy_record(&mesher->greedy, triangle, tile_mesher_scan(mesher, triangle), error);
}

bool tile_mesher_begin(TileMesher *mesher, const MeshOptions *options, Region region, Sides sides,
                       Error *error) {
    *mesher = (TileMesher){.window = region};
    if (!planes_read(&mesher->planes, options, region, error))
        return false;
    if (!greedy_begin(&mesher->greedy, options, region, error))
        return false;
    if (mesher->planes.has_voids && !add_outlines(mesher, options->progress, error))
        return false;
    if (sides == SIDES_FROZEN && !freeze_sides(mesher, error))
        return false;
    for (int32_t triangle = 0; triangle < mesher->greedy.mesh.triangle_count; triangle++)
        if (!scan(mesher, triangle, error))
            return false;
    return true;
}

void tile_mesher_free(TileMesher *mesher) {
    planes_free(&mesher->planes);
    greedy_free(&mesher->greedy);
}

bool tile_mesher_insert(TileMesher *mesher, int32_t triangle, Error *error) {
    if (!greedy_insert(&mesher->greedy, triangle, error))
        return false;
    const Delaunay *mesh = &mesher->greedy.mesh;
    for (size_t i = 0; i < mesh->fresh_count; i++)
        if (!scan(mesher, mesh->fresh[i], error))
            return false;
    return true;
}

static bool refine(TileMesher *mesher, Triangulation *result, Error *error) {
    Greedy *greedy = &mesher->greedy;
    if (!greedy_start(greedy, 0, error))
        return false;
    int32_t triangle;
    while ((triangle = greedy_next(greedy, 0)) != NO_TRIANGLE)
        if (!tile_mesher_insert(mesher, triangle, error))
            return false;
    if (!greedy_finish(greedy, result, error))
        return false;
    result->error_m = fmax(result->error_m, mesher->side_error_m);
    return true;
}

bool mesh_tile(const MeshOptions *options, Region region, Triangulation *result, Error *error) {
    TileMesher mesher;
    bool ok = tile_mesher_begin(&mesher, options, region, SIDES_FROZEN, error);
    if (ok)
        ok = refine(&mesher, result, error);
    tile_mesher_free(&mesher);
    return ok;
}

// `numbers` holds one more than the result's number for each sample that has become a vertex.
static void add_half_cell(const Site sites[3], Region region, uint32_t *numbers,
                          Triangulation *result) {
    uint32_t *corners = result->corners + 3 * result->triangle_count++;
    for (int i = 0; i < 3; i++) {
        size_t sample = region_index(region, sites[i].x, sites[i].y);
        if (numbers[sample] == 0) {
            result->sites[result->vertex_count++] = sites[i];
            numbers[sample] = (uint32_t)result->vertex_count;
        }
        corners[i] = numbers[sample] - 1;
    }
}

static bool add_cells(const Planes *planes, Region region, Triangulation *result, Error *error) {
    size_t samples = region_samples(region);
    result->corners = allocate(2 * samples, 3 * sizeof(uint32_t), error);
    result->sites = allocate(samples, sizeof(Site), error);
    if (!result->corners || !result->sites)
        return false;
    uint32_t *numbers = allocate(samples, sizeof *numbers, error);
    if (!numbers)
        return false;
    for (int y = region.row; y < region.row + region.rows - 1; y++)
        for (int x = region.col; x < region.col + region.cols - 1; x++) {
            Site nw = {x, y}, ne = {x + 1, y}, sw = {x, y + 1}, se = {x + 1, y + 1};
            NearVoids voids = planes_near_voids(planes, nw);
            if (!is_in_hole(voids, nw, sw, se))
                add_half_cell((Site[]){nw, sw, se}, region, numbers, result);
            if (!is_in_hole(voids, nw, se, ne))
                add_half_cell((Site[]){nw, se, ne}, region, numbers, result);
        }
    free(numbers);
    if (result->triangle_count == 0)
        triangulation_free(result);
    return true;
}

bool mesh_every_cell(const MeshOptions *options, Region region, Triangulation *result,
                     Error *error) {
    Planes planes;
    bool ok = planes_read(&planes, options, region, error);
    if (ok)
        ok = add_cells(&planes, region, result, error);
    planes_free(&planes);
    return ok;
}
