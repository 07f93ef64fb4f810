#include "mesh/model.h"

#include <float.h>

#include "base/memory.h"
#include "mesh/vertices.h"
#include "platform/system.h"

// The ease is baked into straight pieces, which every importer plays alike.
enum { KEYS_PER_STEP = 16 };

// Blender shades a face flat if its normals are its own to within 0.00045, as they would be all
// over the flat plane. So the plane's lean south by this slope, and each target takes that back.
static const double PLANE_LEAN = 0.0007;

// The first surfaces give the shapes, of which the base is the first. If the colours go by others,
// those follow.
typedef struct {
    Mesh *mesh;
    const Triangulation *triangulation;
    const Palette *palette;
    int first_colouring;
} Modeller;

static void set_base_vertex(const Modeller *modeller, size_t i, Ground ground) {
    const Grid *grid = &modeller->palette->terrain->grid;
    Mesh *mesh = modeller->mesh;
    Site site = modeller->triangulation->sites[i];
    Region region = modeller->triangulation->region;
    Vec3 position = {grid_x(grid, site.x), ground.height_m, grid_z(grid, site.y)};
    vec3_store(position, mesh->base.positions + 3 * i);
    Slope slope = mesh->target_count > 0 ? (Slope){.z = -PLANE_LEAN} : ground.slope;
    vec3_store(slope_normal(slope), mesh->base.normals + 3 * i);
    vec3_store(vec3_unit((Vec3){1, ground.slope.x, 0}), mesh->base.tangents + 4 * i);
    mesh->base.tangents[4 * i + 3] = 1;
    mesh->uvs[2 * i] = (float)(site.x - region.col) / (float)(region.cols - 1);
    mesh->uvs[2 * i + 1] = (float)(site.y - region.row) / (float)(region.rows - 1);
}

// A target holds differences from the flat plane. Those of the normal and the tangent are slopes,
// not differences of unit vectors, so any weighted sum points the right way.
static void set_target_vertex(Shape *target, size_t i, double above_m, Slope slope) {
    vec3_store((Vec3){0, above_m, 0}, target->positions + 3 * i);
    vec3_store((Vec3){-slope.x, 0, -slope.z - PLANE_LEAN}, target->normals + 3 * i);
    vec3_store((Vec3){0, slope.x, 0}, target->tangents + 3 * i);
}

static Shape *shape_of(Mesh *mesh, int index) {
    return index == 0 ? &mesh->base : &mesh->targets[index - 1];
}

static void set_vertex(void *context, size_t vertex, int index, Ground ground) {
    const Modeller *modeller = context;
    Mesh *mesh = modeller->mesh;
    double above_m = ground.height_m - modeller->palette->terrain->floor_m;
    if (index == 0)
        set_base_vertex(modeller, vertex, ground);
    else if (index <= mesh->target_count)
        set_target_vertex(shape_of(mesh, index), vertex, above_m, ground.slope);
    if (!mesh->base.colours || index < modeller->first_colouring)
        return;
    float *rgba = shape_of(mesh, index - modeller->first_colouring)->colours + 4 * vertex;
    vec3_store(palette_colour(modeller->palette, ground, 0, 0), rgba);
    rgba[3] = 1;
}

static bool allocate_shape(Shape *shape, const Mesh *mesh, Error *error) {
    size_t count = mesh->vertex_count;
    shape->positions = allocate_large(count, 3 * sizeof(float), error);
    shape->normals = allocate_large(count, 3 * sizeof(float), error);
    shape->tangents = allocate_large(count, 4 * sizeof(float), error);
    if (!shape->positions || !shape->normals || !shape->tangents)
        return false;
    if (mesh->texture.samples)
        return true;
    shape->colours = allocate_large(count, 4 * sizeof(float), error);
    return shape->colours != NULL;
}

