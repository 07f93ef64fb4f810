#include "jobs/export/mesh_files.h"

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

bool mesh_write_glb(const Export *export, const ExportTile *tile, const Mesh *mesh, Error *error) {
    Mesh numbered = *mesh;
    Paths names = {0};
    bool ok = number_targets(&numbered, &names, error);
    if (ok)
        ok = glb_write(tile->file, &numbered, &export->log->progress, error);
    paths_free(&names);
    if (!ok)
        return fail_in(error, tile->path.text);
    return true;
}

bool mesh_write_obj(const Export *export, const ExportTile *tile, const Mesh *mesh, Error *error) {
    Progress *progress = &export->log->progress;
    if (!mesh->texture.samples)
        return obj_write(tile->file, mesh, NULL, progress, error);
    ObjCompanions names = obj_companions(tile->path.text);
    if (!obj_write(tile->file, mesh, path_name(names.material.text), progress, error))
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

bool mesh_write_stl(const Export *export, const ExportTile *tile, const Mesh *mesh, Error *error) {
    return stl_write(tile->file, mesh, &export->log->progress, error);
}
