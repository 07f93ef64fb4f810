#include "formats/mesh.h"

#include <stdlib.h>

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
    *mesh = (Mesh){0};
}
