#include "mesh/model.h"

#include <string.h>

#include "base/memory.h"
#include "base/paths.h"
#include "platform/threads.h"
#include "scene/colours.h"
#include "terrain/whole.h"

// The ease is baked into straight pieces, which every importer plays alike.
enum { KEYS_PER_STEP = 16, BATCH = 16384 };

typedef struct {
    const Triangulation *triangulation;
    Surface surface;
    double relief_m; // exaggerated
    Mesh *mesh;
    Shape *shape;
} Job;

// A target holds differences from the flat plane, whose normal is (0, 1, 0) and tangent (1, 0, 0).
// They are slopes, not differences of unit vectors, so any weighted sum points the right way.
static void fill_vertex(const Job *job, size_t i) {
    const Terrain *terrain = job->surface.terrain;
    const Grid *grid = &terrain->grid;
    div_t at = div((int)job->triangulation->samples[i], grid->cols);
    double height_m = surface_sample_height(&job->surface, at.rem, at.quot),
           above_m = height_m - terrain->floor_m;
    Slope slope = surface_sample_slope(&job->surface, at.rem, at.quot);
    Vec3 normal = slope_normal(slope);
    Shape *shape = job->shape;
    if (shape->colours)
        vec3_store(land_colour(above_m / job->relief_m, 1 - normal.y), shape->colours + 3 * i);
    if (shape != &job->mesh->base) {
        vec3_store((Vec3){0, above_m, 0}, shape->positions + 3 * i);
        vec3_store((Vec3){-slope.x, 0, -slope.z}, shape->normals + 3 * i);
        vec3_store((Vec3){0, slope.x, 0}, shape->tangents + 3 * i);
        return;
    }
    vec3_store((Vec3){grid_x(grid, at.rem), height_m, grid_z(grid, at.quot)},
               shape->positions + 3 * i);
    vec3_store(normal, shape->normals + 3 * i);
    vec3_store(vec3_unit((Vec3){1, slope.x, 0}), shape->tangents + 4 * i);
    shape->tangents[4 * i + 3] = 1;
    job->mesh->uvs[2 * i] = (float)at.rem / (float)(grid->cols - 1);
    job->mesh->uvs[2 * i + 1] = (float)at.quot / (float)(grid->rows - 1);
}

static void fill_batch(void *context, int batch) {
    const Job *job = context;
    for (size_t i = (size_t)batch * BATCH;
         i < (size_t)(batch + 1) * BATCH && i < job->mesh->vertex_count; i++)
        fill_vertex(job, i);
}

static bool fill_shape(Job job, double exaggeration, Error *error) {
    size_t count = job.mesh->vertex_count;
    bool has_colours = !job.mesh->texture.samples;
    Shape *shape = job.shape;
    shape->positions = allocate(count, 3 * sizeof(float), error);
    shape->normals = allocate(count, 3 * sizeof(float), error);
    shape->tangents = allocate(count, 4 * sizeof(float), error);
    shape->colours = has_colours ? allocate(count, 3 * sizeof(float), error) : NULL;
    if (!shape->positions || !shape->normals || !shape->tangents ||
        (has_colours && !shape->colours))
        return false;
    job.relief_m = fmax(terrain_relief_m(job.surface.terrain), 1e-6) * exaggeration;
    parallel_for((int)(count / BATCH + 1), fill_batch, &job);
    return true;
}

bool model_still(Mesh *mesh, const Triangulation *triangulation, const Surface *surface,
                 double exaggeration, Error *error) {
    mesh->uvs = allocate(mesh->vertex_count, 2 * sizeof(float), error);
    return mesh->uvs &&
           fill_shape((Job){triangulation, *surface, 0, mesh, &mesh->base}, exaggeration, error);
}

// Many viewers do not morph colours, so the base has those of the first map rather than the
// plane's.
static void rebase_colours(Mesh *mesh) {
    size_t count = 3 * mesh->vertex_count;
    memcpy(mesh->base.colours, mesh->targets[0].colours, count * sizeof(float));
    for (int target = 0; target < mesh->target_count; target++)
        for (size_t i = 0; i < count; i++)
            mesh->targets[target].colours[i] -= mesh->base.colours[i];
}

static bool animate(Mesh *mesh, Timeline timeline, Error *error) {
    double step_s = 1 / timeline.speed / KEYS_PER_STEP;
    size_t steps = (size_t)lround(timeline_loop_seconds(&timeline) / step_s),
           maps = (size_t)mesh->target_count;
    if (steps == 0)
        return true;
    mesh->key_count = steps + 1;
    mesh->key_times = allocate(mesh->key_count, sizeof(float), error);
    mesh->key_weights = allocate(mesh->key_count, maps * sizeof(float), error);
    for (size_t key = 0; mesh->key_times && mesh->key_weights && key <= steps; key++) {
        Timeline then = timeline;
        timeline_advance(&then, (double)(key % steps) * step_s);
        Pose pose = pose_at(mesh->target_count, then.position);
        mesh->key_times[key] = (float)((double)key * step_s);
        for (int i = 0; i < 2; i++)
            mesh->key_weights[key * maps + (size_t)pose.maps[i]] += (float)pose.weights[i];
    }
    return mesh->key_times && mesh->key_weights;
}

bool model_morphing(Mesh *mesh, const Triangulation *triangulation, const Terrain *terrain,
                    double exaggeration, Timeline timeline, Error *error) {
    Surface flat = surface_at(terrain, 0, 1);
    if (!model_still(mesh, triangulation, &flat, exaggeration, error))
        return false;
    mesh->target_count = terrain->map_count;
    for (int map = 0; map < terrain->map_count; map++) {
        mesh->targets[map].name = path_name(terrain->facts[map].path);
        if (!fill_shape((Job){triangulation, surface_at(terrain, map + 1, exaggeration), 0, mesh,
                              &mesh->targets[map]},
                        exaggeration, error))
            return false;
    }
    if (mesh->base.colours)
        rebase_colours(mesh);
    return animate(mesh, timeline, error);
}
