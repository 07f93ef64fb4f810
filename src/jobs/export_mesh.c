// Exports meshes: triangulate, give the triangles a shape, and write it.
#include "base/memory.h"
#include "jobs/export_formats.h"
#include "mesh/model.h"
#include "mesh/solid.h"
#include "mesh/triangulate.h"

static const double DEFAULT_ERROR = 0.001; // of the relief

enum { TARGETS_IN_ANY_VIEWER = 4 };

// All but the poses.
static MeshOptions mesh_options(const Export *export) {
    const Terrain *terrain = &export->project->terrain;
    double max_error_m = export->options->max_error_m;
    if (isnan(max_error_m))
        max_error_m = fmax(DEFAULT_ERROR * terrain_relief_m(terrain), 1e-9);
    return (MeshOptions){.terrain = terrain,
                         .max_error_m = max_error_m,
                         .max_triangles = export->options->max_triangles,
                         .progress = &export->log->progress};
}

static void report_mesh(ExportResult *result, const Mesh *mesh, double error_m) {
    result->mesh.triangles = mesh->triangle_count;
    result->mesh.vertices = mesh->vertex_count;
    result->mesh.error_m = error_m;
}

// The drape of the nearest map, with grey where it has nothing.
static bool take_texture(const Export *export, Picture *texture, Error *error) {
    static const uint8_t grey[3] = {128, 128, 128};
    const Drapes *drapes = &export->project->materials.drapes;
    if (drapes->count == 0)
        return true;
    int last_map = export->project->terrain.map_count - 1;
    int map = clamp_int((int)lround(export->result->position) - 1, 0, last_map);
    if (drapes->count > 1)
        notices_add(&export->log->notices, "%s: holds one picture, which is %s",
                    export->options->path, export->options->view->materials.textures.items[map]);
    const Picture *drape = &drapes->pictures[drapes_index(drapes, map)];
    size_t count = area_of(drape->cols, drape->rows);
    uint8_t *rgb = allocate(count, 3, error);
    if (!rgb)
        return false;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *rgba = (const uint8_t *)drape->samples + 4 * i;
        memcpy(rgb + 3 * i, rgba[3] > 0 ? rgba : grey, 3);
    }
    *texture = (Picture){
        .cols = drape->cols, .rows = drape->rows, .channels = 3, .white = 255, .samples = rgb};
    return true;
}

// A mesh that keeps every sample may be too large even to build, and its least size is known
// beforehand.
static bool check_glb_early(const Export *export, Mesh counts, Error *error) {
    const Terrain *terrain = &export->project->terrain;
    if (export->options->max_error_m != 0 || export->options->max_triangles > 0)
        return true;
    counts.vertex_count = grid_samples(&terrain->grid);
    counts.triangle_count = 2 * area_of(terrain->grid.cols - 1, terrain->grid.rows - 1);
    if (glb_check_size(&counts, error))
        return true;
    uint64_t voids;
    if (!terrain_count_voids(terrain, &voids, &export->log->progress, error))
        return false;
    if (voids > 0) {
        counts.vertex_count -= voids;
        counts.triangle_count = 0;
    }
    return glb_check_size(&counts, error);
}

// Gives the mesh its counts and corners. The triangulation keeps the sites.
static bool triangulate_model(const Export *export, Mesh *mesh, Triangulation *triangulation,
                              Error *error) {
    int map_count = export->project->terrain.map_count;
    Pose poses[MAX_MAPS] = {pose_at(map_count, export->result->position)};
    for (int map = 0; map < mesh->target_count; map++)
        poses[map] = pose_at(map_count, map + 1);
    MeshOptions options = mesh_options(export);
    options.poses = poses;
    options.pose_count = max_int(mesh->target_count, 1);
    if (!terrain_triangulate(&options, triangulation, error))
        return false;
    mesh->vertex_count = triangulation->vertex_count;
    mesh->triangle_count = triangulation->triangle_count;
    mesh->corners = triangulation->corners;
    triangulation->corners = NULL;
    report_mesh(export->result, mesh, triangulation->error_m);
    return true;
}

static bool shape_model(const Export *export, Mesh *mesh, const Triangulation *triangulation,
                        Error *error) {
    const ViewOptions *view = export->options->view;
    ModelOptions options = {
        .terrain = &export->project->terrain,
        .exaggeration = view->view.exaggeration,
        .land = land_of(&view->view, &export->project->terrain, &export->project->materials),
        .progress = &export->log->progress};
    if (!export->result->morphs)
        return model_still(mesh, triangulation, &options, export->result->position, error);
    Timeline timeline = view_timeline(view, options.terrain);
    return model_morphing(mesh, triangulation, &options, timeline, error);
}

static bool build_glb(const Export *export, Mesh *mesh, Triangulation *triangulation,
                      Error *error) {
    export->result->morphs = isnan(export->options->view->view.position);
    if (export->result->morphs)
        mesh->target_count = export->project->terrain.map_count;
    if (!take_texture(export, &mesh->texture, error))
        return false;
    if (!check_glb_early(export, *mesh, error))
        return false;
    if (!triangulate_model(export, mesh, triangulation, error))
        return false;
    if (!glb_check_size(mesh, error))
        return false;
    return shape_model(export, mesh, triangulation, error);
}

