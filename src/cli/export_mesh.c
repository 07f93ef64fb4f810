// terramorph export, for meshes.
#include <string.h>

#include "base/memory.h"
#include "base/paths.h"
#include "base/text.h"
#include "cli/export.h"
#include "cli/terminal.h"
#include "mesh/model.h"
#include "mesh/solid.h"
#include "terrain/whole.h"

static const double DEFAULT_ERROR = 0.001; // of the relief

enum { TARGETS_IN_ANY_VIEWER = 4 };

static bool triangulate(Export *job, MeshOptions wanted, Triangulation *result, Error *error) {
    const Options *options = job->options;
    wanted.progress = &terminal_log()->progress;
    progress_begin(wanted.progress, "Meshing");
    wanted.max_triangles = (size_t)options->mesh.max_triangles;
    wanted.max_error_m = isnan(options->mesh.max_error_m)
                             ? fmax(DEFAULT_ERROR * terrain_relief_m(&job->project->terrain), 1e-9)
                             : options->mesh.max_error_m;
    bool ok = terrain_triangulate(&job->project->terrain, &wanted, result, error);
    progress_end(wanted.progress);
    return ok;
}

static void summarise(Export *job, const Mesh *mesh, double error_m) {
    text_append(job->summary, sizeof job->summary,
                "Triangles  %zu\nVertices   %zu\nError      %.6g m at most\n", mesh->triangle_count,
                mesh->vertex_count, error_m);
    if (terrain_scale_is_assumed(&job->project->terrain))
        text_append(job->summary, sizeof job->summary,
                    "Assumed    the scale; set it with --cell and --height\n");
}

// The drape of the nearest map, with grey where it has nothing.
static bool take_texture(Export *job, Picture *texture, Error *error) {
    if (job->project->drapes.count == 0)
        return true;
    int map = clamp_int((int)lround(view_still_position(&job->options->view)) - 1, 0,
                        job->project->terrain.map_count - 1);
    if (job->project->drapes.count > 1)
        notices_add(&job->notices, "%s: holds one picture, which is %s", job->options->output,
                    job->options->view.textures.items[map]);
    const Picture *drape = &job->project->drapes.pictures[drapes_index(&job->project->drapes, map)];
    size_t count = area_of(drape->cols, drape->rows);
    *texture = (Picture){drape->cols, drape->rows, 3, 255, allocate(count, 3, error)};
    const uint8_t *from = drape->samples;
    uint8_t *to = texture->samples;
    for (size_t i = 0; to && i < count; i++)
        memcpy(to + 3 * i, from[4 * i + 3] ? from + 4 * i : (const uint8_t[]){128, 128, 128}, 3);
    return to != NULL;
}

// With --max-error 0 the size is known beforehand, and may be too much even to build.
static bool check_size_early(const Export *job, Mesh counts, Error *error) {
    const Terrain *terrain = &job->project->terrain;
    counts.vertex_count = grid_samples(&terrain->grid) - terrain->void_count;
    counts.triangle_count =
        terrain->voids ? 0 : 2 * area_of(terrain->grid.cols - 1, terrain->grid.rows - 1);
    return job->options->mesh.max_error_m != 0 || job->options->mesh.max_triangles ||
           glb_check_size(&counts, error);
}

static bool build_model(Export *job, bool is_glb, Mesh *mesh, Error *error) {
    const Terrain *terrain = &job->project->terrain;
    const ViewOptions *view = &job->options->view;
    bool morphs = is_glb && isnan(view->view.position);
    double position = view_still_position(view), exaggeration = view->view.exaggeration;
    Pose poses[MAX_MAPS];
    for (int map = 0; map < terrain->map_count; map++)
        poses[map] = pose_at(terrain->map_count, morphs ? map + 1 : position);
    mesh->target_count = morphs ? terrain->map_count : 0;
    Triangulation triangles = {0};
    bool ok = take_texture(job, &mesh->texture, error) &&
              (!is_glb || check_size_early(job, *mesh, error)) &&
              triangulate(
                  job, (MeshOptions){.poses = poses, .pose_count = max_int(mesh->target_count, 1)},
                  &triangles, error);
    mesh->vertex_count = triangles.vertex_count;
    mesh->triangle_count = triangles.triangle_count;
    mesh->corners = triangles.corners;
    triangles.corners = NULL;
    Surface surface = surface_at(terrain, position, exaggeration);
    ok = ok && (!is_glb || glb_check_size(mesh, error)) &&
         (morphs ? model_morphing(mesh, &triangles, terrain, exaggeration,
                                  view_timeline(view, terrain->map_count), error)
                 : model_still(mesh, &triangles, &surface, exaggeration, error));
    summarise(job, mesh, triangles.error_m);
    triangulation_free(&triangles);
    return ok || fail_in(error, job->options->output);
}

