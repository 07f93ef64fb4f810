#include "formats/mesh.h"

#include <stdlib.h>

enum { ITEMS_PER_REPORT = 1 << 14 };

static void shape_free(Shape *shape) {
    free(shape->positions);
    free(shape->normals);
    free(shape->tangents);
    free(shape->colours);
}

void mesh_free(Mesh *mesh) {
    shape_free(&mesh->base);
    for (int i = 0; i < mesh->target_count; i++)
        shape_free(&mesh->targets[i]);
    free(mesh->corners);
    free(mesh->uvs);
    free(mesh->key_times);
    free(mesh->key_weights);
    picture_free(&mesh->texture);
    picture_free(&mesh->normal_map);
    *mesh = (Mesh){0};
}

bool mesh_write_items(FILE *file, const Mesh *mesh, WriteItem *write, size_t count, double share,
                      Progress *progress, Error *error) {
    for (size_t first = 0; first < count; first += ITEMS_PER_REPORT) {
        size_t end = count - first > ITEMS_PER_REPORT ? first + ITEMS_PER_REPORT : count;
        for (size_t i = first; i < end; i++)
            write(file, mesh, i);
        if (ferror(file))
            break;
        if (!progress_advance(progress, share * (double)(end - first) / (double)count, error))
            return false;
    }
    return true;
}
