// Greedy insertion over scattered points. Each triangle keeps a list of the candidates that lie in
// it, and its worst sample is the worst of those. That is only an estimate, so the work goes in
// rounds: insert, then audit the new triangles against every sample, and add what the audit finds
// to the candidates. It ends on an audit, so the error that it reports is true.
#include "mesh/seamless.h"

#include "base/memory.h"
#include "mesh/audit.h"
#include "mesh/candidates.h"

// Each round spends this share of the triangles that are left, and holds back the rest for the
// faults that its audit will find. Late rounds change few triangles, so their audits read few
// tiles.
static const double SPENT_PER_ROUND = 0.7;

// Fewer than this are spent at once, so that every round can afford a vertex.
enum { FEWEST_HELD_BACK = 4 };

enum { NO_POINT = -1 };

typedef struct {
    const MeshOptions *options;
    PointMesh mesh;
    Points candidates;
    int32_t *next_point; // of each candidate, in its triangle's list
    size_t next_capacity;
    // Of each triangle:
    int32_t *first_point;
    bool *is_due; // for an audit
    size_t first_capacity, due_capacity;
    int32_t listed_count; // triangles that have these
} SeamlessMesher;

// Gives new triangles empty lists.
static bool extend_lists(SeamlessMesher *mesher, Error *error) {
    int32_t count = mesher->mesh.greedy.mesh.triangle_count;
    if (!reserve(&mesher->first_point, &mesher->first_capacity, (size_t)count, sizeof(int32_t),
                 error))
        return false;
    if (!reserve(&mesher->is_due, &mesher->due_capacity, (size_t)count, sizeof(bool), error))
        return false;
    while (mesher->listed_count < count)
        mesher->first_point[mesher->listed_count++] = NO_POINT;
    return true;
}

static bool reserve_links(SeamlessMesher *mesher, Error *error) {
    size_t count = mesher->candidates.count;
    if (count > INT32_MAX)
        return fail_memory(error);
    return reserve(&mesher->next_point, &mesher->next_capacity, count, sizeof(int32_t), error);
}

static void push_point(SeamlessMesher *mesher, int32_t *list, int32_t point) {
    mesher->next_point[point] = *list;
    *list = point;
}

static const Point *candidate(const SeamlessMesher *mesher, int32_t point) {
    return points_at(&mesher->candidates, (size_t)point);
}

// Takes a triangle's worst sample from its list.
static bool estimate(SeamlessMesher *mesher, int32_t triangle, Error *error) {
    PointMesh *mesh = &mesher->mesh;
    mesher->is_due[triangle] = true;
    Facet facet = point_mesh_facet(mesh, triangle);
    int32_t first_vertex = delaunay_corners(&mesh->greedy.mesh, triangle)->vertex;
    NearVoids voids = points_at(&mesh->vertices, (size_t)first_vertex)->voids;
    if (is_in_hole(voids, facet.sites[0], facet.sites[1], facet.sites[2]))
        return greedy_record(&mesh->greedy, triangle, IN_HOLE, error);

    WorstSample worst = {0};
    for (int32_t i = mesher->first_point[triangle]; i != NO_POINT; i = mesher->next_point[i]) {
        const Point *point = candidate(mesher, i);
        float error_m =
            facet_error_m(&facet, point->site, point->heights, mesher->options->pose_count);
        if (error_m > worst.error_m)
            worst = (WorstSample){.error_m = error_m, .site = point->site};
    }
    return greedy_record(&mesh->greedy, triangle, worst, error);
}

static bool start(SeamlessMesher *mesher, Error *error) {
    const MeshOptions *options = mesher->options;
    Greedy *greedy = &mesher->mesh.greedy;
    if (!greedy_begin(greedy, options, grid_region(&options->terrain->grid), error))
        return false;
    const Points *fixed = &mesher->mesh.vertices;
    for (size_t i = 4; i < fixed->count; i++) {
        if (!delaunay_add(&greedy->mesh, points_at(fixed, i)->site, error))
            return false;
        if (!progress_advance(options->progress, 0, error))
            return false;
    }

    if (!extend_lists(mesher, error) || !reserve_links(mesher, error))
        return false;
    int32_t holder = 0;
    for (int32_t i = 0; i < (int32_t)mesher->candidates.count; i++) {
        holder = delaunay_locate(&greedy->mesh, candidate(mesher, i)->site, holder);
        push_point(mesher, &mesher->first_point[holder], i);
    }
    for (int32_t triangle = 0; triangle < greedy->mesh.triangle_count; triangle++)
        if (!estimate(mesher, triangle, error))
            return false;
    return greedy_start(greedy, options->max_triangles, error);
}

// Empties the lists of the triangles that an insertion changed into one.
static int32_t gather_fresh_lists(SeamlessMesher *mesher) {
    const Delaunay *delaunay = &mesher->mesh.greedy.mesh;
    int32_t gathered = NO_POINT;
    for (size_t i = 0; i < delaunay->fresh_count; i++) {
        int32_t *list = &mesher->first_point[delaunay->fresh[i]];
        while (*list != NO_POINT) {
            int32_t point = *list;
            *list = mesher->next_point[point];
            push_point(mesher, &gathered, point);
        }
    }
    return gathered;
}