bool export_glb(Export *job, Error *error) {
    Mesh mesh = {0};
    bool ok = build_model(job, true, &mesh, error) &&
              (glb_write(job->file, &mesh, error) || fail_in(error, job->options->output));
    if (ok && mesh.target_count > TARGETS_IN_ANY_VIEWER)
        notices_add(&job->notices, "%s: has %d morph targets, and many viewers play only four",
                    job->options->output, mesh.target_count);
    mesh_free(&mesh);
    return ok;
}

static bool write_textured_obj(Export *job, const Mesh *mesh, Error *error) {
    ObjCompanions names = obj_companions(job->options->output);
    obj_write(job->file, mesh, path_name(names.material.text));
    FILE *file = outputs_open(&job->outputs, names.material.text, error);
    if (!file)
        return false;
    mtl_write(file, path_name(names.picture.text));
    file = outputs_open(&job->outputs, names.picture.text, error);
    if (!file)
        return false;
    return png_write(file, &mesh->texture, error) || fail_in(error, names.picture.text);
}

bool export_obj(Export *job, Error *error) {
    Mesh mesh = {0};
    bool ok = build_model(job, false, &mesh, error);
    if (ok && mesh.texture.samples)
        ok = write_textured_obj(job, &mesh, error);
    else if (ok)
        obj_write(job->file, &mesh, NULL);
    mesh_free(&mesh);
    return ok;
}

static void summarise_print(Export *job, const Mesh *mesh, double mm_per_m) {
    float size[3] = {0};
    for (size_t i = 0; i < 3 * mesh->vertex_count; i++)
        size[i % 3] = max_float(mesh->base.positions[i], size[i % 3]);
    text_append(job->summary, sizeof job->summary,
                "Size       %.1f x %.1f x %.1f mm\nScale      1:%.7g", size[0], size[1], size[2],
                1000 / mm_per_m);
    double exaggeration = job->options->view.view.exaggeration;
    if (exaggeration != 1)
        text_append(job->summary, sizeof job->summary, ", with heights times %g", exaggeration);
    text_append(job->summary, sizeof job->summary, "\n");
}

bool export_stl(Export *job, Error *error) {
    const Terrain *terrain = &job->project->terrain;
    const Options *options = job->options;
    double position = view_still_position(&options->view),
           exaggeration = options->view.view.exaggeration, high_m;
    Surface surface = surface_at(terrain, position, 1);
    MeshOptions wanted = {.poses = &surface.pose,
                          .pose_count = 1,
                          .border_cost = SOLID_BORDER_COST,
                          .fills_voids = true};
    surface_range(&surface, &wanted.void_height_m, &high_m);
    SolidOptions solid = {surface_at(terrain, position, exaggeration),
                          lerp(terrain->floor_m, wanted.void_height_m, exaggeration),
                          options->mesh.print_width_mm /
                              ((terrain->grid.cols - 1) * terrain->grid.cell_x),
                          options->mesh.print_base_mm};
    Triangulation top = {0};
    Mesh mesh = {0};
    bool ok = triangulate(job, wanted, &top, error) && solid_build(&mesh, &top, &solid, error);
    if (ok) {
        stl_write(job->file, &mesh);
        summarise(job, &mesh, top.error_m);
        summarise_print(job, &mesh, solid.mm_per_m);
    }
    mesh_free(&mesh);
    triangulation_free(&top);
    return ok || fail_in(error, options->output);
}
