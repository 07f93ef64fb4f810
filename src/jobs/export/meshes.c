// Exports meshes. For each tile: triangulate, give the triangles a shape, and write it.
#include "jobs/export/mesh_files.h"
#include "jobs/export/pictures.h"
#include "mesh/budget.h"
#include "mesh/model.h"
#include "mesh/solid.h"
#include "mesh/triangulate.h"

static const double DEFAULT_ERROR = 0.001; // of the relief

// More than most e-mail takes.
static const double LARGE_MB = 20;

enum { TARGETS_IN_ANY_VIEWER = 4 };

// What all the tiles share. It must stay where it is.
typedef struct {
    const Export *export;
    MeshOptions meshing;
    Pose poses[MAX_MAPS];
    ModelBakers bakers;
    SolidOptions solid;
    int empty_tiles;
} MeshJob;

// The steps of a format. The errors of the first two do not name the file.
typedef struct {
    bool (*prepare)(MeshJob *job, Error *error); // may be NULL
    // Fills an empty mesh. It may take the triangulation's corners.
    bool (*build)(MeshJob *job, Triangulation *triangulation, Mesh *mesh, Error *error);
    WriteMesh *write;
} MeshSteps;

// Models

static int target_count(const Export *export) {
    return export->result->morphs ? export->project->terrain.map_count : 0;
}

static bool has_vertex_colours(const Export *export) {
    return !pictures_have_drape(export) && !export->options->settings.bakes;
}

// A mesh that keeps every sample may be too large even to build, and its least size is known
// beforehand.
static bool check_glb_early(const MeshJob *job, Error *error) {
    const Export *export = job->export;
    const Terrain *terrain = &export->project->terrain;
    if (job->meshing.max_error_m > 0 || job->meshing.max_triangles > 0 ||
        export_tile_count(export) > 1)
        return true;
    Mesh counts = {.vertex_count = grid_samples(&terrain->grid),
                   .triangle_count = 2 * area_of(terrain->grid.cols - 1, terrain->grid.rows - 1),
                   .target_count = target_count(export)};
    if (glb_check_size(&counts, has_vertex_colours(export), error))
        return true;
    uint64_t voids;
    if (!terrain_count_voids(terrain, &voids, &export->log->progress, error))
        return false;
    if (voids > 0) {
        counts.vertex_count -= voids;
        counts.triangle_count = 0;
    }
    return glb_check_size(&counts, has_vertex_colours(export), error);
}

// A change that is shown in the vertices' colours needs vertices wherever it bends.
static bool prepare_glb(MeshJob *job, Error *error) {
    const Export *export = job->export;
    int targets = target_count(export);
    for (int map = 0; map < targets; map++)
        job->poses[map] = pose_at(targets, map + 1);
    job->meshing.pose_count = max_int(targets, 1);
    if (targets == 0 && palette_shows_change(&export->palette) && has_vertex_colours(export))
        job->poses[job->meshing.pose_count++] =
            palette_surface(&export->palette, export->result->position).pose;
    if (!check_glb_early(job, error))
        return false;
    return model_bakers_prepare(&job->bakers, export, error);
}

static bool build_model(MeshJob *job, Triangulation *triangulation, Mesh *mesh, Error *error) {
    const Export *export = job->export;
    Region region = triangulation->region;
    mesh->vertex_count = triangulation->vertex_count;
    mesh->triangle_count = triangulation->triangle_count;
    mesh->corners = triangulation->corners;
    triangulation->corners = NULL;
    if (pictures_have_drape(export) && !pictures_take_drape(export, region, mesh, error))
        return false;
    if (!pictures_bake_colours(&job->bakers, export, region, mesh, error))
        return false;
    Progress *progress = &export->log->progress;
    if (export->result->morphs) {
        Timeline timeline = view_timeline(export->options->view, &export->project->terrain);
        return model_morphing(mesh, triangulation, &export->palette, timeline, progress, error);
    }
    if (!model_still(mesh, triangulation, &export->palette, progress, error))
        return false;
    return pictures_bake_normals(&job->bakers, export, region, mesh, error);
}

static bool build_glb(MeshJob *job, Triangulation *triangulation, Mesh *mesh, Error *error) {
    Mesh counts = {.vertex_count = triangulation->vertex_count,
                   .triangle_count = triangulation->triangle_count,
                   .target_count = target_count(job->export)};
    if (!glb_check_size(&counts, has_vertex_colours(job->export), error))
        return false;
    return build_model(job, triangulation, mesh, error);
}

// Solids

static bool prepare_stl(MeshJob *job, Error *error) {
    const Export *export = job->export;
    const Terrain *terrain = &export->project->terrain;
    ExportResult *result = export->result;
    Surface surface = surface_at(terrain, result->position, 1);
    HeightRange range;
    if (!pose_range(&surface, &range, &export->log->progress, error))
        return false;
    if (range.low_m > range.high_m)
        return fail(error, "there is no ground to mesh: every sample of the pose is void");
    job->meshing.border_cost = SOLID_BORDER_COST;
    job->meshing.fills_voids = true;
    job->meshing.void_height_m = range.low_m;

    double exaggeration = export->palette.view->exaggeration;
    double width_m = (terrain->grid.cols - 1) * terrain->grid.cell_x;
    result->print.mm_per_m = export->options->settings.print_width_mm / width_m;
    job->solid = (SolidOptions){.surface = surface_at(terrain, result->position, exaggeration),
                                .lowest_m = lerp(terrain->floor_m, range.low_m, exaggeration),
                                .mm_per_m = result->print.mm_per_m,
                                .base_mm = export->options->settings.print_base_mm,
                                .progress = &export->log->progress};
    return true;
}