static bool is_taken(const Paths *names, const char *name) {
    for (int i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return true;
    return false;
}

// Importers look targets up by name, so one that comes again gets a number. `names` holds them.
static bool number_targets(Mesh *mesh, Paths *names, Error *error) {
    for (int i = 0; i < mesh->target_count; i++) {
        Path name = path_of(mesh->targets[i].name);
        for (int number = 2; is_taken(names, name.text); number++)
            snprintf(name.text, sizeof name.text, "%.4000s (%d)", mesh->targets[i].name, number);
        if (!paths_add(names, name.text, error))
            return false;
        mesh->targets[i].name = names->items[i];
    }
    return true;
}

static bool write_glb(const Export *export, const Mesh *mesh, Error *error) {
    const char *path = export->options->path;
    Mesh numbered = *mesh;
    Paths names = {0};
    bool ok = number_targets(&numbered, &names, error);
    if (ok)
        ok = glb_write(export->file, &numbered, &export->log->progress, error);
    paths_free(&names);
    if (!ok)
        return fail_in(error, path);
    if (mesh->target_count > TARGETS_IN_ANY_VIEWER)
        notices_add(&export->log->notices,
                    "%s: has %d morph targets, and many viewers play only four", path,
                    mesh->target_count);
    return true;
}

static bool build_obj(const Export *export, Mesh *mesh, Triangulation *triangulation,
                      Error *error) {
    if (!take_texture(export, &mesh->texture, error))
        return false;
    if (!triangulate_model(export, mesh, triangulation, error))
        return false;
    return shape_model(export, mesh, triangulation, error);
}

static bool write_obj(const Export *export, const Mesh *mesh, Error *error) {
    Progress *progress = &export->log->progress;
    if (!mesh->texture.samples)
        return obj_write(export->file, mesh, NULL, progress, error);
    ObjCompanions names = obj_companions(export->options->path);
    if (!obj_write(export->file, mesh, path_name(names.material.text), progress, error))
        return false;
    FILE *material = outputs_open(export->outputs, names.material.text, error);
    if (!material)
        return false;
    mtl_write(material, path_name(names.picture.text));
    FILE *picture = outputs_open(export->outputs, names.picture.text, error);
    if (!picture)
        return false;
    if (!png_write(picture, &mesh->texture, error))
        return fail_in(error, names.picture.text);
    return true;
}

// A solid starts at the origin.
static Vec3 size_of_solid(const Mesh *mesh) {
    float size[3] = {0};
    for (size_t i = 0; i < 3 * mesh->vertex_count; i++)
        size[i % 3] = max_float(mesh->base.positions[i], size[i % 3]);
    return (Vec3){size[0], size[1], size[2]};
}

static bool build_stl(const Export *export, Mesh *mesh, Triangulation *top, Error *error) {
    const Terrain *terrain = &export->project->terrain;
    ExportResult *result = export->result;
    Surface surface = surface_at(terrain, result->position, 1);
    HeightRange range;
    if (!pose_range(&surface, &range, &export->log->progress, error))
        return false;
    if (range.low_m > range.high_m)
        return fail(error, "there is no ground to mesh: every sample of the pose is void");

    MeshOptions options = mesh_options(export);
    options.poses = &surface.pose;
    options.pose_count = 1;
    options.border_cost = SOLID_BORDER_COST;
    options.fills_voids = true;
    options.void_height_m = range.low_m;
    if (!terrain_triangulate(&options, top, error))
        return false;

    double exaggeration = export->options->view->view.exaggeration;
    double width_m = (terrain->grid.cols - 1) * terrain->grid.cell_x;
    SolidOptions solid = {.surface = surface_at(terrain, result->position, exaggeration),
                          .lowest_m = lerp(terrain->floor_m, range.low_m, exaggeration),
                          .mm_per_m = export->options->print_width_mm / width_m,
                          .base_mm = export->options->print_base_mm,
                          .progress = options.progress};
    if (!solid_build(mesh, top, &solid, error))
        return false;
    report_mesh(result, mesh, top->error_m);
    result->print.size_mm = size_of_solid(mesh);
    result->print.mm_per_m = solid.mm_per_m;
    return true;
}

static bool write_stl(const Export *export, const Mesh *mesh, Error *error) {
    return stl_write(export->file, mesh, &export->log->progress, error);
}

// Fills an empty mesh, by way of an empty triangulation. Its errors do not name the file.
typedef bool BuildMesh(const Export *export, Mesh *mesh, Triangulation *triangulation,
                       Error *error);
typedef bool WriteMesh(const Export *export, const Mesh *mesh, Error *error);

static bool export_mesh(const Export *export, BuildMesh *build, WriteMesh *write, Error *error) {
    Mesh mesh = {0};
    Triangulation triangulation = {0};
    bool ok = build(export, &mesh, &triangulation, error);
    triangulation_free(&triangulation);
    if (ok) {
        progress_begin(&export->log->progress, "Writing");
        ok = write(export, &mesh, error);
    } else {
        error_prefix(error, export->options->path);
    }
    mesh_free(&mesh);
    return ok;
}

bool export_glb(const Export *export, Error *error) {
    return export_mesh(export, build_glb, write_glb, error);
}

bool export_obj(const Export *export, Error *error) {
    return export_mesh(export, build_obj, write_obj, error);
}

bool export_stl(const Export *export, Error *error) {
    return export_mesh(export, build_stl, write_stl, error);
}