// The base is the pose at a position, and the targets are those at the whole ones after it.
static bool fill_shapes(Mesh *mesh, const Triangulation *triangulation, const Palette *palette,
                        double position, Progress *progress, Error *error) {
    mesh->uvs = allocate_large(mesh->vertex_count, 2 * sizeof(float), error);
    if (!mesh->uvs)
        return false;
    int shapes = 1 + mesh->target_count;
    Surface surfaces[2 * (1 + MAX_MAPS)];
    for (int index = 0; index < shapes; index++) {
        surfaces[index] =
            surface_at(palette->terrain, position + index, palette->view->exaggeration);
        surfaces[shapes + index] = palette_surface(palette, position + index);
        if (!allocate_shape(shape_of(mesh, index), mesh, error))
            return false;
    }
    bool has_colourings = mesh->base.colours && palette_shows_change(palette);
    Modeller modeller = {.mesh = mesh,
                         .triangulation = triangulation,
                         .palette = palette,
                         .first_colouring = has_colourings ? shapes : 0};
    VertexVisitor visitor = {.surfaces = surfaces,
                             .surface_count = modeller.first_colouring + shapes,
                             .visit = set_vertex,
                             .context = &modeller,
                             .progress = progress};
    return visit_vertices(triangulation, &visitor, error);
}

bool model_still(Mesh *mesh, const Triangulation *triangulation, const Palette *palette,
                 Progress *progress, Error *error) {
    return fill_shapes(mesh, triangulation, palette, palette->view->position, progress, error);
}

// Many viewers do not morph colours, so the base has the first map's rather than the plane's.
static void rebase_colours(Mesh *mesh) {
    size_t count = 4 * mesh->vertex_count;
    memcpy(mesh->base.colours, mesh->targets[0].colours, count * sizeof(float));
    for (int target = 0; target < mesh->target_count; target++)
        for (size_t i = 0; i < count; i++)
            mesh->targets[target].colours[i] -= mesh->base.colours[i];
}

static bool allocate_keys(Mesh *mesh, size_t count, Error *error) {
    mesh->key_count = count;
    mesh->key_times = allocate(count, sizeof(float), error);
    mesh->key_weights = allocate(count, (size_t)mesh->target_count * sizeof(float), error);
    return mesh->key_times && mesh->key_weights;
}

// Times must rise, so of two maps with one date the second comes the least bit later.
static void set_key(Mesh *mesh, size_t key, double seconds, double position) {
    float earliest = key > 0 ? mesh->key_times[key - 1] * (1 + 4 * FLT_EPSILON) + 1e-6F : 0;
    mesh->key_times[key] = max_float((float)seconds, earliest);
    Pose pose = pose_at(mesh->target_count, position);
    float *weights = mesh->key_weights + key * (size_t)mesh->target_count;
    for (int i = 0; i < 2; i++)
        weights[pose.maps[i]] += (float)pose.weights[i];
}

static bool animate_eased(Mesh *mesh, Timeline timeline, Error *error) {
    double step_s = 1 / timeline.speed / KEYS_PER_STEP;
    size_t steps = (size_t)lround(timeline_loop_seconds(&timeline) / step_s);
    if (!allocate_keys(mesh, steps + 1, error))
        return false;
    for (size_t key = 0; key <= steps; key++) {
        Timeline then = timeline;
        timeline_advance(&then, (double)(key % steps) * step_s);
        set_key(mesh, key, (double)key * step_s, then.position);
    }
    return true;
}

// True time runs straight from map to map, so a key at each is exact.
static bool animate_dated(Mesh *mesh, Timeline timeline, Error *error) {
    double first = timeline_first(&timeline);
    int span = (int)(timeline_last(&timeline) - first);
    int steps = timeline.no_flat ? 2 * span : span;
    if (!allocate_keys(mesh, (size_t)steps + 1, error))
        return false;
    for (int key = 0; key <= steps; key++) {
        double position = first + min_int(key, 2 * span - key);
        double time = timeline_time(&timeline, position) - first;
        set_key(mesh, (size_t)key, (key > span ? steps - time : time) / timeline.speed, position);
    }
    return true;
}

static bool animate(Mesh *mesh, Timeline timeline, Error *error) {
    if (timeline_loop_seconds(&timeline) == 0)
        return true;
    if (timeline.is_dated)
        return animate_dated(mesh, timeline, error);
    return animate_eased(mesh, timeline, error);
}

bool model_morphing(Mesh *mesh, const Triangulation *triangulation, const Palette *palette,
                    Timeline timeline, Progress *progress, Error *error) {
    const Terrain *terrain = palette->terrain;
    mesh->target_count = terrain->map_count;
    for (int map = 0; map < terrain->map_count; map++)
        mesh->targets[map].name = terrain->facts[map].name;
    if (!fill_shapes(mesh, triangulation, palette, 0, progress, error))
        return false;
    if (mesh->base.colours)
        rebase_colours(mesh);
    return animate(mesh, timeline, error);
}