// The tiles together start at the origin.
static bool build_stl(MeshJob *job, Triangulation *top, Mesh *mesh, Error *error) {
    if (!solid_build(mesh, top, &job->solid, error))
        return false;
    Vec3 *size = &job->export->result->print.size_mm;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *mm = mesh->base.positions + 3 * i;
        *size = (Vec3){max_double(mm[0], size->x), max_double(mm[1], size->y),
                       max_double(mm[2], size->z)};
    }
    return true;
}

// Any format

static bool prepare(MeshJob *job, const MeshSteps *steps, Error *error) {
    if (steps->prepare && !steps->prepare(job, error))
        return false;
    Size tiles = job->export->result->tiles;
    if (export_tile_count(job->export) == 1 || job->meshing.max_triangles == 0)
        return true;
    return budget_fit_error(&job->meshing, tiles.width, tiles.height, error);
}

// It leaves the mesh empty if the region has no ground.
static bool build(MeshJob *job, const MeshSteps *steps, Region region, Mesh *mesh, Error *error) {
    ExportResult *result = job->export->result;
    Triangulation triangulation;
    progress_begin(job->meshing.progress, "Meshing");
    bool ok = export_tile_count(job->export) == 1
                  ? terrain_triangulate(&job->meshing, &triangulation, error)
                  : region_triangulate(&job->meshing, region, &triangulation, error);
    if (ok && triangulation.triangle_count > 0)
        ok = steps->build(job, &triangulation, mesh, error);
    result->mesh.triangles += mesh->triangle_count;
    result->mesh.vertices += mesh->vertex_count;
    result->mesh.error_m = fmax(result->mesh.error_m, triangulation.error_m);
    triangulation_free(&triangulation);
    return ok;
}

// The first file is opened before anything else is done, so that a bad place is told at once.
static bool write_tile(MeshJob *job, const MeshSteps *steps, int index, Mesh *mesh, Error *error) {
    const Export *export = job->export;
    ExportTile tile;
    if (!export_open_tile(export, &export->project->terrain.grid, index, &tile, error))
        return false;
    if (index == 0 && !prepare(job, steps, error))
        return fail_in(error, export->options->path);
    if (!build(job, steps, tile.region, mesh, error))
        return fail_in(error, tile.path.text);
    if (mesh->triangle_count == 0) {
        outputs_withdraw(export->outputs);
        job->empty_tiles++;
        return true;
    }
    progress_begin(&export->log->progress, "Writing");
    return steps->write(export, &tile, mesh, error);
}

static void notice_caveats(const MeshJob *job) {
    const Export *export = job->export;
    const char *path = export->options->path;
    Notices *notices = &export->log->notices;
    const Paths *textures = &export->options->view->materials.textures;
    if (pictures_have_drape(export) && export->project->materials.drapes.count > 1)
        notices_add(notices, "%s: holds one picture, which is %s", path,
                    textures->items[view_nearest_map(export->palette.view, textures->count)]);
    if (target_count(export) > TARGETS_IN_ANY_VIEWER)
        notices_add(notices, "%s: has %d morph targets, and many viewers play only four", path,
                    target_count(export));
    if (job->empty_tiles > 0)
        notices_add(notices,
                    "%s: has no ground in %d of its %d tiles, so no file of their names is left",
                    path, job->empty_tiles, export_tile_count(export));
    double mb = outputs_size(export->outputs) / 1e6;
    if (mb > LARGE_MB && job->meshing.max_triangles == 0)
        notices_advise(notices, advice(REMEDY_SMALLER_MESH), "%s: takes %.0f MB", path, mb);
}

static bool write_tiles(MeshJob *job, const MeshSteps *steps, Error *error) {
    const Export *export = job->export;
    for (int index = 0; index < export_tile_count(export); index++) {
        Mesh mesh = {0};
        bool ok = write_tile(job, steps, index, &mesh, error);
        mesh_free(&mesh);
        if (!ok)
            return false;
    }
    if (job->empty_tiles == export_tile_count(export))
        return fail(error, "%s: there is no ground to mesh: every triangle has a void corner",
                    export->options->path);
    notice_caveats(job);
    return true;
}

static bool export_mesh(const Export *export, MeshSteps steps, Error *error) {
    const Terrain *terrain = &export->project->terrain;
    const ExportSettings *settings = &export->options->settings;
    if (!export_check_tiles(export, &terrain->grid, error))
        return false;
    MeshJob job = {.export = export,
                   .poses = {pose_at(terrain->map_count, export->result->position)}};
    job.meshing = (MeshOptions){.terrain = terrain,
                                .poses = job.poses,
                                .pose_count = 1,
                                .max_error_m = settings->max_error_m,
                                .max_triangles = (size_t)settings->max_triangles,
                                .progress = &export->log->progress};
    if (isnan(settings->max_error_m))
        job.meshing.max_error_m = fmax(DEFAULT_ERROR * terrain_relief_m(terrain), 1e-9);
    bool ok = write_tiles(&job, &steps, error);
    model_bakers_free(&job.bakers);
    return ok;
}

bool export_glb(const Export *export, Error *error) {
    export->result->morphs = isnan(export->options->view->view.position);
    return export_mesh(
        export, (MeshSteps){.prepare = prepare_glb, .build = build_glb, .write = mesh_write_glb},
        error);
}

bool export_obj(const Export *export, Error *error) {
    return export_mesh(export, (MeshSteps){.build = build_model, .write = mesh_write_obj}, error);
}

bool export_stl(const Export *export, Error *error) {
    return export_mesh(
        export, (MeshSteps){.prepare = prepare_stl, .build = build_stl, .write = mesh_write_stl},
        error);
}