// The triangle that holds a site, of those that fan out from the last vertex.
static int32_t locate_in_fan(const Delaunay *delaunay, Site site) {
    size_t i = 0;
    for (; i + 1 < delaunay->fresh_count; i++) {
        const Corner *c = delaunay_corners(delaunay, delaunay->fresh[i]);
        if (site_turn(c[1].site, c[2].site, site) >= 0 &&
            site_turn(c[2].site, c[0].site, site) >= 0)
            break;
    }
    return delaunay->fresh[i];
}

static bool insert(SeamlessMesher *mesher, int32_t triangle, Error *error) {
    PointMesh *mesh = &mesher->mesh;
    const Delaunay *delaunay = &mesh->greedy.mesh;
    Site site = mesh->greedy.worst[triangle].site;
    if (!greedy_insert(&mesh->greedy, triangle, error) || !extend_lists(mesher, error))
        return false;

    int32_t chosen = NO_POINT;
    int32_t loose = gather_fresh_lists(mesher);
    while (loose != NO_POINT) {
        int32_t point = loose;
        loose = mesher->next_point[point];
        Site at = candidate(mesher, point)->site;
        if (site_same(at, site))
            chosen = point;
        else
            push_point(mesher, &mesher->first_point[locate_in_fan(delaunay, at)], point);
    }
    if (!points_add(&mesh->vertices, candidate(mesher, chosen), error))
        return false;
    for (size_t i = 0; i < delaunay->fresh_count; i++)
        if (!estimate(mesher, delaunay->fresh[i], error))
            return false;
    return true;
}

static bool refine(SeamlessMesher *mesher, size_t limit, Error *error) {
    Greedy *greedy = &mesher->mesh.greedy;
    Progress *progress = mesher->options->progress;
    progress_begin(progress, "Meshing");
    double share = 2 / fmax((double)limit - (double)greedy->cost, 2);
    int32_t triangle;
    while ((triangle = greedy_next(greedy, limit)) != NO_TRIANGLE) {
        if (!insert(mesher, triangle, error))
            return false;
        if (!progress_advance(progress, share, error))
            return false;
    }
    return true;
}

static bool take_finding(SeamlessMesher *mesher, Finding finding, const Point *sample,
                         Error *error) {
    Greedy *greedy = &mesher->mesh.greedy;
    if (finding.error_m > greedy->tolerance_m) {
        if (!points_add(&mesher->candidates, sample, error) || !reserve_links(mesher, error))
            return false;
        int32_t point = (int32_t)mesher->candidates.count - 1;
        push_point(mesher, &mesher->first_point[finding.triangle], point);
    }
    if (finding.error_m <= greedy->worst[finding.triangle].error_m)
        return true;
    WorstSample worst = {.error_m = finding.error_m, .site = sample->site};
    return greedy_record(greedy, finding.triangle, worst, error);
}

static bool take_findings(SeamlessMesher *mesher, const Audit *audit, Error *error) {
    for (const TileAudit *tile = audit->tiles; tile < audit->tiles + audit->tile_count; tile++)
        for (size_t i = 0; i < tile->count; i++)
            if (!take_finding(mesher, tile->findings[i], points_at(&tile->samples, i), error))
                return false;
    memset(mesher->is_due, false, (size_t)mesher->listed_count * sizeof(bool));
    return true;
}

// After this, the worst sample of every triangle is the true one.
static bool correct_estimates(SeamlessMesher *mesher, Error *error) {
    Audit audit;
    bool ok = audit_mesh(&audit, &mesher->mesh, mesher->is_due, mesher->options, error);
    if (ok)
        ok = take_findings(mesher, &audit, error);
    audit_free(&audit);
    return ok;
}

static bool mesh_in_rounds(SeamlessMesher *mesher, Triangulation *result, Error *error) {
    if (!start(mesher, error))
        return false;
    Greedy *greedy = &mesher->mesh.greedy;
    size_t limit = mesher->options->max_triangles;
    do {
        size_t held_back = (size_t)((1 - SPENT_PER_ROUND) * (double)(limit - greedy->cost));
        if (held_back < FEWEST_HELD_BACK)
            held_back = 0;
        if (!refine(mesher, limit - held_back, error))
            return false;
        if (!correct_estimates(mesher, error))
            return false;
    } while (greedy_next(greedy, limit) != NO_TRIANGLE);
    return greedy_finish(greedy, result, error);
}

bool mesh_seamless(const MeshOptions *options, Triangulation *result, Error *error) {
    MeshCandidates chosen;
    if (!mesh_candidates_choose(&chosen, options, error)) {
        mesh_candidates_free(&chosen);
        return false;
    }
    SeamlessMesher mesher = {
        .options = options, .mesh.vertices = chosen.fixed, .candidates = chosen.optional};
    bool ok = mesh_in_rounds(&mesher, result, error);
    greedy_free(&mesher.mesh.greedy);
    points_free(&mesher.mesh.vertices);
    points_free(&mesher.candidates);
    free(mesher.next_point);
    free(mesher.first_point);
    free(mesher.is_due);
    return ok;
}
